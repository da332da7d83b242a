//! The questions that rules ask about a token and its neighbours. Tokens go by their numbers.

use super::kind::Kind;
use super::tokens::QueryToken;
use crate::sql::words::is_any;
use crate::sql::{Dialect, Keyword};
use crate::support::work;

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub dialect: Dialect,
    pub bytes: &'a [u8],
    pub tokens: &'a [QueryToken],
}

impl<'a> Query<'a> {
    /// `Edge` past the last token.
    #[inline(always)]
    pub fn kind(&self, at: usize) -> Kind {
        work::count(1);
        self.tokens.get(at).map_or(Kind::Edge, |token| token.kind)
    }

    /// Empty past the last token.
    #[inline(always)]
    pub fn text(&self, at: usize) -> &'a [u8] {
        self.tokens.get(at).map_or(&[], |token| &self.bytes[token.place()])
    }

    /// Whether a token is this word or symbol. After a dot or an `@`, any word is a name.
    #[inline(always)]
    pub fn is(&self, at: usize, word: &str) -> bool {
        debug_assert!(!word.contains(' '));
        self.tokens.get(at).is_some_and(|token| (token.end - token.start) as usize == word.len())
            && self.is_any(at, word)
    }

    /// `is`, for words with spaces between them.
    #[inline(never)]
    pub fn is_any(&self, at: usize, words: &str) -> bool {
        is_any(self.text(at), words) && self.kind(at - 1) != Kind::Dot
    }

    /// Whether nothing stands between a token and the next.
    #[inline(always)]
    pub fn touches_next(&self, at: usize) -> bool {
        self.kind(at) != Kind::Edge
            && self.kind(at + 1) != Kind::Edge
            && self.tokens[at].end == self.tokens[at + 1].start
    }

    /// Lime has no keywords of its own, so its queries are judged by SQLite's.
    pub fn keyword(&self, word: &[u8]) -> Option<Keyword> {
        if self.dialect == Dialect::Lime { Dialect::Sqlite } else { self.dialect }.keyword(word)
    }

    pub fn is_keyword(&self, at: usize) -> bool {
        self.kind(at).is_word() && self.keyword(self.text(at)).is_some()
    }

    /// Whether a name belongs to the string or integer after it: PostgreSQL's `N'text'`, and MySQL's
    /// `_utf8'text'` and `_binary 0xAB`.
    pub fn is_prefix(&self, name: usize) -> bool {
        match self.text(name) {
            _ if self.kind(name + 1) == Kind::Integer
                && !matches!(self.text(name + 1), [b'0', b'x' | b'b', ..]) =>
            {
                false
            }
            [b'n' | b'N'] => self.touches_next(name),
            name => name.starts_with(b"_") && self.dialect == Dialect::Mysql,
        }
    }

    /// The `END` of a `CASE` is a name here, as it should be.
    #[inline(always)]
    pub fn is_unary(&self, sign: usize) -> bool {
        let before = self.kind(sign - 1);
        !(before.ends_operand() || before >= Kind::Word && self.is_column(sign - 1, 3))
    }

    /// Whether a word such as `mod` names a column. It does where an operand must come. That may
    /// depend on the word before, as in `mod mod mod - 1`, for at most `steps` words.
    #[inline(never)]
    fn is_column(&self, word: usize, steps: u32) -> bool {
        use Kind::*;
        let follows_operand = |at: usize| {
            self.kind(at - 1).ends_operand() || steps > 0 && self.is_column(at - 1, steps - 1)
        };
        let is_operand_due = || match self.kind(word - 1) {
            Edge | Semicolon | Sorted | Direction => false,
            // These are also in `a NOT LIKE -1` and `SELECT * OFFSET -1`.
            Not => !follows_operand(word - 1),
            Star => follows_operand(word - 1),
            _ => !follows_operand(word) && !self.is_any(word - 1, "all default ? }"),
        };
        let may_be_name = || {
            self.keyword(self.text(word)).is_none_or(|keyword| !keyword.is_reserved)
                // Only one of MySQL and MariaDB reserves each of these.
                || self.dialect == Dialect::Mysql && self.is_any(word, "offset returning window")
        };
        self.kind(word) >= Word && may_be_name() && is_operand_due()
    }
}
