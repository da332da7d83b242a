//! What makes one reading of a backslash less likely than another, though it has no sign of damage.

use super::has_pair;
use super::signs::has_odd_follower;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::query::Query;
use crate::sql::digest::tokens::EDGES;

/// Whether a backslash is outside any quote, or what follows a string with one reads as more of it.
/// With `is_strict`, one name that nothing explains is enough.
pub(super) fn is_doubtful(query: Query<'_>, is_strict: bool) -> bool {
    let mut is_disputed = false;
    (EDGES..query.tokens.len()).any(|at| match query.kind(at) {
        Text if query.text(at).contains(&b'\\') => {
            is_disputed |= has_pair(query.text(at), |first, second| {
                first == b'\\' && b"'\"".contains(&second)
            });
            has_odd_follower(query, at)
        }
        Operator => query.text(at) == b"\\",
        Name if is_disputed && !is_explained(query, at) && !query.is_keyword(at) => {
            // An alias may follow a name, but only in a list of columns or tables.
            is_strict
                || query.kind(at - 1) == Name
                    && !query.is_keyword(at - 1)
                    && !is_in_list(query, at - 1)
        }
        _ => false,
    })
}

/// Whether a name stands where SQL has names, and prose seldom has a word.
fn is_explained(query: Query<'_>, at: usize) -> bool {
    let (before, after) = (query.kind(at - 1), query.kind(at + 1));
    matches!(before, Dot | As | By | Comparison | Cast)
        || matches!(after, Dot | Opener | Comparison | In | Is | Between | TypeName | Text)
        || matches!(before, Opener | Comma) && matches!(after, Closer | Comma)
        || query.is_any(at - 1, "from join")
        || query.is_any(at + 1, "from like -> ->> :: ||")
}

fn is_in_list(query: Query<'_>, at: usize) -> bool {
    let is_last = query.kind(at + 2) == Edge;
    matches!(query.kind(at - 1), Dot | Opener | Select)
        || query.kind(at - 1) == Comma && !is_last
        || query.is_any(at - 1, "from join update using")
}
