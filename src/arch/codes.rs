//! A map from bytes to 4-bit codes, laid out for each kind of look-up that the kernels do.

use super::scalar::{SpreadTable, spread};

/// Sixteen kinds of byte cost a kernel only four masks: one for each bit of the code.
pub(crate) struct CodeTable {
    #[cfg(any(kernels = "x86", kernels = "neon"))]
    pub(super) ascii: [u8; 128],
    /// For each bit of the code, the ASCII half of `ByteSet::nibble_rows`.
    #[cfg(kernels = "x86")]
    pub(super) nibble_rows: [[u8; 16]; 4],
    pub(super) spread: SpreadTable,
}

impl CodeTable {
    /// Takes the codes of ASCII. All other bytes get 0, and so must DEL, which stands in for them.
    pub(crate) const fn new(ascii: [u8; 128]) -> Self {
        assert!(ascii[127] == 0);
        let mut table = Self {
            #[cfg(any(kernels = "x86", kernels = "neon"))]
            ascii,
            #[cfg(kernels = "x86")]
            nibble_rows: [[0; 16]; 4],
            spread: [0; 256],
        };
        let mut byte = 0;
        while byte < 128 {
            let code = ascii[byte];
            table.spread[byte] = spread(code);
            #[cfg(kernels = "x86")]
            {
                let mut bit = 0;
                while bit < 4 {
                    table.nibble_rows[bit][byte & 15] |= (code >> bit & 1) << (byte >> 4);
                    bit += 1;
                }
            }
            byte += 1;
        }
        table
    }
}
