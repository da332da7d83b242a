//! A query as it is and in lower case, each with a `?` after it. Any token, or its stand-in, can then be
//! copied with the same few instructions.

use crate::error::Result;
use crate::support::memory::lengthen;

/// So many bytes can be read from any place in either.
pub(super) const WIDTH: usize = 32;

#[derive(Default)]
pub(super) struct Copies {
    pub bytes: Vec<u8>,
    /// Where the first `?` is.
    pub mark: usize,
    /// Where the second copy starts.
    pub lower: usize,
}

impl Copies {
    #[inline]
    pub fn fill(&mut self, query: &[u8]) -> Result<()> {
        (self.mark, self.lower) = (query.len(), (query.len() + 1).next_multiple_of(WIDTH));
        lengthen(&mut self.bytes, 2 * self.lower + 2 * WIDTH)?;
        let (same, lower) = self.bytes.split_at_mut(self.lower);
        same[..query.len()].copy_from_slice(query);
        same[query.len()] = b'?';
        for (lower, same) in lower.as_chunks_mut::<16>().0.iter_mut().zip(same.as_chunks::<16>().0)
        {
            *lower = same.map(|byte| byte.to_ascii_lowercase());
        }
        Ok(())
    }
}
