//! The masks of several blocks as one long number, so that one instruction serves them all.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::arch::Kernel;
use crate::support::bits::spread_top;

/// One kind of mask for a run of blocks.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Words<const COUNT: usize = 32>(pub [u64; COUNT]);

// SAFETY: it is an array of integers, with no padding since `COUNT` is even.
unsafe impl bytemuck::Zeroable for Words {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Words {}

impl<const COUNT: usize> Words<COUNT> {
    pub const ZERO: Self = Self([0; COUNT]);

    #[inline(always)]
    pub fn at(&self, block: usize) -> u64 {
        self.0[block % COUNT]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, block: usize) -> &mut u64 {
        &mut self.0[block % COUNT]
    }
}

impl Words {
    pub const BLOCKS: usize = 32;
    /// The bytes of text that they cover.
    pub const BYTES: usize = Self::BLOCKS * crate::arch::BLOCK;
}

/// Like a kernel, a value exists only on a CPU that can work on it.
pub(crate) trait Wide:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const BLOCKS: usize;

    /// `first` is a multiple of `BLOCKS`.
    fn store(self, words: &mut Words, first: usize);

    /// `word` for every block.
    fn filled_with(self, word: u64) -> Self;

    fn is_zero(self) -> bool;

    /// A bit for each block whose mask is not zero.
    fn occupied(self) -> u32;

    /// Moves each bit on to the next byte. The first byte gets the last bit of `before`.
    fn shifted(self, before: Self) -> Self;

    /// Moves each bit back to the byte before it. Each block's last byte gets 0.
    fn pulled_back(self) -> Self;

    /// The sum with a number that has only bits that this one has. `carry` is 0 or 1. The sum's
    /// first bit is unspecified if `part` has it.
    fn plus_part(self, part: Self, carry: &mut u32) -> Self;

    /// Changes each block's mask in turn.
    fn map_blocks(self, change: impl FnMut(u64) -> u64) -> Self;

    /// The last block's mask.
    #[inline(always)]
    fn last(self) -> u64 {
        let mut last = 0;
        self.map_blocks(|mask| std::mem::replace(&mut last, mask));
        last
    }

    /// Each bit becomes the parity of the bits up to and including it, and of the last bit of `before`.
    #[inline(always)]
    fn prefix_xor(self, kernel: impl Kernel, before: Self) -> Self {
        let mut last = before.last();
        self.map_blocks(
            #[inline(always)]
            |mask| {
                last = kernel.prefix_xor(mask) ^ spread_top(last);
                last
            },
        )
    }
}

impl Wide for u64 {
    const BLOCKS: usize = 1;

    #[inline(always)]
    fn store(self, words: &mut Words, first: usize) {
        *words.at_mut(first) = self;
    }

    #[inline(always)]
    fn filled_with(self, word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        (self != 0).into()
    }

    #[inline(always)]
    fn shifted(self, before: Self) -> Self {
        self << 1 | before >> 63
    }

    #[inline(always)]
    fn pulled_back(self) -> Self {
        self >> 1
    }

    #[inline(always)]
    fn plus_part(self, part: Self, carry: &mut u32) -> Self {
        let (sum, overflows) = self.overflowing_add(part | u64::from(*carry));
        *carry = overflows.into();
        sum
    }

    #[inline(always)]
    fn map_blocks(self, mut change: impl FnMut(u64) -> u64) -> Self {
        change(self)
    }
}

/// Defines a type that wraps one register, with its logic, from the intrinsics for AND, OR and XOR.
#[cfg(vectors)]
macro_rules! wide {
    ($wide:ident($register:ty): $and:ident $or:ident $xor:ident) => {
        /// Only `load` makes one, so each is proof of its kernel's features.
        #[derive(Clone, Copy)]
        pub(crate) struct $wide($register);

        impl $wide {
            /// # Safety
            /// The CPU runs the register's kernel.
            #[inline(always)]
            pub(super) unsafe fn load(words: &Words, first: usize) -> Self {
                let groups = words.0.as_chunks::<{ Self::BLOCKS }>().0;
                let words = &groups[first % Words::BLOCKS / Self::BLOCKS];
                // SAFETY: those words fill a register.
                Self(unsafe { words.as_ptr().cast::<$register>().read_unaligned() })
            }
        }

        impl std::ops::Not for $wide {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ self.filled_with(!0)
            }
        }

        wide!($wide: BitAnd bitand $and, BitOr bitor $or, BitXor bitxor $xor);
    };
    ($wide:ident: $($trait:ident $method:ident $intrinsic:ident),+) => {
        $(impl std::ops::$trait for $wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the value proves the instruction.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })+
    };
}

/// The methods of `Wide` that differ between registers only by their intrinsics.
#[cfg(vectors)]
macro_rules! common_methods {
    ($register:ty: $splat:ident $shift_right:ident) => {
        const BLOCKS: usize = size_of::<$register>() / 8;

        #[inline(always)]
        fn store(self, words: &mut Words, first: usize) {
            let groups = words.0.as_chunks_mut::<{ Self::BLOCKS }>().0;
            let words = &mut groups[first % Words::BLOCKS / Self::BLOCKS];
            // SAFETY: those words fill a register.
            unsafe { words.as_mut_ptr().cast::<$register>().write_unaligned(self.0) }
        }

        #[inline(always)]
        fn filled_with(self, word: u64) -> Self {
            // SAFETY: the value proves the instruction.
            Self(unsafe { $splat(word as _) })
        }

        #[inline(always)]
        fn pulled_back(self) -> Self {
            // SAFETY: the value proves the instruction.
            Self(unsafe { $shift_right::<1>(self.0) })
        }

        #[inline(always)]
        fn map_blocks(self, mut change: impl FnMut(u64) -> u64) -> Self {
            // SAFETY: the register and the array have one size, and take any bits.
            let mut masks: [u64; Self::BLOCKS] = unsafe { std::mem::transmute(self.0) };
            for mask in &mut masks {
                *mask = change(*mask);
            }
            // SAFETY: as above.
            Self(unsafe { std::mem::transmute::<[u64; Self::BLOCKS], $register>(masks) })
        }
    };
}
#[cfg(vectors)]
pub(in crate::arch) use {common_methods, wide};
