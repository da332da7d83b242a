//! Joins a query's stretches into one set of masks.

use std::cell::Cell;

use super::blocks::BlockMasks;
use super::classify::{Classes, Classify, Findings, look_at_rare_tokens};
use super::query::Query;
use crate::arch::BLOCK;
use crate::dispatch::Backend;
use crate::error::Result;
#[cfg(feature = "import-tokenizer")]
pub(super) use crate::ffi::shared_tokenizer::QueryTokenizer;
#[cfg(not(feature = "import-tokenizer"))]
pub(super) use crate::sql::masks::for_digests::QueryTokenizer;
use crate::sql::masks::for_digests::{QueryRules, QueryStretch};
use crate::sql::{Cause, Dialect};
use crate::support::memory::lengthen;
use crate::support::rarely;

/// A query that is to be read.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub backend: Backend,
    pub dialect: Dialect,
    pub has_placeholders: bool,
    pub bytes: &'a [u8],
    /// From `Source::pad`.
    pub padded: &'a [u8],
}

/// The memory of a `Query`.
#[derive(Default)]
pub(super) struct QueryTokens {
    initials: Vec<u8>,
    blocks: Vec<BlockMasks>,
    pub findings: Findings,
}

impl QueryTokens {
    #[inline(always)]
    pub fn read<'a>(
        &'a mut self,
        tokenizer: &mut QueryTokenizer,
        rules: &QueryRules,
        input: &Input<'a>,
    ) -> Result<Query<'a>> {
        let count = input.bytes.len() / BLOCK + 1;
        // A stretch's last block may reach into one more.
        lengthen(&mut self.blocks, count + 1)?;
        lengthen(&mut self.initials, (count + 1) * BLOCK)?;
        for block in &self.blocks[..count] {
            block.starts.set(0);
            block.ends.set(0);
        }
        let (mut restart, mut is_in_comment) = (Some(rules), false);
        loop {
            let stretch = tokenizer.read(restart.take(), input.bytes)?;
            self.add(&stretch);
            if stretch.last_end.is_some()
                | stretch.has_double_quoted_names & (input.dialect == Dialect::Mysql)
            {
                rarely();
                is_in_comment |= self.mend(&stretch, input.dialect);
            }
            if stretch.is_last {
                break;
            }
        }
        let classes = Classes::of(input.dialect);
        let bytes = &(classes, input.padded, &self.initials[..]);
        input
            .backend
            .run::<Classify, _, _>(bytes, &mut (&self.blocks[..count], &mut self.findings));
        self.findings.is_in_comment = is_in_comment;
        let query = self.query(input);
        if query.findings.has_rare_tokens {
            look_at_rare_tokens(&query);
        }
        Ok(query)
    }

    /// The last reading, with any edits. `input` is the same as for that.
    #[inline(always)]
    pub fn query<'a>(&'a mut self, input: &Input<'a>) -> Query<'a> {
        let Input { backend, dialect, bytes, padded, .. } = *input;
        Query {
            backend,
            dialect,
            bytes,
            padded,
            initials: Cell::from_mut(&mut self.initials[..bytes.len()]).as_slice_of_cells(),
            kinds: &Classes::of(dialect).kinds,
            blocks: &self.blocks[..bytes.len() / BLOCK + 1],
            findings: &self.findings,
        }
    }

    #[inline(always)]
    fn add(&mut self, stretch: &QueryStretch<'_>) {
        let (count, shift) = (stretch.starts.len(), stretch.origin % BLOCK);
        let initials =
            self.initials[stretch.origin..].as_chunks_mut::<BLOCK>().0[..count].iter_mut();
        let blocks = self.blocks[stretch.origin / BLOCK..][..count + 1].windows(2);
        let masks = stretch.starts.iter().zip(stretch.ends).zip(stretch.initials.as_chunks().0);
        for (((&starts, &ends), from), (to, two)) in masks.zip(initials.zip(blocks)) {
            *to = *from;
            two[0].starts.add(starts << shift);
            two[0].ends.add(ends << shift);
            if shift != 0 {
                two[1].starts.add(starts >> (BLOCK - shift));
                two[1].ends.add(ends >> (BLOCK - shift));
            }
        }
    }

    /// Adds what the masks of a stretch do not say. True if the query ends in a comment.
    #[inline(never)]
    fn mend(&mut self, stretch: &QueryStretch<'_>, dialect: Dialect) -> bool {
        let last = stretch.origin + stretch.length;
        if dialect == Dialect::Mysql && stretch.has_double_quoted_names {
            for initial in &mut self.initials[stretch.origin..last] {
                *initial = if *initial == b'"' { b'`' } else { *initial };
            }
        }
        match stretch.last_end.map(|end| stretch.origin + end) {
            // An empty token says what the query leaves open, and is no part of it.
            Some(end) if end == last => {
                self.blocks[last / BLOCK].starts.remove(1 << (last % BLOCK));
                return self.initials[last] == Cause::OpenComment.tag().initial();
            }
            Some(end) => self.blocks[end / BLOCK].ends.add(1 << (end % BLOCK)),
            None => {}
        }
        false
    }
}
