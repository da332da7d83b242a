//! The dialects that a caller can choose.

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
