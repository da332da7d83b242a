//! Numbers.

use super::Reader;
use super::name::is_in_names;
use crate::arch::Tag;
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::{Junk, Underscores};
use crate::sql::token::{Cause, TokenType};

/// The token that starts with a digit, or with a dot before one. It may be a name.
#[inline(always)]
pub(super) fn number<D: Description>(reader: &Reader<'_>, at: usize) -> (Tag, usize) {
    let (kind, end) = with_radix::<D>(reader, at)
        .map_or_else(|| decimal::<D>(reader, at), |end| (TokenType::Integer, end));
    let next = reader.byte(end);
    if matches!(D::RULES.numbers.junk, Junk::NextToken) || !is_in_names::<D>(next) {
        return (kind.tag(), end);
    }
    let junk_end = || reader.run(end, is_in_names::<D>);
    match D::RULES.numbers.junk {
        Junk::Name if kind == TokenType::Integer => (TokenType::Identifier.tag(), junk_end()),
        // A point needs its exponent whole, though any other letter starts the next token.
        Junk::Name if next | 0x20 == b'e' && !ends_in_exponent(&reader.text[at..end]) => {
            (Cause::MalformedNumber.tag(), end + 1)
        }
        Junk::Illegal
            if next != b'$' || !D::RULES.dollar_quotes || ends_in_name(&reader.text[at..end]) =>
        {
            (Cause::MalformedNumber.tag(), junk_end())
        }
        _ => (kind.tag(), end),
    }
}

fn ends_in_exponent(number: &[u8]) -> bool {
    number.iter().any(|byte| byte | 0x20 == b'e')
}

/// Where `$` starts no name, `1$` is two tokens. But `0x1$` can be read as `0` and the name `x1$`.
fn ends_in_name(number: &[u8]) -> bool {
    let last_word = number.iter().rev().take_while(|byte| !b".+-".contains(byte));
    last_word.into_iter().any(|byte| !byte.is_ascii_digit())
}

#[inline(always)]
fn with_radix<D: Description>(reader: &Reader<'_>, at: usize) -> Option<usize> {
    let rules = D::RULES.numbers;
    let letter = (reader.byte(at) == b'0').then(|| reader.byte(at + 1))?;
    let &(_, radix) = rules.radixes.iter().find(|radix| radix.0 == letter)?;
    let is_digit = |byte: u8| char::from(byte).is_digit(radix);
    let may_start =
        is_digit(reader.byte(at + 2)) || matches!(rules.underscores, Underscores::Single);
    let end = if may_start { more_digits::<D>(reader, at + 2, is_digit) } else { at + 2 };
    (end > at + 2 || rules.digits_may_be_missing).then_some(end)
}

#[inline(always)]
fn decimal<D: Description>(reader: &Reader<'_>, at: usize) -> (TokenType, usize) {
    let rules = D::RULES.numbers;
    let is_digit = |byte: u8| byte.is_ascii_digit();
    let whole_end = more_digits::<D>(reader, at, is_digit);
    let mut end = whole_end;
    let is_range =
        || D::TABLES.long_operators.find(b"..").is_some() && reader.byte(end + 1) == b'.';
    if reader.byte(end) == b'.' && !is_range() {
        end += 1;
        if is_digit(reader.byte(end)) || matches!(rules.underscores, Underscores::Freely) {
            end = more_digits::<D>(reader, end, is_digit);
        }
    }
    if reader.byte(end) | 0x20 == b'e' {
        let exponent = end + 1 + usize::from(matches!(reader.byte(end + 1), b'+' | b'-'));
        if is_digit(reader.byte(exponent)) || rules.digits_may_be_missing {
            end = more_digits::<D>(reader, exponent, is_digit);
        }
    }
    (if end == whole_end { TokenType::Integer } else { TokenType::Float }, end)
}

#[inline(always)]
fn more_digits<D: Description>(
    reader: &Reader<'_>,
    mut at: usize,
    is_digit: impl Fn(u8) -> bool,
) -> usize {
    loop {
        at = reader.run(at, &is_digit);
        let goes_on = match D::RULES.numbers.underscores {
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
