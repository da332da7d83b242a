//! Two masks in a register.

use std::arch::aarch64::*;
use std::mem::transmute;

use crate::arch::wide::{common_methods, wide};
use crate::arch::{Wide, Words};

wide!(Wide128(uint64x2_t): vandq_u64 vorrq_u64 veorq_u64);

impl Wide128 {
    #[inline(always)]
    fn number(self) -> u128 {
        // SAFETY: both types are 16 bytes of plain data.
        unsafe { transmute(self.0) }
    }
}

impl Wide for Wide128 {
    common_methods!(uint64x2_t: vdupq_n_u64 vshrq_n_u64);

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
    fn plus_part(self, part: Self, carry: &mut u32) -> Self {
        let (sum, overflows) = self.number().carrying_add(part.number(), *carry != 0);
        *carry = overflows.into();
        // SAFETY: as in `number`.
        Self(unsafe { transmute::<u128, uint64x2_t>(sum) })
    }
}
