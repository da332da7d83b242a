//! A query's text, padded so that whole blocks and words can be loaded from it.

use crate::arch::BLOCK;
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
