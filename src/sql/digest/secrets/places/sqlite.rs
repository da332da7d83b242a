//! Where SQLite's grammar takes any word or quoted name for a string.

use super::{Statement, after_name};
use crate::sql::digest::kind::Kind::*;
use crate::sql::words::is_any;

/// The argument of these is a table or an index.
const PRAGMAS_OF_OBJECTS: &str = "table_info table_xinfo table_list index_list index_info index_xinfo \
    foreign_key_list foreign_key_check integrity_check quick_check";

#[inline(never)]
pub(super) fn hide(statement: &Statement<'_>) {
    let verb = statement.first.skip("explain").skip("query").skip("plan");
    if verb.is("pragma") {
        let after = after_name(verb.next());
        // `QueryToken::is_any` would not match after the dot of `main.table_info`.
        let is_of_object = || is_any(after.previous().text(), PRAGMAS_OF_OBJECTS);
        if matches!(after.rough_kind(), Comparison | Opener) && !is_of_object() {
            statement.hide_word(after.next());
        }
    } else if verb.is("attach") {
        statement.hide_word(verb.next().skip("database"));
        if let Some(key) =
            statement.tokens().find(|token| token.is("key") && token.back(2).is_a(As))
        {
            statement.hide_word(key.next());
        }
    } else {
        hide_in_definition(statement, verb.next().is("virtual"));
    }
}

fn hide_in_definition(statement: &Statement<'_>, is_virtual: bool) {
    for token in statement.tokens() {
        let value = match token.rough_kind() {
            // Not `DEFAULT VALUES`, or a foreign key's `SET DEFAULT`.
            Name if token.is("default") && !token.previous().is("set") => {
                Some(token.next()).filter(|next| next.kind().is_name())
            }
            Opener if token.previous().is("raise") => Some(token.ahead(2))
                .filter(|&comma| comma.is_a(Comma) && comma < statement.end)
                .map(|comma| comma.next()),
            // A module gets its arguments as text.
            Comparison if is_virtual => Some(token.next()),
            _ => None,
        };
        if let Some(value) = value {
            statement.hide_word(value);
        }
    }
}
