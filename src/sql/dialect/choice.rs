//! The dialects that a caller can choose.

use crate::error::{Error, Result};
use crate::sql::mode::Mode;

/// Whose SQL a text is. None is a default, since a wrong guess would be silent.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// The tokens of Lime's own tokenizer.
    Lime = 1,
    /// PostgreSQL, and psql's scripts.
    Postgresql = 2,
    /// MySQL and MariaDB, and their clients' scripts.
    Mysql = 3,
    /// SQLite, and the sqlite3 shell's scripts.
    Sqlite = 4,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 4] = [Self::Lime, Self::Postgresql, Self::Mysql, Self::Sqlite];

    /// The bits of a mode that can differ from the dialect's defaults.
    #[inline]
    pub(in crate::sql) fn modes(self) -> Mode {
        match self {
            Self::Lime => Mode::DEFAULT,
            Self::Postgresql => Mode::BACKSLASH_ESCAPES | Mode::UNSURE_ESCAPES | Mode::ENCODING,
            Self::Mysql => {
                Mode::NO_BACKSLASH_ESCAPES | Mode::UNSURE_ESCAPES | Mode::QUOTES | Mode::ENCODING
            }
            // It changes no token. It tells a digest that `"text"` is never a string.
            Self::Sqlite => Mode::ANSI_QUOTES,
        }
    }

    /// Refuses a mode that the dialect lacks. A caller may state what is the default anyway.
    pub(crate) fn check(self, mode: Mode) -> Result<()> {
        let default =
            if self == Self::Mysql { Mode::BACKSLASH_ESCAPES } else { Mode::NO_BACKSLASH_ESCAPES };
        match mode {
            Mode::DEFAULT => Ok(()),
            _ if !mode.is_consistent() => {
                Err(Error::invalid("the mode's bits contradict each other"))
            }
            _ if mode.only(self.modes() | default) != mode => {
                Err(Error::invalid("this dialect has no such mode or encoding"))
            }
            _ => Ok(()),
        }
    }
}
