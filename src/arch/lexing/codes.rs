//! A map from bytes to 6-bit codes, laid out for each kind of look-up that the kernels do.

use crate::arch::{Block, Words};

/// One mask for each bit of a code.
pub(crate) type Planes = [Words; 6];

/// Dozens of kinds of byte cost a kernel only six masks.
pub(crate) struct CodeTable {
    pub(in crate::arch) ascii: [u8; 128],
    /// For each bit of the code, the ASCII half of `ByteSet::nibble_rows`.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    pub(in crate::arch) nibble_rows: [[u8; 16]; 6],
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
            ascii,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            nibble_rows: crate::support::const_table!(bit in ..6 => {
                let (mut rows, mut byte) = ([0; 16], 0);
                while byte < 128 {
                    rows[byte & 15] |= (ascii[byte] >> bit & 1) << (byte >> 4);
                    byte += 1;
                }
                rows
            }),
        }
    }

    /// The portable way.
    pub(in crate::arch) fn bits(&self, block: &Block) -> [u64; 6] {
        let code = |byte: u8| match byte {
            0..0x80 => self.ascii[usize::from(byte)],
            0x80..0xC0 => Self::CONTINUATION,
            0xC0.. => Self::LEAD,
        };
        std::array::from_fn(|bit| {
            block.iter().rev().fold(0, |mask, &byte| mask << 1 | u64::from(code(byte) >> bit & 1))
        })
    }
}
