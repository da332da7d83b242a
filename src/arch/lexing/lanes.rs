//! A 32-bit number for each of several tokens, so that one instruction serves them all.

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

/// A token as C's `LsimdToken` has it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub code: i32,
    pub cause: u16,
    pub mode: u16,
    /// A number, since vectors compute it. Rust code reaches the text only by its offset.
    pub address: usize,
    pub length: usize,
    pub line: u32,
    pub column: u32,
}

// The vector kernels write a record as four words.
#[cfg(target_pointer_width = "64")]
const _: () = assert!(size_of::<Record>() == 32 && std::mem::offset_of!(Record, line) == 24);

/// The fields of some records. `start` is added to an address that they share.
pub(crate) struct Fields<L> {
    pub code: L,
    /// With the mode in its upper half.
    pub cause: L,
    pub start: L,
    pub length: L,
    pub line: L,
    pub column: L,
}

/// Like a kernel, a value exists only on a CPU that can work on it, so the functions that make one
/// take another. Each slice has at least `COUNT` items, or the call panics. Sums wrap around.
///
/// # Safety
/// `write` initialises `COUNT` records.
pub(crate) unsafe trait Lanes: Copy {
    const COUNT: usize;

    fn splat(self, number: u32) -> Self;
    fn load(self, numbers: &[u32]) -> Self;
    fn load_signed(self, numbers: &[i32]) -> Self;
    fn load_bytes(self, bytes: &[u8]) -> Self;
    fn load_signed_bytes(self, bytes: &[u8]) -> Self;

    fn store(self, numbers: &mut [u32]);

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    fn over_32(self) -> Self;
    /// `table[self]`, for numbers under `COUNT`.
    fn pick(self, table: &[u32]) -> Self;
    /// The bits under a position, which is under 32.
    fn bits_below(self) -> Self;
    /// One more than the position of the highest bit, or 0. Bit 31 is clear.
    fn bit_length(self) -> Self;
    fn bit_count(self) -> Self;
    fn if_zero(self, then: Self, otherwise: Self) -> Self;

    fn write(fields: Fields<Self>, address: usize, out: &mut [MaybeUninit<Record>]);
}

/// The first token of each register's worth of `count`, which is at least one's. The last overlaps
/// the one before, and so touches nothing past the end.
#[inline(always)]
pub(crate) fn groups<L: Lanes>(count: usize) -> impl Iterator<Item = usize> {
    let last = count.checked_sub(L::COUNT).expect("a register's worth");
    (0..count.div_ceil(L::COUNT)).map(move |group| last.min(group * L::COUNT))
}

// SAFETY: `write` writes the one record.
unsafe impl Lanes for u32 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(self, number: u32) -> Self {
        number
    }
    #[inline(always)]
    fn load(self, numbers: &[u32]) -> Self {
        numbers[0]
    }
    #[inline(always)]
    fn load_signed(self, numbers: &[i32]) -> Self {
        numbers[0] as u32
    }
    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Self {
        bytes[0].into()
    }
    #[inline(always)]
    fn load_signed_bytes(self, bytes: &[u8]) -> Self {
        bytes[0] as i8 as u32
    }
    #[inline(always)]
    fn store(self, numbers: &mut [u32]) {
        numbers[0] = self;
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }
    #[inline(always)]
    fn over_32(self) -> Self {
        self / 32
    }
    #[inline(always)]
    fn pick(self, table: &[u32]) -> Self {
        table[0]
    }
    #[inline(always)]
    fn bits_below(self) -> Self {
        !u32::MAX.wrapping_shl(self)
    }
    #[inline(always)]
    fn bit_length(self) -> Self {
        (self << 1 | 1).ilog2()
    }
    #[inline(always)]
    fn bit_count(self) -> Self {
        self.count_ones()
    }
    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        select_unpredictable(self == 0, then, otherwise)
    }

    #[inline(always)]
    fn write(fields: Fields<Self>, address: usize, out: &mut [MaybeUninit<Record>]) {
        out[0].write(Record {
            code: fields.code as i32,
            cause: fields.cause as u16,
            mode: (fields.cause >> 16) as u16,
            address: address.wrapping_add(fields.start as usize),
            length: fields.length as usize,
            line: fields.line,
            column: fields.column,
        });
    }
}

/// Defines methods of `Lanes` on a wrapped register, each from one expression of intrinsics.
#[cfg(all(vectors, target_pointer_width = "64"))]
macro_rules! by_intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $body:block)+) => {
        $(#[inline(always)]
        fn $name($($parameters)*) -> Self {
            // SAFETY: the value proves the instructions. A load reads a slice cut to its length.
            Self(unsafe { $body })
        })+

        #[inline(always)]
        fn store(self, numbers: &mut [u32]) {
            // SAFETY: the register is `COUNT` numbers, and the slice is cut to as many.
            unsafe { numbers[..Self::COUNT].as_mut_ptr().cast::<Self>().write_unaligned(self) }
        }
    };
}
#[cfg(all(vectors, target_pointer_width = "64"))]
pub(in crate::arch) use by_intrinsics;
