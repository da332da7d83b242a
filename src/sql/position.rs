//! Lines and columns.

use std::hint::select_unpredictable;

use crate::arch::{BLOCK, Block, Kernel, Routine};
use crate::bits::below;
use crate::byteset::ByteSet;
use crate::dispatch::Backend;
use crate::table::const_table;

/// A line and a column. Both count from 1 and stop at `u32::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// LF, CRLF and a lone CR each end a line.
    pub line: u32,
    /// UTF-8 continuation bytes take no column.
    pub column: u32,
}

/// What a block does to the position.
#[derive(Clone, Copy, Default)]
pub(super) struct Lines {
    /// The last byte of each line.
    pub ends: u64,
    pub continuations: u64,
}

static CONTINUATIONS: ByteSet = ByteSet::new(&const_table!(low in ..64 => 0x80 + low as u8));

impl Lines {
    /// Right for all bytes but the last, which may be the CR of a CRLF.
    #[inline(always)]
    pub fn new(lf: u64, cr: u64) -> Self {
        Self { ends: lf | cr & !(lf >> 1), continuations: 0 }
    }

    #[inline(always)]
    pub fn with_continuations<K: Kernel>(self, kernel: K, block: &Block) -> Self {
        Self { continuations: kernel.members(&CONTINUATIONS, block), ..self }
    }
}

impl Position {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    /// The position after `text`, if it starts at this one.
    pub fn after_text(self, text: &[u8]) -> Self {
        Backend::active().run::<Advance, _, _>((self, text.len()), text)
    }

    /// The position after the first `length` bytes of a block, which are under 64.
    #[inline(always)]
    pub(super) fn after(self, lines: Lines, length: u32) -> Self {
        let ends = lines.ends & below(length);
        let last_line = below(length) & !below(64 - ends.leading_zeros());
        let characters = (last_line & !lines.continuations).count_ones();
        Self {
            line: self.line.saturating_add(ends.count_ones()),
            column: select_unpredictable(ends == 0, self.column, 1).saturating_add(characters),
        }
    }
}

/// Moves a position over the first so many bytes of a text.
pub(super) struct Advance;

impl Routine<(Position, usize), &[u8]> for Advance {
    type Output = Position;

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        (mut position, length): (Position, usize),
        text: &[u8],
    ) -> Position {
        const STEP: usize = BLOCK - 1;
        for at in (0..length).step_by(STEP) {
            let block = match text[at..].first_chunk() {
                Some(block) => block,
                None => &kernel.padded(&text[at..]),
            };
            let lines = Lines::new(kernel.equal(block, b'\n'), kernel.equal(block, b'\r'));
            let step = STEP.min(length - at) as u32;
            position = position.after(lines.with_continuations(kernel, block), step);
        }
        position
    }
}
