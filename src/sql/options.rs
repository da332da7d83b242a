//! How SQL is read.

use std::fmt;

use crate::arch::{BLOCK, Words};
use crate::error::{Error, Status};
use crate::sql::mode::Mode;

/// How much more than the limit may be held, for looking past a token's end.
pub(super) const SLACK: u64 = 128 << 10;

/// How a tokenizer or a splitter reads. It will grow, so end a literal with `..Options::default()`.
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
    #[doc(hidden)]
    pub more: More,
}

/// The options that callers cannot name, which keeps `Options` open to new ones.
#[derive(Clone, Copy, Debug)]
pub struct More {
    pub(super) is_plain_only: bool,
    pub(super) is_splitting: bool,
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
            more: More { is_plain_only: false, is_splitting: false },
        }
    }
}

impl Options {
    #[inline(always)]
    pub(crate) fn without_limit(self) -> Self {
        Self { limit: u64::MAX, ..self }
    }

    /// A splitter limits statements, and not tokens.
    pub(super) fn for_splitting(self) -> Self {
        Self { more: More { is_splitting: true, ..self.more }, ..self.without_limit() }
    }

    /// Masks know no placeholders, and would miss a token that is over a limit below their reach.
    #[inline(always)]
    pub(super) fn allows_masks(&self) -> bool {
        let reach = (Words::BLOCKS * BLOCK) as u64;
        self.limit >= reach && !self.more.is_plain_only && !self.placeholders
    }

    /// The bits that the plain path's reader has beside the connection's.
    #[inline(always)]
    pub(super) fn purpose(&self) -> Mode {
        match (self.more.is_splitting, self.placeholders) {
            (true, _) => Mode::SPLITTING,
            (false, true) => Mode::PLACEHOLDERS,
            (false, false) => Mode::DEFAULT,
        }
    }
}

#[cold]
pub(super) fn too_long(what: fmt::Arguments<'_>, offset: u64, limit: u64) -> Error {
    let message = format_args!("{what} (byte {offset}) is over the limit of {limit} bytes");
    Error::formatted(Status::LimitExceeded, message, "a token or a statement is over the limit")
}
