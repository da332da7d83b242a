//! A query as it is and in lower case, each with a `?` after it. Any token, or its stand-in, can then be
//! copied with the same few instructions.

use crate::arch::{Kernel, Routine};
use crate::dispatch::Backend;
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
    /// Which of the bytes below the query has. Most have none, and are spared some checks.
    rare_bytes: u8,
}

impl Copies {
    pub const BACKSLASH: u8 = 1;
    pub const DOLLAR: u8 = 2;
    pub const HASH: u8 = 4;
    /// Any byte that is not printable ASCII.
    pub const UNPRINTABLE: u8 = 8;
    /// Any byte from 0x80 up.
    pub const HIGH: u8 = 0x80;

    #[inline(always)]
    pub fn has(&self, any: u8) -> bool {
        self.rare_bytes & any != 0
    }

    #[inline(always)]
    pub fn query(&self) -> &[u8] {
        &self.bytes[..self.mark]
    }

    /// With `WIDTH` more bytes after it.
    #[inline(always)]
    pub fn in_lower_case(&self) -> &[u8] {
        &self.bytes[self.lower..]
    }

    #[inline]
    pub fn fill(&mut self, backend: Backend, query: &[u8]) -> Result<()> {
        (self.mark, self.lower) = (query.len(), (query.len() + 1).next_multiple_of(WIDTH));
        lengthen(&mut self.bytes, 2 * self.lower + 2 * WIDTH)?;
        let (same, lower) = self.bytes.split_at_mut(self.lower);
        (same[query.len()], lower[query.len()]) = (b'?', b'?');
        self.rare_bytes = backend.run_in_general_registers::<Fill, _, _>(query, (same, lower));
        Ok(())
    }
}

struct Fill;

impl Routine<&[u8], (&mut [u8], &mut [u8])> for Fill {
    type Output = u8;

    #[inline(always)]
    fn run<K: Kernel>(_: K, query: &[u8], (same, lower): (&mut [u8], &mut [u8])) -> u8 {
        let Some(last) = query.len().checked_sub(WIDTH) else { return copy(query, same, lower) };
        // The last bytes are copied again, so that neither loop has a tail.
        copy(&query[..query.len() / WIDTH * WIDTH], same, lower)
            | copy(&query[last..][..WIDTH], &mut same[last..][..WIDTH], &mut lower[last..][..WIDTH])
    }
}

/// Gives the `rare_bytes`. With no early exit, the loop is vectorised.
#[inline(always)]
fn copy(from: &[u8], same: &mut [u8], lower: &mut [u8]) -> u8 {
    let mut rare = 0;
    for ((&byte, same), lower) in from.iter().zip(same).zip(lower) {
        (*same, *lower) = (byte, byte.to_ascii_lowercase());
        rare |= byte & Copies::HIGH;
        rare |= u8::from(byte == b'\\') * Copies::BACKSLASH;
        rare |= u8::from(byte == b'$') * Copies::DOLLAR;
        rare |= u8::from(byte == b'#') * Copies::HASH;
        rare |= u8::from(!matches!(byte, b' '..=b'~')) * Copies::UNPRINTABLE;
    }
    rare
}
