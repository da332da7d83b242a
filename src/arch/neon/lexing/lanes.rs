//! Four tokens' numbers in a register.

use std::arch::aarch64::*;
use std::mem::MaybeUninit;

use crate::arch::lanes::by_intrinsics;
use crate::arch::{Fields, Lanes, Record};

/// Only `new` makes one, so each is proof of NEON.
#[derive(Clone, Copy)]
pub(crate) struct Lanes128(uint32x4_t);

impl Lanes128 {
    /// # Safety
    /// The CPU has NEON.
    #[inline(always)]
    pub(super) unsafe fn new() -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { vdupq_n_u32(0) })
    }

    #[inline(always)]
    fn four_bytes(self, bytes: &[u8]) -> uint8x8_t {
        let four = u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
        // SAFETY: the value proves the instruction.
        unsafe { vcreate_u8(four.into()) }
    }
}

// SAFETY: `write` stores two pairs of records.
unsafe impl Lanes for Lanes128 {
    const COUNT: usize = 4;

    by_intrinsics! {
        fn splat(self, number: u32) { vdupq_n_u32(number) }
        fn load(self, numbers: &[u32]) { vld1q_u32(numbers[..4].as_ptr()) }
        fn load_signed(self, numbers: &[i32]) { vld1q_u32(numbers[..4].as_ptr().cast()) }
        fn load_bytes(self, bytes: &[u8]) { vmovl_u16(vget_low_u16(vmovl_u8(self.four_bytes(&bytes[..4])))) }
        fn load_signed_bytes(self, bytes: &[u8]) {
            let words = vmovl_s8(vreinterpret_s8_u8(self.four_bytes(&bytes[..4])));
            vreinterpretq_u32_s32(vmovl_s16(vget_low_s16(words)))
        }
        fn plus(self, other: Self) { vaddq_u32(self.0, other.0) }
        fn minus(self, other: Self) { vsubq_u32(self.0, other.0) }
        fn and(self, other: Self) { vandq_u32(self.0, other.0) }
        fn and_not(self, other: Self) { vbicq_u32(self.0, other.0) }
        fn over_32(self) { vshrq_n_u32::<5>(self.0) }
        fn pick(self, table: &[u32]) {
            let bytes = vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), self.0, 0x0404_0404));
            vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(self.load(table).0), bytes))
        }
        fn bits_below(self) { vmvnq_u32(vshlq_u32(vdupq_n_u32(!0), vreinterpretq_s32_u32(self.0))) }
        fn bit_length(self) { vsubq_u32(vdupq_n_u32(32), vclzq_u32(self.0)) }
        fn bit_count(self) { vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(self.0)))) }
        fn if_zero(self, then: Self, otherwise: Self) { vbslq_u32(vceqzq_u32(self.0), then.0, otherwise.0) }
    }

    #[inline(always)]
    fn write(fields: Fields<Self>, address: usize, out: &mut [MaybeUninit<Record>]) {
        let Fields { code, cause, start, length, line, column } = fields;
        let out = out[..4].as_mut_ptr();
        // SAFETY: the fields prove the instructions. Each store interleaves the four words of two
        // records.
        unsafe {
            let address = vdupq_n_u64(address as u64);
            let first_two = uint64x2x4_t(
                vreinterpretq_u64_u32(vzip1q_u32(code.0, cause.0)),
                vaddw_u32(address, vget_low_u32(start.0)),
                vmovl_u32(vget_low_u32(length.0)),
                vreinterpretq_u64_u32(vzip1q_u32(line.0, column.0)),
            );
            let last_two = uint64x2x4_t(
                vreinterpretq_u64_u32(vzip2q_u32(code.0, cause.0)),
                vaddw_high_u32(address, start.0),
                vmovl_high_u32(length.0),
                vreinterpretq_u64_u32(vzip2q_u32(line.0, column.0)),
            );
            vst4q_u64(out.cast(), first_two);
            vst4q_u64(out.add(2).cast(), last_two);
        }
    }
}
