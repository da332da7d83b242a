//! All tokens of a query, from the index.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::kind::Kind;
use crate::arch::Rows;
use crate::error::Result;
use crate::sql::fast::{ShortInput, index_short};
use crate::sql::indexer::{After, Indexer};
use crate::sql::language::Language;
use crate::sql::options::Options;
use crate::sql::plain::View;

/// So many edges stand at each end, so that a rule can look around without a check.
pub(super) const EDGES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub start: u32,
    pub end: u32,
    pub kind: Kind,
}

impl Token {
    #[inline(always)]
    pub fn place(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Default)]
pub(super) struct Tokens {
    /// Without comments and hints.
    pub all: Vec<Token>,
    /// A bit for each kind that there is.
    kinds: u64,
    /// One is open or illegal.
    pub is_broken: bool,
}

impl Tokens {
    #[inline(always)]
    pub fn have(&self, kind: Kind) -> bool {
        self.kinds >> kind as u8 & 1 == 1
    }

    /// The numbers of those that are no edges.
    #[inline(always)]
    pub fn numbers(&self) -> Range<usize> {
        EDGES..self.all.len() - EDGES
    }

    #[inline]
    fn add(&mut self, query: &[u8], origin: u32, rows: Rows<'_>) -> Result<()> {
        self.all.try_reserve(rows.len() + EDGES)?;
        let (mut kinds, mut before) = (0, self.all.last().map_or(Kind::Edge, |last| last.kind));
        self.all.extend(rows.starts.iter().zip(rows.ends).zip(rows.types).map(
            |((&start, &end), &kind)| {
                let (start, end, kind) = (origin + start, origin + end, Kind::of_type(kind));
                let word = Kind::of_word(
                    lower_case(sixteen_from(query, start as usize)),
                    (end - start) as usize,
                );
                // After a dot or an `@`, a keyword is a name.
                before =
                    select_unpredictable((kind == Kind::Name) & (before != Kind::Dot), word, kind);
                kinds |= 1 << before as u8;
                Token { start, end, kind: before }
            },
        ));
        self.kinds |= kinds;
        Ok(())
    }
}

/// Zeros follow the query's end.
#[inline(always)]
pub(super) fn sixteen_from(query: &[u8], start: usize) -> [u8; 16] {
    match (query[start..].first_chunk(), query.last_chunk()) {
        (Some(bytes), _) => *bytes,
        (None, Some(&last)) => u128::from_le_bytes(last)
            .unbounded_shr(8 * (start + 16 - query.len()) as u32)
            .to_le_bytes(),
        (None, None) => std::array::from_fn(|at| query.get(start + at).copied().unwrap_or(0)),
    }
}

#[inline(always)]
pub(super) fn lower_case(bytes: [u8; 16]) -> [u8; 16] {
    bytes.map(|byte| byte.to_ascii_lowercase())
}

#[inline]
pub(super) fn read(
    indexer: &mut Indexer,
    language: Language,
    options: Options,
    query: &[u8],
    tokens: &mut Tokens,
) -> Result<()> {
    let edges = |at: usize| [Token { start: at as u32, end: at as u32, kind: Kind::Edge }; EDGES];
    tokens.all.clear();
    tokens.all.try_reserve(2 * EDGES)?;
    tokens.all.extend(edges(0));
    (tokens.kinds, tokens.is_broken) = (0, false);

    // Most queries need no lexer, so none is started for them.
    let input = ShortInput {
        text: query,
        syntax: language.syntax_in(options.mode),
        claims: options.claims(language),
        wants_comments: false,
    };
    indexer.batch.clear(0);
    if !options.mode.needs_plain_path()
        && options.allows_masks()
        && index_short(indexer.lexer.backend, &input, &mut indexer.batch.index).is_some()
    {
        tokens.add(query, 0, indexer.batch.index.rows())?;
    } else {
        indexer.restart(language, options);
        let mut after = After::More;
        while after == After::More {
            after = indexer.fill(View { text: query, base: 0, is_final: true });
            tokens.add(query, indexer.batch.origin as u32, indexer.batch.index.rows())?;
        }
        tokens.is_broken = indexer.lexer.left_open().is_some();
    }
    tokens.is_broken |= tokens.have(Kind::Hidden);
    if tokens.have(Kind::Dropped) {
        tokens.all.retain(|token| token.kind != Kind::Dropped);
    }
    tokens.all.extend(edges(query.len()));
    Ok(())
}
