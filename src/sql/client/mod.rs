//! What a script holds besides SQL: the commands and data that only the client reads.

mod data;
mod mysql;
mod psql;
mod sqlite;

pub(super) use data::Data;
pub(super) use mysql::Delimiter;
use psql::CopyWatch;

use super::dialect::Description;
use super::dialect::rules::Client;
use super::plain::Reader;

/// What a command does to the statement in progress.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    None,
    Sends,
    Discards,
    /// It sends it, and is no command in its own right.
    Terminates,
    /// The `\` of `\;` and `\:`, which makes the next byte mean nothing to the client.
    Escapes,
}

pub(super) struct Command {
    pub end: usize,
    pub effect: Effect,
    starts_data: bool,
    delimiter: Option<Delimiter>,
}

impl Command {
    /// Whitespace at the end, such as a CR, is left out.
    fn new(reader: &Reader<'_>, at: usize, end: usize, effect: Effect) -> Self {
        let end = at + reader.text[at..end].trim_ascii_end().len();
        Self { end, effect, starts_data: false, delimiter: None }
    }
}

/// What the client knows at a place in a script.
#[derive(Clone, Copy)]
pub(super) struct Script {
    pub has_client_rules: bool,
    /// Only whitespace and comments have come since the last statement.
    pub is_fresh: bool,
    pub is_line_start: bool,
    /// `None` for a semicolon.
    pub delimiter: Option<Delimiter>,
    pub data: Data,
    copy: CopyWatch,
    /// Data blocks that statements not yet sent will ask for.
    blocks_promised: u64,
    is_escaped: bool,
}

impl Script {
    pub const START: Self = Self {
        has_client_rules: true,
        is_fresh: true,
        is_line_start: true,
        delimiter: None,
        data: Data::NONE,
        copy: CopyWatch::No,
        blocks_promised: 0,
        is_escaped: false,
    };

    #[inline(always)]
    pub fn client<D: Description>(&self) -> Client {
        if self.has_client_rules { D::RULES.client } else { Client::None }
    }

    /// Whether tokens may go by unseen, as long as `may_start_command` is asked of each statement.
    #[inline(always)]
    pub fn is_ordinary<D: Description>(&self) -> bool {
        !matches!(D::RULES.client, Client::Psql)
            || self.copy == CopyWatch::No
                && self.blocks_promised == 0
                && !self.is_escaped
                && !self.data.is_due()
    }

    /// False if a statement that starts with this text is nothing to the client.
    #[inline(always)]
    pub fn may_start_command<D: Description>(&self, text: &[u8]) -> bool {
        match self.client::<D>() {
            Client::None => false,
            Client::Psql => Reader::new(text).sees_word(0, b"copy"),
            Client::Mysql => mysql::may_start_command(text),
            Client::Sqlite => sqlite::starts_command(text[0]),
        }
    }

    #[inline(always)]
    pub fn command<D: Description>(&self, reader: &Reader<'_>, at: usize) -> Option<Command> {
        let first = reader.text[at];
        match self.client::<D>() {
            Client::Psql if first == b'\\' => Some(psql::command::<D>(reader, at)),
            Client::Mysql if first == b'\\' => mysql::short_command(reader, at, self.delimiter),
            Client::Mysql if self.is_fresh && first.is_ascii_alphabetic() => {
                mysql::named_command(reader, at, self.delimiter)
            }
            Client::Sqlite
                if self.is_fresh && self.is_line_start && sqlite::starts_command(first) =>
            {
                Some(sqlite::command(reader, at))
            }
            _ => None,
        }
    }

    /// MySQL's client drops a line that starts a statement with `--`, even with no space after it.
    #[inline(always)]
    pub fn sees_loose_comment<D: Description>(&self, reader: &Reader<'_>, at: usize) -> bool {
        matches!(self.client::<D>(), Client::Mysql) && self.is_fresh && reader.sees(at, b"--")
    }

    pub fn obey(&mut self, command: &Command) {
        if command.starts_data {
            self.data.expect(1);
        }
        if let Some(delimiter) = command.delimiter {
            self.delimiter = (delimiter.bytes() != b";").then_some(delimiter);
        }
        match command.effect {
            Effect::None => {}
            Effect::Sends | Effect::Terminates => self.send(),
            Effect::Discards => {
                (self.is_fresh, self.copy, self.blocks_promised) = (true, CopyWatch::No, 0)
            }
            Effect::Escapes => self.is_escaped = true,
        }
    }

    /// Takes note of a token for the server. True if it ends a statement.
    #[inline(always)]
    pub fn note<D: Description>(&mut self, token: &[u8], is_semicolon: bool) -> bool {
        let was_fresh = std::mem::take(&mut self.is_fresh);
        let is_psql = matches!(self.client::<D>(), Client::Psql);
        let is_escaped = is_psql && std::mem::take(&mut self.is_escaped);
        if is_psql && (was_fresh || self.copy != CopyWatch::No) {
            self.copy = self.copy.after(token);
        }
        if !is_semicolon || matches!(D::RULES.client, Client::Mysql) && self.delimiter.is_some() {
            return false;
        }
        if is_escaped {
            self.end_statement()
        } else {
            self.send()
        }
        !is_escaped
    }

    #[inline(always)]
    pub fn send(&mut self) {
        self.end_statement();
        self.data.expect(std::mem::take(&mut self.blocks_promised));
    }

    #[inline(always)]
    fn end_statement(&mut self) {
        self.is_fresh = true;
        self.blocks_promised +=
            u64::from(std::mem::replace(&mut self.copy, CopyWatch::No) == CopyWatch::FromStdin);
    }
}
