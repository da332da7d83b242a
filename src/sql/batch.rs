//! The index, with what its numbers mean. Both paths fill it, and every reader works from it.

use std::ops::Range;

use super::mode::Mode;
use super::token::Tag;
use crate::arch::{Index, Row};
use crate::error::Result;
use crate::support::memory::Boxed;

/// What a lexeme is to a script, where its type does not say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// The fast path's tokens get this, so it is 0. A semicolon with it ends a statement.
    Ordinary = 0,
    /// A name that is never a keyword.
    Variable,
    /// A semicolon within a body.
    InnerSemicolon,
    /// A semicolon that ends a statement, which the client sends together with the next.
    JoiningSemicolon,
    /// A terminator within a conditional comment.
    CutsComment,
    /// An illegal token that no splitter can go past, such as a quote that is never closed.
    Fatal,
    /// A command that leaves the statement in progress as it is. The next three are as in `Effect`.
    Command,
    Sends,
    Discards,
    Escapes,
    Data,
    DataEnd,
    Comment,
    /// It is never in the index.
    Space,
}

/// A longer token's end is not in the index.
pub(super) const LONGEST_INDEXED: u64 = 1 << 31;

pub(super) struct Batch {
    pub index: Boxed<Index>,
    /// The offset that the index's numbers count from.
    pub origin: u64,
    /// That of all its tokens.
    pub mode: Mode,
    /// The end of the last token, if that is longer than `LONGEST_INDEXED`. No other can be.
    pub far_end: Option<u64>,
}

impl Batch {
    #[inline(always)]
    pub fn new() -> Result<Self> {
        Ok(Self { index: Index::boxed()?, origin: 0, mode: Mode::DEFAULT, far_end: None })
    }

    #[inline]
    pub fn clear(&mut self, origin: u64) {
        self.index.truncate(0);
        (self.origin, self.far_end) = (origin, None);
    }

    #[inline]
    pub fn push(&mut self, place: Range<u64>, tag: Tag, role: Role) {
        debug_assert!(self.far_end.is_none() && place.start - self.origin < LONGEST_INDEXED);
        let start = (place.start - self.origin) as u32;
        let mut end = (place.end - self.origin) as u32;
        if place.end - place.start > LONGEST_INDEXED {
            (self.far_end, end) = (Some(place.end), start);
        }
        self.index.push(Row { start, end, kind: tag.kind(), cause: tag.cause(), role: role as u8 });
    }

    /// A token's offsets.
    #[inline]
    pub fn place(&self, token: usize) -> Range<u64> {
        let rows = self.index.rows();
        let far_end = self.far_end.filter(|_| token + 1 == rows.len());
        self.origin + u64::from(rows.starts[token])
            ..far_end.unwrap_or(self.origin + u64::from(rows.ends[token]))
    }
}
