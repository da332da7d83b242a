//! AVX2: 32 bytes a register.

use super::intrinsics::*;
use super::vector::{Vector, VectorKernel};

kernel!(Avx2 requires "avx2", "bmi1", "bmi2", "lzcnt", "popcnt", "pclmulqdq");

/// # Safety
/// The CPU has AVX2.
#[inline(always)]
#[cfg(feature = "c-classifier")]
pub(crate) unsafe fn classify32(bytes: &[u8; 32]) -> [u32; 4] {
    super::vector::classes(__m256i::load(bytes))
}

// SAFETY: only `run` makes this kernel.
unsafe impl VectorKernel for Avx2 {
    type Register = __m256i;
    const HAS_CARRYLESS_MULTIPLY: bool = true;
}

impl Vector for __m256i {
    const BYTES: usize = 32;

    #[inline(always)]
    unsafe fn load(bytes: &[u8]) -> Self {
        _mm256_loadu_si256(bytes[..Self::BYTES].as_ptr().cast())
    }
    #[inline(always)]
    unsafe fn splat(byte: u8) -> Self {
        _mm256_set1_epi8(byte as i8)
    }
    #[inline(always)]
    unsafe fn lookup(table: &[u8; 16], index: Self) -> Self {
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(__m128i::load(table)), index)
    }
    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        _mm256_add_epi8(self, other)
    }
    #[inline(always)]
    unsafe fn and(self, other: Self) -> Self {
        _mm256_and_si256(self, other)
    }
    #[inline(always)]
    unsafe fn xor(self, other: Self) -> Self {
        _mm256_xor_si256(self, other)
    }
    #[inline(always)]
    unsafe fn shift_right_4(self) -> Self {
        _mm256_srli_epi16::<4>(self)
    }
    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        _mm256_or_si256(self, other)
    }
    #[inline(always)]
    unsafe fn equals(self, other: Self) -> Self {
        _mm256_cmpeq_epi8(self, other)
    }
    #[inline(always)]
    unsafe fn signed_above(self, other: Self) -> Self {
        _mm256_cmpgt_epi8(self, other)
    }
    #[inline(always)]
    unsafe fn top_bits(self) -> u32 {
        _mm256_movemask_epi8(self) as u32
    }
}
