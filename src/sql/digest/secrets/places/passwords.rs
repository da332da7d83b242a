//! The secrets that `PASSWORD` and `IDENTIFIED` announce. Elsewhere those words are names.
//!
//! The grammars want a string here. A word is the commonest mistake, and so reaches the log.

use super::Statement;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::secrets::head::QueryStart;

#[inline(never)]
pub(super) fn hide(statement: &mut Statement<'_>) {
    let Statement { head, ref numbers, .. } = *statement;
    let (first, end) = (numbers.start, numbers.end);
    // The number of the account's name, once the statement is known to be about one.
    let (mut account, mut is_identifying, mut is_setting, mut at) = (None, false, false, first);
    while at < end {
        let s = &*statement;
        if account.is_none() {
            account = account_named_after(s, at);
        }
        let secret = match s.kind(at) {
            Identified if s.kind(at + 1) == By || account.is_some() && s.kind(at + 1) == As => {
                is_identifying = true;
                None
            }
            Identified => {
                is_identifying = s.is_any(at + 1, "with via") && s.is_any(at + 3, "by as using or");
                None
            }
            By | As | Word if is_identifying && s.is_any(at, "by as using") => {
                after_method(s, at + 1)
            }
            Name if is_identifying && s.is(at, "replace") && s.kind(at - 1).is_value() => {
                Some(at + 1)
            }
            Password if starts_set_password(s, at) => {
                (is_setting, is_identifying) = (true, true);
                None
            }
            Comparison if std::mem::take(&mut is_setting) => after_method(s, at + 1),
            Password if account.is_some_and(|name| at > name) => after_password(s, at),
            // The lost start may have been about an account.
            Password
                if head == QueryStart::Missing
                    && matches!(s.kind(at + 1), Name | QuotedName)
                    && !s.query().is_keyword(at + 1) =>
            {
                Some(at + 1)
            }
            _ => None,
        };
        at = match secret
            .filter(|&secret| secret < end && !matches!(s.kind(secret), Comma | Closer))
        {
            Some(secret) => hide_secret(statement, secret),
            None => at + 1,
        };
    }
}

/// If the words here start a statement or an option list that can have a password: the number of
/// the last token before any can come.
fn account_named_after(s: &Statement<'_>, at: usize) -> Option<usize> {
    let first = s.numbers.start;
    // In `ALTER TABLE t ALTER user`, that is a column.
    if s.is(at, "create") || s.is(at, "alter") && (at == first || !s.is(first, "alter")) {
        let object = s.object_of(at);
        return s
            .is_any(object, "user role group")
            .then(|| s.skip(s.skip(s.skip(object + 1, "if"), "not"), "exists"));
    }
    let is_replica = s.is(at, "start") && s.is_any(at + 1, "slave replica group_replication");
    let is_foreign = s.is(at, "options")
        && s.kind(at + 1) == Opener
        && (s.is_any(at - 2, "server wrapper")
            || s.is(first, "alter") && s.is(first + 1, "foreign"));
    (is_replica || is_foreign).then_some(at)
}

/// In `UPDATE t SET password = a`, that is a column.
fn starts_set_password(s: &Statement<'_>, at: usize) -> bool {
    s.is(at - 1, "set")
        && (at - 1 == s.numbers.start || s.is_any(at - 2, "begin then else do for )"))
}

/// Where the secret is, after `IDENTIFIED BY` or `SET PASSWORD =`.
fn after_method(s: &Statement<'_>, at: usize) -> Option<usize> {
    match s.kind(at + 1) {
        Password if s.is(at, "random") => None,
        Opener if s.is_any(at, "password old_password") => Some(at + 2),
        next if s.kind(at) == Password && (next.is_name() || next.is_value()) => Some(at + 1),
        _ => Some(at),
    }
}

/// Where the secret is, after `PASSWORD` in a statement about an account.
fn after_password(s: &Statement<'_>, at: usize) -> Option<usize> {
    match s.kind(at + 1) {
        Null | Comma | Closer => None,
        Comparison | Opener => Some(at + 2),
        // Another account, as in `password@localhost`.
        Dot if s.query().touches_next(at) => None,
        _ if s.is_any(at + 1, "expire history reuse require to")
            || s.is_any(at - 1, "random current old") =>
        {
            None
        }
        _ => Some(at + 1),
    }
}

/// Hides all tokens that touch this one, and gives the number after them.
fn hide_secret(statement: &mut Statement<'_>, secret: usize) -> usize {
    let query = statement.query();
    // A password with no quotes may have a comma or a parenthesis in it.
    let is_last = |&at: &usize| {
        !query.touches_next(at)
            || query.kind(at + 1) == Semicolon
            || matches!(query.kind(at + 1), Comma | Closer)
                && (matches!(query.kind(secret), Text | Parameter)
                    || !query.touches_next(at + 1)
                    || query.kind(at + 2) == Semicolon)
    };
    let end = (secret..).find(is_last).unwrap_or(secret) + 1;
    statement.tokens.hide(secret..end);
    end
}
