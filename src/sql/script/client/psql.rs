//! psql's backslash commands, and the statements that it sends data after.

use super::marker::first_argument;
use super::{Change, Client, Command, Effect, Flow, Subject};
use crate::dispatch::Backend;
use crate::sql::dialect::Syntax;
use crate::sql::mode::Mode;
use crate::sql::scanner::enclosure::Closing;
use crate::sql::scanner::{Context, Reader, Scanned, scan};
use crate::sql::script::heads::{Heads, Then};
use crate::sql::script::server::postgresql::SERVER;
use crate::sql::words::{contains, is_any};

pub(in crate::sql) static CLIENT: Client = Client {
    heads: &Heads::new(b"", &[(&["copy"], Then::Anything)]),
    command: |_, syntax, reader, at| {
        (reader.text[at] == b'\\').then(|| command(syntax, reader, at))
    },
    drops_dashed_lines: false,
    sends_data: true,
    takes_go_lines: false,
};

/// It knows the rows after `COPY`, and no command.
#[cfg(any(feature = "digest", feature = "export-tokenizer"))]
pub(in crate::sql) static ONLY_DATA: Client = Client { command: |_, _, _, _| None, ..CLIENT };

const SENDING: &str = "g sendpipeline gx gset gexec crosstabview watch";
const TAKING_PIPES: &str = "g gx o out w write";
/// A backslash does not end these.
const TAKING_THE_LINE: &str = "copy ! ef ev sf sf+ sv sv+ h help unrestrict";
const DIVERTING: &str = "if elif else i ir include include_relative gexec gdesc parse";
/// The names of one byte.
const LETTERS: &[u8] = b"!?CHTacdefghilopqrstwxz";

/// How much of `COPY table (columns) FROM stdin` a statement has shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CopyWatch {
    No,
    Started,
    /// `COPY (query)` only ever writes.
    Query,
    Copy {
        parentheses: u32,
    },
    From,
    FromStdin,
}

impl CopyWatch {
    /// `No` takes only a statement's first token.
    #[inline]
    pub fn after(self, token: &[u8]) -> Self {
        let is = |word: &[u8]| token.eq_ignore_ascii_case(word);
        match self {
            Self::No if is(b"copy") => Self::Started,
            Self::Started if is(b"(") => Self::Query,
            Self::Started => Self::Copy { parentheses: 0 },
            Self::Copy { parentheses: 0 } if is(b"from") => Self::From,
            Self::Copy { parentheses } if is(b"(") => {
                Self::Copy { parentheses: parentheses.saturating_add(1) }
            }
            Self::Copy { parentheses } if is(b")") => {
                Self::Copy { parentheses: parentheses.saturating_sub(1) }
            }
            // The grammar takes either word for the client.
            Self::From if is(b"stdin") || is(b"stdout") => Self::FromStdin,
            Self::From => Self::Copy { parentheses: 0 },
            _ => self,
        }
    }
}

fn command(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> Command {
    if matches!(reader.byte(at + 1), b';' | b':') {
        return Command::new(reader, at, at + 1, Effect::Escapes);
    }
    let name_end = reader.run(at + 1, |byte| !byte.is_ascii_whitespace() && byte != b'\\');
    let name = &reader.text[at + 1..name_end];
    let is = |names: &str| is_any(name, names) && !name.iter().any(u8::is_ascii_uppercase);
    let is_copy = name.eq_ignore_ascii_case(b"copy");
    if !(is_copy || may_be_name(name)) {
        return Command::new(reader, at, name_end, Effect::Unknown);
    }
    let end = if is_copy || is(TAKING_THE_LINE) {
        reader.line_end(name_end)
    } else {
        arguments_end(reader, name_end, is(TAKING_PIPES))
    };
    let effect = match name {
        _ if is(SENDING) => Effect::Sends,
        b"gdesc" | b"parse" => Effect::Describes,
        b"r" | b"reset" => Effect::Discards,
        _ => Effect::None,
    };
    let arguments = reader.text[name_end..end].trim_ascii();
    let change = match name {
        _ if is_copy
            && copies_from_stdin(
                syntax,
                &Reader::in_mode(&reader.text[at + 1..end], reader.mode),
            ) =>
        {
            Change::Data(None)
        }
        b"encoding" if matches!(arguments, [b':' | b'`', ..]) => Change::Encoding(Mode::UNSURE),
        b"encoding" if !arguments.is_empty() => {
            Change::Encoding(Mode::of_encoding(first_argument(arguments)))
        }
        b"c" | b"connect" => {
            Change::Reconnects { settings: SERVER.settings_in(arguments), value: Mode::UNSURE }
        }
        b"startpipeline" => Change::StopsAutocommit,
        b"set" | b"unset"
            if arguments
                .strip_prefix(b"AUTOCOMMIT")
                .is_some_and(|value| !is_any(first_argument(value), "on true 1")) =>
        {
            Change::StopsAutocommit
        }
        b"set" | b"setenv" => Change::Names(SERVER.settings_in(arguments)),
        _ if is_copy && contains(arguments, "set_config") => {
            Change::Unsettles(SERVER.settings_in(arguments))
        }
        b"if" => Change::OpensIf,
        b"endif" => Change::ClosesIf,
        _ => Change::None,
    };
    let flow = match name {
        b"q" | b"quit" => Flow::Quits,
        _ if is(DIVERTING) => Flow::Diverts,
        _ => Flow::Plain,
    };
    let subject = match change {
        _ if is_copy => Subject::Copy,
        Change::Reconnects { .. } => Subject::Database { arguments: (name_end - at) as u8 },
        _ => Subject::None,
    };
    Command { change, flow, subject, ..Command::new(reader, at, end, effect) }
}

/// Each release has new commands, so any word in lower case may be one.
fn may_be_name(name: &[u8]) -> bool {
    match name {
        [letter] | [letter, b'+' | b'S' | b'x'] if LETTERS.contains(letter) => true,
        [b'a'..=b'z', rest @ ..] => {
            !rest.is_empty()
                && rest
                    .iter()
                    .all(|&byte| byte.is_ascii_alphabetic() || matches!(byte, b'_' | b'+' | b';'))
        }
        _ => false,
    }
}

/// They run to the line's end, to the next command, or through `\\`.
fn arguments_end(reader: &Reader<'_>, mut at: usize, takes_pipes: bool) -> usize {
    let mut quote = None;
    loop {
        match (reader.get(at), quote) {
            (None | Some(b'\n'), _) => return at,
            _ if reader.is_second_byte(at) => {}
            (Some(b'\\'), None) => return if reader.byte(at + 1) == b'\\' { at + 2 } else { at },
            (Some(b'|'), None) if takes_pipes && reader.text[at - 1].is_ascii_whitespace() => {
                return reader.line_end(at);
            }
            (Some(b'\\'), Some(b'\'')) if reader.get(at + 1).is_some_and(|next| next != b'\n') => {
                at += 1
            }
            (Some(byte @ (b'\'' | b'"' | b'`')), None) => quote = Some(byte),
            (byte, _) if byte == quote => quote = None,
            _ => {}
        }
        at += 1;
    }
}

fn copies_from_stdin(syntax: &Syntax, reader: &Reader<'_>) -> bool {
    let (line, mut context) = (reader.text, Context::None);
    let (mut watch, mut at) = (CopyWatch::No, 0);
    while at < line.len() {
        let scanned = scan(syntax, reader, at, &mut context);
        let end = match scanned {
            Scanned::Space(end) | Scanned::Token(_, end) | Scanned::Variable(end) => end,
            Scanned::Opener(mut enclosure, from) => {
                let (rules, opener) = ((syntax, reader.mode, reader.purpose), &line[at..from]);
                match enclosure.closing(rules, Backend::active(), (line, true), opener, from) {
                    Closing::At(end) => end,
                    Closing::NotBefore(_) => line.len(),
                }
            }
        };
        if !matches!(scanned, Scanned::Space(_)) {
            watch = watch.after(&line[at..end]);
        }
        // A file's name runs to the next space, so `stdin.csv` is one.
        if watch == CopyWatch::FromStdin {
            return line.get(end).is_none_or(|&byte| byte.is_ascii_whitespace() || byte == b';');
        }
        at = end;
    }
    false
}
