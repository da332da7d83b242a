//! Text as whole blocks, with spaces past its end.

use crate::arch::{BLOCK, Block, Scratch};

/// The block at `base`. `buffer` gets it if the text ends there.
#[inline(always)]
pub(in crate::sql) fn with_block<'a>(
    text: &'a [u8],
    base: usize,
    buffer: &'a mut Scratch<Block>,
) -> &'a Block {
    #[cold]
    #[inline(never)]
    fn padded<'a>(rest: &[u8], buffer: &'a mut Scratch<Block>) -> &'a Block {
        let buffer = buffer.get_mut();
        *buffer = [b' '; BLOCK];
        buffer[..rest.len()].copy_from_slice(rest);
        buffer
    }
    text[base..].first_chunk().unwrap_or_else(|| padded(&text[base..], buffer))
}
