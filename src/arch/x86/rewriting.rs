//! `Rewriting` for the x86 kernels.

use super::avx2::Avx2;
use super::avx512::{Avx512, load, splat};
use super::intrinsics::*;
use super::ssse3::Ssse3;
use super::vector::{Vector, VectorKernel, in_range};
use crate::arch::squeeze::by_shuffles;
use crate::arch::{BLOCK, Block, HALF, Half, LetterPairs, RareBytes, Rewriting, Squeezed};
use crate::support::const_table;

/// For each byte of a register, the byte of a mask that has its bit, and that bit.
static MASK_BYTES: [u8; 32] = const_table!(byte in ..32 => byte as u8 / 8);
static MASK_BITS: [u8; 32] = const_table!(byte in ..32 => 1 << (byte % 8));

/// Applies a step to each register of half a block. It gets the bytes, and 0xFF for each that the mask has.
macro_rules! over_half {
    ($half:ident, $mask:ident, $splat_32:ident, $shuffle:ident, |$bytes:ident, $chosen:ident| $step:expr) => {{
        let mut result = *$half;
        for at in (0..HALF).step_by(Register::BYTES) {
            let ($bytes, bits) = (Register::load(&$half[at..]), Register::load(&MASK_BITS));
            let $chosen = $shuffle($splat_32(($mask >> at) as i32), Register::load(&MASK_BYTES))
                .and(bits)
                .equals(bits);
            result[at..].as_mut_ptr().cast::<Register>().write_unaligned($step);
        }
        result
    }};
}

#[inline(always)]
unsafe fn rare_bytes<V: Vector>(blocks: &[Block]) -> RareBytes {
    /// The low and the high nibble of a byte each give some bits, and the byte has those that both give.
    const LOW: [u8; 16] = const_table!(low in ..16 => bits_of_rare_bytes(low, 16));
    const HIGH: [u8; 16] = const_table!(high in ..16 => bits_of_rare_bytes(16 * high, 1));
    let (mut found, mut any) = (V::splat(0), V::splat(0));
    for block in blocks {
        for at in (0..BLOCK).step_by(V::BYTES) {
            let bytes = V::load(&block[at..]);
            let high = V::lookup(&HIGH, bytes.shift_right_4().and(V::splat(15)));
            (found, any) = (found.or(V::lookup(&LOW, bytes).and(high)), any.or(bytes));
        }
    }
    // Each addition brings the next bit to the top.
    let (twice, four_times) = (found.add(found), found.add(found).add(found.add(found)));
    RareBytes {
        backslash: found.top_bits() != 0,
        dollar_or_hash: twice.top_bits() != 0,
        control: four_times.top_bits() != 0,
        high: four_times.add(four_times).or(any).top_bits() != 0,
    }
}

/// The bits that any of 16 bytes has, from `first` on and `step` apart, if it is ASCII.
const fn bits_of_rare_bytes(first: usize, step: usize) -> u8 {
    let (mut bits, mut byte) = (0, first);
    while byte < first + 16 * step && byte < 0x80 {
        bits |= match byte as u8 {
            b'\\' => 0x80,
            b'#' | b'$' => 0x40,
            ..b' ' => 0x20,
            0x7F => 0x10,
            _ => 0,
        };
        byte += step;
    }
    bits
}

macro_rules! rewriting {
    ($kernel:ident, $splat_32:ident, $shuffle:ident) => {
        impl Rewriting for $kernel {
            #[inline(always)]
            fn with_byte(self, half: &Half, mask: u32, byte: u8) -> Half {
                type Register = <$kernel as VectorKernel>::Register;
                // SAFETY: the kernel proves the instructions, and each register lies within the half.
                unsafe {
                    over_half!(half, mask, $splat_32, $shuffle, |bytes, chosen| bytes
                        .xor(bytes.xor(Register::splat(byte)).and(chosen)))
                }
            }

            #[inline(always)]
            fn in_lower_case(self, half: &Half, kept: u32) -> Half {
                type Register = <$kernel as VectorKernel>::Register;
                // SAFETY: as above.
                unsafe {
                    over_half!(half, kept, $splat_32, $shuffle, |bytes, kept| {
                        let capitals =
                            in_range(bytes, b'A', b'Z').and(kept.xor(Register::splat(0xFF)));
                        bytes.or(capitals.and(Register::splat(0x20)))
                    })
                }
            }

            #[inline(always)]
            fn rare_bytes(self, blocks: &[Block]) -> RareBytes {
                // SAFETY: the kernel proves the instructions.
                unsafe { rare_bytes::<<$kernel as VectorKernel>::Register>(blocks) }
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
                bytes: &Half,
                kept: u32,
                spaced: Option<u32>,
                out: &mut Squeezed,
            ) -> usize {
                by_shuffles(
                    bytes,
                    kept,
                    spaced,
                    out,
                    #[inline(always)]
                    // SAFETY: both kernels have SSSE3, and any 16 bytes are a register.
                    |bytes, order| unsafe {
                        let [low, high] = bytes.map(i64::from_le_bytes);
                        let bytes = _mm_set_epi64x(high, low);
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
    fn with_byte(self, half: &Half, mask: u32, byte: u8) -> Half {
        // SAFETY: only `run` makes this kernel, and a register is any 32 bytes.
        unsafe { std::mem::transmute(_mm256_mask_set1_epi8(__m256i::load(half), mask, byte as i8)) }
    }

    #[inline(always)]
    fn in_lower_case(self, half: &Half, kept: u32) -> Half {
        // SAFETY: as above.
        unsafe {
            let bytes = __m256i::load(half);
            let capitals = in_range(bytes, b'A', b'Z').and(Vector::splat(0x20));
            std::mem::transmute(_mm256_mask_add_epi8(bytes, !kept, bytes, capitals))
        }
    }

    #[inline(always)]
    fn rare_bytes(self, blocks: &[Block]) -> RareBytes {
        // SAFETY: only `run` makes this kernel, whose features include AVX2.
        unsafe { rare_bytes::<__m256i>(blocks) }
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

    /// Each byte first gets a space before it, which fills a register.
    #[inline(always)]
    fn squeeze(self, bytes: &Half, kept: u32, spaced: Option<u32>, out: &mut Squeezed) -> usize {
        // SAFETY: only `run` makes this kernel, and `out` has room for a register. The compressing merges
        // and does not zero, since Bochs 2.7 writes no byte when the mask is full.
        unsafe {
            let (bytes, out) = (__m256i::load(bytes), out.as_mut_ptr());
            let Some(spaced) = spaced else {
                _mm256_storeu_si256(out.cast(), _mm256_mask_compress_epi8(bytes, kept, bytes));
                return kept.count_ones() as usize;
            };
            let words = _mm512_slli_epi16::<8>(_mm512_cvtepu8_epi16(bytes));
            let pairs = _mm512_or_si512(words, _mm512_set1_epi16(b' '.into()));
            let wanted = on_even_bits(spaced) | on_even_bits(kept) << 1;
            _mm512_storeu_si512(out.cast(), _mm512_mask_compress_epi8(pairs, wanted, pairs));
            wanted.count_ones() as usize
        }
    }
}

/// A carryless square moves bit n to bit 2n, so 0b111 becomes 0b10101.
#[inline(always)]
unsafe fn on_even_bits(bits: u32) -> u64 {
    let bits = _mm_cvtsi32_si128(bits as i32);
    std::mem::transmute::<__m128i, [u64; 2]>(_mm_clmulepi64_si128::<0>(bits, bits))[0]
}
