//! One reading of a query, as rules see it: tokens that can be found by their masks, and edited.

use std::cell::Cell;
use std::ops::Range;

use super::blocks::{BlockMasks, Mask};
use super::classify::Findings;
use super::kind::{Kind, WORDS};
use super::token::QueryToken;
use super::word_table::WordTable;
use crate::arch::BLOCK;
use crate::dispatch::Backend;
use crate::sql::{Dialect, Keyword};
use crate::support::bits::{below, below_any, through_first};
use crate::support::work;

pub(super) struct Query<'a> {
    pub backend: Backend,
    pub dialect: Dialect,
    pub bytes: &'a [u8],
    /// The same, with spaces after it.
    pub padded: &'a [u8],
    /// As in a `Stretch`, and as long as `bytes`.
    pub initials: &'a [Cell<u8>],
    /// By a token's initial. Any word is a `Name` here.
    pub kinds: &'static [Kind; 256],
    /// They cover one byte more than the query, for the end of its last token.
    pub blocks: &'a [BlockMasks],
    pub findings: &'a Findings,
}

impl Query<'_> {
    #[inline(always)]
    pub fn token(&self, start: usize) -> QueryToken<'_> {
        QueryToken { query: self, start }
    }

    #[inline(always)]
    pub fn first(&self) -> QueryToken<'_> {
        self.token_from(0)
    }

    /// The first token from an offset on, or else the edge.
    #[inline(always)]
    pub fn token_from(&self, offset: usize) -> QueryToken<'_> {
        self.find(offset, |block| block.starts.get())
    }

    #[inline(always)]
    pub fn last(&self) -> QueryToken<'_> {
        self.edge().previous()
    }

    /// The edge after the last token.
    #[inline(always)]
    pub fn edge(&self) -> QueryToken<'_> {
        self.token(self.bytes.len())
    }

    #[inline(always)]
    pub fn tokens(&self) -> impl Iterator<Item = QueryToken<'_>> + Clone {
        self.first().until(self.edge())
    }

    /// The first token that a mask has from an offset on, or else the edge.
    #[inline(always)]
    pub fn find(&self, from: usize, mask: impl Fn(&BlockMasks) -> u64) -> QueryToken<'_> {
        let (mut index, mut wanted) = (from / BLOCK, !below(from as u32));
        while let Some(block) = self.blocks.get(index) {
            work::count(1);
            let bits = mask(block) & wanted;
            if bits != 0 {
                return self.token(index * BLOCK + bits.trailing_zeros() as usize);
            }
            (index, wanted) = (index + 1, !0);
        }
        self.edge()
    }

    /// The last token that a mask has before an offset, or else the edge before the first token.
    #[inline(always)]
    pub fn find_before(&self, end: usize, mask: impl Fn(&BlockMasks) -> u64) -> QueryToken<'_> {
        let (mut index, mut wanted) = (end / BLOCK, below(end as u32));
        while let Some(block) = self.blocks.get(index) {
            work::count(1);
            if let Some(bit) = (mask(block) & wanted).checked_ilog2() {
                return self.token(index * BLOCK + bit as usize);
            }
            (index, wanted) = (index.wrapping_sub(1), !0);
        }
        self.token(usize::MAX)
    }

    #[inline(always)]
    pub fn scan(&self) -> Scan<'_> {
        Scan { query: self, base: 0, block: &self.blocks[0], unread: !0 }
    }

    /// Each token that a mask has.
    #[inline(always)]
    pub fn each(&self, mask: impl Fn(&BlockMasks) -> u64) -> impl Iterator<Item = QueryToken<'_>> {
        let mut scan = self.scan();
        std::iter::from_fn(
            #[inline(always)]
            move || scan.next(&mask),
        )
    }

    /// Gives `edit` each block of a range, with the range's bytes in it.
    #[inline(always)]
    pub fn edit(&self, Range { start, end }: Range<usize>, edit: impl Fn(&BlockMasks, u64)) {
        let (mut bytes, blocks) = (!below(start as u32), start / BLOCK..end.div_ceil(BLOCK));
        for (block, index) in self.blocks[blocks.clone()].iter().zip(blocks) {
            work::count(1);
            edit(block, bytes & below_any(end - index * BLOCK));
            bytes = !0;
        }
    }

    /// Leaves a range out of the text and the form. Its tokens can still be found.
    #[inline(always)]
    pub fn drop(&self, range: Range<usize>) {
        self.edit(range, |block, bytes| block.dropped.add(bytes));
    }

    /// Removes the tokens that lie in a range.
    #[inline(never)]
    pub fn erase(&self, range: Range<usize>) {
        self.edit(range.start + 1..range.end + 1, |block, bytes| block.ends.remove(bytes));
        self.edit(range, |block, bytes| {
            block.starts.remove(bytes);
            block.remove_from_classes(bytes);
        });
    }

    /// Removes the tokens that have been dropped. The text's spaces are wrong after this.
    pub fn erase_dropped(&self) {
        let mut before = 0;
        for block in self.blocks {
            let dropped = block.dropped.get();
            block.ends.remove(dropped << 1 | before >> 63);
            if dropped != 0 {
                block.starts.remove(dropped);
                block.remove_from_classes(dropped);
            }
            before = dropped;
        }
    }

    /// From the place of a name that is one token.
    #[inline(always)]
    pub fn without_quotes(&self, name: Range<usize>) -> Range<usize> {
        let kind = self.kinds[usize::from(self.initials[name.start].get())];
        let quote = usize::from(kind == Kind::QuotedName);
        name.start + quote..name.end - quote
    }

    /// Lime has no keywords of its own, so its queries are judged by SQLite's.
    pub fn keyword(&self, word: &[u8]) -> Option<Keyword> {
        if self.dialect == Dialect::Lime { Dialect::Sqlite } else { self.dialect }.keyword(word)
    }

    #[inline(always)]
    pub fn has_quoted_names(&self) -> bool {
        self.blocks.iter().any(|block| block.quoted_names.get() != 0)
    }

    /// Whether a semicolon may have a token after it.
    #[inline(always)]
    pub fn has_inner_semicolon(&self) -> bool {
        match self.findings.semicolons {
            0 => false,
            1 => !self.last().is_a(Kind::Semicolon),
            _ => true,
        }
    }
}

/// Goes through a query's tokens from the first to the last.
pub(super) struct Scan<'a> {
    query: &'a Query<'a>,
    /// The current block, its offset, and its bytes that are still to come.
    block: &'a BlockMasks,
    base: usize,
    unread: u64,
}

impl<'a> Scan<'a> {
    /// The next token that a mask has. The mask is read anew at each step, so edits count.
    #[inline(always)]
    pub fn next(&mut self, mask: impl Fn(&BlockMasks) -> u64) -> Option<QueryToken<'a>> {
        loop {
            work::count(1);
            let bits = mask(self.block) & self.unread;
            if bits != 0 {
                self.unread = !through_first(bits);
                return Some(self.query.token(self.base + bits.trailing_zeros() as usize));
            }
            self.unread = 0;
            self.block = self.query.blocks.get(self.base / BLOCK + 1)?;
            (self.base, self.unread) = (self.base + BLOCK, !0);
        }
    }

    /// The offset of the next bit that a mask has, or `end` if that comes first. It looks no further.
    #[inline(always)]
    pub fn next_before(&mut self, end: usize, mask: impl Fn(&BlockMasks) -> u64) -> usize {
        let mut bits = mask(self.block) & self.unread;
        while bits == 0 && self.base + BLOCK < end {
            work::count(1);
            self.seek(self.base + BLOCK);
            bits = mask(self.block);
        }
        self.unread = !through_first(bits);
        end.min(self.base + bits.trailing_zeros() as usize)
    }

    /// Moves on to the end of the last token that was found.
    #[inline(always)]
    pub fn end(&mut self) -> usize {
        self.next_before(usize::MAX, |block| block.ends.get())
    }

    /// Goes on from an offset that is at most the query's length.
    #[inline(always)]
    pub fn seek(&mut self, offset: usize) {
        self.block = &self.query.blocks[offset / BLOCK];
        (self.base, self.unread) = (offset / BLOCK * BLOCK, !below(offset as u32));
    }

    /// Whether a mask has the last token that `next` gave.
    #[inline(always)]
    pub fn is_at(&self, mask: impl Fn(&BlockMasks) -> &Mask) -> bool {
        mask(self.block).get() & !self.unread & (self.unread >> 1 | 1 << 63) != 0
    }

    #[inline(always)]
    pub fn kind(&self, token: QueryToken<'_>) -> Kind {
        if self.is_at(|block| &block.words) {
            self.look_up(token, &WORDS)
        } else {
            token.rough_kind()
        }
    }

    /// `QueryToken::look_up` for that token, which is quicker since its block is at hand.
    #[inline(always)]
    pub fn look_up<T: Copy>(&self, token: QueryToken<'_>, table: &WordTable<T>) -> T {
        match self.block.ends.get() & self.unread {
            0 => token.look_up_apart(table),
            ends => {
                let bytes =
                    self.query.padded[token.start..].first_chunk().expect("the query is padded");
                table.find(bytes, self.base + ends.trailing_zeros() as usize - token.start)
            }
        }
    }
}
