//! A query's operations and their tables. `heads` and `walk` find them, from the words around them, and
//! this file writes them out.

mod cues;
mod heads;
mod outline;
mod walk;

use std::ops::Range;

pub(super) use outline::{Item, Outline, Role};
use walk::{Level, Walk};

use super::buffer::{Buffer, Padded};
use super::one_line;
use super::query::Query;
use super::statements::Statements;
use crate::arch::{Kernel, Routine};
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
    operation: Buffer,
    text: Buffer,
    /// The names of the `tables`, one after another.
    pub names: Buffer,
    pub tables: Vec<SummaryTable>,
    spare: Vec<u8>,
}

pub(super) struct SummaryTable {
    /// In `Summary::names`, with its NUL.
    pub name: Range<usize>,
    /// In the query.
    pub place: Range<usize>,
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
        if self.operation.len() == 0 { b"\0" } else { self.operation.get() }
    }

    #[inline(always)]
    pub fn text(&self) -> &[u8] {
        if self.text.len() == 0 { b"\0" } else { self.text.get() }
    }

    #[inline(always)]
    pub fn find_outline(&mut self, query: &Query<'_>, statements: &Statements) -> Result<()> {
        query.backend.run_in_general_registers::<FindOutline, _, _>((query, statements), self)
    }

    /// Writes the outline's texts, after `clear`.
    #[inline(never)]
    pub fn write(&mut self, query: &Query<'_>) -> Result<()> {
        let Self { outline, operation, text, names, tables, spare, .. } = self;
        if let Some(item) = outline.operation {
            operation.add_changed(spelling(query, item, spare)?, b'\0', |byte| {
                byte.to_ascii_uppercase()
            })?;
        }
        let mut is_full = false;
        for &item in &outline.items {
            let name = spelling(query, item, spare)?;
            // The summary is cut between words.
            is_full |= text.len() + name.len() > LONGEST_SUMMARY;
            if !is_full {
                text.add(name, b' ')?;
            }
            let is_known = |table: &SummaryTable| {
                table.name.len() == name.len() + 1
                    && names.get()[table.name.clone()].starts_with(name.get())
            };
            if item.role == Role::Table
                && tables.len() < MOST_TABLES
                && !tables.iter().any(is_known)
            {
                let start = names.len();
                names.add(name, b'\0')?;
                tables.try_reserve(1)?;
                tables.push(SummaryTable { name: start..names.len(), place: item.place() });
            }
        }
        if let Some(last) = text.get_mut().last_mut() {
            *last = b'\0';
        }
        Ok(())
    }
}

struct FindOutline;

impl Routine<(&Query<'_>, &Statements), &mut Summary> for FindOutline {
    type Output = Result<()>;

    #[inline(always)]
    fn run<K: Kernel>(
        _: K,
        (query, statements): (&Query<'_>, &Statements),
        summary: &mut Summary,
    ) -> Result<()> {
        let Summary { outline, outer_levels, .. } = summary;
        outline.items.clear();
        outline.operation = None;
        for [first, end] in statements.each(query) {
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
}

/// On one line, and with nothing between its parts. It is in `spare` unless the query has it so.
#[inline(always)]
fn spelling<'a>(query: &Query<'a>, item: Item, spare: &'a mut Vec<u8>) -> Result<Padded<'a>> {
    #[inline(never)]
    fn write_parts(query: &Query<'_>, place: Range<usize>, out: &mut Vec<u8>) -> Result<()> {
        out.clear();
        query
            .token(place.start)
            .until(query.token(place.end))
            .try_for_each(|part| one_line::append(part.text(), out))
    }
    if !item.has_gap
        && (query.findings.bytes.are_printable() || one_line::is_plain(&query.bytes[item.place()]))
    {
        return Ok(Padded::within(query.padded, item.place()));
    }
    write_parts(query, item.place(), spare)?;
    Ok(Padded::within(spare, 0..spare.len()))
}
