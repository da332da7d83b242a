//! Hands out tokens one at a time, straight from a block's masks.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Keywords;
use crate::arch::{BLOCK, Block, ByteTable};
use crate::scan::position::{Position, regular_bytes};
use crate::sql::masks::{Extent, Stretch};
use crate::sql::mode::Mode;
use crate::sql::token::Tag;
use crate::support::bits::{below, below_any, take_first, through_first};

pub(crate) struct Single {
    /// The caller's code, or else the token's type.
    pub code: i32,
    pub cause: u8,
    pub mode: Mode,
    /// Offsets in the view.
    pub span: Range<usize>,
    pub position: Position,
}

/// Tokens that start in one block, with no line break or multi-byte character between their starts. It
/// borrows nothing, so an iterator can keep it beside its tokenizer.
pub(crate) struct Singles {
    pub(super) starts: u64,
    ends: u64,
    /// The end of a last token that runs past the block.
    last_end: usize,
    /// The block's offset in the view. `last_end` counts from it.
    pub(super) base: usize,
    /// The position that the block's first byte would have on the tokens' line.
    position: Position,
    initials: Block,
    table: Option<&'static ByteTable>,
    mode: Mode,
}

impl Singles {
    pub const EMPTY: Self = Self {
        starts: 0,
        ends: 0,
        last_end: 0,
        base: 0,
        position: Position::START,
        initials: [0; _],
        table: None,
        mode: Mode::DEFAULT,
    };

    /// From the token at `first` on, which has this position. `origin` is the stretch's offset in the view.
    #[inline(always)]
    pub(super) fn new(stretch: Stretch<'_>, origin: usize, first: usize, at: Position) -> Self {
        let (facts, block, base) = (stretch.facts, first / BLOCK, first / BLOCK * BLOCK);
        let mut starts = stretch.starts[block] & !below(first as u32);
        if facts.extent != Extent::OneLine {
            let regular = regular_bytes(&stretch.text[first..facts.length.min(base + BLOCK)]);
            starts &= below_any(first - base + regular + 1);
        }
        Self {
            starts,
            ends: stretch.ends[block] & !through_first(starts),
            last_end: stretch.end_of(base + starts.ilog2() as usize) - base,
            base: origin + base,
            position: Position { column: at.column.wrapping_sub((first - base) as u64), ..at },
            initials: *stretch.initials[base..].first_chunk().expect("initials are padded"),
            table: Some(&facts.syntax.initials),
            mode: facts.mode.public(),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.starts == 0
    }

    /// Takes the next token, of which there must be one. `text` is the view's.
    #[inline(always)]
    pub fn take(&mut self, text: &[u8], keywords: Option<&Keywords>) -> Single {
        let (start, end) = (take_first(&mut self.starts) as usize, take_first(&mut self.ends));
        let end = select_unpredictable(self.is_empty(), self.last_end, end as usize);
        let initial = self.table.expect("there is a token").of(self.initials[start % BLOCK]);
        let (tag, span) = (Tag::of_initial(initial), self.base + start..self.base + end);
        let code = match keywords.filter(|_| initial != Tag::VARIABLE) {
            Some(keywords) => keywords.code_of(tag, text, span.clone()),
            None => (tag.kind() as i8).into(),
        };
        let column = self.position.column.wrapping_add(start as u64);
        let position = Position { column, ..self.position };
        Single { code, cause: tag.cause(), mode: self.mode, span, position }
    }
}
