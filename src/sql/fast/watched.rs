//! Finds the tokens that may bear on a mode from the middle of a statement.
//!
//! The words are `set_config` and `begin`. The classes of their letters pick out a few bytes, and
//! `is_watched_word` then looks at each.

use super::carries::Shift;
use super::claims::chosen;
use super::classes::Classes;
use crate::arch::Wide;
use crate::sql::dialect::classes::Class;
use crate::sql::server::is_watched_word;

/// The search for those words in a step, whose blocks all have classes.
pub(super) struct WordSearch<W>([Shift<W>; 8]);

impl<W: Wide> WordSearch<W> {
    #[inline(always)]
    pub fn new(none: W) -> Self {
        Self([Shift(none); _])
    }

    /// The bytes that may be the `f` of `set_config`, or the `n` of `begin`.
    ///
    /// ```text
    /// text      _       c    o  n  f         b           e  g  i  n
    /// class     Letter  Hex  .  N  Hex       Hex, start  E  .  .  N
    /// ```
    #[inline(always)]
    pub fn next(&mut self, classes: Classes<W>, starts: W) -> W {
        let [to_c, to_o, to_n, to_f, to_e, to_g, to_i, to_last] = &mut self.0;
        let (hex, n) = (classes.are(Class::HexLetter), classes.are(Class::N));
        let c = to_c.after(classes.are(Class::Letter)) & hex;
        let f = to_f.after(to_n.after(to_o.after(c)) & n) & hex;
        let e = to_e.after(starts & hex) & classes.are(Class::E);
        f | to_last.after(to_i.after(to_g.after(e))) & n
    }
}

/// Those of a block's `g`s that may be in one of the words. It is for a skim, which has no classes for
/// a block with no `g`. A class that lies before the block is taken to match.
///
/// ```text
/// text      n  f    i  g         b    e  g
/// class     N  Hex  .  .         Hex  E  .
/// ```
#[inline(always)]
pub(super) fn maybe_in_words(classes: Classes<u64>, gs: u64) -> u64 {
    let (hex, n, e) = (classes.are(Class::HexLetter), classes.are(Class::N), classes.are(Class::E));
    gs & (hex << 2 | 0b11) & (n << 3 | 0b111 | e << 1)
}

/// Those of some bytes of the block at `base` that are in a watched word.
#[inline(always)]
pub(super) fn in_words(text: &[u8], base: usize, candidates: u64, enclosed: u64) -> u64 {
    #[inline(never)]
    fn sifted(text: &[u8], base: usize, candidates: u64, enclosed: u64) -> u64 {
        chosen(candidates, |bit| is_watched_word(text, base + bit, enclosed >> bit & 1 == 1))
    }
    if candidates == 0 { 0 } else { sifted(text, base, candidates, enclosed) }
}
