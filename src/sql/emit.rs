//! Writes the tokens of a layout. The kernel takes each type from the first byte and counts
//! columns in bytes, which is right for most tokens. Short loops then mend the others.

use std::ffi::c_int;

use super::keywords::Keywords;
use super::layout::Tokens;
use super::position::{Lines, Position};
use super::rules::{self, Kind};
use super::window::Window;
use crate::arch::{Kernel, Spans, TypeTable};
use crate::bits::{below, take_first};
use crate::table::const_table;
use crate::token::{Cause, Token, TokenType};

/// A token's `type` and `cause`.
pub(super) const fn type_and_cause(kind: Kind) -> [c_int; 2] {
    match kind {
        Kind::Token(r#type) => [r#type as c_int, Cause::None as c_int],
        Kind::Illegal(cause) => [TokenType::Illegal as c_int, cause as c_int],
        Kind::Comment => panic!("a comment is no token"),
    }
}

static BY_FIRST_BYTE: TypeTable =
    TypeTable::new(const_table!(byte in ..256 => type_and_cause(rules::starting_with(byte as u8))));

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
pub(super) fn emit<K: Kernel>(
    kernel: K,
    tokens: Tokens,
    place: Place<'_>,
    keywords: Option<&Keywords>,
    out: &mut [Token],
) {
    let Place { window, position, lines, .. } = place;
    let spans = Spans {
        block: window.block(),
        starts: tokens.starts,
        ends: tokens.lasts << 1,
        line_ends: lines.ends,
        address: place.start,
        line: position.line,
        column: position.column,
    };
    kernel.write_tokens(spans, &BY_FIRST_BYTE, out);

    let index_of = |start: u32| (tokens.starts & below(start)).count_ones() as usize;
    let Tokens { mut starts, mut names, mut points, mut pairs, .. } = tokens;
    if let Some(keywords) = keywords {
        while names != 0 {
            let start = take_first(&mut names);
            let length = (tokens.lasts >> start).trailing_zeros() as usize + 1;
            out[index_of(start)].r#type = keywords.type_of_ascii(window, start, length);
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
