//! How SQL is read.

use std::fmt;

use crate::error::Error;

/// How much more than the limit may be held, for looking past a token's end.
pub(super) const SLACK: u64 = 128 << 10;

/// How a tokenizer or a splitter reads.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Whether comments are tokens. They are not by default.
    pub comments: bool,
    /// Whether the commands and data of the database's client are understood. They are by default.
    pub client_rules: bool,
    /// The longest token or statement that a stream holds: 1 GiB. A whole input has no limit.
    pub limit: u64,
    /// Statements that pass this length may come from a stream in parts. By default none does.
    pub part_size: u64,
}

impl Default for Options {
    #[inline(always)]
    fn default() -> Self {
        Self { comments: false, client_rules: true, limit: 1 << 30, part_size: u64::MAX }
    }
}

impl Options {
    #[inline(always)]
    pub(crate) fn without_limit(self) -> Self {
        Self { limit: u64::MAX, ..self }
    }
}

#[cold]
pub(super) fn too_long(what: fmt::Arguments<'_>, offset: u64, limit: u64) -> Error {
    Error::limit(format!("{what} (byte {offset}) is over the limit of {limit} bytes"))
}
