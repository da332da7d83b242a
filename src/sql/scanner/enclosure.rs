//! Quotes and comments, inside which no other rule applies.

use super::{Purpose, Reader};
use crate::dispatch::Backend;
use crate::scan::search::Needle;
use crate::sql::dialect::Syntax;
use crate::sql::dialect::rules::{Contents, Quote, Tail};
use crate::sql::mode::Mode;
use crate::sql::token::{Cause, Tag, TokenType};

#[derive(Clone, Copy)]
pub(in crate::sql) enum Enclosure {
    Quote(&'static Quote),
    /// A quote whose end depends on a setting that is not known.
    Unsure(&'static Quote),
    /// Its opener is also its closer.
    Dollar,
    LineComment,
    BlockComment {
        nests: bool,
        depth: u64,
    },
    Hint,
    /// Nothing closes it.
    Utf16,
}

pub(in crate::sql) enum Opening {
    /// With the offset after the opener.
    Of(Enclosure, usize),
    /// The marker of a conditional comment, which encloses nothing, and its end.
    Conditional(usize),
}

pub(in crate::sql) enum Closing {
    /// The offset after the closer.
    At(usize),
    /// Where to search on from, should more text come.
    NotBefore(usize),
}

/// What opens at this offset, if anything. A letter here must be the start of a token.
#[inline(always)]
pub(in crate::sql) fn opening(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> Option<Opening> {
    let comments = &syntax.rules.comments;
    let opens = |enclosure, length| Some(Opening::Of(enclosure, at + length));
    match reader.byte(at) {
        b'-' if reader.byte(at + 1) != b'-' => None,
        b'-' if comments.dashes_need_space && !matches!(reader.byte(at + 2), 0..=b' ' | 0x7F) => {
            None
        }
        b'-' => opens(Enclosure::LineComment, 2),
        b'#' if comments.hash => opens(Enclosure::LineComment, 1),
        b'/' if reader.byte(at + 1) != b'*' => None,
        b'/' if comments.may_stay_open && reader.get(at + 2).is_none() => None,
        b'/' if comments.hold_code && reader.byte(at + 2) == b'+' => opens(Enclosure::Hint, 2),
        b'/' if comments.hold_code && reader.byte(at + 2) == b'!' => {
            Some(conditional(reader, at + 3))
        }
        b'/' if comments.hold_code && reader.sees(at + 2, b"M!") => {
            Some(conditional(reader, at + 4))
        }
        b'/' => opens(Enclosure::BlockComment { nests: comments.nest, depth: 0 }, 2),
        b'$' if syntax.rules.dollar_quotes => {
            dollar_tag(syntax, reader, at).map(|end| Opening::Of(Enclosure::Dollar, end))
        }
        _ => {
            let quote =
                syntax.rules.quotes.iter().find(|quote| reader.sees_word(at, quote.opener))?;
            opens(Enclosure::Quote(quote), quote.opener.len())
        }
    }
}

/// The end of the `$tag$` that starts here, if one does.
#[inline(always)]
pub(in crate::sql) fn dollar_tag(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> Option<usize> {
    if reader.byte(at + 1).is_ascii_digit() {
        return None;
    }
    let tag_end = reader.run(at + 1, |byte| byte != b'$' && syntax.is_in_names(byte));
    (reader.byte(tag_end) == b'$').then_some(tag_end + 1)
}

/// A version has five or six digits. Fewer are code.
fn conditional(reader: &Reader<'_>, at: usize) -> Opening {
    let digits = (0..6).take_while(|index| reader.byte(at + index).is_ascii_digit()).count();
    Opening::Conditional(if digits < 5 { at } else { at + digits })
}

/// Whether the marker of a conditional comment has a version that no server has, as `/*!99999` and
/// `/*M!999999` do. Real versions have five digits up to 9.x, and then six, up to a year's number.
pub(in crate::sql) fn is_dead_version(marker: &[u8]) -> bool {
    let version = marker.rsplit(|&byte| byte == b'!').next().unwrap_or_default();
    matches!(version, [b'9', b'9', _, _, _] | [b'4'..=b'9', _, _, _, _, _])
}

impl Enclosure {
    /// Searches from `from` on. A closer counts only if no text to come could change it.
    #[inline(never)]
    pub fn closing(
        &mut self,
        rules @ (syntax, ..): (&Syntax, Mode, Purpose),
        backend: Backend,
        (text, is_final): (&[u8], bool),
        opener: &[u8],
        from: usize,
    ) -> Closing {
        let last_byte = from.max(text.len().saturating_sub(1));
        match self {
            &mut (Self::Quote(quote) | Self::Unsure(quote)) => {
                let doubt = || *self = Self::Unsure(quote);
                close_quote(rules, backend, (text, is_final), (quote, doubt), from)
            }
            Self::Dollar => close_dollar(backend, text, opener, from),
            Self::LineComment => {
                let line_ends = Needle::Either(b'\n', syntax.rules.comments.also_end_at);
                match backend.find(text, from, line_ends) {
                    Some(end) => Closing::At(end),
                    None if is_final => Closing::At(text.len()),
                    None => Closing::NotBefore(text.len()),
                }
            }
            Self::BlockComment { nests: true, depth } => close_nested(backend, text, depth, from),
            Self::BlockComment { .. } | Self::Hint => {
                match backend.find(text, from, Needle::Pair(b'*', b'/')) {
                    Some(star) => Closing::At(star + 2),
                    None if is_final && syntax.rules.comments.may_stay_open => {
                        Closing::At(text.len())
                    }
                    None => Closing::NotBefore(last_byte),
                }
            }
            Self::Utf16 => Closing::NotBefore(text.len()),
        }
    }

    #[inline(always)]
    pub fn is_comment(self) -> bool {
        matches!(self, Self::LineComment | Self::BlockComment { .. })
    }

    /// `token` is the whole of it, for a reader that has kept that.
    #[inline(always)]
    pub fn tag(self, token: Option<&[u8]>) -> Tag {
        let quote = match self {
            Self::Quote(quote) => quote,
            Self::Unsure(_) => return Cause::UnsureMode.tag(),
            Self::Dollar => return TokenType::String.tag(),
            Self::Hint => return TokenType::Hint.tag(),
            _ => return TokenType::Comment.tag(),
        };
        let inside = || token.map(|token| &token[quote.opener.len()..token.len() - 1]);
        let is_hex_pairs = |text: &[u8]| {
            text.len().is_multiple_of(2)
                && text.iter().fold(true, |all, byte| all & byte.is_ascii_hexdigit())
        };
        let is_bits = |text: &[u8]| text.iter().all(|byte| b"01".contains(byte));
        match quote.contents {
            Contents::NotEmpty if inside().is_some_and(<[u8]>::is_empty) => {
                Cause::EmptyIdentifier.tag()
            }
            Contents::NoNul if inside().is_some_and(|text| text.contains(&0)) => Cause::Nul.tag(),
            Contents::HexPairs if !inside().is_none_or(is_hex_pairs) => Cause::MalformedBlob.tag(),
            Contents::Bits if !inside().is_none_or(is_bits) => Cause::MalformedBlob.tag(),
            _ => quote.kind.tag(),
        }
    }

    pub fn cause_if_open(self) -> Cause {
        match self {
            Self::Quote(quote) => quote.cause_if_open(),
            Self::Unsure(_) => Cause::UnsureMode,
            Self::Dollar => Cause::OpenString,
            Self::Utf16 => Cause::Utf16,
            _ => Cause::OpenComment,
        }
    }
}

/// `doubt` is called if the end depends on a setting that is not known.
#[inline(always)]
fn close_quote(
    (syntax, mode, purpose): (&Syntax, Mode, Purpose),
    backend: Backend,
    (text, is_final): (&[u8], bool),
    (quote, mut doubt): (&Quote, impl FnMut()),
    mut from: usize,
) -> Closing {
    let escape = if quote.backslashes { b'\\' } else { quote.closer };
    while let Some(at) = backend.find(text, from, Needle::Either(quote.closer, escape)) {
        let reader = Reader::for_purpose(text, mode, purpose);
        if mode.needs_lexer() {
            if mode.is_second_byte(&text[from..], at - from) {
                from = at + 1;
                continue;
            }
            let escapes_closer = text[at] != quote.closer && reader.byte(at + 1) == quote.closer;
            if mode.may_be_second_byte(&text[from..], at - from)
                || escapes_closer && has_unsure_escapes(mode, quote)
            {
                doubt();
            }
        }
        let (end, goes_on) = match quote.tail {
            _ if text[at] != quote.closer => {
                let takes_pair =
                    syntax.rules.escapes_take_pairs && mode.is_lead(reader.byte(at + 1));
                (at + 2 - usize::from(takes_pair), reader.get(at + 1).is_some())
            }
            _ if quote.doubles && reader.byte(at + 1) == quote.closer => (at + 2, true),
            Tail::None => (at + 1, false),
            Tail::NextLine => {
                next_line(syntax, &reader, at + 1).map_or((at + 1, false), |end| (end, true))
            }
            Tail::Uescape => (uescape(syntax, &reader, at + 1), false),
        };
        if reader.ran_out() && !is_final || end > text.len() {
            return Closing::NotBefore(at);
        }
        if !goes_on {
            return Closing::At(end);
        }
        from = end;
    }
    // The search must go on from a whole character.
    let may_end_in_lead = mode.needs_lexer()
        && (mode.ends_in_lead(&text[from..])
            || mode.has(Mode::UNSURE_ENCODING) && from < text.len());
    Closing::NotBefore(text.len() - usize::from(may_end_in_lead))
}

/// Whether a backslash in this quote may be an ordinary byte after all.
pub(in crate::sql) fn has_unsure_escapes(mode: Mode, quote: &Quote) -> bool {
    mode.has(Mode::UNSURE_ESCAPES) && quote.opener != b"e'"
        || mode.has(Mode::UNSURE_QUOTES) && quote.closer == b'"'
}

/// The offset after an apostrophe that comes next but for whitespace and `--` comments, on a later
/// line.
pub(in crate::sql) fn next_line(
    syntax: &Syntax,
    reader: &Reader<'_>,
    mut at: usize,
) -> Option<usize> {
    /// A splitter must not hold a longer gap. It then finds two strings, as psql always does.
    const LONGEST_GAP: usize = 32 << 10;
    let most = if reader.purpose == Purpose::Statements { at + LONGEST_GAP } else { usize::MAX };
    let (mut has_line_end, mut is_in_comment) = (false, false);
    while at < most {
        match reader.get(at)? {
            b'\n' | b'\r' => (has_line_end, is_in_comment) = (true, false),
            byte if is_in_comment || syntax.is_space(byte) => {}
            b'\'' => return has_line_end.then_some(at + 1),
            b'-' if reader.byte(at + 1) == b'-' => is_in_comment = true,
            _ => return None,
        }
        at += 1;
    }
    None
}

/// The end of the clause that starts here, if one does.
fn uescape(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> usize {
    const WORD: &[u8] = b"uescape";
    let word = reader.run(at, |byte| syntax.is_space(byte));
    if !reader.sees_word(word, WORD) || syntax.is_in_names(reader.byte(word + WORD.len())) {
        return at;
    }
    let end = reader.run(word + WORD.len(), |byte| syntax.is_space(byte));
    if reader.byte(end) == b'\'' && reader.byte(end + 2) == b'\'' { end + 3 } else { end }
}

/// A tag has no `$` inside, so no byte is compared twice.
#[inline(always)]
fn close_dollar(backend: Backend, text: &[u8], opener: &[u8], mut from: usize) -> Closing {
    while let Some(at) = backend.find(text, from, Needle::Pair(b'$', opener[1])) {
        let reader = Reader::new(text);
        if reader.sees(at + 2, &opener[2..]) {
            return Closing::At(at + opener.len());
        }
        if reader.ran_out() {
            return Closing::NotBefore(at);
        }
        from = at + 1;
    }
    Closing::NotBefore(from.max(text.len().saturating_sub(1)))
}

/// `from` is the first byte that is not yet part of an opener or a closer.
#[inline(always)]
fn close_nested(backend: Backend, text: &[u8], depth: &mut u64, mut from: usize) -> Closing {
    while let Some(slash) = backend.find(text, from, Needle::Either(b'/', b'/')) {
        if slash > from && text[slash - 1] == b'*' {
            let Some(outer) = depth.checked_sub(1) else { return Closing::At(slash + 1) };
            (*depth, from) = (outer, slash + 1);
            continue;
        }
        match text.get(slash + 1) {
            Some(b'*') => (*depth, from) = (*depth + 1, slash + 2),
            Some(_) => from = slash + 1,
            None => return Closing::NotBefore(slash),
        }
    }
    Closing::NotBefore(from.max(text.len().saturating_sub(1)))
}
