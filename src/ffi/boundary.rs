//! Pointers and panics: what every export does on the way in and out.

use std::ffi::{CStr, c_char};

use super::status::set_last_error;
use crate::error::{Error, Result, Status};

/// For code that cannot panic. Catching would link the panic machinery into small programs.
#[inline(always)]
pub(super) fn to_status(body: impl FnOnce() -> Result<()>) -> Status {
    body().map_or_else(record, |()| Status::Ok)
}

#[cold]
fn record(error: Error) -> Status {
    set_last_error(error.message());
    error.status()
}

pub(super) unsafe fn c_string<'a>(text: *const c_char, if_null: &'static str) -> Result<&'a [u8]> {
    if text.is_null() {
        return Err(Error::invalid(if_null));
    }
    Ok(CStr::from_ptr(text).to_bytes())
}
