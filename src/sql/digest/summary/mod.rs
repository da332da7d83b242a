//! A query's operations and their tables. `heads` and `walk` find them, from the words around them, and
//! this file writes them out.

mod cues;
mod heads;
mod outline;
mod walk;

use std::ops::Range;

pub(super) use outline::{Item, Outline, Role};
use walk::{Level, Walk};
use xxhash_rust::xxh3::xxh3_64;

use super::query::Query;
use super::{one_line, statements};
use crate::error::Result;

/// OpenTelemetry's limit, in characters. It is kept in bytes.
const LONGEST_SUMMARY: usize = 255;
/// Each new table is compared with those before it.
const MOST_TABLES: usize = 256;

/// Each text has a NUL after it.
#[derive(Default)]
pub(super) struct Summary {
    pub outline: Outline,
    outer_levels: Vec<Level>,
    operation: Vec<u8>,
    text: Vec<u8>,
    /// The names of the `tables`, one after another.
    pub names: Vec<u8>,
    pub tables: Vec<SummaryTable>,
}

pub(super) struct SummaryTable {
    /// In `Summary::names`, with its NUL.
    pub name: Range<usize>,
    /// In the query.
    pub place: Range<usize>,
    hash: u64,
}

impl Summary {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.operation.clear();
        self.text.clear();
        self.names.clear();
        self.tables.clear();
    }

    #[inline(always)]
    pub fn operation(&self) -> &[u8] {
        if self.operation.is_empty() { b"\0" } else { &self.operation }
    }

    #[inline(always)]
    pub fn text(&self) -> &[u8] {
        if self.text.is_empty() { b"\0" } else { &self.text }
    }

    #[inline(never)]
    pub fn find_outline(&mut self, query: &Query<'_>) -> Result<()> {
        let Self { outline, outer_levels, .. } = self;
        outline.items.clear();
        outline.operation = None;
        for [first, end] in statements::each(query) {
            Walk {
                query,
                end,
                outline,
                outer_levels,
                level: Level::default(),
                is_definition: false,
            }
            .statement(first)?;
        }
        Ok(())
    }

    /// Writes the outline's texts, after `clear`.
    #[inline(never)]
    pub fn write(&mut self, query: &Query<'_>) -> Result<()> {
        let Self { outline, operation, text, names, tables, .. } = self;
        if let Some(item) = outline.operation {
            add_with_nul(query, item, operation)?;
            operation.make_ascii_uppercase();
        }
        let mut is_full = false;
        for &item in &outline.items {
            let (start, length) = (names.len(), text.len());
            add_with_nul(query, item, names)?;
            let name = &names[start..];
            // The summary is cut between words.
            is_full |= length + name.len() - 1 > LONGEST_SUMMARY;
            if !is_full {
                text.try_reserve(name.len())?;
                text.last_mut().into_iter().for_each(|nul| *nul = b' ');
                text.extend_from_slice(name);
            }
            if item.role == Role::Table
                && tables.len() < MOST_TABLES
                && let hash = xxh3_64(name)
                && tables.iter().all(|table| table.hash != hash)
            {
                tables.try_reserve(1)?;
                tables.push(SummaryTable { name: start..names.len(), place: item.place(), hash });
            } else {
                names.truncate(start);
            }
        }
        Ok(())
    }
}

/// With nothing between its parts.
#[inline(always)]
fn add_with_nul(query: &Query<'_>, item: Item, out: &mut Vec<u8>) -> Result<()> {
    let text = &query.bytes[item.place()];
    out.try_reserve(text.len() + 1)?;
    if !item.is_qualified()
        && (!query.findings.bytes.high && !query.findings.bytes.control || one_line::is_plain(text))
    {
        out.extend_from_slice(text);
    } else {
        for part in query.token(item.place().start).until(query.token(item.place().end)) {
            one_line::append(part.text(), out)?;
        }
        out.try_reserve(1)?;
    }
    out.push(0);
    Ok(())
}
