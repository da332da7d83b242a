//! Finds the words that may bear on a mode from the middle of a statement: `set_config` and `begin`.
//!
//! A few of their letters pick out some candidates, and `may_end_watched_word` then looks at each. A
//! letter that would lie in another block is taken to match.

use super::classes::Classes;
use crate::arch::{Block, Kernel};
use crate::byteset::ByteSet;
use crate::sql::dialect::classes::Class;
use crate::sql::script::server::may_end_watched_word;
use crate::support::bits::chosen;

/// For a stretch, which has each block's classes and tokens.
///
/// ```text
/// text      e  t  _  c    o  n  f    i  g             b           e  g  i  n
/// class     E  .  .  Hex  .  N  Hex  .  .  end        Hex, start  E  .  .  N  end
/// result    .  .  .  .    .  1  .    .  .             .           1  .  .  .
/// ```
#[inline(always)]
pub(super) fn search_by_classes(classes: Classes<u64>, starts: u64, ends: u64) -> u64 {
    let before = |mask: u64, bytes: u32| !(!mask << bytes);
    let after = |mask: u64, bytes: u32| !(!mask >> bytes);
    let (hex, e, n) = (classes.are(Class::HexLetter), classes.are(Class::E), classes.are(Class::N));
    // A quoted name ends a byte later.
    let is_near_end = after(ends, 4) | after(ends, 5);
    let config = before(e, 5) & before(hex, 2) & n & after(hex, 1);
    let begin = before(starts & hex, 1) & e & after(n, 3);
    (config | begin) & is_near_end
}

/// The distances from a candidate of `search_by_classes` to its word's end.
pub(super) const BY_CLASSES: &[usize] = &[4];

/// For a skim, which has no classes for most blocks. Gives the block's `g`s, which are among its `stops`,
/// and as candidates those of `fig` and `beg`.
#[inline(always)]
pub(super) fn search_by_letter<K: Kernel>(kernel: K, block: &Block, stops: u64) -> [u64; 2] {
    static GS: ByteSet = ByteSet::new(b"gG");
    static TWO_BEFORE: ByteSet = ByteSet::new(b"fFbB");
    // Without vectors, two more look-ups of each byte would slow a skim by a tenth.
    if !K::HAS_VECTOR_SETS {
        let gs = chosen(stops, |at| GS.contains(block[at]));
        return [gs, chosen(gs, |at| at < 2 || TWO_BEFORE.contains(block[at - 2]))];
    }
    let gs = kernel.ascii_members(&GS, block);
    [gs, gs & (kernel.ascii_members(&TWO_BEFORE, block) << 2 | 0b11)]
}

/// The same for `search_by_letter`.
pub(super) const BY_LETTER: &[usize] = &[1, 3];

/// Picks the candidates of the block at `base` that are in a watched word, which ends at one of these
/// `distances` from them.
#[inline(always)]
pub(super) fn in_words(
    text: &[u8],
    base: usize,
    candidates: u64,
    enclosed: u64,
    distances: &[usize],
) -> u64 {
    chosen(candidates, |bit| {
        let is_enclosed = enclosed >> bit & 1 == 1;
        distances
            .iter()
            .any(|distance| may_end_watched_word(text, base + bit + distance, is_enclosed))
    })
}
