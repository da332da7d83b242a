//! Strong signs that need no two tokens to touch. Each has a byte that few queries have, so the
//! others are not searched.

use super::has_pair;
use super::quoted::{QuotedToken, has_two_dollars};
use super::signs::{Damage, has_quote_in_comment_after};
use crate::sql::Dialect;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::query::Query;
use crate::sql::digest::token::QueryToken;

/// The first of these signs, or the `known` one if that is no later.
#[inline(never)]
pub(super) fn first<'a>(query: &'a Query<'_>, known: Option<Damage<'a>>) -> Option<Damage<'a>> {
    let bytes = query.findings.bytes;
    // A dollar quote or a comment may swallow a quote, so that the rest pair up again.
    let swallowed = match query.dialect {
        Dialect::Postgresql if bytes.dollar_or_hash => first_in_dollar_quote(query),
        Dialect::Mysql if bytes.dollar_or_hash => first_before_hash(query),
        _ => None,
    };
    let curly = bytes.high.then(|| first_curly_quote(query)).flatten();
    [known, swallowed, curly].into_iter().flatten().min_by_key(|damage| damage.token)
}

/// The first name that may end a dollar quote which starts in a string, as in `'...$a$dogs' bowls$a$`.
fn first_in_dollar_quote<'a>(query: &'a Query<'_>) -> Option<Damage<'a>> {
    // Most dollar signs are those of `$1`, after a space or a punctuation mark.
    has_pair(query, |first, second| {
        (second == b'$') & ((first >= b'0') & (first != b'=') | (first == b'$'))
    })
    .then_some(())?;
    let has_opener =
        |string: QuotedToken<'_>| string.mark == b'\'' && has_two_dollars(string.inside);
    let string = query
        .each(|block| block.values.get())
        .find(|&token| QuotedToken::of(token).is_some_and(has_opener))?;
    let is_sign = |token: &QueryToken<'_>| {
        token.text().ends_with(b"$") && token.is_a(Name) && has_two_dollars(token.text())
    };
    string.until(query.edge()).find(is_sign).map(|token| Damage { token, inside: Some(b'\'') })
}

/// The first string that holds SQL and touches a `#` comment, as in `'dogs'', b='#1'`.
fn first_before_hash<'a>(query: &'a Query<'_>) -> Option<Damage<'a>> {
    // Most hashes are within strings, as in `'Suite #1'`.
    has_pair(query, |first, second| (second == b'#') & matches!(first, b'\'' | b'"' | b'$'))
        .then_some(())?;
    let is_sign = |&token: &QueryToken<'_>| {
        query.bytes.get(token.end()) == Some(&b'#')
            && token.is_a(Text)
            && has_quote_in_comment_after(token)
            && QuotedToken::of(token).is_some_and(QuotedToken::may_hold_sql)
    };
    query.each(|block| block.values.get()).find(is_sign).map(|token| Damage { token, inside: None })
}

/// The first token that starts with a word processor's quote. A server takes `‘Ann’` for a name.
fn first_curly_quote<'a>(query: &'a Query<'_>) -> Option<Damage<'a>> {
    // A token that starts with a byte past ASCII is a rare one.
    let is_sign = |token: &QueryToken<'_>| {
        query.bytes[token.start] == 0xE2 && matches!(token.text(), [_, 0x80, 0x98..=0x9F, ..])
    };
    query.each(|block| block.rare.get()).find(is_sign).map(|token| Damage { token, inside: None })
}
