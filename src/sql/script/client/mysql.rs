//! The commands of MySQL's and MariaDB's client.

use super::marker::first_argument;
use super::{Change, Client, Command, Effect, Flow, Line, Marker, Script, Subject};
use crate::sql::mode::Mode;
use crate::sql::scanner::Reader;
use crate::sql::script::heads::{Heads, Then};
use crate::support::const_table;

pub(in crate::sql) static CLIENT: Client = Client {
    heads: &Heads::new(b"-", &[(&NAMES, Then::Anything)]),
    command: |script, _, reader, at| match reader.text[at] {
        b'\\' => short_command(script, reader, at),
        first if first.is_ascii_alphabetic() => named_command(script, reader, at),
        _ => None,
    },
    drops_dashed_lines: true,
    sends_data: false,
    takes_go_lines: false,
};

/// Each with the letter of its short form. No statement starts with one of these, but for `use` and
/// `help`.
#[rustfmt::skip]
const COMMANDS: [(&str, u8); 28] = [
    ("delimiter", b'd'), ("use", b'u'), ("source", b'.'), ("connect", b'r'), ("charset", b'C'),
    ("exit", b'q'), ("quit", b'q'), ("status", b's'), ("system", b'!'), ("tee", b'T'), ("notee", b't'),
    ("pager", b'P'), ("nopager", b'n'), ("prompt", b'R'), ("warnings", b'W'), ("nowarning", b'w'),
    ("help", b'h'), ("clear", b'c'), ("rehash", b'#'), ("sandbox", b'-'), ("go", b'g'), ("ego", b'G'),
    ("edit", b'e'), ("print", b'p'), ("resetconnection", b'x'), ("costs", b'Q'),
    ("query_attributes", 0), ("ssl_session_data_print", 0),
];
const NAMES: [&str; 28] = const_table!(index in ..28 => COMMANDS[index].0);
const LETTERS_WITH_ARGUMENTS: &[u8] = b"!.?ChPrRTu";

/// One counts if it has a line to itself, or if the delimiter ends it.
fn named_command(script: &Script, reader: &Reader<'_>, at: usize) -> Option<Command> {
    let &(name, letter) =
        COMMANDS.iter().find(|(name, _)| reader.sees_word(at, name.as_bytes()))?;
    let (name_end, delimiter) = (at + name.len(), delimiter_of(script));
    let is_whole_word = reader.get(name_end).is_none_or(|byte| byte.is_ascii_whitespace())
        || reader.sees(name_end, delimiter);
    if !is_whole_word {
        return None;
    }
    let end = match letter {
        b'd' => reader.line_end(name_end),
        _ => arguments_end(
            reader,
            name_end,
            &[delimiter, b"\\g", b"\\G", b"\\c"]
                [..if matches!(letter, b'u' | b'h') { 4 } else { 1 }],
        ),
    };
    let counts = match reader.get(end) {
        None | Some(b'\n') => script.line != Line::Text,
        // These are statements too, if anything on their line ends them.
        _ => !matches!(letter, b'u' | b'h'),
    };
    counts.then(|| command(reader, [at, name_end, end], letter, Effect::None))
}

/// A backslash and a letter, which may come anywhere.
fn short_command(script: &Script, reader: &Reader<'_>, at: usize) -> Option<Command> {
    let letter = reader.byte(at + 1);
    let (end, effect) = match letter {
        b'g' | b'G' => (at + 2, Effect::Terminates),
        b'c' => (at + 2, Effect::Discards),
        b'd' => {
            let word = reader.run(at + 2, |byte| byte == b' ');
            (reader.run(word, |byte| !byte.is_ascii_whitespace()), Effect::None)
        }
        _ if LETTERS_WITH_ARGUMENTS.contains(&letter) => {
            let ender = if script.is_in_conditional() { b"*/" } else { delimiter_of(script) };
            (arguments_end(reader, at + 2, &[ender]), Effect::None)
        }
        1.. if COMMANDS.iter().any(|known| known.1 == letter) => (at + 2, Effect::None),
        _ => return None,
    };
    Some(command(reader, [at, at + 2, end], letter, effect))
}

fn command(
    reader: &Reader<'_>,
    [at, name_end, end]: [usize; 3],
    letter: u8,
    effect: Effect,
) -> Command {
    let argument = first_argument(&reader.text[name_end..end]);
    let change = match letter {
        // The client refuses a delimiter with a backslash.
        b'd' if !argument.contains(&b'\\') => {
            Marker::new(argument).map_or(Change::None, Change::Delimiter)
        }
        b'C' if !argument.is_empty() => Change::ClientEncoding(Mode::of_encoding(argument)),
        b'r' => Change::Reconnects { settings: Mode::DEFAULT, value: Mode::DEFAULT },
        // MySQL then takes the server's encoding, and MariaDB the client's.
        b'x' => Change::Reconnects { settings: Mode::ENCODING, value: Mode::DEFAULT },
        _ => Change::None,
    };
    let flow = match letter {
        b'q' => Flow::Quits,
        b'.' => Flow::Diverts,
        _ => Flow::Plain,
    };
    let subject = match letter {
        b'u' | b'r' => Subject::Database { arguments: (name_end - at) as u8 },
        _ => Subject::None,
    };
    Command { change, flow, subject, ..Command::new(reader, at, end, effect) }
}

fn delimiter_of(script: &Script) -> &[u8] {
    script.delimiter.as_ref().map_or(b";", Marker::bytes)
}

/// They run to the line's end or to one of `enders`.
fn arguments_end(reader: &Reader<'_>, from: usize, enders: &[&[u8]]) -> usize {
    let is_end = |&at: &usize| {
        matches!(reader.get(at), None | Some(b'\n'))
            || enders.iter().any(|ender| reader.sees(at, ender)) && !reader.is_second_byte(at)
    };
    (from..=reader.text.len()).find(is_end).unwrap_or(from)
}
