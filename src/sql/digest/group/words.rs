//! What else a group takes for a value: `NULL`, `DEFAULT`, a cast of a value, a variable in a list, and a
//! name that a driver makes up.

use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::query::Query;
use crate::sql::digest::token::{QueryToken, closer_among};
use crate::sql::digest::word_table::WordTable;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Cue {
    None,
    /// A term or an arm that may be a repeat follows. Each later cue may show a value.
    Term,
    Null,
    Default,
    Cast,
    /// The type of a value such as `DATE '2024-01-01'`.
    Type,
    Extract,
    /// A statement that starts so names a savepoint, a cursor or a prepared statement.
    NameFollows,
    Rollback,
    Fetch,
    Current,
}

#[rustfmt::skip]
static CUES: WordTable<Cue> = WordTable::new(Cue::None, &[
    (Cue::Null, "null"), (Cue::Default, "default"), (Cue::Cast, "cast"), (Cue::Extract, "extract"), (Cue::Term, "or when"),
    (Cue::NameFollows, "savepoint release declare open close prepare execute deallocate"), (Cue::Rollback, "rollback"),
    (Cue::Fetch, "fetch move"), (Cue::Current, "current"), (Cue::Type, "date time timestamp interval"),
]);

/// A longer type stays in the form.
const MOST_TOKENS_IN_TYPE: usize = 16;

#[derive(Default)]
pub(super) struct Found {
    pub has_new_values: bool,
    /// The query has an `OR` or a `WHEN`.
    pub has_terms: bool,
}

#[inline(always)]
pub(super) fn mark_values(query: &Query<'_>) -> Found {
    let mut found = Found::default();
    let mut scan = query.scan();
    while let Some(token) = scan.next(|block| block.words.get() | block.rare.get()) {
        let is_word = scan.is_at(|block| &block.words);
        let cue = if is_word { scan.look_up(token, &CUES) } else { Cue::None };
        found.has_terms |= cue == Cue::Term;
        if (cue > Cue::Term || !is_word)
            && let Some([first, last]) = value_at(token, cue)
        {
            first.make_one_value(last);
            found.has_new_values = true;
        }
    }
    found
}

/// The first and the last token of a value that this token shows.
#[inline(never)]
fn value_at(token: QueryToken<'_>, cue: Cue) -> Option<[QueryToken<'_>; 2]> {
    let (before, next) = (token.previous(), token.next());
    let starts_statement = matches!(before.rough_kind(), Edge | Semicolon);
    let name = match (cue, token.rough_kind()) {
        (Cue::Null, _) | (_, Null) if is_value_due(before) && !token.is_mark() => {
            return Some([token; 2]);
        }
        // Not that of `, DEFAULT CHARSET` or `(DEFAULT 'a')`.
        (Cue::Default, _)
            if is_value_due(before) && (next.is_a(Closer) || !next.kind().ends_operand()) =>
        {
            return Some([token; 2]);
        }
        (Cue::Type, _) if next.is_a(Text) && is_value_due(before) => return Some([token, next]),
        (_, Cast) if before.is_mark() => return Some([before, end_of_casts(end_of_type(next)?)]),
        (Cue::Cast, _) if next.is_a(Opener) => return Some([token, closer_of_cast(next)?]),
        (_, Dot | Operator)
            if token.text() == b"@" && matches!(before.rough_kind(), Opener | Comma) =>
        {
            let is_whole =
                next.rough_kind().is_name() && matches!(next.next().rough_kind(), Comma | Closer);
            return is_whole.then_some([token, next]);
        }
        (Cue::Extract, _) if next.is_a(Opener) && next.ahead(2).is("from") => next.next(),
        (Cue::NameFollows, _) if starts_statement || is_within_statement(token, before) => {
            if next.is("savepoint") && token.is("release")
                || next.is("prepare") && token.is("deallocate")
            {
                next.next()
            } else {
                Some(next).filter(|next| !next.is_any("all transaction immediate"))?
            }
        }
        (Cue::Rollback, _) if starts_statement => Some(next.skip("work").skip("transaction"))
            .filter(|to| to.is("to"))?
            .next()
            .skip("savepoint"),
        (Cue::Fetch, _) if starts_statement => {
            let is_end = |token: &QueryToken<'_>| token.is_a(Semicolon) || token.is("into");
            next.until(token.query.edge()).take_while(|token| !is_end(token)).last()?
        }
        (Cue::Current, _) if next.is("of") => next.next(),
        _ => return None,
    };
    name.rough_kind().is_name().then_some([name; 2])
}

fn is_value_due(before: QueryToken<'_>) -> bool {
    matches!(before.kind(), Opener | Comma | Comparison | Select)
        || before.is_any("then else => :=")
}

/// For `EXPLAIN EXECUTE a`, `CREATE TABLE t AS EXECUTE a` and MySQL's `DROP PREPARE a`.
fn is_within_statement(word: QueryToken<'_>, before: QueryToken<'_>) -> bool {
    word.is("execute")
        && before.is_any("explain analyze verbose as )")
        && !word.next().is_any("function procedure")
        || word.is("prepare") && before.is("drop")
}

/// From the opener after `CAST`, if a value is all that is cast.
fn closer_of_cast(opener: QueryToken<'_>) -> Option<QueryToken<'_>> {
    let value = opener.next();
    if !(value.is_mark() || value.is_a(Null)) || !end_of_casts(value).next().is_a(As) {
        return None;
    }
    closer_among(opener.until(opener.query.edge()).take(1 + MOST_TOKENS_IN_TYPE))
}

/// The last token of any `::type` casts after this token.
fn end_of_casts(mut last: QueryToken<'_>) -> QueryToken<'_> {
    while last.next().is_a(Cast)
        && let Some(end) = end_of_type(last.ahead(2))
    {
        last = end;
    }
    last
}

/// The last token of a type such as `a.b`, `timestamp(3) with time zone` or `varchar(9)[]`.
fn end_of_type(name: QueryToken<'_>) -> Option<QueryToken<'_>> {
    let (mut last, mut depth) = (Some(name).filter(|name| name.rough_kind().is_name())?, 0);
    for token in name.next().until(name.query.edge()).take(MOST_TOKENS_IN_TYPE) {
        let goes_on = match token.rough_kind() {
            Opener | Dot => true,
            Name | QuotedName if last.is_a(Dot) => true,
            Name if depth == 0 => {
                token.is_any("precision varying zone")
                    || token.is_any("with without") && token.next().is("time")
                    || token.is("time") && token.next().is("zone")
            }
            Name | Integer | Comma | Closer => depth > 0,
            _ => false,
        };
        if !goes_on {
            break;
        }
        (last, depth) = (token, depth + token.rough_kind().nesting());
    }
    (depth == 0).then_some(last)
}
