//! Writes a run of tokens that need no rule, with no branch that depends on what they are.

use std::hint::select_unpredictable;

use super::copies::{Copies, WIDTH};
use super::kind::Kind::*;
use super::kind::any_of;
use super::tokens::Token;
use crate::arch::{Kernel, Routine};
use crate::dispatch::Backend;
use crate::support::const_table;

/// How much has been written.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub text: usize,
    pub form: usize,
}

/// A query's text and its form. Each has room for all of it, and `WIDTH` more.
pub(super) struct Output<'a> {
    pub backend: Backend,
    pub copies: &'a Copies,
    pub text: &'a mut [u8],
    pub form: &'a mut [u8],
    pub end: Mark,
}

pub(super) const LITERALS: u64 = any_of(&[Integer, Number, Text]);

/// What a kind of token does in a run.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Ways {
    bit: u64,
    /// The kinds that need a rule just after it, and just before it.
    stops_after: u64,
    stops_before: u64,
    is_hidden: bool,
    is_parameter: bool,
    /// All bits, unless its case is kept.
    lowering: u32,
    depth: i32,
}

static WAYS: [Ways; 64] = const_table!(kind in ..64 => {
    let bit = 1_u64.unbounded_shl(kind as u32);
    let is_hidden = bit & (LITERALS | Boolean.bit()) != 0;
    Ways {
        bit,
        stops_after: match bit {
            _ if bit & any_of(&[In, Array, TypeName, TypeOrFunction]) != 0 => Opener.bit(),
            _ if bit & any_of(&[Is, Not]) != 0 => Boolean.bit(),
            _ => 0,
        },
        stops_before: match bit {
            _ if bit == Text.bit() => any_of(&[Name, Text]),
            _ if bit == Integer.bit() => Name.bit(),
            _ if bit == Hidden.bit() => !0,
            _ if bit & any_of(&[Opener, Row]) != 0 => any_of(&[Values, Value]),
            _ => 0,
        } | any_of(&[Edge, Hidden, Sign, By]),
        is_hidden,
        is_parameter: bit == Parameter.bit(),
        lowering: if bit == QuotedName.bit() { 0 } else { !0 },
        depth: (bit == Opener.bit()) as i32 - (bit == Closer.bit()) as i32,
    }
});

/// With AVX2, a token is copied by one load and one store.
struct Run;

impl Routine<(&mut Output<'_>, &mut i32), (&[Token], u64)> for Run {
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(
        _: K,
        (out, depth): (&mut Output<'_>, &mut i32),
        (tokens, stops): (&[Token], u64),
    ) -> usize {
        out.write_run(tokens, stops, depth)
    }
}

impl Output<'_> {
    /// Writes from the second token on, and gives how many it took. It stops before the last, before a
    /// kind in `stops`, and before a closer that `depth` has no opener for.
    #[inline(always)]
    pub fn run(&mut self, tokens: &[Token], stops: u64, depth: &mut i32) -> usize {
        self.backend.run_in_general_registers::<Run, _, _>((self, depth), (tokens, stops))
    }

    #[inline(always)]
    fn write_run(&mut self, tokens: &[Token], stops: u64, depth: &mut i32) -> usize {
        let Copies { bytes, mark, lower, .. } = self.copies;
        let (text_out, form_out, bytes) = (&mut *self.text, &mut *self.form, &bytes[..]);
        // With 32 bits, a place plus `WIDTH` cannot overflow, which halves the checks.
        let (mark, lower) = (*mark as u32, *lower as u32);
        let (mut text, mut form) = (self.end.text as u32, self.end.form as u32);
        let (mut rest, mut open) = (tokens, *depth);
        let ways_of = |token: &Token| &WAYS[token.kind as usize];
        while let [before, token, next, ..] = rest {
            let (ways, gap) = (ways_of(token), usize::from(before.end < token.start));
            let whole = (token.start, token.end - token.start);
            let (from, length) = select_unpredictable(ways.is_hidden, (mark, 1), whole);
            let stops = stops | ways_of(before).stops_after | ways_of(next).stops_before;
            if stops & ways.bit != 0 || length > WIDTH as u32 || open + ways.depth < 0 {
                break;
            }
            let out = &mut text_out[text as usize..text as usize + WIDTH + 1];
            out[0] = b' ';
            out[gap..][..WIDTH].copy_from_slice(&bytes[from as usize..from as usize + WIDTH]);
            text += gap as u32 + length;

            let (from, length) = select_unpredictable(ways.is_parameter, (mark, 1), (from, length));
            let from = (from + (lower & ways.lowering)) as usize;
            let out = &mut form_out[form as usize..form as usize + WIDTH + 1];
            out[0] = b' ';
            out[1..].copy_from_slice(&bytes[from..from + WIDTH]);
            (form, open, rest) = (form + 1 + length, open + ways.depth, &rest[1..]);
        }
        (self.end, *depth) = (Mark { text: text as usize, form: form as usize }, open);
        tokens.len() - rest.len()
    }
}
