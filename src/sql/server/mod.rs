//! Follows the statements with which a script changes its connection's mode.

mod clause;
pub(super) mod mysql;
pub(super) mod postgresql;

use clause::{Clause, Tokens};

use super::dialect::Syntax;
use super::mode::Mode;
use super::token::TokenType;

pub(super) use clause::LONGEST_CLAUSE;

/// A server's rules for modes. Each has a file of its own.
pub(super) struct Server {
    /// The bits that can differ from its defaults.
    pub modes: Mode,
    pub syntax: fn(Mode) -> &'static Syntax,
    /// Whether a statement that starts with this text may need the plain path.
    pub may_claim: fn(&[u8]) -> bool,
    /// `may_claim`, where no other token follows the statement. `None` for never.
    pub may_claim_alone: Option<fn(&[u8]) -> bool>,
    /// Whether a statement may change a setting, by its token of this number, which is under `HEAD`.
    wants: fn(usize, &[u8], Tokens<'_>) -> bool,
    /// Takes the part of such a statement up to a comma or its end. False if the rest is no matter.
    take: fn(&mut Settings, Tokens<'_>, bool) -> bool,
}

const HEAD: usize = 4;

/// What the text so far says of the connection.
#[derive(Default)]
struct Settings {
    mode: Mode,
    /// As it will be once the statements in progress are sent.
    next: Mode,
    /// That of a new connection.
    start: Mode,
    transaction: postgresql::Transaction,
    variables: mysql::Variables,
}

#[derive(Clone, Copy, PartialEq)]
enum Watch {
    /// This many tokens of the statement have come.
    Tokens(usize),
    /// The rest of it is no matter.
    Off,
}

/// One connection.
pub(super) struct Session {
    pub server: Option<&'static Server>,
    settings: Settings,
    watch: Watch,
    clause: Clause,
}

impl Session {
    #[inline]
    pub fn new(server: Option<&'static Server>, mode: Mode) -> Self {
        let settings = Settings { mode, next: mode, start: mode, ..Settings::default() };
        Self { server, settings, watch: Watch::Tokens(0), clause: Clause::default() }
    }

    /// So that one query after another needs no new memory.
    #[inline]
    pub fn reuse_memory(&mut self, old: Self) {
        (self.clause, self.settings.variables) = (old.clause, old.settings.variables.emptied());
    }

    #[inline(always)]
    pub fn mode(&self) -> Mode {
        self.settings.mode
    }

    /// Whether the server has had no token of this statement.
    #[inline]
    pub fn is_at_start(&self) -> bool {
        self.watch == Watch::Tokens(0)
    }

    /// Whether tokens may go by unseen, as long as `may_claim` is asked of each statement.
    #[inline]
    pub fn is_ordinary(&self, is_fresh: bool) -> bool {
        (self.watch == Watch::Off || is_fresh)
            && self.settings.mode == self.settings.next
            && !self.settings.mode.needs_plain_path()
    }

    #[inline]
    pub fn rejoin(&mut self, is_fresh: bool) {
        self.watch = if is_fresh { Watch::Tokens(0) } else { Watch::Off };
    }

    /// `token` is `None` for one that is too long to be in view.
    #[inline]
    pub fn note(&mut self, kind: u8, token: Option<&[u8]>) {
        if let Watch::Tokens(count) = self.watch {
            self.watch = if self.watch_on(count, kind, token) {
                Watch::Tokens(count + 1)
            } else {
                Watch::Off
            };
        }
    }

    #[inline(never)]
    fn watch_on(&mut self, count: usize, kind: u8, token: Option<&[u8]>) -> bool {
        let Some(server) = self.server else { return false };
        if count == 0 {
            self.clause.start_statement();
        }
        if count < HEAD && !(server.wants)(count, token.unwrap_or_default(), self.clause.tokens()) {
            return false;
        }
        if kind == TokenType::Comma.byte() && !self.clause.is_nested() {
            return self.take_clause(server);
        }
        self.clause.push(kind, token);
        true
    }

    fn take_clause(&mut self, server: &Server) -> bool {
        let wants_more =
            (server.take)(&mut self.settings, self.clause.tokens(), self.clause.is_first());
        self.clause.start_next();
        wants_more
    }

    #[inline]
    pub fn end_statement(&mut self) {
        if let (Watch::Tokens(1..), Some(server)) = (self.watch, self.server) {
            self.take_clause(server);
        }
        self.watch = Watch::Tokens(0);
    }

    pub fn discard(&mut self) {
        (self.watch, self.settings.next) = (Watch::Tokens(0), self.settings.mode);
    }

    /// Puts the changes into force. `is_certain` is false where the client may skip them.
    #[inline]
    pub fn apply(&mut self, is_certain: bool) {
        let Settings { mode, next, .. } = &mut self.settings;
        if !is_certain {
            *next = mode.or_else(*next);
        }
        *mode = *next;
    }

    pub fn set_encoding(&mut self, encoding: Mode) {
        self.settings.next = self.settings.next.with(Mode::ENCODING, encoding);
    }

    /// These settings go back to those of a new connection, which has no variables or transaction.
    pub fn reconnect(&mut self, settings: Mode) {
        let Settings { mode, next, start, .. } = self.settings;
        self.settings =
            Settings { mode, next: next.with(settings, start), start, ..Settings::default() };
    }
}
