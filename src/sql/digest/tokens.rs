//! All tokens of a query, from the index.

use std::ops::Range;

use super::copies::Copies;
use super::kind::Kind;
use crate::arch::Rows;
use crate::error::Result;
use crate::sql::client::Claims;
use crate::sql::fast::{ShortInput, index_short};
use crate::sql::indexer::{After, Indexer};
use crate::sql::language::Language;
use crate::sql::options::Options;
use crate::sql::plain::View;
use crate::sql::token::TokenType;
use crate::support::memory::lengthen;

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
    /// Room for the numbers of a batch's words.
    words: Vec<u32>,
    /// A bit for each kind that there is.
    kinds: u64,
    /// One is open or illegal.
    pub is_broken: bool,
}

impl Tokens {
    #[inline(always)]
    pub fn have(&self, kind: Kind) -> bool {
        self.kinds & kind.bit() != 0
    }

    /// The numbers of those that are no edges.
    #[inline(always)]
    pub fn numbers(&self) -> Range<usize> {
        EDGES..self.all.len() - EDGES
    }

    /// Words are looked up in a loop of their own, so that no branch depends on a token's type.
    #[inline]
    fn add(&mut self, copies: &Copies, origin: u32, rows: Rows<'_>) -> Result<()> {
        let (first, mut kinds, mut count) = (self.all.len(), 0, 0);
        let mut before = self.all[first - 1].kind;
        self.all.try_reserve(rows.len() + EDGES)?;
        lengthen(&mut self.words, rows.len())?;
        let (words, mut at) = (&mut self.words[..rows.len()], 0);
        self.all.extend(rows.starts.iter().zip(rows.ends).zip(rows.types).map(
            |((&start, &end), &kind)| {
                let kind = Kind::of_type(kind);
                words[count] = at;
                // After a dot or an `@`, a keyword is a name.
                count += usize::from((kind == Kind::Name) & (before != Kind::Dot));
                (at, before, kinds) = (at + 1, kind, kinds | kind.bit());
                Token { start: origin + start, end: origin + end, kind }
            },
        ));
        let tokens = &mut self.all[first..];
        let lower = &copies.bytes[copies.lower..];
        for &at in &words[..count] {
            let token = &mut tokens[at as usize];
            let bytes = lower[token.start as usize..][..16].try_into().expect("there are 16");
            token.kind = Kind::of_word(bytes, (token.end - token.start) as usize);
            kinds |= token.kind.bit();
        }
        self.kinds |= kinds;
        Ok(())
    }
}

#[inline]
pub(super) fn read(
    indexer: &mut Indexer,
    language: Language,
    options: Options,
    (query, copies): (&[u8], &Copies),
    tokens: &mut Tokens,
) -> Result<()> {
    let edges = |at: usize| [Token { start: at as u32, end: at as u32, kind: Kind::Edge }; EDGES];
    tokens.all.clear();
    tokens.all.try_reserve(2 * EDGES)?;
    tokens.all.extend(edges(0));
    (tokens.kinds, tokens.is_broken) = (0, false);

    // Most queries need no lexer, so none is started for them. One statement alone sets no mode for itself.
    let input = ShortInput {
        text: query,
        syntax: language.syntax_in(options.mode),
        claims: Claims { client: None, server: None },
        wants_comments: false,
    };
    indexer.batch.clear(0);
    if !options.mode.needs_plain_path()
        && options.allows_masks()
        && index_short(indexer.lexer.backend, &input, &mut indexer.batch.index).is_some()
        && !has_inner_semicolon(indexer.batch.index.rows())
    {
        tokens.add(copies, 0, indexer.batch.index.rows())?;
    } else {
        indexer.restart(language, options);
        let mut after = After::More;
        while after == After::More {
            after = indexer.fill(View { text: query, base: 0, is_final: true });
            tokens.add(copies, indexer.batch.origin as u32, indexer.batch.index.rows())?;
        }
        tokens.is_broken = indexer.lexer.left_open().is_some();
    }
    tokens.is_broken |= tokens.have(Kind::Hidden);
    if tokens.have(Kind::Dropped) {
        tokens.all.retain(|token| token.kind != Kind::Dropped);
    }
    tokens.all.extend(edges(query.len()));
    // So that the text starts with no space.
    tokens.all[EDGES - 1].end = tokens.all[EDGES].start;
    Ok(())
}

/// With no early exit, the loop is vectorised.
#[inline]
fn has_inner_semicolon(rows: Rows<'_>) -> bool {
    let inner = &rows.types[..rows.len().saturating_sub(1)];
    inner.iter().fold(false, |any, &kind| any | (kind == TokenType::Semicolon.byte()))
}
