//! `Lexing` for SSSE3 and AVX2: the same steps on 16 or on 32 bytes.

use super::call_apart;
use super::wide::{Wide128, Wide256};
use crate::arch::positions::by_sixteens;
use crate::arch::settled;
use crate::arch::x86::intrinsics::*;
use crate::arch::x86::vector::{Vector, VectorKernel, append, over_block, row_bit, store_piece};
use crate::arch::x86::{avx2, ssse3};
use crate::arch::{BLOCK, Block, ByteTable, CodeTable, Lexing, Planes, Routine, Words};
use crate::support::const_table;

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

/// A look-up covers 16 entries, and gives 0 for an index that is negative. Each row is therefore
/// looked up with the byte less the row's start, and holds its difference from the row before. For
/// `A` in row 4, rows 0 to 4 answer, and their differences add up to its entry.
#[inline(always)]
unsafe fn translated<V: Vector>(table: &ByteTable, bytes: V) -> V {
    let (mut index, mut entries) = (bytes, V::splat(0));
    for row in &table.row_differences {
        entries = entries.xor(V::lookup(row, index));
        index = index.add(V::splat(16_u8.wrapping_neg()));
    }
    let is_high = V::splat(0).signed_above(bytes);
    entries.xor(entries.xor(bytes).and(is_high))
}

/// For each 16 bytes of a stretch, the offset of the first, as a register of words. A load is cheaper
/// than a broadcast.
static FIRST_OFFSETS: [__m256i; 4 * Words::BLOCKS] = const_table!(group in ..4 * Words::BLOCKS =>
    // SAFETY: both types are 32 bytes of plain data.
    unsafe { std::mem::transmute::<[u16; 16], __m256i>([16 * group as u16; 16]) });

/// Writes the words of `base` plus each of the register's bytes.
///
/// # Safety
/// The CPU has SSSE3, and `offsets` has room for 16.
#[inline(always)]
unsafe fn store_offsets_128(positions: __m128i, base: &__m256i, offsets: *mut u16) {
    let base = *std::ptr::from_ref(base).cast::<__m128i>();
    let (zero, offsets) = (_mm_setzero_si128(), offsets.cast::<__m128i>());
    _mm_storeu_si128(offsets, _mm_add_epi16(_mm_unpacklo_epi8(positions, zero), base));
    _mm_storeu_si128(offsets.add(1), _mm_add_epi16(_mm_unpackhi_epi8(positions, zero), base));
}

/// # Safety
/// As for `store_offsets_128`, with AVX2.
#[inline(always)]
unsafe fn store_offsets_256(positions: __m128i, base: &__m256i, offsets: *mut u16) {
    _mm256_storeu_si256(offsets.cast(), _mm256_add_epi16(_mm256_cvtepu8_epi16(positions), *base));
}

macro_rules! lexing {
    ($module:ident::$kernel:ident, $wide:ident, $store_offsets:ident, $has_bit_count:literal $(, $more:item)?) => {
        impl Lexing for $module::$kernel {
            type Wide = $wide;
            $($more)?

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

            #[inline(always)]
            fn equal(self, block: &Block, byte: u8) -> u64 {
                // SAFETY: see `VectorKernel`.
                unsafe {
                    over_block!(block, |bytes| [bytes.equals(Vector::splat(byte)).top_bits()])[0]
                }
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
            fn store_code_bits(
                self,
                table: &CodeTable,
                block: &Block,
                planes: &mut Planes,
                index: usize,
            ) {
                for at in (0..64).step_by(<Self as VectorKernel>::Register::BYTES) {
                    // SAFETY: see `VectorKernel`. Each piece is aligned and within a word.
                    unsafe {
                        for (plane, bits) in planes.iter_mut().zip(code_bits(
                            table,
                            <Self as VectorKernel>::Register::load(&block[at..]),
                        )) {
                            let word = std::ptr::from_mut(plane.at_mut(index)).cast::<u8>();
                            store_piece::<<Self as VectorKernel>::Register>(word.add(at / 8), bits);
                        }
                    }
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
                let bases =
                    &FIRST_OFFSETS.as_chunks::<4>().0[usize::from(base) / 64 % Words::BLOCKS];
                by_sixteens(
                    mask,
                    $has_bit_count,
                    #[inline(always)]
                    // SAFETY: the kernel proves the instructions. Each store is of 16 items, after
                    // at most 48.
                    |first, low, high, count| unsafe {
                        let positions =
                            _mm_loadl_epi64(low.as_ptr().cast()).or(__m128i::load(high));
                        $store_offsets(positions, &bases[first / 16], offsets.add(count));
                        if let Some((block, bytes)) = bytes {
                            let marked =
                                _mm_shuffle_epi8(__m128i::load(&block[first..]), positions);
                            _mm_storeu_si128(bytes.add(count).cast(), marked);
                        }
                    },
                )
            }

            #[inline(always)]
            fn translate(self, table: &ByteTable, block: &mut Block) {
                type Register = <$module::$kernel as VectorKernel>::Register;
                for part in block.chunks_exact_mut(Register::BYTES) {
                    // SAFETY: the kernel proves the instructions, and the part fills a register.
                    unsafe {
                        let entries = translated(table, Register::load(part));
                        part.as_mut_ptr().cast::<Register>().write_unaligned(entries);
                    }
                }
            }
        }
    };
}

lexing!(ssse3::Ssse3, Wide128, store_offsets_128, false);
lexing!(avx2::Avx2, Wide256, store_offsets_256, true, super::write_record_256!(););
