//! Numbers.

use super::Reader;
use crate::sql::dialect::Syntax;
use crate::sql::dialect::rules::{Junk, Underscores};
use crate::sql::token::{Cause, Tag, TokenType};

/// The token that starts with a digit, or with a dot before one. It may be a name.
pub(super) fn number(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> (Tag, usize) {
    let (kind, end) = with_radix(syntax, reader, at)
        .map_or_else(|| decimal(syntax, reader, at), |end| (TokenType::Integer, end));
    let next = reader.byte(end);
    if matches!(syntax.rules.numbers.junk, Junk::NextToken) || !syntax.is_in_names(next) {
        return (kind.tag(), end);
    }
    let junk_end = || reader.run(end, |byte| syntax.is_in_names(byte));
    match syntax.rules.numbers.junk {
        Junk::Name if kind == TokenType::Integer => (TokenType::Identifier.tag(), junk_end()),
        // A point needs its exponent whole, though any other letter starts the next token.
        Junk::Name if next | 0x20 == b'e' && !ends_in_exponent(&reader.text[at..end]) => {
            (Cause::MalformedNumber.tag(), end + 1)
        }
        Junk::Illegal
            if next != b'$'
                || !syntax.rules.dollar_quotes
                || ends_in_name(&reader.text[at..end]) =>
        {
            (Cause::MalformedNumber.tag(), junk_end())
        }
        _ => (kind.tag(), end),
    }
}

/// The rest of a number in this radix, whose first digits are out of view.
pub(super) fn rest_of_number(
    syntax: &Syntax,
    reader: &Reader<'_>,
    at: usize,
    radix: u32,
) -> (Tag, usize) {
    let end = more_digits(syntax, reader, at, |byte| char::from(byte).is_digit(radix));
    let is_junk = !matches!(syntax.rules.numbers.junk, Junk::NextToken);
    (TokenType::Integer.tag(), reader.run(end, |byte| is_junk && syntax.is_in_names(byte)))
}

/// The radix of a number that starts as `0x` does.
pub(super) fn radix(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> Option<u32> {
    let letter = (reader.byte(at) == b'0').then(|| reader.byte(at + 1))?;
    syntax.rules.numbers.radixes.iter().find(|radix| radix.0 == letter).map(|radix| radix.1)
}

fn ends_in_exponent(number: &[u8]) -> bool {
    number.iter().any(|byte| byte | 0x20 == b'e')
}

/// Where `$` starts no name, `1$` is two tokens. But `0x1$` can be read as `0` and the name `x1$`.
fn ends_in_name(number: &[u8]) -> bool {
    let last_word = number.iter().rev().take_while(|byte| !b".+-".contains(byte));
    last_word.into_iter().any(|byte| !byte.is_ascii_digit())
}

fn with_radix(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> Option<usize> {
    let (rules, radix) = (&syntax.rules.numbers, radix(syntax, reader, at)?);
    let is_digit = |byte: u8| char::from(byte).is_digit(radix);
    let may_start =
        is_digit(reader.byte(at + 2)) || matches!(rules.underscores, Underscores::Single);
    let end = if may_start { more_digits(syntax, reader, at + 2, is_digit) } else { at + 2 };
    (end > at + 2 || rules.digits_may_be_missing).then_some(end)
}

fn decimal(syntax: &Syntax, reader: &Reader<'_>, at: usize) -> (TokenType, usize) {
    let rules = &syntax.rules.numbers;
    let is_digit = |byte: u8| byte.is_ascii_digit();
    let whole_end = more_digits(syntax, reader, at, is_digit);
    let mut end = whole_end;
    let is_range = || syntax.long_operators.find(b"..").is_some() && reader.byte(end + 1) == b'.';
    if reader.byte(end) == b'.' && !is_range() {
        end += 1;
        if is_digit(reader.byte(end)) || matches!(rules.underscores, Underscores::Freely) {
            end = more_digits(syntax, reader, end, is_digit);
        }
    }
    if reader.byte(end) | 0x20 == b'e' {
        let exponent = end + 1 + usize::from(matches!(reader.byte(end + 1), b'+' | b'-'));
        if is_digit(reader.byte(exponent)) || rules.digits_may_be_missing {
            end = more_digits(syntax, reader, exponent, is_digit);
        }
    }
    (if end == whole_end { TokenType::Integer } else { TokenType::Float }, end)
}

fn more_digits(
    syntax: &Syntax,
    reader: &Reader<'_>,
    mut at: usize,
    is_digit: impl Fn(u8) -> bool,
) -> usize {
    loop {
        at = reader.run(at, &is_digit);
        let goes_on = match syntax.rules.numbers.underscores {
            Underscores::Never => false,
            Underscores::Single => reader.byte(at) == b'_' && is_digit(reader.byte(at + 1)),
            Underscores::Freely => reader.byte(at) == b'_',
        };
        if !goes_on {
            return at;
        }
        at += 1;
    }
}
