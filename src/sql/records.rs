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

use super::fast::padded;
use crate::arch::{BLOCK, Fields, Kernel, Lanes, Output, Routine, Rows};
use crate::scan::position::{Lines, Position};
use crate::support::work;

const ENTRY_BYTES: usize = 32;
/// The most text that one table describes.
pub(super) const TABLE_BYTES: usize = 4096;
/// A register of entries may be loaded from the last one on.
const ENTRIES: usize = TABLE_BYTES / ENTRY_BYTES + 16;

pub(super) struct LineTable {
    line_ends: [u32; ENTRIES],
    continuations: [u32; ENTRIES],
    lines: [u32; ENTRIES],
    columns: [u32; ENTRIES],
}

impl LineTable {
    #[inline(always)]
    pub fn new() -> Self {
        Self { line_ends: [0; _], continuations: [0; _], lines: [0; _], columns: [0; _] }
    }

    /// Describes the text through the byte at `last`. True if it has a continuation byte.
    #[inline(always)]
    fn fill<K: Kernel>(&mut self, kernel: K, text: &[u8], last: usize, start: Position) -> bool {
        let (mut line, mut column, mut any) = (start.line as u32, start.column as u32, 0);
        for block in 0..=last % TABLE_BYTES / BLOCK {
            let lines = Lines::of(kernel, &padded(text, block * BLOCK), text, block * BLOCK);
            any |= lines.continuations;
            for half in 0..2 {
                let (ends, continuations) = (
                    (lines.ends >> (32 * half)) as u32,
                    (lines.continuations >> (32 * half)) as u32,
                );
                let entry = 2 * block + half;
                (self.line_ends[entry], self.continuations[entry]) = (ends, continuations);
                (self.lines[entry], self.columns[entry]) = (line, column);
                let in_last_line = ends.leading_zeros();
                line += ends.count_ones();
                column = ends.if_zero(column, 1) + in_last_line;
                if any != 0 {
                    column -= (continuations & !u32::MAX.unbounded_shr(in_last_line)).count_ones();
                }
            }
        }
        any != 0
    }
}

/// Tokens that start within `TABLE_BYTES` of a place whose position is known. Their lines and
/// columns fit 32 bits.
pub(super) struct Records<'a> {
    pub rows: Rows<'a>,
    /// From that place to the view's end.
    pub text: &'a [u8],
    /// The place, as the index counts.
    pub from: u32,
    pub position: Position,
    /// `None` if each byte takes the next column.
    pub table: Option<&'a mut LineTable>,
}

/// The output has room for them.
pub(super) struct WriteRecords;

impl Routine<&mut Records<'_>, &mut Output<'_>> for WriteRecords {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, records: &mut Records<'_>, output: &mut Output<'_>) {
        let Records { rows, text, from, position, ref mut table } = *records;
        let Some(last) = rows.starts.last() else { return };
        let address = text.as_ptr().expose_provenance();
        let (rows, mut out) = (rows.part(0, rows.len()), output.take());
        let mut writer =
            Writer { rows, from, address, first: out.len(), table: None, has_continuations: false };
        match table {
            None => writer.write_all(kernel.lanes(), &mut out),
            Some(table) => {
                let last = last.wrapping_sub(from) as usize;
                debug_assert!(last < TABLE_BYTES && position.fits_with(TABLE_BYTES));
                work::count(last);
                writer.has_continuations = table.fill(kernel, text, last, position);
                writer.table = Some(table);
                writer.write_all(kernel.lanes(), &mut out);
            }
        }
        *output = out;
    }
}

struct Writer<'a> {
    rows: Rows<'a>,
    from: u32,
    address: usize,
    /// Where the first record goes.
    first: usize,
    table: Option<&'a LineTable>,
    has_continuations: bool,
}

impl Writer<'_> {
    #[inline(always)]
    fn write_all<L: Lanes>(&self, lanes: L, out: &mut Output<'_>) {
        let (count, mut done) = (self.rows.len(), 0);
        while done < count {
            // The last group overlaps the one before, and so reads and writes nothing past the end.
            let group = done.min(count.saturating_sub(L::COUNT));
            let end = count.min(group + L::COUNT);
            if L::COUNT > 1 && count >= L::COUNT && self.are_close::<L>(group) {
                self.write(lanes, group, out);
            } else {
                for token in done..end {
                    self.write(0_u32, token, out);
                }
            }
            done = end;
        }
    }

    #[inline(always)]
    fn entry_of(&self, token: usize) -> usize {
        self.rows.starts[token].wrapping_sub(self.from) as usize % TABLE_BYTES / ENTRY_BYTES
    }

    /// Whether one register of entries serves the whole group.
    #[inline(always)]
    fn are_close<L: Lanes>(&self, group: usize) -> bool {
        self.table.is_none()
            || self.entry_of(group + L::COUNT - 1).wrapping_sub(self.entry_of(group)) < L::COUNT
    }

    #[inline(always)]
    fn write<L: Lanes>(&self, any: L, group: usize, out: &mut Output<'_>) {
        let (rows, tokens) = (&self.rows, group..group + L::COUNT);
        let indexed_start = any.load(&rows.starts[tokens.clone()]);
        let start = indexed_start.minus(any.splat(self.from));
        let [line, column] = match self.table {
            None => [any.splat(1), start.plus(any.splat(1))],
            Some(table) => self.locate(table, self.entry_of(group), start),
        };
        let fields = Fields {
            code: match rows.codes.get(tokens.clone()) {
                Some(codes) => any.load_signed(codes),
                None => any.load_signed_bytes(&rows.types[tokens.clone()]),
            },
            cause: any.load_bytes(&rows.causes[tokens.clone()]),
            start,
            length: any.load(&rows.ends[tokens]).minus(indexed_start),
            line,
            column,
        };
        out.put(self.first + group, fields, self.address);
    }

    #[inline(always)]
    fn locate<L: Lanes>(&self, table: &LineTable, first_entry: usize, start: L) -> [L; 2] {
        let entry = start.over_32().minus(start.splat(first_entry as u32));
        let place = start.and(start.splat(ENTRY_BYTES as u32 - 1));
        let before = place.bits_below();
        let line_ends = entry.pick(&table.line_ends[first_entry..]).and(before);
        let line = entry.pick(&table.lines[first_entry..]).plus(line_ends.bit_count());
        let line_start = line_ends.bit_length();
        let first_column =
            line_ends.if_zero(entry.pick(&table.columns[first_entry..]), start.splat(1));
        let mut column = first_column.plus(place).minus(line_start);
        if self.has_continuations {
            let in_line = before.and_not(line_start.bits_below());
            column = column
                .minus(entry.pick(&table.continuations[first_entry..]).and(in_line).bit_count());
        }
        [line, column]
    }
}
