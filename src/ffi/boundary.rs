//! Pointers and panics: what every export does on the way in and out.
//!
//! The caller of each `unsafe fn` here promises the headers' contract: a pointer is NULL or valid for
//! its length and for as long as the result is used, and a string ends in NUL.

use std::alloc::Layout;
use std::any::Any;
use std::ffi::{CStr, OsStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::ptr::{self, NonNull};
use std::slice;
use std::sync::Once;

use super::last_error::set_last_error;
use crate::error::{Error, Result, Status};
use crate::support::memory::reserved;
use crate::support::rarely;

/// The error for a NULL argument, made without allocating.
macro_rules! null {
    ($name:literal) => {
        concat!($name, " is NULL")
    };
}
pub(super) use null;

/// For code that cannot panic. Catching would link the panic machinery into small programs.
#[inline(always)]
pub(super) fn to_status(body: impl FnOnce() -> Result<()>) -> Status {
    body().map_or_else(record, |()| Status::Ok)
}

/// For all other code.
#[inline(always)]
pub(super) fn guarded(body: impl FnOnce() -> Result<()>) -> Status {
    to_status(|| catch(body))
}

/// For an export that has no status to return.
#[inline(always)]
pub(super) fn guarded_or<T>(on_failure: T, body: impl FnOnce() -> Result<T>) -> T {
    catch(body).map_err(record).unwrap_or(on_failure)
}

#[cold]
pub(super) fn record(error: Error) -> Status {
    set_last_error(error.message());
    error.status()
}

#[inline(always)]
pub(super) fn catch<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    // In the C libraries the panic hook is ours alone. In a Rust program it is the host's.
    if cfg!(c_library) {
        static SILENCE: Once = Once::new();
        SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));
    }
    panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| Err(bug(&*payload)))
}

#[cold]
fn bug(payload: &dyn Any) -> Error {
    let cause = (payload.downcast_ref::<String>().map(String::as_str))
        .or(payload.downcast_ref::<&str>().copied());
    Error::new(Status::InternalError, format!("a bug in lime-simd: {}", cause.unwrap_or("unknown")))
}

pub(super) unsafe fn object<'a, T>(pointer: *const T, if_null: &'static str) -> Result<&'a T> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_ref() }.ok_or_else(|| Error::invalid(if_null))
}

pub(super) unsafe fn object_mut<'a, T>(
    pointer: *mut T,
    if_null: &'static str,
) -> Result<&'a mut T> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_mut() }.ok_or_else(|| Error::invalid(if_null))
}

pub(super) unsafe fn objects<'a, T>(
    handles: *const *mut T,
    count: usize,
    if_null: &'static str,
) -> Result<Vec<&'a T>> {
    // SAFETY: the caller's promise.
    let handles = unsafe { items(handles, count, if_null) }?;
    let mut objects = reserved(count)?;
    for &handle in handles {
        // SAFETY: the caller's promise.
        objects.push(unsafe { object(handle, null!("one of the results")) }?);
    }
    Ok(objects)
}

pub(super) fn required<T>(function: Option<T>, if_null: &'static str) -> Result<T> {
    function.ok_or_else(|| Error::invalid(if_null))
}

/// A place to write a result to. It may be uninitialised, so it never becomes a reference.
pub(super) fn output<T>(pointer: *mut T, if_null: &'static str) -> Result<NonNull<T>> {
    NonNull::new(pointer).ok_or_else(|| Error::invalid(if_null))
}

pub(super) unsafe fn items<'a, T>(
    start: *const T,
    count: usize,
    if_null: &'static str,
) -> Result<&'a [T]> {
    // SAFETY: the caller's promise.
    Ok(unsafe { slice::from_raw_parts(array(start.cast_mut(), count, if_null)?, count) })
}

pub(super) unsafe fn items_mut<'a, T>(
    start: *mut T,
    count: usize,
    if_null: &'static str,
) -> Result<&'a mut [T]> {
    // SAFETY: the caller's promise.
    Ok(unsafe { slice::from_raw_parts_mut(array(start, count, if_null)?, count) })
}

/// The caller's output array, which may be uninitialised.
pub(super) unsafe fn outputs<'a, T>(
    start: *mut T,
    count: usize,
    if_null: &'static str,
) -> Result<&'a mut [MaybeUninit<T>]> {
    // SAFETY: the caller's promise.
    Ok(unsafe { slice::from_raw_parts_mut(array(start, count, if_null)?.cast(), count) })
}

/// A pointer that a slice may have: never NULL, even when empty.
fn array<T>(start: *mut T, count: usize, if_null: &'static str) -> Result<*mut T> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Error::limit("the length is negative or larger than any object"));
    }
    if !start.is_null() {
        return Ok(start);
    }
    rarely();
    if count == 0 { Ok(ptr::dangling_mut()) } else { Err(Error::invalid(if_null)) }
}

pub(super) unsafe fn c_string<'a>(text: *const c_char, if_null: &'static str) -> Result<&'a [u8]> {
    // SAFETY: the caller's promise.
    Ok(unsafe { CStr::from_ptr(output(text.cast_mut(), if_null)?.as_ptr()).to_bytes() })
}

pub(super) unsafe fn os_string<'a>(
    text: *const c_char,
    if_null: &'static str,
) -> Result<&'a OsStr> {
    // SAFETY: the caller's promise.
    let bytes = unsafe { c_string(text, if_null) }?;
    #[cfg(unix)]
    return Ok(std::os::unix::ffi::OsStrExt::from_bytes(bytes));
    #[cfg(not(unix))]
    str::from_utf8(bytes).map(OsStr::new).map_err(|_| Error::invalid("a name is not UTF-8"))
}

pub(super) unsafe fn path<'a>(text: *const c_char) -> Result<&'a Path> {
    // SAFETY: the caller's promise.
    match unsafe { os_string(text, null!("path")) }? {
        path if path.len() > 1 << 17 => Err(Error::limit("the path is over the limit of 128 KiB")),
        path => Ok(Path::new(path)),
    }
}

/// Hands an object to C. `Box::new` would abort the host when memory runs out.
#[inline(always)]
pub(super) fn into_handle<T>(value: T) -> Result<*mut T> {
    new_handle(|| value)
}

/// `into_handle` for an object that is then made in place, and not copied.
#[inline(always)]
pub(super) fn new_handle<T>(make: impl FnOnce() -> T) -> Result<*mut T> {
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

pub(super) unsafe fn free_handle<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: `new_handle` made it, as a `Box` would have, and the caller gives it up.
        drop(unsafe { Box::from_raw(handle) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ffi::last_error::lsimd_last_error;

    fn last_error() -> String {
        // SAFETY: the message is a C string.
        unsafe { CStr::from_ptr(lsimd_last_error()) }.to_str().unwrap().into()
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
