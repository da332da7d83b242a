//! Hands out pieces and their parts, with their lines and columns.

use std::ops::Range;

use super::holes::{Holes, Map};
use super::piece::{Cut, Ending, Found, PieceKind, Unfinished};
use crate::dispatch::Backend;
use crate::error::Result;
use crate::scan::position::{Position, count_lines, ends_line};
use crate::sql::input::{Locator, View};
use crate::sql::mode::Mode;
use crate::sql::token::Cause;

pub(super) struct Cutter {
    backend: Backend,
    /// Whether each piece starts where the last one ended, and has no holes.
    pub is_lossless: bool,
    /// The end of the previous piece.
    pub covered: Locator,
    /// Lines are counted up to this offset, which never goes back.
    counted: u64,
    /// An offset on the last line that was counted. Columns are counted from there only when needed.
    pub anchor: Locator,
    pub holes: Holes,
    /// What was last `Found`, and its text if that had holes.
    pub cut: Cut,
    copy: Vec<u8>,
}

impl Cutter {
    pub fn new(backend: Backend, is_lossless: bool) -> Self {
        Self {
            backend,
            is_lossless,
            covered: Locator::START,
            counted: 0,
            anchor: Locator::START,
            holes: Holes::default(),
            cut: empty(PieceKind::Sql, Locator::START),
            copy: Vec::new(),
        }
    }

    /// For a byte-order mark, which takes no column.
    pub fn skip_start(&mut self, length: u64) {
        (self.counted, self.anchor.offset) = (length, length);
    }

    #[inline]
    pub fn count_lines_to(&mut self, view: View<'_>, offset: u64) {
        if offset <= self.counted {
            return;
        }
        let (text, length) =
            (&view.text[view.index(self.counted)..], (offset - self.counted) as usize);
        let lines = count_lines(self.backend, text, length);
        if lines > 0
            && let Some(last) = (0..length).rfind(|&at| ends_line(text, at))
        {
            let position = Position { line: self.anchor.position.line + lines, column: 1 };
            self.anchor = Locator { offset: self.counted + last as u64 + 1, position };
        }
        self.counted = offset;
    }

    #[inline]
    pub fn place(&mut self, view: View<'_>, offset: u64) -> Locator {
        self.count_lines_to(view, offset);
        Locator { offset, position: self.anchor.advance(self.backend, view, offset) }
    }

    #[inline]
    pub fn begin(&mut self, view: View<'_>, kind: PieceKind, start: u64, mode: Mode) -> Unfinished {
        let Locator { offset, position } =
            if self.is_lossless { self.covered } else { self.place(view, start) };
        Unfinished::new(kind, offset, position, start, mode)
    }

    /// Gives the rest of a piece. `outer_end` is the end of its terminator.
    #[inline]
    pub fn finish(
        &mut self,
        view: View<'_>,
        piece: &Unfinished,
        outer_end: u64,
        ending: Ending,
    ) -> Result<Found> {
        let end = piece.given.max(if self.is_lossless { outer_end } else { piece.end });
        self.cut = piece.cut(end, ending);
        if self.is_lossless {
            self.covered = self.place_after(view, piece, end);
        } else if piece.kind == PieceKind::Sql && self.holes.are_any() {
            self.cut.is_copied = self.holes.close(view, piece.given..end, &mut self.copy)?;
            self.holes.spend_all();
        }
        Ok(Found::Piece)
    }

    /// Gives a piece up to an offset, with more to follow.
    #[inline(never)]
    pub fn give_part(&mut self, view: View<'_>, piece: &mut Unfinished, end: u64) -> Result<Found> {
        self.cut = piece.cut(end, Ending::NotYet);
        if piece.kind == PieceKind::Sql && self.holes.are_any() {
            self.cut.is_copied = self.holes.close(view, piece.given..end, &mut self.copy)?;
        }
        self.covered = self.place_after(view, piece, end);
        (piece.given, piece.given_position) = (end, self.covered.position);
        Ok(Found::Piece)
    }

    /// Lines may have been counted past the end of a part.
    #[inline(never)]
    fn place_after(&mut self, view: View<'_>, piece: &Unfinished, end: u64) -> Locator {
        if end >= self.counted {
            return self.place(view, end);
        }
        let text = view.part(piece.given..end);
        let map = Map::new(self.backend, text, piece.given, piece.given_position, None);
        let position =
            map.locate((end - piece.given) as usize).map_or(piece.given_position, |found| found.1);
        Locator { offset: end, position }
    }

    pub fn refuse(&mut self, kind: PieceKind, place: Locator, cause: Cause) -> Found {
        self.cut = empty(kind, place);
        Found::Refusal(cause)
    }

    #[inline]
    pub fn text<'a>(&'a self, view: View<'a>) -> &'a [u8] {
        if self.cut.is_copied { &self.copy } else { source(view, &self.cut.text) }
    }

    pub fn map<'a>(&'a self, view: View<'a>) -> Map<'a> {
        let Cut { ref text, text_position, is_copied, .. } = self.cut;
        let holes = is_copied.then_some(&self.holes);
        Map::new(self.backend, source(view, text), text.start, text_position, holes)
    }
}

/// An empty text may lie out of view.
#[inline]
fn source<'a>(view: View<'a>, text: &Range<u64>) -> &'a [u8] {
    if text.is_empty() { &[] } else { view.part(text.clone()) }
}

fn empty(kind: PieceKind, Locator { offset, position }: Locator) -> Cut {
    Unfinished::new(kind, offset, position, offset, Mode::DEFAULT).cut(offset, Ending::NotYet)
}
