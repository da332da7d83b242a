//! What SSSE3 and AVX2 share: the same steps on 16 or on 32 bytes.

use super::intrinsics::*;
use crate::arch::{Block, Kernel, Lexing, Rewriting, Slot, scalar};
use crate::byteset::ByteSet;
use crate::class::Masks;

/// A register of bytes.
///
/// # Safety
/// Every method, and every function generic over this trait, needs a CPU with the register's
/// instruction set.
pub(crate) trait Vector: Copy {
    const BYTES: usize;
    /// `bytes` holds at least `BYTES`.
    unsafe fn load(bytes: &[u8]) -> Self;
    unsafe fn splat(byte: u8) -> Self;
    /// `table[index & 15]` for each byte, or 0 where the index has its top bit set.
    unsafe fn lookup(table: &[u8; 16], index: Self) -> Self;
    unsafe fn add(self, other: Self) -> Self;
    unsafe fn and(self, other: Self) -> Self;
    unsafe fn xor(self, other: Self) -> Self;
    /// Shifts 16-bit lanes, so that each byte's top four bits are left over from its neighbour.
    unsafe fn shift_right_4(self) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    unsafe fn equals(self, other: Self) -> Self;
    unsafe fn signed_above(self, other: Self) -> Self;
    unsafe fn top_bits(self) -> u32;
}

/// Each whitespace byte at the index of its low nibble. No other entry matches its index.
const SPACES: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n\0\0\r\0\0";

/// Moves `last` to 127, so that one signed comparison checks both ends of the range.
#[inline(always)]
pub(super) unsafe fn in_range<V: Vector>(bytes: V, first: u8, last: u8) -> V {
    let bias = 127 - last;
    bytes.add(V::splat(bias)).signed_above(V::splat(first + bias - 1))
}

#[inline(always)]
pub(super) unsafe fn classes<V: Vector>(bytes: V) -> [u32; 4] {
    let letter = in_range(bytes.or(V::splat(0x20)), b'a', b'z');
    let alpha = letter.or(bytes.equals(V::splat(b'_')));
    let digit = in_range(bytes, b'0', b'9');
    let space = V::lookup(&SPACES, bytes).equals(bytes);
    [alpha.top_bits(), digit.top_bits(), space.top_bits(), bytes.top_bits()]
}

/// For each byte, the bit that stands for its high nibble in a row of `ByteSet::nibble_rows`.
#[inline(always)]
pub(super) unsafe fn row_bit<V: Vector>(bytes: V) -> V {
    const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
    V::lookup(&BITS, bytes.shift_right_4().and(V::splat(15)))
}

#[inline(always)]
pub(super) unsafe fn non_members<V: Vector>(set: &ByteSet, bytes: V) -> u32 {
    let [ascii, high] = &set.nibble_rows;
    let row = V::lookup(ascii, bytes).or(V::lookup(high, bytes.xor(V::splat(0x80))));
    row.and(row_bit(bytes)).equals(V::splat(0)).top_bits()
}

#[inline(always)]
unsafe fn ascii_non_members<V: Vector>(rows: &[u8; 16], bytes: V) -> u32 {
    V::lookup(rows, bytes).and(row_bit(bytes)).equals(V::splat(0)).top_bits()
}

/// One register's part of a mask. Volatile, or the compiler would spend shuffles on merging stores.
#[inline(always)]
pub(super) unsafe fn store_piece<V: Vector>(piece: *mut u8, mask: u32) {
    match V::BYTES {
        16 => piece.cast::<u16>().write_volatile(mask as u16),
        _ => piece.cast::<u32>().write_volatile(mask),
    }
}

/// Applies a step to each register of a block, and joins the masks that it gives.
macro_rules! over_block {
    ($block:expr, |$bytes:ident| $masks:expr) => {{
        let mut joined = [0; _];
        for at in (0..64).step_by(<Self as VectorKernel>::Register::BYTES) {
            let $bytes = <Self as VectorKernel>::Register::load(&$block[at..]);
            joined = append(joined, $masks, at);
        }
        joined
    }};
}
#[cfg(feature = "sql")]
pub(super) use over_block;

#[inline(always)]
pub(super) fn append<const N: usize>(joined: [u64; N], masks: [u32; N], at: usize) -> [u64; N] {
    core::array::from_fn(|index| joined[index] | u64::from(masks[index]) << at)
}

#[inline(always)]
pub(super) fn prefetch<T>(item: *const T) {
    // SAFETY: every kernel here has SSE, and a prefetch changes nothing that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(item.cast()) }
}

/// # Safety
/// The CPU has PCLMULQDQ.
#[inline(always)]
pub(super) unsafe fn prefix_xor(mask: u64) -> u64 {
    let product = _mm_clmulepi64_si128::<0>(_mm_set_epi64x(0, mask as i64), _mm_set1_epi8(-1));
    core::mem::transmute::<__m128i, [u64; 2]>(product)[0]
}

/// A kernel on `Register`s.
///
/// # Safety
/// A value of the type exists only on a CPU that has the register's instructions, and PCLMULQDQ if
/// it says so.
pub(crate) unsafe trait VectorKernel: Copy {
    type Register: Vector;
    const HAS_CARRYLESS_MULTIPLY: bool;
}

impl<K: VectorKernel + Lexing + Rewriting> Kernel for K {
    #[inline(always)]
    fn classes(self, block: &Block) -> [u64; 4] {
        // SAFETY: see `VectorKernel`.
        unsafe { over_block!(block, |bytes| classes(bytes)) }
    }

    #[inline(always)]
    fn store_classes(self, block: &Block, out: &mut impl Slot<Masks>) {
        let out = core::ptr::from_mut(out).cast::<u8>();
        for at in (0..64).step_by(K::Register::BYTES) {
            // SAFETY: see `VectorKernel`. Each piece is aligned and within `out`.
            unsafe {
                let masks = classes(K::Register::load(&block[at..]));
                for (class, mask) in masks.into_iter().enumerate() {
                    store_piece::<K::Register>(out.add(class * 8 + at / 8), mask);
                }
            }
        }
    }

    #[inline(always)]
    fn members(self, set: &ByteSet, block: &Block) -> u64 {
        // SAFETY: see `VectorKernel`.
        unsafe { !over_block!(block, |bytes| [non_members(set, bytes)])[0] }
    }

    #[inline(always)]
    fn ascii_members(self, set: &ByteSet, block: &Block) -> u64 {
        // SAFETY: see `VectorKernel`.
        unsafe { !over_block!(block, |bytes| [ascii_non_members(&set.nibble_rows[0], bytes)])[0] }
    }

    #[inline(always)]
    fn members16(self, set: &ByteSet, bytes: &[u8; 16]) -> u16 {
        // SAFETY: see `VectorKernel`. AVX2 includes SSSE3.
        !unsafe { non_members(set, __m128i::load(bytes)) as u16 }
    }

    #[inline(always)]
    fn prefix_xor(self, mask: u64) -> u64 {
        if K::HAS_CARRYLESS_MULTIPLY {
            // SAFETY: see `VectorKernel`.
            unsafe { prefix_xor(mask) }
        } else {
            scalar::prefix_xor(mask)
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, item: *const T) {
        prefetch(item);
    }
}
