//! Finds the operations and the tables of queries, wherever they stand in a statement. It looks only at
//! words, at parentheses, and at the commas between tables.
//!
//! Each step gives the offset at which the walk goes on.

use super::cues::{CUES, Cue};
use super::outline::{Item, Outline, Role};
use crate::error::Result;
use crate::sql::Dialect;
use crate::sql::digest::kind::Kind::{self, *};
use crate::sql::digest::query::Query;
use crate::sql::digest::token::QueryToken;

/// One depth of parentheses.
#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    /// A query has begun in it. The `FROM` of `EXTRACT(a FROM b)` names no table.
    pub is_query: bool,
    pub commas: Commas,
    /// In a `DELETE` or a `MERGE` before any join, where `USING` names tables.
    pub awaits_using: bool,
    pub is_recursive: bool,
    /// The number of items before a `WITH` clause, or before the tables of a `DELETE`.
    pub first_item: u32,
}

/// What follows a comma.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Commas {
    #[default]
    Other,
    /// A table, a function, or a name from `WITH`.
    Sources,
    Targets,
    CommonTables,
}

pub(super) struct Walk<'a, 'w> {
    pub query: &'a Query<'a>,
    /// The statement's semicolon, or the edge.
    pub end: QueryToken<'a>,
    pub outline: &'w mut Outline,
    pub outer_levels: &'w mut Vec<Level>,
    pub level: Level,
    /// In a `CREATE` or an `ALTER`, more words are followed by a table.
    pub is_definition: bool,
}

impl<'a> Walk<'a, '_> {
    #[inline(always)]
    pub fn statement(&mut self, first: QueryToken<'a>) -> Result<()> {
        self.outer_levels.clear();
        self.outline.forget_common_tables();
        let mut scan = self.query.scan();
        scan.seek(self.head(first)?);
        loop {
            let commas = if self.level.commas == Commas::Other { 0 } else { !0 };
            let token = scan.next(|block| {
                block.openers_and_closers()
                    | block.words.get()
                    | block.semicolons.get()
                    | block.commas.get() & commas
            });
            let Some(token) = token.filter(|token| token.start < self.end.start) else {
                return Ok(());
            };
            if scan.is_at(|block| &block.words) {
                match scan.look_up(token, &CUES) {
                    Cue::None => {}
                    cue => scan.seek(self.take_word(token, cue)?),
                }
                continue;
            }
            match token.rough_kind() {
                Opener => self.open(Level::default())?,
                Closer => {
                    self.level = self.outer_levels.pop().unwrap_or_default();
                    self.outline.return_to(self.outer_levels.len());
                }
                Comma => scan.seek(match self.level.commas {
                    Commas::Sources => self.source(token.next())?,
                    Commas::CommonTables => self.common_table(token.next())?,
                    _ => self.target(token.next())?,
                }),
                // A semicolon within a body.
                _ => self.level = Level::default(),
            }
        }
    }

    #[inline(always)]
    pub fn open(&mut self, inner: Level) -> Result<()> {
        self.outer_levels.try_reserve(1)?;
        self.outer_levels.push(std::mem::replace(&mut self.level, inner));
        Ok(())
    }

    #[inline(always)]
    fn take_word(&mut self, word: QueryToken<'a>, cue: Cue) -> Result<usize> {
        let is_in_tables = self.level.commas == Commas::Sources;
        match cue {
            Cue::Select | Cue::With => return self.verb(word, cue),
            Cue::Insert | Cue::Update | Cue::Delete if is_verb(word, cue) => {
                return self.verb(word, cue);
            }
            Cue::Values if self.level.commas == Commas::CommonTables => {
                return self.verb(word, cue);
            }
            Cue::In if self.query.dialect == Dialect::Sqlite && !word.next().is_a(Opener) => {
                return self.source(word.next());
            }
            Cue::From if self.level.is_query && starts_tables(word) => {
                return self.sources(word.next());
            }
            Cue::Join if is_in_tables => {
                self.level.awaits_using = false;
                return self.source(word.next());
            }
            Cue::Using if std::mem::take(&mut self.level.awaits_using) => {
                // In MySQL, the names before it only choose among the tables after it.
                if self.query.dialect == Dialect::Mysql {
                    self.outline.items.truncate(self.level.first_item as usize);
                }
                return self.sources(word.next());
            }
            // A hint such as `USE INDEX FOR JOIN (i)` stands among the tables.
            Cue::For
                if is_in_tables && (word.previous().is("index") || word.previous().is("key")) =>
            {
                return Ok(word.ahead(2).start);
            }
            Cue::For
                if is_in_tables && (word.next().is("system_time") || word.next().is("portion")) => {
            }
            // This `UPDATE` is that of `ON DUPLICATE KEY UPDATE`.
            Cue::For | Cue::Into | Cue::EndOfTables | Cue::Values | Cue::Update => {
                if is_in_tables {
                    self.level.commas = Commas::Other;
                }
                if cue == Cue::Into && self.level.is_query && self.query.dialect != Dialect::Mysql {
                    return self.target(skip_while_name_follows(
                        word.next(),
                        "local global temp temporary unlogged table",
                    ));
                }
            }
            Cue::Table => {
                let name = after_conditions(word.next());
                if is_table_name(name) {
                    return self.source(name);
                }
            }
            Cue::Definition | Cue::References | Cue::Inherits | Cue::Partition | Cue::Like
                if self.is_definition =>
            {
                return self.take_word_of_definition(word, cue);
            }
            _ => {}
        }
        Ok(word.past_start())
    }

    /// For a word that starts a query.
    #[inline(never)]
    pub fn verb(&mut self, verb: QueryToken<'a>, cue: Cue) -> Result<usize> {
        if cue == Cue::With {
            return self.with(verb.next());
        }
        self.operation(verb)?;
        let awaits_using = cue == Cue::Delete || cue == Cue::Insert && verb.is("merge");
        let first_item = self.outline.items.len() as u32;
        self.level = Level { is_query: true, awaits_using, first_item, ..Level::default() };
        if matches!(cue, Cue::Select | Cue::Values) {
            return Ok(verb.past_start());
        }
        let next = after_modifiers(verb);
        match cue {
            Cue::Table => self.source(next),
            Cue::Insert => self.target(next.skip("into")),
            // MySQL may join tables here.
            Cue::Update => {
                self.level.commas = Commas::Sources;
                if next.is_a(Opener) { self.source(next) } else { self.target(next) }
            }
            _ if next.is("from") => {
                self.level.commas = Commas::Sources;
                self.target(next.next())
            }
            _ => Ok(next.start),
        }
    }

    #[inline(always)]
    pub fn operation(&mut self, verb: QueryToken<'a>) -> Result<()> {
        let item = Item::of_token(Role::Word, verb);
        if self
            .outer_levels
            .first()
            .is_none_or(|outermost| outermost.commas != Commas::CommonTables)
            || self.outline.operation.is_none()
                && verb.previous().is_a(Opener)
                && !verb.back(2).kind().is_word()
        {
            self.outline.operation.get_or_insert(item);
        }
        self.outline.add(item)
    }

    /// For the token after any `WITH`.
    fn with(&mut self, next: QueryToken<'a>) -> Result<usize> {
        let name = next.skip("recursive");
        if query_of_common_table(name).is_none() {
            return Ok(next.start);
        }
        self.level.commas = Commas::CommonTables;
        // SQLite needs no word for it.
        self.level.is_recursive = name != next || self.query.dialect == Dialect::Sqlite;
        self.level.first_item = self.outline.items.len() as u32;
        self.common_table(name)
    }

    #[inline(never)]
    fn common_table(&mut self, name: QueryToken<'a>) -> Result<usize> {
        let Some(opener) = query_of_common_table(name) else { return Ok(name.start) };
        let recursion = self.level.is_recursive.then_some(self.level.first_item as usize);
        self.outline.add_common_table(name, self.outer_levels.len(), recursion)?;
        Ok(opener.start)
    }

    #[inline(always)]
    fn sources(&mut self, first: QueryToken<'a>) -> Result<usize> {
        self.level.commas = Commas::Sources;
        self.source(first)
    }

    /// Where a table may stand, or else a function, a query or a name from `WITH`.
    #[inline(never)]
    fn source(&mut self, mut token: QueryToken<'a>) -> Result<usize> {
        while !token.is_a(QuotedName) {
            match token.as_word_of(&CUES) {
                // Joins may stand in parentheses.
                _ if token.is_a(Opener) => self.open(Level {
                    is_query: true,
                    commas: Commas::Sources,
                    ..Level::default()
                })?,
                Cue::Only if token.next().is_a(Opener) || is_option_of_table(token) => {}
                // ODBC's `{ OJ a LEFT JOIN b }`.
                _ if token.is("{") => token = token.next(),
                Cue::Function if self.query.dialect == Dialect::Postgresql => {
                    return Ok(token.start);
                }
                Cue::Table if token.previous().is_a(Opener) => {}
                _ => break,
            }
            token = token.next();
        }
        if !is_table_name(token) {
            return Ok(token.start);
        }
        let name = Item::of(Role::Table, token);
        let follower = self.query.token(name.last_part().start).next();
        if token.is("rows") && follower.is("from") {
            return Ok(follower.past_start());
        }
        let is_dual =
            self.query.dialect == Dialect::Mysql && token.is("dual") && !name.is_qualified();
        if !follower.is_a(Opener) && !is_dual && !self.outline.is_common_table(self.query, name) {
            self.outline.add(name)?;
        }
        Ok(follower.start)
    }

    /// A table, and one after each comma.
    #[inline(always)]
    pub fn targets(&mut self, first: QueryToken<'a>) -> Result<usize> {
        self.level.commas = Commas::Targets;
        self.target(first)
    }

    /// Where only a table may stand.
    #[inline(never)]
    pub fn target(&mut self, mut token: QueryToken<'a>) -> Result<usize> {
        if token.is("only") && token.next().is_a(Opener) {
            return self.source(token);
        } else if token.is("only") && is_option_of_table(token) {
            token = token.next();
        }
        if !is_table_name(token) {
            return Ok(token.start);
        }
        let name = Item::of(Role::Table, token);
        self.outline.add(name)?;
        Ok(name.place().end)
    }
}

#[inline(always)]
pub(super) fn is_table_name(token: QueryToken<'_>) -> bool {
    #[inline(never)]
    fn is_free(word: QueryToken<'_>) -> bool {
        // These are not reserved everywhere, but are far more often syntax.
        !word.is_any("set values by between like escape offset returning window")
            && word.query.keyword(word.text()).is_none_or(|keyword| !keyword.is_reserved)
    }
    if token.is_a(QuotedName) {
        return true;
    }
    let kind = token.kind();
    kind.is_name() || kind >= Kind::Word && !matches!(kind, Select | Values) && is_free(token)
}

/// For `ONLY` or `LATERAL`. Outside PostgreSQL, such a word is a table, and the name after it is an alias.
fn is_option_of_table(word: QueryToken<'_>) -> bool {
    word.query.dialect == Dialect::Postgresql && is_table_name(word.next())
}

/// Passes over `CONCURRENTLY`, and `IF EXISTS` or `IF NOT EXISTS`.
pub(super) fn after_conditions(token: QueryToken<'_>) -> QueryToken<'_> {
    let token = token.skip("concurrently");
    let exists = token.next().skip("not");
    if token.is("if") && exists.is("exists") { exists.next() } else { token }
}

/// Passes over any of these words, unless it is itself the table's name.
pub(super) fn skip_while_name_follows<'a>(
    mut token: QueryToken<'a>,
    words: &str,
) -> QueryToken<'a> {
    while token.is_any(words) && is_table_name(token.next()) {
        token = token.next();
    }
    token
}

/// The token after a verb and words such as `IGNORE` or `OR REPLACE`.
#[inline(always)]
fn after_modifiers(verb: QueryToken<'_>) -> QueryToken<'_> {
    let mut token = verb.next();
    while token.query.dialect == Dialect::Mysql
        && token.as_word_of(&CUES) == Cue::Modifier
        && (!token.is("quick") || verb.is("delete"))
    {
        token = token.next();
    }
    if token.is("or") { token.ahead(2) } else { token }
}

/// Within a statement, these words also name events, privileges, locks and functions.
#[inline(never)]
fn is_verb(word: QueryToken<'_>, cue: Cue) -> bool {
    let next = after_modifiers(word);
    // MySQL needs no `INTO`, and may name tables before `FROM`.
    let is_short_form = || {
        word.query.dialect == Dialect::Mysql
            && (starts_inner_statement(word) || cue == Cue::Delete && word.previous().is_a(Closer))
            && !word.is("merge")
            && is_table_name(next)
    };
    match cue {
        Cue::Insert => next.is("into") || is_short_form(),
        Cue::Delete => next.is("from") || is_short_form(),
        _ => is_table_name(next) && !word.previous().is_any("for key on or before after of ,"),
    }
}

/// Whether a statement of a routine's or a trigger's body may start with this word.
pub(super) fn starts_inner_statement(word: QueryToken<'_>) -> bool {
    word.previous().is_any("; begin row then else do loop repeat")
}

/// Not the `FROM` of `IS DISTINCT FROM`, of a period, or of `NTH_VALUE(a, 2) FROM FIRST`.
#[inline(always)]
fn starts_tables(from: QueryToken<'_>) -> bool {
    let before = from.previous();
    !(before.is("distinct") && matches!(before.previous().kind(), Is | Not)
        || before.is("system_time")
        || before.is_a(Closer)
            && from.ahead(2).is_any("over respect")
            && from.next().is_any("first last"))
}

/// The opener after `name (columns) AS NOT MATERIALIZED`, if this token is such a name.
fn query_of_common_table(name: QueryToken<'_>) -> Option<QueryToken<'_>> {
    let mut token = name.next();
    if token.is_a(Opener) {
        let is_column = |token: &QueryToken<'_>| token.is_a(Comma) || token.rough_kind().is_name();
        token = token.next().until(name.query.edge()).find(|token| !is_column(token))?.next();
    }
    let opener = token.next().skip("not").skip("materialized");
    (is_table_name(name) && token.is_a(As) && opener.is_a(Opener) && !name.is("ordinality"))
        .then_some(opener)
}
