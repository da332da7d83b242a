//! The tokens of up to 2 KiB of input, as masks. Columns, structs and digests are all written from these.
//!
//! Beside the masks lies a copy of the text, in which each token's first byte is its *initial*. An ASCII
//! initial gives the token's type through a table. Any other token has `Tag::initial` written there:
//!
//! ```text
//! text        a     >=       1.5
//! starts      1     1 .      1 . .
//! ends        . 1   . . 1    . . . 1
//! initials    a     GE       FLOAT
//! ```

use std::ops::Range;

use crate::arch::{BLOCK, Block, Scratch, Wide, Words};
use crate::sql::dialect::Syntax;
use crate::sql::mode::Mode;
use crate::sql::token::Tag;
use crate::support::bits::{below, below_any};

/// The bytes that a stretch's masks cover. The last is only ever a token's end.
pub(in crate::sql) const STRETCH_BYTES: usize = Words::BYTES;

/// Offsets count from the start of `text`, which is between tokens.
#[derive(Clone, Copy)]
pub(in crate::sql) struct Stretch<'a> {
    /// From the stretch's start to the view's end.
    pub text: &'a [u8],
    /// Each token's first byte.
    pub starts: &'a [u64],
    /// The byte after each token. The last token has `last_end` instead, if it is empty or too long.
    pub ends: &'a [u64],
    /// Set only where the extent is `LfLines`.
    #[cfg_attr(not(feature = "c-sql"), allow(dead_code, reason = "only structs have lines"))]
    pub line_feeds: &'a [u64],
    /// The copy of the text. It has at least one byte more than the masks cover.
    pub initials: &'a [u8],
    pub facts: &'a Facts,
}

pub(in crate::sql) struct Facts {
    /// The offset of the stretch in the input.
    pub origin: u64,
    /// The number of bytes that are settled. No token starts later than their end.
    pub length: usize,
    /// The end of a last token that has no bit in `ends`.
    pub last_end: Option<usize>,
    pub syntax: &'static Syntax,
    pub mode: Mode,
    /// A bit for each block that may have a start or an end.
    pub occupied: u32,
    pub extent: Extent,
    /// False only if no initial is `Tag::VARIABLE`.
    pub has_variables: bool,
}

/// What a stretch's bytes may do to lines and columns.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Extent {
    /// Each byte takes the next column.
    OneLine,
    /// Each byte but an LF does.
    LfLines,
    Any,
}

impl Extent {
    /// From the masks of the bytes that take no column: all of them, and those that are no LF.
    #[inline(always)]
    pub(super) fn of(irregular: impl Wide, but_for_lf: impl Wide) -> Self {
        match (irregular.is_zero(), but_for_lf.is_zero()) {
            (true, _) => Self::OneLine,
            (_, true) => Self::LfLines,
            _ => Self::Any,
        }
    }
}

impl Stretch<'_> {
    /// The first token's start from an offset on.
    #[inline(always)]
    pub fn start_from(&self, offset: usize) -> Option<usize> {
        first_bit(self.starts, offset)
    }

    #[inline(always)]
    pub fn end_of(&self, start: usize) -> usize {
        first_bit(self.ends, start + 1).or(self.facts.last_end).expect("each token has an end")
    }
}

#[inline(always)]
fn first_bit(masks: &[u64], from: usize) -> Option<usize> {
    let mut block = from / BLOCK;
    let mut bits = masks.get(block)? & !below(from as u32);
    while bits == 0 {
        block += 1;
        bits = *masks.get(block)?;
    }
    Some(block * BLOCK + bits.trailing_zeros() as usize)
}

/// A stretch in the making. `BYTES` is one more than `BLOCKS` hold, since the writers look at
/// the byte after a block when it has no token left.
pub(super) struct StretchBuffer<const BLOCKS: usize, const BYTES: usize> {
    pub facts: Facts,
    pub starts: Words<BLOCKS>,
    pub ends: Words<BLOCKS>,
    pub line_feeds: Words<BLOCKS>,
    pub initials: Scratch<[u8; BYTES]>,
}

pub(super) type LongBuffer = StretchBuffer<{ Words::BLOCKS }, { STRETCH_BYTES + 1 }>;

impl<const BLOCKS: usize, const BYTES: usize> StretchBuffer<BLOCKS, BYTES> {
    #[inline(always)]
    pub fn new(syntax: &'static Syntax) -> Self {
        const { assert!(BYTES == BLOCKS * BLOCK + 1) };
        Self {
            facts: Facts::new(0, syntax, Mode::DEFAULT),
            starts: Words::ZERO,
            ends: Words::ZERO,
            line_feeds: Words::ZERO,
            initials: Scratch::new(),
        }
    }

    /// Copies in as much text as the masks cover, with spaces after it.
    #[inline(always)]
    pub fn load(&mut self, text: &[u8]) {
        let (initials, length) = (self.initials.get_mut(), text.len().min(BLOCKS * BLOCK));
        initials[length.min(BLOCKS * BLOCK - 1) / BLOCK * BLOCK..][..BLOCK + 1].fill(b' ');
        initials[..length].copy_from_slice(&text[..length]);
    }

    /// A block of the text that was loaded, until its initials are changed.
    #[inline(always)]
    pub fn blocks(&self) -> &[Block] {
        self.initials.get().as_chunks().0
    }

    #[inline(always)]
    pub fn mark_start(&mut self, start: usize, initial: u8) {
        *self.starts.at_mut(start / BLOCK) |= 1 << (start % BLOCK);
        self.facts.occupied |= 1 << (start / BLOCK);
        self.facts.has_variables |= initial == Tag::VARIABLE;
        self.initials.get_mut()[start] = initial;
    }

    #[inline(always)]
    pub fn mark_end(&mut self, end: usize) {
        *self.ends.at_mut(end / BLOCK) |= 1 << (end % BLOCK);
        self.facts.occupied |= 1 << (end / BLOCK);
    }

    /// `text` runs from the stretch's start to the view's end.
    #[inline(always)]
    pub fn stretch<'a>(&'a self, text: &'a [u8]) -> Stretch<'a> {
        let count = self.facts.length / BLOCK % BLOCKS + 1;
        Stretch {
            text,
            starts: &self.starts.0[..count],
            ends: &self.ends.0[..count],
            line_feeds: &self.line_feeds.0[..count],
            initials: self.initials.get(),
            facts: &self.facts,
        }
    }
}

impl Facts {
    #[inline(always)]
    pub(super) fn new(origin: u64, syntax: &'static Syntax, mode: Mode) -> Self {
        let (extent, has_variables) = (Extent::Any, false);
        Self { origin, length: 0, last_end: None, syntax, mode, occupied: 0, extent, has_variables }
    }
}

/// The lexer's corrections.
impl LongBuffer {
    /// For a stretch that only the lexer will fill. The initials are set too, since memory checkers
    /// would report the writers' loads of those between tokens.
    pub fn clear(&mut self, length: usize) {
        (self.starts, self.ends) = (Words::ZERO, Words::ZERO);
        self.initials.get_mut()[..=(length / BLOCK + 1) * BLOCK].fill(b' ');
    }

    /// Removes the tokens that lie in a range.
    #[inline(always)]
    pub fn erase(&mut self, Range { start, end }: Range<usize>) {
        let (mut kept, mut kept_before) = (below(start as u32), !0);
        for block in start / BLOCK..=end / BLOCK {
            kept |= !below_any(end - block * BLOCK);
            *self.starts.at_mut(block) &= kept;
            *self.ends.at_mut(block) &= kept.shifted(kept_before);
            (kept, kept_before) = (0, kept);
        }
    }

    /// Ends the stretch, and removes what the masks have past its end.
    #[inline(always)]
    pub fn cut(&mut self, length: usize) {
        *self.starts.at_mut(length / BLOCK) &= below(length as u32);
        *self.ends.at_mut(length / BLOCK) &= below_any(length % BLOCK + 1);
        self.facts.length = length;
    }
}
