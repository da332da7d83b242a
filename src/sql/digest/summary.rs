//! Finds a query's operations and their tables, from the words around them.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::kind::Kind;
use super::one_line;
use super::tokens::{QueryToken, QueryTokens};
use crate::error::Result;
use crate::sql::words::{is, is_any};

/// OpenTelemetry's limit, in characters. It is kept in bytes.
const LONGEST_SUMMARY: usize = 255;
/// Each new name is compared with those before it.
const MOST_NAMES: usize = 256;

/// Each text has a NUL after it.
#[derive(Default)]
pub(super) struct Summary {
    operation: Vec<u8>,
    text: Vec<u8>,
    pub tables: Vec<u8>,
    table_hashes: Vec<u64>,
    is_full: bool,
    outer_scopes: Vec<Level>,
    /// The names that `WITH` has given, each with the depth that it holds to and its first use.
    common_tables: Vec<CommonTable>,
    name: Vec<u8>,
}

struct CommonTable {
    name: Range<usize>,
    depth: usize,
    /// Without `RECURSIVE`, its own query cannot name it.
    is_visible: bool,
}

/// One depth of parentheses.
#[derive(Clone, Copy, Default)]
struct Level {
    /// A statement has begun in it. `FROM` in `EXTRACT(a FROM b)` names no table.
    is_query: bool,
    is_delete_or_merge: bool,
    is_recursive: bool,
    commas: Commas,
}

/// What follows a comma.
#[derive(Clone, Copy, Default, PartialEq)]
enum Commas {
    #[default]
    Other,
    Tables,
    CommonTables,
}

/// What the next name is.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    /// The first word of a statement.
    Operation,
    /// A table, unless it is a function or has come from `WITH`.
    Source,
    Target,
    CommonTable,
    Other,
}

impl Summary {
    #[inline]
    pub fn clear(&mut self) {
        for text in [&mut self.operation, &mut self.text, &mut self.tables] {
            text.clear();
        }
    }

    pub fn operation(&self) -> &[u8] {
        if self.operation.is_empty() { b"\0" } else { &self.operation }
    }

    pub fn text(&self) -> &[u8] {
        if self.text.is_empty() { b"\0" } else { &self.text }
    }

    #[inline(never)]
    pub fn find(&mut self, query: &[u8], tokens: &QueryTokens) -> Result<()> {
        self.is_full = false;
        self.table_hashes.clear();
        self.outer_scopes.clear();
        self.common_tables.clear();
        let (mut scope, mut next, mut at) =
            (Level::default(), Next::Operation, tokens.numbers().start);
        while at < tokens.numbers().end {
            let (token, after) = (tokens.all[at], tokens.all[at + 1].kind);
            let word = if token.kind.is_bare_name() || token.kind >= Kind::Word {
                &query[token.place()]
            } else {
                b""
            };
            next = match (token.kind, next) {
                (Kind::Opener | Kind::Closer | Kind::Comma | Kind::Semicolon, _) => {
                    self.take_punctuation(token.kind, &mut scope, next)?
                }
                (_, Next::Source | Next::Target)
                    if is_any(word, "only lateral if not exists low_priority ignore") =>
                {
                    next
                }
                (_, Next::Target) if is_any(word, "table into temp temporary unlogged or") => {
                    at += usize::from(is(word, "or"));
                    next
                }
                (_, Next::CommonTable) if is(word, "recursive") => {
                    scope.is_recursive = true;
                    next
                }
                (kind, Next::CommonTable)
                    if kind.is_name() && matches!(after, Kind::As | Kind::Opener) =>
                {
                    self.add_common_table(token, scope.is_recursive)?;
                    Next::Other
                }
                (kind, Next::Source | Next::Target)
                    if kind.is_name() && !is_any(word, "table outfile dumpfile") =>
                {
                    let count = 1 + 2 * tokens.all[at + 1..]
                        .as_chunks()
                        .0
                        .iter()
                        .take_while(|[dot, name]| dot.kind == Kind::Dot && name.kind.is_name())
                        .count();
                    let (parts, follower) = (&tokens.all[at..][..count], tokens.all[at + count]);
                    let is_function = follower.kind == Kind::Opener
                        || is(word, "rows") && is(&query[follower.place()], "from");
                    if next == Next::Target || !is_function && !self.is_common_table(query, parts) {
                        self.add_table(query, parts)?;
                    }
                    at += count - 1;
                    Next::Other
                }
                _ if word.is_empty() || tokens.all[at - 1].kind == Kind::Dot => Next::Other,
                _ => self.take_word(query, &tokens.all[at - 2..][..4], &mut scope, next)?,
            };
            at += 1;
        }
        Ok(())
    }

    fn take_punctuation(&mut self, kind: Kind, scope: &mut Level, next: Next) -> Result<Next> {
        if kind == Kind::Opener {
            self.outer_scopes.try_reserve(1)?;
            self.outer_scopes.push(*scope);
            // Joins may stand in parentheses.
            let is_source = next == Next::Source;
            *scope = Level { is_query: is_source, ..Level::default() };
            scope.commas = if is_source { Commas::Tables } else { Commas::Other };
            return Ok(if is_source || next == Next::Operation { next } else { Next::Other });
        }
        if kind != Kind::Comma {
            *scope = self.outer_scopes.pop().filter(|_| kind == Kind::Closer).unwrap_or_default();
            let depth = self.outer_scopes.len() + usize::from(kind == Kind::Closer);
            self.common_tables
                .truncate(self.common_tables.partition_point(|table| table.depth < depth));
        }
        Ok(match (kind, scope.commas) {
            (Kind::Semicolon, _) => Next::Operation,
            (Kind::Comma, Commas::Tables) => Next::Source,
            (Kind::Comma, Commas::CommonTables) => {
                self.show_common_table();
                Next::CommonTable
            }
            _ => Next::Other,
        })
    }

    /// `around` has two tokens before the word, and one after it.
    fn take_word(
        &mut self,
        query: &[u8],
        around: &[QueryToken],
        scope: &mut Level,
        next: Next,
    ) -> Result<Next> {
        let [earlier, before, word, after] = [0, 1, 2, 3].map(|at| &query[around[at].place()]);
        let starts_statement = next == Next::Operation
            || around[1].kind == Kind::Opener
            || around[1].kind == Kind::Closer && scope.commas == Commas::CommonTables;
        if is(word, "with")
            && (starts_statement
                || around[3].kind.is_name()
                    && !is_any(after, "ordinality time rollup ties local no data check"))
        {
            (scope.commas, scope.is_recursive) = (Commas::CommonTables, false);
            return Ok(Next::CommonTable);
        }
        let is_values = around[2].kind == Kind::Values && scope.commas == Commas::CommonTables;
        let is_change =
            (starts_statement && around[3].kind != Kind::Opener && around[3].kind > Kind::Edge
                || self.text.starts_with(b"EXPLAIN\0"))
                && is_any(word, "insert update delete merge replace");
        if next == Next::Operation || around[2].kind == Kind::Select || is_change || is_values {
            self.show_common_table();
            self.add_operation(word, next == Next::Operation || self.outer_scopes.is_empty())?;
            *scope = Level {
                is_query: true,
                is_delete_or_merge: is_any(word, "delete merge"),
                ..Level::default()
            };
            if is_any(word, "update truncate") {
                scope.commas = Commas::Tables;
            }
            return Ok(match word {
                _ if is_any(word, "insert update merge replace truncate copy")
                    && around[3].kind != Kind::Opener =>
                {
                    Next::Target
                }
                _ if is(word, "table") => Next::Source,
                _ => Next::Other,
            });
        }
        let is_from = is(word, "from")
            && !(is(before, "distinct") && is_any(earlier, "is not"))
            && !is_any(after, "stdin stdout");
        Ok(match word {
            _ if is(word, "table")
                && is_any(before, "create alter drop temp temporary unlogged foreign lock") =>
            {
                Next::Target
            }
            _ if is(word, "table") && around[1].kind != Kind::As => Next::Source,
            _ if !scope.is_query => Next::Other,
            _ if is_from && is(before, "delete") || is(word, "into") => Next::Target,
            _ if is_from
                || is_any(word, "join straight_join")
                || is(word, "using")
                    && scope.is_delete_or_merge
                    && around[3].kind != Kind::Opener =>
            {
                scope.commas = Commas::Tables;
                Next::Source
            }
            _ => {
                let ends_list =
                    matches!(around[2].kind, Kind::Clause | Kind::Sorted | Kind::Values)
                        && !is(word, "with")
                        || is_any(word, "set conflict duplicate search cycle");
                if ends_list && scope.commas == Commas::Tables {
                    scope.commas = Commas::Other;
                }
                Next::Other
            }
        })
    }

    fn add_common_table(&mut self, name: QueryToken, is_visible: bool) -> Result<()> {
        if self.common_tables.len() < MOST_NAMES {
            self.common_tables.try_reserve(1)?;
            self.common_tables.push(CommonTable {
                name: name.place(),
                depth: self.outer_scopes.len(),
                is_visible,
            });
        }
        Ok(())
    }

    /// For the last one of this depth, whose own query has ended.
    fn show_common_table(&mut self) {
        if let Some(table) =
            self.common_tables.last_mut().filter(|table| table.depth == self.outer_scopes.len())
        {
            table.is_visible = true;
        }
    }

    fn is_common_table(&self, query: &[u8], parts: &[QueryToken]) -> bool {
        let is_it = |table: &CommonTable| {
            table.is_visible
                && query[table.name.clone()].eq_ignore_ascii_case(&query[parts[0].place()])
        };
        parts.len() == 1 && self.common_tables.iter().any(is_it)
    }

    fn add_operation(&mut self, word: &[u8], is_outermost: bool) -> Result<()> {
        self.name.clear();
        one_line::append(word, &mut self.name)?;
        self.name.make_ascii_uppercase();
        if is_outermost && self.operation.is_empty() {
            add_with_nul(&mut self.operation, &self.name)?;
        }
        self.add_name_to_text()
    }

    fn add_table(&mut self, query: &[u8], parts: &[QueryToken]) -> Result<()> {
        self.name.clear();
        parts.iter().try_for_each(|part| one_line::append(&query[part.place()], &mut self.name))?;
        let hash = xxh3_64(&self.name);
        if self.table_hashes.len() < MOST_NAMES && !self.table_hashes.contains(&hash) {
            self.table_hashes.try_reserve(1)?;
            self.table_hashes.push(hash);
            add_with_nul(&mut self.tables, &self.name)?;
        }
        self.add_name_to_text()
    }

    /// The summary is cut between words.
    fn add_name_to_text(&mut self) -> Result<()> {
        self.is_full |= self.text.len() + self.name.len() > LONGEST_SUMMARY;
        if self.is_full {
            return Ok(());
        }
        if let Some(nul) = self.text.last_mut() {
            *nul = b' ';
        }
        add_with_nul(&mut self.text, &self.name)
    }
}

fn add_with_nul(text: &mut Vec<u8>, more: &[u8]) -> Result<()> {
    text.try_reserve(more.len() + 1)?;
    text.extend_from_slice(more);
    text.push(0);
    Ok(())
}
