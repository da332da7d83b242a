//! The per-CPU kernels: bytes in, masks out. Bit i of a mask describes byte i.

mod codes;
#[cfg(all(any(kernels = "x86", kernels = "neon"), target_pointer_width = "64"))]
mod lanes;
#[cfg(kernels = "neon")]
pub(crate) mod neon;
mod output;
#[cfg(kernels = "rvv")]
pub(crate) mod rvv;
pub(crate) mod scalar;
mod sixteen;
mod spans;
mod wide;
#[cfg(kernels = "x86")]
pub(crate) mod x86;

pub(crate) use codes::{CodeTable, Planes};
pub(crate) use output::{Output, Slot};
pub(crate) use sixteen::{Sixteen, sixteen_at};
pub(crate) use spans::{BlockSpans, SPANNED, Source, Span, Spans, Tag, TagTable};
pub(crate) use wide::{Wide, Words};

use crate::byteset::ByteSet;
use crate::class::Masks;

/// The bytes that one mask describes.
pub(crate) const BLOCK: usize = 64;
pub(crate) type Block = [u8; BLOCK];

/// The primitives that every algorithm is written over. A kernel is a value that exists only on
/// a CPU that can run it, so its methods are safe.
///
/// The defaults are the portable versions.
pub(crate) trait Kernel: Copy {
    /// False where `members` is no faster than a loop that can stop early.
    const HAS_VECTOR_SETS: bool = true;

    /// As many masks as a register holds.
    type Wide: Wide;

    /// The masks from `words[first]` on. `first` is a multiple of their number.
    fn wide(self, words: &Words, first: usize) -> Self::Wide;

    /// Runs a routine in a function of its own, where it has all the registers.
    fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output;

    /// Lime's classes, in the order of its fields.
    fn classes(self, block: &Block) -> [u64; 4];

    /// `classes` straight to memory, where the pieces of a mask need no joining.
    #[inline(always)]
    fn store_classes(self, block: &Block, out: &mut impl Slot<Masks>) {
        out.put(Masks::from_array(self.classes(block)));
    }

    #[inline(always)]
    fn members(self, set: &ByteSet, block: &Block) -> u64 {
        scalar::members(set, block)
    }

    /// `members` for a set that `is_ascii`, which saves some kernels a look-up.
    #[inline(always)]
    fn ascii_members(self, set: &ByteSet, block: &Block) -> u64 {
        self.members(set, block)
    }

    /// `members` for 16 bytes, which has its answer sooner.
    #[inline(always)]
    fn members16(self, set: &ByteSet, bytes: &[u8; 16]) -> u16 {
        scalar::members(set, bytes) as u16
    }

    #[inline(always)]
    fn equal(self, block: &Block, byte: u8) -> u64 {
        scalar::equal(block, byte)
    }

    /// The bytes from 0x80 to 0xBF.
    #[inline(always)]
    fn continuations(self, block: &Block) -> u64 {
        scalar::continuations(block)
    }

    /// For each bit of the table's codes, the bytes whose code has it.
    #[inline(always)]
    fn code_bits(self, table: &CodeTable, block: &Block) -> [u64; 6] {
        table.bits(block)
    }

    /// `code_bits` straight to memory, as `store_classes` is.
    #[inline(always)]
    fn store_code_bits(self, table: &CodeTable, block: &Block, planes: &mut Planes, index: usize) {
        for (plane, bits) in planes.iter_mut().zip(self.code_bits(table, block)) {
            *plane.at_mut(index) = bits;
        }
    }

    /// Each bit becomes the parity of the bits up to and including it.
    #[inline(always)]
    fn prefix_xor(self, mask: u64) -> u64 {
        scalar::prefix_xor(mask)
    }

    /// Adds the spans to `out`, which has room for them.
    #[inline(always)]
    fn write_spans<'a>(
        self,
        spans: &mut impl Source<'a>,
        tags: &TagTable,
        out: &mut Output<'_, Span>,
    ) {
        while let Some(spans) = spans.next_spans() {
            spans::write_spans(spans, tags, out);
        }
    }

    /// Those of up to 64 spans that have this code.
    #[inline(always)]
    fn with_code(self, spans: &[Span], code: i32) -> u64 {
        spans::with_code(spans, code)
    }

    /// Asks for `item` to be brought into the cache.
    #[inline(always)]
    fn prefetch<T>(self, _item: *const T) {}
}

/// An algorithm over any kernel. `Backend::run` compiles it once for each instruction set.
///
/// For that, all that it calls on the way to a kernel must be `#[inline(always)]`, and no closure
/// may call a kernel. The arguments come apart so that they stay in registers.
pub(crate) trait Routine<A, B> {
    type Output;
    fn run<K: Kernel>(kernel: K, a: A, b: B) -> Self::Output;
}

/// The masks of a block from those of its halves.
#[inline(always)]
fn join(low: [u32; 4], high: [u32; 4]) -> [u64; 4] {
    std::array::from_fn(|index| u64::from(low[index]) | u64::from(high[index]) << 32)
}

#[inline(always)]
fn halves(block: &Block) -> [&[u8; 32]; 2] {
    let halves = block.as_chunks().0;
    [&halves[0], &halves[1]]
}
