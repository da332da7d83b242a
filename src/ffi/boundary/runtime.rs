//! What needs Rust's runtime: catching panics, and the memory of handles.

use std::alloc::Layout;
use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::{record, to_status};
use crate::error::{Error, Result, Status};

/// `to_status` for code that could panic.
#[inline(always)]
pub(in crate::ffi) fn guarded(body: impl FnOnce() -> Result<()>) -> Status {
    to_status(|| catch(body))
}

/// For an export that has no status to return.
#[inline(always)]
pub(in crate::ffi) fn guarded_or<T>(on_failure: T, body: impl FnOnce() -> Result<T>) -> T {
    catch(body).map_err(record).unwrap_or(on_failure)
}

#[inline(always)]
pub(in crate::ffi) fn catch<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_panic(body)?
}

/// For code that deals with its own errors, and so need not move a `Result` through memory.
#[inline(always)]
pub(in crate::ffi) fn catch_panic<T>(body: impl FnOnce() -> T) -> Result<T> {
    // In the C libraries the panic hook is ours alone. In a Rust program it is the host's.
    if cfg!(c_library) {
        static SILENCE: Once = Once::new();
        SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));
    }
    panic::catch_unwind(AssertUnwindSafe(body)).map_err(|payload| bug(&*payload))
}

#[cold]
fn bug(payload: &dyn Any) -> Error {
    let cause = (payload.downcast_ref::<String>().map(String::as_str))
        .or(payload.downcast_ref::<&str>().copied());
    let message = format_args!("a bug in lime-simd: {}", cause.unwrap_or("unknown"));
    Error::formatted(Status::InternalError, message, "a bug in lime-simd")
}

/// Hands an object to C. `Box::new` would abort the host when memory runs out.
#[inline(always)]
pub(in crate::ffi) fn into_handle<T>(value: T) -> Result<*mut T> {
    new_handle(|| value)
}

/// `into_handle` for an object that is then made in place, and not copied.
#[inline(always)]
pub(in crate::ffi) fn new_handle<T>(make: impl FnOnce() -> T) -> Result<*mut T> {
    // SAFETY: no handle's type is empty.
    let place = unsafe {
        std::alloc::alloc(
            const {
                assert!(size_of::<T>() > 0);
                Layout::new::<T>()
            },
        )
    }
    .cast::<T>();
    if place.is_null() {
        return Err(Error::out_of_memory());
    }
    // SAFETY: the place is new, and fits a `T`.
    unsafe { place.write(make()) };
    Ok(place)
}

pub(in crate::ffi) unsafe fn free_handle<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: `new_handle` made it, as a `Box` would have, and the caller gives it up.
        drop(unsafe { Box::from_raw(handle) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_error() -> String {
        // SAFETY: the message is a C string.
        unsafe { std::ffi::CStr::from_ptr(crate::state::message().cast()) }.to_str().unwrap().into()
    }

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guarded(|| panic!("index {} is out", 7)), Status::InternalError);
        assert_eq!(last_error(), "a bug in lime-simd: index 7 is out");
    }

    #[test]
    fn a_long_message_keeps_its_cause_and_whole_characters() {
        to_status(|| Err(Error::invalid("é".repeat(2000) + ": no space")));
        assert!(last_error().ends_with("é: no space"));
    }
}
