//! The dumps that announce themselves, and so must also be closed.

use crate::arch::swar::equal8;
use crate::sql::dialect::Dialect;
use crate::sql::input::Locator;
use crate::sql::scanner::Reader;
use crate::sql::words::{is, is_any};

/// They may be joined, or nested by `pg_dumpall`.
#[derive(Clone, Copy)]
pub(super) struct Dumps {
    dialect: Dialect,
    open: u64,
    /// Where the outermost began.
    start: Locator,
    has_statements: bool,
    mysqldump: Mysqldump,
    /// SQLite's dumps start with two statements. This is the second, if the first has just come.
    awaited: Option<&'static [u8]>,
}

/// Where the text is in a mysqldump. That ends with `-- Dump completed`, which people strip, and before
/// that with a `SET` for each setting that its start has saved.
#[derive(Clone, Copy, PartialEq)]
enum Mysqldump {
    Outside,
    /// After the header of a version that writes no closing line. Its end shows only if it starts by
    /// saving a setting.
    AfterOldHeader,
    Inside {
        saved_settings: u32,
    },
}

/// What sqlite3's `.dump` and `.recover` start with.
const SQLITE_STARTS: [[&[u8]; 2]; 2] = [
    [b"PRAGMA foreign_keys=OFF", b"BEGIN TRANSACTION"],
    [b"BEGIN", b"PRAGMA writable_schema = on"],
];
const LONGEST_IN_SQLITE: u64 = 32;

impl Dumps {
    /// How much of a comment it takes to tell.
    pub const LONGEST_MARK: usize = 64;

    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            open: 0,
            start: Locator::START,
            has_statements: false,
            mysqldump: Mysqldump::Outside,
            awaited: None,
        }
    }

    /// Where the dump began that has not been closed.
    pub fn left_open(&self) -> Option<Locator> {
        (self.open > 0).then_some(self.start)
    }

    /// For a text that starts with a comment.
    #[inline]
    pub fn may_be_mark(text: &[u8]) -> bool {
        text.first_chunk()
            .is_none_or(|five| matches!(five, b"-- Po" | b"-- My" | b"-- Ma" | b"-- Du"))
    }

    /// For the start of a comment between statements.
    pub fn note_comment(&mut self, comment: &[u8], place: impl FnOnce() -> Locator) {
        let was_open = self.open > 0;
        if Self::may_be_mark(comment) {
            self.note_mark(comment[..comment.len().min(Self::LONGEST_MARK)].trim_ascii_end());
        }
        if self.open > 0 && !was_open {
            self.start = place();
        }
    }

    #[cold]
    fn note_mark(&mut self, comment: &[u8]) {
        match self.dialect {
            Dialect::Postgresql => {
                let starts = ["-- PostgreSQL database dump", "-- PostgreSQL database cluster dump"];
                let rest = after_either(comment, starts);
                self.count(rest == Some(b""), rest == Some(b" complete"));
            }
            Dialect::Mysql => self.note_mysql_mark(comment),
            Dialect::Sqlite | Dialect::Lime => {}
        }
    }

    fn note_mysql_mark(&mut self, comment: &[u8]) {
        if let Some(rest) = after_either(comment, ["-- MySQL dump", "-- MariaDB dump"]) {
            self.mysqldump = match rest {
                // Versions from 10.11 on write a closing line.
                [b' ', b'1', b'0', b'.', b'1', b'1'..=b'9', ..]
                | [b' ', b'1', b'0', b'.', b'2'..=b'9', b'0'..=b'9', ..]
                | [b' ', b'1', b'1'..=b'9', b'.', b'0'..=b'9', ..] => {
                    Mysqldump::Inside { saved_settings: 0 }
                }
                [b' ', b'1', b'0', b'.', ..] => Mysqldump::AfterOldHeader,
                // The header itself may be cut off.
                _ if b" 10".starts_with(rest) && !self.has_statements => Mysqldump::AfterOldHeader,
                _ => return,
            };
            self.open += 1;
        } else if comment.starts_with(b"-- Dump completed") {
            self.close_mysqldump();
        } else {
            let opens = comment.starts_with(b"-- Dump created by MySQL pump utility");
            self.count(opens, comment.starts_with(b"-- Dump end time:"));
        }
    }

    fn count(&mut self, opens: bool, closes: bool) {
        self.open = (self.open + u64::from(opens)).saturating_sub(closes.into());
    }

    fn close_mysqldump(&mut self) {
        let was = std::mem::replace(&mut self.mysqldump, Mysqldump::Outside);
        self.count(false, was != Mysqldump::Outside);
    }

    /// Takes note that a statement has ended. True if it must be shown to `note_end_of`.
    #[inline]
    pub fn wants(&mut self, length: u64, may_end_in_slash: impl FnOnce() -> bool) -> bool {
        self.has_statements = true;
        match self.dialect {
            Dialect::Sqlite => length <= LONGEST_IN_SQLITE || self.awaited.is_some(),
            Dialect::Mysql => may_end_in_slash() || self.mysqldump == Mysqldump::AfterOldHeader,
            _ => false,
        }
    }

    /// For the last bytes of a statement, which begins at `place`.
    #[inline(never)]
    pub fn note_end_of(&mut self, statement: &[u8], place: Locator, is_terminated: bool) {
        if self.open == 0 && self.awaited.is_none() {
            self.start = place;
        }
        if self.dialect == Dialect::Sqlite {
            self.note_sqlites(statement, is_terminated);
        } else {
            self.note_mysqls(statement);
        }
    }

    fn note_sqlites(&mut self, text: &[u8], is_terminated: bool) {
        let opens = self.awaited == Some(text);
        self.awaited = SQLITE_STARTS.iter().find(|start| start[0] == text).map(|start| start[1]);
        let mut words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        // A `ROLLBACK` with no terminator may have lost its `TO`.
        let enders = if is_terminated { "commit end rollback" } else { "commit end" };
        let closes = text.len() as u64 <= LONGEST_IN_SQLITE
            && words.next().is_some_and(|first| is_any(first, enders))
            && words
                .all(|word| if is_terminated { !is(word, "to") } else { is(word, "transaction") });
        self.count(opens, closes);
    }

    fn note_mysqls(&mut self, text: &[u8]) {
        if !text.ends_with(b"*/") {
            if self.mysqldump == Mysqldump::AfterOldHeader {
                self.close_mysqldump();
            }
            return;
        }
        // These stand around a binary log's text. Old versions write only the second pair.
        if !text.ends_with(b" */") {
            let is = |end: &str| text.ends_with(end.as_bytes());
            self.count(is("PSEUDO_SLAVE_MODE=1*/"), is("PSEUDO_SLAVE_MODE=0*/"));
            self.count(is("@@COMPLETION_TYPE,COMPLETION_TYPE=0*/"), is("=@OLD_COMPLETION_TYPE*/"));
        }
        let saved_settings = match self.mysqldump {
            Mysqldump::Outside => return,
            Mysqldump::AfterOldHeader => 0,
            Mysqldump::Inside { saved_settings } => saved_settings,
        };
        // They are `SET @OLD_A=@@A` and `SET A=@OLD_A`. In a routine's body, a semicolon follows.
        let reader = Reader::new(text);
        let (before, rest) = text.split_at(
            reader.run(reader.leap(0, |eight| !equal8(eight, b'@')), |byte| byte != b'@'),
        );
        let before = if rest.starts_with(b"@OLD_") && !rest.contains(&b';') { before } else { &[] };
        if before.ends_with(b" SET ") {
            self.mysqldump = Mysqldump::Inside { saved_settings: saved_settings.saturating_add(1) };
        } else if before.ends_with(b"=") {
            self.mysqldump = Mysqldump::Inside { saved_settings: saved_settings.saturating_sub(1) };
            if saved_settings <= 1 {
                self.close_mysqldump();
            }
        }
    }
}

fn after_either<'a>(comment: &'a [u8], starts: [&str; 2]) -> Option<&'a [u8]> {
    starts.into_iter().find_map(|start| comment.strip_prefix(start.as_bytes()))
}
