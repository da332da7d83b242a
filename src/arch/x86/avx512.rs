//! AVX-512: a whole block in one register. Asking for VBMI2 leaves out the early CPUs that slow
//! their clock for it.

use super::intrinsics::*;
use super::vector::{self, Vector};
use crate::arch::{Block, Kernel};
use crate::byteset::ByteSet;
use crate::class::class_bits;
use crate::support::const_table;

kernel!(Avx512 requires
    "avx512f", "avx512bw", "avx512vl", "avx512cd", "avx512vbmi", "avx512vbmi2", "avx512vpopcntdq",
    "avx2", "fma", "f16c", "bmi1", "bmi2", "lzcnt", "popcnt", "pclmulqdq");

#[inline(always)]
pub(super) unsafe fn load(block: &Block) -> __m512i {
    _mm512_loadu_si512(block.as_ptr().cast())
}

/// `table[byte]` for ASCII, and DEL's entry for the rest.
#[inline(always)]
pub(super) unsafe fn lookup(table: &[u8; 128], bytes: __m512i) -> __m512i {
    let halves = table.as_chunks().0;
    _mm512_permutex2var_epi8(load(&halves[0]), _mm512_min_epu8(bytes, splat(127)), load(&halves[1]))
}

#[inline(always)]
pub(super) unsafe fn splat(byte: u8) -> __m512i {
    _mm512_set1_epi8(byte as i8)
}

/// The first class is in the top bit. Top bits and tests go to different execution ports.
const CLASSES: [u8; 128] = const_table!(byte in ..128 => class_bits(byte as u8).reverse_bits());

impl Kernel for Avx512 {
    #[inline(always)]
    fn classes(self, block: &Block) -> [u64; 4] {
        // SAFETY: only `run` makes this kernel.
        unsafe {
            let bytes = load(block);
            let classes = lookup(&CLASSES, bytes);
            [
                _mm512_movepi8_mask(classes),
                _mm512_test_epi8_mask(classes, splat(0x40)),
                _mm512_test_epi8_mask(classes, splat(0x20)),
                _mm512_movepi8_mask(bytes),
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
    fn prefix_xor(self, mask: u64) -> u64 {
        // SAFETY: only `run` makes this kernel.
        unsafe { vector::prefix_xor(mask) }
    }

    #[inline(always)]
    fn prefetch<T>(self, item: *const T) {
        vector::prefetch(item);
    }
}
