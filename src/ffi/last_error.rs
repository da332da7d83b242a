//! Setting the message of a thread's last failure, from any part of the library.

use std::ffi::c_char;

pub(super) const CAPACITY: usize = 1024;

unsafe extern "C" {
    pub(super) safe fn lsimd_last_error() -> *const c_char;
}

/// Keeps the end of a message that is too long: the cause comes last, after any path.
pub(super) fn set_last_error(message: &str) {
    let start = message.ceil_char_boundary(message.len().saturating_sub(CAPACITY - 1));
    let mut text = [0; CAPACITY];
    for (slot, byte) in text.iter_mut().zip(message.bytes().skip(start)) {
        *slot = byte;
    }
    // SAFETY: it is this thread's own buffer of that size, in a `Cell`.
    unsafe { lsimd_last_error().cast_mut().cast::<[u8; CAPACITY]>().write(text) };
}
