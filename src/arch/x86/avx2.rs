//! AVX2: 32 bytes a register.

use super::intrinsics::*;
use super::vector::{self, Vector, VectorKernel};
use super::wide::Wide256;
use crate::arch::{Routine, Words};

kernel!(Avx2 requires "avx2", "bmi1", "bmi2", "lzcnt", "popcnt", "pclmulqdq");

/// # Safety
/// The CPU has AVX2.
#[inline(always)]
pub(crate) unsafe fn classify32(bytes: &[u8; 32]) -> [u32; 4] {
    vector::classes(__m256i::load(bytes))
}

/// A span is 32 bytes and starts with its code. A load from 4n bytes before span n thus has that
/// code as its word n, and blends gather eight with no shuffle.
///
/// # Safety
/// The CPU has AVX2.
#[cfg(target_pointer_width = "64")]
#[inline(always)]
pub(super) unsafe fn with_code(spans: &[crate::arch::Span], code: i32) -> u64 {
    let (eights, rest) = spans.as_chunks::<8>();
    let mut found = crate::arch::spans::with_code(rest, code);
    for eight in eights.iter().rev() {
        let first = eight.as_ptr().cast::<u8>();
        macro_rules! two {
            ($span:literal) => {
                _mm256_blend_epi32::<0xAA>(
                    _mm256_loadu_si256(first.add(28 * $span).cast()),
                    _mm256_loadu_si256(first.add(28 * $span + 28).cast()),
                )
            };
        }
        let low = _mm256_blend_epi32::<0xCC>(two!(0), two!(2));
        let codes = _mm256_blend_epi32::<0xF0>(low, _mm256_blend_epi32::<0xCC>(two!(4), two!(6)));
        let equal = _mm256_castsi256_ps(_mm256_cmpeq_epi32(codes, _mm256_set1_epi32(code)));
        found = found << 8 | _mm256_movemask_ps(equal) as u64;
    }
    found
}

// SAFETY: only `run` makes this kernel.
unsafe impl VectorKernel for Avx2 {
    type Masks = Wide256;
    type Register = __m256i;
    const HAS_CARRYLESS_MULTIPLY: bool = true;

    #[inline(always)]
    fn enter<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
        self.call::<R, A, B>(a, b)
    }

    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn spans_with_code(self, spans: &[crate::arch::Span], code: i32) -> u64 {
        // SAFETY: only `run` makes this kernel.
        unsafe { with_code(spans, code) }
    }

    #[inline(always)]
    fn masks(self, words: &Words, first: usize) -> Wide256 {
        // SAFETY: only `run` makes this kernel.
        unsafe { Wide256::load(words, first) }
    }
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
