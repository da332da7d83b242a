//! The portable kernel: one table look-up and one shift-and-add for each byte.

use super::{Block, Kernel, Routine, Slot, halves, join};
use crate::byteset::ByteSet;
use crate::class::{Masks, class_bits};
use crate::support::const_table;

#[derive(Clone, Copy)]
struct Scalar;

#[inline(never)]
pub(crate) fn run<R: Routine<A, B>, A, B>(a: A, b: B) -> R::Output {
    R::run(Scalar, a, b)
}

#[cfg(feature = "sql")]
impl super::Lexing for Scalar {
    const COMPRESSES: bool = false;
    type Wide = u64;

    #[inline(always)]
    fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
        run::<R, A, B>(a, b)
    }

    #[inline(always)]
    fn wide(self, words: &super::Words, first: usize) -> u64 {
        words.at(first)
    }
}

#[cfg(feature = "digest")]
impl super::Rewriting for Scalar {}

impl Kernel for Scalar {
    const HAS_VECTOR_SETS: bool = false;
    #[inline(always)]
    fn classes(self, block: &Block) -> [u64; 4] {
        classify64_apart(block)
    }

    #[inline(always)]
    fn store_classes(self, block: &Block, out: &mut impl Slot<Masks>) {
        out.put(Masks::from_array(classify64(block)));
    }
}

/// For each byte value, four class bits set 16 places apart. Adding the entries of 16 bytes, each
/// shifted by its position, builds four 16-bit masks at once.
static CLASSES: [u64; 256] = const_table!(byte in ..256 => {
    let bits = class_bits(byte as u8) as u64;
    (bits | bits << 15 | bits << 30 | bits << 45) & 0x0001_0001_0001_0001
});

#[inline(always)]
fn gather(bytes: &[u8; 16]) -> u64 {
    bytes.iter().rev().fold(0, |masks, &byte| masks * 2 + CLASSES[usize::from(byte)])
}

#[inline(always)]
pub(crate) fn classify32(bytes: &[u8; 32]) -> [u32; 4] {
    const EVEN_FIELDS: u64 = 0x0000_FFFF_0000_FFFF;
    let halves = bytes.as_chunks().0;
    let (low, high) = (gather(&halves[0]), gather(&halves[1]));
    let even = low & EVEN_FIELDS | (high & EVEN_FIELDS) << 16;
    let odd = (low >> 16) & EVEN_FIELDS | high & !EVEN_FIELDS;
    [even as u32, odd as u32, (even >> 32) as u32, (odd >> 32) as u32]
}

#[inline(always)]
fn classify64(block: &Block) -> [u64; 4] {
    let [low, high] = halves(block);
    join(classify32(low), classify32(high))
}

/// For all but the main loop, since each copy is long and small programs link them.
#[inline(never)]
fn classify64_apart(block: &Block) -> [u64; 4] {
    classify64(block)
}

#[inline(never)]
pub(super) fn members<const N: usize>(set: &ByteSet, bytes: &[u8; N]) -> u64 {
    // Groups of eight keep the chains of additions short.
    bytes.as_chunks::<8>().0.iter().rev().fold(0, |mask, group| {
        let bit = |bits, &byte| bits * 2 + u64::from(set.table[usize::from(byte)]);
        mask << 8 | group.iter().rev().fold(0, bit)
    })
}

#[inline(always)]
pub(super) fn prefix_xor(mask: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(mask, |mask, shift| mask ^ mask << shift)
}
