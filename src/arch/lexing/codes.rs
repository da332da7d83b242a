//! Maps from bytes, laid out for each kind of look-up that the kernels do.

use crate::arch::{Block, Words};
use crate::support::const_table;

/// One mask for each bit of a code.
pub(crate) type Planes = [Words; 6];

/// A map to 6-bit codes. Dozens of kinds of byte cost a kernel only six masks.
pub(crate) struct CodeTable {
    /// For each bit of the code, the ASCII half of `ByteSet::nibble_rows`.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    pub(in crate::arch) nibble_rows: [[u8; 16]; 6],
    codes: [u8; 256],
}

impl CodeTable {
    /// The code of the bytes from 0xC0 up.
    pub const LEAD: u8 = 0b01_0000;
    /// The code of the bytes from 0x80 to 0xBF.
    pub const CONTINUATION: u8 = 0b11_0000;

    /// Takes the codes of ASCII. That of DEL must be 0, since it stands in for the bytes above it.
    pub(crate) const fn new(ascii: [u8; 128]) -> Self {
        assert!(ascii[127] == 0);
        Self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            nibble_rows: const_table!(bit in ..6 => {
                let (mut rows, mut byte) = ([0; 16], 0);
                while byte < 128 {
                    rows[byte & 15] |= (ascii[byte] >> bit & 1) << (byte >> 4);
                    byte += 1;
                }
                rows
            }),
            codes: const_table!(byte in ..256 => match byte {
                0..0x80 => ascii[byte],
                0x80..0xC0 => Self::CONTINUATION,
                _ => Self::LEAD,
            }),
        }
    }

    #[cfg(vectors)]
    #[inline(always)]
    pub(in crate::arch) fn ascii(&self) -> &[u8; 128] {
        &self.codes.as_chunks().0[0]
    }

    /// The portable way. Adding up eight bytes' entries, each shifted by its position, gives one
    /// byte of each mask. The eight sums are the rows of a square of bytes, and the masks are its
    /// columns, so it is mirrored by swapping corners of 4, 2 and 1 bytes a side:
    ///
    /// ```text
    /// a b      a c
    /// c d  ->  b d
    /// ```
    #[inline(never)]
    pub(super) fn bits(&self, block: &Block) -> [u64; 6] {
        /// Bit n of a code, as the lowest bit of byte n.
        static SPREAD: [u64; 256] = const_table!(code in ..256 => u64::from_le_bytes(const_table!(bit in ..8 => code as u8 >> bit & 1)));
        let add =
            |sum: u64, &byte: &u8| 2 * sum + SPREAD[usize::from(self.codes[usize::from(byte)])];
        let eights = block.as_chunks::<8>().0;
        let mut rows: [u64; 8] = std::array::from_fn(|row| eights[row].iter().rev().fold(0, add));
        for (side, left) in [(4, 0xFFFF_FFFF), (2, 0xFFFF_0000_FFFF), (1, 0x00FF_00FF_00FF_00FF)] {
            for upper in (0..8).filter(|row| row & side == 0) {
                let difference = (rows[upper] >> (8 * side) ^ rows[upper + side]) & left;
                rows[upper] ^= difference << (8 * side);
                rows[upper + side] ^= difference;
            }
        }
        std::array::from_fn(|bit| rows[bit])
    }
}

/// A map to bytes, in which each byte from 0x80 up stands for itself.
pub(crate) struct ByteTable {
    entries: [u8; 256],
    /// The entries of ASCII in rows of 16, each XORed with the row before.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    pub(in crate::arch) row_differences: [[u8; 16]; 8],
}

impl ByteTable {
    pub(crate) const fn new(ascii: [u8; 128]) -> Self {
        Self {
            entries: const_table!(byte in ..256 => if byte < 128 { ascii[byte] } else { byte as u8 }),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            row_differences: const_table!(row in ..8 => const_table!(column in ..16 => {
                let byte = 16 * row + column;
                ascii[byte] ^ if row == 0 { 0 } else { ascii[byte - 16] }
            })),
        }
    }

    #[inline(always)]
    pub(crate) const fn of(&self, byte: u8) -> u8 {
        self.entries[byte as usize]
    }

    #[cfg(vectors)]
    #[inline(always)]
    pub(in crate::arch) fn ascii(&self) -> &[u8; 128] {
        &self.entries.as_chunks().0[0]
    }
}
