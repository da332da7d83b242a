//! The secrets that `PASSWORD` and `IDENTIFIED` announce. Elsewhere those words are names.
//!
//! The grammars want a string here. A word is the commonest mistake, and so reaches the log.

use super::{Statement, object_of};
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::secrets::head::QueryStart;
use crate::sql::digest::token::QueryToken;

#[inline(never)]
pub(super) fn hide(statement: &Statement<'_>) {
    let Statement { first, end, head, .. } = *statement;
    let altered = first.is("alter").then(|| first.next());
    // The account's name, once the statement is known to be about one.
    let (mut account, mut is_identifying, mut is_setting, mut token) = (None, false, false, first);
    while token < end {
        let next = token.next();
        if account.is_none() {
            account = account_named_after(token, altered.filter(|_| token != first));
        }
        let secret = match token.kind() {
            Identified => {
                is_identifying = next.is_a(By)
                    || account.is_some() && next.is_a(As)
                    || next.is_any("with via") && next.ahead(2).is_any("by as using or");
                None
            }
            By | As | Word if is_identifying && token.is_any("by as using") => after_method(next),
            Name if is_identifying && token.is("replace") && token.previous().kind().is_value() => {
                Some(next)
            }
            Password if starts_set_password(token.previous(), first) => {
                (is_setting, is_identifying) = (true, true);
                None
            }
            Comparison if std::mem::take(&mut is_setting) => after_method(next),
            Password if account.is_some_and(|name| token > name) => after_password(token),
            // The lost start may have been about an account.
            Password
                if head == QueryStart::Missing
                    && matches!(next.kind(), Name | QuotedName)
                    && !next.is_keyword() =>
            {
                Some(next)
            }
            _ => None,
        };
        let secret =
            secret.filter(|&secret| secret < end && !matches!(secret.rough_kind(), Comma | Closer));
        token = secret.map_or(next, hide_secret);
    }
}

/// If the words from this one on start a statement or an option list that can have a password: the last
/// token before any can come. `altered` is the word after an earlier `ALTER` that starts the statement.
fn account_named_after<'a>(
    word: QueryToken<'a>,
    altered: Option<QueryToken<'a>>,
) -> Option<QueryToken<'a>> {
    // In `ALTER TABLE t ALTER user`, that is a column.
    if word.is("create") || word.is("alter") && altered.is_none() {
        let object = object_of(word);
        return object
            .is_any("user role group")
            .then(|| object.next().skip("if").skip("not").skip("exists"));
    }
    let is_replica = word.is("start") && word.next().is_any("slave replica group_replication");
    let is_foreign = word.is("options")
        && word.next().is_a(Opener)
        && (word.back(2).is_any("server wrapper")
            || altered.is_some_and(|object| object.is("foreign")));
    (is_replica || is_foreign).then_some(word)
}

/// For the token before `PASSWORD`. In `UPDATE t SET password = a`, that is a column.
fn starts_set_password(before: QueryToken<'_>, first: QueryToken<'_>) -> bool {
    before.is("set") && (before == first || before.previous().is_any("begin then else do for )"))
}

/// The secret, from the token after `IDENTIFIED BY` or `SET PASSWORD =`.
fn after_method(token: QueryToken<'_>) -> Option<QueryToken<'_>> {
    let next = token.next();
    match next.kind() {
        Password if token.is("random") => None,
        Opener if token.is_any("password old_password") => Some(next.next()),
        kind if token.is_a(Password) && (kind.is_name() || kind.is_value()) => Some(next),
        _ => Some(token),
    }
}

/// The secret after `PASSWORD` in a statement about an account.
fn after_password(password: QueryToken<'_>) -> Option<QueryToken<'_>> {
    let next = password.next();
    match next.kind() {
        Null | Comma | Closer => None,
        Comparison | Opener => Some(next.next()),
        // Another account, as in `password@localhost`.
        Dot if password.touches_next() => None,
        _ if next.is_any("expire history reuse require to")
            || password.previous().is_any("random current old") =>
        {
            None
        }
        _ => Some(next),
    }
}

/// Hides all tokens that touch this one, and gives the token after them.
fn hide_secret(secret: QueryToken<'_>) -> QueryToken<'_> {
    // A password with no quotes may have a comma or a parenthesis in it.
    let ends_secret = |token: QueryToken<'_>| match token.rough_kind() {
        Semicolon => true,
        Comma | Closer => {
            matches!(secret.rough_kind(), Text | Parameter)
                || !token.touches_next()
                || token.next().is_a(Semicolon)
        }
        _ => false,
    };
    let mut last = secret;
    while last.touches_next() && !ends_secret(last.next()) {
        last = last.next();
    }
    secret.hide_until(last.next());
    last.next()
}
