//! psql's backslash commands, and the statements that it sends data after.

use super::{Client, Command, Effect};
use crate::dispatch::Backend;
use crate::sql::dialect::Syntax;
use crate::sql::plain::enclosure::Closing;
use crate::sql::plain::{Context, Reader, Scanned, scan};

pub(in crate::sql) static CLIENT: Client = Client {
    may_claim: |text| text.get(..4).is_none_or(|word| word.eq_ignore_ascii_case(b"copy")),
    command: |_, syntax, reader, at| {
        (reader.text[at] == b'\\').then(|| command(syntax, reader, at))
    },
    drops_dashed_lines: false,
    sends_data: true,
};

const SENDING: [&[u8]; 9] = [
    b"g",
    b"sendpipeline",
    b"gx",
    b"gset",
    b"gexec",
    b"gdesc",
    b"crosstabview",
    b"watch",
    b"parse",
];
const DISCARDING: [&[u8]; 2] = [b"r", b"reset"];
const TAKING_PIPES: [&[u8]; 6] = [b"g", b"gx", b"o", b"out", b"w", b"write"];
/// A backslash does not end these.
const TAKING_THE_LINE: [&[u8]; 11] =
    [b"copy", b"!", b"ef", b"ev", b"sf", b"sf+", b"sv", b"sv+", b"h", b"help", b"unrestrict"];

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
    let is_copy = name.eq_ignore_ascii_case(b"copy");
    let takes_the_line = is_copy || TAKING_THE_LINE.contains(&name);
    let end = if takes_the_line {
        reader.line_end(name_end)
    } else {
        arguments_end(reader, name_end, TAKING_PIPES.contains(&name))
    };
    let effect = match name {
        _ if SENDING.contains(&name) => Effect::Sends,
        _ if DISCARDING.contains(&name) => Effect::Discards,
        _ => Effect::None,
    };
    let starts_data = is_copy && copies_from_stdin(syntax, &reader.text[at + 1..end]);
    Command { starts_data, ..Command::new(reader, at, end, effect) }
}

/// They run to the line's end, to the next command, or through `\\`.
fn arguments_end(reader: &Reader<'_>, mut at: usize, takes_pipes: bool) -> usize {
    let mut quote = None;
    loop {
        match (reader.get(at), quote) {
            (None | Some(b'\n'), _) => return at,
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

fn copies_from_stdin(syntax: &Syntax, line: &[u8]) -> bool {
    let (reader, mut context) = (Reader::new(line), Context::None);
    let (mut watch, mut at) = (CopyWatch::No, 0);
    while at < line.len() {
        let scanned = scan(syntax, &reader, at, &mut context);
        let end = match scanned {
            Scanned::Space(end) | Scanned::Token(_, end) | Scanned::Variable(end) => end,
            Scanned::Opener(mut enclosure, from) => {
                match enclosure.closing(
                    syntax,
                    Backend::active(),
                    (line, true),
                    &line[at..from],
                    from,
                ) {
                    Closing::At(end) => end,
                    Closing::NotBefore(_) => line.len(),
                }
            }
        };
        if !matches!(scanned, Scanned::Space(_)) {
            watch = watch.after(&line[at..end]);
        }
        at = end;
    }
    watch == CopyWatch::FromStdin
}
