//! Writes a run of tokens that need no rule, with no branch that depends on what they are.

use std::hint::select_unpredictable;

use super::copies::{Copies, WIDTH};
use super::kind::Kind::*;
use super::kind::any_of;
use super::tokens::QueryToken;
use crate::support::{const_table, rarely};

/// How much has been written.
#[derive(Clone, Copy, Default)]
pub(super) struct Lengths {
    pub text: usize,
    pub form: usize,
}

/// A query's text and its form. Each has room for the tokens at hand, and `WIDTH` more.
pub(super) struct TextAndForm<'a> {
    pub copies: &'a Copies,
    pub text: &'a mut [u8],
    pub form: &'a mut [u8],
    pub end: Lengths,
}

pub(super) const LITERALS: u64 = any_of(&[Integer, Number, Text]);

/// What each kind of token does in a run. With an array for each field, one instruction reads any.
struct Ways {
    bit: [u64; 64],
    /// The kinds that need a rule just after it, and just before it.
    stops_after: [u64; 64],
    stops_before: [u64; 64],
    is_hidden: [bool; 64],
    is_mark_in_form: [bool; 64],
    /// All bits, unless its case is kept.
    lowering: [u32; 64],
    depth: [i32; 64],
}

const fn is(kind: usize, kinds: u64) -> bool {
    kinds.unbounded_shr(kind as u32) & 1 == 1
}

static WAYS: Ways = Ways {
    bit: const_table!(kind in ..64 => 1_u64.unbounded_shl(kind as u32)),
    stops_after: const_table!(kind in ..64 => match () {
        _ if is(kind, any_of(&[In, Array, TypeName, TypeOrFunction])) => Opener.bit(),
        _ if is(kind, any_of(&[Is, Not])) => Boolean.bit(),
        _ => 0,
    }),
    stops_before: const_table!(kind in ..64 => match () {
        _ if is(kind, Text.bit()) => any_of(&[Name, Text]),
        _ if is(kind, Integer.bit()) => Name.bit(),
        _ if is(kind, Hidden.bit()) => !0,
        _ if is(kind, any_of(&[Opener, Row])) => any_of(&[Values, Value]),
        _ => 0,
    } | any_of(&[Edge, Hidden, Sign, By])),
    is_hidden: const_table!(kind in ..64 => is(kind, LITERALS | Boolean.bit())),
    is_mark_in_form: const_table!(kind in ..64 => is(kind, LITERALS | any_of(&[Boolean, Parameter]))),
    lowering: const_table!(kind in ..64 => if is(kind, QuotedName.bit()) { 0 } else { !0 }),
    depth: const_table!(kind in ..64 => is(kind, Opener.bit()) as i32 - is(kind, Closer.bit()) as i32),
};

impl TextAndForm<'_> {
    /// Writes from the second token on, and gives how many it took. It stops before the last, before a
    /// kind in `stops`, and before a closer that `depth` has no opener for.
    #[inline(never)]
    pub fn run(&mut self, tokens: &[QueryToken], stops: u64, depth: &mut i32) -> usize {
        let Copies { bytes, mark, lower, .. } = self.copies;
        let (text_out, form_out, bytes) = (&mut *self.text, &mut *self.form, &bytes[..]);
        // With 32 bits, a place plus `WIDTH` cannot overflow, which halves the checks.
        let (mark, lower) = (*mark as u32, *lower as u32);
        let (mut text, mut form) = (self.end.text as u32, self.end.form as u32);
        let (mut rest, mut open) = (tokens, *depth);
        while let [before, token, next, ..] = rest {
            let (kind, gap) = (token.kind as usize, usize::from(before.end < token.start));
            let whole = (token.start, token.end - token.start);
            let (from, length) = select_unpredictable(WAYS.is_hidden[kind], (mark, 1), whole);
            let stops = stops
                | WAYS.stops_after[before.kind as usize]
                | WAYS.stops_before[next.kind as usize];
            if stops & WAYS.bit[kind] != 0 || length > WIDTH as u32 || open + WAYS.depth[kind] < 0 {
                break;
            }
            let out = &mut text_out[text as usize..text as usize + WIDTH + 1];
            out[0] = b' ';
            copy(&bytes[from as usize..from as usize + WIDTH], &mut out[gap..], length);
            text += gap as u32 + length;

            let (from, length) = select_unpredictable(WAYS.is_mark_in_form[kind], (mark, 1), whole);
            let from = (from + (lower & WAYS.lowering[kind])) as usize;
            let out = &mut form_out[form as usize..form as usize + WIDTH + 1];
            out[0] = b' ';
            copy(&bytes[from..from + WIDTH], &mut out[1..], length);
            (form, open, rest) = (form + 1 + length, open + WAYS.depth[kind], &rest[1..]);
        }
        (self.end, *depth) = (Lengths { text: text as usize, form: form as usize }, open);
        tokens.len() - rest.len()
    }
}

/// Each slice has `WIDTH` bytes. Few tokens need the second half.
#[inline(always)]
fn copy(from: &[u8], to: &mut [u8], length: u32) {
    const HALF: usize = WIDTH / 2;
    to[..HALF].copy_from_slice(&from[..HALF]);
    if length > HALF as u32 {
        rarely();
        to[HALF..WIDTH].copy_from_slice(&from[HALF..WIDTH]);
    }
}
