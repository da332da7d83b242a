//! `Lexing` for SSSE3 and AVX2: the same steps on 16 or on 32 bytes.

use super::wide::{Wide128, Wide256};
use super::{call_apart, settled};
use crate::arch::x86::intrinsics::*;
use crate::arch::x86::vector::{Vector, VectorKernel, append, over_block, row_bit, store_piece};
use crate::arch::x86::{avx2, ssse3};
use crate::arch::{Block, CodeTable, Lexing, Planes, Routine, Words};
#[cfg(target_pointer_width = "64")]
use crate::arch::{Output, Source, Span, TagTable, lanes};

#[inline(always)]
unsafe fn are_continuations<V: Vector>(bytes: V) -> V {
    V::splat(0xC0).signed_above(bytes)
}

#[inline(always)]
unsafe fn code_bits<V: Vector>(table: &CodeTable, bytes: V) -> [u32; 6] {
    let (row_bit, mut found) = (row_bit(bytes), [bytes; 6]);
    for (found, rows) in found.iter_mut().zip(&table.nibble_rows) {
        *found = V::lookup(rows, bytes).and(row_bit).equals(row_bit);
    }
    // So far the bytes past ASCII have no bit. These are `CodeTable::LEAD` and `CONTINUATION`.
    let [a, b, c, d, e, f] = found;
    let (e, f) = (e.or(bytes), f.or(are_continuations(bytes)));
    [a.top_bits(), b.top_bits(), c.top_bits(), d.top_bits(), e.top_bits(), f.top_bits()]
}

/// A span is 32 bytes and starts with its code. A load from 4n bytes before span n thus has that
/// code as its word n, and blends gather eight with no shuffle.
///
/// # Safety
/// The CPU has AVX2.
#[cfg(target_pointer_width = "64")]
#[inline(always)]
pub(super) unsafe fn with_code(spans: &[crate::arch::Span], code: i32) -> u64 {
    let (eights, rest) = spans.as_chunks::<8>();
    let mut found = crate::arch::spans::with_code(rest, code);
    for eight in eights.iter().rev() {
        let first = eight.as_ptr().cast::<u8>();
        macro_rules! two {
            ($span:literal) => {
                _mm256_blend_epi32::<0xAA>(
                    _mm256_loadu_si256(first.add(28 * $span).cast()),
                    _mm256_loadu_si256(first.add(28 * $span + 28).cast()),
                )
            };
        }
        let low = _mm256_blend_epi32::<0xCC>(two!(0), two!(2));
        let codes = _mm256_blend_epi32::<0xF0>(low, _mm256_blend_epi32::<0xCC>(two!(4), two!(6)));
        let equal = _mm256_castsi256_ps(_mm256_cmpeq_epi32(codes, _mm256_set1_epi32(code)));
        found = found << 8 | _mm256_movemask_ps(equal) as u64;
    }
    found
}

macro_rules! lexing {
    ($module:ident::$kernel:ident, $wide:ident; $($extra:item)*) => {
        impl Lexing for $module::$kernel {
            type Wide = $wide;

            #[inline(always)]
            fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
                // SAFETY: the kernel proves the instructions.
                unsafe { call_apart($module::run::<R, A, B>, a, b) }
            }

            #[inline(always)]
            fn wide(self, words: &Words, first: usize) -> $wide {
                // SAFETY: the kernel proves the instructions.
                unsafe { $wide::load(words, first) }
            }

            #[cfg(target_pointer_width = "64")]
            #[inline(always)]
            fn write_spans<'a>(self, spans: &mut impl Source<'a>, tags: &TagTable, out: &mut Output<'_, Span>) {
                // SAFETY: the kernel proves the instructions.
                unsafe { lanes::write_spans::<<Self as VectorKernel>::Register>(spans, tags, out) }
            }

            #[inline(always)]
            fn equal(self, block: &Block, byte: u8) -> u64 {
                // SAFETY: see `VectorKernel`.
                unsafe { over_block!(block, |bytes| [bytes.equals(Vector::splat(byte)).top_bits()])[0] }
            }

            #[inline(always)]
            fn continuations(self, block: &Block) -> u64 {
                // SAFETY: see `VectorKernel`.
                unsafe { over_block!(block, |bytes| [are_continuations(bytes).top_bits()])[0] }
            }

            #[inline(always)]
            fn code_bits(self, table: &CodeTable, block: &Block) -> [u64; 6] {
                // SAFETY: see `VectorKernel`.
                unsafe { over_block!(block, |bytes| code_bits(table, bytes)) }.map(settled)
            }

            #[inline(always)]
            fn store_code_bits(self, table: &CodeTable, block: &Block, planes: &mut Planes, index: usize) {
                for at in (0..64).step_by(<Self as VectorKernel>::Register::BYTES) {
                    // SAFETY: see `VectorKernel`. Each piece is aligned and within a word.
                    unsafe {
                        for (plane, bits) in
                            planes.iter_mut().zip(code_bits(table, <Self as VectorKernel>::Register::load(&block[at..])))
                        {
                            let word = std::ptr::from_mut(plane.at_mut(index)).cast::<u8>();
                            store_piece::<<Self as VectorKernel>::Register>(word.add(at / 8), bits);
                        }
                    }
                }
            }

            $($extra)*
        }
    };
}

lexing!(ssse3::Ssse3, Wide128;);
lexing!(avx2::Avx2, Wide256;
    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn with_code(self, spans: &[Span], code: i32) -> u64 {
        // SAFETY: the kernel proves the instructions.
        unsafe { with_code(spans, code) }
    }
);
