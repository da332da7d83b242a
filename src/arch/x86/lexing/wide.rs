//! Two, four or eight masks in a register.

use crate::arch::wide::{common_methods, wide};
use crate::arch::x86::intrinsics::*;
use crate::arch::{Kernel, Wide, Words};
use crate::support::const_table;

wide!(Wide128(__m128i): _mm_and_si128 _mm_or_si128 _mm_xor_si128);
wide!(Wide256(__m256i): _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256);
wide!(Wide512(__m512i): _mm512_and_si512 _mm512_or_si512 _mm512_xor_si512);

/// The lanes that a carry comes into, and above them the carry out. It is one more addition, with
/// a bit for each lane, in which a lane of all ones passes a carry on. Lowest lane first:
///
/// ```text
/// overflowed   1 0 0 0
/// all ones     0 1 1 0
/// gets one     0 1 1 1
/// ```
#[inline(always)]
fn carries(overflowed: u32, all_ones: u32, carry: u32) -> u32 {
    (2 * overflowed + carry + all_ones) ^ all_ones
}

/// The lanes that have an odd number of bits before them, given those that follow a lane with an odd
/// number. It is one more prefix XOR, of up to eight bits: `1 0 1 0` gives `1 1 0 0`.
#[inline(always)]
const fn flipped_lanes(odd: u32) -> u32 {
    let pairs = odd ^ odd << 1;
    let fours = pairs ^ pairs << 2;
    fours ^ fours << 4
}

impl Wide128 {
    #[inline(always)]
    fn number(self) -> u128 {
        // SAFETY: both types are 16 bytes of plain data.
        unsafe { std::mem::transmute(self.0) }
    }
}

impl Wide for Wide128 {
    common_methods!(__m128i: _mm_set1_epi64x _mm_srli_epi64);

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: the value proves the instructions.
        unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) == 0xFFFF }
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        // SAFETY: the value proves the instructions.
        unsafe {
            let halves = _mm_cmpeq_epi32(self.0, _mm_setzero_si128());
            let zeros = _mm_and_si128(halves, _mm_slli_epi64::<32>(halves));
            _mm_movemask_pd(_mm_castsi128_pd(zeros)) as u32 ^ 3
        }
    }

    #[inline(always)]
    fn shifted(self, before: Self) -> Self {
        // SAFETY: the value proves the instructions.
        Self(unsafe {
            let lanes_before = _mm_alignr_epi8::<8>(self.0, before.0);
            _mm_or_si128(_mm_add_epi64(self.0, self.0), _mm_srli_epi64::<63>(lanes_before))
        })
    }

    #[inline(always)]
    fn plus_part(self, part: Self, carry: &mut u32) -> Self {
        let (sum, overflows) = self.number().carrying_add(part.number(), *carry != 0);
        *carry = overflows.into();
        // SAFETY: as in `number`.
        Self(unsafe { std::mem::transmute::<u128, __m128i>(sum) })
    }
}

impl Wide256 {
    #[inline(always)]
    fn top_bits(self) -> u32 {
        // SAFETY: the value proves the instruction.
        unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u32 }
    }
}

impl Wide for Wide256 {
    common_methods!(__m256i: _mm256_set1_epi64x _mm256_srli_epi64);

    #[inline(always)]
    fn prefix_xor(self, _: impl Kernel, before: Self) -> Self {
        static FLIPS: [[u64; 4]; 16] = const_table!(odd in ..16 => const_table!(lane in ..4 =>
            (flipped_lanes(odd as u32) as u64 >> lane & 1).wrapping_neg()));
        // SAFETY: the value proves the instructions, and an entry of the table fills a register.
        unsafe {
            let halves = [_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)];
            let ([low, high], ones) = (halves, _mm_set1_epi8(-1));
            let even =
                [_mm_clmulepi64_si128::<0>(low, ones), _mm_clmulepi64_si128::<0>(high, ones)];
            let odd = [_mm_clmulepi64_si128::<1>(low, ones), _mm_clmulepi64_si128::<1>(high, ones)];
            let (even, odd) =
                (_mm256_set_m128i(even[1], even[0]), _mm256_set_m128i(odd[1], odd[0]));
            let parities = Self(_mm256_unpacklo_epi64(even, odd));
            let odd = (2 * parities.top_bits() + (before.top_bits() >> 3)) as usize;
            parities ^ Self(_mm256_loadu_si256(FLIPS[odd % 16].as_ptr().cast()))
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: the value proves the instruction.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        // SAFETY: the value proves the instructions.
        Self(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) }).top_bits() ^ 15
    }

    #[inline(always)]
    fn shifted(self, before: Self) -> Self {
        // SAFETY: the value proves the instructions.
        Self(unsafe {
            let straddling = _mm256_permute2x128_si256::<0x21>(before.0, self.0);
            let lanes_before = _mm256_alignr_epi8::<8>(self.0, straddling);
            _mm256_or_si256(_mm256_add_epi64(self.0, self.0), _mm256_srli_epi64::<63>(lanes_before))
        })
    }

    #[inline(always)]
    fn plus_part(self, part: Self, carry: &mut u32) -> Self {
        static ONES: [[u64; 4]; 16] =
            const_table!(lanes in ..16 => const_table!(lane in ..4 => (lanes >> lane & 1) as u64));
        // SAFETY: the value proves the instructions, and an entry of the table fills a register.
        unsafe {
            let sum = Self(_mm256_add_epi64(self.0, part.0));
            let all_ones = Self(_mm256_cmpeq_epi64(sum.0, _mm256_set1_epi64x(-1)));
            let lanes = carries((part | self & !sum).top_bits(), all_ones.top_bits(), *carry);
            *carry = lanes >> 4;
            let ones = _mm256_loadu_si256(ONES[lanes as usize % 16].as_ptr().cast());
            Self(_mm256_add_epi64(sum.0, ones))
        }
    }
}

impl Wide for Wide512 {
    common_methods!(__m512i: _mm512_set1_epi64 _mm512_srli_epi64);

    #[inline(always)]
    fn prefix_xor(self, _: impl Kernel, before: Self) -> Self {
        // SAFETY: the value proves the instructions.
        unsafe {
            let (mut parities, zero) = (self, _mm512_setzero_si512());
            for bits in [1, 2, 4, 8, 16, 32] {
                parities = parities ^ Self(_mm512_sllv_epi64(parities.0, _mm512_set1_epi64(bits)));
            }
            let tops = [
                _mm512_cmplt_epi64_mask(parities.0, zero),
                _mm512_cmplt_epi64_mask(before.0, zero),
            ];
            let flipped = flipped_lanes(2 * u32::from(tops[0]) + u32::from(tops[1] >> 7));
            Self(_mm512_mask_mov_epi64(parities.0, flipped as u8, (!parities).0))
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.occupied() == 0
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        // SAFETY: the value proves the instruction.
        unsafe { _mm512_test_epi64_mask(self.0, self.0).into() }
    }

    #[inline(always)]
    fn shifted(self, before: Self) -> Self {
        // SAFETY: the value proves the instructions.
        Self(unsafe { _mm512_shldi_epi64::<1>(self.0, _mm512_alignr_epi64::<7>(self.0, before.0)) })
    }

    #[inline(always)]
    fn plus_part(self, part: Self, carry: &mut u32) -> Self {
        // SAFETY: the value proves the instructions.
        unsafe {
            let (sum, minus_one) = (_mm512_add_epi64(self.0, part.0), _mm512_set1_epi64(-1));
            let overflowed = _mm512_cmplt_epu64_mask(sum, self.0);
            let lanes =
                carries(overflowed.into(), _mm512_cmpeq_epi64_mask(sum, minus_one).into(), *carry);
            *carry = lanes >> 8;
            Self(_mm512_mask_sub_epi64(sum, lanes as u8, sum, minus_one))
        }
    }
}
