//! Writes the tokens that the masks mark, two blocks at a time.

use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::ops::Range;

use super::masks::{Masks, blocks_of};
use super::mend::{Ranks, Written};
use super::step::Blocks;
use crate::arch::{BLOCK, Kernel, Output, Routine, SPANNED, Source, Span, Spans, Words};
use crate::scan::position::Position;
use crate::sql::dialect::Description;
use crate::support::bits::{count, joined};
use crate::support::{const_table, rarely};

/// Why writing stopped, and at the start of which token.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    Limit(usize),
    Full(usize),
    /// That token failed its check.
    Refused(usize),
}

/// The tokens that start in `range`. `position` moves from its start to where writing stops.
pub(super) struct Marked<'a> {
    pub blocks: &'a Blocks<'a>,
    pub masks: &'a Masks,
    pub range: Range<usize>,
    pub position: &'a mut Position,
}

pub(super) struct Emit<D>(PhantomData<D>);

impl<D: Description> Routine<Marked<'_>, &mut Output<'_, Span>> for Emit<D> {
    type Output = Stop;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, marked: Marked<'_>, out: &mut Output<'_, Span>) -> Stop {
        let Marked { blocks: &blocks, masks, range, position } = marked;
        let (first, base) = (out.len(), range.start / SPANNED * SPANNED);
        let skipped = below_in_pair(range.start - base);
        let mut ranks = [0; Words::BLOCKS];
        let mut pairs = Pairs {
            blocks,
            masks,
            base,
            limit: range.end,
            wanted: skipped.map(|bits| !bits),
            room: out.room() as isize,
            rank: -(count(and(*masks.starts.around(base / BLOCK), skipped)) as isize),
            ranks: &mut ranks,
            // Moving on from here over the skipped bytes gives the position.
            place: Place::ZERO.after(masks, base, skipped).back_from(*position),
            is_done: false,
        };
        kernel.write_spans(&mut pairs, &D::TABLES.tags, out);
        let Pairs { limit, place, .. } = pairs;

        let tokens = &mut out.filled()[first..];
        let written = Written { text: blocks.text, masks, ranks: &ranks, tokens };
        if let Some(index) = written.mend::<D>(blocks_of(range.start, limit)) {
            let token = out.filled()[first + index];
            *position = Position { line: token.line.into(), column: token.column.into() };
            out.truncate(first + index);
            return Stop::Refused(token.address - blocks.text.as_ptr().addr());
        }
        *position = Position { line: place.line.into(), column: place.column.into() };
        if limit == range.end { Stop::Limit(limit) } else { Stop::Full(limit) }
    }
}

/// Takes pairs of blocks up to the limit, which it lowers if the room runs out.
struct Pairs<'a, 'b> {
    blocks: Blocks<'a>,
    masks: &'a Masks,
    base: usize,
    limit: usize,
    /// The bytes of the first pair that are not before the range.
    wanted: [u64; 2],
    room: isize,
    /// How many tokens are before the next pair. Those before the range count as less than none.
    rank: isize,
    ranks: &'b mut Ranks,
    /// That of the next pair, and in the end of the limit.
    place: Place,
    is_done: bool,
}

impl<'a> Source<'a> for Pairs<'a, '_> {
    #[inline(always)]
    fn next_spans(&mut self) -> Option<Spans<'a>> {
        if self.is_done {
            return None;
        }
        let Self { masks, base, place, .. } = *self;
        let all_starts = *masks.starts.around(base / BLOCK);
        let (rank, next_rank) = (self.rank, self.rank + count(all_starts) as isize);
        self.ranks.as_chunks_mut().0[base % Masks::BYTES / SPANNED] =
            [rank as u32, (rank as u32).wrapping_add(all_starts[0].count_ones())];
        let (mut starts, mut later_ends) = (all_starts, 1);
        if rank < 0 {
            rarely();
            starts = and(starts, self.wanted);
        }
        if (self.limit - base < SPANNED) | (next_rank > self.room) {
            rarely();
            if next_rank > self.room {
                self.limit = self.limit.min(base + select(all_starts, (self.room - rank) as usize));
            }
            let wanted = below_in_pair(self.limit - base);
            (starts, self.place, self.is_done) =
                (and(starts, wanted), place.after(masks, base, wanted), true);
        } else {
            later_ends = masks.ends.at(base / BLOCK + 2);
            (self.base, self.rank, self.place) =
                (base + SPANNED, next_rank, place.after(masks, base, [!0; 2]));
        }
        Some(Spans {
            bytes: self.blocks.pair(base / SPANNED),
            starts,
            ends: masks.ends.around(base / BLOCK),
            last_end: SPANNED as u8 + later_ends.trailing_zeros() as u8,
            line_ends: masks.line_ends.around(base / BLOCK),
            address: self.blocks.text.as_ptr().expose_provenance() + base,
            line: place.line,
            column: place.column,
        })
    }
}

/// A `Position` whose numbers wrap around.
#[derive(Clone, Copy)]
struct Place {
    line: u32,
    column: u32,
}

impl Place {
    const ZERO: Self = Self { line: 0, column: 0 };

    /// The place after the first bytes of the pair at `base`.
    #[inline(always)]
    fn after(self, masks: &Masks, base: usize, bytes: [u64; 2]) -> Self {
        let line_ends = and(*masks.line_ends.around(base / BLOCK), bytes);
        let continuations = and(*masks.continuations.around(base / BLOCK), bytes);
        let after_last = joined(line_ends).leading_zeros();
        let mut column = select_unpredictable(line_ends == [0, 0], self.column, 1)
            .wrapping_add(after_last + count(bytes) as u32 - SPANNED as u32);
        if continuations != [0, 0] {
            let last_line = !u128::MAX.unbounded_shr(after_last);
            column = column.wrapping_sub((joined(continuations) & last_line).count_ones());
        }
        Self { line: self.line.wrapping_add(count(line_ends) as u32), column }
    }

    /// Where this much movement must start, to end at `position`.
    #[inline(always)]
    fn back_from(self, position: Position) -> Self {
        Self {
            line: (position.line as u32).wrapping_sub(self.line),
            column: if self.line == 0 {
                (position.column as u32).wrapping_sub(self.column)
            } else {
                1
            },
        }
    }
}

/// The place of the bit that has `rank` others before it.
#[inline(always)]
fn select([low, high]: [u64; 2], rank: usize) -> usize {
    let in_low = low.count_ones() as usize;
    let (place, mut mask, rank) = select_unpredictable(
        rank < in_low,
        (0, low, rank),
        (BLOCK, high, rank.wrapping_sub(in_low)),
    );
    for _ in 0..rank {
        mask &= mask - 1;
    }
    place + mask.trailing_zeros() as usize
}

/// The bits of two blocks that are under a place, which may be past them.
#[inline(always)]
fn below_in_pair(place: usize) -> [u64; 2] {
    static BITS: [[u64; 2]; SPANNED + 1] = const_table!(place in ..129 => {
        let bits = !u128::MAX.unbounded_shl(place as u32);
        [bits as u64, (bits >> 64) as u64]
    });
    BITS[place.min(SPANNED)]
}

#[inline(always)]
fn and([a, b]: [u64; 2], [c, d]: [u64; 2]) -> [u64; 2] {
    [a & c, b & d]
}
