//! The table that a statement's rows go to.

mod head;
mod name;

pub(super) use head::{Head, read_head};

use crate::error::{Error, Result};
use crate::sql::Dialect;
use crate::sql::lexer::Rereader;
use crate::sql::mode::Mode;
use crate::support::memory::copied;

/// Where a piece's rows go.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The piece adds no rows.
    None = 0,
    /// To the one table that is named.
    One = 1,
    /// The piece has rows together with other statements, commands or rows.
    Several = 2,
    /// The piece may add rows, but its text does not say to which table.
    Unknown = 3,
}

/// How rows are written in a block of data.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataFormat {
    /// There is no block: the rows are in the statement, or come from a file or a query.
    None = 0,
    /// COPY's text format with tabs and `\N`, as pg_dump writes it.
    Text = 1,
    /// COPY's CSV format.
    Csv = 2,
    /// COPY's binary format.
    Binary = 3,
    /// COPY's text format with a delimiter, NULL or encoding of its own, or an import into SQLite.
    Other = 4,
}

/// The table that a piece's rows go to. Its names are unquoted, and folded as the dialect folds them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// There are names only for `Target::One`.
    pub target: Target,
    /// The format of the data that the piece is, or that follows it.
    pub format: DataFormat,
    /// Whether the first row of that data names the columns.
    pub has_header: bool,
    /// The quote and the escape of CSV.
    pub(super) csv_bytes: [u8; 2],
    /// The database, the schema, the table and its columns, each followed by a NUL.
    names: Vec<u8>,
}

impl Table {
    pub(super) const fn nameless(target: Target) -> Self {
        Self {
            target,
            format: DataFormat::None,
            has_header: false,
            csv_bytes: *b"\"\"",
            names: Vec::new(),
        }
    }

    /// From a name as SQL spells it, such as `public."Logs"`.
    pub fn named(dialect: Dialect, mode: Mode, name: &[u8]) -> Result<Self> {
        dialect.check(mode)?;
        let (mut tokens, mut table) =
            (Rereader::bare(dialect, mode, name), Self::nameless(Target::One));
        if table.take_name(&mut tokens, b"")? && tokens.is_at_end() {
            Ok(table)
        } else {
            Err(Error::invalid("the text is not a table's name in this dialect"))
        }
    }

    /// PostgreSQL's database, if the name or an earlier `\connect` says it.
    pub fn database(&self) -> Option<&[u8]> {
        self.names().next().filter(|name| !name.is_empty())
    }

    /// The schema, which MySQL and SQLite call a database, if the name or an earlier `USE` says it.
    pub fn schema(&self) -> Option<&[u8]> {
        self.names().nth(1).filter(|name| !name.is_empty())
    }

    /// The table's own name.
    pub fn name(&self) -> Option<&[u8]> {
        self.names().nth(2)
    }

    /// The statement's list of columns. There are none if it has no list.
    pub fn columns(&self) -> impl Iterator<Item = &[u8]> {
        self.names().skip(3)
    }

    /// The database, the schema, the table and its columns. One that the text does not say is empty.
    pub(crate) fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.names.split_inclusive(|&byte| byte == 0).map(|name| &name[..name.len() - 1])
    }

    #[cfg(feature = "c-sql")]
    pub(crate) fn all_names(&self) -> &[u8] {
        &self.names
    }

    /// Makes it `nameless`, and keeps its memory.
    pub(super) fn clear(&mut self, target: Target) {
        self.names.clear();
        *self = Self { names: std::mem::take(&mut self.names), ..Self::nameless(target) };
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self { names: copied(&self.names)?, ..*self })
    }
}
