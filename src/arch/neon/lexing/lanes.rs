//! The shuffles of NEON.

use std::arch::aarch64::*;

use crate::arch::lanes::Lanes;
use crate::arch::neon::load;

#[allow(unsafe_op_in_unsafe_fn, reason = "each needs only what the trait's caller promises")]
impl Lanes for uint8x16_t {
    const LANES: usize = 1;

    #[inline(always)]
    unsafe fn read(bytes: *const u8) -> Self {
        vld1q_u8(bytes)
    }
    #[inline(always)]
    unsafe fn write(self, bytes: *mut u8) {
        vst1q_u8(bytes, self);
    }
    #[inline(always)]
    unsafe fn in_each_lane(bytes: &[u8; 16]) -> Self {
        load(bytes)
    }
    #[inline(always)]
    unsafe fn shuffled(self, index: Self) -> Self {
        vqtbl1q_u8(self, index)
    }
    #[inline(always)]
    unsafe fn plus(self, other: Self) -> Self {
        vaddq_u8(self, other)
    }
    #[inline(always)]
    unsafe fn plus_words(self, other: Self) -> Self {
        vreinterpretq_u8_u64(vaddq_u64(vreinterpretq_u64_u8(self), vreinterpretq_u64_u8(other)))
    }
    #[inline(always)]
    unsafe fn minus(self, other: Self) -> Self {
        vsubq_u8(self, other)
    }
    #[inline(always)]
    unsafe fn masked(self, mask: Self) -> Self {
        vandq_u8(self, mask)
    }
    #[inline(always)]
    unsafe fn most(self, other: Self) -> Self {
        vmaxq_u8(self, other)
    }
    #[inline(always)]
    unsafe fn minus_or_zero(self, other: Self) -> Self {
        vqsubq_u8(self, other)
    }
    #[inline(always)]
    unsafe fn in_each_word(bytes: u64) -> Self {
        vreinterpretq_u8_u64(vdupq_n_u64(bytes))
    }
    #[inline(always)]
    unsafe fn write_lane(self, _: usize, bytes: *mut u8) {
        vst1q_u8(bytes, self);
    }
    #[inline(always)]
    unsafe fn nibbles(masks: &[u64]) -> Self {
        let bytes = vreinterpretq_u8_u64(vdupq_n_u64(masks[0]));
        vzip1q_u8(vandq_u8(bytes, vdupq_n_u8(15)), vshrq_n_u8::<4>(bytes))
    }
    #[inline(always)]
    unsafe fn with_first_word(self, other: Self) -> Self {
        vcombine_u8(vget_low_u8(other), vget_high_u8(self))
    }
    #[inline(always)]
    unsafe fn above(self, other: Self) -> Self {
        vcgtq_s8(vreinterpretq_s8_u8(self), vreinterpretq_s8_u8(other))
    }
    #[inline(always)]
    unsafe fn zipped_bytes(self, other: Self) -> [Self; 2] {
        [vzip1q_u8(self, other), vzip2q_u8(self, other)]
    }
    #[inline(always)]
    unsafe fn zipped_pairs(self, other: Self) -> [Self; 2] {
        let (a, b) = (vreinterpretq_u16_u8(self), vreinterpretq_u16_u8(other));
        [vreinterpretq_u8_u16(vzip1q_u16(a, b)), vreinterpretq_u8_u16(vzip2q_u16(a, b))]
    }
}
