//! AVX-512: a whole block in one register. Asking for VBMI2 leaves out the early CPUs that slow
//! their clock for it.

use super::intrinsics::*;
use super::vector::{self, Vector};
use crate::arch::{Block, Kernel};
use crate::byteset::ByteSet;

kernel!(Avx512 requires "avx512f", "avx512bw", "avx512vl", "avx512vbmi", "avx512vbmi2", "avx2",
    "fma", "f16c", "bmi1", "bmi2", "lzcnt", "popcnt", "pclmulqdq");

#[inline(always)]
unsafe fn load(block: &Block) -> __m512i {
    _mm512_loadu_si512(block.as_ptr().cast())
}

/// Each of Lime's ASCII classes as the top bit of a byte, once the one before is shifted out.
const CLASSES: [Block; 2] = {
    let mut table = [[0; 64]; 2];
    let mut byte = 0;
    while byte < 128 {
        table[byte / 64][byte % 64] = crate::class::class_bits(byte as u8).reverse_bits();
        byte += 1;
    }
    table
};

impl Kernel for Avx512 {
    #[inline(always)]
    fn classes(self, block: &Block) -> [u64; 4] {
        // SAFETY: only `run` makes this kernel.
        unsafe {
            let bytes = load(block);
            let high = _mm512_movepi8_mask(bytes);
            let alpha =
                _mm512_maskz_permutex2var_epi8(!high, load(&CLASSES[0]), bytes, load(&CLASSES[1]));
            let digit = _mm512_add_epi8(alpha, alpha);
            let space = _mm512_add_epi8(digit, digit);
            [
                _mm512_movepi8_mask(alpha),
                _mm512_movepi8_mask(digit),
                _mm512_movepi8_mask(space),
                high,
            ]
        }
    }

    #[inline(always)]
    fn members(self, set: &ByteSet, block: &Block) -> u64 {
        // SAFETY: only `run` makes this kernel.
        unsafe {
            let bytes = load(block);
            // A permute reads six index bits. The tables repeat, so the stray ones do not matter.
            let bitmap = _mm512_broadcast_i64x4(__m256i::load(&set.bitmap));
            let row = _mm512_permutexvar_epi8(_mm512_srli_epi16::<3>(bytes), bitmap);
            let bits = _mm512_set1_epi64(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
            _mm512_test_epi8_mask(row, _mm512_permutexvar_epi8(bytes, bits))
        }
    }

    #[inline(always)]
    fn members16(self, set: &ByteSet, bytes: &[u8; 16]) -> u16 {
        // SAFETY: only `run` makes this kernel.
        unsafe { !vector::non_members(set, __m128i::load(bytes)) as u16 }
    }

    #[inline(always)]
    fn prefetch<T>(self, item: *const T) {
        vector::prefetch(item);
    }

    #[inline(always)]
    fn padded(self, bytes: &[u8]) -> Block {
        let present = !(u64::MAX << bytes.len().min(63));
        // SAFETY: only `run` makes this kernel, and a masked load touches only `bytes`.
        unsafe { std::mem::transmute(_mm512_maskz_loadu_epi8(present, bytes.as_ptr().cast())) }
    }
}
