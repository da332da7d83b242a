//! The pieces that a script is cut into.

use std::ops::Range;

use super::plain::View;
use super::token::Cause;
use crate::error::{Error, Result, Status};

/// What a piece of a script is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceKind {
    /// A statement, from its first token to its last, without its terminator.
    Sql = 1,
    /// The rows after COPY ... FROM stdin, without the line that ends them.
    Data = 2,
    /// A command for the client, such as `\connect db`, `DELIMITER ;;` or `.mode csv`.
    Command = 3,
}

/// A piece, or a part of one, by its offsets.
#[derive(Clone)]
pub(crate) struct Cut {
    pub kind: PieceKind,
    /// Where the whole piece starts.
    pub offset: u64,
    pub line: u64,
    /// This part. The piece's length so far ends with it.
    pub text: Range<u64>,
    pub is_last: bool,
    pub is_copied: bool,
}

/// A piece whose end has not come yet.
pub(super) struct Unfinished {
    pub kind: PieceKind,
    pub start: u64,
    pub line: u64,
    /// The end of what is certain to be in it.
    pub end: u64,
    /// The end of what has been given out.
    pub given: u64,
}

impl Unfinished {
    #[inline(always)]
    pub fn new(kind: PieceKind, start: u64, line: u64) -> Self {
        Self { kind, start, line, end: start, given: start }
    }

    pub fn has_more(&self) -> bool {
        self.end > self.given
    }

    pub fn is_in_parts(&self) -> bool {
        self.given > self.start
    }

    /// Gives out what has not been yet.
    #[inline(always)]
    pub fn cut(&mut self, is_last: bool) -> Cut {
        let text = std::mem::replace(&mut self.given, self.end)..self.end;
        Cut {
            kind: self.kind,
            offset: self.start,
            line: self.line,
            text,
            is_last,
            is_copied: false,
        }
    }
}

impl Cut {
    /// That the input ends inside what begins here.
    pub(crate) fn error(&self, cause: Cause) -> Error {
        let message =
            format_args!("line {} (byte {}): {}", self.line, self.offset, cause.message());
        Error::formatted(Status::BadSql, message, cause.message())
    }

    /// Copies the text without the holes in it, and takes those holes off the list.
    #[cold]
    pub(super) fn close_holes(
        &mut self,
        view: View<'_>,
        holes: &mut Vec<Range<u64>>,
        copy: &mut Vec<u8>,
    ) -> Result<()> {
        let Range { start, end } = self.text;
        let count = holes.partition_point(|hole| hole.start < end);
        if count > 0 {
            copy.clear();
            copy.try_reserve((end - start) as usize)?;
            let mut from = start;
            for hole in holes.drain(..count).chain(std::iter::once(end..end)) {
                copy.extend_from_slice(&view.text[view.index(from)..view.index(hole.start)]);
                from = hole.end;
            }
            self.is_copied = true;
        }
        Ok(())
    }
}
