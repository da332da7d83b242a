//! Which bytes are quoted, and which escaped.

use crate::arch::{Kernel, Routine};
use crate::dispatch::Backend;
use crate::support::bits::spread_top;

/// Turns masks of quotes into masks of the bytes from each opening quote up to, but not including,
/// its closer. `is_inside` says whether the text starts within quotes, and is left for the next.
pub fn mark_quoted(masks: &mut [u64], is_inside: &mut bool) {
    Backend::run_active::<Quoted, _, _>(masks, is_inside);
}

/// Turns masks of escapes into masks of the bytes that they escape, other escapes aside.
/// `is_escaped` says whether the first byte is, and is left for the byte after the last mask.
pub fn mark_escaped(masks: &mut [u64], is_escaped: &mut bool) {
    let mut carry = u64::from(*is_escaped);
    masks.iter_mut().for_each(|mask| *mask = escaped(*mask, &mut carry));
    *is_escaped = carry != 0;
}

struct Quoted;

impl Routine<&mut [u64], &mut bool> for Quoted {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, masks: &mut [u64], is_inside: &mut bool) {
        let mut inside = if *is_inside { !0 } else { 0 };
        for mask in masks {
            *mask = kernel.prefix_xor(*mask) ^ inside;
            inside = spread_top(*mask);
        }
        *is_inside = inside != 0;
    }
}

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
