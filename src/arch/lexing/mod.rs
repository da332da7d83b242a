//! What the SQL tokenizer needs of a kernel, beyond what the scanners do.

mod codes;
#[cfg(feature = "c-sql")]
mod output;
#[cfg(vectors)]
pub(super) mod positions;
#[cfg(feature = "c-sql")]
mod record;
#[cfg(feature = "digest")]
mod rewriting;
mod scratch;
#[cfg(feature = "digest")]
pub(super) mod squeeze;
pub(crate) mod swar;
pub(super) mod wide;

pub(crate) use codes::{ByteTable, CodeTable, Planes};
pub(crate) use scratch::{Scratch, scratch_vec};
pub(crate) use wide::{Wide, Words};
#[cfg(feature = "c-sql")]
pub(crate) use {output::Output, record::Record, record::RecordParts};
#[cfg(feature = "digest")]
pub(crate) use {rewriting::*, squeeze::Squeezed};

use super::{BLOCK, Block, Routine};

/// It starts a cache line, so that no register's worth of it spans two.
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub T);

/// Hides where a mask came from, so that the compiler keeps the logic on it as it is written. It would
/// otherwise move that back into vector registers, or work out a shared term again for each use.
#[cfg(any(feature = "digest", target_arch = "x86", target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn settled(mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    let mut mask = mask;
    // SAFETY: no instruction.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::asm!("/* {} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags));
    }
    mask
}

/// The defaults are the portable versions.
pub(crate) trait Lexing: Copy {
    /// Whether it has `compress` and `translate`.
    const COMPRESSES: bool = true;

    /// As many masks as a register holds.
    type Wide: Wide;

    /// The masks from `words[first]` on. `first` is a multiple of their number.
    fn wide(self, words: &Words, first: usize) -> Self::Wide;

    /// Runs a routine in a function of its own, where it has all the registers.
    fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output;

    #[inline(always)]
    fn equal(self, block: &Block, byte: u8) -> u64 {
        swar::equal(block, byte)
    }

    /// The bytes from 0x80 to 0xBF.
    #[inline(always)]
    fn continuations(self, block: &Block) -> u64 {
        swar::continuations(block)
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

    /// Writes `base` plus the position of each bit of the mask to an array, and gives their number. If
    /// a block is given, its marked bytes go to the array beside it. Later entries may be overwritten.
    /// `base` is a multiple of 64 under 2048.
    fn compress(
        self,
        _: u64,
        _base: u16,
        _: &mut [u16; BLOCK],
        _: Option<(&Block, &mut Block)>,
    ) -> usize {
        unimplemented!("the kernel does not compress")
    }

    /// # Safety
    /// The pointer may be written to.
    #[cfg(feature = "c-sql")]
    #[inline(always)]
    unsafe fn write_record(self, record: *mut Record, parts: RecordParts) {
        // SAFETY: the caller's promise.
        unsafe { record.write(Record::new(parts)) }
    }

    /// Replaces each byte by its entry.
    fn translate(self, _: &ByteTable, _: &mut Block) {
        unimplemented!("the kernel does not compress")
    }
}
