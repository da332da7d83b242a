//! The commands of MySQL's and MariaDB's client.

use super::{Command, Effect};
use crate::sql::plain::Reader;
use crate::support::const_table;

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

#[inline(always)]
pub(super) fn may_start_command(text: &[u8]) -> bool {
    const fn start_of(word: &[u8]) -> u32 {
        u32::from_le_bytes([word[0], word[1], word[2], 0]) | 0x20_2020
    }
    const STARTS: [u32; NAMES.len()] =
        const_table!(index in ..NAMES.len() => start_of(NAMES[index]));
    text.len() < 3
        || text[0] == b'-'
        || STARTS.iter().fold(false, |any, &start| any | (start == start_of(text)))
}

#[inline(never)]
pub(super) fn named_command(
    reader: &Reader<'_>,
    at: usize,
    delimiter: Option<Delimiter>,
) -> Option<Command> {
    let name = *NAMES.iter().find(|name| reader.sees_word(at, name))?;
    let name_end = at + name.len();
    let end = arguments_end(reader, name_end, delimiter);
    match name {
        _ if !reader.get(name_end).is_none_or(|byte| byte.is_ascii_whitespace())
            && end > name_end =>
        {
            None
        }
        b"delimiter" => Some(setting_delimiter(reader, at, name_end, reader.line_end(name_end))),
        b"use" | b"help" if reader.get(end).is_some_and(|byte| byte != b'\n') => None,
        _ => Some(Command::new(reader, at, end, Effect::None)),
    }
}

/// A backslash and a letter, which may come anywhere.
#[inline(never)]
pub(super) fn short_command(
    reader: &Reader<'_>,
    at: usize,
    delimiter: Option<Delimiter>,
) -> Option<Command> {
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
            (arguments_end(reader, at + 2, delimiter), Effect::None)
        }
        _ => return None,
    };
    Some(Command::new(reader, at, end, effect))
}

fn setting_delimiter(reader: &Reader<'_>, at: usize, arguments: usize, end: usize) -> Command {
    let delimiter = Delimiter::in_arguments(&reader.text[arguments..end]);
    Command { delimiter, ..Command::new(reader, at, end, Effect::None) }
}

/// They run to the line's end or the delimiter.
fn arguments_end(reader: &Reader<'_>, from: usize, delimiter: Option<Delimiter>) -> usize {
    let delimiter = delimiter.as_ref().map_or(&b";"[..], Delimiter::bytes);
    let is_end =
        |&at: &usize| matches!(reader.get(at), None | Some(b'\n')) || reader.sees(at, delimiter);
    (from..=reader.text.len()).find(is_end).unwrap_or(from)
}
