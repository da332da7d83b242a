//! Which bytes are escaped.

/// The bytes that follow an odd run of escapes. `carry` is 1 when a block's first byte is one.
///
/// Adding a run's first bit carries it to the byte after the run, which is escaped if it lies an
/// odd distance from that bit. So runs that start on even and on odd bits are taken apart:
///
/// ```text
/// text          \ ' \ \ ' \ \ \ '
/// even starts   1 . 1 . . . . . .    after them, on odd bits:   . 1 . . . . . . .
/// odd starts    . . . . . 1 . . .    after them, on even bits:  . . . . . . . . 1
/// ```
///
/// Escapes that are themselves escaped are left out.
#[inline(always)]
pub(crate) fn escaped(escapes: u64, carry: &mut u64) -> u64 {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let first = *carry & !escapes;
    let escapes = escapes & !*carry;
    let starts = escapes & !(escapes << 1);
    let after_even = escapes.wrapping_add(starts & EVEN);
    let (after_odd, runs_over) = escapes.overflowing_add(starts & !EVEN);
    *carry = runs_over.into();
    first | (after_even & !EVEN | after_odd & EVEN) & !escapes
}
