//! Where SQLite's grammar takes any word or quoted name for a string.

use super::Statement;
use crate::sql::digest::kind::Kind::*;
use crate::sql::words::is_any;

/// The argument of these is a table or an index.
const PRAGMAS_OF_OBJECTS: &str = "table_info table_xinfo table_list index_list index_info index_xinfo \
    foreign_key_list foreign_key_check integrity_check quick_check";

#[inline(never)]
pub(super) fn hide(s: &mut Statement<'_>) {
    let verb = s.skip(s.skip(s.skip(s.numbers.start, "explain"), "query"), "plan");
    if s.is(verb, "pragma") {
        let after = s.after_name(verb + 1);
        // `Statement::is_any` would not match after the dot of `main.table_info`.
        let is_of_object = is_any(s.query().text(after - 1), PRAGMAS_OF_OBJECTS);
        if matches!(s.kind(after), Comparison | Opener) && !is_of_object {
            s.hide_word(after + 1);
        }
    } else if s.is(verb, "attach") {
        s.hide_word(s.skip(verb + 1, "database"));
        if let Some(key) = s.numbers.clone().find(|&at| s.is(at, "key") && s.kind(at - 2) == As) {
            s.hide_word(key + 1);
        }
    } else {
        hide_in_definition(s, s.is(verb + 1, "virtual"));
    }
}

fn hide_in_definition(s: &mut Statement<'_>, is_virtual: bool) {
    for at in s.numbers.clone() {
        let is_before_value = match s.kind(at) {
            // Not `DEFAULT VALUES`, or a foreign key's `SET DEFAULT`.
            BeforeValue => s.is(at, "default") && !s.is(at - 1, "set") && s.kind(at + 1).is_name(),
            Comma => s.is(at - 3, "raise") && s.kind(at - 2) == Opener,
            // A module gets its arguments as text.
            Comparison => is_virtual,
            _ => false,
        };
        if is_before_value {
            s.hide_word(at + 1);
        }
    }
}
