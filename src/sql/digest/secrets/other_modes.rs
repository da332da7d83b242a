//! The modes that the caller's leaves open, and that could move the end of one of a query's quotes.

use super::doubts::is_doubtful;
use super::has_pair;
use super::quoted::{QuotedToken, leading_word, may_touch_closing_quote};
use crate::scan::search::Needle;
use crate::sql::digest::kind::Kind;
use crate::sql::digest::query::Query;
use crate::sql::digest::token::QueryToken;
use crate::sql::{Dialect, Mode};

const ENCODINGS: [Mode; 5] = [Mode::DEFAULT, Mode::SJIS, Mode::GBK, Mode::BIG5, Mode::JOHAB];

/// With the caller's own.
pub(super) const MOST_MODES: usize = 2 * ENCODINGS.len();

/// `query` has been read under `mode`, and `is_whole` if that left nothing wrong or open.
pub(super) fn other_modes(
    query: &Query<'_>,
    mode: Mode,
    is_whole: bool,
) -> impl Iterator<Item = Mode> + use<> {
    let is_mysql = query.dialect == Dialect::Mysql;
    let is_encoding_open = !mode.has(Mode::ENCODING)
        && query.findings.bytes.high
        && has_pair(query, may_be_one_character)
        && !is_utf8(query.bytes)
        && query.tokens().any(depends_on_encoding);
    // In a two-byte encoding, the first backslash of a run may be part of a character.
    let counts_runs = !is_encoding_open && !mode.has(Mode::ENCODING);
    let first_escaped = |quote| first_escaped(query, quote, counts_runs);
    // JSON in a MySQL string has many a `\"`, and none of them matters.
    let may_have_double_quoted = || {
        !is_whole
            || is_encoding_open
            || query
                .each(|block| {
                    block.values.get()
                        | if mode.has(Mode::ANSI_QUOTES) { block.quoted_names.get() } else { 0 }
                })
                .any(|token| query.bytes[token.start] == b'"')
    };
    let are_escapes_open = !mode.has(Mode::ESCAPES)
        && query.findings.bytes.backslash
        && match is_mysql {
            true if first_escaped(b'"').is_some() && may_have_double_quoted() => true,
            true if is_whole && !is_encoding_open => {
                first_escaped(b'\'').is_some_and(|at| may_close(query, at))
            }
            _ => first_escaped(b'\'').is_some(),
        };

    let other_escapes = if is_mysql { Mode::NO_BACKSLASH_ESCAPES } else { Mode::BACKSLASH_ESCAPES };
    let escapes =
        [Mode::DEFAULT, other_escapes].into_iter().take(1 + usize::from(are_escapes_open));
    let encodings = &ENCODINGS[..if is_encoding_open { ENCODINGS.len() } else { 1 }];
    escapes
        .flat_map(move |escapes| encodings.iter().map(move |&encoding| mode | escapes | encoding))
        .skip(1)
}

/// The first backslash before such a quote. With `counts_runs`, not the last of an even run, after which a
/// quote means the same in each reading.
fn first_escaped(query: &Query<'_>, quote: u8, counts_runs: bool) -> Option<usize> {
    let mut from = 0;
    loop {
        let backslash = query.backend.find(query.bytes, from, Needle::Pair(b'\\', quote))?;
        let earlier =
            query.bytes[..backslash].iter().rev().take_while(|&&byte| byte == b'\\').count();
        if !counts_runs || earlier % 2 == 0 {
            return Some(backslash);
        }
        from = backslash + 2;
    }
}

/// Whether a reading without escapes could count, from the first `\'` that it would read otherwise. Most are
/// as in `O\'Hara`, `'%\'%'` or `'dogs\'', 'Ann'`, or have JSON after them. That reading would have a sign or
/// a doubt, and to see that saves it.
fn may_close(query: &Query<'_>, backslash: usize) -> bool {
    let token = query.token(backslash + 1).previous();
    let is_in_string = QuotedToken::of(token).is_some_and(|quoted| quoted.mark == b'\'')
        && backslash < token.end();
    let mut rest = &query.bytes[backslash + 2..];
    // A doubled quote carries the string on to the next quote.
    while let Some(inside) = rest.strip_prefix(b"'") {
        let Some(quote) = inside.iter().position(|&byte| byte == b'\'') else { return true };
        rest = &inside[quote + 1..];
    }
    match leading_word(rest) {
        _ if !is_in_string => true,
        [] if rest.starts_with(b"%") || leads_to_backslash(rest) => is_doubtful(query, false),
        [] => true,
        // A letter may be the prefix of another string.
        [_] if rest.get(1) == Some(&b'\'') => true,
        word => may_touch_closing_quote(query, word),
    }
}

/// Whether a text that starts outside any quote has a backslash there, as the JSON `{\"a\": 1}` does.
fn leads_to_backslash(text: &[u8]) -> bool {
    // Any of these others may start a quote or a comment, or end the statement.
    let stop = text.iter().position(|byte| b"\\'\"`$#-/;".contains(byte));
    stop.is_some_and(|at| matches!(text[at..], [b'\\', b'"' | b'\'', ..]))
}

/// Of the ASCII bytes that can end a two-byte character, these bear on quotes or brackets.
#[inline(always)]
fn may_be_one_character(first: u8, second: u8) -> bool {
    !first.is_ascii() & matches!(second, b'[' | b'\\' | b']' | b'`')
}

/// A log may have cut the first character in half, or the last.
fn is_utf8(text: &[u8]) -> bool {
    let cut = text.iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count();
    str::from_utf8(&text[cut..]).err().is_none_or(|error| error.error_len().is_none())
}

fn depends_on_encoding(token: QueryToken<'_>) -> bool {
    if !token.is_a(Kind::Text) {
        let with_byte_before = &token.query.bytes[token.start.saturating_sub(1)..token.end()];
        return with_byte_before.windows(2).any(|two| may_be_one_character(two[0], two[1]));
    }
    // In a string, only a run of backslashes that reaches a quote matters.
    let text = token.text();
    text.split(|byte| Some(byte) == text.last()).any(|part| {
        part.ends_with(b"\\")
            && part.iter().rfind(|&&byte| byte != b'\\').is_some_and(|byte| !byte.is_ascii())
    })
}
