//! Which syntax, server and client each dialect stands for.

use super::client::{self, Client};
use super::dialect::{self, Dialect, Syntax};
use super::mode::Mode;
use super::server::{self, Server};
use crate::error::{Error, Result};

static LIME: Syntax = Syntax::with_masks(dialect::lime::RULES);
static SQLITE: Syntax = Syntax::with_masks(dialect::sqlite::RULES);

/// The rules that a text starts under.
#[derive(Clone, Copy)]
pub(crate) struct Language {
    pub(super) dialect: Dialect,
    /// In the default mode.
    pub(super) syntax: &'static Syntax,
    /// `None` where no statement sets a mode.
    pub(super) server: Option<&'static Server>,
    pub(super) client: Option<&'static Client>,
    /// Whether the text is a query to digest. A conditional comment that no server runs is then one
    /// comment, and no mode is unsure: the digest has its own ways to find a wrong one.
    pub(super) is_for_queries: bool,
}

impl From<Dialect> for Language {
    #[inline]
    fn from(dialect: Dialect) -> Self {
        use server::{mysql, postgresql};
        let (syntax, server, client) = match dialect {
            Dialect::Lime => (&LIME, None, None),
            Dialect::Postgresql => {
                (&postgresql::STANDARD, Some(&postgresql::SERVER), Some(&client::psql::CLIENT))
            }
            Dialect::Mysql => {
                (&mysql::SYNTAXES[0], Some(&mysql::SERVER), Some(&client::mysql::CLIENT))
            }
            Dialect::Sqlite => (&SQLITE, None, Some(&client::sqlite::CLIENT)),
        };
        Self { dialect, syntax, server, client, is_for_queries: false }
    }
}

impl Language {
    /// For text that was sent to a server, as a log has it. It has no commands, but may have rows
    /// after `COPY`.
    #[cfg(feature = "digest")]
    pub(super) fn of_queries(dialect: Dialect) -> Self {
        let client = (dialect == Dialect::Postgresql).then_some(&client::psql::ONLY_DATA);
        Self { client, is_for_queries: true, ..dialect.into() }
    }

    /// The bits of a mode that can differ from the dialect's defaults.
    #[inline]
    pub(super) fn modes(self) -> Mode {
        match (self.server, self.dialect) {
            (Some(server), _) => server.modes,
            // It changes no token. It tells a digest that `"text"` is never a string.
            (None, Dialect::Sqlite) => Mode::ANSI_QUOTES,
            (None, _) => Mode::DEFAULT,
        }
    }

    /// A caller may also state what is the dialect's default.
    pub(crate) fn check(self, mode: Mode) -> Result<()> {
        let escapes =
            if self.server.is_some() { Mode::ESCAPES } else { Mode::NO_BACKSLASH_ESCAPES };
        let known = self.modes() | escapes;
        match mode {
            Mode::DEFAULT => Ok(()),
            _ if !mode.is_consistent() => {
                Err(Error::invalid("the mode's bits contradict each other"))
            }
            _ if mode.only(known) != mode => {
                Err(Error::invalid("this dialect has no such mode or encoding"))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn syntax_in(self, mode: Mode) -> &'static Syntax {
        match self.server {
            Some(server) if mode != Mode::DEFAULT => (server.syntax)(mode.only(server.modes)),
            _ => self.syntax,
        }
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.dialect.fmt(f)
    }
}
