//! Finds the places that a client or a server may want the plain path to see.

use std::iter::successors;

use super::stretch::Stretch;
use crate::arch::{BLOCK, Block, Kernel};
use crate::byteset::ByteSet;
use crate::sql::script::client::Claims;
use crate::sql::script::client::sqlite::may_be_go_line;
use crate::sql::script::server::{Watched, may_end_watched_word};
use crate::sql::token::TokenType;
use crate::support::bits::take_first;

/// Those of the statements that start in the block at `base`.
#[inline]
pub(super) fn claimed(claims: Claims, text: &[u8], base: usize, heads: u64) -> u64 {
    chosen(heads, |bit| claims.may_claim(&text[base + bit..]))
}

/// For a whole input, which has this many semicolons.
#[inline(always)]
pub(super) fn needs_lexer(claims: Claims, stretch: Stretch<'_>, semicolons: u32) -> bool {
    const SEMICOLON: u8 = TokenType::Semicolon.byte();
    const COMMENT: u8 = TokenType::Comment.byte();
    #[inline(never)]
    fn among_several(claims: Claims, stretch: Stretch<'_>) -> bool {
        let watches_words = claims.server.is_some_and(|server| server.watched == Watched::Words);
        let (text, mut is_fresh) = (stretch.text, true);
        let tokens = successors(stretch.token_from(0), |token| stretch.token_from(token.end));
        tokens.filter(|token| stretch.initial(token.start) != COMMENT).any(|token| {
            let kind = stretch.initial(token.start);
            let word_end = token.end - usize::from(kind == TokenType::DquoteId.byte());
            std::mem::replace(&mut is_fresh, kind == SEMICOLON)
                && claims.may_claim(&text[token.start..])
                || watches_words && may_end_watched_word(text, word_end, false)
        })
    }
    let first = stretch.starts[0].trailing_zeros() as usize;
    let is_terminated = stretch.text.trim_ascii_end().ends_with(b";");
    // A semicolon that ends the text may also be the last byte of a comment.
    let is_alone = semicolons == 0
        || semicolons == 1 && is_terminated && {
            let last = stretch.text.trim_ascii_end().len() - 1;
            stretch.starts[last / BLOCK] >> (last % BLOCK) & 1 == 1
        };
    if is_alone && first < BLOCK && stretch.initials[first] != COMMENT {
        claims.may_claim_alone(&stretch.text[first..])
    } else {
        among_several(claims, stretch)
    }
}

/// The bytes that may start `go` or `--`: any of their bytes, before another. That takes one look-up,
/// and little else has such a pair. `next` is the byte after the block, if it is known.
#[inline(always)]
pub(super) fn maybe_go_or_dashes<K: Kernel>(kernel: K, block: &Block, next: Option<u8>) -> u64 {
    static BYTES: ByteSet = ByteSet::new(b"gGoO-");
    let found = kernel.ascii_members(&BYTES, block);
    found & (found >> 1 | u64::from(next.is_none_or(|next| BYTES.contains(next))) << 63)
}

/// Those of some bytes of the block at `base` that may start a line of only `go` or `/`.
#[inline(always)]
pub(super) fn go_lines(text: &[u8], base: usize, candidates: u64) -> u64 {
    #[inline(never)]
    fn sifted(text: &[u8], base: usize, candidates: u64) -> u64 {
        chosen(candidates, |bit| base + bit < text.len() && may_be_go_line(text, base + bit))
    }
    if candidates == 0 { 0 } else { sifted(text, base, candidates) }
}

#[inline(always)]
pub(super) fn chosen(mut bits: u64, is_chosen: impl Fn(usize) -> bool) -> u64 {
    let mut found = 0;
    while bits != 0 {
        let bit = take_first(&mut bits);
        found |= u64::from(is_chosen(bit as usize)) << bit;
    }
    found
}
