//! What the tokenizer's and the splitter's handles share: the caller's text, and their options.

use std::ffi::{c_char, c_int};
use std::ptr::NonNull;

use crate::error::{Error, Result, Status};
use crate::ffi::boundary::{items, null};
use crate::sql::{Dialect, Options};

/// Options for reading SQL, to be joined with |.
#[repr(C)]
pub enum SqlFlag {
    /// Comments are tokens too.
    Comments = 1,
    /// The text goes straight to a server, so nothing in it is a client's command or COPY data.
    NoClientRules = 2,
}

pub(super) fn with_flags(flags: u32) -> Result<impl FnOnce(&mut Options)> {
    let (comments, no_client_rules) = (SqlFlag::Comments as u32, SqlFlag::NoClientRules as u32);
    if flags & !(comments | no_client_rules) != 0 {
        return Err(Error::formatted(
            Status::InvalidArgument,
            format_args!("{flags:#x} has an unknown flag"),
            "unknown flag",
        ));
    }
    Ok(move |options: &mut Options| {
        (options.comments, options.client_rules) =
            (flags & comments != 0, flags & no_client_rules == 0);
    })
}

/// A dialect as it comes from C. The header gives it its usual type.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct CDialect(c_int);

impl CDialect {
    #[inline(always)]
    pub(super) fn checked(self) -> Result<Dialect> {
        let known = Dialect::ALL.into_iter().find(|&dialect| dialect as c_int == self.0);
        known.ok_or_else(|| Error::invalid("the dialect is none of the LSIMD_DIALECT_ constants"))
    }
}

/// The caller's input or last chunk. It is a pointer, since the caller may free the text while the
/// handle lives.
#[derive(Clone, Copy)]
pub(super) struct Chunk(NonNull<[u8]>);

impl Chunk {
    /// An address that may be passed to any C function.
    pub fn empty() -> Self {
        Self(NonNull::from_ref(&b"\0"[..0]))
    }

    /// # Safety
    /// `text` is NULL or has `length` bytes.
    #[inline(always)]
    pub unsafe fn new(text: *const c_char, length: usize) -> Result<Self> {
        // SAFETY: the caller's promise.
        let bytes = unsafe { items(text.cast(), length, null!("input"))? };
        Ok(if text.is_null() { Self::empty() } else { Self(NonNull::from_ref(bytes)) })
    }

    /// Takes the next chunk of a stream, or `None` at its end, if `accept` does.
    pub fn replace(
        &mut self,
        next: Option<Self>,
        accept: impl FnOnce(bool) -> Result<()>,
    ) -> Result<()> {
        accept(next.is_none())?;
        *self = next.unwrap_or_else(Self::empty);
        Ok(())
    }

    /// # Safety
    /// The text is still there.
    #[inline(always)]
    pub unsafe fn bytes<'a>(self) -> &'a [u8] {
        // SAFETY: the caller's promise.
        unsafe { self.0.as_ref() }
    }
}
