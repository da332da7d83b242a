//! Writes the tokens of a layout. One loop with no branch in it does what holds for most tokens,
//! and short loops then mend the others.

use std::ffi::c_int;
use std::hint::select_unpredictable;

use super::bits::{below, take_first};
use super::keywords::Keywords;
use super::layout::Tokens;
use super::position::{Lines, Position};
use super::rules::{self, Kind};
use super::token::{Cause, Token, TokenType};
use super::window::Window;
use crate::table::const_table;

/// A token's `type` and `cause`.
pub(super) const fn type_and_cause(kind: Kind) -> [c_int; 2] {
    match kind {
        Kind::Token(r#type) => [r#type as c_int, Cause::None as c_int],
        Kind::Illegal(cause) => [TokenType::Illegal as c_int, cause as c_int],
        Kind::Comment => panic!("a comment is no token"),
    }
}

static BY_FIRST_BYTE: [[c_int; 2]; 256] =
    const_table!(byte in ..256 => type_and_cause(rules::starting_with(byte as u8)));

/// Where a window lies in the input.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub window: Window<'a>,
    /// The window itself may be a copy.
    pub start: *const u8,
    pub position: Position,
    pub lines: Lines,
}

/// `out` has one entry for each token.
#[inline(always)]
pub(super) fn emit(
    tokens: Tokens,
    place: Place<'_>,
    keywords: Option<&Keywords>,
    out: &mut [Token],
) {
    let Place { window, position, lines, .. } = place;
    write_all(tokens, place, out);

    let index_of = |start: u32| (tokens.starts & below(start)).count_ones() as usize;
    let Tokens { mut starts, mut names, mut points, mut pairs, .. } = tokens;
    if let Some(keywords) = keywords {
        while names != 0 {
            let start = take_first(&mut names);
            let token = &mut out[index_of(start)];
            token.r#type = keywords.type_of_ascii(window, start, token.length);
        }
    }
    while points != 0 {
        out[index_of(take_first(&mut points)) - 1].r#type = TokenType::Float as c_int;
    }
    while pairs != 0 {
        let start = take_first(&mut pairs);
        if let Some(operator) = rules::pair(window.byte(start), window.byte(start + 1)) {
            let token = &mut out[index_of(start)];
            [token.r#type, token.cause] = type_and_cause(Kind::Token(operator));
        }
    }
    let may_saturate = position.line.max(position.column) > u32::MAX - 64;
    if lines.continuations != 0 || may_saturate {
        for token in out {
            Position { line: token.line, column: token.column } =
                position.after(lines, take_first(&mut starts));
        }
    }
}

/// Takes the type from the first byte, and counts columns in bytes.
#[inline(always)]
fn write_all(tokens: Tokens, place: Place<'_>, out: &mut [Token]) {
    let Tokens { mut starts, mut lasts, .. } = tokens;
    let Position { line, column } = place.position;
    for token in out {
        let start = take_first(&mut starts) % 64;
        let last = take_first(&mut lasts);
        let line_ends = place.lines.ends & below(start);
        // A line end at bit 63 - n has n leading zeros, and the byte after it is in column 1.
        let column_of_last_byte = select_unpredictable(
            line_ends == 0,
            column.wrapping_add(63),
            line_ends.leading_zeros(),
        );
        let [r#type, cause] = BY_FIRST_BYTE[usize::from(place.window.byte(start))];
        *token = Token {
            r#type,
            cause,
            start: place.start.wrapping_add(start as usize).cast(),
            length: (last - start + 1) as usize,
            line: line.wrapping_add(line_ends.count_ones()),
            column: column_of_last_byte.wrapping_add(start).wrapping_sub(63),
        };
    }
}
