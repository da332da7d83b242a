//! A dialect's rules, with what follows from them for each byte.

use super::forms::Forms;
use super::rules::{COMMON_OPERATORS, Names, Operators, Quote, Rules, Sigil};
use crate::arch::ByteTable;
use crate::class::is_alpha;
use crate::sql::token::{Cause, Tag, TokenType};
use crate::support::{const_any, const_table};

/// What a token that starts with a byte may be.
#[derive(Clone, Copy)]
pub(in crate::sql) enum Lead {
    Space,
    /// A token of one byte.
    Lone,
    Name,
    /// A name, unless it is the letter before a quote.
    Prefix,
    High,
    Digit,
    Dot,
    /// An operator of more bytes, a quote, a comment or a parameter.
    Symbol,
}

pub(in crate::sql) struct Syntax {
    pub rules: Rules,
    leads: [Lead; 256],
    /// Whether a byte may follow a name's first. Unicode's rule is not in here.
    in_names: [bool; 256],
    in_operator_runs: u128,
    second_in_operators: u128,
    /// A token's tag, where its later bytes change nothing.
    tags: [Tag; 256],
    /// From a token's initial in a stretch to its `Tag::initial`.
    pub initials: ByteTable,
    /// By initial, a token's type in the low 32 bits and its cause above, as its struct has them.
    #[cfg_attr(not(feature = "c-sql"), allow(dead_code, reason = "only structs have them"))]
    pub types_and_causes: [u64; 256],
    pub long_operators: OperatorTable,
    /// `None` if masks cannot follow the rules.
    pub forms: Option<Forms>,
}

impl Syntax {
    /// Rules that even the scanner would misread are refused. For a `static`, that is when it
    /// is compiled.
    pub const fn of(rules: Rules) -> Self {
        assert!(
            holds(rules.spaces, b' ') && holds(rules.spaces, b'\n') && holds(rules.spaces, b'\r')
        );
        assert!(!const_any!(quote in rules.quotes => !rules.can_open(quote)), "a quote's opener");
        let long_operators = OperatorTable::of([COMMON_OPERATORS, rules.operators]);
        assert!(
            !const_any!((text, _) in rules.operators => text.len() > 3
                || text.len() == 3 && long_operators.find(text.split_at(2).0).is_none()),
            "an operator's length"
        );
        let initials =
            ByteTable::new(const_table!(byte in ..128 => rules.tag(byte as u8).initial()));
        Self {
            rules,
            leads: const_table!(byte in ..256 => rules.lead(byte as u8)),
            in_names: const_table!(byte in ..256 => rules.is_in_names(byte as u8)),
            in_operator_runs: bits_of(
                const_table!(byte in ..128 => holds(rules.operator_bytes, byte as u8)),
            ),
            second_in_operators: bits_of(
                const_table!(byte in ..128 => rules.is_in_long_operator(byte as u8, 1)),
            ),
            tags: const_table!(byte in ..256 => rules.tag(byte as u8)),
            types_and_causes: const_table!(byte in ..256 => {
                let tag = Tag::of_initial(initials.of(byte as u8));
                tag.kind() as i8 as u32 as u64 | (tag.cause() as u64) << 32
            }),
            initials,
            long_operators,
            forms: Forms::of(&rules),
        }
    }

    /// `of`, for rules that masks must be able to follow.
    pub const fn with_masks(rules: Rules) -> Self {
        let syntax = Self::of(rules);
        assert!(syntax.forms.is_some(), "the rules do not suit masks");
        syntax
    }

    /// For code that runs only where there are `forms`.
    #[inline(always)]
    pub fn fast_forms(&self) -> &Forms {
        self.forms.as_ref().expect("the rules suit masks")
    }

    #[inline(always)]
    pub fn lead(&self, byte: u8) -> Lead {
        self.leads[usize::from(byte)]
    }

    #[inline(always)]
    pub fn is_space(&self, byte: u8) -> bool {
        matches!(self.lead(byte), Lead::Space)
    }

    #[inline(always)]
    pub fn is_in_names(&self, byte: u8) -> bool {
        self.in_names[usize::from(byte)]
    }

    #[inline(always)]
    pub fn is_in_operator_runs(&self, byte: u8) -> bool {
        self.in_operator_runs.unbounded_shr(byte.into()) & 1 == 1
    }

    #[inline(always)]
    pub fn may_be_second_in_operator(&self, byte: u8) -> bool {
        self.second_in_operators.unbounded_shr(byte.into()) & 1 == 1
    }

    #[inline(always)]
    pub fn tag(&self, byte: u8) -> Tag {
        self.tags[usize::from(byte)]
    }
}

const fn bits_of(members: [bool; 128]) -> u128 {
    let (mut bits, mut byte) = (0, 0);
    while byte < 128 {
        (bits, byte) = (bits | (members[byte] as u128) << byte, byte + 1);
    }
    bits
}

pub(super) const fn holds(bytes: &[u8], byte: u8) -> bool {
    const_any!(member in bytes => *member == byte)
}

impl Rules {
    pub const fn lead(&self, byte: u8) -> Lead {
        match byte {
            _ if holds(self.spaces, byte) => Lead::Space,
            b'0'..=b'9' => Lead::Digit,
            b'.' => Lead::Dot,
            0x80.. => Lead::High,
            _ if self.sigil(byte).is_some() => Lead::Symbol,
            _ if self.is_prefix(byte) => Lead::Prefix,
            b'$' if self.dollar_quotes => Lead::Symbol,
            _ if self.is_in_names(byte) => Lead::Name,
            _ if self.may_open(byte) || self.is_in_long_operator(byte, 0) => Lead::Symbol,
            _ if self.may_be_space(byte) => Lead::Symbol,
            _ => Lead::Lone,
        }
    }

    const fn can_open(&self, quote: &Quote) -> bool {
        match *quote.opener {
            [mark] => {
                mark.is_ascii_punctuation() && !self.is_in_names(mark) && !holds(b"-/.;", mark)
            }
            [letter, mark] | [letter, b'&', mark] => {
                letter.is_ascii_lowercase()
                    && mark.is_ascii_punctuation()
                    && !self.is_in_names(mark)
            }
            _ => false,
        }
    }

    const fn is_prefix(&self, byte: u8) -> bool {
        const_any!(quote in self.quotes => quote.opener.len() > 1 && quote.opener[0] == byte.to_ascii_lowercase())
    }

    /// Whether a byte is whitespace in some places only.
    pub const fn may_be_space(&self, byte: u8) -> bool {
        holds(self.trailing_spaces, byte) || byte == 0 && self.ignores_last_nul
    }

    pub const fn is_in_names(&self, byte: u8) -> bool {
        is_alpha(byte)
            || byte.is_ascii_digit()
            || byte == b'$' && self.dollar_in_names
            || !byte.is_ascii() && matches!(self.names, Names::AnyHighByte)
    }

    /// Whether a quote or a comment may start with this byte, letters aside.
    pub const fn may_open(&self, byte: u8) -> bool {
        self.quote(&[byte]).is_some()
            || matches!(byte, b'-' | b'/')
            || byte == b'#' && self.comments.hash
            || byte == b'$' && self.dollar_quotes
    }

    pub const fn quote(&self, opener: &[u8]) -> Option<&'static Quote> {
        let mut quotes = self.quotes;
        while let [quote, rest @ ..] = quotes {
            if quote.opener.eq_ignore_ascii_case(opener) {
                return Some(quote);
            }
            quotes = rest;
        }
        None
    }

    pub const fn sigil(&self, byte: u8) -> Option<Sigil> {
        let mut sigils = self.sigils;
        while let [(known, sigil), rest @ ..] = sigils {
            if *known == byte {
                return Some(*sigil);
            }
            sigils = rest;
        }
        None
    }

    /// Whether some operator of several bytes has this one at this index.
    pub const fn is_in_long_operator(&self, byte: u8, index: usize) -> bool {
        holds(self.operator_bytes, byte)
            || const_any!(operators in [COMMON_OPERATORS, self.operators] => {
                const_any!((text, _) in operators => text.len() > 1 && text.len() > index && text[index] == byte)
            })
    }

    pub const fn tag(&self, byte: u8) -> Tag {
        let kind = match (self.lead(byte), self.sigil(byte), self.quote(&[byte])) {
            (Lead::Name | Lead::Prefix | Lead::High, ..) => TokenType::Identifier,
            (Lead::Digit, ..) => TokenType::Integer,
            (_, Some(Sigil::At), _) => TokenType::At,
            (_, Some(_), _) => TokenType::Parameter,
            (.., Some(quote)) => quote.kind,
            _ => match (lone_operator(COMMON_OPERATORS, byte), lone_operator(self.operators, byte))
            {
                (Some(kind), _) | (_, Some(kind)) => kind,
                _ if holds(self.operator_bytes, byte) => TokenType::Operator,
                _ if byte == 0 => return Cause::Nul.tag(),
                _ if self.passes_strays => TokenType::Other,
                _ => return Cause::UnexpectedCharacter.tag(),
            },
        };
        kind.tag()
    }
}

const fn lone_operator(mut operators: Operators, byte: u8) -> Option<TokenType> {
    while let [(text, kind), rest @ ..] = operators {
        if text.len() == 1 && text[0] == byte {
            return Some(*kind);
        }
        operators = rest;
    }
    None
}

/// The operators of two or three bytes, each in a slot of its own.
pub(in crate::sql) struct OperatorTable {
    multiplier: u32,
    slots: [(u32, TokenType); 32],
}

impl OperatorTable {
    const fn of(lists: [Operators; 2]) -> Self {
        let mut multiplier = 0x9E37_79B9_u32;
        loop {
            let mut table = Self { multiplier, slots: [(0, TokenType::Eof); 32] };
            if table.insert(lists[0]) && table.insert(lists[1]) {
                return table;
            }
            multiplier = multiplier.wrapping_mul(0x915F_77F5);
        }
    }

    /// False if two would share a slot.
    const fn insert(&mut self, operators: Operators) -> bool {
        !const_any!((text, kind) in operators => text.len() > 1 && {
            let key = Self::key(text);
            let slot = &mut self.slots[(key.wrapping_mul(self.multiplier) >> 27) as usize];
            let (taken_by, _) = std::mem::replace(slot, (key, *kind));
            taken_by != 0 && taken_by != key
        })
    }

    /// Each text of two or three bytes has its own key. No longer text has an operator's.
    #[inline(always)]
    const fn key(text: &[u8]) -> u32 {
        let length = if text.len() < 4 { text.len() as u8 } else { 4 };
        u32::from_le_bytes([text[0], text[1], text[text.len() - 1], length])
    }

    /// `text` has at least two bytes.
    #[inline(always)]
    pub const fn find(&self, text: &[u8]) -> Option<TokenType> {
        let key = Self::key(text);
        let (known, kind) = self.slots[(key.wrapping_mul(self.multiplier) >> 27) as usize];
        if known == key { Some(kind) } else { None }
    }
}
