//! Keeps a driver's placeholders on the masks, whose rules know none.
//!
//! Before the masks are made, each placeholder in the copy of the text becomes a comma and spaces. That is
//! one token, and ends its neighbours as a placeholder does. Within a quote or a comment it changes nothing.
//! Afterwards each such token gets its type and its true end.
//!
//! ```text
//! text      a = % s + 1
//! copy      a = ,   + 1
//! ```

use super::stretch::StretchBuffer;
use crate::arch::{BLOCK, Block, Kernel, Routine, Scratch, Words};
use crate::byteset::ByteSet;
use crate::dispatch::Backend;
use crate::sql::dialect::Syntax;
use crate::sql::scanner::{Reader, placeholder};
use crate::sql::token::TokenType;
use crate::support::bits::take_first;
use crate::support::no_vectors;

/// The masks leave DEL to the lexer, unless it is within a quote or a comment.
const SUSPECT: u8 = 0x7F;

/// The first byte of each placeholder that has been blanked.
pub(super) struct Blanks {
    firsts: Scratch<Words>,
    /// The number of blocks through the last that has one.
    count: usize,
}

impl<const BLOCKS: usize, const BYTES: usize> StretchBuffer<BLOCKS, BYTES> {
    /// For a text that has been loaded. The lexer gets a placeholder that does not end before `limit`, and
    /// one past ASCII, whose bytes bear on columns.
    #[inline(always)]
    pub fn blank_placeholders(
        &mut self,
        backend: Backend,
        text: &[u8],
        limit: usize,
        blanks: &mut Blanks,
    ) {
        blanks.make(backend, self.facts.syntax, text, limit, self.initials.get_mut());
    }

    /// Once the masks have been made.
    #[inline(always)]
    pub fn restore_placeholders(&mut self, text: &[u8], blanks: &Blanks) {
        if blanks.count > 0 {
            self.facts.occupied |=
                blanks.restore(text, &self.starts.0, &mut self.ends.0, self.initials.get_mut());
        }
    }
}

impl Blanks {
    #[inline(always)]
    pub fn none() -> Self {
        Self { firsts: Scratch::new(), count: 0 }
    }

    #[inline(never)]
    fn make(
        &mut self,
        backend: Backend,
        syntax: &Syntax,
        text: &[u8],
        limit: usize,
        copy: &mut [u8],
    ) {
        let (blocks, masks) = (copy.as_chunks().0, &mut self.firsts.get_mut().0[..]);
        let blocks = &blocks[..blocks.len().min(text.len() / BLOCK + 1)];
        let (count, mut last_end) =
            (backend.run_in_general_registers::<Candidates, _, _>(blocks, &mut *masks), 0);
        for (index, firsts) in masks[..count].iter_mut().enumerate() {
            let mut candidates = std::mem::take(firsts);
            while candidates != 0 {
                let (at, reader) =
                    (index * BLOCK + take_first(&mut candidates) as usize, Reader::new(text));
                // Whether a colon starts one depends on the bytes before it, which may be out of view.
                let (before, is_sure) = match (&text[..at], text[at]) {
                    _ if at < last_end => continue,
                    ([.., earlier, b':'], b':')
                        if *earlier != b':' && syntax.long_operators.find(b"::").is_some() =>
                    {
                        continue;
                    }
                    ([] | [.., b':'], b':') => (b' ', false),
                    (before, _) => (before.last().copied().unwrap_or(b' '), true),
                };
                match placeholder(&reader, at, before) {
                    Some((TokenType::Parameter, end))
                        if is_sure && end < limit && text[at..end].is_ascii() =>
                    {
                        // Most have one more byte or none, for which a call to `memset` takes longer.
                        for byte in &mut copy[at + 1..end] {
                            *byte = b' ';
                            no_vectors();
                        }
                        (copy[at], last_end, self.count) = (b',', end, index + 1);
                        *firsts |= 1 << (at % BLOCK);
                    }
                    Some((_, end)) => (copy[at], last_end) = (SUSPECT, end),
                    None if reader.ran_out() => copy[at] = SUSPECT,
                    None => {}
                }
            }
        }
    }

    /// Gives a bit for each block that has got an end.
    #[inline(never)]
    fn restore(&self, text: &[u8], starts: &[u64], ends: &mut [u64], initials: &mut [u8]) -> u32 {
        let mut occupied = 0;
        for (index, (firsts, starts)) in
            self.firsts.get().0[..self.count].iter().zip(starts).enumerate()
        {
            let mut starts = firsts & starts;
            while starts != 0 {
                let start = index * BLOCK + take_first(&mut starts) as usize;
                let mut end = start + 1;
                while initials[end] == b' ' && text.get(end).is_some_and(|&byte| byte != b' ') {
                    end += 1;
                }
                ends[(start + 1) / BLOCK] &= !(1 << ((start + 1) % BLOCK));
                ends[end / BLOCK] |= 1 << (end % BLOCK);
                (initials[start], occupied) =
                    (TokenType::Parameter.byte(), occupied | 1 << (end / BLOCK));
            }
        }
        occupied
    }
}

/// Finds the bytes that may start a placeholder, and gives the number of blocks through the last with one.
struct Candidates;

impl Routine<&[Block], &mut [u64]> for Candidates {
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, blocks: &[Block], masks: &mut [u64]) -> usize {
        static FIRSTS: ByteSet = ByteSet::new(b"?%:");
        // Times and JSON have many colons, each before one of these.
        static NOT_AFTER_COLON: ByteSet = ByteSet::new(b"0123456789 :\"");
        let mut count = 0;
        for (index, (block, mask)) in blocks.iter().zip(masks).enumerate() {
            *mask = kernel.ascii_members(&FIRSTS, block);
            if *mask != 0 {
                *mask &= !(kernel.equal(block, b':')
                    & kernel.ascii_members(&NOT_AFTER_COLON, block) >> 1);
                count = if *mask == 0 { count } else { index + 1 };
            }
        }
        count
    }
}
