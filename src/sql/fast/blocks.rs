//! A step's text in whole blocks.

use crate::arch::{BLOCK, Block, Words};

/// The most text that a step's masks describe.
pub(in crate::sql) const STEP_BYTES: usize = Words::BLOCKS * BLOCK;

/// Past the view's end come spaces.
#[derive(Clone, Copy)]
pub(in crate::sql) struct Blocks<'a> {
    /// From the step's start to the view's end.
    pub text: &'a [u8],
    /// The step's length.
    pub length: usize,
    last: &'a Block,
}

impl<'a> Blocks<'a> {
    /// `buffer` gets the view's last bytes, if the step reaches them.
    #[inline]
    pub fn new(text: &'a [u8], length: usize, buffer: &'a mut Block) -> Self {
        debug_assert!(length <= text.len());
        if text.len() - length < BLOCK {
            *buffer = padded(text, text.len() / BLOCK * BLOCK);
        }
        Self { text, length, last: buffer }
    }

    /// There is always a byte past the step, for the end of a last token.
    #[inline(always)]
    pub fn count(self) -> usize {
        debug_assert!(self.length < STEP_BYTES);
        self.length % STEP_BYTES / BLOCK + 1
    }

    #[inline(always)]
    pub fn get(self, block: usize) -> &'a Block {
        self.text.as_chunks().0.get(block).unwrap_or(self.last)
    }
}

/// The block at `base`, with spaces past the text's end.
#[inline(always)]
pub(super) fn padded(text: &[u8], base: usize) -> Block {
    #[cold]
    fn last(rest: &[u8]) -> Block {
        let mut block = [b' '; BLOCK];
        block[..rest.len()].copy_from_slice(rest);
        block
    }
    text[base..].first_chunk().copied().unwrap_or_else(|| last(&text[base..]))
}
