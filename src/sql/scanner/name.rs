//! Names, and the parameters that are made like them.

use super::Reader;
use crate::arch::swar::in_words8;
use crate::sql::dialect::Syntax;
use crate::sql::dialect::rules::Names;
use crate::sql::token::{Cause, Tag, TokenType};

pub(in crate::sql) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Where a name that has come as far as `at` ends.
#[inline]
pub(super) fn end(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> usize {
    let mut end = reader.leap(at, in_words8);
    loop {
        end = reader.run(end, |byte| syntax.is_in_names(byte));
        match (syntax.rules.names, reader.byte(end)) {
            (Names::Unicode, 0x80..) => match character(reader, end) {
                Ok(next) if unicode_id_start::is_id_continue(next) => end += next.len_utf8(),
                _ => return end,
            },
            _ => return end,
        }
    }
}

/// The token that starts with a byte from 0x80 up.
pub(super) fn starting_high(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> (Tag, usize) {
    let rest = match syntax.rules.names {
        Names::AnyHighByte => at,
        Names::Unicode => match character(reader, at) {
            Ok(first) if unicode_id_start::is_id_start(first) => at + first.len_utf8(),
            Ok(first) => return (Cause::UnexpectedCharacter.tag(), at + first.len_utf8()),
            Err(length) => return (Cause::InvalidUtf8.tag(), at + length),
        },
    };
    (TokenType::Identifier.tag(), end(syntax, reader, rest))
}

/// Whether a word that starts with no digit, and has bytes from 0x80 up, is exactly one name.
pub(in crate::sql) fn is_one_name(syntax: &Syntax, word: &[u8]) -> bool {
    let reader = Reader::new(word);
    match syntax.rules.names {
        Names::AnyHighByte => !(syntax.rules.marks_are_spaces && word.starts_with(BYTE_ORDER_MARK)),
        Names::Unicode if reader.byte(0).is_ascii() => end(syntax, &reader, 0) == word.len(),
        Names::Unicode => {
            starting_high(syntax, &reader, 0) == (TokenType::Identifier.tag(), word.len())
        }
    }
}

/// The character that starts with a byte from 0x80 up, or the number of ill-formed bytes there,
/// as `Utf8Chunks` counts them. That type is several times slower on single characters.
#[inline]
fn character(reader: &Reader<'_>, at: usize) -> Result<char, usize> {
    let first = reader.byte(at);
    let (length, mut allowed) = match first {
        0xC2..=0xDF => (2, 0x80..=0xBF),
        0xE0 => (3, 0xA0..=0xBF),
        0xED => (3, 0x80..=0x9F),
        0xE1..=0xEF => (3, 0x80..=0xBF),
        0xF0 => (4, 0x90..=0xBF),
        0xF1..=0xF3 => (4, 0x80..=0xBF),
        0xF4 => (4, 0x80..=0x8F),
        _ => return Err(1),
    };
    let mut code = u32::from(first) & 0x7F >> length;
    for index in 1..length {
        let byte = reader.byte(at + index);
        if !allowed.contains(&byte) {
            return Err(index);
        }
        (code, allowed) = (code << 6 | u32::from(byte & 0x3F), 0x80..=0xBF);
    }
    char::from_u32(code).ok_or(length)
}

/// `:name`, with Tcl's `$a::b` and `$a(b)`.
pub(super) fn named_parameter(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> (Tag, usize) {
    let (mut end, mut has_name) = (at + 1, false);
    loop {
        let name_end = reader.run(end, |byte| syntax.is_in_names(byte));
        has_name |= name_end > end;
        end = name_end;
        if !reader.sees(end, b"::") {
            break;
        }
        end += 2;
    }
    let mut is_legal = has_name;
    if has_name && reader.byte(end) == b'(' {
        end = reader.run(end, |byte| !matches!(byte, 0 | b'\t'..=b'\r' | b' ' | b')'));
        is_legal = reader.byte(end) == b')';
        end += usize::from(is_legal);
    }
    (if is_legal { TokenType::Parameter.tag() } else { Cause::MalformedParameter.tag() }, end)
}
