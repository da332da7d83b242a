//! What a script holds besides SQL: the commands and data that only the client reads.

mod data;
pub(super) mod mysql;
pub(super) mod psql;
pub(super) mod sqlite;

pub(super) use data::Data;
pub(super) use mysql::Delimiter;
use psql::CopyWatch;

use super::dialect::Syntax;
use super::plain::Reader;

/// A command-line client's rules. Each has a file of its own.
pub(super) struct Client {
    /// Whether a statement that starts with this text may be something to the client. Besides
    /// those, only a backslash can be.
    pub may_claim: fn(&[u8]) -> bool,
    /// The command at a place, which is a backslash or the start of a statement.
    pub command: fn(&Script, &Syntax, &Reader<'_>, usize) -> Option<Command>,
    /// Whether it drops a line that starts a statement with `--`, even with no space after that.
    pub drops_dashed_lines: bool,
    /// Whether it sends the lines after `COPY ... FROM stdin` as data.
    pub sends_data: bool,
}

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
    /// `None` where the text goes straight to a server.
    pub client: Option<&'static Client>,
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
    #[inline]
    pub fn new(client: Option<&'static Client>) -> Self {
        Self {
            client,
            is_fresh: true,
            is_line_start: true,
            delimiter: None,
            data: Data::NONE,
            copy: CopyWatch::No,
            blocks_promised: 0,
            is_escaped: false,
        }
    }

    /// Whether tokens may go by unseen, as long as `may_claim` is asked of each statement.
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        self.copy == CopyWatch::No
            && self.blocks_promised == 0
            && !self.is_escaped
            && !self.data.is_due()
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
    #[inline]
    pub fn note(&mut self, token: &[u8], is_semicolon: bool) -> bool {
        let was_fresh = std::mem::take(&mut self.is_fresh);
        let is_escaped = std::mem::take(&mut self.is_escaped);
        if self.copy != CopyWatch::No
            || was_fresh && self.client.is_some_and(|client| client.sends_data)
        {
            self.copy = self.copy.after(token);
        }
        if !is_semicolon || self.delimiter.is_some() {
            return false;
        }
        if is_escaped {
            self.end_statement()
        } else {
            self.send()
        }
        !is_escaped
    }

    #[inline]
    pub fn send(&mut self) {
        self.end_statement();
        self.data.expect(std::mem::take(&mut self.blocks_promised));
    }

    #[inline]
    fn end_statement(&mut self) {
        self.is_fresh = true;
        self.blocks_promised +=
            u64::from(std::mem::replace(&mut self.copy, CopyWatch::No) == CopyWatch::FromStdin);
    }
}
