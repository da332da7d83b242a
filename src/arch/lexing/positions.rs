//! The positions of a mask's bits, 16 at a time, for kernels with no instruction to compress.
//!
//! Each half of the 16 bits has a table entry. The high half's entry lies between zeros, so a load
//! that starts early moves it up behind the low half's:
//!
//! ```text
//! low  0b0010_0110    1 2 5 . . . . .
//! high 0b0000_0011    . . . 8 9 . . .    loaded from 3 bytes before its entry
//! ```

use crate::support::const_table;

const fn positions(mut bits: usize, first: u8) -> [u8; 8] {
    let (mut positions, mut count) = ([0; 8], 0);
    while bits != 0 {
        positions[count] = first + bits.trailing_zeros() as u8;
        (bits, count) = (bits & (bits - 1), count + 1);
    }
    positions
}

#[repr(C, align(64))]
struct Tables {
    high: [[[u8; 8]; 2]; 257],
    low: [[u8; 8]; 256],
    /// For a CPU that has no instruction to count the bits of a general register.
    counts: [u8; 256],
}

static TABLES: Tables = Tables {
    high: const_table!(bits in ..257 => [[0; 8], positions(bits % 256, 8)]),
    low: const_table!(bits in ..256 => positions(bits, 0)),
    counts: const_table!(bits in ..256 => bits.count_ones() as u8),
};

/// Calls `write` for each 16 bytes of a block. It gets their place in the block, two arrays whose OR
/// has the positions of the marked ones, and the number marked before them. Gives the total.
#[inline(always)]
pub(in crate::arch) fn by_sixteens(
    mut mask: u64,
    has_bit_count: bool,
    mut write: impl FnMut(usize, &[u8; 8], &[u8; 16], usize),
) -> usize {
    let count_of = |bits: usize| match has_bit_count {
        true => bits.count_ones() as usize,
        false => usize::from(TABLES.counts[bits & 0xFF] + TABLES.counts[bits >> 8]),
    };
    let mut count = 0;
    for first in [0, 16, 32, 48] {
        // SAFETY: no instruction. It keeps the compiler from working out all addresses first, and
        // spilling them.
        #[cfg(target_pointer_width = "64")]
        unsafe {
            std::arch::asm!("/* {} */", inout(reg) mask, options(nostack, preserves_flags));
        }
        let bits = usize::from(mask as u16);
        let (low, high) = (bits & 0xFF, TABLES.high[bits >> 8..].as_ptr().cast::<u8>());
        // SAFETY: a count is at most 8, so these 16 bytes lie in this entry and the next.
        let moved_up = unsafe { &*high.add(8 - count_of(low)).cast() };
        write(first, &TABLES.low[low], moved_up, count);
        (count, mask) = (count + count_of(bits), mask >> 16);
    }
    count
}
