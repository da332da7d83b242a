//! The one error type: a status for programs and a message for people.

use core::borrow::Borrow;
use core::fmt;

/// The scanners' messages are all literals, so they need no allocator.
#[cfg(not(any(feature = "sql", feature = "bench")))]
type Message = &'static str;
#[cfg(any(feature = "sql", feature = "bench"))]
type Message = std::borrow::Cow<'static, str>;

/// How a call ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Success.
    Ok = 0,
    /// An argument is NULL, empty, out of range or NaN.
    InvalidArgument = 1,
    /// The output is too short. It is left untouched.
    BufferTooSmall = 2,
    /// The input is past a documented limit.
    LimitExceeded = 3,
    /// An allocation failed.
    OutOfMemory = 4,
    /// A file or stream could not be read or written.
    IoError = 5,
    /// A file does not hold benchmark results that this release can read.
    BadFormat = 6,
    /// This CPU has no such backend.
    Unsupported = 7,
    /// The keyword is in the set already.
    Duplicate = 8,
    /// A bug in this library.
    InternalError = 9,
    /// Not a failure: a stream has used up its chunk.
    NeedMore = 10,
    /// Not a failure: all the input has been read.
    End = 11,
    /// The SQL is cut off, or cannot be read as it is meant. An LsimdCause says why.
    BadSql = 12,
}

/// A failed call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    status: Status,
    message: Message,
}

/// The result of a call that can fail.
pub type Result<T, E = Error> = core::result::Result<T, E>;

impl Error {
    pub(crate) fn new(status: Status, message: impl Into<Message>) -> Self {
        Self { status, message: message.into() }
    }

    #[cfg(any(feature = "sql", feature = "bench", feature = "c-boundary"))]
    pub(crate) fn invalid(message: impl Into<Message>) -> Self {
        Self::new(Status::InvalidArgument, message)
    }

    #[cfg(any(feature = "bench", feature = "c-boundary"))]
    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(Status::LimitExceeded, message)
    }

    #[cfg(any(feature = "sql", feature = "bench"))]
    pub(crate) fn out_of_memory() -> Self {
        Self::new(Status::OutOfMemory, "out of memory")
    }

    #[cfg(feature = "bench")]
    /// Puts `context` before the cause, unless there is no memory for that.
    pub(crate) fn within(self, context: impl fmt::Display) -> Self {
        match self.status {
            Status::OutOfMemory => self,
            status => Self::new(status, format!("{context}: {}", self.message)),
        }
    }

    /// `format!` would abort when memory is gone. The error then keeps its status, and says less.
    #[cfg(any(feature = "sql", all(feature = "bench", feature = "c-boundary")))]
    #[cold]
    pub(crate) fn formatted(
        status: Status,
        message: fmt::Arguments<'_>,
        briefly: &'static str,
    ) -> Self {
        struct Fallible(String);
        impl fmt::Write for Fallible {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.try_reserve(text.len()).map_err(|_| fmt::Error)?;
                self.0.write_str(text)
            }
        }
        let mut text = Fallible(String::new());
        match fmt::write(&mut text, message) {
            Ok(()) => Self::new(status, text.0),
            Err(fmt::Error) => Self::new(status, briefly),
        }
    }

    /// The kind of failure.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The cause, in words.
    pub fn message(&self) -> &str {
        Borrow::borrow(&self.message)
    }
}

#[cfg(any(feature = "sql", feature = "bench"))]
impl From<std::collections::TryReserveError> for Error {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::out_of_memory()
    }
}

#[cfg(any(feature = "sql", feature = "bench"))]
impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(Status::IoError, error.to_string()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for Error {}
