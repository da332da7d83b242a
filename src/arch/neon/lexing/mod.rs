//! `Lexing` for NEON.

mod wide;

use std::arch::aarch64::*;

use self::wide::Wide128;
use super::{Neon, bit_mask, load2, run, test};
use crate::arch::positions::by_sixteens;
use crate::arch::{BLOCK, Block, ByteTable, CodeTable, Lexing, Routine, Words, halves};

#[inline]
#[target_feature(enable = "neon")]
fn code_bits(table: &CodeTable, block: &Block) -> [u64; 6] {
    let ascii = table.ascii().as_ptr();
    // SAFETY: each reads one half of the table.
    let (low, high) = unsafe { (vld1q_u8_x4(ascii), vld1q_u8_x4(ascii.add(64))) };
    let (lead, continuation) = (CodeTable::LEAD, CodeTable::CONTINUATION);
    let by_top_bits =
        vreinterpretq_u8_u32(vdupq_n_u32(u32::from_le_bytes([0, 0, continuation, lead])));
    // An index past 63 changes nothing in a look-up.
    let code = |bytes| {
        let code = vqtbx4q_u8(vqtbl1q_u8(by_top_bits, vshrq_n_u8::<6>(bytes)), low, bytes);
        vqtbx4q_u8(code, high, veorq_u8(bytes, vdupq_n_u8(64)))
    };
    // SAFETY: it reads this block. Each register gets every fourth byte.
    let uint8x16x4_t(a, b, c, d) = unsafe { vld4q_u8(block.as_ptr()) };
    let [a, b, c, d] = [code(a), code(b), code(c), code(d)];
    // Shifts that insert put one bit of four neighbours into a nibble, and narrowing joins two.
    let plane = |bit: u8| {
        let [a, b] = test([a, b], 1 << bit);
        let [c, d] = test([c, d], 1 << bit);
        let four = vsriq_n_u8::<2>(vsriq_n_u8::<1>(d, c), vsriq_n_u8::<1>(b, a));
        let twice = vreinterpretq_u16_u8(vsriq_n_u8::<4>(four, four));
        vget_lane_u64::<0>(vreinterpret_u64_u8(vshrn_n_u16::<4>(twice)))
    };
    [plane(0), plane(1), plane(2), plane(3), plane(4), plane(5)]
}

impl Lexing for Neon {
    type Wide = Wide128;

    #[inline(always)]
    fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
        // SAFETY: only `run` makes this kernel.
        unsafe { run::<R, A, B>(a, b) }
    }

    #[inline(always)]
    fn wide(self, words: &Words, first: usize) -> Wide128 {
        // SAFETY: only `run` makes this kernel.
        unsafe { Wide128::load(words, first) }
    }

    #[inline(always)]
    fn equal(self, block: &Block, byte: u8) -> u64 {
        let [low, high] = halves(block);
        // SAFETY: only `run` makes this kernel.
        unsafe {
            let ([a, b], [c, d], byte) = (load2(low), load2(high), vdupq_n_u8(byte));
            bit_mask([vceqq_u8(a, byte), vceqq_u8(b, byte)], [vceqq_u8(c, byte), vceqq_u8(d, byte)])
        }
    }

    #[inline(always)]
    fn continuations(self, block: &Block) -> u64 {
        let [low, high] = halves(block);
        // SAFETY: only `run` makes this kernel.
        unsafe {
            let ([a, b], [c, d], end) = (load2(low), load2(high), vdupq_n_s8(0xC0_u8 as i8));
            let below = |bytes| vcltq_s8(vreinterpretq_s8_u8(bytes), end);
            bit_mask([below(a), below(b)], [below(c), below(d)])
        }
    }

    #[inline(always)]
    fn code_bits(self, table: &CodeTable, block: &Block) -> [u64; 6] {
        // SAFETY: only `run` makes this kernel.
        unsafe { code_bits(table, block) }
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
        by_sixteens(
            mask,
            false,
            #[inline(always)]
            // SAFETY: only `run` makes this kernel. Each store is of 16 items, after at most 48.
            |first, low, high, count| unsafe {
                let low = vcombine_u8(vld1_u8(low.as_ptr()), vdup_n_u8(0));
                let positions = vorrq_u8(low, vld1q_u8(high.as_ptr()));
                let base = vaddq_u16(vdupq_n_u16(base), vdupq_n_u16(first as u16));
                vst1q_u16(offsets.add(count), vaddw_u8(base, vget_low_u8(positions)));
                vst1q_u16(offsets.add(count + 8), vaddw_high_u8(base, positions));
                if let Some((block, bytes)) = bytes {
                    let sixteen = vld1q_u8(block[first..][..16].as_ptr());
                    vst1q_u8(bytes.add(count), vqtbl1q_u8(sixteen, positions));
                }
            },
        )
    }

    #[inline(always)]
    fn translate(self, table: &ByteTable, block: &mut Block) {
        let ascii = table.ascii().as_ptr();
        // SAFETY: only `run` makes this kernel. Each load reads one half of the table, or one part.
        unsafe {
            let (low, high) = (vld1q_u8_x4(ascii), vld1q_u8_x4(ascii.add(64)));
            for part in block.as_chunks_mut::<16>().0 {
                let bytes = vld1q_u8(part.as_ptr());
                let entries = vqtbx4q_u8(
                    vqtbx4q_u8(bytes, low, bytes),
                    high,
                    veorq_u8(bytes, vdupq_n_u8(64)),
                );
                vst1q_u8(part.as_mut_ptr(), entries);
            }
        }
    }
}
