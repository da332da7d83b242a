//! Reads the index as C's tokens, with their lines and columns. It knows no dialect.
//!
//! A first pass notes, for each 32 bytes, the line and column that they start at and which of them
//! end a line. Each token then needs only the entry that it starts in:
//!
//! ```text
//! text         a \n b , \n   c      the entry starts at line 7
//! line ends    . 1  . . 1  . .
//! below c      1 1  1 1 1  1 .      two line ends: c is on line 9
//!                       ^           the last is 2 bytes back: c is in column 2
//! ```

use super::fast::Blocks;
use super::mode::Mode;
use super::plain::Reader;
use crate::arch::swar::repeated;
use crate::arch::{BLOCK, Fields, Kernel, Lanes, Output, Routine, Rows, groups};
use crate::scan::position::{Lines, Position, ends_line};
use crate::support::work;

const ENTRY_BYTES: usize = 32;
/// The most text that one table describes.
pub(super) const TABLE_BYTES: usize = 4096;
/// The most tokens that are written at once.
pub(super) const MOST_RECORDS: usize = 256;
/// A register of entries may be loaded from the last one on.
const ENTRIES: usize = TABLE_BYTES / ENTRY_BYTES + 16;

struct LineTable {
    line_ends: [u32; ENTRIES],
    continuations: [u32; ENTRIES],
    lines: [u32; ENTRIES],
    columns: [u32; ENTRIES],
}

impl LineTable {
    /// Describes the text through the byte at `last`. True if it has a continuation byte.
    #[inline(always)]
    fn fill<K: Kernel>(&mut self, kernel: K, text: &[u8], last: usize, start: Position) -> bool {
        let (blocks, mut any) = (last % TABLE_BYTES / BLOCK + 1, 0);
        let (ends, continuations) =
            (self.line_ends.as_chunks_mut().0, self.continuations.as_chunks_mut().0);
        let halves = |mask: u64| [mask as u32, (mask >> 32) as u32];
        let mut buffer = [0; BLOCK];
        let all = Blocks::new(text, text.len().min(blocks * BLOCK), &mut buffer);
        for block in 0..blocks {
            let lines = Lines::of(kernel, all.get(block), text, block * BLOCK);
            (ends[block], continuations[block]) = (halves(lines.ends), halves(lines.continuations));
            any |= lines.continuations;
        }
        let (mut line, mut column) = (start.line as u32, start.column as u32);
        for entry in 0..2 * blocks {
            (self.lines[entry], self.columns[entry]) = (line, column);
            let ends = self.line_ends[entry];
            let in_last_line = ends.leading_zeros();
            line += ends.count_ones();
            column = ends.if_zero(column, 1) + in_last_line;
            if any != 0 {
                let last_line = !u32::MAX.unbounded_shr(in_last_line);
                column -= (self.continuations[entry] & last_line).count_ones();
            }
        }
        any != 0
    }

    /// The lines and columns of places that lie within a register's worth of entries.
    #[inline(always)]
    fn locate<L: Lanes>(&self, first_entry: usize, start: L, has_continuations: bool) -> [L; 2] {
        let entry = start.over_32().minus(start.splat(first_entry as u32));
        let place = start.and(start.splat(ENTRY_BYTES as u32 - 1));
        let before = place.bits_below();
        let line_ends = entry.pick(&self.line_ends[first_entry..]).and(before);
        let line = entry.pick(&self.lines[first_entry..]).plus(line_ends.bit_count());
        let line_start = line_ends.bit_length();
        let first_column =
            line_ends.if_zero(entry.pick(&self.columns[first_entry..]), start.splat(1));
        let mut column = first_column.plus(place).minus(line_start);
        if has_continuations {
            let in_line = before.and_not(line_start.bits_below());
            column = column
                .minus(entry.pick(&self.continuations[first_entry..]).and(in_line).bit_count());
        }
        [line, column]
    }
}

/// The lines and columns of some tokens, and the table that they come from.
pub(super) struct Positions {
    table: LineTable,
    lines: [u32; MOST_RECORDS],
    columns: [u32; MOST_RECORDS],
}

impl Positions {
    #[inline(always)]
    pub fn new() -> Self {
        let table =
            LineTable { line_ends: [0; _], continuations: [0; _], lines: [0; _], columns: [0; _] };
        Self { table, lines: [0; _], columns: [0; _] }
    }

    /// A loop of its own, since the records' stores would wait for this long arithmetic.
    #[inline(always)]
    fn find<L: Lanes>(&mut self, any: L, starts: &[u32], from: u32, has_continuations: bool) {
        let (lines, columns) = (&mut self.lines[..starts.len()], &mut self.columns[..starts.len()]);
        let entry_of = |start: u32| start.wrapping_sub(from) as usize % TABLE_BYTES / ENTRY_BYTES;
        for first in groups::<L>(starts.len()) {
            let (group, entry) = (&starts[first..][..L::COUNT], entry_of(starts[first]));
            // One register of entries must serve the whole group.
            if entry_of(group[L::COUNT - 1]) < entry + L::COUNT {
                let starts = any.load(group).minus(any.splat(from));
                let [line, column] = self.table.locate(entry, starts, has_continuations);
                line.store(&mut lines[first..]);
                column.store(&mut columns[first..]);
            } else {
                for (&start, token) in group.iter().zip(first..) {
                    [lines[token], columns[token]] = self.table.locate(
                        entry_of(start),
                        start.wrapping_sub(from),
                        has_continuations,
                    );
                }
            }
        }
    }

    /// Without vectors, going from one line end to the next is three times as quick as the table.
    fn walk(&mut self, text: &[u8], starts: &[u32], from: u32, position: Position, last: usize) {
        // Taking 14 from a byte sets its top bit if it may be a line end. A borrow can only add
        // false marks above a true one.
        let are_regular = |group: u64| !(group | group.wrapping_sub(repeated(14)));
        let reader = Reader::new(&text[..text.len().min(last + 8)]);
        let (mut line, mut origin) =
            (position.line as u32, (position.column as u32).wrapping_neg());
        let mut next = reader.leap(0, are_regular);
        for ((&start, lines), columns) in starts.iter().zip(&mut self.lines).zip(&mut self.columns)
        {
            let place = start.wrapping_sub(from);
            while next < place as usize {
                if ends_line(text, next) {
                    (line, origin) = (line + 1, next as u32);
                }
                origin = origin.wrapping_add(u32::from(text[next] & 0xC0 == 0x80));
                next = reader.leap(next + 1, are_regular);
            }
            (*lines, *columns) = (line, place.wrapping_sub(origin));
        }
    }
}

/// Up to `MOST_RECORDS` tokens that start within `TABLE_BYTES` of a place whose position is known.
/// Their lines and columns fit 32 bits.
pub(super) struct Records<'a> {
    pub rows: Rows<'a>,
    /// From that place to the view's end.
    pub text: &'a [u8],
    /// The place, as the index counts.
    pub from: u32,
    pub position: Position,
    pub mode: Mode,
    /// `None` if each byte takes the next column.
    pub positions: Option<&'a mut Positions>,
}

/// The output has room for them.
pub(super) struct WriteRecords;

impl Routine<&mut Records<'_>, &mut Output<'_>> for WriteRecords {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, records: &mut Records<'_>, out: &mut Output<'_>) {
        let Records { rows, text, from, position, ref mut positions, .. } = *records;
        let Some(last) = rows.starts.last() else { return };
        let last = last.wrapping_sub(from) as usize;
        debug_assert!(last < TABLE_BYTES && position.fits_with(TABLE_BYTES));
        if K::Lanes::COUNT == 1 || rows.len() < K::Lanes::COUNT {
            return records.write_singly(last, out);
        }
        if let Some(positions) = positions {
            work::count(last);
            let has_continuations = positions.table.fill(kernel, text, last, position);
            positions.find(kernel.lanes(), rows.starts, from, has_continuations);
        }
        records.write(kernel.lanes(), out);
    }
}

impl Records<'_> {
    #[inline(never)]
    fn write_singly(&mut self, last: usize, out: &mut Output<'_>) {
        if let Some(positions) = &mut self.positions {
            positions.walk(self.text, self.rows.starts, self.from, self.position, last);
        }
        self.write(0_u32, out);
    }

    #[inline(always)]
    fn write<L: Lanes>(&self, any: L, out: &mut Output<'_>) {
        let (count, from, mode) = (self.rows.len(), self.from, u32::from(self.mode.bits()) << 16);
        let rows = self.rows.part(0, count);
        let found =
            self.positions.as_ref().map(|found| (&found.lines[..count], &found.columns[..count]));
        out.extend(
            count,
            self.text.as_ptr().expose_provenance(),
            #[inline(always)]
            |first| {
                let indexed_start = any.load(&rows.starts[first..]);
                let start = indexed_start.minus(any.splat(from));
                let [line, column] = match found {
                    None => [any.splat(1), start.plus(any.splat(1))],
                    Some((lines, columns)) => {
                        [any.load(&lines[first..]), any.load(&columns[first..])]
                    }
                };
                Fields {
                    code: if rows.codes.len() == count {
                        any.load_signed(&rows.codes[first..])
                    } else {
                        any.load_signed_bytes(&rows.types[first..])
                    },
                    cause: any.load_bytes(&rows.causes[first..]).plus(any.splat(mode)),
                    start,
                    length: any.load(&rows.ends[first..]).minus(indexed_start),
                    line,
                    column,
                }
            },
        );
    }
}
