//! AVX-512: a whole block in one register. Asking for VBMI2 leaves out the early CPUs that slow
//! their clock for it.

use super::intrinsics::*;
use super::vector::{self, Vector};
use super::wide::Wide512;
use crate::arch::{Block, CodeTable, Kernel, Routine, Words};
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
unsafe fn splat(byte: u8) -> __m512i {
    _mm512_set1_epi8(byte as i8)
}

/// The first class is in the top bit. Top bits and tests go to different execution ports.
const CLASSES: [u8; 128] = const_table!(byte in ..128 => class_bits(byte as u8).reverse_bits());

impl Kernel for Avx512 {
    type Wide = Wide512;

    #[inline(always)]
    fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
        self.call::<R, A, B>(a, b)
    }

    #[inline(always)]
    fn wide(self, words: &Words, first: usize) -> Wide512 {
        // SAFETY: only `run` makes this kernel.
        unsafe { Wide512::load(words, first) }
    }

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
    fn equal(self, block: &Block, byte: u8) -> u64 {
        // SAFETY: only `run` makes this kernel.
        vector::settled(unsafe { _mm512_cmpeq_epi8_mask(load(block), splat(byte)) })
    }

    #[inline(always)]
    fn continuations(self, block: &Block) -> u64 {
        // SAFETY: only `run` makes this kernel.
        vector::settled(unsafe { _mm512_cmplt_epi8_mask(load(block), splat(0xC0)) })
    }

    #[inline(always)]
    fn code_bits(self, table: &CodeTable, block: &Block) -> [u64; 6] {
        // SAFETY: only `run` makes this kernel.
        unsafe {
            let bytes = load(block);
            // Bit 6 tells a lead byte from a continuation, and a shift makes it bit 5.
            let lead = _mm512_and_si512(_mm512_srli_epi16::<1>(bytes), splat(0x20));
            let (codes, is_high) = (lookup(&table.ascii, bytes), _mm512_movepi8_mask(bytes));
            let codes = _mm512_mask_sub_epi8(codes, is_high, splat(CodeTable::CONTINUATION), lead);
            let mut masks = [0; 6];
            for (bit, mask) in masks.iter_mut().enumerate() {
                *mask = _mm512_test_epi8_mask(codes, splat(1 << bit));
            }
            masks
        }
    }

    #[inline(always)]
    fn prefix_xor(self, mask: u64) -> u64 {
        // SAFETY: only `run` makes this kernel.
        unsafe { vector::prefix_xor(mask) }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn write_spans<'a>(
        self,
        spans: &mut impl crate::arch::Source<'a>,
        tags: &crate::arch::TagTable,

        out: &mut crate::arch::Output<'_, crate::arch::Span>,
    ) {
        while let Some(spans) = spans.next_spans() {
            // SAFETY: only `run` makes this kernel.
            unsafe { super::avx512_spans::write_spans(spans, tags, out) }
        }
    }

    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn with_code(self, spans: &[crate::arch::Span], code: i32) -> u64 {
        // SAFETY: only `run` makes this kernel.
        unsafe { super::avx2::with_code(spans, code) }
    }

    #[inline(always)]
    fn prefetch<T>(self, item: *const T) {
        vector::prefetch(item);
    }
}
