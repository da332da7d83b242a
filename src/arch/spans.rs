//! From masks back to records: one for each marked span of a block.

use std::hint::select_unpredictable;

use super::{BLOCK, Output};
use crate::support::bits::{below, count, take_first, through_first};

/// What a span is, in its maker's terms.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tag {
    pub code: i32,
    pub detail: u16,
    pub reserved: u16,
}

/// A stretch of text.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub tag: Tag,
    /// A number, since vectors compute it. Rust code reaches the text only by its offset.
    pub address: usize,
    pub length: usize,
    pub line: u32,
    pub column: u32,
}

// The vector kernels write a span as four words.
#[cfg(target_pointer_width = "64")]
const _: () = assert!(size_of::<Span>() == 32 && std::mem::offset_of!(Span, line) == 24);

/// The bytes whose spans are written together.
pub(crate) const SPANNED: usize = 2 * BLOCK;

/// The most `Spans` that one call writes.
pub(crate) const MOST_SPANS: usize = 16;

/// The spans that start in two blocks.
#[derive(Clone, Copy)]
pub(crate) struct Spans<'a> {
    pub bytes: &'a [u8; SPANNED],
    pub starts: [u64; 2],
    /// The byte after each span. Any others lie before the first start or after the last end.
    pub ends: &'a [u64; 2],
    /// Where the last span ends, if it has no bit in `ends`. It is from 128 to 192.
    pub last_end: u8,
    pub line_ends: &'a [u64; 2],
    /// The address, line and column of the first byte. Columns then count bytes, and wrap around.
    pub address: usize,
    pub line: u32,
    pub column: u32,
}

/// Gives at most `MOST_SPANS`. It is no `Iterator`, whose adapters would be compiled apart, without
/// the kernel's instructions.
pub(crate) trait Source<'a> {
    fn next_spans(&mut self) -> Option<Spans<'a>>;
}

impl Spans<'_> {
    /// Where a span ends that outruns the first block.
    #[inline(always)]
    pub(super) fn end_after_first_block(&self) -> u8 {
        let ends = self.ends[1];
        select_unpredictable(ends == 0, self.last_end, 64 + ends.trailing_zeros() as u8)
    }
}

/// A span's tag by its first byte.
pub(crate) struct TagTable {
    /// With padding, so that a register can be loaded from any entry.
    entries: [Tag; 256 + 3],
    /// The low bytes of the codes, and of the details.
    #[cfg(target_arch = "x86_64")]
    pub(super) ascii: [[u8; 128]; 2],
}

impl TagTable {
    /// Codes are from -128 to -1, and details under 256. Bytes from 0x80 share a code, and have no
    /// detail.
    pub(crate) const fn new(entries: [Tag; 256]) -> Self {
        Self {
            entries: crate::support::const_table!(byte in ..259 => entries[byte % 256]),
            #[cfg(target_arch = "x86_64")]
            ascii: [
                crate::support::const_table!(byte in ..128 => entries[byte].code as u8),
                crate::support::const_table!(byte in ..128 => entries[byte].detail as u8),
            ],
        }
    }

    #[inline(always)]
    pub(crate) const fn of(&self, byte: u8) -> Tag {
        self.entries[byte as usize]
    }

    #[cfg(all(any(kernels = "x86", kernels = "neon"), target_pointer_width = "64"))]
    #[inline(always)]
    pub(super) fn padded(&self, byte: u8) -> &[Tag] {
        &self.entries[usize::from(byte)..][..4]
    }
}

/// The portable way.
#[inline(always)]
pub(super) fn write_spans(spans: Spans<'_>, tags: &TagTable, out: &mut Output<'_, Span>) {
    let Spans { mut line, mut column, .. } = spans;
    let mut next = out.spare()[..count(spans.starts)].as_mut_ptr();
    for half in 0..2 {
        let (mut starts, line_ends) = (spans.starts[half], spans.line_ends[half]);
        let (bytes, address) =
            (&spans.bytes.as_chunks::<BLOCK>().0[half], spans.address.wrapping_add(half * BLOCK));
        let mut ends = spans.ends[half] & !through_first(starts);
        // A line end at bit 63 - n has n leading zeros, and the byte after it is in column 1.
        let last_column = column.wrapping_add(63);
        let column_of_last_byte = |line_ends: u64| {
            select_unpredictable(line_ends == 0, last_column, line_ends.leading_zeros())
        };
        let runs_over = starts.count_ones() > ends.count_ones();
        while starts != 0 {
            let (start, end) = (take_first(&mut starts), take_first(&mut ends));
            let earlier = line_ends & below(start);
            let span = Span {
                tag: tags.of(bytes[start as usize % BLOCK]),
                address: address.wrapping_add(start as usize),
                length: end.wrapping_sub(start) as usize,
                line: line.wrapping_add(earlier.count_ones()),
                column: column_of_last_byte(earlier).wrapping_add(start).wrapping_sub(63),
            };
            // SAFETY: `next` began at a slice with a place for each start.
            unsafe {
                (*next).write(span);
                next = next.add(1);
            }
        }
        if runs_over {
            let end = if half == 0 { spans.end_after_first_block() } else { spans.last_end };
            // SAFETY: this half has written a span, which so far ends with the half.
            unsafe {
                (*next.sub(1)).assume_init_mut().length += usize::from(end) - (half + 1) * BLOCK
            };
        }
        (line, column) = (
            line.wrapping_add(line_ends.count_ones()),
            column_of_last_byte(line_ends).wrapping_add(1),
        );
    }
    // SAFETY: each start has been written.
    unsafe { out.advance(count(spans.starts)) };
}
