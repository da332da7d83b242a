//! Small steps on masks.

/// The bits under `position`, which is under 64.
#[inline(always)]
pub(crate) fn below(position: u32) -> u64 {
    !u64::MAX.wrapping_shl(position)
}

/// The bits up to and including the lowest one set; all of them if there is none.
#[inline(always)]
pub(crate) fn through_first(mask: u64) -> u64 {
    mask ^ mask.wrapping_sub(1)
}

/// Clears the lowest bit set, and gives its position.
#[inline(always)]
pub(crate) fn take_first(mask: &mut u64) -> u32 {
    let position = mask.trailing_zeros();
    *mask &= mask.wrapping_sub(1);
    position
}

/// For each of `starts`, the first bit from there on that is not in `run`. The addition's carry
/// does the walking.
#[inline(always)]
pub(crate) fn after_runs(run: u64, starts: u64) -> u64 {
    run.wrapping_add(starts) & !run
}
