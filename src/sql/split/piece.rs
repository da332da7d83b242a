//! The pieces that a script is cut into.

use std::ops::Range;

use crate::scan::position::Position;
use crate::sql::input::{Locator, View};
use crate::sql::mode::Mode;
use crate::sql::script::client::Flow;
use crate::sql::script::last_bytes::LastBytes;
use crate::sql::token::Cause;

/// What a piece of a script is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceKind {
    /// A statement, from its first token or hint to its last token, without its terminator.
    Sql = 1,
    /// The rows after COPY ... FROM stdin or .import <<END, without the line that ends them.
    Data = 2,
    /// A command for the client, such as `\connect db`, `DELIMITER ;;` or `.mode csv`.
    Command = 3,
    /// Whitespace and comments that lead to no other piece. It comes only if comments are asked for.
    Gap = 4,
}

/// What ended a piece.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Nothing has: more parts follow.
    NotYet = 0,
    /// A statement's terminator, or the mark after data. Commands and gaps end by themselves.
    Terminator = 1,
    /// A command that sends the statement, such as psql's `\gset`. It is the next piece.
    Command = 2,
    /// The end of the input.
    Input = 3,
    /// A command that drops the statement, such as psql's `\r`. It is the next piece. This comes only
    /// after earlier parts, which must not be run.
    Dropped = 4,
}

/// What the text so far leaves unfinished.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pending {
    /// Nothing.
    Nothing = 0,
    /// A statement or a command.
    Statement = 1,
    /// A string or a quoted name.
    Quote = 2,
    /// A comment.
    Comment = 3,
    /// The body of a trigger, function or rule.
    Body = 4,
    /// A data block.
    Data = 5,
}

/// What a splitter has to give.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Found {
    /// Its `cut`, which is too large to hand up quickly.
    Piece,
    /// What begins at its `cut` cannot be read.
    Refusal(Cause),
    NeedMore,
    End,
}

/// A piece, or a part of one, by its offsets.
#[derive(Clone)]
pub(crate) struct Cut {
    pub kind: PieceKind,
    /// Where the whole piece starts.
    pub offset: u64,
    pub position: Position,
    /// This part, and where it starts. The piece's length so far ends with it.
    pub text: Range<u64>,
    pub text_position: Position,
    /// The bytes at its start and its end that only surround the piece.
    pub lead: u64,
    pub trail: u64,
    pub ending: Ending,
    pub flow: Flow,
    pub mode: Mode,
    pub is_copied: bool,
    pub ends_in_row: bool,
}

/// A piece whose end has not come yet.
pub(super) struct Unfinished {
    pub kind: PieceKind,
    /// Where it starts, with any text that leads to it.
    pub offset: u64,
    pub position: Position,
    /// What is certain to be in it, without that.
    pub start: u64,
    pub end: u64,
    /// The end of what has been given out.
    pub given: u64,
    pub given_position: Position,
    pub flow: Flow,
    pub mode: Mode,
}

impl Unfinished {
    #[inline(always)]
    pub fn new(kind: PieceKind, offset: u64, position: Position, start: u64, mode: Mode) -> Self {
        Self {
            kind,
            offset,
            position,
            start,
            end: start,
            given: offset,
            given_position: position,
            flow: Flow::Plain,
            mode,
        }
    }

    pub fn place(&self) -> Locator {
        Locator { offset: self.offset, position: self.position }
    }

    /// What is certain to be in it, and has not been given out.
    #[inline]
    pub fn held_text<'a>(&self, view: View<'a>) -> &'a [u8] {
        let from = self.start.max(self.given);
        if from < self.end { view.part(from..self.end) } else { &[] }
    }

    /// As many as a `LastBytes` holds. `given` is that of its earlier parts, and is used up.
    #[inline]
    pub fn last_bytes<'a>(&self, given: &'a mut LastBytes, view: View<'a>) -> &'a [u8] {
        if !self.is_in_parts() {
            return LastBytes::of(self.held_text(view));
        }
        given.push(self.held_text(view));
        given.bytes()
    }

    pub fn is_in_parts(&self) -> bool {
        self.given > self.offset
    }

    /// What has not been given out, up to an offset.
    #[inline(always)]
    pub fn cut(&self, end: u64, ending: Ending) -> Cut {
        let Self { kind, offset, position, given, flow, mode, .. } = *self;
        let (lead, trail) = (
            self.start.saturating_sub(given),
            if ending == Ending::NotYet { 0 } else { end - self.end.max(given) },
        );
        Cut {
            kind,
            offset,
            position,
            text: given..end,
            text_position: self.given_position,
            lead,
            trail,
            ending,
            flow,
            mode,
            is_copied: false,
            ends_in_row: false,
        }
    }
}
