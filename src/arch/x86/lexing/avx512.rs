//! `Lexing` for AVX-512.

use super::call_apart;
use super::wide::Wide512;
use crate::arch::settled;
use crate::arch::x86::avx512::{Avx512, load, lookup, run, splat};
use crate::arch::x86::intrinsics::*;
use crate::arch::{BLOCK, Block, ByteTable, CodeTable, Lexing, Routine, Words};
use crate::support::const_table;

impl Lexing for Avx512 {
    type Wide = Wide512;
    super::write_record_256!();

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
            let (codes, is_high) = (lookup(table.ascii(), bytes), _mm512_movepi8_mask(bytes));
            let codes = _mm512_mask_sub_epi8(codes, is_high, splat(CodeTable::CONTINUATION), lead);
            let mut masks = [0; 6];
            for (bit, mask) in masks.iter_mut().enumerate() {
                *mask = _mm512_test_epi8_mask(codes, splat(1 << bit));
            }
            masks
        }
    }

    #[inline(always)]
    fn compress(
        self,
        mask: u64,
        base: u16,
        offsets: &mut [u16; BLOCK],
        bytes: Option<(&Block, &mut Block)>,
    ) -> usize {
        let offsets = offsets.as_mut_ptr();
        let bytes = bytes.map(|(block, bytes)| (block, bytes.as_mut_ptr()));
        const POSITIONS: Block = const_table!(position in ..64 => position as u8);
        let count = mask.count_ones() as usize;
        // SAFETY: only `run` makes this kernel, and at most 64 items are stored.
        unsafe {
            // Merging, not zeroing: Bochs 2.7 writes no byte when the mask is full.
            let positions = _mm512_mask_compress_epi8(load(&POSITIONS), mask, load(&POSITIONS));
            if let Some((block, bytes)) = bytes {
                _mm512_storeu_si512(bytes.cast(), _mm512_permutexvar_epi8(positions, load(block)));
            }
            let base = _mm512_set1_epi16(base as i16);
            let low = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(positions));
            _mm512_storeu_si512(offsets.cast(), _mm512_add_epi16(low, base));
            // Few blocks have over 32 tokens, so this branch is predicted.
            if count > 32 {
                let high = _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64::<1>(positions));
                _mm512_storeu_si512(offsets.add(32).cast(), _mm512_add_epi16(high, base));
            }
        }
        count
    }

    #[inline(always)]
    fn translate(self, table: &ByteTable, block: &mut Block) {
        // SAFETY: only `run` makes this kernel, and the block fills a register.
        unsafe {
            let (bytes, entries) = (load(block), lookup(table.ascii(), load(block)));
            let entries = _mm512_mask_mov_epi8(entries, _mm512_movepi8_mask(bytes), bytes);
            _mm512_storeu_si512(block.as_mut_ptr().cast(), entries)
        }
    }
}
