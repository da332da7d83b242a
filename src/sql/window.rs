//! The bytes that are looked at together, at any offset, without reading past the input.

use crate::arch::{BLOCK, Block};
use crate::hint::rarely;

/// Enough to read a whole keyword key from a block's last byte.
const LOOKAHEAD: usize = 16;
const SIZE: usize = BLOCK + LOOKAHEAD;

/// A block and some bytes after it.
#[derive(Clone, Copy)]
pub(super) struct Window<'a>(&'a [u8; SIZE]);

impl<'a> Window<'a> {
    #[inline(always)]
    pub fn block(self) -> &'a Block {
        &self.0.as_chunks().0[0]
    }

    /// The byte at a position in the block.
    #[inline(always)]
    pub fn byte(self, position: u32) -> u8 {
        self.0[position as usize]
    }

    #[inline(always)]
    pub fn sixteen_from(self, position: u32) -> &'a [u8; 16] {
        &self.0[position as usize..].as_chunks().0[0]
    }
}

/// The input, and a copy of its end followed by spaces, which end any token and start none.
pub(super) struct Windows<'a> {
    pub input: &'a [u8],
    tail: [u8; 2 * SIZE],
}

impl<'a> Windows<'a> {
    pub const EMPTY: Self = Self { input: &[], tail: [b' '; _] };

    #[inline(always)]
    pub fn set_input(&mut self, input: &'a [u8]) {
        let end = &input[input.len().saturating_sub(SIZE)..];
        self.tail[SIZE - end.len()..SIZE].copy_from_slice(end);
        self.input = input;
    }

    /// `offset` is at most the input's length.
    #[inline(always)]
    pub fn at(&self, offset: usize) -> Window<'_> {
        self.after(offset, 0).1
    }

    /// Goes `step` bytes on from `offset`, or up to the input's end if that is nearer. Gives the
    /// bytes gone, and the window there.
    #[inline(always)]
    pub fn after(&self, offset: usize, step: u32) -> (u32, Window<'_>) {
        let rest = &self.input[offset..];
        if let Some(bytes) = rest.get(step as usize..).and_then(<[u8]>::first_chunk) {
            return (step, Window(bytes));
        }
        rarely();
        let step = rest.len().min(step as usize);
        (step as u32, Window(&self.tail[SIZE - (rest.len() - step)..].as_chunks().0[0]))
    }
}
