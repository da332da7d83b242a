//! Each thread's last failure.

use core::ffi::c_char;

/// Why this thread's last failed call failed. Never NULL. The next failure overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_last_error() -> *const c_char {
    crate::state::message().cast()
}
