//! Strong signs that need no two tokens to touch. Each has a byte that few queries have, so the
//! others are not searched.

use super::has_pair;
use super::quoted::{QuotedToken, has_two_dollars};
use super::signs::{Damage, has_quote_in_comment_after};
use crate::sql::Dialect;
use crate::sql::digest::copies::Copies;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::query::Query;
use crate::sql::digest::tokens::EDGES;

/// The first of these signs, or the `known` one if that is no later.
#[inline]
pub(super) fn first(query: Query<'_>, copies: &Copies, known: Option<Damage>) -> Option<Damage> {
    if !copies.has(Copies::DOLLAR | Copies::HASH | Copies::HIGH) {
        return known;
    }
    // A dollar quote or a comment may swallow a quote, so that the rest pair up again.
    let swallowed = match query.dialect {
        Dialect::Postgresql if copies.has(Copies::DOLLAR) => first_in_dollar_quote(query),
        Dialect::Mysql if copies.has(Copies::HASH) => first_before_hash(query),
        _ => None,
    };
    let curly = copies.has(Copies::HIGH).then(|| first_curly_quote(query)).flatten();
    [known, swallowed, curly].into_iter().flatten().min_by_key(|damage| damage.at)
}

/// The first name that may end a dollar quote which starts in a string, as in `'...$a$dogs' bowls$a$`.
#[inline(never)]
fn first_in_dollar_quote(query: Query<'_>) -> Option<Damage> {
    // Most dollar signs are those of `$1`, after a space or a punctuation mark.
    has_pair(query.bytes, |first, second| {
        (second == b'$') & ((first >= b'0') & (first != b'=') | (first == b'$'))
    })
    .then_some(())?;
    let has_opener =
        |string: QuotedToken<'_>| string.mark == b'\'' && has_two_dollars(string.inside);
    let string = (EDGES..query.tokens.len())
        .find(|&at| QuotedToken::at(query, at).is_some_and(has_opener))?;
    let is_sign = |&at: &usize| {
        query.kind(at) == Name && query.text(at).ends_with(b"$") && has_two_dollars(query.text(at))
    };
    (string..query.tokens.len()).find(is_sign).map(|at| Damage { at, inside: Some(b'\'') })
}

/// The first string that holds SQL and touches a `#` comment, as in `'dogs'', b='#1'`.
#[inline(never)]
fn first_before_hash(query: Query<'_>) -> Option<Damage> {
    let is_sign = |&at: &usize| {
        query.kind(at) == Text
            && query.bytes.get(query.tokens[at].end as usize) == Some(&b'#')
            && has_quote_in_comment_after(query, at)
            && QuotedToken::at(query, at).is_some_and(QuotedToken::may_hold_sql)
    };
    (EDGES..query.tokens.len()).find(is_sign).map(|at| Damage { at, inside: None })
}

/// The first token that starts with a word processor's quote. A server takes `‘Ann’` for a name.
#[inline(never)]
fn first_curly_quote(query: Query<'_>) -> Option<Damage> {
    has_pair(query.bytes, |first, second| (first == 0xE2) & (second == 0x80)).then_some(())?;
    let is_sign = |&at: &usize| matches!(query.text(at), [0xE2, 0x80, 0x98..=0x9F, ..]);
    (EDGES..query.tokens.len()).find(is_sign).map(|at| Damage { at, inside: None })
}
