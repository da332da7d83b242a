//! What masks need to know of a dialect, and which dialects they can read at all.

use super::classes::Extra;
use super::rules::{COMMON_OPERATORS, Contents, Junk, Names, Quote, Rules, Sigil, Tail};
use super::syntax::holds;
use crate::arch::CodeTable;
use crate::byteset::ByteSet;
use crate::sql::token::TokenType;
use crate::support::const_any;

pub(in crate::sql) struct Forms {
    pub flags: Flags,
    pub codes: CodeTable,
    /// The bytes that end a skim, when they are outside quotes and comments, and the watched byte.
    pub stops: ByteSet,
    /// The `stops`, the semicolon, and the openers of one byte but for the apostrophe and the dash.
    pub openers_and_stops: ByteSet,
}

/// Each turns on a rule for masks. A form whose rule is off is left to the lexer.
#[derive(Clone, Copy)]
pub(in crate::sql) struct Flags {
    /// In some kind of quote, a backslash escapes.
    pub has_backslashes: bool,
    /// A backslash escapes in `'text'`.
    pub strings_have_backslashes: bool,
    /// A backslash escapes in all quotes that end in an apostrophe.
    pub all_strings_have_backslashes: bool,
    /// A string may go on in the next line.
    pub strings_go_on: bool,
    pub has_blobs: bool,
    pub has_e_strings: bool,
    pub has_n_strings: bool,
    /// A string may have a prefix other than a blob's `x`.
    pub has_other_prefixes: bool,
    pub has_dollar_quotes: bool,

    /// Any `--` opens a comment, and a line break ends it.
    pub has_plain_dashes: bool,
    pub cr_ends_comments: bool,

    pub has_hex: bool,
    /// A letter up to `f` after a number starts a name, unless it is an exponent's.
    pub letters_end_numbers: bool,
    /// The first dash of `1e--` is the number's.
    pub exponents_may_be_bare: bool,
    pub dots_make_names: bool,
    /// A word is checked if any of its bytes is past ASCII.
    pub checks_whole_names: bool,
    /// A word is checked if its first byte is past ASCII.
    pub checks_name_starts: bool,
    /// `+` or `-` may be a later byte of an operator.
    pub signs_may_follow: bool,

    pub has_numbered: bool,
    pub sigil_needs_number: bool,
    pub has_named: bool,
    pub has_variables: bool,
    pub extra: Extra,
}

impl Forms {
    /// All bits if only the lexer can tell whether a backslash escapes an apostrophe.
    #[inline(always)]
    pub fn doubtful_escapes(&self) -> u64 {
        if self.flags.all_strings_have_backslashes { 0 } else { !0 }
    }

    pub(super) const fn of(rules: &Rules) -> Option<Self> {
        if !(rules.quotes_suit_masks() && rules.sigils_suit_masks() && rules.operators_suit_masks())
        {
            return None;
        }
        let flags = Flags::of(rules);
        let (mut stops, mut both) = (ByteSet::new(&[]), ByteSet::new(b";"));
        let mut byte = 0;
        while byte < 0x80 {
            if rules.may_open(byte) && !matches!(byte, b'\'' | b'-') {
                both.add(byte);
            }
            if rules.stops_skims(byte)
                || matches!(rules.watched_byte, Some(watched) if watched == byte.to_ascii_lowercase())
            {
                stops.add(byte);
                both.add(byte);
            }
            byte += 1;
        }
        Some(Self { flags, codes: rules.codes(flags.extra), stops, openers_and_stops: both })
    }
}

impl Flags {
    const fn of(rules: &Rules) -> Self {
        let (string, comments) = (&rules.quotes[0], &rules.comments);
        let has_capital_x =
            const_any!(radix in rules.numbers.radixes => matches!(radix, (b'X', 16)));
        let extra = match (rules.has_ampersand_quotes(), rules.has_sigil(Sigil::Named)) {
            (true, _) => Extra::Ampersand,
            (_, named) if named || has_capital_x => Extra::Parenthesis,
            _ => Extra::CapitalX,
        };
        let has_blobs = matches!(
            rules.prefixed(b"x'", TokenType::Blob),
            Some(Quote { contents: Contents::Any | Contents::HexPairs, .. })
        );
        let has_other_prefixes = const_any!(quote in rules.quotes => matches!(*quote.opener, [letter, _] if letter != b'x' || !has_blobs));
        Self {
            has_backslashes: rules.has_backslashes(),
            strings_have_backslashes: string.backslashes,
            all_strings_have_backslashes: !const_any!(quote in rules.quotes => quote.closer == b'\'' && !quote.backslashes),
            strings_go_on: matches!(string.tail, Tail::NextLine),
            has_blobs,
            has_other_prefixes,
            has_e_strings: matches!(rules.prefixed(b"e'", TokenType::String), Some(quote) if quote.is_like(string, true)),
            has_n_strings: matches!(rules.prefixed(b"n'", TokenType::String), Some(quote) if quote.is_like(string, string.backslashes)),
            has_dollar_quotes: rules.dollar_quotes,
            has_plain_dashes: !comments.dashes_need_space
                && matches!(comments.also_end_at, b'\n' | b'\r'),
            cr_ends_comments: comments.also_end_at == b'\r',
            has_hex: const_any!(radix in rules.numbers.radixes => matches!(radix, (b'x', 16)))
                && (has_capital_x || matches!(extra, Extra::CapitalX)),
            letters_end_numbers: matches!(rules.numbers.junk, Junk::NextToken)
                && !has_other_prefixes
                && !const_any!((letter, _) in rules.numbers.radixes => letter.is_ascii_hexdigit()),
            exponents_may_be_bare: rules.numbers.digits_may_be_missing,
            dots_make_names: rules.dots_make_names,
            checks_whole_names: matches!(rules.names, Names::Unicode),
            checks_name_starts: rules.marks_are_spaces,
            signs_may_follow: rules.is_in_long_operator(b'-', 1)
                || rules.is_in_long_operator(b'+', 1)
                || rules.is_in_long_operator(b'+', 2),
            has_numbered: rules.has_sigil(Sigil::Numbered) || rules.has_sigil(Sigil::MaybeNumbered),
            sigil_needs_number: rules.has_sigil(Sigil::Numbered),
            has_named: rules.has_sigil(Sigil::Named),
            has_variables: rules.has_sigil(Sigil::At),
            extra,
        }
    }
}

impl Quote {
    const fn is_like(&self, string: &Self, backslashes: bool) -> bool {
        self.doubles == string.doubles
            && self.backslashes == backslashes
            && matches!(self.contents, Contents::Any)
    }

    /// Whether a skim finds the end of `u&'text'` without seeing its prefix.
    const fn ends_like_the_bare_one(&self, rules: &Rules) -> bool {
        matches!(rules.quote(self.opener.split_at(2).1), Some(bare) if bare.closer == self.closer
            && bare.backslashes == self.backslashes
            && bare.doubles == self.doubles
            && bare.tail as u8 == self.tail as u8)
    }
}

impl Rules {
    pub(super) const fn has_backslashes(&self) -> bool {
        const_any!(quote in self.quotes => quote.backslashes)
    }

    pub(super) const fn is_in_any_long_operator(&self, byte: u8) -> bool {
        self.is_in_long_operator(byte, 0)
            || self.is_in_long_operator(byte, 1)
            || self.is_in_long_operator(byte, 2)
    }

    pub(super) const fn has_sigil(&self, wanted: Sigil) -> bool {
        const_any!((_, sigil) in self.sigils => *sigil as u8 == wanted as u8)
    }

    pub(super) const fn other_identifier(&self) -> Option<&'static Quote> {
        let other = if self.quotes[1].closer == b'"' { b'`' } else { b'"' };
        match self.quote(&[other]) {
            Some(quote) if quote.closer == other && !quote.backslashes => Some(quote),
            _ => None,
        }
    }

    const fn has_ampersand_quotes(&self) -> bool {
        const_any!(quote in self.quotes => quote.opener.len() == 3)
    }

    /// The quote with this opener, if it has this type and ends as a string does.
    const fn prefixed(&self, opener: &[u8], kind: TokenType) -> Option<&'static Quote> {
        match self.quote(opener) {
            Some(quote)
                if quote.kind.byte() == kind.byte()
                    && (matches!(quote.tail, Tail::None)
                        || quote.tail as u8 == self.quotes[0].tail as u8) =>
            {
                Some(quote)
            }
            _ => None,
        }
    }

    /// A named parameter and a `UESCAPE` clause can hide quotes, and a backslash may be the client's.
    const fn stops_skims(&self, byte: u8) -> bool {
        byte == b'\\'
            || matches!(self.sigil(byte), Some(Sigil::Named))
            || byte == b'&'
                && const_any!(quote in self.quotes => quote.opener.len() == 3 && !quote.ends_like_the_bare_one(self))
            || self.may_be_space(byte)
    }

    /// Masks find the first two quotes by parity, so those must close as they open. Any other
    /// quote of one byte gets its type from that byte, unchecked. A prefix is seen only before an
    /// apostrophe or an ampersand.
    const fn quotes_suit_masks(&self) -> bool {
        let [string, identifier, others @ ..] = self.quotes else { return false };
        matches!(
            string,
            Quote {
                opener: b"'",
                closer: b'\'',
                doubles: true,
                contents: Contents::Any,
                tail: Tail::None | Tail::NextLine,
                ..
            }
        ) && matches!(
            identifier,
            Quote { opener: b"\"" | b"`", backslashes: false, tail: Tail::None, .. }
        ) && matches!(identifier.contents, Contents::Any | Contents::NotEmpty | Contents::NoNul)
            && identifier.closer == identifier.opener[0]
            && !const_any!(quote in others => !match *quote.opener {
                [mark] => holds(b"\"`[{", mark) && matches!((quote.contents, quote.tail), (Contents::Any, Tail::None)),
                [_, mark] => mark == b'\'' && quote.closer == mark && !matches!(quote.tail, Tail::Uescape),
                _ => true,
            })
            && (!self.dollar_quotes || matches!(self.sigil(b'$'), Some(Sigil::Numbered)))
    }

    /// There is one class for sigils that take a number, and one for those that take a name.
    const fn sigils_suit_masks(&self) -> bool {
        let (named, at) = (self.has_sigil(Sigil::Named), self.has_sigil(Sigil::At));
        let is_unicode = matches!(self.names, Names::Unicode);
        let shares_a_mask = self.has_sigil(Sigil::Numbered) && self.has_sigil(Sigil::MaybeNumbered)
            || named && (at || self.has_ampersand_quotes());
        let has_other_job = const_any!((byte, sigil) in self.sigils => !holds(b"$?:@#", *byte)
            || self.is_in_any_long_operator(*byte)
            || self.may_open(*byte) && *byte != b'$'
            || matches!(sigil, Sigil::At) && *byte != b'@'
            || named && *byte == b':' && !matches!(sigil, Sigil::Named)
            || matches!(sigil, Sigil::MaybeNumbered) && self.is_in_names(*byte));
        // Only plain names are held to Unicode's rule, and variables need the rule for dots.
        let names_differ =
            is_unicode && (named || self.dots_make_names) || at && !self.dots_make_names;
        !(shares_a_mask || has_other_job || names_differ)
    }

    /// Masks take a run of operator bytes as one token, and then look it up. So no such byte may
    /// have another job, and a listed operator must be what the scanner makes of it.
    const fn operators_suit_masks(&self) -> bool {
        !const_any!(byte in self.operator_bytes => !self.is_only_for_operators(*byte))
            && !const_any!(operators in [COMMON_OPERATORS, self.operators] => {
                const_any!((text, _) in operators => text.len() > 1 && !self.is_one_run(text))
            })
    }

    const fn is_one_run(&self, text: &[u8]) -> bool {
        if matches!(text, b".." | [b'\\', ..]) {
            return true; // Both are suspects.
        }
        let (last, later) = (text[text.len() - 1], text.split_at(1).1);
        let is_cut = holds(self.operator_bytes, text[0])
            && (matches!(last, b'+' | b'-')
                || const_any!(byte in later => !holds(self.operator_bytes, *byte)));
        let may_hide_comment = holds(later, b'-') || holds(later, b'/');
        !is_cut
            && !may_hide_comment
            && !const_any!(byte in text => !self.is_only_for_operators(*byte))
    }

    const fn is_only_for_operators(&self, byte: u8) -> bool {
        byte.is_ascii_punctuation()
            && !holds(b".,;()\\_$", byte)
            && (matches!(byte, b'-' | b'/') || !self.may_open(byte))
    }
}
