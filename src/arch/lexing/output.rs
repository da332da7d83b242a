//! An array of results, which may start out uninitialised when it is C's.

use std::mem::MaybeUninit;

/// An array that is filled from the front.
pub(crate) struct Output<'a, T> {
    items: &'a mut [MaybeUninit<T>],
    /// This many items are initialised. It is at most their number.
    filled: usize,
}

impl<'a, T: Copy> Output<'a, T> {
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

    /// There must be room.
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.items[self.filled].write(item);
        self.filled += 1;
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.filled = self.filled.min(length);
    }

    #[inline(always)]
    pub fn filled(&mut self) -> &mut [T] {
        // SAFETY: the first `filled` items are there, and initialised.
        unsafe { std::slice::from_raw_parts_mut(self.items.as_mut_ptr().cast(), self.filled) }
    }

    /// Moves the array into a local, whose count a hot loop can then keep in a register.
    #[inline(always)]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(&mut []))
    }

    #[inline(always)]
    pub(in crate::arch) fn spare(&mut self) -> &mut [MaybeUninit<T>] {
        // SAFETY: `filled` is at most the length.
        unsafe { self.items.get_unchecked_mut(self.filled..) }
    }

    /// # Safety
    /// The first `count` items of `spare` have been written.
    #[inline(always)]
    pub(in crate::arch) unsafe fn advance(&mut self, count: usize) {
        self.filled += count;
    }
}
