//! Finds the places that a client or a server may want the plain path to see.

use crate::arch::{Block, Kernel, Rows};
use crate::byteset::ByteSet;
use crate::sql::client::Claims;
use crate::sql::client::sqlite::may_be_go_line;
use crate::sql::server::{Watched, may_end_watched_word};
use crate::sql::token::TokenType;
use crate::support::bits::take_first;

/// Those of the statements that start in the block at `base`.
#[inline]
pub(super) fn claimed(claims: Claims, text: &[u8], base: usize, heads: u64) -> u64 {
    chosen(heads, |bit| claims.may_claim(&text[base + bit..]))
}

/// For all tokens of a whole input, which has this many semicolons.
#[inline(always)]
pub(super) fn has_claimed_statement(
    claims: Claims,
    text: &[u8],
    rows: Rows<'_>,
    semicolons: u32,
) -> bool {
    const SEMICOLON: u8 = TokenType::Semicolon.byte();
    const COMMENT: u8 = TokenType::Comment.byte();
    #[inline(never)]
    fn among_several(claims: Claims, text: &[u8], rows: Rows<'_>) -> bool {
        let watches_words = claims.server.is_some_and(|server| server.watched == Watched::Words);
        let mut is_fresh = true;
        let tokens = rows.types.iter().zip(rows.starts).zip(rows.ends);
        tokens.filter(|((kind, _), _)| **kind != COMMENT).any(|((&kind, &start), &end)| {
            let word_end = end as usize - usize::from(kind == TokenType::DquoteId.byte());
            std::mem::replace(&mut is_fresh, kind == SEMICOLON)
                && claims.may_claim(&text[start as usize..])
                || watches_words && may_end_watched_word(text, word_end, false)
        })
    }
    let (Some(&first), Some(&last)) = (rows.types.first(), rows.types.last()) else { return false };
    if first == COMMENT || semicolons > u32::from(last == SEMICOLON) {
        return among_several(claims, text, rows);
    }
    claims.may_claim_alone(&text[rows.starts[0] as usize..])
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
