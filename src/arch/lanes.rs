//! `spans::write_spans` with byte shuffles, for any register of 16-byte lanes.
//!
//! A mask of two blocks fills one lane, so a shuffle can look things up in it. Starts, lengths,
//! lines and columns are worked out for a whole register of spans at once, a byte each. One shuffle
//! and one addition widen those into a span.

// One precondition covers every `unsafe fn` here: the CPU has the register's instructions.
#![allow(unsafe_op_in_unsafe_fn)]

use std::mem::MaybeUninit;

use super::Output;
use super::spans::{self, SPANNED, Span, Spans, TagTable};
use crate::support::bits::count;
use crate::support::const_table;

pub(crate) trait Lanes: Copy {
    const LANES: usize;
    /// It reads 16 bytes for each lane.
    unsafe fn read(bytes: *const u8) -> Self;
    unsafe fn write(self, bytes: *mut u8);
    unsafe fn in_each_lane(bytes: &[u8; 16]) -> Self;
    /// Within each lane, `self[index]`, or 0 where the index has its top bit set.
    unsafe fn shuffled(self, index: Self) -> Self;
    unsafe fn plus(self, other: Self) -> Self;
    unsafe fn plus_words(self, other: Self) -> Self;
    /// `self`, but for the first eight bytes.
    unsafe fn with_first_word(self, other: Self) -> Self;
    unsafe fn minus(self, other: Self) -> Self;
    unsafe fn masked(self, mask: Self) -> Self;
    unsafe fn most(self, other: Self) -> Self;
    unsafe fn high_nibbles(self) -> Self;
    /// 0xFF for each byte that is greater, as a signed number.
    unsafe fn above(self, other: Self) -> Self;
    /// Within each lane, the first and the last halves of the two registers, taken in turn.
    unsafe fn zipped_bytes(self, other: Self) -> [Self; 2];
    unsafe fn zipped_pairs(self, other: Self) -> [Self; 2];
}

/// With so few spans, taking them one by one is quicker.
const FEW: usize = 9;

/// A constant in each lane, by the index of each byte.
macro_rules! table {
    ($index:ident => $entry:expr) => {
        V::in_each_lane(&const { const_table!($index in ..16 => $entry as u8) })
    };
}

/// Each byte becomes the total of those before it, or after it if the distances are negative.
macro_rules! running {
    ($bytes:expr, $combine:ident, $first:literal $($by:literal)+) => {{
        let mut totals = moved::<V, $first>($bytes);
        $(totals = totals.$combine(moved::<V, $by>(totals));)+
        totals
    }};
}

#[inline(always)]
unsafe fn all<V: Lanes>(byte: u8) -> V {
    V::in_each_lane(&[byte; 16])
}

#[inline(always)]
unsafe fn moved<V: Lanes, const BY: isize>(bytes: V) -> V {
    bytes.shuffled(table!(index => match index as isize - BY { from @ 0..16 => from, _ => 0x80 }))
}

#[inline(always)]
unsafe fn nibbles<V: Lanes>(bytes: V) -> [V; 2] {
    [bytes.masked(all(15)), bytes.high_nibbles()]
}

#[inline(always)]
unsafe fn nibble_count<V: Lanes>(nibble: V) -> V {
    table!(bits => bits.count_ones()).shuffled(nibble)
}

#[inline(always)]
unsafe fn bit_count<V: Lanes>(bytes: V) -> V {
    let [low, high] = nibbles(bytes);
    nibble_count(low).plus(nibble_count(high))
}

/// 128 plus the position of each byte's last bit, or 0 if it has none. Bit 0 is at `origin`.
#[inline(always)]
unsafe fn last_bit<V: Lanes>(bytes: V, origin: V) -> V {
    let [low, high] = nibbles(bytes);
    let low = table!(bits => if bits == 0 { 0 } else { 128 + bits.ilog2() }).shuffled(low);
    let last =
        table!(bits => if bits == 0 { 0 } else { 132 + bits.ilog2() }).shuffled(high).most(low);
    last.plus(origin).masked(all::<V>(0).above(last))
}

/// 255 less the position of each byte's first bit, or something under 128 if it has none.
#[inline(always)]
unsafe fn first_bit<V: Lanes>(bytes: V, origin: V) -> V {
    let [low, high] = nibbles(bytes);
    let low =
        table!(bits => if bits == 0 { 127 } else { 255 - bits.trailing_zeros() }).shuffled(low);
    let high =
        table!(bits => if bits == 0 { 127 } else { 251 - bits.trailing_zeros() }).shuffled(high);
    low.most(high).minus(origin)
}

/// The byte of a mask that has the bit of each rank, and which of its eight bits that is.
/// `before` is the number of bits before each byte.
///
/// Each nibble's list of bits is somewhere in `RUNS`. That of 0b1101 is 0, 2, 3, from entry 7 on,
/// so its bit of rank 1 is `RUNS[7 + 1]`, which is 2.
#[inline(always)]
unsafe fn select<V: Lanes>(mask: V, before: V, ranks: V) -> [V; 2] {
    const RUNS: [u8; 16] = [0, 1, 2, 3, 0, 1, 3, 0, 2, 3, 0, 3, 0, 0, 0, 0];
    const RUN_STARTS: [u8; 16] = [0, 0, 1, 0, 2, 7, 1, 0, 3, 10, 5, 4, 2, 7, 1, 0];
    let mut byte = all::<V>(0);
    for step in [8, 4, 2, 1] {
        let further = byte.plus(all(step));
        byte = further.minus(before.shuffled(further).above(ranks).masked(all(step)));
    }
    let ([low, high], rank) = (nibbles(mask.shuffled(byte)), ranks.minus(before.shuffled(byte)));
    let (run_starts, is_low) = (V::in_each_lane(&RUN_STARTS), nibble_count(low).above(rank));
    let in_low = V::in_each_lane(&RUNS).shuffled(run_starts.shuffled(low).plus(rank));
    let entry = run_starts.shuffled(high).plus(rank).minus(nibble_count(low));
    let in_high = table!(entry => RUNS[entry] + 4).shuffled(entry.most(is_low));
    [byte, in_low.masked(is_low).plus(in_high)]
}

/// Where a record's four bytes go in a span, for each record of a lane.
const WIDENING: [[u8; 32]; 4] = const_table!(record in ..4 => const_table!(byte in ..32 => match byte {
    8 => 4 * record as u8,
    16 => 4 * record as u8 + 1,
    24 => 4 * record as u8 + 2,
    28 => 4 * record as u8 + 3,
    _ => 0x80,
}));

#[inline(always)]
pub(super) unsafe fn write_spans<V: Lanes>(
    spans: Spans<'_>,
    tags: &TagTable,
    out: &mut Output<'_, Span>,
) {
    let count = count(spans.starts);
    let room = out.spare().as_chunks_mut::<4>().0.get_mut(..count.div_ceil(4));
    let (Some(room), FEW..) = (room, count) else { return spans::write_spans(spans, tags, out) };
    let as_bytes = std::mem::transmute::<[u64; 2], [u8; 16]>;
    let starts = V::in_each_lane(&as_bytes(spans.starts));
    let ends = V::in_each_lane(&as_bytes(spans.ends));
    let line_ends = V::in_each_lane(&as_bytes(spans.line_ends));
    let origins = table!(byte => 8 * byte);
    let starts_before = running!(bit_count(starts), plus, 1 1 2 4 8);
    let later_end = running!(first_bit(ends, origins), most, -1 - 1 - 2 - 4 - 8);
    let lines_before = running!(bit_count(line_ends), plus, 1 1 2 4 8);

    // A column is 128 plus the position, less the last line end's entry. Before the first line end,
    // as much of the first column as fits stands in for that.
    let has_line_ends = spans.line_ends != [0, 0];
    let small_column = if has_line_ends && spans.column < 128 { spans.column } else { 0 };
    let earlier_line_end =
        running!(last_bit(line_ends, origins), most, 1 1 2 4 8).most(all(128 - small_column as u8));

    let mut base = [0, spans.address as u64, 0, u64::from(spans.line)];
    base[3] |= if has_line_ends { 0 } else { u64::from(spans.column) << 32 };
    let second_base = base[if V::LANES == 2 { 0 } else { 2 }..].as_ptr();
    let bases = [V::read(base.as_ptr().cast()), V::read(second_base.cast())];
    // Lanes take turns with four spans each, so that the records come out in order.
    let ranks: &[u8; 32] = &const {
        const_table!(byte in ..32 => (byte % 16 / 4 * 4 * V::LANES + byte / 16 * 4 + byte % 4) as u8)
    };
    let mut ranks = V::read(ranks.as_ptr());
    for quads in room.chunks_mut(4 * V::LANES) {
        let [byte, bit] = select(starts, starts_before, ranks);
        ranks = ranks.plus(all(16 * V::LANES as u8));
        let origin = origins.shuffled(byte);
        let start = origin.plus(bit);
        let after = ends.shuffled(byte).masked(table!(bit => 0xFE << bit).shuffled(bit));
        let end = all::<V>(255).minus(first_bit(after, origin).most(later_end.shuffled(byte)));
        let earlier = line_ends.shuffled(byte).masked(table!(bit => (1 << bit) - 1).shuffled(bit));
        let line = lines_before.shuffled(byte).plus(bit_count(earlier));
        let line_end = last_bit(earlier, origin).most(earlier_line_end.shuffled(byte));
        let column = start.plus(all(128)).minus(line_end);

        let (places, positions) = (start.zipped_bytes(end.minus(start)), line.zipped_bytes(column));
        let ([a, b], [c, d]) =
            (places[0].zipped_pairs(positions[0]), places[1].zipped_pairs(positions[1]));
        let mut records = MaybeUninit::<[[u8; 16]; 8]>::uninit();
        let records = records.as_mut_ptr().cast::<[u8; 16]>();
        for (quarter, register) in [a, b, c, d].into_iter().enumerate() {
            register.write(records.add(quarter * V::LANES).cast());
        }
        for (index, quad) in quads.iter_mut().enumerate() {
            write_four(records.add(index), bases, spans.bytes, tags, quad);
        }
    }
    let first = out.len();
    out.advance(count);
    if has_line_ends && spans.column >= 128 {
        for span in out.filled()[first..].iter_mut().take_while(|span| span.line == spans.line) {
            span.column = span.column.wrapping_add(spans.column);
        }
    }
}

/// Each record's start is under `SPANNED`, even past the last span: `select` gives no other.
#[inline(always)]
unsafe fn write_four<V: Lanes>(
    records: *const [u8; 16],
    bases: [V; 2],
    bytes: &[u8; SPANNED],
    tags: &TagTable,
    quad: &mut [MaybeUninit<Span>; 4],
) {
    let four = V::in_each_lane(&*records);
    for (index, span) in quad.iter_mut().enumerate() {
        // Volatile, since a load is cheaper than taking the byte out of the register.
        let start = (&raw const (*records)[4 * index]).read_volatile();
        let tag = tags.padded(*bytes.get_unchecked(usize::from(start)));
        for (part, &base) in bases[..2 / V::LANES].iter().enumerate() {
            let words =
                four.shuffled(V::read(WIDENING[index][16 * part..].as_ptr())).plus_words(base);
            let words =
                if part == 0 { words.with_first_word(V::read(tag.as_ptr().cast())) } else { words };
            words.write(span.as_mut_ptr().cast::<u8>().add(16 * part));
        }
    }
}
