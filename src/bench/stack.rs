//! Calling a function at a chosen depth of the stack. How its locals fall on cache lines, and
//! against its input within a page, can change its speed by half.

use std::hint::black_box;
use std::mem::MaybeUninit;

type Padded = fn(&mut dyn FnMut());

#[inline(never)]
fn padded<const BYTES: usize>(body: &mut dyn FnMut()) {
    let padding = MaybeUninit::<[u8; BYTES]>::uninit();
    black_box(&padding);
    body();
    black_box(&padding);
}

macro_rules! sixteen_paddings {
    ($step:literal) => {
        sixteen_paddings!($step: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
    };
    ($step:literal: $($count:literal)*) => {
        [$(padded::<{ $step * $count }> as Padded),*]
    };
}

/// The 256 depths are 16 bytes apart, and so cover a page.
pub(super) fn at_depth(depth: u8, body: &mut dyn FnMut()) {
    static COARSE: [Padded; 16] = sixteen_paddings!(256);
    static FINE: [Padded; 16] = sixteen_paddings!(16);
    COARSE[usize::from(depth / 16)](&mut || FINE[usize::from(depth % 16)](body));
}
