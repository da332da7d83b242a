//! The message of each thread's last failure.

use std::cell::Cell;
use std::ffi::c_char;

const CAPACITY: usize = 1024;

thread_local! {
    // A plain array needs no allocation and no destructor, so the library can be unloaded.
    static MESSAGE: Cell<[u8; CAPACITY]> = const { Cell::new([0; CAPACITY]) };
}

/// Keeps the end of a message that is too long: the cause comes last, after any path.
pub(super) fn set_last_error(message: &str) {
    let start = message.ceil_char_boundary(message.len().saturating_sub(CAPACITY - 1));
    let mut text = [0; CAPACITY];
    for (slot, byte) in text.iter_mut().zip(message.bytes().skip(start)) {
        *slot = byte;
    }
    MESSAGE.set(text);
}

/// Why this thread's last failed call failed. Never NULL. The next failure overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_last_error() -> *const c_char {
    MESSAGE.with(Cell::as_ptr).cast()
}
