//! What is known of a connection's mode, now and after each way that it may be put back.

use crate::sql::mode::Mode;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Settings {
    pub mode: Mode,
    /// The mode of a new connection, which is also the default.
    pub start: Mode,
    /// The settings that MySQL's `EXECUTE` or one of psql's variables may change, since a string has named
    /// them.
    pub prepared: Mode,

    // The rest is PostgreSQL's, where a rollback undoes `SET` and a commit undoes `SET LOCAL`.
    transaction: Transaction,
    /// False once psql may begin transactions that the text does not show.
    autocommits: bool,
    after_commit: Mode,
    /// Known only while the transaction is `Open`.
    after_rollback: Mode,
    /// What holds of every mode since the last `BEGIN`, `COMMIT` or `ROLLBACK`.
    any_recent: Mode,
}

#[derive(Clone, Copy, PartialEq)]
enum Transaction {
    None,
    Possible,
    Open,
}

impl Settings {
    #[inline]
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            start: mode,
            prepared: Mode::DEFAULT,
            transaction: Transaction::None,
            autocommits: true,
            after_commit: mode,
            after_rollback: mode,
            any_recent: mode,
        }
    }

    /// What is known if either may hold.
    #[cold]
    pub fn or_else(&self, other: &Self) -> Self {
        let is_same = self.transaction == other.transaction;
        Self {
            mode: self.mode.or_else(other.mode),
            start: self.start.or_else(other.start),
            prepared: self.prepared | other.prepared,
            transaction: if is_same { self.transaction } else { Transaction::Possible },
            autocommits: self.autocommits && other.autocommits,
            after_commit: self.after_commit.or_else(other.after_commit),
            after_rollback: self.after_rollback.or_else(other.after_rollback),
            any_recent: self.any_recent.or_else(other.any_recent),
        }
    }

    /// Here and below, `settings` has all bits of each setting that is meant.
    pub fn set(&mut self, settings: Mode, value: Mode) {
        self.after_commit = self.after_commit.with(settings, value);
        self.change(self.mode.with(settings, value));
    }

    /// Whoever runs the script may have begun a transaction, where the script has not.
    pub fn set_local(&mut self, settings: Mode, value: Mode) {
        let changed = self.mode.with(settings, value);
        let is_certain = self.transaction == Transaction::Open;
        self.change(if is_certain { changed } else { self.mode.or_else(changed) });
    }

    fn change(&mut self, mode: Mode) {
        (self.mode, self.any_recent) = (mode, self.any_recent.or_else(mode));
    }

    /// A new connection may have this value, or the one that it would have had.
    pub fn may_start_with(&mut self, settings: Mode, value: Mode) {
        self.start = self.start.or_else(self.start.with(settings, value));
    }

    /// For code that is not followed, and may change this connection's settings or a new one's.
    pub fn lose_track(&mut self, settings: Mode) {
        self.set(settings, Mode::UNSURE);
        self.may_start_with(settings, Mode::UNSURE);
    }

    pub fn reconnect(&mut self) {
        self.end_transaction(self.start);
    }

    /// Whether no beginning or end of a transaction could change the mode.
    #[inline]
    pub fn is_steady(&self) -> bool {
        let has_no_undo = self.transaction != Transaction::Open || self.after_rollback == self.mode;
        self.after_commit == self.mode && self.any_recent == self.mode && has_no_undo
    }

    pub fn begin(&mut self) {
        if self.transaction == Transaction::None {
            self.any_recent = self.mode;
        }
        if self.transaction != Transaction::Open {
            (self.transaction, self.after_rollback) = (Transaction::Open, self.any_recent);
        }
    }

    /// For statements that the server may run in a transaction of its own making.
    pub fn may_begin(&mut self) {
        if self.transaction == Transaction::None {
            self.transaction = Transaction::Possible;
        }
    }

    pub fn stop_autocommit(&mut self) {
        self.autocommits = false;
        self.may_begin();
    }

    pub fn commit(&mut self) {
        self.end_transaction(self.after_commit);
    }

    pub fn roll_back(&mut self) {
        let is_open = self.transaction == Transaction::Open;
        self.end_transaction(if is_open { self.after_rollback } else { self.any_recent });
    }

    /// Savepoints are not followed, so this one may lie before any change.
    pub fn roll_back_to_savepoint(&mut self) {
        (self.mode, self.after_commit) = (self.any_recent, self.any_recent);
    }

    fn end_transaction(&mut self, mode: Mode) {
        (self.mode, self.after_commit, self.any_recent) = (mode, mode, mode);
        self.transaction = if self.autocommits { Transaction::None } else { Transaction::Possible };
    }
}
