//! Lines and columns.

use std::hint::select_unpredictable;

use crate::arch::swar::repeated;
use crate::arch::{BLOCK, Block, Kernel, Routine};
use crate::dispatch::Backend;
use crate::support::bits::below_any;
use crate::support::{rarely, work};

/// A line and a column, both from 1. LF, CRLF and a lone CR each end a line, and UTF-8
/// continuation bytes take no column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: u64,
    pub column: u64,
}

/// What a block does to the position.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    /// The last byte of each line.
    pub ends: u64,
    pub continuations: u64,
}

impl Lines {
    /// A CR that is a block's last byte counts, whatever follows.
    #[inline(always)]
    fn ends(lf: u64, cr: u64) -> u64 {
        lf | cr & !(lf >> 1)
    }

    /// `block` is that of `text` at `base`.
    #[inline(always)]
    pub fn of<K: Kernel>(kernel: K, block: &Block, text: &[u8], base: usize) -> Self {
        let (mut ends, cr) = (kernel.equal(block, b'\n'), kernel.equal(block, b'\r'));
        if cr != 0 {
            rarely();
            ends = Self::ends(ends, cr) & !split_line_end(text, base);
        }
        Self { ends, continuations: kernel.continuations(block) }
    }

    /// The continuation bytes that come before a byte of the block, on its line.
    #[cfg(feature = "c-sql")]
    #[inline(always)]
    pub fn continuations_before(self, at: usize) -> u64 {
        let earlier_lines = u64::MAX.unbounded_shr((self.ends & below_any(at)).leading_zeros());
        (self.continuations & below_any(at) & !earlier_lines).count_ones().into()
    }
}

#[inline(always)]
pub(crate) fn ends_line(text: &[u8], at: usize) -> bool {
    text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n')
}

/// The last bit of the block at `base`, if its byte is the CR of a CRLF.
#[inline(always)]
fn split_line_end(text: &[u8], base: usize) -> u64 {
    u64::from(text.get(base + BLOCK - 1..=base + BLOCK) == Some(b"\r\n")) << 63
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The position after these bytes of a block, which are in one run.
    #[inline(always)]
    pub fn after(self, lines: Lines, bytes: u64) -> Self {
        let ends = lines.ends & bytes;
        let last_line = bytes & !u64::MAX.unbounded_shr(ends.leading_zeros());
        let characters = (last_line & !lines.continuations).count_ones();
        Self {
            line: self.line + u64::from(ends.count_ones()),
            column: select_unpredictable(ends == 0, self.column, 1) + u64::from(characters),
        }
    }

    /// The position after the first `length` bytes of a text. A last CR looks at the byte after it.
    #[inline]
    pub fn after_text(self, backend: Backend, text: &[u8], length: usize) -> Self {
        work::count(length);
        if length <= 16 {
            self.bytewise(text, 0, length)
        } else {
            backend.run::<Advance, _, _>((self, length), text)
        }
    }

    #[inline(always)]
    fn bytewise(mut self, text: &[u8], from: usize, to: usize) -> Self {
        for (&byte, at) in text[from..to].iter().zip(from..) {
            if byte <= b'\r' && ends_line(text, at) {
                self = Self { line: self.line + 1, column: 0 };
            }
            self.column += u64::from(byte as i8 >= -0x40);
        }
        self
    }

    /// Whether line and column still fit 32 bits after this many more bytes.
    #[inline(always)]
    #[cfg(feature = "c-sql")]
    pub fn fits_with(self, bytes: usize) -> bool {
        self.line.max(self.column) + bytes as u64 <= u32::MAX.into()
    }

    /// As tokens hold them.
    #[inline(always)]
    pub fn saturated(self) -> [u32; 2] {
        [self.line, self.column].map(|count| u32::try_from(count).unwrap_or(u32::MAX))
    }
}

/// The length of a text's start in which each byte takes the next column. It may fall short.
#[inline]
pub(crate) fn regular_bytes(text: &[u8]) -> usize {
    let mut length = 0;
    for &group in text.as_chunks().0 {
        let irregular = maybe_irregular(u64::from_le_bytes(group));
        length += irregular.trailing_zeros() as usize / 8;
        if irregular != 0 {
            break;
        }
    }
    work::count(length);
    length
}

/// The top bit of each of eight bytes that is past ASCII, or may be a line end. Subtracting 14 sets that
/// bit in a byte up to CR. Its borrow can only add false marks after a true one.
#[inline(always)]
fn maybe_irregular(group: u64) -> u64 {
    (group | group.wrapping_sub(repeated(14))) & repeated(0x80)
}

struct Advance;

impl Routine<(Position, usize), &[u8]> for Advance {
    type Output = Position;

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        (mut position, length): (Position, usize),
        text: &[u8],
    ) -> Position {
        let mut at = 0;
        while K::HAS_VECTOR_SETS
            && at < length
            && let Some(block) = text[at..].first_chunk()
        {
            let lines = Lines::of(kernel, block, text, at);
            position = position.after(lines, below_any(length - at));
            at = length.min(at + BLOCK);
        }
        for &group in text[at..length].as_chunks().0 {
            if maybe_irregular(u64::from_le_bytes(group)) == 0 {
                position.column += 8;
            } else {
                position = position.bytewise(text, at, at + 8);
            }
            at += 8;
        }
        position.bytewise(text, at, length)
    }
}

/// The lines that end in the first `length` bytes of a text. A last CR looks at the byte after it.
#[inline]
pub(crate) fn count_lines(backend: Backend, text: &[u8], length: usize) -> u64 {
    work::count(length);
    backend.run::<CountLines, _, _>(text, length)
}

struct CountLines;

impl Routine<&[u8], usize> for CountLines {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, text: &[u8], length: usize) -> u64 {
        let (mut at, mut lines) = (0, 0);
        while K::HAS_VECTOR_SETS && length - at > 256 {
            let run = ((length - at - 1) / COLUMNS).min(u8::MAX.into()) * COLUMNS;
            (at, lines) = (at + run, lines + count_by_columns(&text[at..=at + run]));
        }
        while at < length
            && let Some(block) = text[at..].first_chunk()
        {
            lines += u64::from(
                (Lines::of(kernel, block, text, at).ends & below_any(length - at)).count_ones(),
            );
            at += BLOCK;
        }
        if at < length {
            Position { line: lines, column: 0 }.bytewise(text, at, length).line
        } else {
            lines
        }
    }
}

const COLUMNS: usize = 64;

/// For up to 255 rows, and one byte after them. The compiler keeps a count for each column in a
/// register, which is quicker than masks.
#[inline(always)]
fn count_by_columns(text: &[u8]) -> u64 {
    let (rows, nexts) = (text.as_chunks::<COLUMNS>().0, text[1..].as_chunks::<COLUMNS>().0);
    let (mut counts, mut crs) = ([0_u8; COLUMNS], [0_u8; COLUMNS]);
    for row in rows {
        for ((count, cr), &byte) in counts.iter_mut().zip(&mut crs).zip(row) {
            *count += u8::from(byte == b'\n');
            *cr |= u8::from(byte == b'\r').wrapping_neg();
        }
    }
    if crs != [0; COLUMNS] {
        for (row, nexts) in rows.iter().zip(nexts) {
            for ((count, &byte), &next) in counts.iter_mut().zip(row).zip(nexts) {
                *count += u8::from((byte == b'\r') & (next != b'\n'));
            }
        }
    }
    counts.into_iter().map(u32::from).sum::<u32>().into()
}
