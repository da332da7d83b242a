//! Writes a stretch's tokens as C's structs, with their lines and columns, straight from its masks.
//!
//! For each line in a block, a table has its number and the column that the block's first byte would
//! have in it. A token's entry is found by counting the line ends before it:
//!
//! ```text
//! text         a \n b , \n   c      the block starts at line 7, column 9
//! line ends    . 1  . . 1  . .      entries: (7, 9), (8, -1), (9, -4)
//! below c      1 1  1 1 1  1 .      two line ends, and c is byte 6: line 9, column 2
//! ```

use super::keywords::{Coded, Keywords};
use crate::arch::{BLOCK, Kernel, Output, Routine, Scratch};
use crate::scan::position::{Lines, Position};
use crate::sql::masks::{Stretch, with_block};
use crate::sql::token::{Tag, TokenType};
use crate::support::bits::{below, below_any, take_first};
use crate::support::{rarely, work};

/// A token as C's `LsimdToken` has it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Record {
    pub code: i32,
    pub cause: u16,
    pub mode: u16,
    /// A number, since entries past the last token point nowhere.
    pub address: usize,
    pub length: usize,
    pub line: u32,
    pub column: u32,
}

/// A stretch, and how far it has been read.
pub(super) struct Unread<'a> {
    pub stretch: Stretch<'a>,
    pub keywords: Option<&'a Keywords>,
    /// An offset in the stretch that is not within a token. It moves to the first token that finds no
    /// room, or else to the stretch's `length`.
    pub from: usize,
    /// The position at `from`. Lines and columns fit 32 bits for the whole stretch.
    pub position: Position,
}

/// True if all tokens found room.
pub(super) struct WriteRecords;

impl Routine<&mut Unread<'_>, &mut Output<'_, Record>> for WriteRecords {
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, unread: &mut Unread<'_>, out: &mut Output<'_, Record>) -> bool {
        let first = out.len();
        let is_done = match unread.stretch.facts.is_one_line {
            true => write::<K, false>(kernel, unread, out),
            false => write::<K, true>(kernel, unread, out),
        };
        if let Some(keywords) = unread.keywords {
            give_codes(keywords, &unread.stretch, &mut out.filled()[first..]);
        }
        is_done
    }
}

/// A line and a column as one number, so that they take one addition and one store.
#[inline(always)]
fn packed(line: u64, column: u64) -> u64 {
    line | column << 32
}

#[inline(always)]
fn write<K: Kernel, const HAS_LINES: bool>(
    kernel: K,
    unread: &mut Unread<'_>,
    out: &mut Output<'_, Record>,
) -> bool {
    let Unread {
        stretch: Stretch { text, starts, ends, initials, facts }, from, mut position, ..
    } = *unread;
    let (tags, mode) = (&facts.syntax.types_and_causes, u64::from(facts.mode.bits()) << 48);
    let (mut table, mut buffer) = (Scratch::<[u64; BLOCK + 1]>::new(), [0; BLOCK]);
    let table = table.get_mut();
    // The bytes of the first block that have been read are left out.
    let (mut skipped, mut wanted) = (from % BLOCK, [!below(from as u32), !below(from as u32) << 1]);
    // 1 if the last token that was written has not ended.
    let mut open = 0_u64;
    work::count(facts.length - from);
    for (block, (&starts, &ends)) in starts.iter().zip(ends).enumerate().skip(from / BLOCK) {
        let base = block * BLOCK;
        let (all_starts, mut ends) = (starts & wanted[0], ends & wanted[1]);
        let count = all_starts.count_ones() as usize;
        // A token that has not ended has the length up to its block's end, and grows with each block.
        if let Some(last) = out.filled().last_mut() {
            last.length += ends.trailing_zeros() as usize & (open as usize).wrapping_neg();
        }
        let was_open = open;
        open = open + count as u64 - u64::from(ends.count_ones());
        ends &= ends.wrapping_sub(was_open);

        let mut lines = Lines { ends: 0, continuations: 0 };
        let first_line = packed(position.line, position.column.wrapping_sub(skipped as u64));
        if HAS_LINES {
            lines = Lines::of(kernel, with_block(text, base, &mut buffer), text, base);
            lines.ends &= wanted[0];
            fill_table(table, first_line, lines.ends);
        }

        let initials: &[u8; BLOCK + 1] =
            initials[base..].first_chunk().expect("initials are padded");
        let (address, mut starts) = (text.as_ptr().expose_provenance() + base, all_starts);
        let (first, room) = (out.len(), out.room());
        out.extend(
            count.min(room),
            #[inline(always)]
            || {
                let origin = match HAS_LINES {
                    true => {
                        table[(lines.ends & (starts.wrapping_sub(1) & !starts)).count_ones()
                            as usize]
                    }
                    false => first_line,
                };
                let (start, end) =
                    (take_first(&mut starts) as usize, take_first(&mut ends) as usize);
                let tag = tags[usize::from(initials[start])] | mode;
                let position = origin.wrapping_add(packed(0, start as u64));
                Record {
                    code: tag as i32,
                    cause: (tag >> 32) as u16,
                    mode: (tag >> 48) as u16,
                    address: address + start,
                    length: end.wrapping_sub(start),
                    line: position as u32,
                    column: (position >> 32) as u32,
                }
            },
        );
        if lines.continuations != 0 {
            for record in &mut out.filled()[first..] {
                let before = below((record.address - address) as u32) & wanted[0];
                record.column = position.after(lines, before).column as u32;
            }
        }

        if count > room || base + BLOCK > facts.length {
            let is_done = count <= room;
            let stop = if is_done { facts.length - base } else { starts.trailing_zeros() as usize };
            if let (true, Some(last)) = (is_done && open != 0, out.filled().last_mut()) {
                rarely();
                last.length = facts.last_end - facts.length;
            }
            (unread.from, unread.position) =
                (base + stop, position.after(lines, below_any(stop) & wanted[0]));
            return is_done;
        }
        position = position.after(lines, wanted[0]);
        (skipped, wanted) = (0, [!0; 2]);
    }
    unreachable!("the last block holds the stretch's end")
}

/// Most blocks have at most four line ends, so four entries are filled with no branch.
#[inline(always)]
fn fill_table(table: &mut [u64; BLOCK + 1], first_line: u64, mut line_ends: u64) {
    let mut line = first_line & u64::from(u32::MAX);
    table[0] = first_line;
    for four in table[1..].as_chunks_mut::<4>().0 {
        for entry in four {
            line += 1;
            *entry = line.wrapping_sub(packed(0, take_first(&mut line_ends).into()));
        }
        if line_ends == 0 {
            break;
        }
    }
}

#[inline(always)]
fn give_codes(keywords: &Keywords, stretch: &Stretch<'_>, records: &mut [Record]) {
    let address = stretch.text.as_ptr().addr();
    for records in records.chunks_mut(BLOCK) {
        let mut names = bits(records, |record| record.code == TokenType::Identifier as i32);
        if stretch.facts.has_variables {
            names &=
                bits(records, |record| stretch.initials[record.address - address] != Tag::VARIABLE);
        }
        keywords.give_codes(stretch.text, Records { records, address }, names);
    }
}

#[inline(always)]
fn bits(records: &[Record], test: impl Fn(&Record) -> bool) -> u64 {
    records.iter().rev().fold(0, |bits, record| 2 * bits + u64::from(test(record)))
}

struct Records<'a> {
    records: &'a mut [Record],
    /// The address of the stretch.
    address: usize,
}

impl Coded for Records<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    fn token(&mut self, index: usize) -> (usize, usize, &mut i32) {
        let record = &mut self.records[index];
        (record.address - self.address, record.length, &mut record.code)
    }
}
