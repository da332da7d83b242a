//! Where PostgreSQL's grammar takes a word for a string.

use super::{Statement, after_name, object_of};
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::secrets::head::QueryStart;
use crate::sql::digest::token::QueryToken;

#[inline(never)]
pub(super) fn hide(statement: &Statement<'_>) {
    if statement.first.is("set") {
        hide_in_set(statement);
    } else if statement.first.is("copy") {
        hide_in_copy(statement);
    } else if let Some(verb) =
        statement.tokens().find(|token| token.is("create") || token.is("alter"))
    {
        // It may follow `EXPLAIN`.
        hide_in_definition(statement, verb);
    }
}

/// A statement that starts with `SET`.
fn hide_in_set(statement: &Statement<'_>) {
    if hide_setting(statement, statement.first).is_some() {
        return;
    }
    let name = after_scope(statement.first).skip("session");
    if name.is_any("role authorization") {
        statement.hide_word(name.next());
    } else if name.is("time") && !name.ahead(2).is_any("local interval") {
        statement.hide_word(name.ahead(2));
    }
}

fn after_scope(set: QueryToken<'_>) -> QueryToken<'_> {
    set.next().skip("session").max(set.next().skip("local"))
}

/// Hides the words of `SET name TO a, b`, and gives the token after them. `None` for another `SET`.
fn hide_setting<'a>(statement: &Statement<'a>, set: QueryToken<'a>) -> Option<QueryToken<'a>> {
    let names = [set.next(), after_scope(set)];
    let mut token =
        names.into_iter().map(after_name).find(|token| token.is("to") || token.is("="))?;
    loop {
        let value = token.next();
        token = if set == statement.first {
            statement.hide_words(value)
        } else {
            statement.hide_word(value)
        };
        if !token.is_a(Comma) {
            return Some(token);
        }
    }
}

/// `CREATE` or `ALTER`.
fn hide_in_definition<'a>(statement: &Statement<'a>, verb: QueryToken<'a>) {
    const LOCALES: &str =
        "encoding locale lc_collate lc_ctype icu_locale icu_rules builtin_locale collation_version";
    let object = object_of(verb).skip("constraint");
    if object.is("table") || object.is("index") {
        // The commonest two have only parameters.
    } else if object.is("database") {
        hide_after(statement, object.ahead(2), LOCALES);
        hide_settings(statement, object);
    } else if object.is_any("role user system function procedure routine") {
        hide_settings(statement, object);
    } else if object.is("extension") {
        hide_after(statement, object.ahead(2), "version to");
    } else if object.is("subscription") {
        hide_after(statement, object.ahead(2), "connection");
    } else if object.is("trigger") {
        hide_trigger_arguments(statement);
    } else if object.is("collation") || object.is("text") && object.ahead(2).is("dictionary") {
        return hide_options(statement, |_, name| !name.is_any("template provider"));
    } else if object.is("type") || object.is("aggregate") || object.is("operator") {
        // Their other options name functions and types.
        return hide_options(statement, |_, name| {
            name.is_any("default delimiter category initcond initcond1 minitcond")
        });
    }
    hide_options(statement, |lead, _| lead.is("with") || lead.is("set"));
}

/// Hides the word after each of these, from this token on. An `=` may stand between.
fn hide_after<'a>(statement: &Statement<'a>, first: QueryToken<'a>, words: &str) {
    for token in first.until(statement.end) {
        if token.is_any(words) && !token.previous().is("exists") {
            statement.hide_word(token.next().skip("="));
        }
    }
}

/// The `SET` clauses of a role, a database or a routine.
fn hide_settings<'a>(statement: &Statement<'a>, mut token: QueryToken<'a>) {
    // A routine's body may have `UPDATE t SET a = b`, with a column for `b`.
    while token < statement.end && !token.is("atomic") {
        let is_set = token.is("set") && token.is_a(Word);
        token = is_set
            .then(|| hide_setting(statement, token))
            .flatten()
            .unwrap_or_else(|| token.next());
    }
}

/// Hides the word of each `name = word` in parentheses, if `is_value` holds for the token before the
/// opener and for the name.
fn hide_options(statement: &Statement<'_>, is_value: fn(QueryToken<'_>, QueryToken<'_>) -> bool) {
    if !statement.has_word_after_equals {
        return;
    }
    let mut lead = None;
    for token in statement.tokens() {
        match token.rough_kind() {
            Opener => lead = Some(token.previous()),
            Closer => lead = None,
            Comparison
                if lead.is_some_and(|lead| token.is("=") && is_value(lead, token.previous())) =>
            {
                statement.hide_word(token.next());
            }
            _ => {}
        }
    }
}

/// Each is a string, however it is written.
fn hide_trigger_arguments(statement: &Statement<'_>) {
    let is_call =
        |token: &QueryToken<'_>| token.is("execute") && token.next().is_any("function procedure");
    let Some(execute) = statement.tokens().find(is_call) else { return };
    let mut token = after_name(execute.ahead(2));
    while matches!(token.rough_kind(), Opener | Comma) && !token.next().is_a(Closer) {
        token = statement.hide_word(token.next());
    }
}

fn hide_in_copy(statement: &Statement<'_>) {
    let edge = statement.query.edge();
    let (mut depth, mut is_past_file, mut has_rows, mut are_names_due) = (0, false, false, false);
    for token in statement.tokens() {
        let kind = token.rough_kind();
        depth += kind.nesting();
        are_names_due |= token.is("where") || token.is("force");
        if depth == 0 && !is_past_file && (token.is("from") || token.is("to")) {
            (is_past_file, has_rows) = (true, token.is("from") && token.next().is("stdin"));
        } else if depth > 0 {
            let is_option = is_past_file && matches!(token.previous().rough_kind(), Opener | Comma);
            if is_option && token.is_any("null default delimiter quote escape encoding") {
                statement.hide_word(token.next());
            }
        } else if has_rows
            && !are_names_due
            && !matches!(kind, Text | Closer)
            && !token.is_keyword()
        {
            // It is no option, so it starts rows that have no semicolon before them.
            return token.hide_until(edge);
        }
    }
    // The lexer finds rows on later lines. A log may have joined the lines.
    let next = statement.end.next();
    if has_rows
        && !matches!(next.rough_kind(), Edge | Semicolon | Text)
        && QueryStart::of(next) == QueryStart::Missing
    {
        next.hide_until(edge);
    }
}
