//! The masks of eight blocks.

use crate::arch::{BLOCK, Words};

#[derive(Clone, Copy, Default)]
pub(in crate::sql) struct Group {
    // From the bytes.
    pub(super) class_bits: [Words; 4],
    pub(super) high: Words,
    /// The dialect's `extra_byte`.
    pub(super) extra: Words,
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
    pub const BLOCKS: usize = 8;
    pub const BYTES: usize = Self::BLOCKS * BLOCK;
}

/// One kind of mask for a block.
#[inline(always)]
pub(super) fn word(groups: &[Group], block: usize, kind: impl Fn(&Group) -> &Words) -> u64 {
    kind(&groups[block / Group::BLOCKS]).0[block % Group::BLOCKS]
}
