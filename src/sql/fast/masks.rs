//! The masks of a step.

use crate::arch::{BLOCK, Planes, Words};

#[derive(Default)]
pub(in crate::sql) struct Masks {
    // From the bytes.
    pub(super) code_bits: Planes,
    pub(super) line_ends: Words,
    pub(super) continuations: Words,

    // As in `Enclosed`. Until that is known, they hold `Openers`.
    pub(super) enclosed: Words,
    pub(super) opens: Words,
    pub(super) comments: Words,
    pub(super) apostrophes: Words,
    pub(super) escaped: Words,
    pub(super) suspects: Words,

    // As in `Bounds`.
    pub(super) starts: Words,
    pub(super) ends: Words,
    pub(super) sure: Words,
    pub(super) fresh: Words,
    pub(super) others: Words,
    pub(super) checks: Words,

    pub(super) occupied: Occupied,
    /// The step ends with the input, and leaves nothing open.
    pub(super) is_closed: bool,
}

impl Masks {
    pub const BYTES: usize = Words::BLOCKS * BLOCK;
}

/// For the masks that are mostly zero, or seldom are, a bit for each block where one is not. Bits
/// past the step's end are meaningless.
#[derive(Clone, Copy, Default)]
pub(super) struct Occupied {
    pub continuations: u32,
    pub suspects: u32,
    pub ends: u32,
    pub others: u32,
    pub checks: u32,
    pub letters: u32,
}

/// The blocks of the bytes from `first` through `last`, as in `Occupied`.
#[inline(always)]
pub(super) fn blocks_of(first: usize, last: usize) -> u32 {
    (2_u32 << (last / BLOCK)).wrapping_sub(1 << (first / BLOCK))
}
