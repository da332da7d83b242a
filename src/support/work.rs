//! Counts the bytes that are looked at or copied, so that tests can see work grow faster than the
//! input without timing it. A release build counts nothing.

use std::cell::Cell;

thread_local! {
    static BYTES: Cell<u64> = const { Cell::new(0) };
}

#[inline(always)]
pub(crate) fn count(bytes: usize) {
    if cfg!(debug_assertions) {
        BYTES.set(BYTES.get() + bytes as u64);
    }
}

/// This thread's count so far. It is for this crate's tests.
#[doc(hidden)]
pub fn work_done() -> u64 {
    BYTES.get()
}
