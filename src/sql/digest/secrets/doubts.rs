//! What makes one reading of a backslash less likely than another, though it has no sign of damage.

use std::cell::Cell;

use super::signs::has_odd_follower;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::query::Query;
use crate::sql::digest::token::QueryToken;

/// Whether a backslash is outside any quote, or what follows a string with one reads as more of it.
/// With `is_strict`, one name that nothing explains is enough.
pub(super) fn is_doubtful(query: &Query<'_>, is_strict: bool) -> bool {
    let is_disputed = Cell::new(false);
    query
        .each(|block| {
            block.values.get()
                | block.rare.get()
                | if is_disputed.get() { block.words.get() } else { 0 }
        })
        .any(|token| match token.rough_kind() {
            Text if token.text().contains(&b'\\') => {
                let has_escaped_quote =
                    || token.text().windows(2).any(|two| matches!(two, b"\\'" | b"\\\""));
                is_disputed.set(is_disputed.get() || has_escaped_quote());
                has_odd_follower(token)
            }
            Operator => token.text() == b"\\",
            Name if is_disputed.get() => {
                // An alias may follow a name, but only in a list of columns or tables.
                let before = token.previous();
                let is_stray = || before.is_a(Name) && !before.is_keyword() && !is_in_list(before);
                (is_strict || is_stray())
                    && token.is_a(Name)
                    && !is_explained(token)
                    && !token.is_keyword()
            }
            _ => false,
        })
}

/// Whether a name stands where SQL has names, and prose seldom has a word.
fn is_explained(name: QueryToken<'_>) -> bool {
    let (before, after) = (name.previous().kind(), name.next().kind());
    matches!(before, Dot | As | By | Comparison | Cast)
        || matches!(after, Dot | Opener | Comparison | In | Is | Between | TypeName | Text)
        || matches!(before, Opener | Comma) && matches!(after, Closer | Comma)
        || name.previous().is_any("from join")
        || name.next().is_any("from like -> ->> :: ||")
}

fn is_in_list(name: QueryToken<'_>) -> bool {
    let (before, is_last) = (name.previous(), name.ahead(2).is_edge());
    matches!(before.kind(), Dot | Opener | Select)
        || before.is_a(Comma) && !is_last
        || before.is_any("from join update using")
}
