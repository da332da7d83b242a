//! What shows that a script was cut off where no quote, comment or body is open.

use crate::sql::dialect::Dialect;
use crate::sql::locator::Locator;
use crate::sql::words::{is, is_any};

/// The last bytes of a statement, which may have been given out in parts.
#[derive(Clone, Copy, Default)]
pub(super) struct Tail {
    bytes: [u8; Self::BYTES],
    length: usize,
}

impl Tail {
    pub const BYTES: usize = 32;

    #[inline]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    pub fn then(mut self, text: &[u8]) -> Self {
        let text = &text[text.len().saturating_sub(Self::BYTES)..];
        self.bytes.copy_within(text.len().., 0);
        self.bytes[Self::BYTES - text.len()..].copy_from_slice(text);
        Self { length: Self::BYTES.min(self.length + text.len()), ..self }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[Self::BYTES - self.length..]
    }

    /// Whether no statement ends like this. `*` can end one, and so can `<` after `USING`.
    pub fn wants_more(&self) -> bool {
        let mut words =
            self.bytes().rsplit(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let (last, before) = (words.next().unwrap_or_default(), words.next());
        match last {
            // That may be a character's second byte.
            [.., 0x80..=0xFF, b'|' | b'='] => false,
            [.., b',' | b'=' | b'+' | b'-' | b'|'] => true,
            [.., b'a'..=b'z' | b'A'..=b'Z' | b'"' | b'`' | b']', b'.'] => true,
            _ => {
                is_any(last, "where from into and or by join having")
                    && before.is_some_and(|word| !is(word, "as") && !word.ends_with(b"."))
            }
        }
    }
}

/// The dumps that have announced themselves. They may be joined, or nested by `pg_dumpall`.
pub(super) struct Dumps {
    dialect: Dialect,
    open: u64,
    /// Where the outermost began.
    start: Locator,
    has_statements: bool,
    /// The last statement was the first of the two that start a dump of SQLite's.
    is_after_pragma: bool,
}

impl Dumps {
    /// How much of a comment it takes to tell.
    pub const LONGEST_MARK: usize = 64;

    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            open: 0,
            start: Locator::START,
            has_statements: false,
            is_after_pragma: false,
        }
    }

    /// Where the dump began that lacks its closing line.
    pub fn left_open(&self) -> Option<Locator> {
        (self.open > 0).then_some(self.start)
    }

    /// For a last statement with no terminator. `ROLLBACK` may have lost its `TO`.
    pub fn is_closed_by(&self, statement: &[u8]) -> bool {
        self.dialect == Dialect::Sqlite && self.open == 1 && is(statement, "commit")
    }

    /// For a text that starts with a comment.
    #[inline]
    pub fn may_be_mark(text: &[u8]) -> bool {
        text.first_chunk()
            .is_none_or(|five| matches!(five, b"-- Po" | b"-- My" | b"-- Ma" | b"-- Du"))
    }

    /// For the start of a comment between statements.
    pub fn note_comment(&mut self, comment: &[u8], place: impl FnOnce() -> Locator) {
        let comment = comment[..comment.len().min(Self::LONGEST_MARK)].trim_ascii_end();
        let after =
            |starts: [&[u8]; 2]| starts.into_iter().find_map(|start| comment.strip_prefix(start));
        let (opens, closes) = match self.dialect {
            Dialect::Postgresql => {
                let rest =
                    after([b"-- PostgreSQL database dump", b"-- PostgreSQL database cluster dump"]);
                (rest == Some(b""), rest == Some(b" complete"))
            }
            Dialect::Mysql => {
                // Further down, only a version tells it from a remark about dumps.
                let opens = match after([b"-- MySQL dump", b"-- MariaDB dump"]) {
                    Some([b' ', b'0'..=b'9', ..]) => true,
                    Some([] | [b' ', ..]) => !self.has_statements,
                    _ => false,
                };
                (opens, comment.starts_with(b"-- Dump completed"))
            }
            _ => (false, false),
        };
        if opens && self.open == 0 {
            self.start = place();
        }
        self.open = (self.open + u64::from(opens)).saturating_sub(closes.into());
    }

    /// `text` is asked for only of a statement that fits a `Tail`.
    #[inline]
    pub fn note_statement(&mut self, length: u64, place: Locator, text: impl FnOnce() -> Tail) {
        self.has_statements = true;
        let is_after_pragma = std::mem::take(&mut self.is_after_pragma);
        if self.dialect == Dialect::Sqlite && length <= Tail::BYTES as u64 {
            self.note_sqlites(text().bytes(), place, is_after_pragma);
        }
    }

    #[inline(never)]
    fn note_sqlites(&mut self, text: &[u8], place: Locator, is_after_pragma: bool) {
        let mut words = text.split(u8::is_ascii_whitespace);
        if text == b"PRAGMA foreign_keys=OFF" {
            self.is_after_pragma = true;
            self.start = if self.open == 0 { place } else { self.start };
        } else if text == b"BEGIN TRANSACTION" {
            self.open += u64::from(is_after_pragma);
        } else if words.next().is_some_and(|first| is_any(first, "commit end rollback"))
            && !words.any(|word| is(word, "to"))
        {
            self.open = self.open.saturating_sub(1);
        }
    }
}
