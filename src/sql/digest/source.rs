//! A query's text, padded so that whole blocks and words can be loaded from it.

use crate::arch::{BLOCK, Block};
use crate::error::Result;
use crate::support::memory::lengthen;

#[derive(Default)]
pub(super) struct Source {
    padded: Vec<u8>,
}

/// A block can be loaded from the query's end, and 16 bytes from that block's end.
const PADDING: usize = BLOCK + 16;

impl Source {
    /// Gives the query with spaces after it.
    #[inline(always)]
    pub fn pad(&mut self, query: &[u8]) -> Result<&[u8]> {
        lengthen(&mut self.padded, query.len() + PADDING)?;
        let padded = &mut self.padded[..query.len() + PADDING];
        padded[query.len()..].fill(b' ');
        padded[..query.len()].copy_from_slice(query);
        Ok(padded)
    }

    /// Some bytes of the last query.
    pub fn part(&self, place: std::ops::Range<usize>) -> &[u8] {
        &self.padded[place]
    }
}

/// Which unusual bytes a query has. Most queries have none, and are spared some checks.
#[derive(Clone, Copy, Default)]
pub(super) struct RareBytes {
    pub backslash: bool,
    /// A `$` or a `#`.
    pub dollar_or_hash: bool,
    /// A byte below the space.
    pub control: bool,
    /// DEL, or a byte past ASCII.
    pub high: bool,
}

impl RareBytes {
    #[inline(always)]
    pub fn are_printable(self) -> bool {
        !(self.control | self.high)
    }
}

/// Looks for `RareBytes` in each column of 32 bytes apart, which the compiler vectorises.
pub(super) struct RareByteSearch {
    backslashes: [u8; 32],
    dollars_and_hashes: [u8; 32],
    least: [u8; 32],
    greatest: [u8; 32],
}

impl RareByteSearch {
    pub const NEW: Self = Self {
        backslashes: [0; _],
        dollars_and_hashes: [0; _],
        least: [b' '; _],
        greatest: [0; _],
    };

    #[inline(always)]
    pub fn take(&mut self, block: &Block) {
        for half in block.as_chunks::<32>().0 {
            for (column, &byte) in half.iter().enumerate() {
                self.backslashes[column] |= 0xFF * u8::from(byte == b'\\');
                self.dollars_and_hashes[column] |= 0xFF * u8::from(matches!(byte, b'#' | b'$'));
                self.least[column] = self.least[column].min(byte);
                self.greatest[column] = self.greatest[column].max(byte);
            }
        }
    }

    #[inline(always)]
    pub fn found(&self) -> RareBytes {
        #[inline(always)]
        fn any(columns: &[u8; 32], test: impl Fn(u8) -> bool) -> bool {
            columns.iter().fold(false, |any, &byte| any | test(byte))
        }
        RareBytes {
            backslash: any(&self.backslashes, |byte| byte >= 0x80),
            dollar_or_hash: any(&self.dollars_and_hashes, |byte| byte >= 0x80),
            control: any(&self.least, |byte| byte < b' '),
            high: any(&self.greatest, |byte| byte > b'~'),
        }
    }
}
