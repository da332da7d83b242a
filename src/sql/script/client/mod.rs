//! What a script holds besides SQL: the commands and data that only the client reads.

mod data;
mod database;
mod flow;
mod marker;
pub(in crate::sql) mod mysql;
pub(in crate::sql) mod psql;
mod script;
pub(in crate::sql) mod sqlite;

pub(in crate::sql) use data::Data;
pub(in crate::sql) use database::read_database;
pub use flow::Flow;
pub(in crate::sql) use marker::Marker;
pub(in crate::sql) use script::{Conditional, Line, Outcome, Script};

use crate::sql::dialect::Syntax;
use crate::sql::mode::Mode;
use crate::sql::scanner::{BYTE_ORDER_MARK, Reader};
use crate::sql::script::heads::Heads;
use crate::sql::script::server::Server;

/// A command-line client's rules. Each has a file of its own.
pub(in crate::sql) struct Client {
    /// The statements that may be something to the client. Besides those, only a backslash and a line of
    /// `takes_go_lines` can be.
    heads: &'static Heads,
    /// The command at an offset where one of those stands.
    pub command: fn(&Script, &Syntax, &Reader<'_>, usize) -> Option<Command>,
    /// Whether it drops a line that starts a statement with `--`, even with no space after that.
    pub drops_dashed_lines: bool,
    /// Whether it sends the lines after `COPY ... FROM stdin` as data.
    pub sends_data: bool,
    /// Whether a line of only `go` or `/` ends a statement.
    pub takes_go_lines: bool,
}

/// The client and server rules in force. A statement that either *claims* is read by the lexer.
#[derive(Clone, Copy)]
pub(in crate::sql) struct Claims {
    pub client: Option<&'static Client>,
    pub server: Option<&'static Server>,
}

impl Claims {
    #[inline(always)]
    pub fn are_any(self) -> bool {
        self.client.is_some() | self.server.is_some()
    }

    #[inline(always)]
    pub fn takes_go_lines(self) -> bool {
        self.client.is_some_and(|client| client.takes_go_lines)
    }

    /// For a statement that starts with this text.
    #[inline(always)]
    pub fn may_claim(self, text: &[u8]) -> bool {
        self.client_may_claim(text)
            || self.server.is_some_and(|server| server.heads.may_match(text))
    }

    /// For a statement that is the whole input. A mode that it sets applies to no token.
    #[inline(always)]
    pub fn may_claim_alone(self, text: &[u8]) -> bool {
        // With no early exit, the loop is vectorised.
        let has_dollar = || text.iter().fold(false, |any, &byte| any | (byte == b'$'));
        self.client_may_claim(text)
            || self.server.is_some_and(|server| {
                server.has_dollar_bodies && server.heads.may_match(text) && has_dollar()
            })
    }

    #[inline(always)]
    fn client_may_claim(self, text: &[u8]) -> bool {
        self.client
            .is_some_and(|client| text[0] == BYTE_ORDER_MARK[0] || client.heads.may_match(text))
    }
}

/// What a command does to the statement in progress.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Effect {
    None,
    Sends,
    /// The statement is sent to be parsed, and not run.
    Describes,
    Discards,
    /// The command is only a terminator, such as `\g`, and no piece of its own.
    Terminates,
    /// The `\` of `\;` and `\:`, which makes the next byte mean nothing to the client.
    Escapes,
    /// The client can have no command of this name.
    Unknown,
}

/// What a command does to how the rest is read.
#[derive(Clone, Copy)]
pub(in crate::sql) enum Change {
    None,
    Delimiter(Marker),
    /// Data follows, up to a line that starts with the marker, or else one of `\.`.
    Data(Option<Marker>),
    Encoding(Mode),
    /// An encoding that the client also asks for when it connects again.
    ClientEncoding(Mode),
    /// A new connection starts, in which these settings may have this value.
    Reconnects {
        settings: Mode,
        value: Mode,
    },
    /// One of the client's variables names these settings, and may go into a statement or a connection.
    Names(Mode),
    /// A query in the command may change these settings.
    Unsettles(Mode),
    /// The client may put statements into transactions that the text does not show.
    StopsAutocommit,
    OpensIf,
    ClosesIf,
}

/// What a command has to do with tables.
#[derive(Clone, Copy)]
pub(in crate::sql) enum Subject {
    None,
    /// After its backslash, it reads as a `COPY` statement.
    Copy,
    /// It adds rows in a way that is not read.
    Import,
    /// It chooses a database. Its arguments start this many bytes into its text.
    Database {
        arguments: u8,
    },
}

pub(in crate::sql) struct Command {
    pub end: usize,
    pub effect: Effect,
    pub change: Change,
    pub flow: Flow,
    pub subject: Subject,
}

impl Command {
    /// Whitespace at the end, such as a CR, is left out.
    fn new(reader: &Reader<'_>, at: usize, end: usize, effect: Effect) -> Self {
        let end = at + reader.text[at..end].trim_ascii_end().len();
        Self { end, effect, change: Change::None, flow: Flow::Plain, subject: Subject::None }
    }
}
