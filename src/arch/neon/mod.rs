//! NEON on little-endian AArch64. It has no instruction for a bit mask, so each lane keeps its own
//! bit and neighbours are added up, four masks in one tree of additions.

#[cfg(feature = "sql")]
mod lexing;
#[cfg(feature = "digest")]
mod rewriting;

use core::arch::aarch64::*;
use core::mem::transmute;

use super::{Block, Kernel, Routine, halves, join};
use crate::byteset::ByteSet;

#[derive(Clone, Copy)]
struct Neon;

pub(crate) fn is_usable() -> bool {
    // Every AArch64 system that runs programs has it, and only bare-metal targets turn it off.
    cfg!(target_feature = "neon")
}

#[inline(never)]
#[target_feature(enable = "neon")]
pub(crate) fn run<R: Routine<A, B>, A, B>(a: A, b: B) -> R::Output {
    R::run(Neon, a, b)
}

const LANE_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

// A class is a union of rectangles of high nibble by low nibble, one bit for each:
// 1 is A-O and a-o, 2 is P-Z and p-z, 4 the underscore, 8 digits, 16 space, 32 tab, LF and CR.
static CLASS_TABLES: [[u8; 16]; 3] = [
    [26, 11, 11, 11, 11, 11, 11, 11, 11, 43, 35, 1, 1, 33, 1, 5],
    [32, 0, 16, 8, 1, 6, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0],
    LANE_BITS,
];
const ALPHA: u8 = 1 | 2 | 4;
const DIGIT: u8 = 8;
const SPACE: u8 = 16 | 32;

#[inline]
#[target_feature(enable = "neon")]
fn load(bytes: &[u8; 16]) -> uint8x16_t {
    // SAFETY: it reads these 16 bytes.
    unsafe { vld1q_u8(bytes.as_ptr()) }
}

#[inline]
#[target_feature(enable = "neon")]
fn load2(bytes: &[u8; 32]) -> [uint8x16_t; 2] {
    let parts = bytes.as_chunks().0;
    [load(&parts[0]), load(&parts[1])]
}

/// An instruction that the compiler, given its intrinsic, would turn into three.
macro_rules! instruction {
    ($name:ident, $mnemonic:literal) => {
        #[inline]
        #[target_feature(enable = "neon")]
        fn $name(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
            let result;
            // SAFETY: it touches only these registers.
            unsafe {
                core::arch::asm!(
                    concat!($mnemonic, " {0:v}.16b, {1:v}.16b, {2:v}.16b"),
                    lateout(vreg) result, in(vreg) a, in(vreg) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    };
}
instruction!(add_neighbours, "addp");
instruction!(share_a_bit, "cmtst");

/// Four 32-bit masks from four pairs of comparison results.
#[inline]
#[target_feature(enable = "neon")]
fn bit_masks(pairs: [[uint8x16_t; 2]; 4], lane_bits: uint8x16_t) -> [u32; 4] {
    let sum = |[low, high]: [uint8x16_t; 2]| {
        add_neighbours(vandq_u8(low, lane_bits), vandq_u8(high, lane_bits))
    };
    let first = add_neighbours(sum(pairs[0]), sum(pairs[1]));
    let second = add_neighbours(sum(pairs[2]), sum(pairs[3]));
    // SAFETY: both types are 16 bytes of plain data.
    unsafe { transmute(add_neighbours(first, second)) }
}

/// One 64-bit mask from four comparison results.
#[inline]
#[target_feature(enable = "neon")]
fn bit_mask(low: [uint8x16_t; 2], high: [uint8x16_t; 2]) -> u64 {
    let [low, high, ..] = bit_masks([low, high, low, high], load(&LANE_BITS));
    u64::from(low) | u64::from(high) << 32
}

#[inline]
#[target_feature(enable = "neon")]
pub(crate) fn classify32(bytes: &[u8; 32]) -> [u32; 4] {
    let [by_low, by_high, lane_bits] = &CLASS_TABLES;
    let rectangles = |bytes| {
        let low = vqtbl1q_u8(load(by_low), vandq_u8(bytes, vdupq_n_u8(15)));
        vandq_u8(low, vqtbl1q_u8(load(by_high), vshrq_n_u8::<4>(bytes)))
    };
    let [first, second] = load2(bytes);
    let found = [rectangles(first), rectangles(second)];
    let high = [vcltzq_s8(vreinterpretq_s8_u8(first)), vcltzq_s8(vreinterpretq_s8_u8(second))];
    bit_masks([test(found, ALPHA), test(found, DIGIT), test(found, SPACE), high], load(lane_bits))
}

#[inline]
#[target_feature(enable = "neon")]
fn test([low, high]: [uint8x16_t; 2], bits: u8) -> [uint8x16_t; 2] {
    [share_a_bit(low, vdupq_n_u8(bits)), share_a_bit(high, vdupq_n_u8(bits))]
}

#[inline]
#[target_feature(enable = "neon")]
fn is_member(set: &ByteSet, bytes: uint8x16_t) -> uint8x16_t {
    let [low, high] = load2(&set.bitmap);
    let row = vqtbl2q_u8(uint8x16x2_t(low, high), vshrq_n_u8::<3>(bytes));
    share_a_bit(row, vqtbl1q_u8(load(&LANE_BITS), vandq_u8(bytes, vdupq_n_u8(7))))
}

impl Kernel for Neon {
    #[inline(always)]
    fn classes(self, block: &Block) -> [u64; 4] {
        let [low, high] = halves(block);
        // SAFETY: only `run` makes this kernel.
        unsafe { join(classify32(low), classify32(high)) }
    }

    #[inline(always)]
    fn members(self, set: &ByteSet, block: &Block) -> u64 {
        let [low, high] = halves(block);
        // SAFETY: only `run` makes this kernel.
        unsafe {
            let ([a, b], [c, d]) = (load2(low), load2(high));
            bit_mask([is_member(set, a), is_member(set, b)], [is_member(set, c), is_member(set, d)])
        }
    }

    #[inline(always)]
    fn members16(self, set: &ByteSet, bytes: &[u8; 16]) -> u16 {
        // SAFETY: only `run` makes this kernel.
        unsafe {
            let found = [is_member(set, load(bytes)); 2];
            bit_mask(found, found) as u16
        }
    }
}
