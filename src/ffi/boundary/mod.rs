//! Pointers and panics: what every export does on the way in and out.
//!
//! The caller of each `unsafe fn` here promises the headers' contract: a pointer is NULL or valid for
//! its length and for as long as the result is used, and a string ends in NUL.

mod boolean;
#[cfg(any(feature = "sql", feature = "bench"))]
mod runtime;

use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};
use core::slice;

pub(super) use self::boolean::CBool;
#[cfg(any(feature = "sql", feature = "bench"))]
pub(super) use self::runtime::{
    catch, catch_panic, free_handle, guarded, guarded_or, into_handle, new_handle,
};
use crate::error::{Error, Result, Status};
use crate::state::{self, Message};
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

#[cold]
pub(super) fn record(error: Error) -> Status {
    report(&error)
}

/// Keeps the end of a message that is too long: the cause comes last, after any path.
#[cold]
pub(super) fn report(error: &Error) -> Status {
    let (message, mut text): (_, Message) = (error.message(), [0; _]);
    let start = message.ceil_char_boundary(message.len().saturating_sub(text.len() - 1));
    for (slot, byte) in text.iter_mut().zip(message.bytes().skip(start)) {
        *slot = byte;
    }
    // SAFETY: it is this thread's own buffer, and nothing holds a reference to it.
    unsafe { state::message().write(text) };
    error.status()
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
