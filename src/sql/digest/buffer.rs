//! A buffer of bytes that takes a short word with one load and one store.

use std::ops::Range;

use crate::error::Result;
use crate::support::memory::lengthen;

/// So many bytes are copied at once, where the source has them.
const WIDTH: usize = 32;

/// Bytes are written past `length`, and then counted in.
#[derive(Default)]
pub(super) struct Buffer {
    pub bytes: Vec<u8>,
    pub length: usize,
}

/// A word, with whatever follows it.
#[derive(Clone, Copy)]
pub(super) struct Padded<'a> {
    bytes: &'a [u8],
    length: usize,
}

impl<'a> Padded<'a> {
    #[inline(always)]
    pub fn within(text: &'a [u8], place: Range<usize>) -> Self {
        Self { bytes: &text[place.start..], length: place.len() }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn get(self) -> &'a [u8] {
        &self.bytes[..self.length]
    }
}

impl Buffer {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn get(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    #[inline(always)]
    pub fn get_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.length]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Adds a word, and one more byte.
    #[inline(always)]
    pub fn add(&mut self, word: Padded<'_>, last: u8) -> Result<()> {
        self.add_changed(word, last, |byte| byte)
    }

    #[inline(always)]
    pub fn add_changed(
        &mut self,
        word: Padded<'_>,
        last: u8,
        change: impl Fn(u8) -> u8,
    ) -> Result<()> {
        let end = self.length + word.length;
        lengthen(&mut self.bytes, end + WIDTH + 1)?;
        let out = &mut self.bytes[self.length..];
        match (word.bytes.first_chunk::<WIDTH>(), out.first_chunk_mut::<WIDTH>()) {
            (Some(from), Some(to)) if word.length <= WIDTH => {
                *to = *from;
                to.iter_mut().for_each(|byte| *byte = change(*byte));
            }
            _ => out.iter_mut().zip(word.get()).for_each(|(to, &from)| *to = change(from)),
        }
        (self.bytes[end], self.length) = (last, end + 1);
        Ok(())
    }
}
