//! From masks back to records: one for each marked span of a block.

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

use crate::arch::{BLOCK, Output};
use crate::support::bits::{below, take_first, through_first};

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
#[cfg(all(vectors, target_pointer_width = "64"))]
pub(in crate::arch) const MOST_SPANS: usize = super::Words::BLOCKS / 2;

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

/// Gives the `Spans` of at most `Words::BLOCKS` blocks. It is no `Iterator`, whose adapters would
/// be compiled apart, without the kernel's instructions.
pub(crate) trait Source<'a> {
    fn next_spans(&mut self) -> Option<Spans<'a>>;
}

impl Spans<'_> {
    /// Where a span ends that outruns the first block.
    #[inline(always)]
    pub(in crate::arch) fn end_after_first_block(&self) -> u8 {
        let ends = self.ends[1];
        select_unpredictable(ends == 0, self.last_end, 64 + ends.trailing_zeros() as u8)
    }
}

/// A span's tag by its first byte.
pub(crate) struct TagTable {
    entries: [Tag; 256],
    /// The low bytes of the codes, and of the details.
    #[cfg(target_arch = "x86_64")]
    pub(in crate::arch) ascii: [[u8; 128]; 2],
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

/// The spans that start in one block. The fields are as in `Spans`.
pub(crate) struct BlockSpans<'a> {
    /// They may stop after the last start.
    pub bytes: &'a [u8],
    pub starts: u64,
    pub ends: u64,
    pub line_ends: u64,
    pub address: usize,
    pub line: u32,
    pub column: u32,
}

impl BlockSpans<'_> {
    /// Adds the spans to `out`, which has room for them. True if the last has no end here, and so
    /// far ends with the block.
    #[inline(always)]
    pub fn write(&self, tags: &TagTable, out: &mut Output<'_, Span>) -> bool {
        let ends = self.ends & !through_first(self.starts);
        let count = self.starts.count_ones() as usize;
        let places = &mut out.spare()[..count];
        assert!(self.starts.checked_ilog2().is_none_or(|last| (last as usize) < self.bytes.len()));
        // SAFETY: that was the last start, and each has a place.
        unsafe {
            // The first case is compiled without the work for lines.
            match self.line_ends {
                0 => self.fill(ends, 0, tags, places),
                line_ends => self.fill(ends, line_ends, tags, places),
            }
            out.advance(count);
        }
        count > ends.count_ones() as usize
    }

    /// # Safety
    /// Each start is within `bytes`, and there are no more places than starts.
    #[inline(always)]
    unsafe fn fill(
        &self,
        mut ends: u64,
        line_ends: u64,
        tags: &TagTable,
        places: &mut [MaybeUninit<Span>],
    ) {
        let mut starts = self.starts;
        for place in places {
            let (start, end) = (take_first(&mut starts), take_first(&mut ends));
            let earlier = line_ends & below(start);
            place.write(Span {
                // SAFETY: the caller's promise.
                tag: tags.of(unsafe { *self.bytes.get_unchecked(start as usize) }),
                address: self.address.wrapping_add(start as usize),
                length: end.wrapping_sub(start) as usize,
                line: self.line.wrapping_add(earlier.count_ones()),
                column: column_after(earlier, self.column).wrapping_add(start).wrapping_sub(64),
            });
        }
    }
}

/// The column after a block that starts in `column`. A line end at bit 63 - n has n leading zeros.
#[inline(always)]
pub(in crate::arch) fn column_after(line_ends: u64, column: u32) -> u32 {
    select_unpredictable(line_ends == 0, column.wrapping_add(63), line_ends.leading_zeros())
        .wrapping_add(1)
}

/// The portable way.
#[inline(always)]
pub(in crate::arch) fn write_spans(spans: Spans<'_>, tags: &TagTable, out: &mut Output<'_, Span>) {
    let Spans { mut line, mut column, .. } = spans;
    for (half, later_end) in [spans.end_after_first_block(), spans.last_end].into_iter().enumerate()
    {
        let line_ends = spans.line_ends[half];
        let block = BlockSpans {
            bytes: &spans.bytes[half * BLOCK..],
            starts: spans.starts[half],
            ends: spans.ends[half],
            line_ends,
            address: spans.address.wrapping_add(half * BLOCK),
            line,
            column,
        };
        if block.write(tags, out)
            && let Some(last) = out.filled().last_mut()
        {
            last.length += usize::from(later_end) - (half + 1) * BLOCK;
        }
        (line, column) =
            (line.wrapping_add(line_ends.count_ones()), column_after(line_ends, column));
    }
}

#[inline(always)]
pub(in crate::arch) fn with_code(spans: &[Span], code: i32) -> u64 {
    let mut found = 0;
    for span in spans.iter().rev() {
        found = 2 * found + u64::from(span.tag.code == code);
    }
    found
}
