//! What a stream can give out before its view moves on.

use super::piece::{Ending, Found, PieceKind, Unfinished};
use super::statements::Statements;
use super::targets::LONGEST_HEAD;
use crate::error::Result;
use crate::sql::input::{Locator, View};

/// With a part size, whitespace and comments are held up to this length, or that size if it is more.
const LONGEST_GAP: u64 = 64 << 10;

impl Statements {
    /// No part goes past `reached`, and only a gap lies between the last token and that.
    #[inline(never)]
    pub fn part(&mut self, view: View<'_>, reached: u64) -> Result<Option<Found>> {
        let part_size = self.options.part_size;
        if self.data.is_some() {
            return self.give_rows(view, reached, part_size.min(self.options.limit));
        }
        // A statement whose head is still to come is held, though those that it is joined to need not be.
        let reached = match self.targets.unread {
            Some(start) if reached > start + LONGEST_HEAD => {
                self.read_head(view, reached, false).map(|()| reached)?
            }
            Some(start) if self.targets.knows_piece() => start.min(reached),
            Some(_) => return Ok(None),
            None => reached,
        };
        let is_long_gap = |from: u64| reached.saturating_sub(from) > part_size.max(LONGEST_GAP);
        let Some(statement) = &mut self.statement else {
            let is_long = is_long_gap(self.cutter.covered.offset);
            return if is_long { self.give_gap(view, reached) } else { Ok(None) };
        };
        let end = if is_long_gap(statement.end.max(statement.given)) {
            reached
        } else {
            statement.end.min(reached)
        };
        if end <= statement.given || end - statement.offset <= part_size {
            return Ok(None);
        }
        self.tail.push(statement.held_text(view));
        self.cutter.give_part(view, statement, end).map(Some)
    }

    /// Gives the whole rows of any data up to `reached`, or else the start of a row that is longer
    /// than `longest_row`.
    #[inline(never)]
    pub fn give_rows(
        &mut self,
        view: View<'_>,
        reached: u64,
        longest_row: u64,
    ) -> Result<Option<Found>> {
        let Some(data) = &mut self.data else { return Ok(None) };
        let (start, end) = (data.given.max(data.start), data.end.min(reached));
        if end <= start {
            return Ok(None);
        }
        let (text, table) = (view.part(start..end), &self.targets.block);
        let mut length = self.row_ends.take_rows(self.backend, table, data.mode, text);
        let ends_in_row = length == 0 && end - start > longest_row;
        if ends_in_row {
            length = self.row_ends.take_half_row(table, data.mode, text);
        }
        if length == 0 {
            return Ok(None);
        }
        let found = self.cutter.give_part(view, data, start + length as u64)?;
        self.cutter.cut.ends_in_row = ends_in_row;
        Ok(Some(found))
    }

    #[inline(never)]
    pub fn give_gap(&mut self, view: View<'_>, end: u64) -> Result<Option<Found>> {
        let start = self.cutter.covered.offset;
        if !self.cutter.is_lossless || start == end {
            return Ok(None);
        }
        let gap = Unfinished { end, ..self.cutter.begin(view, PieceKind::Gap, start, self.mode) };
        self.cutter.finish(view, &gap, end, Ending::Terminator).map(Some)
    }

    /// The first byte that has yet to be given out, and the start of its piece.
    pub fn first_held(&self) -> Option<(u64, Locator)> {
        let covered = self.cutter.covered;
        match self.statement.as_ref().or(self.data.as_ref()) {
            Some(piece) => Some((piece.given, piece.place())),
            None => self.cutter.is_lossless.then_some((covered.offset, covered)),
        }
    }

    /// How much may be held, besides what it takes to look past a token's end.
    pub fn most_held(&self) -> u64 {
        let head = if self.targets.unread.is_some() { LONGEST_HEAD } else { 0 };
        self.options.limit.saturating_add(head)
    }
}
