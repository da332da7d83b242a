//! All tokens of a query, from its columns.

use std::ops::Range;

use super::copies::Copies;
use super::kind::Kind;
use super::query::Query;
use crate::error::Result;
use crate::sql::Dialect;
use crate::sql::masks::STRETCH_BYTES;
use crate::sql::token::TokenType;
use crate::sql::tokens::ColumnView;
use crate::support::const_table;
use crate::support::memory::Boxed;

/// The number of sentinels at each end, so that a rule can look around without a check.
pub(super) const EDGES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct QueryToken {
    pub start: u32,
    pub end: u32,
    pub kind: Kind,
}

impl QueryToken {
    #[inline(always)]
    pub fn place(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub(super) struct QueryTokens {
    /// Without comments and hints.
    pub all: Vec<QueryToken>,
    /// Room for the numbers of a stretch's words.
    words: Boxed<[u16; STRETCH_BYTES]>,
    /// A bit for each kind of word that was read, and for `QuotedName`, `Comparison` and `Hidden`.
    kinds: u64,
    semicolons: usize,
    /// The openers less the closers.
    depth: i64,
    /// The last token that was read, even if it has been dropped, is a dot or an `@`.
    is_after_dot: bool,
    pub is_broken: bool,
}

/// A stretch's tokens are counted by one addition each, in fields of 12 bits. `("a", "b");` adds up to
/// `2 * QUOTED_NAME + 1 * SEMICOLON + 0 * DEPTH`. `DEPTH` is at the top, so it may go below zero.
const SEMICOLON: i64 = 1;
const QUOTED_NAME: i64 = 1 << 12;
/// Or MySQL's `:=`.
const COMPARISON: i64 = 1 << 24;
/// A token that is illegal, or may be dropped.
const RARE: i64 = 1 << 36;
const DEPTH: i64 = 1 << 48;
const _: () = assert!(STRETCH_BYTES < 1 << 12);

/// What a type of token adds to `QueryTokens`.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Traits {
    counts: i64,
    /// These move the start and the end of an operator or a punctuation mark to offsets that no token
    /// has, so that it seems to touch none. They are 0 for other types.
    start_bias: u32,
    end_bias: u32,
    /// 1 for a word, and otherwise 0.
    is_word: u32,
    /// 0 for a dot or an `@`, after which a keyword is a name. Otherwise 1.
    allows_keyword: u32,
    kind: Kind,
}

static TRAITS: [Traits; 64] = const_table!(index in ..64 => {
    // Each type is from -64 to -1.
    let byte = index as u8 | 0xC0;
    let kind = Kind::of_type(byte);
    let counts = match kind {
        Kind::Semicolon => SEMICOLON,
        Kind::QuotedName => QUOTED_NAME,
        Kind::Comparison => COMPARISON,
        Kind::Opener => DEPTH,
        Kind::Closer => -DEPTH,
        Kind::Hidden | Kind::Dropped => RARE,
        _ if byte == TokenType::Assign.byte() => COMPARISON,
        _ if byte == TokenType::Data.byte() => RARE,
        _ => 0,
    };
    let is_symbol = (kind as u8 >= Kind::Closer as u8 && byte != TokenType::Other.byte()) as u32;
    let (is_word, allows_keyword) = (matches!(kind, Kind::Name) as u32, !matches!(kind, Kind::Dot) as u32);
    Traits { counts, start_bias: is_symbol << 31, end_bias: is_symbol << 30, is_word, allows_keyword, kind }
});

impl QueryTokens {
    pub fn new() -> Result<Self> {
        let words = Boxed::new(|| [0; _])?;
        Ok(Self {
            all: Vec::new(),
            words,
            kinds: 0,
            semicolons: 0,
            depth: 0,
            is_after_dot: false,
            is_broken: false,
        })
    }

    #[inline(always)]
    pub fn have(&self, kind: Kind) -> bool {
        self.kinds & kind.bit() != 0
    }

    /// The numbers of the tokens that are not sentinels.
    #[inline(always)]
    pub fn numbers(&self) -> Range<usize> {
        EDGES..self.all.len() - EDGES
    }

    #[inline(always)]
    pub fn of<'a>(&'a self, dialect: Dialect, bytes: &'a [u8]) -> Query<'a> {
        Query { dialect, bytes, tokens: &self.all }
    }

    #[inline(always)]
    pub fn are_balanced(&self) -> bool {
        self.depth == 0
    }

    #[inline(always)]
    pub fn have_inner_semicolon(&self) -> bool {
        let last = self.all[self.numbers().end - 1];
        self.semicolons > usize::from(last.kind == Kind::Semicolon)
    }

    /// Then call `add` for each stretch, and `finish`.
    #[inline(always)]
    pub fn start(&mut self) -> Result<()> {
        self.all.clear();
        self.all.try_reserve(2 * EDGES)?;
        self.all.extend_from_slice(&edges(0));
        (self.kinds, self.semicolons, self.depth, self.is_after_dot) = (0, 0, 0, false);
        Ok(())
    }

    /// False if no two of the stretch's tokens touch, apart from operators and punctuation. Few queries
    /// have such a pair.
    #[inline(never)]
    pub fn add(&mut self, copies: &Copies, columns: &ColumnView<'_>) -> Result<bool> {
        let first = self.all.len();
        self.all.try_reserve(columns.starts.len() + EDGES)?;
        let (counts, word_count, is_touching) = self.add_columns(columns);
        self.kinds |=
            look_up(copies.in_lower_case(), &self.words[..word_count], &mut self.all[first..]);
        let count = |unit: i64| (counts >> unit.ilog2() & 0xFFF) as usize;
        let bit_if_any = |unit, kind: Kind| u64::from(count(unit) > 0) << kind as u8;
        self.kinds |=
            bit_if_any(QUOTED_NAME, Kind::QuotedName) | bit_if_any(COMPARISON, Kind::Comparison);
        self.is_after_dot = self.all.last().is_some_and(|token| token.kind == Kind::Dot);
        self.semicolons += count(SEMICOLON);
        self.depth += counts >> DEPTH.ilog2();
        if count(RARE) > 0 {
            self.take_rare_tokens(copies.query(), first);
        }
        Ok(is_touching)
    }

    /// Gives the counts, the number of words, and whether any two tokens touch.
    #[inline(always)]
    fn add_columns(&mut self, columns: &ColumnView<'_>) -> (i64, usize, bool) {
        let mut allows_keyword = u32::from(!self.is_after_dot);
        let (mut counts, mut word_count, mut is_touching, mut last_end) = (0, 0, false, u32::MAX);
        let (words, origin) = (&mut *self.words, columns.offset as u32);
        let columns = columns.starts.iter().zip(columns.ends).zip(columns.types);
        self.all.extend(columns.enumerate().map(|(at, ((&start, &end), &kind))| {
            let (traits, start, end) =
                (&TRAITS[usize::from(kind % 64)], origin + start, origin + end);
            words[word_count as usize % STRETCH_BYTES] = at as u16;
            word_count += traits.is_word & allows_keyword;
            is_touching |= start + traits.start_bias == last_end;
            (last_end, allows_keyword) = (end + traits.end_bias, traits.allows_keyword);
            counts += traits.counts;
            QueryToken { start, end, kind: traits.kind }
        }));
        (counts, word_count as usize, is_touching)
    }

    /// From this token on: notes any illegal one, and drops hints, markers and blank lines after `COPY`.
    #[inline(never)]
    fn take_rare_tokens(&mut self, query: &[u8], first: usize) {
        let is_dropped = |token: &mut QueryToken| {
            self.kinds |= token.kind.bit();
            token.kind == Kind::Dropped
                || token.kind == Kind::Text && query[token.place()].trim_ascii().is_empty()
        };
        self.all.extract_if(first.., is_dropped).for_each(drop);
    }

    #[inline(always)]
    pub fn finish(&mut self, query_length: usize) {
        self.all.extend_from_slice(&edges(query_length));
        // So that the text starts with no space.
        self.all[EDGES - 1].end = self.all[EDGES].start;
    }

    pub fn hide(&mut self, numbers: Range<usize>) {
        self.all[numbers].iter_mut().for_each(|token| token.kind = Kind::Hidden);
    }

    /// Makes one hidden token of the query's text from this token to its end.
    pub fn hide_rest(&mut self, first: usize, query_length: usize) {
        self.all.truncate(first + 1);
        (self.all[first].end, self.all[first].kind) = (query_length as u32, Kind::Hidden);
        // The words that were read past here depend on where a stretch ended, and so must not count.
        let others = self.kinds & Kind::Comparison.bit();
        self.kinds = self.all.iter().fold(others, |kinds, token| kinds | token.kind.bit());
        self.finish(query_length);
    }
}

/// Gives the tokens of these numbers their words' kinds, and returns a bit for each kind. This has a
/// loop of its own, so that no branch depends on a token's type.
#[inline(never)]
fn look_up(lower: &[u8], numbers: &[u16], tokens: &mut [QueryToken]) -> u64 {
    numbers.iter().fold(0, |kinds, &at| {
        let token = &mut tokens[usize::from(at)];
        token.kind = Kind::of_word(lower, *token);
        kinds | token.kind.bit()
    })
}

#[inline(always)]
fn edges(at: usize) -> [QueryToken; EDGES] {
    [QueryToken { start: at as u32, end: at as u32, kind: Kind::Edge }; EDGES]
}
