//! Two masks in a register.

use std::arch::aarch64::*;
use std::mem::transmute;

use crate::arch::wide::{logic, map_blocks};
use crate::arch::{Wide, Words};

/// Only `load` makes one, so each is proof of NEON.
#[derive(Clone, Copy)]
pub(crate) struct Wide128(uint64x2_t);

logic!(Wide128: vandq_u64 vorrq_u64 veorq_u64);

impl Wide128 {
    /// # Safety
    /// The CPU has NEON.
    #[inline(always)]
    pub(super) unsafe fn load(words: &Words, first: usize) -> Self {
        // SAFETY: two words fill a register.
        Self(unsafe { vld1q_u64(words.around::<2>(first).as_ptr()) })
    }

    #[inline(always)]
    fn number(self) -> u128 {
        // SAFETY: both types are 16 bytes of plain data.
        unsafe { transmute(self.0) }
    }
}

impl Wide for Wide128 {
    const BLOCKS: usize = 2;
    map_blocks!(uint64x2_t);

    #[inline(always)]
    fn store(self, words: &mut Words, first: usize) {
        // SAFETY: the value proves the instruction, and two words fill a register.
        unsafe { vst1q_u64(words.around_mut::<2>(first).as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn filled_with(self, word: u64) -> Self {
        // SAFETY: the value proves the instruction.
        Self(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.number() == 0
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        // SAFETY: the value proves the instructions.
        unsafe {
            vaddvq_u64(vandq_u64(vtstq_u64(self.0, self.0), vld1q_u64([1, 2].as_ptr()))) as u32
        }
    }

    #[inline(always)]
    fn shifted(self, before: Self) -> Self {
        // SAFETY: the value proves the instructions.
        Self(unsafe {
            vsriq_n_u64::<63>(vaddq_u64(self.0, self.0), vextq_u64::<1>(before.0, self.0))
        })
    }

    #[inline(always)]
    fn pulled_back(self) -> Self {
        // SAFETY: the value proves the instruction.
        Self(unsafe { vshrq_n_u64::<1>(self.0) })
    }

    #[inline(always)]
    fn plus_part(self, part: Self, carry: &mut u32) -> Self {
        let (sum, overflows) = self.number().carrying_add(part.number(), *carry != 0);
        *carry = overflows.into();
        // SAFETY: as in `number`.
        Self(unsafe { transmute::<u128, uint64x2_t>(sum) })
    }
}
