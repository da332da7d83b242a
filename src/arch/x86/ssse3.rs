//! SSSE3: 16 bytes a register, for CPUs and VMs without AVX2.

use super::intrinsics::*;
use super::vector::{self, Vector};
use crate::class::CharClassVector;

requires!("ssse3");

/// # Safety
/// The CPU has SSSE3.
#[inline(always)]
pub(crate) unsafe fn classify32(bytes: &[u8; 32]) -> CharClassVector {
    let halves = bytes.as_chunks().0;
    let (low, high) = (vector::classes(load(&halves[0])), vector::classes(load(&halves[1])));
    CharClassVector::from_array([0, 1, 2, 3].map(|class| low[class] | high[class] << 16))
}

#[inline(always)]
unsafe fn load(bytes: &[u8; 16]) -> __m128i {
    _mm_loadu_si128(bytes.as_ptr().cast())
}

impl Vector for __m128i {
    #[inline(always)]
    unsafe fn splat(byte: u8) -> Self {
        _mm_set1_epi8(byte as i8)
    }
    #[inline(always)]
    unsafe fn lookup(table: &[u8; 16], index: Self) -> Self {
        _mm_shuffle_epi8(load(table), index)
    }
    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        _mm_add_epi8(self, other)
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
