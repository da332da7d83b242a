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

/// `below` for any position.
#[inline(always)]
pub(crate) fn below_any(position: usize) -> u64 {
    if position < 64 { below(position as u32) } else { !0 }
}

/// The bits under the lowest one set; all of them if there is none.
#[inline(always)]
pub(crate) fn before_first(mask: u64) -> u64 {
    mask.wrapping_sub(1) & !mask
}

/// All bits if the top one is set, and otherwise none.
#[inline(always)]
pub(crate) fn spread_top(mask: u64) -> u64 {
    (mask as i64 >> 63) as u64
}

/// The bits whose positions pass a test.
#[inline(always)]
pub(crate) fn chosen(mut bits: u64, is_chosen: impl Fn(usize) -> bool) -> u64 {
    let mut found = 0;
    while bits != 0 {
        let bit = take_first(&mut bits);
        found |= u64::from(is_chosen(bit as usize)) << bit;
    }
    found
}
