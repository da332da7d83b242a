//! The word that a statement starts with.

use crate::sql::digest::copies::Copies;
use crate::sql::digest::kind::Kind;
use crate::sql::digest::tokens::QueryToken;
use crate::sql::digest::word_table::WordTable;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum QueryStart {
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
    /// `tokens` start with the statement, and have a sentinel at their end.
    #[inline(always)]
    pub fn of(copies: &Copies, tokens: &[QueryToken]) -> Self {
        let first = tokens.iter().find(|token| token.kind != Kind::Opener);
        first.map_or(Self::Missing, |&first| HEADS.find(copies.in_lower_case(), first))
    }
}
