//! The kinds of argument that only the harness takes. Each `unsafe fn` needs what those of
//! `boundary` do.

use std::ffi::{OsStr, c_char, c_int};
use std::path::Path;

use crate::bench::Verdict;
use crate::error::{Error, Result};
use crate::ffi::boundary::{c_string, items, null, object};
use crate::support::memory::reserved;

/// A verdict as it comes from C, where any bits may be in it. The header gives it its usual type.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct CVerdict(pub(super) c_int);

impl CVerdict {
    pub(super) fn checked(self) -> Result<Verdict> {
        use Verdict::*;
        let known =
            [Inconclusive, Faster, Slower, Equivalent].into_iter().find(|&v| v as c_int == self.0);
        known.ok_or_else(|| Error::invalid(format!("{} is no LsimdVerdict", self.0)))
    }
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
