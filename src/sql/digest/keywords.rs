//! Each dialect's keywords, and the classes of tokens.
//!
//! `tests/databases/keywords.py` takes the lists from the servers. Each has a word on a line, in
//! order, with `!` after one that is reserved.

use super::kind::Kind;
use crate::sql::{Dialect, TokenType};

/// A keyword of some dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Keyword {
    /// In upper case.
    pub word: &'static str,
    /// Whether it must be quoted to name a column.
    pub is_reserved: bool,
}

/// What a highlighter needs to know of a token.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenClass {
    /// An illegal token, a client's command, data, or a byte with no meaning.
    Other = 0,
    /// A word that is one of the dialect's keywords, reserved or not.
    Keyword = 1,
    /// Any other word, or a quoted name.
    Name = 2,
    /// A string, number, blob, boolean or parameter.
    Value = 3,
    /// An operator or a punctuation mark.
    Operator = 4,
    /// A comment, a hint, or the marker of a conditional comment.
    Comment = 5,
}

struct KeywordList {
    text: &'static str,
    /// Where each line starts, and where the last ends.
    starts: &'static [u16],
    /// A hash table that is at most half full. Each slot has a line's number plus 1, or else 0.
    slots: &'static [u16],
}

macro_rules! list {
    ($file:literal) => {{
        const TEXT: &str = include_str!($file);
        const STARTS: [u16; line_starts::<0>(TEXT).1 + 1] = line_starts(TEXT).0;
        const SLOTS: [u16; (2 * STARTS.len()).next_power_of_two()] = slots(TEXT, &STARTS);
        &KeywordList { text: TEXT, starts: &STARTS, slots: &SLOTS }
    }};
}

/// As many as fit, and the number of lines.
const fn line_starts<const COUNT: usize>(text: &str) -> ([u16; COUNT], usize) {
    let (mut starts, mut lines, mut at) = ([0; COUNT], 0, 0);
    while at < text.len() {
        at += 1;
        if text.as_bytes()[at - 1] == b'\n' {
            lines += 1;
            if lines < COUNT {
                starts[lines] = at as u16;
            }
        }
    }
    (starts, lines)
}

const fn slots<const COUNT: usize>(text: &str, starts: &[u16]) -> [u16; COUNT] {
    let (mut slots, mut line) = ([0; COUNT], 1);
    while line < starts.len() {
        let word =
            text.as_bytes().split_at(starts[line] as usize).0.split_at(starts[line - 1] as usize).1;
        let mut slot = match word.trim_ascii_end() {
            [word @ .., b'!'] | word => hash(word),
        };
        while slots[slot % COUNT] != 0 {
            slot += 1;
        }
        (slots[slot % COUNT], line) = (line as u16, line + 1);
    }
    slots
}

/// Of a word's length and four of its letters, in either case.
const fn hash(word: &[u8]) -> usize {
    let &[first, .., last] = word else { return 0 };
    let letters = u32::from_le_bytes([first, word[1], word[word.len() / 2], last]) | 0x2020_2020;
    ((letters ^ (word.len() as u32) << 5).wrapping_mul(0x9E37_79B9) >> 20) as usize
}

impl Dialect {
    /// Lime has no keywords of its own.
    fn list(self) -> &'static KeywordList {
        match self {
            Self::Lime => &KeywordList { text: "", starts: &[0], slots: &[0] },
            Self::Postgresql => list!("keywords/postgresql.txt"),
            Self::Mysql => list!("keywords/mysql.txt"),
            Self::Sqlite => list!("keywords/sqlite.txt"),
        }
    }

    /// The keyword of this number. They are numbered from 0, in alphabetical order.
    pub fn keyword_at(self, number: usize) -> Option<Keyword> {
        let KeywordList { text, starts, .. } = self.list();
        let &[start, end] = starts.get(number..)?.first_chunk()?;
        let line = text[start.into()..end.into()].trim_ascii_end();
        let word = line.strip_suffix('!');
        Some(Keyword { word: word.unwrap_or(line), is_reserved: word.is_some() })
    }

    /// The keyword that a word is, in any case.
    pub fn keyword(self, word: &[u8]) -> Option<Keyword> {
        let (slots, mut slot) = (self.list().slots, hash(word));
        loop {
            let keyword =
                self.keyword_at(usize::from(slots[slot & (slots.len() - 1)]).checked_sub(1)?)?;
            if keyword.word.as_bytes().eq_ignore_ascii_case(word) {
                return Some(keyword);
            }
            slot += 1;
        }
    }

    /// The class of a token, by its type and its text.
    pub fn class_of(self, kind: TokenType, text: &[u8]) -> TokenClass {
        use TokenType::*;
        match (kind, Kind::of_type(kind.byte())) {
            (Eof | Illegal | Other | Command | Data | DataEnd, _) => TokenClass::Other,
            (Comment, _) | (_, Kind::Dropped) => TokenClass::Comment,
            (Identifier, _) if crate::sql::words::is_any(text, "true false") => TokenClass::Value,
            (Identifier, _) if self.keyword(text).is_some() => TokenClass::Keyword,
            (_, Kind::Name | Kind::QuotedName) => TokenClass::Name,
            (_, Kind::Integer | Kind::Number | Kind::Text | Kind::Parameter | Kind::Null) => {
                TokenClass::Value
            }
            _ => TokenClass::Operator,
        }
    }
}
