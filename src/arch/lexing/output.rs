//! A caller's array, which may start out uninitialised.

use std::mem::MaybeUninit;

/// It is filled from the front.
pub(crate) struct Output<'a, T> {
    items: &'a mut [MaybeUninit<T>],
    /// The number of items that are initialised.
    filled: usize,
}

impl<'a, T> Output<'a, T> {
    #[inline(always)]
    pub fn new(items: &'a mut [MaybeUninit<T>]) -> Self {
        Self { items, filled: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.filled
    }

    #[inline(always)]
    pub fn room(&self) -> usize {
        self.items.len() - self.filled
    }

    /// Adds `count` items, or panics if they do not fit. Where there is room it writes four at a time,
    /// which saves mispredicted branches, and so `next` may be called up to three more times.
    #[inline(always)]
    pub fn extend(&mut self, count: usize, mut next: impl FnMut() -> T) {
        let spare = &mut self.items[self.filled..];
        match spare.as_chunks_mut::<4>().0.get_mut(..count.div_ceil(4)) {
            Some(fours) => {
                for four in fours {
                    for item in four {
                        item.write(next());
                    }
                }
            }
            None => {
                crate::support::rarely();
                for item in &mut spare[..count] {
                    item.write(next());
                }
            }
        }
        self.filled += count;
    }

    #[inline(always)]
    pub fn filled(&mut self) -> &mut [T] {
        // SAFETY: the first `filled` items are within the slice, and initialised.
        unsafe { std::slice::from_raw_parts_mut(self.items.as_mut_ptr().cast(), self.filled) }
    }
}
