//! How SQL is read.

use std::fmt;

use crate::error::{Error, Status};
use crate::sql::mode::Mode;

/// How much more than the limit may be held, for looking past a token's end.
pub(super) const SLACK: u64 = 128 << 10;

/// How a tokenizer or a splitter reads. More options will come, so use the `with_` methods, or end a
/// literal with `..Options::default()`.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Whether comments are tokens, and a splitter's pieces cover every byte. By default neither.
    pub comments: bool,
    /// Whether the commands and data of the database's client are understood. They are by default.
    pub client_rules: bool,
    /// The longest token or statement that a stream holds: 1 GiB. A whole input has no limit.
    pub limit: u64,
    /// Statements and rows that pass this length may come from a stream in parts. By default none does.
    pub part_size: u64,
    /// The mode that the text starts in. One that the dialect lacks is an error when reading.
    pub mode: Mode,
    /// Whether the script is cut short on purpose, so that a dump needs no closing line and a last
    /// statement need not be whole.
    pub is_excerpt: bool,
    /// Whether a last statement with no terminator is an error.
    pub needs_terminator: bool,
    /// Whether a driver's `?`, `:name`, `%s` and `%(name)s` are parameters. A splitter ignores it.
    pub placeholders: bool,
    /// Whether each piece says which table its rows go to. A tokenizer ignores it.
    pub tables: bool,
}

impl Default for Options {
    #[inline(always)]
    fn default() -> Self {
        Self {
            comments: false,
            client_rules: true,
            limit: 1 << 30,
            part_size: u64::MAX,
            mode: Mode::DEFAULT,
            is_excerpt: false,
            needs_terminator: false,
            placeholders: false,
            tables: false,
        }
    }
}

/// A `with_` method for each field of some options.
macro_rules! setters {
    ($($setter:ident: $field:ident: $type:ty,)+) => {$(
        #[doc = concat!("With this value for `", stringify!($field), "`.")]
        #[must_use]
        pub fn $setter(self, $field: $type) -> Self {
            Self { $field, ..self }
        }
    )+};
}
#[cfg(feature = "digest")]
pub(super) use setters;

impl Options {
    setters! {
        with_comments: comments: bool,
        with_client_rules: client_rules: bool,
        with_limit: limit: u64,
        with_part_size: part_size: u64,
        with_mode: mode: Mode,
        with_excerpt: is_excerpt: bool,
        with_terminator_needed: needs_terminator: bool,
        with_placeholders: placeholders: bool,
        with_tables: tables: bool,
    }

    #[inline(always)]
    pub(crate) fn without_limit(self) -> Self {
        Self { limit: u64::MAX, ..self }
    }
}

#[cold]
pub(super) fn too_long(what: fmt::Arguments<'_>, offset: u64, limit: u64) -> Error {
    let message = format_args!("{what} (byte {offset}) is over the limit of {limit} bytes");
    Error::formatted(Status::LimitExceeded, message, "a token or a statement is over the limit")
}
