//! Finding the next of a few bytes.

use crate::arch::swar::equal8;
use crate::arch::{BLOCK, Block, Kernel, Routine};
use crate::dispatch::Backend;
use crate::support::work;

#[derive(Clone, Copy)]
pub(crate) enum Needle {
    Either(u8, u8),
    /// Two bytes in a row. It is found at the first.
    Pair(u8, u8),
}

/// For code that is compiled for a kernel.
#[derive(Clone, Copy)]
pub(crate) struct Inline<K>(pub K);

impl<K: Kernel> Inline<K> {
    /// The needle's first offset from `at` on.
    #[inline(always)]
    pub fn find(self, text: &[u8], mut at: usize, needle: Needle) -> Option<usize> {
        // A pair cannot start at a block's last byte.
        let stride = if let Needle::Pair(..) = needle { BLOCK - 1 } else { BLOCK };
        while let Some(block) = text.get(at..)?.first_chunk() {
            work::count(BLOCK);
            let places = places(self.0, block, needle);
            if places != 0 {
                return Some(at + places.trailing_zeros() as usize);
            }
            at += stride;
        }
        let Some(last) = text.last_chunk() else { return bytewise(text, at, needle) };
        let places = places(self.0, last, needle).unbounded_shr((at + BLOCK - text.len()) as u32);
        (places != 0).then_some(at + places.trailing_zeros() as usize)
    }
}

impl Backend {
    /// As `Inline::find`. Most searches end too soon to repay a call.
    #[inline(always)]
    pub(crate) fn find(self, text: &[u8], mut at: usize, needle: Needle) -> Option<usize> {
        for _ in 0..2 {
            let Some(&group) = text.get(at..)?.first_chunk() else { break };
            let group = u64::from_le_bytes(group);
            let (places, stride) = match needle {
                Needle::Either(a, b) => (equal8(group, a) | equal8(group, b), 8),
                Needle::Pair(a, b) => (equal8(group, a) & equal8(group, b) >> 8, 7),
            };
            if places != 0 {
                return Some(at + places.trailing_zeros() as usize / 8);
            }
            at += stride;
        }
        match needle {
            Needle::Either(a, b) => {
                self.run::<Find<false>, _, _>(text, (at, u16::from_le_bytes([a, b])))
            }
            Needle::Pair(a, b) => {
                self.run::<Find<true>, _, _>(text, (at, u16::from_le_bytes([a, b])))
            }
        }
    }
}

/// The needle's bytes come as one number, which is passed in a register.
struct Find<const IS_PAIR: bool>;

impl<const IS_PAIR: bool> Routine<&[u8], (usize, u16)> for Find<IS_PAIR> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, text: &[u8], (at, bytes): (usize, u16)) -> Option<usize> {
        match bytes.to_le_bytes() {
            [a, b] if IS_PAIR => Inline(kernel).find(text, at, Needle::Pair(a, b)),
            [a, b] if a == b => Inline(kernel).find(text, at, Needle::Either(a, a)),
            [a, b] => Inline(kernel).find(text, at, Needle::Either(a, b)),
        }
    }
}

#[inline(always)]
fn places<K: Kernel>(kernel: K, block: &Block, needle: Needle) -> u64 {
    match needle {
        Needle::Either(a, b) => kernel.equal(block, a) | kernel.equal(block, b),
        Needle::Pair(a, b) => kernel.equal(block, a) & kernel.equal(block, b) >> 1,
    }
}

#[inline(never)]
fn bytewise(text: &[u8], from: usize, needle: Needle) -> Option<usize> {
    (from..text.len()).find(|&at| match needle {
        Needle::Either(a, b) => text[at] == a || text[at] == b,
        Needle::Pair(a, b) => text[at..].starts_with(&[a, b]),
    })
}
