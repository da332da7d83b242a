//! Makes one token of each value, with its sign or its prefix. docs/fingerprints.md describes the form that
//! results, and it can never change.

use super::kind::Kind::{self, *};
use super::query::Query;
use super::token::QueryToken;
use crate::sql::Dialect;

#[inline(never)]
pub(super) fn join(query: &Query<'_>) {
    for token in query.each(|block| block.value_cues.get()) {
        match token.kind() {
            Sign => {
                if let Some(number) = number_after_signs(token)
                    && is_unary(token)
                {
                    join_from(token, number);
                }
            }
            Boolean if follows_is(token) => {}
            kind if kind.is_value() => {
                let before = token.previous();
                let is_prefixed =
                    matches!(kind, Text | Integer) && before.is_a(Name) && before.is_prefix();
                let goes_on = before.is_in(|block| &block.values) && continues(before.kind(), kind);
                join_from(if is_prefixed || goes_on { before } else { token }, token);
            }
            _ => {}
        }
    }
}

/// Joins the tokens from `first` through `last`, and any that go on with that value.
fn join_from(first: QueryToken<'_>, mut last: QueryToken<'_>) {
    while let next = last.next()
        && continues(last.rough_kind(), next.kind())
    {
        last = next;
    }
    if first != last || !first.is_in(|block| &block.values) {
        first.make_one_value(last);
    }
}

/// For two tokens in a row, of which the first is a value.
fn continues(value: Kind, next: Kind) -> bool {
    next.is_value() && (value == Hidden || next == Hidden || value == Text && next == Text)
}

/// The `TRUE` of `IS TRUE` and `IS NOT TRUE` is syntax.
fn follows_is(token: QueryToken<'_>) -> bool {
    let before = token.previous();
    before.is_a(Is) || before.is_a(Not) && before.previous().is_a(Is)
}

/// The number that follows up to three signs.
fn number_after_signs(first: QueryToken<'_>) -> Option<QueryToken<'_>> {
    let token = first.until(first.query.edge()).take(4).find(|token| !token.is_a(Sign))?;
    matches!(token.rough_kind(), Integer | Number | Hidden).then_some(token)
}

/// The `END` of a `CASE` is a name here, as it should be.
fn is_unary(sign: QueryToken<'_>) -> bool {
    let before = sign.previous();
    let kind = before.kind();
    !(kind.ends_operand() || kind >= Word && is_column(before, 3))
}

/// Whether a word such as `mod` names a column. It does where an operand must come. That may depend on
/// the word before, as in `mod mod mod - 1`, for at most `steps` words.
#[inline(never)]
fn is_column(word: QueryToken<'_>, steps: u32) -> bool {
    let (query, before) = (word.query, word.previous());
    let follows_operand = |token: QueryToken<'_>| {
        token.previous().kind().ends_operand()
            || steps > 0 && is_column(token.previous(), steps - 1)
    };
    let is_operand_due = || match before.kind() {
        Edge | Semicolon | Sorted | Direction => false,
        // These are also in `a NOT LIKE -1` and `SELECT * OFFSET -1`.
        Not => !follows_operand(before),
        Star => follows_operand(before),
        _ => !follows_operand(word) && !before.is_any("all default ? }"),
    };
    let may_be_name = || {
        query.keyword(word.text()).is_none_or(|keyword| !keyword.is_reserved)
            // Only one of MySQL and MariaDB reserves each of these.
            || query.dialect == Dialect::Mysql && word.is_any("offset returning window")
    };
    word.kind() >= Word && is_operand_due() && may_be_name()
}
