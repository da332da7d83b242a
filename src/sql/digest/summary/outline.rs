//! A query's operations and their targets, as places in its text.

use std::ops::Range;

use crate::error::Result;
use crate::sql::digest::kind::Kind;
use crate::sql::digest::query::Query;
use crate::sql::digest::token::QueryToken;

/// Each name of a table is compared with those that `WITH` has given, so there are only so many of those.
const MOST_COMMON_TABLES: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql::digest) enum Role {
    /// An operation, what it makes, as in `CREATE TABLE`, or the procedure that it calls.
    Word,
    Table,
}

/// A word, or a name such as `a.b`.
#[derive(Clone, Copy)]
pub(in crate::sql::digest) struct Item {
    pub role: Role,
    /// Whether anything stands between its parts.
    pub has_gap: bool,
    start: u32,
    last_part: u32,
    end: u32,
}

impl Item {
    /// The name that starts with this token.
    #[inline(always)]
    pub(super) fn of(role: Role, first: QueryToken<'_>) -> Self {
        let (mut last, mut end, mut has_gap) = (first, first.end(), false);
        while let dot = last.next()
            && dot.is_a(Kind::Dot)
            && dot.query.bytes[dot.start] == b'.'
            && dot.next().rough_kind().is_name()
        {
            last = dot.next();
            (has_gap, end) = (has_gap || last.start != end + 1, last.end());
        }
        Self {
            role,
            has_gap,
            start: first.start as u32,
            last_part: last.start as u32,
            end: end as u32,
        }
    }

    #[inline(always)]
    pub(super) fn of_token(role: Role, token: QueryToken<'_>) -> Self {
        Self {
            role,
            has_gap: false,
            start: token.start as u32,
            last_part: token.start as u32,
            end: token.end() as u32,
        }
    }

    /// The table of a column's name. `None` if the name has one part.
    pub(super) fn without_last_part(self, query: &Query<'_>) -> Option<Self> {
        let last = self.is_qualified().then(|| query.token(self.last_part().start).back(2))?;
        Some(Self { last_part: last.start as u32, end: last.end() as u32, ..self })
    }

    #[inline(always)]
    pub fn place(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub fn last_part(self) -> Range<usize> {
        self.last_part as usize..self.end as usize
    }

    #[inline(always)]
    pub fn is_qualified(self) -> bool {
        self.start != self.last_part
    }
}

/// A name that `WITH` has given.
struct CommonTable {
    name: Item,
    /// The name holds until this depth of parentheses ends.
    depth: usize,
    /// Without `RECURSIVE`, its own query cannot name it.
    is_visible: bool,
}

#[derive(Default)]
pub(in crate::sql::digest) struct Outline {
    pub items: Vec<Item>,
    /// The first statement's own operation, which may come after those of a `WITH` clause.
    pub operation: Option<Item>,
    common_tables: Vec<CommonTable>,
}

impl Outline {
    #[inline(always)]
    pub(super) fn add(&mut self, item: Item) -> Result<()> {
        self.items.try_reserve(1)?;
        self.items.push(item);
        Ok(())
    }

    /// `recursion` has the number of items before a `WITH RECURSIVE`, whose queries may use a later name.
    pub(super) fn add_common_table(
        &mut self,
        name: QueryToken<'_>,
        depth: usize,
        recursion: Option<usize>,
    ) -> Result<()> {
        if self.common_tables.len() == MOST_COMMON_TABLES {
            return Ok(());
        }
        let (query, name) = (name.query, Item::of_token(Role::Table, name));
        if let Some(first) = recursion {
            let recent = self
                .items
                .len()
                .saturating_sub(MOST_COMMON_TABLES)
                .max(first)
                .min(self.items.len());
            self.items
                .extract_if(recent.., |&mut item| is_same_table(query, item, name))
                .for_each(drop);
        }
        self.common_tables.try_reserve(1)?;
        self.common_tables.push(CommonTable { name, depth, is_visible: recursion.is_some() });
        Ok(())
    }

    /// After a closer that has led back to this depth.
    #[inline(always)]
    pub(super) fn return_to(&mut self, depth: usize) {
        while self.common_tables.pop_if(|table| table.depth > depth).is_some() {}
        if let Some(table) = self.common_tables.last_mut() {
            table.is_visible |= table.depth == depth;
        }
    }

    #[inline(always)]
    pub(super) fn forget_common_tables(&mut self) {
        self.common_tables.clear();
    }

    #[inline(always)]
    pub(super) fn is_common_table(&self, query: &Query<'_>, name: Item) -> bool {
        self.common_tables
            .iter()
            .any(|table| table.is_visible && is_same_table(query, name, table.name))
    }
}

#[inline(always)]
fn is_same_table(query: &Query<'_>, item: Item, common: Item) -> bool {
    let name = |item: Item| &query.bytes[query.without_quotes(item.place())];
    item.role == Role::Table
        && !item.is_qualified()
        && name(item).eq_ignore_ascii_case(name(common))
}
