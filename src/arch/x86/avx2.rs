//! AVX2: 32 bytes a register.

use super::intrinsics::*;
use super::vector::{self, Vector};
use crate::class::CharClassVector;

requires!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt", "pclmulqdq");

/// # Safety
/// The CPU has AVX2.
#[inline(always)]
pub(crate) unsafe fn classify32(bytes: &[u8; 32]) -> CharClassVector {
    CharClassVector::from_array(vector::classes(_mm256_loadu_si256(bytes.as_ptr().cast())))
}

impl Vector for __m256i {
    #[inline(always)]
    unsafe fn splat(byte: u8) -> Self {
        _mm256_set1_epi8(byte as i8)
    }
    #[inline(always)]
    unsafe fn lookup(table: &[u8; 16], index: Self) -> Self {
        let table = _mm_loadu_si128(table.as_ptr().cast());
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), index)
    }
    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        _mm256_add_epi8(self, other)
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
