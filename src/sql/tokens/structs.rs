//! Writes a stretch's tokens as C's structs, with their lines and columns, straight from its masks.
//!
//! For each line in a block, a table has its number and the column that the block's first byte would
//! have in it. A token's entry is found by counting the line ends from its start on:
//!
//! ```text
//! text         a \n b , \n   c      the block starts at line 7, column 9
//! line ends    . 1  . . 1  . .      entries 2, 1 and 0: (7, 9), (8, -1) and (9, -4)
//! from b on         . . 1  . .      entry 1, and b is byte 2: line 8, column 1
//! ```

use std::hint::select_unpredictable;

use super::keywords::{Coded, Keywords};
use crate::arch::{BLOCK, Kernel, Output, Record, RecordParts, Routine, Scratch};
use crate::scan::position::{Lines, Position};
use crate::sql::masks::{Extent, Stretch, with_block};
use crate::sql::mode::Mode;
use crate::sql::token::TokenType;
use crate::support::bits::{below, take_first, through_first};
use crate::support::{no_vectors, rarely, work};

/// One token, whose line and column stop at `u32::MAX`.
#[inline(always)]
pub(crate) fn lone_record(
    code: i32,
    cause: u8,
    address: usize,
    length: usize,
    position: Position,
) -> Record {
    let ([line, column], tag) =
        (position.saturated(), u64::from(code as u32) | u64::from(cause) << 32);
    Record::new(RecordParts {
        tag,
        address,
        position: packed(line.into(), column.into()),
        start: 0,
        length,
    })
}

/// A line and a column as one number, so that one addition moves along a line.
#[inline(always)]
fn packed(line: u64, column: u64) -> u64 {
    line | column << 32
}

/// Writes the tokens that start at `from` or later, where `position` holds. Lines and columns must fit 32
/// bits. Both move on to the first token that finds no room, or else to the stretch's `length`. True if
/// all found room.
#[inline(always)]
pub(super) fn write_records<K: Kernel>(
    kernel: K,
    stretch: Stretch<'_>,
    extent: Extent,
    (from, position): (&mut usize, &mut Position),
    out: &mut Output<'_>,
) -> bool {
    out.with_rest(
        #[inline(always)]
        |out| {
            let is_done = match extent {
                Extent::OneLine => write::<K, false, false>(kernel, stretch, from, position, out),
                Extent::LfLines => write::<K, true, false>(kernel, stretch, from, position, out),
                Extent::Any => write::<K, true, true>(kernel, stretch, from, position, out),
            };
            if stretch.facts.mode != Mode::DEFAULT {
                rarely();
                out.filled()
                    .iter_mut()
                    .for_each(|record| record.set_mode(stretch.facts.mode.bits()));
            }
            is_done
        },
    )
}

/// `write_records`, compiled for each `Extent`.
#[inline(always)]
fn write<K: Kernel, const HAS_LINES: bool, const HAS_ANY: bool>(
    kernel: K,
    Stretch { text, starts, ends, line_feeds, initials, facts }: Stretch<'_>,
    from: &mut usize,
    position: &mut Position,
    out: &mut Output<'_>,
) -> bool {
    let (tags, mut table) = (&facts.syntax.types_and_causes, Scratch::<LineTable>::new());
    let (table, mut buffer) = (table.get_mut(), Scratch::new());
    let (mut block, ends) = (*from / BLOCK, &ends[..starts.len()]);
    let initials = &initials[..=starts.len() * BLOCK];
    // The bytes of the first block that have been read are left out.
    let mut unread = !below(*from as u32);
    let mut block_starts = starts[block] & unread;
    // The line and column of the block's first byte.
    let mut origin = packed(position.line, position.column.wrapping_sub(*from as u64 % 64));
    work::count(facts.length - *from);
    loop {
        let (base, mut lines) = (block * BLOCK, Lines { ends: 0, continuations: 0 });
        if HAS_LINES {
            lines.ends = line_feeds[..starts.len()][block];
            if HAS_ANY {
                lines = Lines::of(kernel, with_block(text, base, &mut buffer), text, base);
            }
            lines =
                Lines { ends: lines.ends & unread, continuations: lines.continuations & unread };
            fill_table(table, origin, lines.ends);
        }
        let origin_of = |at: usize| {
            let entry = SPARE + lines.ends.wrapping_shr(at as u32).count_ones() as usize;
            if HAS_LINES { table[entry] } else { origin }
        };
        let exact_position =
            |at| origin_of(at).wrapping_add(packed(0, at as u64 - lines.continuations_before(at)));

        // An end before the block's first start is that of a token from an earlier block.
        let (address, earlier) =
            (text.as_ptr().expose_provenance() + base, through_first(block_starts));
        let (earlier_end, mut block_ends) = (ends[block] & earlier, ends[block] & !earlier);
        if let Some(last) = out.last_mut() {
            let length = address + earlier_end.trailing_zeros() as usize - last.address;
            last.length = select_unpredictable(earlier_end == 0, last.length, length);
        }
        let initials: &[u8; BLOCK + 1] =
            initials[base..].first_chunk().expect("initials are padded");
        let have_room = out.extend(
            kernel,
            block_starts.count_ones(),
            #[inline(always)]
            || {
                let (start, end) =
                    (take_first(&mut block_starts) as usize, take_first(&mut block_ends) as usize);
                let tag = tags[usize::from(initials[start])];
                RecordParts {
                    tag,
                    address,
                    position: origin_of(start),
                    start,
                    length: end.wrapping_sub(start),
                }
            },
        );
        if lines.continuations != 0 {
            rarely();
            for record in
                out.filled().iter_mut().rev().take_while(|record| record.address >= address)
            {
                record.set_position(exact_position(record.address - address));
            }
        }

        block += 1;
        if !have_room || block >= starts.len() {
            let stop = if have_room {
                facts.length % BLOCK
            } else {
                block_starts.trailing_zeros() as usize
            };
            if let (Some(end), true, Some(last)) = (facts.last_end, have_room, out.last_mut()) {
                last.length = end - facts.length;
            }
            let last = exact_position(stop);
            (*from, position.line, position.column) =
                (base + stop, (last as u32).into(), last >> 32);
            return have_room;
        }
        origin =
            if HAS_LINES { table[SPARE] } else { origin }.wrapping_add(packed(0, BLOCK as u64));
        if lines.continuations != 0 {
            rarely();
            origin = origin.wrapping_sub(packed(0, lines.continuations_before(BLOCK)));
        }
        (block_starts, unread) = (starts[block], !0);
    }
}

/// The entries before entry 0, which `fill_table` may write to.
const SPARE: usize = 4;
type LineTable = [u64; SPARE + BLOCK + 1];

/// Most blocks have at most four line ends, so four entries are filled with no branch.
#[inline(always)]
fn fill_table(table: &mut LineTable, origin: u64, mut line_ends: u64) {
    let (mut entry, mut line) = (SPARE + line_ends.count_ones() as usize, origin & 0xFFFF_FFFF);
    table[entry] = origin;
    loop {
        for _ in 0..SPARE {
            (entry, line) = (entry - 1, line + 1);
            table[entry] = line.wrapping_sub(packed(0, take_first(&mut line_ends).into()));
            no_vectors();
        }
        if entry <= SPARE {
            return;
        }
    }
}

/// Gives the caller's codes to some records of a stretch.
pub(super) struct CodeRecords;

impl Routine<(&Stretch<'_>, &Keywords), &mut [Record]> for CodeRecords {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(
        _: K,
        (stretch, keywords): (&Stretch<'_>, &Keywords),
        records: &mut [Record],
    ) {
        let address = stretch.text.as_ptr().addr();
        for records in records.chunks_mut(BLOCK) {
            let is_name =
                |record: &Record| u64::from(record.code() == TokenType::Identifier as i32);
            let names = records.iter().rev().fold(0, |names, record| 2 * names + is_name(record));
            keywords.give_codes(stretch, Records { records, address }, names);
        }
    }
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
    fn place(&self, index: usize) -> (usize, usize) {
        (self.records[index].address - self.address, self.records[index].length)
    }

    #[inline(always)]
    fn code(&self, index: usize) -> i32 {
        self.records[index].code()
    }

    #[inline(always)]
    fn set_code(&mut self, index: usize, code: i32) {
        self.records[index].set_code(code);
    }
}
