//! The words that bear on a summary.

use crate::sql::digest::word_table::WordTable;

/// A word anywhere in a statement.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cue {
    None,
    Select,
    Values,
    Table,
    With,
    /// Or `REPLACE`, or `MERGE`.
    Insert,
    Update,
    Delete,
    /// A word between a verb and its table.
    Modifier,
    /// Or `LATERAL`.
    Only,
    /// A function that has no parentheses.
    Function,
    From,
    Join,
    Using,
    Into,
    In,
    For,
    /// No more tables follow the commas.
    EndOfTables,
    Definition,
    References,
    Inherits,
    Partition,
    Like,
}

#[rustfmt::skip]
pub(super) static CUES: WordTable<Cue> = WordTable::new(Cue::None, &[
    (Cue::Select, "select"), (Cue::Values, "values"), (Cue::Table, "table"), (Cue::With, "with"),
    (Cue::Insert, "insert replace merge"), (Cue::Update, "update"), (Cue::Delete, "delete"),
    (Cue::Modifier, "low_priority delayed high_priority ignore quick"), (Cue::Only, "only lateral"),
    (Cue::Function, "current_date current_time current_timestamp localtime localtimestamp current_user session_user \
        system_user current_role current_catalog current_schema"),
    (Cue::From, "from"), (Cue::Join, "join straight_join"), (Cue::Using, "using"), (Cue::Into, "into"), (Cue::For, "for"), (Cue::In, "in"),
    (Cue::EndOfTables, "where group order having limit union intersect except window returning set"),
    (Cue::Definition, "create alter drop"), (Cue::References, "references"), (Cue::Inherits, "inherits inherit"),
    (Cue::Partition, "partition"), (Cue::Like, "like"),
]);

/// A statement's first word.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verb {
    Other,
    /// Its `Cue` says what follows.
    Query,
    Definition,
    /// `COMMENT ON` or `SECURITY LABEL ON`.
    Remark,
    Grant,
    Explain,
    /// Options may follow, and then tables.
    Upkeep,
    /// The same, but only after the word `TABLE`.
    TableUpkeep,
    /// One table follows.
    Copy,
    Load,
    Show,
    Call,
}

#[rustfmt::skip]
pub(super) static VERBS: WordTable<Verb> = WordTable::new(Verb::Other, &[
    (Verb::Query, "select values table with insert replace merge update delete"),
    (Verb::Definition, "create alter drop"), (Verb::Remark, "comment security"), (Verb::Grant, "grant revoke"),
    (Verb::Explain, "explain describe desc"),
    (Verb::Upkeep, "truncate lock vacuum analyze analyse cluster reindex refresh"),
    (Verb::TableUpkeep, "check checksum optimize repair flush rename"),
    (Verb::Copy, "copy handler"), (Verb::Load, "load"), (Verb::Show, "show"), (Verb::Call, "call"),
]);

/// A word after `CREATE`, `ALTER`, `DROP` or `COMMENT ON`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Object {
    Other,
    /// A word that the summary leaves out.
    Adjective,
    /// MySQL's `DEFINER = a` and the like, which it leaves out too.
    Setting,
    /// The first of two words, as in `MATERIALIZED VIEW`.
    FirstWord,
    /// Or a view, or a sequence.
    Table,
    Index,
    Column,
    /// Its name is followed by `ON` and a table.
    OfTable,
    Rule,
    Statistics,
    Publication,
}

#[rustfmt::skip]
pub(super) static OBJECTS: WordTable<Object> = WordTable::new(Object::Other, &[
    (Object::Adjective, "or replace temp temporary unlogged global local unique fulltext spatial vector virtual recursive \
        trusted procedural online ignore"),
    (Object::Setting, "algorithm definer sql"), (Object::FirstWord, "materialized foreign text access large"),
    (Object::Table, "table tables view sequence"), (Object::Index, "index"), (Object::Column, "column"),
    (Object::OfTable, "trigger policy constraint"), (Object::Rule, "rule"), (Object::Statistics, "statistics"),
    (Object::Publication, "publication"),
]);
