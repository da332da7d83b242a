//! The dialects. Each is a description, from which the plain and the fast path both work.

mod lime;
mod mysql;
mod postgresql;
pub(super) mod rules;
mod sqlite;
pub(super) mod tables;

pub(super) use lime::Lime;
pub(super) use mysql::Mysql;
pub(super) use postgresql::Postgresql;
use rules::Rules;
pub(super) use sqlite::Sqlite;
use tables::Tables;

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
}

/// A dialect as a type, so that code is compiled for its rules alone.
pub(super) trait Description: 'static {
    const RULES: Rules;
    const TABLES: &'static Tables = &Tables::of(&Self::RULES);
}

/// Evaluates an expression with a name bound to a dialect's `Description`.
macro_rules! described {
    ($dialect:expr, $name:ident => $body:expr) => {
        described!($dialect, $name => $body; Lime Postgresql Mysql Sqlite)
    };
    ($dialect:expr, $name:ident => $body:expr; $($each:ident)+) => {
        match $dialect {
            $($crate::sql::Dialect::$each => {
                type $name = $crate::sql::dialect::$each;
                $body
            })+
        }
    };
}
pub(super) use described;
