//! The signs that a reading has its quotes in the wrong places, and where that damage starts.
//!
//! Valid SQL has no *strong* sign, so every query is searched for those. It may have a *weak* one,
//! which counts only in a text that is broken anyway or has lost its start.

use std::ops::Range;

use super::head::QueryStart;
use super::quoted::{
    MARKS, QuotedToken, has_two_dollars, may_touch_closing_quote, surely_starts_as_sql,
};
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::kind::any_of;
use crate::sql::digest::query::Query;
use crate::sql::digest::tokens::EDGES;
use crate::sql::words::wants_more;

#[derive(Clone, Copy)]
pub(super) struct Damage {
    /// The number of the token with the sign. The damage starts here or earlier.
    pub at: usize,
    /// The quote that must have opened a value before this token, if one must.
    pub inside: Option<u8>,
}

/// The first of these tokens that touches the one before it as no token of valid SQL does.
#[inline(never)]
pub(super) fn first_strong(query: Query<'_>, numbers: Range<usize>) -> Option<Damage> {
    const QUOTED: u64 = any_of(&[Text, QuotedName, Hidden]);
    const PUNCTUATION: u64 =
        any_of(&[Edge, Opener, Closer, Comma, Dot, Semicolon, Cast, Comparison]);
    let is_candidate = |&at: &usize| {
        let (left, right) = (query.tokens[at - 1], query.tokens[at]);
        let kinds = left.kind.bit() | right.kind.bit();
        (left.end == right.start) & (kinds & QUOTED != 0) & (kinds & PUNCTUATION == 0)
            && !(left.kind == Name && right.kind == Text && query.is_prefix(at - 1))
    };
    numbers.filter(is_candidate).find_map(|at| {
        match (QuotedToken::at(query, at - 1), QuotedToken::at(query, at)) {
            (Some(left), None) if is_stray_after(query, left, at) => {
                Some(Damage { at: at - 1, inside: None })
            }
            (None, Some(right)) if is_stray_before(query, at - 1, right) => {
                Some(Damage { at: at - 1, inside: Some(right.mark) })
            }
            _ => None,
        }
    })
}

/// A word, a number, an illegal token or a backslash.
fn may_be_stray(query: Query<'_>, at: usize) -> bool {
    let kind = query.kind(at);
    kind.is_word() || matches!(kind, Integer | Number | Hidden) || query.text(at) == b"\\"
}

/// For a token that touches a closing quote, as `Hara` does in `'O'Hara`.
fn is_stray_after(query: Query<'_>, left: QuotedToken<'_>, at: usize) -> bool {
    // More words touch the other quotes, as in `"id"int` and `$$body$$stable`.
    let is_plain_string = !left.is_name && left.mark != b'$';
    let is_after_glue = || left.mark != b'[' && left.may_be_glue(query) && !query.is_keyword(at);
    may_be_stray(query, at)
        && (!may_touch_closing_quote(query, query.text(at))
            || is_plain_string && left.spans_two_values())
        && (is_plain_string || is_after_glue() || left.is_name_around_string())
}

/// For a token that touches an opening quote, as `Ann` does in `Ann', '`.
fn is_stray_before(query: Query<'_>, at: usize, right: QuotedToken<'_>) -> bool {
    /// The built-in types that are not keywords.
    const TYPES: &str =
        "date timestamptz timetz uuid jsonb bytea inet bool int2 int4 int8 float4 float8";
    // A type may touch its literal, as in `mood'happy'`, and a column its alias.
    let is_type_or_column = || {
        let is_glue = if right.is_open {
            right.may_start_as_sql(query)
        } else {
            surely_starts_as_sql(right.inside)
        };
        query.kind(at).is_word()
            && !is_glue
            && (leads_to_operand(query, at - 1)
                || query.kind(at - 1) == Dot
                || query.is_any(at - 1, "when then else default")
                || right.is_name && query.kind(at - 1).is_word()
                || query.is_any(at, TYPES))
    };
    may_be_stray(query, at)
        && !query.is_keyword(at)
        && !(query.kind(at) == Name && right.is_open && query.is_prefix(at))
        // SQLite takes `int[]` for a type.
        && (right.is_name_around_string() || right.mark != b'[' && !is_type_or_column())
}

/// Whether a token is punctuation that a value follows in SQL, and that ends few values.
fn leads_to_operand(query: Query<'_>, at: usize) -> bool {
    match query.kind(at) {
        Comparison | Comma | Opener | Concat | Select => true,
        Sign | Star | Operator => query.text(at).len() > 1 || !query.touches_next(at - 1),
        _ => false,
    }
}

/// Whether the token after a string is one that seldom follows a string in SQL.
pub(super) fn has_odd_follower(query: Query<'_>, string: usize) -> bool {
    let next = string + 1;
    match query.kind(next) {
        _ if has_quote_in_comment_after(query, string) => true,
        Edge | Comma | Closer | Semicolon | Cast | Concat | Text => false,
        Comparison | Sign | Star | Operator | QuotedName | Hidden => {
            query.touches_next(string) && !query.is_any(next, "= <> != <= >= -> ->>")
        }
        Dot => query.text(next) != b"@",
        kind if kind.is_word() && query.touches_next(string) => true,
        // An alias ends a column.
        kind if kind.is_word() => {
            !query.is_keyword(next) && query.kind(next + 1) != Comma && !query.is(next + 1, "from")
        }
        _ => true,
    }
}

/// A value such as `'#1'` turns into a comment when it is inside out, and swallows its closing quote.
pub(super) fn has_quote_in_comment_after(query: Query<'_>, at: usize) -> bool {
    let gap = query.tokens[at].end as usize..query.tokens[at + 1].start as usize;
    let (gap, is_quote) = (&query.bytes[gap], |byte: &u8| b"'\"".contains(byte));
    let after_quote = gap.split(is_quote).nth(1);
    match gap.first() {
        Some(first) if !first.is_ascii_whitespace() => after_quote.is_some(),
        // A true comment may have `it's` or `app='a',b='c'`.
        _ => {
            gap.iter().filter(|byte| is_quote(byte)).count() % 2 == 1
                && after_quote.is_some_and(|after| after.is_empty() || surely_starts_as_sql(after))
        }
    }
}

/// The first weak sign among these tokens.
#[inline(never)]
pub(super) fn first_weak(
    query: Query<'_>,
    head: QueryStart,
    mut numbers: Range<usize>,
) -> Option<Damage> {
    numbers.find_map(|at| {
        let is_sign = match QuotedToken::at(query, at) {
            Some(quoted) if quoted.is_open => return open_end(query, head, at, quoted),
            Some(name) if name.is_name => {
                name.is_name_around_string()
                    || surely_starts_as_sql(name.inside)
                    || head == QueryStart::Missing
                        && query.touches_next(at)
                        && may_be_stray(query, at + 1)
            }
            Some(string) if at == EDGES => string.may_hold_sql(),
            Some(string) => has_odd_follower(query, at) && string.may_hold_sql(),
            None => {
                head == QueryStart::Missing
                    && (is_lone_closer(query, at) || has_quote_in_comment_after(query, at))
            }
        };
        is_sign.then_some(Damage { at, inside: None })
    })
}

/// A quote may be open because the query was cut in a value, or because it closes the last value.
fn open_end(
    query: Query<'_>,
    head: QueryStart,
    at: usize,
    open: QuotedToken<'_>,
) -> Option<Damage> {
    if !open.may_start_as_sql(query) {
        return None;
    }
    let may_open_value = !open.inside.starts_with(b")")
        && (!query.touches_next(at - 1)
            || leads_to_operand(query, at - 1)
            || query.kind(at - 1).is_word()
            || query.kind(at - 1) == Dot && open.mark != b'\'');
    let damage = Damage { at, inside: (!may_open_value).then_some(open.mark) };
    (head == QueryStart::Missing || damage.start_for(query, open.mark) < at).then_some(damage)
}

/// Whether a token may end a comment or a dollar quote whose start was cut off.
fn is_lone_closer(query: Query<'_>, at: usize) -> bool {
    match query.kind(at) {
        Name => has_two_dollars(query.text(at)),
        Star => query.touches_next(at) && query.text(at + 1) == b"/",
        Operator => query.text(at).windows(2).any(|two| two == b"*/"),
        _ => false,
    }
}

impl Damage {
    /// The number of the first token that cannot be trusted.
    pub fn start(self, query: Query<'_>, head: QueryStart) -> usize {
        match head {
            QueryStart::Missing => EDGES,
            _ => MARKS.iter().map(|&mark| self.start_for(query, mark)).fold(self.at, usize::min),
        }
    }

    /// Goes back over the glue that has this quote, to the string that opened the damaged value.
    fn start_for(self, query: Query<'_>, mark: u8) -> usize {
        let (mut start, mut is_inside) = (self.at, self.inside == Some(mark));
        // `''` is a doubled quote within a value, or else the start of one such as `''tis'`.
        let mut empty = None;
        for at in (EDGES..=self.at).rev() {
            match QuotedToken::at(query, at).filter(|quoted| quoted.mark == mark && !quoted.is_open)
            {
                Some(quoted) if quoted.inside.is_empty() => empty = is_inside.then_some(at),
                Some(quoted) if quoted.may_be_glue(query) => {
                    (start, is_inside, empty) = (at, true, None)
                }
                Some(_) => return if is_inside { at } else { start },
                None => {}
            }
        }
        // The opening quote is missing, so the value may be all that follows the last `=` or `VALUES (`, or
        // else the first word.
        let after_syntax = || {
            (EDGES..start)
                .rfind(|&at| {
                    query.is(at, "=")
                        || query.kind(at) == Opener && matches!(query.kind(at - 1), Values | In)
                })
                .unwrap_or(EDGES)
                .min(start - 1)
                + 1
        };
        if is_inside { empty.unwrap_or_else(after_syntax) } else { start }
    }
}

/// Whether the query's last token wants another. A wrong guess refuses nothing here, so this counts
/// more tokens than the splitter does.
#[inline]
pub(super) fn ends_early(query: Query<'_>) -> bool {
    const SYMBOLS: u64 = any_of(&[Comma, Sign, Dot, Cast, Comparison, Concat]);
    const WORDS: u64 = any_of(&[In, Is, Not, As, Between]);
    let last = query.tokens.len() - EDGES - 1;
    let (kind, text) = (query.kind(last), query.text(last));
    if kind.is_word() {
        let is_operator = kind.bit() & WORDS != 0 || query.is(last, "like");
        let before = if query.kind(last - 1).is_value() { &[] } else { query.text(last - 1) };
        return is_operator && query.kind(last - 1) != As || wants_more(before, text);
    }
    let is_whole = || match kind {
        // MySQL has `DROP USER a@`, with no host.
        Dot => text == b"@" && query.kind(last - 1).is_name(),
        // PostgreSQL has `ORDER BY a USING <` and `ADD OPERATOR 1 <`.
        _ => query.is(last - 1, "using") || query.is(last - 2, "operator"),
    };
    (kind.bit() & SYMBOLS != 0 || kind == Operator && matches!(text, b"%" | b"/")) && !is_whole()
}
