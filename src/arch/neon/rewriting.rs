//! `Rewriting` for NEON.

use std::arch::aarch64::*;

use super::{Neon, bit_mask, load2};
use crate::arch::squeeze::by_shuffles;
use crate::arch::{Block, Half, LetterPairs, Rewriting, Squeezed, halves};

impl Rewriting for Neon {
    #[inline(always)]
    fn pick(self, pairs: &LetterPairs, block: &Block, thirds: &Block, starts: u64) -> u64 {
        // SAFETY: only `run` makes this kernel, and the table has 16 bytes.
        unsafe {
            let table = vld1q_u8(pairs.0.as_ptr());
            let passes = |first, third| {
                let wanted = vqtbl1q_u8(table, vandq_u8(first, vdupq_n_u8(15)));
                vceqq_u8(wanted, vorrq_u8(third, vdupq_n_u8(0x20)))
            };
            let half = |at: usize| {
                let (firsts, thirds) = (load2(halves(block)[at]), load2(halves(thirds)[at]));
                [passes(firsts[0], thirds[0]), passes(firsts[1], thirds[1])]
            };
            bit_mask(half(0), half(1)) & starts
        }
    }

    #[inline(always)]
    fn squeeze(self, bytes: &Half, kept: u32, spaced: Option<u32>, out: &mut Squeezed) -> usize {
        by_shuffles(
            bytes,
            kept,
            spaced,
            out,
            #[inline(always)]
            // SAFETY: only `run` makes this kernel, and each load is within its array.
            |bytes, order| unsafe {
                let (bytes, order) = (vld1q_u8(bytes.as_ptr().cast()), vld1_u8(order.as_ptr()));
                std::mem::transmute::<uint8x8_t, [u8; 8]>(vqtbl1_u8(bytes, order))
            },
        )
    }
}
