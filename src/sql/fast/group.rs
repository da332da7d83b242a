//! The masks of eight blocks.

use crate::arch::{BLOCK, MOST_SPANS, Planes, SPANNED, Words};

#[derive(Clone, Copy, Default)]
pub(in crate::sql) struct Group {
    // From the bytes.
    pub(super) code_bits: Planes,
    pub(super) line_ends: Words,
    pub(super) continuations: Words,

    // As in `Enclosed`. Until that is known, some hold `Openers`.
    pub(super) enclosed: Words,
    pub(super) opens: Words,
    pub(super) comments: Words,
    pub(super) apostrophes: Words,
    pub(super) escaped: Words,
    pub(super) suspects: Words,

    // From `boundaries`.
    pub(super) starts: Words,
    /// The byte after each token.
    pub(super) ends: Words,
    pub(super) sure: Words,
    /// From a statement's end through the next one's first byte.
    pub(super) fresh: Words,
    /// A byte of each token that has the other type for its first byte: a float, say.
    pub(super) others: Words,
    /// The ends of tokens that are to be checked as they are written.
    pub(super) checks: Words,
}

impl Group {
    /// A step of 2 KiB.
    pub const MOST: usize = MOST_SPANS * SPANNED / Self::BYTES;
    pub const BLOCKS: usize = 8;
    pub const BYTES: usize = Self::BLOCKS * BLOCK;
}

/// For the masks that are mostly zero, or seldom are, a bit for each block of a step where one is
/// not. Bits past the step's end are meaningless.
#[derive(Clone, Copy, Default)]
pub(super) struct Occupied {
    pub continuations: u32,
    pub suspects: u32,
    pub ends: u32,
    pub others: u32,
    pub checks: u32,
}

/// One kind of mask for a block.
#[inline(always)]
pub(super) fn word(groups: &[Group], block: usize, kind: impl Fn(&Group) -> &Words) -> u64 {
    kind(&groups[block / Group::BLOCKS]).0[block % Group::BLOCKS]
}

/// One kind of mask for the two blocks from the byte at `base` on.
#[inline(always)]
pub(super) fn pair(groups: &[Group], base: usize, kind: impl Fn(&Group) -> &Words) -> &[u64; 2] {
    &kind(&groups[base / Group::BYTES]).0.as_chunks().0[base % Group::BYTES / SPANNED]
}
