//! The signs that a reading has its quotes in the wrong places, and where that damage starts.
//!
//! Valid SQL has no *strong* sign, so every query is searched for those. It may have a *weak* one,
//! which counts only in a text that is broken anyway or has lost its start.

use super::head::QueryStart;
use super::quoted::{
    MARKS, QuotedToken, has_two_dollars, may_touch_closing_quote, quoted_tokens,
    surely_starts_as_sql,
};
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::kind::{WORDS, any_of};
use crate::sql::digest::query::Query;
use crate::sql::digest::token::QueryToken;
use crate::sql::words::wants_more;

#[derive(Clone, Copy)]
pub(super) struct Damage<'a> {
    /// The token with the sign. The damage starts here or earlier.
    pub token: QueryToken<'a>,
    /// The quote that must have opened a value before this token, if one must.
    pub inside: Option<u8>,
}

/// The first token that touches the next as no token of valid SQL does.
#[inline(never)]
pub(super) fn first_strong<'a>(query: &'a Query<'_>) -> Option<Damage<'a>> {
    query.each(|block| block.value_cues.get() & block.ends.get()).find_map(|right| {
        let left = right.previous();
        if left.is_edge() || right.is_a(Text) && left.is_a(Name) && left.is_prefix() {
            return None;
        }
        match (QuotedToken::of(left), QuotedToken::of(right)) {
            (Some(quoted), None) if is_stray_after(quoted, right) => {
                Some(Damage { token: left, inside: None })
            }
            (None, Some(quoted)) if is_stray_before(left, quoted) => {
                Some(Damage { token: left, inside: Some(quoted.mark) })
            }
            _ => None,
        }
    })
}

/// A word, a number, an illegal token or a backslash.
fn may_be_stray(token: QueryToken<'_>) -> bool {
    let kind = token.rough_kind();
    kind.is_word() || matches!(kind, Integer | Number | Hidden) || token.text() == b"\\"
}

/// For a token that touches a closing quote, as `Hara` does in `'O'Hara`.
fn is_stray_after(left: QuotedToken<'_>, token: QueryToken<'_>) -> bool {
    // More words touch the other quotes, as in `"id"int` and `$$body$$stable`.
    let is_plain_string = !left.is_name && left.mark != b'$';
    let is_after_glue =
        || left.mark != b'[' && left.may_be_glue(token.query) && !token.is_keyword();
    may_be_stray(token)
        && (!may_touch_closing_quote(token.query, token.text())
            || is_plain_string && left.spans_two_values())
        && (is_plain_string || is_after_glue() || left.is_name_around_string())
}

/// For a token that touches an opening quote, as `Ann` does in `Ann', '`.
fn is_stray_before(token: QueryToken<'_>, right: QuotedToken<'_>) -> bool {
    /// The built-in types that are not keywords.
    const TYPES: &str =
        "date timestamptz timetz uuid jsonb bytea inet bool int2 int4 int8 float4 float8";
    // A type may touch its literal, as in `mood'happy'`, and a column its alias.
    let is_type_or_column = || {
        let is_glue = if right.is_open {
            right.may_start_as_sql(token.query)
        } else {
            surely_starts_as_sql(right.inside)
        };
        let before = token.previous();
        token.rough_kind().is_word()
            && !is_glue
            && (leads_to_operand(before)
                || before.is_a(Dot)
                || before.is_any("when then else default")
                || right.is_name && before.rough_kind().is_word()
                || token.is_any(TYPES))
    };
    may_be_stray(token)
        && !token.is_keyword()
        && !(token.is_a(Name) && right.is_open && token.is_prefix())
        // SQLite takes `int[]` for a type.
        && (right.is_name_around_string() || right.mark != b'[' && !is_type_or_column())
}

/// Whether a token is punctuation that a value follows in SQL, and that ends few values.
fn leads_to_operand(token: QueryToken<'_>) -> bool {
    match token.kind() {
        Comparison | Comma | Opener | Concat | Select => true,
        Sign | Star | Operator => token.text().len() > 1 || !token.previous().touches_next(),
        _ => false,
    }
}

/// Whether the token after a string is one that seldom follows a string in SQL.
pub(super) fn has_odd_follower(string: QueryToken<'_>) -> bool {
    let next = string.next();
    match next.rough_kind() {
        _ if has_quote_in_comment_after(string) => true,
        Edge | Comma | Closer | Semicolon | Cast | Concat | Text => false,
        Comparison | Sign | Star | Operator | QuotedName | Hidden => {
            string.touches_next() && !next.is_any("= <> != <= >= -> ->>")
        }
        Dot => next.text() != b"@",
        kind if kind.is_word() && string.touches_next() => true,
        // An alias ends a column.
        kind if kind.is_word() => {
            !next.is_keyword() && !next.next().is_a(Comma) && !next.next().is("from")
        }
        _ => true,
    }
}

/// A value such as `'#1'` turns into a comment when it is inside out, and swallows its closing quote.
pub(super) fn has_quote_in_comment_after(token: QueryToken<'_>) -> bool {
    let (gap, is_quote) =
        (&token.query.bytes[token.end()..token.next().start], |byte: &u8| b"'\"".contains(byte));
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

/// The first weak sign before any strong one.
#[inline(never)]
pub(super) fn first_weak<'a>(
    query: &'a Query<'_>,
    head: QueryStart,
    strong: Option<Damage<'a>>,
) -> Option<Damage<'a>> {
    let (first, end) = (query.first(), strong.map_or(query.edge(), |damage| damage.token));
    let has_lost_start = head == QueryStart::Missing;
    let tokens =
        query.each(|block| if has_lost_start { block.starts.get() } else { quoted_tokens(block) });
    tokens.take_while(|&token| token < end).find_map(|token| {
        let is_sign = match QuotedToken::of(token) {
            Some(quoted) if quoted.is_open => return open_end(token, quoted, head),
            Some(name) if name.is_name => {
                name.is_name_around_string()
                    || surely_starts_as_sql(name.inside)
                    || has_lost_start && token.touches_next() && may_be_stray(token.next())
            }
            Some(string) if token == first => string.may_hold_sql(),
            Some(string) => has_odd_follower(token) && string.may_hold_sql(),
            None => has_lost_start && (is_lone_closer(token) || has_quote_in_comment_after(token)),
        };
        is_sign.then_some(Damage { token, inside: None })
    })
}

/// A quote may be open because the query was cut in a value, or because it closes the last value.
fn open_end<'a>(
    token: QueryToken<'a>,
    open: QuotedToken<'_>,
    head: QueryStart,
) -> Option<Damage<'a>> {
    if !open.may_start_as_sql(token.query) {
        return None;
    }
    let before = token.previous();
    let may_open_value = !open.inside.starts_with(b")")
        && (!before.touches_next()
            || leads_to_operand(before)
            || before.rough_kind().is_word()
            || before.is_a(Dot) && open.mark != b'\'');
    let damage = Damage { token, inside: (!may_open_value).then_some(open.mark) };
    (head == QueryStart::Missing || damage.start_for(open.mark) < token).then_some(damage)
}

/// Whether a token may end a comment or a dollar quote whose start was cut off.
fn is_lone_closer(token: QueryToken<'_>) -> bool {
    match token.rough_kind() {
        Name => has_two_dollars(token.text()),
        Star => token.touches_next() && token.next().text() == b"/",
        Operator => token.text().windows(2).any(|two| two == b"*/"),
        _ => false,
    }
}

impl<'a> Damage<'a> {
    /// The first token that cannot be trusted.
    pub fn start(self, head: QueryStart) -> QueryToken<'a> {
        match head {
            QueryStart::Missing => self.token.query.first(),
            _ => MARKS.iter().map(|&mark| self.start_for(mark)).fold(self.token, Ord::min),
        }
    }

    /// Goes back over the glue that has this quote, to the string that opened the damaged value.
    fn start_for(self, mark: u8) -> QueryToken<'a> {
        let (query, mut start, mut is_inside) =
            (self.token.query, self.token, self.inside == Some(mark));
        // `''` is a doubled quote within a value, or else the start of one such as `''tis'`.
        let (mut empty, mut end) = (None, start.past_start());
        while let token = query.find_before(end, quoted_tokens)
            && !token.is_edge()
        {
            match QuotedToken::of(token).filter(|quoted| quoted.mark == mark && !quoted.is_open) {
                Some(quoted) if quoted.inside.is_empty() => empty = is_inside.then_some(token),
                Some(quoted) if quoted.may_be_glue(query) => {
                    (start, is_inside, empty) = (token, true, None)
                }
                Some(_) => return if is_inside { token } else { start },
                None => {}
            }
            end = token.start;
        }
        // The opening quote is missing, so the value may be all that follows the last `=` or `VALUES (`, or
        // else the first word.
        let after_syntax = || {
            let is_syntax = |token: &QueryToken<'_>| {
                token.is("=")
                    || token.is_a(Opener) && matches!(token.previous().kind(), Values | In)
            };
            start.previous().backwards().find(is_syntax).unwrap_or(query.first()).next().min(start)
        };
        if is_inside { empty.unwrap_or_else(after_syntax) } else { start }
    }
}

/// Whether the query's last token wants another. A wrong guess refuses nothing here, so this counts
/// more tokens than the splitter does.
#[inline(always)]
pub(super) fn ends_early(last: QueryToken<'_>) -> bool {
    const ENDINGS: u64 = any_of(&[QuotedName, Integer, Number, Text, Parameter, Closer, Semicolon]);
    match last.rough_kind() {
        Name => last.as_word_of(&WORDS) >= Word && wants_another(last),
        kind => kind.bit() & ENDINGS == 0 && wants_another(last),
    }
}

#[inline(never)]
fn wants_another(last: QueryToken<'_>) -> bool {
    const SYMBOLS: u64 = any_of(&[Comma, Sign, Dot, Cast, Comparison, Concat]);
    const OPERATORS: u64 = any_of(&[In, Is, Not, As, Between]);
    let (kind, before) = (last.kind(), last.previous());
    if kind >= Word {
        let is_operator = kind.bit() & OPERATORS != 0 || last.is("like");
        let text_before = if before.kind().is_value() { &[] } else { before.text() };
        return is_operator && !before.is_a(As) || wants_more(text_before, last.text());
    }
    let is_whole = || match kind {
        // MySQL has `DROP USER a@`, with no host.
        Dot => last.text() == b"@" && before.kind().is_name(),
        // PostgreSQL has `ORDER BY a USING <` and `ADD OPERATOR 1 <`.
        _ => before.is("using") || before.previous().is("operator"),
    };
    (kind.bit() & SYMBOLS != 0 || kind == Operator && matches!(last.text(), b"%" | b"/"))
        && !is_whole()
}
