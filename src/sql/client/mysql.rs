//! The commands of MySQL's and MariaDB's client.

use super::{Client, Command, Effect};
use crate::sql::plain::Reader;
use crate::support::const_table;

pub(in crate::sql) static CLIENT: Client = Client {
    may_claim,
    command: |script, _, reader, at| match reader.text[at] {
        b'\\' => short_command(reader, at, script.delimiter),
        first if first.is_ascii_alphabetic() => named_command(reader, at, script.delimiter),
        _ => None,
    },
    drops_dashed_lines: true,
    sends_data: false,
};

/// No statement starts with one of these, but for `use` and `help`.
#[rustfmt::skip]
const NAMES: [&[u8]; 20] = [
    b"delimiter", b"use", b"source", b"connect", b"charset", b"exit", b"quit", b"status", b"system",
    b"tee", b"notee", b"pager", b"nopager", b"prompt", b"warnings", b"nowarning", b"help", b"clear",
    b"rehash", b"sandbox",
];
const LETTERS: &[u8] = b"#-enpqstwW";
const LETTERS_WITH_ARGUMENTS: &[u8] = b"!.?ChPrRTu";

/// What ends a statement in place of a semicolon. The client keeps 15 bytes of it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) struct Delimiter {
    bytes: [u8; 15],
    length: u8,
}

impl Delimiter {
    /// The first word, or what is quoted. The client refuses none at all, or a backslash.
    fn in_arguments(arguments: &[u8]) -> Option<Self> {
        let mut word = match arguments.trim_ascii() {
            [quote @ (b'\'' | b'"' | b'`'), rest @ ..] => {
                rest.split(|byte| byte == quote).next()?
            }
            words => words.split(|&byte| byte == b' ').next()?,
        };
        let mut bytes = [0; 15];
        word = &word[..word.len().min(bytes.len())];
        bytes[..word.len()].copy_from_slice(word);
        (!word.is_empty() && !word.contains(&b'\\'))
            .then_some(Self { bytes, length: word.len() as u8 })
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

fn may_claim(text: &[u8]) -> bool {
    const fn start_of(word: &[u8]) -> u32 {
        u32::from_le_bytes([word[0], word[1], word[2], 0]) | 0x20_2020
    }
    const STARTS: [u32; NAMES.len()] =
        const_table!(index in ..NAMES.len() => start_of(NAMES[index]));
    text.len() < 3
        || text[0] == b'-'
        || STARTS.iter().fold(false, |any, &start| any | (start == start_of(text)))
}

fn named_command(reader: &Reader<'_>, at: usize, delimiter: Option<Delimiter>) -> Option<Command> {
    let name = *NAMES.iter().find(|name| reader.sees_word(at, name))?;
    let name_end = at + name.len();
    let is_whole_word = reader.get(name_end).is_none_or(|byte| byte.is_ascii_whitespace())
        || reader.sees(name_end, bytes_of(&delimiter));
    let end = match name {
        _ if !is_whole_word => return None,
        b"delimiter" => {
            return Some(setting_delimiter(reader, at, name_end, reader.line_end(name_end)));
        }
        // These are statements too, if anything on their line ends them.
        b"use" | b"help" => {
            let end =
                arguments_end(reader, name_end, &[bytes_of(&delimiter), b"\\g", b"\\G", b"\\c"]);
            reader.get(end).is_none_or(|byte| byte == b'\n').then_some(end)?
        }
        _ => arguments_end(reader, name_end, &[bytes_of(&delimiter)]),
    };
    Some(Command::new(reader, at, end, Effect::None))
}

/// A backslash and a letter, which may come anywhere.
fn short_command(reader: &Reader<'_>, at: usize, delimiter: Option<Delimiter>) -> Option<Command> {
    let (end, effect) = match reader.byte(at + 1) {
        b'g' | b'G' => (at + 2, Effect::Terminates),
        b'c' => (at + 2, Effect::Discards),
        b'd' => {
            let word = reader.run(at + 2, |byte| byte == b' ');
            return Some(setting_delimiter(
                reader,
                at,
                at + 2,
                reader.run(word, |byte| !byte.is_ascii_whitespace()),
            ));
        }
        letter if LETTERS.contains(&letter) => (at + 2, Effect::None),
        letter if LETTERS_WITH_ARGUMENTS.contains(&letter) => {
            (arguments_end(reader, at + 2, &[bytes_of(&delimiter)]), Effect::None)
        }
        _ => return None,
    };
    Some(Command::new(reader, at, end, effect))
}

fn setting_delimiter(reader: &Reader<'_>, at: usize, arguments: usize, end: usize) -> Command {
    let delimiter = Delimiter::in_arguments(&reader.text[arguments..end]);
    Command { delimiter, ..Command::new(reader, at, end, Effect::None) }
}

fn bytes_of(delimiter: &Option<Delimiter>) -> &[u8] {
    delimiter.as_ref().map_or(b";", Delimiter::bytes)
}

/// They run to the line's end or to one of `enders`.
fn arguments_end(reader: &Reader<'_>, from: usize, enders: &[&[u8]]) -> usize {
    let is_end = |&at: &usize| {
        matches!(reader.get(at), None | Some(b'\n'))
            || enders.iter().any(|ender| reader.sees(at, ender))
    };
    (from..=reader.text.len()).find(is_end).unwrap_or(from)
}
