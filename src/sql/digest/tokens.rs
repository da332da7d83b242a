//! Joins a query's stretches into one set of masks.

use std::cell::Cell;

use super::blocks::BlockMasks;
use super::classify::{Classes, Findings, Found, classify};
use super::query::Query;
use crate::arch::{BLOCK, Kernel, Routine};
use crate::dispatch::Backend;
use crate::error::Result;
#[cfg(feature = "import-tokenizer")]
use crate::ffi::shared_tokenizer::QueryTokenizer;
#[cfg(not(feature = "import-tokenizer"))]
use crate::sql::masks::for_digests::QueryTokenizer;
use crate::sql::masks::for_digests::{QueryRules, QueryStretch};
use crate::sql::{Cause, Dialect, Mode};
use crate::support::memory::lengthen;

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

/// Reads a whole query's tokens, in one stretch or in several.
pub(super) struct Joiner {
    tokenizer: QueryTokenizer,
    joined: Joined,
}

#[derive(Default)]
struct Joined {
    starts: Vec<u64>,
    ends: Vec<u64>,
    is_in_comment: bool,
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
    pub fn read(
        &mut self,
        kernel: impl Kernel,
        joiner: &mut Joiner,
        mode: Mode,
        input: &Input<'_>,
    ) -> Result<()> {
        let (count, Joiner { tokenizer, joined }) = (input.bytes.len() / BLOCK + 1, joiner);
        if self.blocks.len() < count {
            self.grow(count)?;
        }
        let stretch = tokenizer.read(
            Some(&QueryRules { mode, has_placeholders: input.has_placeholders }),
            input.bytes,
        )?;
        let is_whole = stretch.length == input.bytes.len()
            && !needs_mending(&stretch, input.dialect)
            && stretch.is_last;
        if is_whole {
            let (starts, ends, initials) =
                (stretch.starts, stretch.ends, &stretch.initials[..count * BLOCK]);
            let found = Found { starts, ends, initials: initials.as_chunks().0 };
            self.findings = classify::<false, _>(kernel, input, found, &self.blocks[..count]);
            self.initials[..count * BLOCK].copy_from_slice(initials);
            return Ok(());
        }
        joined.start(count)?;
        if !joined.add(&stretch, input.dialect, &mut self.initials) {
            while !joined.add(
                &tokenizer.read(None, input.bytes)?,
                input.dialect,
                &mut self.initials,
            ) {}
        }
        kernel.run_apart::<ClassifyJoined, _, _>((input, &*joined), self);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, count: usize) -> Result<()> {
        // A stretch's last block may reach into one more.
        lengthen(&mut self.initials, (count + 1) * BLOCK)?;
        lengthen(&mut self.blocks, count)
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
}

struct ClassifyJoined;

impl Routine<(&Input<'_>, &Joined), &mut QueryTokens> for ClassifyJoined {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, (input, joined): (&Input<'_>, &Joined), tokens: &mut QueryTokens) {
        let Joined { starts, ends, is_in_comment } = joined;
        let found = Found { starts, ends, initials: tokens.initials.as_chunks().0 };
        let blocks = &tokens.blocks[..input.bytes.len() / BLOCK + 1];
        let findings = classify::<true, _>(kernel, input, found, blocks);
        tokens.findings = Findings { is_in_comment: *is_in_comment, ..findings };
    }
}

impl Joiner {
    pub fn new(backend: Backend, dialect: Dialect) -> Result<Self> {
        Ok(Self { tokenizer: QueryTokenizer::new(backend, dialect)?, joined: Joined::default() })
    }
}

impl Joined {
    #[inline(always)]
    fn start(&mut self, count: usize) -> Result<()> {
        self.is_in_comment = false;
        for masks in [&mut self.starts, &mut self.ends] {
            masks.clear();
            lengthen(masks, count + 1)?;
        }
        Ok(())
    }

    /// True after the last stretch.
    #[inline(always)]
    fn add(&mut self, stretch: &QueryStretch<'_>, dialect: Dialect, initials: &mut [u8]) -> bool {
        let (count, first, shift) =
            (stretch.starts.len(), stretch.origin / BLOCK, stretch.origin % BLOCK);
        initials[stretch.origin..][..count * BLOCK]
            .copy_from_slice(&stretch.initials[..count * BLOCK]);
        for (to, from) in [(&mut self.starts, stretch.starts), (&mut self.ends, stretch.ends)] {
            let (to, from) = (&mut to[first..][..count + 1], &from[..count]);
            let moved = |before: u64, mask: u64| mask << shift | before >> 1 >> (BLOCK - 1 - shift);
            to[0] |= moved(0, from[0]);
            for index in 1..count {
                to[index] = moved(from[index - 1], from[index]);
            }
            to[count] = moved(from[count - 1], 0);
        }
        if needs_mending(stretch, dialect) {
            self.mend(stretch, dialect, initials);
        }
        stretch.is_last
    }

    /// Adds what the masks of a stretch do not say.
    #[inline(never)]
    fn mend(&mut self, stretch: &QueryStretch<'_>, dialect: Dialect, initials: &mut [u8]) {
        let last = stretch.origin + stretch.length;
        if has_ansi_quotes(stretch, dialect) {
            for initial in &mut initials[stretch.origin..last] {
                *initial = if *initial == b'"' { b'`' } else { *initial };
            }
        }
        match stretch.last_end.map(|end| stretch.origin + end) {
            // An empty token says what the query leaves open, and is no part of it.
            Some(end) if end == last => {
                self.starts[last / BLOCK] &= !(1 << (last % BLOCK));
                self.is_in_comment |= initials[last] == Cause::OpenComment.tag().initial();
            }
            Some(end) => self.ends[end / BLOCK] |= 1 << (end % BLOCK),
            None => {}
        }
    }
}

#[inline(always)]
fn needs_mending(stretch: &QueryStretch<'_>, dialect: Dialect) -> bool {
    stretch.last_end.is_some() | has_ansi_quotes(stretch, dialect)
}

/// Such a double quote gets the backtick as its initial, since `Classes` know one mode of each dialect.
#[inline(always)]
fn has_ansi_quotes(stretch: &QueryStretch<'_>, dialect: Dialect) -> bool {
    stretch.has_double_quoted_names & (dialect == Dialect::Mysql)
}
