//! Each dialect's keywords, and the classes of tokens.
//!
//! `tests/databases/keywords.py` takes the lists from the servers. Each has a word on a line, in
//! order, with `!` after one that is reserved.

use std::cmp::Ordering;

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
}

macro_rules! list {
    ($file:literal) => {{
        const TEXT: &str = include_str!($file);
        const STARTS: [u16; line_starts::<0>(TEXT).1 + 1] = line_starts(TEXT).0;
        &KeywordList { text: TEXT, starts: &STARTS }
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

impl Dialect {
    /// Lime has no keywords of its own.
    fn list(self) -> &'static KeywordList {
        match self {
            Self::Lime => &KeywordList { text: "", starts: &[0] },
            Self::Postgresql => list!("keywords/postgresql.txt"),
            Self::Mysql => list!("keywords/mysql.txt"),
            Self::Sqlite => list!("keywords/sqlite.txt"),
        }
    }

    /// The keyword of this number. They are numbered from 0, in alphabetical order.
    pub fn keyword_at(self, number: usize) -> Option<Keyword> {
        let KeywordList { text, starts } = self.list();
        let &[start, end] = starts.get(number..)?.first_chunk()?;
        let line = text[start.into()..end.into()].trim_ascii_end();
        Some(Keyword { word: line.trim_end_matches('!'), is_reserved: line.ends_with('!') })
    }

    /// The keyword that a word is, in any case.
    pub fn keyword(self, word: &[u8]) -> Option<Keyword> {
        let mut numbers = 0..self.list().starts.len() - 1;
        while !numbers.is_empty() {
            let middle = numbers.start.midpoint(numbers.end);
            let keyword = self.keyword_at(middle)?;
            match keyword.word.bytes().cmp(word.iter().map(u8::to_ascii_uppercase)) {
                Ordering::Equal => return Some(keyword),
                Ordering::Less => numbers.start = middle + 1,
                Ordering::Greater => numbers.end = middle,
            }
        }
        None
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
