//! The dialects. Each is a description, from which the plain and the fast path both work.

mod choice;
mod lime;
mod mysql;
mod postgresql;
pub(super) mod rules;
mod sqlite;
pub(super) mod tables;

pub use choice::Dialect;
pub(super) use lime::Lime;
pub(super) use mysql::Mysql;
pub(super) use postgresql::Postgresql;
use rules::Rules;
pub(super) use sqlite::Sqlite;
use tables::Tables;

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
