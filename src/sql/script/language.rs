//! Which syntax, server and client each dialect stands for.

use crate::arch::Words;
use crate::sql::dialect::{self, Dialect, Syntax};
use crate::sql::mode::Mode;
use crate::sql::options::Options;
use crate::sql::script::client::{self, Claims, Client};
use crate::sql::script::server::{self, Server};

static LIME: Syntax = Syntax::with_masks(dialect::lime::RULES);
static SQLITE: Syntax = Syntax::with_masks(dialect::sqlite::RULES);

/// The rules that a text starts under.
#[derive(Clone, Copy)]
pub(crate) struct Language {
    pub(in crate::sql) dialect: Dialect,
    /// In the default mode.
    pub(in crate::sql) syntax: &'static Syntax,
    /// `None` where no statement sets a mode.
    pub(in crate::sql) server: Option<&'static Server>,
    pub(in crate::sql) client: Option<&'static Client>,
    /// Whether the text is a query to digest. A conditional comment that no server runs is then one
    /// comment, and no mode is unsure: the digest has its own ways to find a wrong one.
    pub(in crate::sql) is_for_queries: bool,
    pub(in crate::sql) is_for_splitting: bool,
    /// Tests compare the masks' results with the lexer's alone.
    pub(in crate::sql) is_lexer_only: bool,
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
        Self {
            dialect,
            syntax,
            server,
            client,
            is_for_queries: false,
            is_for_splitting: false,
            is_lexer_only: false,
        }
    }
}

impl Language {
    /// For text that was sent to a server, as a log has it. It has no commands, but may have rows
    /// after `COPY`.
    #[inline]
    #[cfg(any(feature = "digest", feature = "export-tokenizer"))]
    pub(in crate::sql) fn of_queries(dialect: Dialect) -> Self {
        let client = (dialect == Dialect::Postgresql).then_some(&client::psql::ONLY_DATA);
        Self { client, is_for_queries: true, ..dialect.into() }
    }

    #[inline(always)]
    pub(in crate::sql) fn claims(self, options: &Options) -> Claims {
        Claims { client: self.client.filter(|_| options.client_rules), server: self.server }
    }

    pub(in crate::sql) fn for_splitting(self) -> Self {
        Self { is_for_splitting: true, ..self }
    }

    /// Masks would miss a token that is over a limit below their reach. A splitter limits no token.
    #[inline(always)]
    pub(in crate::sql) fn allows_masks(&self, options: &Options) -> bool {
        !self.is_lexer_only && (options.limit >= Words::BYTES as u64 || self.is_for_splitting)
    }

    #[inline]
    pub(in crate::sql) fn syntax_in(self, mode: Mode) -> &'static Syntax {
        match self.server {
            Some(server) if mode != Mode::DEFAULT => {
                (server.syntax)(mode.only(self.dialect.modes()))
            }
            _ => self.syntax,
        }
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.dialect.fmt(f)
    }
}
