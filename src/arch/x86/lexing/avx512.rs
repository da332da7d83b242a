//! `Lexing` for AVX-512.

use super::wide::Wide512;
use super::{call_apart, settled};
use crate::arch::x86::avx512::{Avx512, load, lookup, run, splat};
use crate::arch::x86::intrinsics::*;
use crate::arch::{Block, CodeTable, Lexing, Routine, Words};

impl Lexing for Avx512 {
    type Wide = Wide512;

    #[inline(always)]
    fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
        // SAFETY: only `run` makes this kernel.
        unsafe { call_apart(run::<R, A, B>, a, b) }
    }

    #[inline(always)]
    fn wide(self, words: &Words, first: usize) -> Wide512 {
        // SAFETY: only `run` makes this kernel.
        unsafe { Wide512::load(words, first) }
    }

    #[inline(always)]
    fn equal(self, block: &Block, byte: u8) -> u64 {
        // SAFETY: only `run` makes this kernel.
        settled(unsafe { _mm512_cmpeq_epi8_mask(load(block), splat(byte)) })
    }

    #[inline(always)]
    fn continuations(self, block: &Block) -> u64 {
        // SAFETY: only `run` makes this kernel.
        settled(unsafe { _mm512_cmplt_epi8_mask(load(block), splat(0xC0)) })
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
        unsafe { super::vector::with_code(spans, code) }
    }
}
