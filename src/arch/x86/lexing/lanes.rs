//! Four, eight or sixteen tokens' numbers in a register.

use std::mem::MaybeUninit;

use crate::arch::lanes::by_intrinsics;
use crate::arch::x86::intrinsics::*;
use crate::arch::{Fields, Lanes, Record};
use crate::support::const_table;

/// Only `new` makes one, so each is proof of SSSE3.
#[derive(Clone, Copy)]
pub(crate) struct Lanes128(__m128i);

/// Only `new` makes one, so each is proof of AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Lanes256(__m256i);

/// Only `new` makes one, so each is proof of the AVX-512 kernel's features.
#[derive(Clone, Copy)]
pub(crate) struct Lanes512(__m512i);

macro_rules! new {
    ($($lanes:ident $zero:ident),+) => {
        $(impl $lanes {
            /// # Safety
            /// The CPU has the instructions that the type is proof of.
            #[inline(always)]
            pub(super) unsafe fn new() -> Self {
                Self($zero())
            }
        })+
    };
}
new!(Lanes128 _mm_setzero_si128, Lanes256 _mm256_setzero_si256, Lanes512 _mm512_setzero_si512);

#[inline(always)]
unsafe fn nibble_counts() -> __m128i {
    _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4)
}

/// Within each 16 bytes, interleaves the fields of four records into the two halves of each.
macro_rules! halves {
    ($fields:ident, $zero:expr, $address:expr, $add:ident, $low32:ident $high32:ident, $low64:ident $high64:ident) => {{
        let Fields { code, cause, start, length, line, column } = $fields;
        let first_two = [
            $low32(code.0, cause.0),
            $add($low32(start.0, $zero), $address),
            $low32(length.0, $zero),
            $low32(line.0, column.0),
        ];
        let last_two = [
            $high32(code.0, cause.0),
            $add($high32(start.0, $zero), $address),
            $high32(length.0, $zero),
            $high32(line.0, column.0),
        ];
        let ([a, b, c, d], [e, f, g, h]) = (first_two, last_two);
        [
            [$low64(a, b), $low64(c, d)],
            [$high64(a, b), $high64(c, d)],
            [$low64(e, f), $low64(g, h)],
            [$high64(e, f), $high64(g, h)],
        ]
    }};
}

// A float's exponent is 126 more than the bit length of the integer that it was made from: 5 is
// 1.25 * 2^2, with 127 + 2 in that field. Clearing each bit that follows another keeps the
// conversion from rounding up. The other way round, a position as the exponent gives its bit.

// SAFETY: `write` stores both halves of four records.
unsafe impl Lanes for Lanes128 {
    const COUNT: usize = 4;

    by_intrinsics! {
        fn splat(self, number: u32) { _mm_set1_epi32(number as i32) }
        fn load(self, numbers: &[u32]) { _mm_loadu_si128(numbers[..4].as_ptr().cast()) }
        fn load_signed(self, numbers: &[i32]) { _mm_loadu_si128(numbers[..4].as_ptr().cast()) }
        fn load_bytes(self, bytes: &[u8]) { _mm_srli_epi32::<24>(in_top_bytes(bytes)) }
        fn load_signed_bytes(self, bytes: &[u8]) { _mm_srai_epi32::<24>(in_top_bytes(bytes)) }
        fn plus(self, other: Self) { _mm_add_epi32(self.0, other.0) }
        fn minus(self, other: Self) { _mm_sub_epi32(self.0, other.0) }
        fn and(self, other: Self) { _mm_and_si128(self.0, other.0) }
        fn and_not(self, other: Self) { _mm_andnot_si128(other.0, self.0) }
        fn over_32(self) { _mm_srli_epi32::<5>(self.0) }
        fn pick(self, table: &[u32]) {
            let first_bytes = _mm_shuffle_epi8(_mm_slli_epi32::<2>(self.0), _mm_setr_epi32(0, 0x0404_0404, 0x0808_0808, 0x0C0C_0C0C));
            _mm_shuffle_epi8(self.load(table).0, _mm_or_si128(first_bytes, self.splat(0x0302_0100).0))
        }
        fn bits_below(self) {
            // The float is negative, since 2^31 fits an integer only so. Not -2^n is 2^n - 1.
            let float = _mm_add_epi32(_mm_slli_epi32::<23>(self.0), self.splat((-1_f32).to_bits()).0);
            _mm_xor_si128(_mm_cvttps_epi32(_mm_castsi128_ps(float)), self.splat(!0).0)
        }
        fn bit_length(self) {
            let float = _mm_cvtepi32_ps(_mm_andnot_si128(_mm_srli_epi32::<1>(self.0), self.0));
            _mm_subs_epu16(_mm_srli_epi32::<23>(_mm_castps_si128(float)), self.splat(126).0)
        }
        fn bit_count(self) {
            let (counts, nibble) = (nibble_counts(), _mm_set1_epi8(15));
            let low = _mm_shuffle_epi8(counts, _mm_and_si128(self.0, nibble));
            let high = _mm_shuffle_epi8(counts, _mm_and_si128(_mm_srli_epi16::<4>(self.0), nibble));
            _mm_madd_epi16(_mm_maddubs_epi16(_mm_add_epi8(low, high), _mm_set1_epi8(1)), _mm_set1_epi16(1))
        }
        fn if_zero(self, then: Self, otherwise: Self) {
            let is_zero = _mm_cmpeq_epi32(self.0, _mm_setzero_si128());
            _mm_or_si128(_mm_and_si128(is_zero, then.0), _mm_andnot_si128(is_zero, otherwise.0))
        }
    }

    #[inline(always)]
    fn write(fields: Fields<Self>, address: usize, out: &mut [MaybeUninit<Record>]) {
        // SAFETY: the fields prove the instructions, and two registers fill a record.
        unsafe {
            let records = halves!(fields, _mm_setzero_si128(), _mm_set1_epi64x(address as i64), _mm_add_epi64,
                _mm_unpacklo_epi32 _mm_unpackhi_epi32, _mm_unpacklo_epi64 _mm_unpackhi_epi64);
            out[..4].as_mut_ptr().cast::<[[__m128i; 2]; 4]>().write_unaligned(records);
        }
    }
}

#[inline(always)]
unsafe fn in_top_bytes(bytes: &[u8]) -> __m128i {
    let four = _mm_cvtsi32_si128(bytes[..4].as_ptr().cast::<i32>().read_unaligned());
    _mm_shuffle_epi8(four, _mm_setr_epi32(0, 1 << 24, 2 << 24, 3 << 24))
}

// SAFETY: `write` stores eight records.
unsafe impl Lanes for Lanes256 {
    const COUNT: usize = 8;

    by_intrinsics! {
        fn splat(self, number: u32) { _mm256_set1_epi32(number as i32) }
        fn load(self, numbers: &[u32]) { _mm256_loadu_si256(numbers[..8].as_ptr().cast()) }
        fn load_signed(self, numbers: &[i32]) { _mm256_loadu_si256(numbers[..8].as_ptr().cast()) }
        fn load_bytes(self, bytes: &[u8]) { _mm256_cvtepu8_epi32(_mm_loadl_epi64(bytes[..8].as_ptr().cast())) }
        fn load_signed_bytes(self, bytes: &[u8]) { _mm256_cvtepi8_epi32(_mm_loadl_epi64(bytes[..8].as_ptr().cast())) }
        fn plus(self, other: Self) { _mm256_add_epi32(self.0, other.0) }
        fn minus(self, other: Self) { _mm256_sub_epi32(self.0, other.0) }
        fn and(self, other: Self) { _mm256_and_si256(self.0, other.0) }
        fn and_not(self, other: Self) { _mm256_andnot_si256(other.0, self.0) }
        fn over_32(self) { _mm256_srli_epi32::<5>(self.0) }
        fn pick(self, table: &[u32]) { _mm256_permutevar8x32_epi32(self.load(table).0, self.0) }
        fn bits_below(self) { self.splat(!0).and_not(Self(_mm256_sllv_epi32(self.splat(!0).0, self.0))).0 }
        fn bit_length(self) {
            let float = _mm256_cvtepi32_ps(_mm256_andnot_si256(_mm256_srli_epi32::<1>(self.0), self.0));
            _mm256_subs_epu16(_mm256_srli_epi32::<23>(_mm256_castps_si256(float)), self.splat(126).0)
        }
        fn bit_count(self) {
            let (counts, nibble) = (_mm256_broadcastsi128_si256(nibble_counts()), _mm256_set1_epi8(15));
            let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(self.0, nibble));
            let high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi16::<4>(self.0), nibble));
            let pairs = _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
            _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))
        }
        fn if_zero(self, then: Self, otherwise: Self) {
            _mm256_blendv_epi8(otherwise.0, then.0, _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))
        }
    }

    #[inline(always)]
    fn write(fields: Fields<Self>, address: usize, out: &mut [MaybeUninit<Record>]) {
        let out = out[..8].as_mut_ptr();
        // SAFETY: the fields prove the instructions, and a register fills a record.
        unsafe {
            let records = halves!(fields, _mm256_setzero_si256(), _mm256_set1_epi64x(address as i64), _mm256_add_epi64,
                _mm256_unpacklo_epi32 _mm256_unpackhi_epi32, _mm256_unpacklo_epi64 _mm256_unpackhi_epi64);
            for (index, [front, back]) in records.into_iter().enumerate() {
                _mm256_storeu_si256(
                    out.add(index).cast(),
                    _mm256_permute2x128_si256::<0x20>(front, back),
                );
                _mm256_storeu_si256(
                    out.add(index + 4).cast(),
                    _mm256_permute2x128_si256::<0x31>(front, back),
                );
            }
        }
    }
}

// SAFETY: `write` stores eight pairs of records.
unsafe impl Lanes for Lanes512 {
    const COUNT: usize = 16;

    by_intrinsics! {
        fn splat(self, number: u32) { _mm512_set1_epi32(number as i32) }
        fn load(self, numbers: &[u32]) { _mm512_loadu_si512(numbers[..16].as_ptr().cast()) }
        fn load_signed(self, numbers: &[i32]) { _mm512_loadu_si512(numbers[..16].as_ptr().cast()) }
        fn load_bytes(self, bytes: &[u8]) { _mm512_cvtepu8_epi32(_mm_loadu_si128(bytes[..16].as_ptr().cast())) }
        fn load_signed_bytes(self, bytes: &[u8]) { _mm512_cvtepi8_epi32(_mm_loadu_si128(bytes[..16].as_ptr().cast())) }
        fn plus(self, other: Self) { _mm512_add_epi32(self.0, other.0) }
        fn minus(self, other: Self) { _mm512_sub_epi32(self.0, other.0) }
        fn and(self, other: Self) { _mm512_and_si512(self.0, other.0) }
        fn and_not(self, other: Self) { _mm512_andnot_si512(other.0, self.0) }
        fn over_32(self) { _mm512_srli_epi32::<5>(self.0) }
        fn pick(self, table: &[u32]) { _mm512_permutexvar_epi32(self.0, self.load(table).0) }
        fn bits_below(self) { self.splat(!0).and_not(Self(_mm512_sllv_epi32(self.splat(!0).0, self.0))).0 }
        fn bit_length(self) { _mm512_sub_epi32(self.splat(32).0, _mm512_lzcnt_epi32(self.0)) }
        fn bit_count(self) { _mm512_popcnt_epi32(self.0) }
        fn if_zero(self, then: Self, otherwise: Self) {
            _mm512_mask_mov_epi32(otherwise.0, _mm512_testn_epi32_mask(self.0, self.0), then.0)
        }
    }

    /// A permute takes from two registers, so the fields are first zipped in pairs, for eight
    /// records at a time. Two permutes then make two records.
    #[inline(always)]
    fn write(fields: Fields<Self>, address: usize, out: &mut [MaybeUninit<Record>]) {
        const ZIP: [[u32; 16]; 2] = const_table!(half in ..2 =>
            const_table!(word in ..16 => (8 * half + word / 2 + word % 2 * 16) as u32));
        /// Where each word of a record is in its zipped pair. 16 and up is the second register.
        const SPREAD: [[u32; 16]; 4] = const_table!(two in ..4 => const_table!(word in ..16 =>
            [0, 1, 0, 0, 1, 0, 16, 17][word % 8] + (4 * two + word / 8 * 2) as u32));
        const TAGS_AND_POSITIONS: u16 = 0xC3C3;
        const STARTS_AND_LENGTHS: u16 = 0x1414;
        let Fields { code, cause, start, length, line, column } = fields;
        // SAFETY: the fields prove the instructions, and a register fills two records.
        unsafe {
            let base = _mm512_maskz_set1_epi64(0x22, address as i64);
            for (eight, zip) in out[..16].as_chunks_mut::<8>().0.iter_mut().zip(&ZIP) {
                let zip = code.load(zip).0;
                let tags = _mm512_permutex2var_epi32(code.0, zip, cause.0);
                let places = _mm512_permutex2var_epi32(start.0, zip, length.0);
                let positions = _mm512_permutex2var_epi32(line.0, zip, column.0);
                for (two, spread) in eight.as_chunks_mut::<2>().0.iter_mut().zip(&SPREAD) {
                    let spread = code.load(spread).0;
                    let words = _mm512_maskz_permutex2var_epi32(
                        TAGS_AND_POSITIONS,
                        tags,
                        spread,
                        positions,
                    );
                    let words =
                        _mm512_mask_permutexvar_epi32(words, STARTS_AND_LENGTHS, spread, places);
                    _mm512_storeu_si512(two.as_mut_ptr().cast(), _mm512_add_epi64(words, base));
                }
            }
        }
    }
}
