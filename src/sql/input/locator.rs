//! Counts lines and columns, only as far as a reader asks.

use crate::dispatch::Backend;
use crate::scan::position::Position;
use crate::sql::input::View;

/// An offset whose line and column are known.
#[derive(Clone, Copy)]
pub(in crate::sql) struct Locator {
    pub offset: u64,
    pub position: Position,
}

impl Locator {
    pub const START: Self = Self { offset: 0, position: Position::START };

    /// Moves on to an offset. All text from here to there is in view.
    #[inline(always)]
    pub fn advance(&mut self, backend: Backend, view: View<'_>, offset: u64) -> Position {
        if offset > self.offset {
            self.count_to(backend, &view.text[view.index(self.offset)..], offset);
        }
        self.position
    }

    #[inline(never)]
    fn count_to(&mut self, backend: Backend, text: &[u8], offset: u64) {
        self.position = self.position.after_text(backend, text, (offset - self.offset) as usize);
        self.offset = offset;
    }
}
