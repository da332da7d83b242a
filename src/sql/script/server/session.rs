//! One connection, as a script's tokens and commands change it.

use super::calls::Calls;
use super::clause::Clause;
use super::mysql::{Scope, settings_named_by};
use super::settings::Settings;
use super::variables::Variables;
use super::{HEAD, Server, Watched};
use crate::sql::mode::Mode;
use crate::sql::script::client::Change;
use crate::sql::script::last_bytes::LastBytes;
use crate::sql::token::TokenType;
use crate::sql::words::is;

/// No phrase is longer.
const LONGEST_PHRASE: usize = 32;

/// What a server's rules read and change.
pub(super) struct Connection {
    /// The settings in force.
    pub sent: Settings,
    /// The settings once the statements in progress are sent.
    pub next: Settings,
    pub calls: Calls,
    pub variables: Variables,
    pub statement: StatementNotes,
}

/// What is known of the statement in progress.
#[derive(Default)]
pub(super) struct StatementNotes {
    is_set: bool,
    /// It may assign other values than it shows.
    pub hides_values: bool,
    /// The settings that its strings name.
    pub named: Mode,
    pub scope: Scope,
}

#[derive(Clone, Copy, PartialEq)]
enum Watch {
    /// This many tokens of the statement have come.
    Tokens(usize),
    /// The rest of the statement does not matter, but for what is `Watched`.
    Off,
}

pub(in crate::sql) struct Session {
    pub server: Option<&'static Server>,
    /// Once this is set, the mode means nothing.
    pub is_out_of_memory: bool,
    connection: Connection,
    watch: Watch,
    clause: Clause,
    /// Whether the statement starts as `CREATE` or `ALTER` does.
    defines: bool,
    /// The lexer must see the terminator, since sending will change something.
    is_pending: bool,
    /// The lexer must see the next token, for the sake of `calls` or `variables`.
    is_near_watched: bool,
    pub watched: Watched,
    /// The client or the server may skip what is about to be sent.
    pub may_be_skipped: bool,
    /// The end of the last part of a string, where a phrase may have begun.
    seam: LastBytes,
}

impl Session {
    #[inline]
    pub fn new(server: Option<&'static Server>, mode: Mode) -> Self {
        Self {
            server,
            is_out_of_memory: false,
            connection: Connection {
                sent: Settings::new(mode),
                next: Settings::new(mode),
                calls: Calls::default(),
                variables: Variables::default(),
                statement: StatementNotes::default(),
            },
            watch: Watch::Tokens(0),
            clause: Clause::default(),
            defines: false,
            is_pending: false,
            is_near_watched: false,
            watched: server.map_or(Watched::Nothing, |server| server.watched),
            may_be_skipped: false,
            seam: LastBytes::EMPTY,
        }
    }

    /// So that one query after another needs no new memory.
    #[inline]
    pub fn reuse_memory(&mut self, old: Self) {
        (self.clause, self.connection.variables) = (old.clause, old.connection.variables);
        self.connection.variables.forget_all();
    }

    #[inline(always)]
    pub fn mode(&self) -> Mode {
        self.connection.sent.mode
    }

    /// Whether the server has had no token of this statement.
    #[inline]
    pub fn is_at_start(&self) -> bool {
        self.watch == Watch::Tokens(0)
    }

    /// Whether tokens may go by unseen, but for those that are `watched`. Each statement's start must
    /// be shown to `may_claim`, and the last one to `note_head`.
    #[inline]
    pub fn is_ordinary(&self, is_fresh: bool) -> bool {
        (self.watch == Watch::Off || is_fresh)
            && !(self.is_pending | self.is_near_watched)
            && !self.mode().needs_lexer()
    }

    #[inline]
    pub fn rejoin(&mut self, is_fresh: bool) {
        self.watch = if is_fresh { Watch::Tokens(0) } else { Watch::Off };
    }

    /// For a text that starts with a statement's first token.
    #[inline]
    pub fn note_head(&mut self, text: &[u8]) {
        let start = text.first_chunk().map(|&[first, second]| [first | 0x20, second | 0x20]);
        self.defines = matches!(start.as_ref(), Some(b"cr" | b"al"));
    }

    /// For a statement that `may_claim` has picked, while the session `is_ordinary`. True if it only begins
    /// or ends a transaction, which has now been noted, so that the lexer need not read it. Noting a run
    /// of those again does no harm.
    #[inline]
    pub fn take_bare(&mut self, text: &[u8]) -> bool {
        let Connection { sent, next, calls, .. } = &mut self.connection;
        let take = self.server.and_then(|server| server.take_bare);
        let is_taken =
            !calls.is_in_body && sent.is_steady() && take.is_some_and(|take| take(sent, text));
        if is_taken {
            *next = *sent;
        }
        is_taken
    }

    /// `token` is `None` for one that is too long to be in view.
    #[inline(always)]
    pub fn note(&mut self, kind: u8, token: Option<&[u8]>) {
        if let Watch::Tokens(count) = self.watch {
            let is_wanted =
                self.server.is_some_and(|server| self.watch_on(server, count, kind, token));
            self.watch = if is_wanted { Watch::Tokens(count + 1) } else { Watch::Off };
            if !is_wanted {
                self.connection.statement = StatementNotes::default();
            }
        }
        let text = token.unwrap_or_default();
        let may_be_watched = match self.watched {
            Watched::Nothing => false,
            Watched::Words => Calls::may_watch(text),
            Watched::Variables => kind == TokenType::At.byte(),
        };
        if may_be_watched || self.is_near_watched {
            self.note_watched(kind, text);
        }
    }

    #[inline(never)]
    fn note_watched(&mut self, kind: u8, token: &[u8]) {
        let Connection { calls, variables, statement, .. } = &mut self.connection;
        if self.watched == Watched::Words {
            calls.note(kind, token, self.defines);
        } else {
            variables.note(kind, token, statement.is_set, self.defines);
        }
        self.update_watched();
    }

    /// After any change to `calls` or `variables`.
    fn update_watched(&mut self) {
        let Connection { calls, variables, .. } = &self.connection;
        self.is_near_watched = !(calls.is_idle() && variables.is_idle());
        if self.watched != Watched::Words {
            self.watched = if variables.are_any() { Watched::Variables } else { Watched::Nothing };
        }
    }

    #[inline(never)]
    fn watch_on(&mut self, server: &Server, count: usize, kind: u8, token: Option<&[u8]>) -> bool {
        let text = token.unwrap_or_default();
        if count == 0 {
            self.note_head(text);
            self.clause.start_statement();
            self.connection.statement.is_set = is(text, "set");
            if self.connection.calls.is_in_body {
                self.connection.calls.is_in_body = !is(text, "end");
                return false;
            }
        }
        if count < HEAD && !(server.wants)(count, text, self.clause.tokens()) {
            return false;
        }
        if kind == TokenType::Comma.byte() && !self.clause.is_nested() {
            return self.take_clause(server, false);
        }
        self.is_out_of_memory |= self.clause.push(kind, token).is_err();
        true
    }

    fn take_clause(&mut self, server: &Server, is_last: bool) -> bool {
        let wants_more = (server.take)(&mut self.connection, self.clause.tokens(), is_last);
        self.clause.start_next();
        self.is_pending |= self.connection.next != self.connection.sent;
        self.is_out_of_memory |= wants_more.is_err();
        self.update_watched();
        wants_more.unwrap_or(false)
    }

    /// For each part of a quoted token in turn, before its `note`.
    #[inline]
    pub fn note_quoted(&mut self, part: &[u8]) {
        if let (Watch::Tokens(1..), Some(server)) = (self.watch, self.server)
            && (server.may_run_string)(self.clause.tokens())
        {
            self.note_phrases(server, part);
        }
    }

    #[inline(never)]
    fn note_phrases(&mut self, server: &Server, part: &[u8]) {
        let (start, rest) = part.split_at(part.len().min(LONGEST_PHRASE));
        self.seam.push(start);
        let named = &mut self.connection.statement.named;
        *named = *named | server.settings_in(self.seam.bytes());
        if !rest.is_empty() {
            *named = *named | server.settings_in(part);
            self.seam.push(rest);
        }
    }

    /// For a token in a body. One that is part of no definition runs now, and is not followed.
    #[inline(never)]
    pub fn note_in_body(&mut self, token: &[u8]) {
        if self.server.is_some() && !self.defines {
            self.connection.next.lose_track(settings_named_by(token));
            self.is_pending = true;
        }
    }

    /// For code that may be left out: that of an `\if`, or of a comment that only some servers run.
    pub fn note_optional_code(&mut self) {
        if self.watch != Watch::Off || self.is_pending {
            (self.may_be_skipped, self.is_pending) = (true, true);
            self.connection.statement.hides_values |= !self.is_at_start();
        }
    }

    fn end_statement(&mut self) {
        if let (Watch::Tokens(1..), Some(server)) = (self.watch, self.server) {
            self.take_clause(server, true);
        }
        let Connection { next, calls, statement, .. } = &mut self.connection;
        if self.is_near_watched {
            next.set(calls.end_statement(), Mode::UNSURE);
        }
        (*statement, self.watch) = (StatementNotes::default(), Watch::Tokens(0));
        self.seam.clear();
    }

    /// Ends a statement that is sent together with the next. PostgreSQL runs those as one transaction.
    /// MySQL's server cuts them apart by rules that we only approximate.
    pub fn join(&mut self) {
        self.end_statement();
        self.connection.next.may_begin();
        (self.connection.statement.hides_values, self.is_pending) = (true, true);
    }

    /// Ends a statement, and puts its changes into force. `is_certain` is false under an `\if`.
    pub fn send(&mut self, is_certain: bool) {
        self.end_statement();
        let Connection { sent, next, calls, variables, .. } = &mut self.connection;
        if calls.is_in_body {
            // The client holds on to the text until the body's end.
            return;
        } else if is_certain && !self.may_be_skipped {
            variables.settle(|_, new| new);
        } else {
            *next = sent.or_else(next);
            variables.settle(Mode::or_else);
        }
        (*sent, self.is_pending, self.may_be_skipped) = (*next, false, false);
        self.update_watched();
    }

    /// After `send`: gives each setting that is unsure the value that it has in `mode`.
    #[cold]
    pub fn assume(&mut self, mode: Mode) {
        let Connection { sent, next, .. } = &mut self.connection;
        for setting in Mode::EACH_SETTING {
            if sent.mode.only(setting).has(Mode::UNSURE) {
                sent.set(setting, mode);
            }
        }
        *next = *sent;
    }

    /// For statements that are not run.
    pub fn discard(&mut self) {
        let Connection { sent, next, calls, variables, .. } = &mut self.connection;
        (*next, *calls, self.watch) = (*sent, Calls::default(), Watch::Off);
        variables.settle(|old, _| old);
        self.send(true);
    }

    /// A command takes effect at once, before any statement in progress.
    pub fn obey(&mut self, change: Change, is_certain: bool) {
        let Connection { sent, next, variables, .. } = &mut self.connection;
        for settings in [sent, next] {
            let mut changed = *settings;
            match change {
                Change::Encoding(encoding) => changed.set(Mode::ENCODING, encoding),
                Change::ClientEncoding(encoding) => {
                    changed.set(Mode::ENCODING, encoding);
                    changed.may_start_with(Mode::ENCODING, encoding);
                }
                Change::Reconnects { settings, value } => {
                    changed.may_start_with(settings, value);
                    changed.reconnect();
                    variables.forget_all();
                }
                Change::Names(named) => {
                    changed.prepared = changed.prepared | named;
                    changed.may_start_with(named, Mode::UNSURE);
                }
                Change::Unsettles(named) => changed.set(named, Mode::UNSURE),
                Change::StopsAutocommit => changed.stop_autocommit(),
                _ => {}
            }
            *settings = if is_certain { changed } else { settings.or_else(&changed) };
        }
        if matches!(change, Change::ClosesIf) && (self.is_pending || !self.is_at_start()) {
            self.note_optional_code();
        }
    }
}
