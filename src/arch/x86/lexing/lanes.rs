//! The shuffles of SSSE3 and AVX2.

use crate::arch::lanes::Lanes;
use crate::arch::x86::intrinsics::*;

macro_rules! lanes {
    ($register:ty, $lanes:literal, |$lane:ident| $repeated:expr; $load:ident $store:ident $splat:ident $lane_of:ident $nibbles:ident;
        $($method:ident $intrinsic:ident),+; $($zip:ident $low:ident $high:ident),+) => {
        impl Lanes for $register {
            const LANES: usize = $lanes;

            #[inline(always)]
            unsafe fn read(bytes: *const u8) -> Self {
                $load(bytes.cast())
            }
            #[inline(always)]
            unsafe fn write(self, bytes: *mut u8) {
                $store(bytes.cast(), self);
            }
            #[inline(always)]
            unsafe fn in_each_lane(bytes: &[u8; 16]) -> Self {
                let $lane = _mm_loadu_si128(bytes.as_ptr().cast());
                $repeated
            }
            #[inline(always)]
            unsafe fn in_each_word(bytes: u64) -> Self {
                $splat(bytes as i64)
            }
            #[inline(always)]
            unsafe fn write_lane(self, lane: usize, bytes: *mut u8) {
                _mm_storeu_si128(bytes.cast(), $lane_of(self, lane));
            }
            #[inline(always)]
            unsafe fn nibbles(masks: &[u64]) -> Self {
                $nibbles(masks)
            }
            $(#[inline(always)]
            unsafe fn $method(self, other: Self) -> Self {
                $intrinsic(self, other)
            })+
            $(#[inline(always)]
            unsafe fn $zip(self, other: Self) -> [Self; 2] {
                [$low(self, other), $high(self, other)]
            })+
        }
    };
}

#[inline(always)]
unsafe fn first_word_128(rest: __m128i, first: __m128i) -> __m128i {
    _mm_castpd_si128(_mm_move_sd(_mm_castsi128_pd(rest), _mm_castsi128_pd(first)))
}

#[inline(always)]
unsafe fn first_word_256(rest: __m256i, first: __m256i) -> __m256i {
    _mm256_blend_epi32::<0b11>(rest, first)
}

/// Hidden from the compiler, which would spend three shuffles on each one that follows.
#[inline]
#[target_feature(enable = "avx2")]
fn splat_256(word: i64) -> __m256i {
    let mut words = _mm256_set1_epi64x(word);
    // SAFETY: no instruction.
    unsafe {
        std::arch::asm!("/* {} */", inout(ymm_reg) words, options(pure, nomem, nostack, preserves_flags))
    };
    words
}

#[inline(always)]
unsafe fn lane_128(register: __m128i, _: usize) -> __m128i {
    register
}

#[inline(always)]
unsafe fn lane_256(register: __m256i, lane: usize) -> __m128i {
    if lane == 0 {
        _mm256_castsi256_si128(register)
    } else {
        _mm256_extracti128_si256::<1>(register)
    }
}

#[inline(always)]
unsafe fn nibbles_128(masks: &[u64]) -> __m128i {
    let bytes = _mm_cvtsi64_si128(masks[0] as i64);
    _mm_and_si128(_mm_unpacklo_epi8(bytes, _mm_srli_epi16::<4>(bytes)), _mm_set1_epi8(15))
}

#[inline(always)]
unsafe fn nibbles_256(masks: &[u64]) -> __m256i {
    let pairs = _mm256_cvtepu8_epi16(_mm_loadu_si128(masks[..2].as_ptr().cast()));
    _mm256_and_si256(_mm256_or_si256(pairs, _mm256_slli_epi16::<4>(pairs)), _mm256_set1_epi8(15))
}

lanes!(__m128i, 1, |lane| lane;
    _mm_loadu_si128 _mm_storeu_si128 _mm_set1_epi64x lane_128 nibbles_128;
    minus_or_zero _mm_subs_epu8,
    shuffled _mm_shuffle_epi8, plus _mm_add_epi8, plus_words _mm_add_epi64, minus _mm_sub_epi8,
    masked _mm_and_si128, most _mm_max_epu8, with_first_word first_word_128, above _mm_cmpgt_epi8;
    zipped_bytes _mm_unpacklo_epi8 _mm_unpackhi_epi8,
    zipped_pairs _mm_unpacklo_epi16 _mm_unpackhi_epi16);

lanes!(__m256i, 2, |lane| _mm256_broadcastsi128_si256(lane);
    _mm256_loadu_si256 _mm256_storeu_si256 splat_256 lane_256 nibbles_256;
    minus_or_zero _mm256_subs_epu8,
    shuffled _mm256_shuffle_epi8, plus _mm256_add_epi8, plus_words _mm256_add_epi64,
    minus _mm256_sub_epi8, masked _mm256_and_si256, most _mm256_max_epu8,
    with_first_word first_word_256, above _mm256_cmpgt_epi8;
    zipped_bytes _mm256_unpacklo_epi8 _mm256_unpackhi_epi8,
    zipped_pairs _mm256_unpacklo_epi16 _mm256_unpackhi_epi16);
