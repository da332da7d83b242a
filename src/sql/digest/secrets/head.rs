//! The word that a statement starts with.

use crate::sql::digest::kind::Kind;
use crate::sql::digest::token::QueryToken;
use crate::sql::digest::word_table::WordTable;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql::digest) enum QueryStart {
    /// No statement starts so. The text has lost its start, or is part of a routine's body.
    Missing,
    /// The statement's grammar takes no word for a string.
    Plain,
    /// It may.
    Other,
}

#[rustfmt::skip]
static HEADS: WordTable<QueryStart> = WordTable::new(QueryStart::Missing, &[
    (QueryStart::Plain, "select insert update delete with values table merge replace begin start commit end rollback \
        abort savepoint release xa prepare execute deallocate declare fetch move close call do show describe desc \
        use lock unlock truncate drop rename comment security grant revoke reassign listen unlisten notify discard \
        reset checkpoint cluster vacuum reindex refresh analyse import load detach backup binlog cache check \
        checksum flush handler install uninstall kill optimize purge repair restart shutdown stop signal resignal clone"),
    (QueryStart::Other, "set create alter copy pragma attach explain analyze help change"),
]);

impl QueryStart {
    /// For the statement that starts with this token.
    #[inline(always)]
    pub(super) fn of(mut first: QueryToken<'_>) -> Self {
        while first.is_a(Kind::Opener) {
            first = first.next();
        }
        first.look_up(&HEADS)
    }
}
