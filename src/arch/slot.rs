//! A place for a result, which may start out uninitialised when it is C's.

use core::mem::MaybeUninit;

/// A place for one `T`.
///
/// # Safety
/// It is laid out as a `T`, and any `T` may be written over it.
pub(crate) unsafe trait Slot<T> {
    fn put(&mut self, value: T);
}

// SAFETY: it is a `T`.
unsafe impl<T: Copy> Slot<T> for T {
    #[inline(always)]
    fn put(&mut self, value: T) {
        *self = value;
    }
}

// SAFETY: that is what `MaybeUninit` promises.
unsafe impl<T: Copy> Slot<T> for MaybeUninit<T> {
    #[inline(always)]
    fn put(&mut self, value: T) {
        self.write(value);
    }
}
