//! Operators and punctuation.

use super::{Context, Purpose, Reader, placeholder};
use crate::sql::dialect::Syntax;
use crate::sql::token::{Cause, Tag, TokenType};

const LONGEST_RUN: usize = 63;

/// The longest of the dialect's operators, or else one stray byte.
pub(super) fn operator(
    syntax: &Syntax,
    reader: &Reader<'_>,
    at: usize,
    context: &mut Context,
) -> (Tag, usize) {
    let first = reader.byte(at);
    let end = if syntax.is_in_operator_runs(first) {
        run_end(syntax, reader, at, context)
    } else {
        let is_listed = |length: usize| {
            reader.get(at + length - 1).is_some()
                && syntax.long_operators.find(&reader.text[at..at + length]).is_some()
        };
        match syntax.may_be_second_in_operator(reader.byte(at + 1)) && is_listed(2) {
            true => at + 2 + usize::from(is_listed(3)),
            false => at + 1,
        }
    };
    let tag = match &reader.text[at..end] {
        [_] => syntax.tag(first),
        text if text.len() > LONGEST_RUN => Cause::LongOperator.tag(),
        text => syntax.long_operators.find(text).unwrap_or(TokenType::Operator).tag(),
    };
    (tag, end)
}

/// A run stops at a comment or a placeholder. It gives up the signs at its end, so that `a=-1` is standard SQL,
/// unless it has a byte that no standard operator has.
fn run_end(syntax: &Syntax, reader: &Reader<'_>, at: usize, context: &mut Context) -> usize {
    let is_sign = |byte: u8| matches!(byte, b'+' | b'-');
    let stops_run = |end: usize| {
        reader.sees(end, b"--")
            || reader.sees(end, b"/*")
            || reader.purpose == Purpose::TokensAndPlaceholders
                && placeholder(reader, end, b' ').is_some()
    };
    let (mut end, mut unsigned_end, mut is_standard) = (at, at + 1, true);
    while let byte = reader.byte(end)
        && syntax.is_in_operator_runs(byte)
        && (end == at || !stops_run(end))
    {
        end += 1;
        unsigned_end = if is_sign(byte) { unsigned_end } else { end };
        is_standard &= is_sign(byte) || matches!(byte, b'*' | b'/' | b'<' | b'>' | b'=');
    }
    if !is_standard || unsigned_end == end {
        return end;
    }
    *context = Context::Signs(end - unsigned_end);
    unsigned_end
}
