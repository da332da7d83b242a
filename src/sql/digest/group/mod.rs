//! The group: the hash of a looser form than the fingerprint's. It edits the masks further, once the text
//! has been written. docs/fingerprints.md describes the form that results, and it can never change.

mod names;
mod terms;
mod words;

use std::ops::Range;

use terms::Terms;

use super::buffer::Padded;
use super::lists::Lists;
use super::query::Query;
use super::summary::{Item, Role};
use super::writer::Writer;
use crate::arch::{Kernel, Routine};
use crate::error::Result;

#[derive(Default)]
pub(super) struct Grouper {
    terms: Terms,
    /// The places of the tables' names, without quotes or suffixes.
    stems: Vec<Range<usize>>,
}

impl Grouper {
    /// `items` are those of the query's outline. The fingerprint's form is still in the writer.
    #[inline(always)]
    pub fn group(
        &mut self,
        query: &Query<'_>,
        items: &[Item],
        lists: &mut Lists,
        writer: &mut Writer,
    ) -> Result<u64> {
        query.backend.run_in_general_registers::<Group, _, _>(
            (query, items),
            &mut (self, lists, &mut *writer),
        )?;
        Ok(writer.hash_of_form())
    }
}

struct Group;

impl Routine<(&Query<'_>, &[Item]), &mut (&mut Grouper, &mut Lists, &mut Writer)> for Group {
    type Output = Result<()>;

    #[inline(always)]
    fn run<K: Kernel>(
        _: K,
        (query, items): (&Query<'_>, &[Item]),
        (Grouper { terms, stems }, lists, writer): &mut (&mut Grouper, &mut Lists, &mut Writer),
    ) -> Result<()> {
        let found = words::mark_values(query);
        if found.has_new_values && query.findings.has_list_cues.get() {
            lists.apply(query, false)?;
        }
        if found.has_terms {
            terms.drop_repeats(query)?;
        }
        let is_kept =
            |table: &&Item| !query.token(table.place().start).is_in(|block| &block.dropped);
        let tables = items.iter().filter(|item| item.role == Role::Table).filter(is_kept);
        let (has_suffixes, has_quoted_names) =
            (names::mark_suffixes(query, tables, stems)?, query.has_quoted_names());
        if found.has_new_values | found.has_terms | has_suffixes | has_quoted_names {
            query.backend.run::<WriteForm, _, _>((query, has_quoted_names), &mut **writer)?;
        }
        // With its quotes gone, a name may read as a keyword. This keeps `FROM "only" t` from `FROM ONLY t`.
        for stem in stems.iter() {
            writer.add_to_form(Padded::within(query.padded, stem.clone()))?;
        }
        Ok(())
    }
}

struct WriteForm;

impl Routine<(&Query<'_>, bool), &mut Writer> for WriteForm {
    type Output = Result<()>;

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        (query, has_quoted_names): (&Query<'_>, bool),
        writer: &mut Writer,
    ) -> Result<()> {
        if has_quoted_names {
            names::drop_quotes(kernel, query);
        }
        writer.write::<true>(kernel, query)
    }
}
