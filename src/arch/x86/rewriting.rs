//! `Rewriting` for the x86 kernels.

use super::avx2::Avx2;
use super::avx512::{Avx512, load, splat};
use super::intrinsics::*;
use super::ssse3::Ssse3;
use super::vector::{Vector, VectorKernel};
use crate::arch::squeeze::by_shuffles;
use crate::arch::{BLOCK, Block, LetterPairs, Rewriting, Squeezed};
use crate::support::const_table;

/// For each byte of a register, the byte of a mask that has its bit, and that bit.
static MASK_BYTES: [u8; 32] = const_table!(byte in ..32 => byte as u8 / 8);
static MASK_BITS: [u8; 32] = const_table!(byte in ..32 => 1 << (byte % 8));

macro_rules! rewriting {
    ($kernel:ident, $splat_32:ident, $shuffle:ident) => {
        impl Rewriting for $kernel {
            #[inline(always)]
            fn bytes_of(self, mask: u64) -> Block {
                type Register = <$kernel as VectorKernel>::Register;
                let mut block = [0; BLOCK];
                for at in (0..BLOCK).step_by(Register::BYTES) {
                    // SAFETY: the kernel proves the instructions, and a register fits from `at` on.
                    unsafe {
                        let (bytes, bits) =
                            (Register::load(&MASK_BYTES), Register::load(&MASK_BITS));
                        let part =
                            $shuffle($splat_32((mask >> at) as i32), bytes).and(bits).equals(bits);
                        block[at..].as_mut_ptr().cast::<Register>().write_unaligned(part);
                    }
                }
                block
            }

            #[inline(always)]
            fn pick(self, pairs: &LetterPairs, block: &Block, thirds: &Block, starts: u64) -> u64 {
                type Register = <$kernel as VectorKernel>::Register;
                let mut picked = 0;
                for at in (0..BLOCK).step_by(Register::BYTES) {
                    // SAFETY: the kernel proves the instructions.
                    picked |= u64::from(unsafe {
                        let third = Register::load(&thirds[at..]).or(Vector::splat(0x20));
                        Register::lookup(&pairs.0, Register::load(&block[at..]))
                            .equals(third)
                            .top_bits()
                    }) << at;
                }
                picked & starts
            }

            #[inline(always)]
            fn squeeze(
                self,
                block: &Block,
                kept: u64,
                spaced: Option<u64>,
                out: &mut Squeezed,
            ) -> usize {
                by_shuffles(
                    block,
                    kept,
                    spaced,
                    out,
                    #[inline(always)]
                    // SAFETY: both kernels have SSSE3, and any 16 bytes are a register.
                    |bytes, order| unsafe {
                        let spaces = i64::from_le_bytes([b' '; 8]);
                        let bytes = _mm_set_epi64x(spaces, i64::from_le_bytes(*bytes));
                        std::mem::transmute::<__m128i, [[u8; 8]; 2]>(_mm_shuffle_epi8(
                            bytes,
                            __m128i::load(order),
                        ))[0]
                    },
                )
            }
        }
    };
}

rewriting!(Ssse3, _mm_set1_epi32, _mm_shuffle_epi8);
rewriting!(Avx2, _mm256_set1_epi32, _mm256_shuffle_epi8);

impl Rewriting for Avx512 {
    #[inline(always)]
    fn bytes_of(self, mask: u64) -> Block {
        // SAFETY: only `run` makes this kernel, and a register is a block of bytes.
        unsafe { std::mem::transmute(_mm512_movm_epi8(mask)) }
    }

    #[inline(always)]
    fn pick(self, pairs: &LetterPairs, block: &Block, thirds: &Block, starts: u64) -> u64 {
        // SAFETY: only `run` makes this kernel.
        unsafe {
            let table = _mm512_broadcast_i32x4(__m128i::load(&pairs.0));
            let thirds = _mm512_or_si512(load(thirds), splat(0x20));
            _mm512_cmpeq_epi8_mask(_mm512_shuffle_epi8(table, load(block)), thirds) & starts
        }
    }

    /// For spaces, each half of the block first gets one before every byte, and so fills a register.
    #[inline(always)]
    fn squeeze(self, block: &Block, kept: u64, spaced: Option<u64>, out: &mut Squeezed) -> usize {
        // SAFETY: only `run` makes this kernel. Each store is of 64 bytes, after at most 64.
        unsafe {
            let Some(spaced) = spaced else { return compress(load(block), kept, out.as_mut_ptr()) };
            let mut length = 0;
            for at in [0, BLOCK / 2] {
                let words = _mm512_cvtepu8_epi16(__m256i::load(&block[at..]));
                let pairs = _mm512_or_si512(_mm512_slli_epi16::<8>(words), _mm512_set1_epi16(0x20));
                let wanted =
                    on_even_bits((spaced >> at) as u32) | on_even_bits((kept >> at) as u32) << 1;
                length += compress(pairs, wanted, out.as_mut_ptr().add(length));
            }
            length
        }
    }
}

/// # Safety
/// The CPU has AVX-512, and `out` has room for 64 bytes.
#[inline(always)]
unsafe fn compress(bytes: __m512i, kept: u64, out: *mut u8) -> usize {
    // Merging, not zeroing: Bochs 2.7 writes no byte when the mask is full.
    _mm512_storeu_si512(out.cast(), _mm512_mask_compress_epi8(bytes, kept, bytes));
    kept.count_ones() as usize
}

/// A carryless square moves bit n to bit 2n, so 0b111 becomes 0b10101.
#[inline(always)]
unsafe fn on_even_bits(bits: u32) -> u64 {
    let bits = _mm_cvtsi32_si128(bits as i32);
    std::mem::transmute::<__m128i, [u64; 2]>(_mm_clmulepi64_si128::<0>(bits, bits))[0]
}
