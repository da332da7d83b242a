//! Where each thread's last failure is kept.

use std::cell::Cell;
use std::ffi::c_char;

use crate::ffi::last_error::CAPACITY;

thread_local! {
    // A plain array needs no allocation and no destructor, so the library can be unloaded.
    static MESSAGE: Cell<[u8; CAPACITY]> = const { Cell::new([0; CAPACITY]) };
}

/// Why this thread's last failed call failed. Never NULL. The next failure overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_last_error() -> *const c_char {
    MESSAGE.with(Cell::as_ptr).cast()
}
