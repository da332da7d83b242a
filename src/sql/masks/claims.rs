//! Finds the statements and lines that the lexer must read, for a client's or a server's sake.

use super::carries::{Shift, Sum};
use super::classes::Classes;
use crate::arch::{Block, Kernel, Wide};
use crate::byteset::ByteSet;
use crate::sql::dialect::classes::{Class, Mark};
use crate::sql::script::client::Claims;
use crate::sql::script::client::sqlite::may_be_go_line;
use crate::sql::script::heads::Heads;
use crate::support::bits::chosen;

/// Picks those of the `heads`, in the block at `base`, that start a claimed statement.
#[inline]
pub(super) fn claimed(claims: Claims, text: &[u8], base: usize, heads: u64) -> u64 {
    chosen(heads, |bit| {
        let head = &text[base + bit..];
        Heads::may_be_cut_short(head) || claims.may_claim(head)
    })
}

/// The bytes that may start `go` or `--`: any of their bytes, before another. That takes one look-up,
/// and little else has such a pair. `next` is the byte after the block, if it is known.
#[inline(always)]
pub(super) fn maybe_go_or_dashes<K: Kernel>(kernel: K, block: &Block, next: Option<u8>) -> u64 {
    static BYTES: ByteSet = ByteSet::new(b"gGoO-");
    let found = kernel.ascii_members(&BYTES, block);
    found & (found >> 1 | u64::from(next.is_none_or(|next| BYTES.contains(next))) << 63)
}

/// Finds the tokens that may be a line of `go` or `/`, by classes.
pub(super) struct GoLineSearch<W> {
    line_starts: Shift<W>,
    indents: Sum,
}

impl<W: Wide> GoLineSearch<W> {
    /// The text may start a line.
    #[inline(always)]
    pub fn new(none: W) -> Self {
        Self { line_starts: Shift(!none), indents: Sum::default() }
    }

    /// Gives each line's first byte past its indent, if that is an opener or starts a word of two letters.
    /// A byte that would lie in another block is taken to match.
    #[inline(always)]
    pub fn next(&mut self, classes: Classes<W>) -> W {
        // A byte-order mark and a vertical tab are `Rare`, and may be in an indent.
        let ([lf, cr], blanks) = (classes.line_breaks(), classes.pair(Class::Space));
        let firsts = self.indents.through(self.line_starts.after(lf | cr), blanks);
        let (letters, in_words) = (classes.are(Class::Letter), classes.in_words());
        let pairs = letters & !((!letters).pulled_back() | in_words.pulled_back().pulled_back());
        firsts & (pairs | classes.marked_elsewhere(Mark::Second))
    }
}

/// Picks those `candidates`, in the block at `base`, that may start a line of only `go` or `/`.
#[inline(always)]
pub(super) fn go_lines(text: &[u8], base: usize, candidates: u64) -> u64 {
    #[inline(never)]
    fn sifted(text: &[u8], base: usize, candidates: u64) -> u64 {
        chosen(candidates, |bit| base + bit < text.len() && may_be_go_line(text, base + bit))
    }
    if candidates == 0 { 0 } else { sifted(text, base, candidates) }
}
