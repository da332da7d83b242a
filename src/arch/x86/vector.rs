//! What SSSE3 and AVX2 share: the same steps on 16 or on 32 bytes.

use super::intrinsics::*;
use crate::arch::{
    Block, CodeTable, Kernel, Planes, Routine, Slot, Span, Wide, Words, scalar, spans,
};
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
unsafe fn in_range<V: Vector>(bytes: V, first: u8, last: u8) -> V {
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
unsafe fn row_bit<V: Vector>(bytes: V) -> V {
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

/// One register's part of a mask. Volatile, or the compiler would spend shuffles on merging stores.
#[inline(always)]
unsafe fn store_piece<V: Vector>(piece: *mut u8, mask: u32) {
    match V::BYTES {
        16 => piece.cast::<u16>().write_volatile(mask as u16),
        _ => piece.cast::<u32>().write_volatile(mask),
    }
}

/// Applies a step to each register of a block, and joins the masks that it gives.
macro_rules! over_block {
    ($block:expr, |$bytes:ident| $masks:expr) => {{
        let mut joined = [0; _];
        for at in (0..64).step_by(K::Register::BYTES) {
            let $bytes = K::Register::load(&$block[at..]);
            joined = append(joined, $masks, at);
        }
        joined
    }};
}

#[inline(always)]
fn append<const N: usize>(joined: [u64; N], masks: [u32; N], at: usize) -> [u64; N] {
    std::array::from_fn(|index| joined[index] | u64::from(masks[index]) << at)
}

#[inline(always)]
pub(super) fn prefetch<T>(item: *const T) {
    // SAFETY: every kernel here has SSE, and a prefetch changes nothing that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(item.cast()) }
}

/// Hides where a mask came from. The compiler would otherwise move the logic on it back into
/// vector registers, and pay for each result with another trip out of them.
#[inline(always)]
pub(super) fn settled(mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    let mut mask = mask;
    // SAFETY: no instruction.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::asm!("/* {} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags));
    }
    mask
}

/// # Safety
/// The CPU has PCLMULQDQ.
#[inline(always)]
pub(super) unsafe fn prefix_xor(mask: u64) -> u64 {
    let product = _mm_clmulepi64_si128::<0>(_mm_set_epi64x(0, mask as i64), _mm_set1_epi8(-1));
    std::mem::transmute::<__m128i, [u64; 2]>(product)[0]
}

/// A kernel on `Register`s.
///
/// # Safety
/// A value of the type exists only on a CPU that has the register's instructions, and PCLMULQDQ if
/// it says so.
pub(crate) unsafe trait VectorKernel: Copy {
    #[cfg(target_pointer_width = "64")]
    type Register: Vector + crate::arch::lanes::Lanes;
    #[cfg(not(target_pointer_width = "64"))]
    type Register: Vector;
    type Masks: Wide;
    const HAS_CARRYLESS_MULTIPLY: bool;

    fn masks(self, words: &Words, first: usize) -> Self::Masks;
    fn enter<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output;

    #[inline(always)]
    fn spans_with_code(self, spans: &[Span], code: i32) -> u64 {
        spans::with_code(spans, code)
    }
}

impl<K: VectorKernel> Kernel for K {
    type Wide = K::Masks;

    #[inline(always)]
    fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output {
        self.enter::<R, A, B>(a, b)
    }

    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn write_spans<'a>(
        self,
        spans: &mut impl crate::arch::Source<'a>,
        tags: &crate::arch::TagTable,
        out: &mut crate::arch::Output<'_, crate::arch::Span>,
    ) {
        // SAFETY: see `VectorKernel`.
        unsafe { crate::arch::lanes::write_spans::<K::Register>(spans, tags, out) }
    }

    #[inline(always)]
    fn with_code(self, spans: &[Span], code: i32) -> u64 {
        self.spans_with_code(spans, code)
    }

    #[inline(always)]
    fn wide(self, words: &Words, first: usize) -> K::Masks {
        self.masks(words, first)
    }

    #[inline(always)]
    fn classes(self, block: &Block) -> [u64; 4] {
        // SAFETY: see `VectorKernel`.
        unsafe { over_block!(block, |bytes| classes(bytes)) }
    }

    #[inline(always)]
    fn store_classes(self, block: &Block, out: &mut impl Slot<Masks>) {
        let out = std::ptr::from_mut(out).cast::<u8>();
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
        for at in (0..64).step_by(K::Register::BYTES) {
            // SAFETY: see `VectorKernel`. Each piece is aligned and within a word.
            unsafe {
                for (plane, bits) in
                    planes.iter_mut().zip(code_bits(table, K::Register::load(&block[at..])))
                {
                    let word = std::ptr::from_mut(plane.at_mut(index)).cast::<u8>();
                    store_piece::<K::Register>(word.add(at / 8), bits);
                }
            }
        }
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
