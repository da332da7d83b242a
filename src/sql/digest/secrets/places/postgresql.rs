//! Where PostgreSQL's grammar takes a word for a string.

use super::Statement;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::secrets::head::QueryStart;

#[inline(never)]
pub(super) fn hide(s: &mut Statement<'_>) {
    let first = s.numbers.start;
    if s.is(first, "set") {
        hide_in_set(s, first);
    } else if s.is(first, "copy") {
        hide_in_copy(s);
    } else if let Some(verb) = s.numbers.clone().find(|&at| s.is(at, "create") || s.is(at, "alter"))
    {
        // It may follow `EXPLAIN`.
        hide_in_definition(s, verb);
    }
}

/// A statement that starts with `SET`.
fn hide_in_set(s: &mut Statement<'_>, set: usize) {
    let name = s.skip(after_scope(s, set), "session");
    if hide_setting(s, set).is_some() {
        return;
    }
    if s.is_any(name, "role authorization") {
        s.hide_word(name + 1);
    } else if s.is(name, "time") && !s.is_any(name + 2, "local interval") {
        s.hide_word(name + 2);
    }
}

fn after_scope(s: &Statement<'_>, set: usize) -> usize {
    s.skip(set + 1, "session").max(s.skip(set + 1, "local"))
}

/// Hides the words of `SET name TO a, b`, and gives the number after them. `None` for another `SET`.
fn hide_setting(s: &mut Statement<'_>, set: usize) -> Option<usize> {
    let names = [set + 1, after_scope(s, set)];
    let mut at =
        names.into_iter().map(|name| s.after_name(name)).find(|&at| s.is_any(at, "to ="))?;
    loop {
        at = if set == s.numbers.start { s.hide_words(at + 1) } else { s.hide_word(at + 1) };
        if s.kind(at) != Comma {
            return Some(at);
        }
    }
}

/// `CREATE` or `ALTER`.
fn hide_in_definition(s: &mut Statement<'_>, verb: usize) {
    const LOCALES: &str =
        "encoding locale lc_collate lc_ctype icu_locale icu_rules builtin_locale collation_version";
    let object = s.skip(s.object_of(verb), "constraint");
    let is = |word| s.is(object, word);
    if is("table") || is("index") {
        // The commonest two have only parameters.
    } else if is("database") {
        hide_after(s, object + 2, LOCALES);
        hide_settings(s, object);
    } else if s.is_any(object, "role user system function procedure routine") {
        hide_settings(s, object);
    } else if is("extension") {
        hide_after(s, object + 2, "version to");
    } else if is("subscription") {
        hide_after(s, object + 2, "connection");
    } else if is("trigger") {
        hide_trigger_arguments(s);
    } else if is("collation") || is("text") && s.is(object + 2, "dictionary") {
        return hide_options(s, |s, _, name| !s.is_any(name, "template provider"));
    } else if is("type") || is("aggregate") || is("operator") {
        // Their other options name functions and types.
        return hide_options(s, |s, _, name| {
            s.is_any(name, "default delimiter category initcond initcond1 minitcond")
        });
    }
    hide_options(s, |s, opener, _| s.is(opener - 1, "with") || s.is(opener - 1, "set"));
}

/// Hides the word after each of these, from this token on. An `=` may stand between.
fn hide_after(s: &mut Statement<'_>, first: usize, words: &str) {
    for at in first..s.numbers.end {
        if s.is_any(at, words) && !s.is(at - 1, "exists") {
            s.hide_word(s.skip(at + 1, "="));
        }
    }
}

/// The `SET` clauses of a role, a database or a routine.
fn hide_settings(s: &mut Statement<'_>, mut at: usize) {
    // A routine's body may have `UPDATE t SET a = b`, with a column for `b`.
    while at < s.numbers.end && !s.is(at, "atomic") {
        at = if s.kind(at) == Word && s.is(at, "set") { hide_setting(s, at) } else { None }
            .unwrap_or(at + 1);
    }
}

/// Hides the word of each `name = word` in parentheses, if `is_value` holds for the numbers of the
/// opener and the name.
fn hide_options(s: &mut Statement<'_>, is_value: fn(&Statement<'_>, usize, usize) -> bool) {
    if !s.tokens.have(Comparison) {
        return;
    }
    let mut opener = 0;
    for at in s.numbers.clone() {
        let kind = s.kind(at);
        opener = if kind == Opener { at } else { opener * usize::from(kind != Closer) };
        if kind == Comparison && opener > 0 && s.is(at, "=") && is_value(s, opener, at - 1) {
            s.hide_word(at + 1);
        }
    }
}

/// Each is a string, however it is written.
fn hide_trigger_arguments(s: &mut Statement<'_>) {
    let is_call = |&at: &usize| s.is(at, "execute") && s.is_any(at + 1, "function procedure");
    let Some(execute) = s.numbers.clone().find(is_call) else { return };
    let mut at = s.after_name(execute + 2);
    while matches!(s.kind(at), Opener | Comma) && s.kind(at + 1) != Closer {
        at = s.hide_word(at + 1);
    }
}

fn hide_in_copy(s: &mut Statement<'_>) {
    let (mut depth, mut is_past_file, mut has_rows, mut are_names_due) = (0, false, false, false);
    for at in s.numbers.clone() {
        let kind = s.kind(at);
        depth += kind.nesting();
        are_names_due |= s.is(at, "where") || s.is(at, "force");
        if depth == 0 && !is_past_file && s.is_any(at, "from to") {
            (is_past_file, has_rows) = (true, s.is(at, "from") && s.is(at + 1, "stdin"));
        } else if depth > 0 {
            let is_option = is_past_file && matches!(s.kind(at - 1), Opener | Comma);
            if is_option && s.is_any(at, "null default delimiter quote escape encoding") {
                s.hide_word(at + 1);
            }
        } else if has_rows
            && !are_names_due
            && !matches!(kind, Text | Closer)
            && !s.query().is_keyword(at)
        {
            // It is no option, so it starts rows that have no semicolon before them.
            return s.tokens.hide(at..s.tokens.numbers().end);
        }
    }
    // The lexer finds rows on later lines. A log may have joined the lines.
    let next = s.numbers.end + 1;
    if has_rows
        && !matches!(s.kind(next), Edge | Semicolon | Text)
        && QueryStart::of(s.copies, &s.tokens.all[next..]) == QueryStart::Missing
    {
        s.tokens.hide(next..s.tokens.numbers().end);
    }
}
