//! From masks back to records: one for each marked span of a block.

use std::hint::select_unpredictable;

use super::{Block, Output};
use crate::support::bits::{below, take_first};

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

/// The spans that start in a block.
#[derive(Clone, Copy)]
pub(crate) struct Spans<'a> {
    pub block: &'a Block,
    pub starts: u64,
    /// The byte after each span. The last span may lack one, and then gets a meaningless length.
    pub ends: u64,
    pub line_ends: u64,
    /// The address, line and column of the block's first byte. Columns then count bytes, and
    /// nothing saturates.
    pub address: usize,
    pub line: u32,
    pub column: u32,
}

/// A span's tag by its first byte.
pub(crate) struct TagTable {
    entries: [Tag; 256],
    /// The low bytes of the codes, and of the details.
    #[cfg(target_arch = "x86_64")]
    pub(super) ascii: [[u8; 128]; 2],
}

impl TagTable {
    /// Codes are from -128 to -1, and details under 256. Bytes from 0x80 share a code, and have no
    /// detail.
    pub(crate) const fn new(entries: [Tag; 256]) -> Self {
        Self {
            entries,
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
}

/// The portable way.
#[inline(always)]
pub(super) fn write_spans(spans: Spans<'_>, tags: &TagTable, out: &mut Output<'_, Span>) {
    let Spans { mut starts, mut ends, line, column, .. } = spans;
    let count = starts.count_ones() as usize;
    for span in &mut out.spare()[..count] {
        let start = take_first(&mut starts) % 64;
        let end = take_first(&mut ends);
        let line_ends = spans.line_ends & below(start);
        // A line end at bit 63 - n has n leading zeros, and the byte after it is in column 1.
        let column_of_last_byte = select_unpredictable(
            line_ends == 0,
            column.wrapping_add(63),
            line_ends.leading_zeros(),
        );
        span.write(Span {
            tag: tags.of(spans.block[start as usize]),
            address: spans.address.wrapping_add(start as usize),
            length: (end as usize).wrapping_sub(start as usize),
            line: line.wrapping_add(line_ends.count_ones()),
            column: column_of_last_byte.wrapping_add(start).wrapping_sub(63),
        });
    }
    // SAFETY: the loop wrote that many.
    unsafe { out.advance(count) };
}
