//! The questions that rules ask about a token, and the edits that they make to it.

use std::cmp::Ordering;

use super::blocks::{BlockMasks, Mask};
use super::kind::{Kind, WORDS};
use super::query::Query;
use super::word_table::WordTable;
use crate::arch::BLOCK;
use crate::sql::words::{is, is_any};
use crate::sql::{Dialect, TokenType};
use crate::support::work;

/// A token, or one of the two *edges*, which stand before the first token and after the last. An edge
/// has no text and is its own neighbour, so a rule can look around without a check.
#[derive(Clone, Copy)]
pub(super) struct QueryToken<'a> {
    pub query: &'a Query<'a>,
    /// An offset in the query. The edges have `usize::MAX` and the query's length.
    pub start: usize,
}

impl<'a> QueryToken<'a> {
    #[inline(always)]
    pub fn is_edge(self) -> bool {
        self.start >= self.query.bytes.len()
    }

    /// The offset from which to search for a later token.
    #[inline(always)]
    pub fn past_start(self) -> usize {
        self.start.wrapping_add(1)
    }

    #[inline]
    pub fn next(self) -> Self {
        self.query.token_from(self.past_start())
    }

    #[inline]
    pub fn previous(self) -> Self {
        self.query.find_before(self.start, |block| block.starts.get())
    }

    #[inline(never)]
    pub fn ahead(self, count: usize) -> Self {
        (0..count).fold(self, |token, _| token.next())
    }

    #[inline(never)]
    pub fn back(self, count: usize) -> Self {
        (0..count).fold(self, |token, _| token.previous())
    }

    /// This token and the later ones before `end`.
    #[inline(always)]
    pub fn until(self, end: Self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(Some(self), |token| Some(token.next()))
            .take_while(move |&token| token < end)
    }

    /// This token and the earlier ones, from last to first.
    #[inline(always)]
    pub fn backwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |token| Some(token.previous()))
            .take_while(|token| !token.is_edge())
    }

    /// The offset after its last byte.
    #[inline]
    pub fn end(self) -> usize {
        self.query.find(self.past_start(), |block| block.ends.get()).start
    }

    #[inline]
    pub fn text(self) -> &'a [u8] {
        self.query.bytes.get(self.start..self.end()).unwrap_or_default()
    }

    /// Its length, or 64 and up if it is that long. Unlike `end`, this takes no longer for a long token.
    #[inline(always)]
    fn short_length(self) -> usize {
        let ends = |index: usize| self.query.blocks.get(index).map_or(0, |block| block.ends.get());
        let (index, bit) = (self.start / BLOCK, self.start % BLOCK);
        match ends(index) >> bit >> 1 {
            0 => BLOCK - bit + ends(index + 1).trailing_zeros() as usize,
            later => 1 + later.trailing_zeros() as usize,
        }
    }

    #[inline(always)]
    fn short_text(self) -> &'a [u8] {
        self.query
            .bytes
            .get(self.start..self.start.wrapping_add(self.short_length()))
            .unwrap_or_default()
    }

    /// Whether a mask has it.
    #[inline(always)]
    pub fn is_in(self, mask: impl Fn(&BlockMasks) -> &Mask) -> bool {
        let block = self.query.blocks.get(self.start / BLOCK);
        block.is_some_and(|block| mask(block).get() >> (self.start % BLOCK) & 1 == 1)
    }

    /// Whether the form has a `?` in its place.
    #[inline(always)]
    pub fn is_mark(self) -> bool {
        self.is_in(|block| &block.values) | self.is_in(|block| &block.marks)
    }

    /// Its kind, but `Name` for any word. That saves a look-up.
    #[inline(always)]
    pub fn rough_kind(self) -> Kind {
        work::count(1);
        let initial = self.query.initials.get(self.start);
        initial.map_or(Kind::Edge, |initial| self.query.kinds[usize::from(initial.get())])
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self.rough_kind() {
            Kind::Name => self.as_word_of(&WORDS),
            kind => kind,
        }
    }

    #[inline(always)]
    pub fn is_a(self, kind: Kind) -> bool {
        kind == if kind.is_word() { self.kind() } else { self.rough_kind() }
    }

    /// Its entry in a table. After a dot or an `@`, a word is a name, and has none.
    #[inline(always)]
    pub fn as_word_of<T: Copy>(self, table: &WordTable<T>) -> T {
        if self.is_in(|block| &block.words) { self.look_up(table) } else { table.other() }
    }

    /// The entry of its text in a table, whatever kind of token it is.
    #[inline(always)]
    pub fn look_up<T: Copy>(self, table: &WordTable<T>) -> T {
        let bytes = self.query.padded.get(self.start..).and_then(<[u8]>::first_chunk);
        bytes.map_or(table.other(), |bytes| table.find(bytes, self.short_length()))
    }

    #[inline(never)]
    pub fn look_up_apart<T: Copy>(self, table: &WordTable<T>) -> T {
        self.look_up(table)
    }

    /// Whether it is this word or symbol. After a dot or an `@`, any word is a name.
    #[inline]
    pub fn is(self, word: &str) -> bool {
        debug_assert!(!word.contains(' '));
        let first = self.query.bytes.get(self.start);
        first.is_some_and(|first| first | 0x20 == word.as_bytes()[0] | 0x20) && self.is_whole(word)
    }

    #[inline(never)]
    fn is_whole(self, word: &str) -> bool {
        is(self.short_text(), word) && !self.previous().is_a(Kind::Dot)
    }

    /// `is`, for words with spaces between them.
    #[inline(never)]
    pub fn is_any(self, words: &str) -> bool {
        is_any(self.short_text(), words) && !self.previous().is_a(Kind::Dot)
    }

    /// The next token, if this one is the word. Otherwise this one.
    #[inline]
    pub fn skip(self, word: &str) -> Self {
        if self.is(word) { self.next() } else { self }
    }

    /// Whether nothing stands between it and the next token.
    #[inline]
    pub fn touches_next(self) -> bool {
        !self.is_edge() && self.query.token(self.end()).is_in(|block| &block.starts)
    }

    pub fn is_keyword(self) -> bool {
        self.rough_kind().is_word() && self.query.keyword(self.text()).is_some()
    }

    /// Whether a name belongs to the string or integer after it: PostgreSQL's `N'text'`, and MySQL's
    /// `_utf8'text'` and `_binary 0xAB`.
    pub fn is_prefix(self) -> bool {
        let is_decimal = |next: Self| {
            next.is_a(Kind::Integer) && !matches!(next.text(), [b'0', b'x' | b'b', ..])
        };
        let may_be_prefix = match self.text() {
            [b'n' | b'N'] => self.touches_next(),
            name => name.starts_with(b"_") && self.query.dialect == Dialect::Mysql,
        };
        may_be_prefix && !is_decimal(self.next())
    }

    /// Gives `edit` its block and its bit.
    #[inline(always)]
    pub fn edit(self, edit: impl FnOnce(&BlockMasks, u64)) {
        if !self.is_edge() {
            edit(&self.query.blocks[self.start / BLOCK], 1 << (self.start % BLOCK));
        }
    }

    /// Makes it a value of this type. An illegal token is `Kind::Hidden`.
    pub fn make_value(self, kind: TokenType) {
        self.edit(|block, bit| {
            self.query.initials[self.start].set(kind.byte());
            block.remove_from_classes(bit);
            block.values.add(bit);
            block.value_cues.add(bit);
        });
        self.query.findings.has_value_cues.set(true);
    }

    pub fn hide(self) {
        self.make_value(TokenType::Illegal);
    }

    /// Hides each token from this one up to `end`.
    pub fn hide_until(self, end: Self) {
        self.until(end).for_each(Self::hide);
    }

    /// Makes one value of the tokens from this one through `last`. Its type draws no later token into it.
    pub fn make_one_value(self, last: Self) {
        if self != last {
            self.hide_as_one(last.end());
        }
        self.make_value(TokenType::Float);
    }

    /// Makes one hidden token of the text from this token up to an offset.
    #[inline(never)]
    pub fn hide_as_one(self, end: usize) {
        self.query.erase(self.start..end);
        self.query.blocks[end / BLOCK].ends.add(1 << (end % BLOCK));
        self.edit(|block, bit| block.starts.add(bit));
        self.hide();
    }
}

/// For tokens that start with an opener: its closer, if that is among them.
pub(super) fn closer_among<'a>(
    mut tokens: impl Iterator<Item = QueryToken<'a>>,
) -> Option<QueryToken<'a>> {
    let mut depth = 0;
    tokens.find(|token| {
        depth += token.rough_kind().nesting();
        depth == 0
    })
}

impl PartialEq for QueryToken<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start
    }
}

impl Eq for QueryToken<'_> {}

impl PartialOrd for QueryToken<'_> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for QueryToken<'_> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.past_start().cmp(&other.past_start())
    }
}
