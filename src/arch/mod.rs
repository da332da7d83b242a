//! The per-CPU kernels: bytes in, masks out. Bit i of a mask describes byte i.

#[cfg(feature = "sql")]
mod lexing;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(crate) mod neon;
#[cfg(all(target_arch = "riscv64", target_os = "linux"))]
pub(crate) mod rvv;
pub(crate) mod scalar;
mod slot;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) mod x86;

#[cfg(feature = "sql")]
pub(crate) use lexing::*;
pub(crate) use slot::Slot;

use crate::byteset::ByteSet;
use crate::class::Masks;

/// The bytes that one mask describes.
pub(crate) const BLOCK: usize = 64;
pub(crate) type Block = [u8; BLOCK];

/// The primitives that every algorithm is written over. A kernel is a value that exists only on
/// a CPU that can run it, so its methods are safe.
///
/// The defaults are the portable versions.
pub(crate) trait Kernel: Copy + Lexing + Rewriting {
    /// False where `members` is no faster than a loop that can stop early.
    const HAS_VECTOR_SETS: bool = true;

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

    /// Each bit becomes the parity of the bits up to and including it.
    #[inline(always)]
    fn prefix_xor(self, mask: u64) -> u64 {
        scalar::prefix_xor(mask)
    }

    /// Asks for `item` to be brought into the cache.
    #[inline(always)]
    fn prefetch<T>(self, _item: *const T) {}
}

/// Only SQL asks more of a kernel.
#[cfg(not(feature = "sql"))]
pub(crate) trait Lexing {}
#[cfg(not(feature = "sql"))]
impl<K> Lexing for K {}

/// Only digests ask still more.
#[cfg(not(feature = "digest"))]
pub(crate) trait Rewriting {}
#[cfg(not(feature = "digest"))]
impl<K> Rewriting for K {}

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
    core::array::from_fn(|index| u64::from(low[index]) | u64::from(high[index]) << 32)
}

#[inline(always)]
fn halves(block: &Block) -> [&[u8; 32]; 2] {
    let halves = block.as_chunks().0;
    [&halves[0], &halves[1]]
}
