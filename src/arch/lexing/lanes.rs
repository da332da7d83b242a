//! `spans::write_spans` with byte shuffles, for any register of 16-byte lanes.
//!
//! The 16 nibbles of a block's mask fill one lane, so a shuffle can look things up in it. A first
//! loop works out the start, length, line and column of 16 spans in each lane, a byte each. A second
//! widens each such record into a span. As one loop, the stores would wait for the long arithmetic.

// One precondition covers every `unsafe fn` here: the CPU has the register's instructions.
#![allow(unsafe_op_in_unsafe_fn)]

use std::hint::select_unpredictable;
use std::mem::{MaybeUninit, transmute};

use super::Output;
use super::spans::{MOST_SPANS, SPANNED, Source, Span, Spans, Tag, TagTable};
use crate::support::bits::{count, joined};
use crate::support::{const_table, rarely};

pub(crate) trait Lanes: Copy {
    const LANES: usize;
    /// It reads 16 bytes for each lane.
    unsafe fn read(bytes: *const u8) -> Self;
    unsafe fn write(self, bytes: *mut u8);
    /// It writes 16 bytes.
    unsafe fn write_lane(self, lane: usize, bytes: *mut u8);
    unsafe fn in_each_lane(bytes: &[u8; 16]) -> Self;
    unsafe fn in_each_word(bytes: u64) -> Self;
    /// A mask for each lane, with a nibble in each byte.
    unsafe fn nibbles(masks: &[u64]) -> Self;
    /// Within each lane, `self[index]`, or 0 where the index has its top bit set.
    unsafe fn shuffled(self, index: Self) -> Self;
    unsafe fn plus(self, other: Self) -> Self;
    unsafe fn plus_words(self, other: Self) -> Self;
    /// `self`, but for the first eight bytes.
    unsafe fn with_first_word(self, other: Self) -> Self;
    unsafe fn minus(self, other: Self) -> Self;
    unsafe fn minus_or_zero(self, other: Self) -> Self;
    unsafe fn masked(self, mask: Self) -> Self;
    unsafe fn most(self, other: Self) -> Self;
    /// 0xFF for each byte that is greater, as a signed number.
    unsafe fn above(self, other: Self) -> Self;
    /// Within each lane, the first and the last halves of the two registers, taken in turn.
    unsafe fn zipped_bytes(self, other: Self) -> [Self; 2];
    unsafe fn zipped_pairs(self, other: Self) -> [Self; 2];
}

/// A span's start, length, line and column, less those of its `Run`.
type Record = [u8; 4];

/// Records that are widened alike.
#[derive(Clone, Copy)]
struct Run<'a> {
    /// What is added to each. Its tag is not used.
    base: Span,
    bytes: &'a [u8; SPANNED],
    count: usize,
}

/// A constant in each lane, by the index of each byte.
macro_rules! table {
    ($index:ident => $entry:expr) => {
        V::in_each_lane(&const { const_table!($index in ..16 => $entry as u8) })
    };
}

/// A constant by the index of each byte, and the block that its lane has.
macro_rules! by_block {
    ($first:expr, $block:ident, $index:pat => $entry:expr) => {{
        let bytes: &[u8; 32] = &const {
            const_table!(byte in ..32 => { let ($block, $index) = (byte / 16, byte % 16); $entry as u8 })
        };
        V::read(bytes[16 * $first..].as_ptr())
    }};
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
unsafe fn sums_before<V: Lanes>(bytes: V) -> V {
    running!(bytes, plus, 0 1 2 4 8).minus(bytes)
}

#[inline(always)]
unsafe fn bit_count<V: Lanes>(nibbles: V) -> V {
    table!(bits => bits.count_ones()).shuffled(nibbles)
}

/// 128 plus the position of each nibble's last bit, or 0 if it has none. Bit 0 is at `origin`.
#[inline(always)]
unsafe fn last_bit<V: Lanes>(nibbles: V, origin: V) -> V {
    let last = table!(bits => if bits == 0 { 0 } else { 252 + bits.ilog2() }).shuffled(nibbles);
    last.minus_or_zero(all::<V>(124).minus(origin))
}

/// 255 less the position of each nibble's first bit, or 0 if it has none.
#[inline(always)]
unsafe fn first_bit<V: Lanes>(nibbles: V, origin: V) -> V {
    let first = table!(bits => if bits == 0 { 0 } else { 255 - bits.trailing_zeros() });
    first.shuffled(nibbles).minus_or_zero(origin)
}

/// Each nibble's list of bits is somewhere in here. That of 0b1101 is 0, 2, 3, from entry 7 on, so
/// its bit of rank 1 is `RUNS[7 + 1]`, which is 2.
const RUNS: [u8; 16] = [0, 1, 2, 3, 0, 1, 3, 0, 2, 3, 0, 3, 0, 0, 0, 0];
const RUN_STARTS: [u8; 16] = [0, 0, 1, 0, 2, 7, 1, 0, 3, 10, 5, 4, 2, 7, 1, 0];

static RANKS: [u8; 64] = const_table!(rank in ..64 => rank as u8);

/// The nibble that has the bit of each rank, by a binary search in the number of bits before each.
#[inline(always)]
unsafe fn nibble_of<V: Lanes>(ranks: V, before: V) -> V {
    let mut nibble = all::<V>(0);
    for step in [8, 4, 2, 1] {
        let further = nibble.plus(all(step));
        nibble = further.minus(before.shuffled(further).above(ranks).masked(all(step)));
    }
    nibble
}

/// As much of the first column as a record can hold. The rest is added when it is widened.
#[inline(always)]
fn small_column(spans: &Spans<'_>) -> u32 {
    select_unpredictable(spans.column < 128, spans.column, 0)
}

/// Writes a record for each span, and up to 64 meaningless ones after them. Even those have a start
/// under `SPANNED`.
#[inline(always)]
unsafe fn write_records<V: Lanes>(spans: &Spans<'_>, records: *mut Record) {
    let counts = spans.starts.map(|starts| starts.count_ones() as usize);
    // For each block, from the text beyond it: the next end's `first_bit`, the lines before, and
    // the last line end's `last_bit`. A column is 128 plus the position less that, so the first
    // column can stand in for a line end.
    let line_ends = spans.line_ends[0];
    let first_line = 128 - small_column(spans);
    let second_line =
        select_unpredictable(line_ends == 0, first_line, 191 - line_ends.leading_zeros());
    let beyond = V::in_each_word(u64::from_le_bytes([
        !spans.end_after_first_block(),
        !spans.last_end,
        0,
        line_ends.count_ones() as u8,
        first_line as u8,
        second_line as u8,
        0,
        0,
    ]));

    for first in (0..2).step_by(V::LANES) {
        let most = counts[first].max(counts[first + V::LANES - 1]);
        if most == 0 {
            continue;
        }
        let starts = V::nibbles(&spans.starts[first..]);
        let ends = V::nibbles(&spans.ends[first..]);
        let line_ends = V::nibbles(&spans.line_ends[first..]);
        let origins = by_block!(first, block, nibble => 64 * block + 4 * nibble);
        let starts_before = sums_before(bit_count(starts));
        let runs = V::in_each_lane(&RUN_STARTS).shuffled(starts).minus(starts_before);
        let later_end = running!(first_bit(ends, origins), most, -1 - 1 - 2 - 4 - 8)
            .most(beyond.shuffled(by_block!(first, block, _ => block)));
        let lines_before = sums_before(bit_count(line_ends))
            .plus(beyond.shuffled(by_block!(first, block, _ => 2 + block)));
        let earlier_line_end = running!(last_bit(line_ends, origins), most, 1 1 2 4 8)
            .most(beyond.shuffled(by_block!(first, block, _ => 4 + block)));

        // Backwards, so that the first lane's meaningless records are overwritten by the second's.
        for round in (0..most.div_ceil(16)).rev() {
            let ranks = V::in_each_lane(&RANKS.as_chunks().0[round % 4]);
            let nibble = nibble_of(ranks, starts_before);
            let (entry, origin) = (runs.shuffled(nibble).plus(ranks), origins.shuffled(nibble));
            let start = origin.plus(V::in_each_lane(&RUNS).shuffled(entry));
            let after =
                ends.shuffled(nibble).masked(table!(entry => 14 << RUNS[entry]).shuffled(entry));
            let end = first_bit(after, origin).most(later_end.shuffled(nibble));
            let length = all::<V>(255).minus(start).minus(end);
            let earlier = line_ends
                .shuffled(nibble)
                .masked(table!(entry => (1 << RUNS[entry]) - 1).shuffled(entry));
            let line = lines_before.shuffled(nibble).plus(bit_count(earlier));
            let line_end = last_bit(earlier, origin).most(earlier_line_end.shuffled(nibble));
            let column = start.plus(all(128)).minus(line_end);

            let (places, positions) = (start.zipped_bytes(length), line.zipped_bytes(column));
            let ([a, b], [c, d]) =
                (places[0].zipped_pairs(positions[0]), places[1].zipped_pairs(positions[1]));
            for lane in 0..V::LANES {
                let records = records.add((first + lane) * counts[0] + 16 * round);
                for (quarter, register) in [a, b, c, d].into_iter().enumerate() {
                    register.write_lane(lane, records.add(4 * quarter).cast());
                }
            }
        }
    }
}

#[inline(always)]
pub(in crate::arch) unsafe fn write_spans<'a, V: Lanes>(
    all_spans: &mut impl Source<'a>,
    tags: &TagTable,
    output: &mut Output<'_, Span>,
) {
    let mut records = MaybeUninit::<[Record; MOST_SPANS * SPANNED + 64]>::uninit();
    let records = records.as_mut_ptr().cast::<Record>();
    let mut runs = [MaybeUninit::uninit(); 2 * MOST_SPANS];
    let (mut runs, mut next) = (Output::new(&mut runs), records);
    while let Some(spans) = all_spans.next_spans() {
        let (Spans { address, line, bytes, .. }, all) = (spans, count(spans.starts));
        let column = spans.column - small_column(&spans);
        let mut run = Run {
            base: Span { tag: Tag::default(), address, length: 0, line, column },
            bytes,
            count: all,
        };
        if (column != 0) & (*spans.line_ends != [0, 0]) {
            rarely();
            let line_ends = joined(*spans.line_ends);
            let count =
                (joined(spans.starts) & (line_ends ^ (line_ends - 1))).count_ones() as usize;
            runs.push(Run { count, ..run });
            (run.count, run.base.column) = (all - count, 0);
        }
        runs.push(run);
        assert!(next <= records.add((MOST_SPANS - 1) * SPANNED));
        write_records::<V>(&spans, next);
        next = next.add(all);
    }
    next.write_bytes(0, 4);
    widen_runs::<V>(runs.filled(), (records, next.offset_from_unsigned(records)), tags, output);
}

/// The runs have `total` records in all, and four more follow those.
#[inline(always)]
unsafe fn widen_runs<V: Lanes>(
    runs: &[Run<'_>],
    (mut next, total): (*const Record, usize),
    tags: &TagTable,
    output: &mut Output<'_, Span>,
) {
    let room = output.spare();
    assert!(total <= room.len());
    let (mut out, end) = (room.as_mut_ptr(), room.as_mut_ptr_range().end);
    for run in runs {
        let base = (&raw const run.base).cast::<u8>();
        let bases = [V::read(base), V::read(base.add(16 * (2 - V::LANES)))];
        let mut done = 0;
        let in_fours = run.count.min(end.offset_from_unsigned(out) & !3);
        while done < in_fours {
            widen::<V, 4>(next.add(done), bases, run.bytes, tags, &mut *out.add(done).cast());
            done += 4;
        }
        while done < run.count {
            rarely();
            widen::<V, 1>(next.add(done), bases, run.bytes, tags, &mut *out.add(done).cast());
            done += 1;
        }
        (next, out) = (next.add(run.count), out.add(run.count));
    }
    output.advance(total);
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
unsafe fn widen<V: Lanes, const N: usize>(
    records: *const Record,
    bases: [V; 2],
    bytes: &[u8; SPANNED],
    tags: &TagTable,
    spans: &mut [MaybeUninit<Span>; N],
) {
    let four = V::in_each_lane(&*records.cast());
    for (index, span) in spans.iter_mut().enumerate() {
        // Volatile, since a load is cheaper than taking the byte out of the register.
        let start = records.add(index).cast::<u8>().read_volatile();
        let tag = tags.of(*bytes.get_unchecked(usize::from(start)));
        let tag = V::in_each_word(transmute::<Tag, u64>(tag));
        for (part, &base) in bases[..2 / V::LANES].iter().enumerate() {
            let words =
                four.shuffled(V::read(WIDENING[index][16 * part..].as_ptr())).plus_words(base);
            let words = if part == 0 { words.with_first_word(tag) } else { words };
            words.write(span.as_mut_ptr().cast::<u8>().add(16 * part));
        }
    }
}
