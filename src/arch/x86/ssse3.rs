//! SSSE3: 16 bytes a register, for CPUs and VMs without AVX2.

use super::intrinsics::*;
use super::vector::{Vector, VectorKernel};

kernel!(Ssse3 requires "ssse3");

/// # Safety
/// The CPU has SSSE3.
#[inline(always)]
#[cfg(feature = "c-classifier")]
pub(crate) unsafe fn classify32(bytes: &[u8; 32]) -> [u32; 4] {
    let low = super::vector::classes(__m128i::load(bytes));
    let high = super::vector::classes(__m128i::load(&bytes[16..]));
    core::array::from_fn(|class| low[class] | high[class] << 16)
}

// SAFETY: only `run` makes this kernel.
unsafe impl VectorKernel for Ssse3 {
    type Register = __m128i;
    const HAS_CARRYLESS_MULTIPLY: bool = false;
}

impl Vector for __m128i {
    const BYTES: usize = 16;

    #[inline(always)]
    unsafe fn load(bytes: &[u8]) -> Self {
        _mm_loadu_si128(bytes[..Self::BYTES].as_ptr().cast())
    }
    #[inline(always)]
    unsafe fn splat(byte: u8) -> Self {
        _mm_set1_epi8(byte as i8)
    }
    #[inline(always)]
    unsafe fn lookup(table: &[u8; 16], index: Self) -> Self {
        _mm_shuffle_epi8(Self::load(table), index)
    }
    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        _mm_add_epi8(self, other)
    }
    #[inline(always)]
    unsafe fn and(self, other: Self) -> Self {
        _mm_and_si128(self, other)
    }
    #[inline(always)]
    unsafe fn xor(self, other: Self) -> Self {
        _mm_xor_si128(self, other)
    }
    #[inline(always)]
    unsafe fn shift_right_4(self) -> Self {
        _mm_srli_epi16::<4>(self)
    }
    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        _mm_or_si128(self, other)
    }
    #[inline(always)]
    unsafe fn equals(self, other: Self) -> Self {
        _mm_cmpeq_epi8(self, other)
    }
    #[inline(always)]
    unsafe fn signed_above(self, other: Self) -> Self {
        _mm_cmpgt_epi8(self, other)
    }
    #[inline(always)]
    unsafe fn top_bits(self) -> u32 {
        _mm_movemask_epi8(self) as u32
    }
}
