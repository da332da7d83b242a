//! The portable kernel: one table look-up and one shift-and-add for each byte.

use super::{Block, Kernel, Routine, Slot, Words, halves, join};
use crate::byteset::ByteSet;
use crate::class::{Masks, class_bits};
use crate::support::const_table;

#[derive(Clone, Copy)]
struct Scalar;

#[inline(never)]
pub(crate) fn run<R: Routine<A, B>, A, B>(a: A, b: B) -> R::Output {
    R::run(Scalar, a, b)
}

impl Kernel for Scalar {
    const HAS_VECTOR_SETS: bool = false;
    type Wide = u64;

    #[inline(always)]
    fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
        run::<R, A, B>(a, b)
    }

    #[inline(always)]
    fn wide(self, words: &Words, first: usize) -> u64 {
        words.at(first)
    }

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

pub(crate) const fn repeated(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// The top bit of each of eight bytes that is `byte`. Adding 0x7F to a difference's low seven bits
/// carries into the top one unless they are all 0.
#[inline(always)]
pub(crate) fn equal8(group: u64, byte: u8) -> u64 {
    let difference = group ^ repeated(byte);
    !(((difference & repeated(0x7F)) + repeated(0x7F)) | difference | repeated(0x7F))
}

/// The top bit of each of eight bytes that is an ASCII letter, a digit or `_`. Adding 0x50 to a byte
/// sets that bit from `0` up, and adding 0x46 sets it from the byte after `9` up.
#[inline(always)]
pub(crate) fn in_words8(group: u64) -> u64 {
    let within = |bytes: u64, first: u8, last: u8| {
        (bytes + repeated(0x80 - first)) & !(bytes + repeated(0x7F - last))
    };
    let low = group & repeated(0x7F);
    let found = within(low, b'0', b'9')
        | within(low | repeated(0x20), b'a', b'z')
        | within(low, b'_', b'_');
    found & !group & repeated(0x80)
}

/// Joins the top bits that `test` leaves in each eight bytes.
#[inline(always)]
fn top_bits(block: &Block, test: impl Fn(u64) -> u64) -> u64 {
    // Multiplying by this lines the top bits of eight bytes up in the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let groups = block.as_chunks().0.iter().rev();
    groups.fold(0, |mask, &group| {
        mask << 8 | test(u64::from_le_bytes(group)).wrapping_mul(GATHER) >> 56
    })
}

#[inline(always)]
pub(super) fn equal(block: &Block, byte: u8) -> u64 {
    top_bits(block, |group| equal8(group, byte))
}

#[inline(always)]
pub(super) fn continuations(block: &Block) -> u64 {
    top_bits(block, |group| group & !(group << 1) & repeated(0x80))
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
