//! Writes the tokens that the masks mark, two blocks at a time. The kernel takes each type from the
//! first byte and counts columns in bytes, which is right for most tokens. Short loops then mend
//! the others.

use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::ops::Range;

use super::group::Group;
use super::step::Blocks;
use crate::arch::{Kernel, Output, Routine, SPANNED, Span, Spans, Words};
use crate::scan::position::{Lines, Position};
use crate::sql::dialect::Description;
use crate::sql::plain::{Context, Reader, Scanned, is_one_name, scan};
use crate::sql::token::TokenType;
use crate::support::bits::{before_first, below, count, joined, take_first, through_first};
use crate::support::{const_table, rarely};

/// Why writing stopped, and at the start of which token.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    Limit(usize),
    Full(usize),
    /// That token failed its check.
    Refused(usize),
}

/// By its first byte, the type of a token that is marked in `Group::others`.
const OTHER_TYPES: [TokenType; 128] = const_table!(byte in ..128 => match byte as u8 {
    b'.' | b'0'..=b'9' => TokenType::Float,
    b'x' | b'X' => TokenType::Blob,
    b'-' | b'/' | b'#' => TokenType::Comment,
    _ => TokenType::String,
});

/// The tokens that start in `range`. `position` moves from its start to where writing stops.
pub(super) struct Marked<'a> {
    pub blocks: Blocks<'a>,
    pub groups: &'a [Group],
    pub range: Range<usize>,
    pub position: &'a mut Position,
}

/// The bits of two blocks that are under a place, which may be past them.
#[inline(always)]
fn below_in_pair(place: usize) -> [u64; 2] {
    static BITS: [[u64; 2]; SPANNED + 1] = const_table!(place in ..129 => {
        let bits = !u128::MAX.unbounded_shl(place as u32);
        [bits as u64, (bits >> 64) as u64]
    });
    BITS[place.min(SPANNED)]
}

#[inline(always)]
fn and([a, b]: [u64; 2], [c, d]: [u64; 2]) -> [u64; 2] {
    [a & c, b & d]
}

pub(super) struct Emit<D>(PhantomData<D>);

impl<D: Description> Routine<Marked<'_>, &mut Output<'_, Span>> for Emit<D> {
    type Output = Stop;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, marked: Marked<'_>, output: &mut Output<'_, Span>) -> Stop {
        let Marked { blocks, groups, range, position } = marked;
        let (text, address) = (blocks.text, blocks.text.as_ptr().expose_provenance());
        let (mut out, mut stop, mut limit) = (output.take(), Stop::Limit(range.end), range.end);
        let skipped = range.start % SPANNED;
        // As if the bytes before the range had a column each.
        let (mut line, mut column) =
            (position.line as u32, (position.column as u32).wrapping_sub(skipped as u32));
        // Whether the last token written still lacks its length.
        let mut is_open = false;

        for base in (range.start - skipped..).step_by(SPANNED) {
            let group = &groups[base / Group::BYTES];
            let pair = |words: &Words| words.0.as_chunks::<2>().0[base % Group::BYTES / SPANNED];
            let (mut starts, mut ends, mut others) =
                (pair(&group.starts), pair(&group.ends), pair(&group.others));
            let (mut line_ends, mut continuations) =
                (pair(&group.line_ends), pair(&group.continuations));
            let mut started = count(starts);
            if (base <= range.start) | (limit - base < SPANNED) | (started > out.room()) {
                rarely();
                let from = range.start.saturating_sub(base);
                let mut wanted = below_in_pair(from).map(|bits| !bits);
                starts = and(and(starts, wanted), below_in_pair(limit - base));
                if count(starts) > out.room() {
                    let left_over =
                        (0..out.room()).fold(joined(starts), |starts, _| starts & (starts - 1));
                    limit = base + left_over.trailing_zeros() as usize;
                    stop = Stop::Full(limit);
                }
                wanted = and(wanted, below_in_pair(limit - base));
                let after_first =
                    below_in_pair(from + usize::from(base <= range.start)).map(|bits| !bits);
                ends = and(and(ends, after_first), below_in_pair(limit - base + 1));
                [starts, others, line_ends, continuations] =
                    [starts, others, line_ends, continuations].map(|mask| and(mask, wanted));
                started = count(starts);
            }

            let (first, first_new) = (out.len() - usize::from(is_open), out.len());
            if let Some(last) = out.filled().last_mut() {
                let length = (address + base + joined(ends).trailing_zeros() as usize)
                    .wrapping_sub(last.address);
                last.length = select_unpredictable(is_open, length, last.length);
            }
            let spans = Spans {
                bytes: blocks.pair(base / SPANNED),
                starts,
                ends,
                line_ends,
                address: address + base,
                line,
                column,
            };
            kernel.write_spans(spans, &D::TABLES.tags, &mut out);
            let tokens = out.filled();
            is_open = tokens.len() - first > count(ends);

            if continuations[0] | continuations[1] == 0 {
                // The column that the last byte has, or would have had.
                let last = select_unpredictable(
                    line_ends[0] | line_ends[1] == 0,
                    column.wrapping_add(127),
                    joined(line_ends).leading_zeros(),
                );
                (line, column) = (line.wrapping_add(count(line_ends) as u32), last.wrapping_add(1));
            } else {
                column = count_characters(
                    &mut tokens[first_new..],
                    starts,
                    line_ends,
                    continuations,
                    column,
                );
                line = line.wrapping_add(count(line_ends) as u32);
            }

            let checks = and(pair(&group.checks), ends);
            if (others[0] | others[1] | checks[0] | checks[1] != 0)
                && let Some(index) = mend::<D>(text, &mut tokens[first..], ends, others, checks)
            {
                let token = tokens[first + index];
                (line, column, stop) =
                    (token.line, token.column, Stop::Refused(token.address - address));
                out.truncate(first + index);
                break;
            }
            if limit - base < SPANNED {
                // The bytes past the limit were counted as a column each.
                column = column.wrapping_sub((base + SPANNED - limit) as u32);
                break;
            }
        }
        *position = Position { line: line.into(), column: column.into() };
        *output = out;
        stop
    }
}

/// Sets columns where not every byte has one. It gives the column after the two blocks.
#[inline(always)]
fn count_characters(
    tokens: &mut [Span],
    mut starts: [u64; 2],
    line_ends: [u64; 2],
    continuations: [u64; 2],
    mut column: u32,
) -> u32 {
    let mut tokens = tokens.iter_mut();
    for half in 0..2 {
        let lines = Lines { ends: line_ends[half], continuations: continuations[half] };
        let after =
            |bytes| Position { line: 0, column: column.into() }.after(lines, bytes).column as u32;
        while starts[half] != 0
            && let Some(token) = tokens.next()
        {
            token.column = after(before_first(starts[half]));
            take_first(&mut starts[half]);
        }
        column = after(!0);
    }
    column
}

/// Gives marked tokens their types. The first of `ends` is the first token's. If one fails its
/// check, this stops there and gives its index.
#[inline(always)]
fn mend<D: Description>(
    text: &[u8],
    tokens: &mut [Span],
    ends: [u64; 2],
    mut others: [u64; 2],
    mut checks: [u64; 2],
) -> Option<usize> {
    let start_of = |token: &Span| token.address.wrapping_sub(text.as_ptr().addr());
    for half in 0..2 {
        let first = if half == 0 { 0 } else { ends[0].count_ones() as usize };
        while others[half] != 0 {
            let token = &mut tokens
                [first + (ends[half] & through_first(others[half])).count_ones() as usize];
            token.tag = OTHER_TYPES[usize::from(text[start_of(token)]) % 128].tag();
            take_first(&mut others[half]);
        }
        while checks[half] != 0 {
            let index =
                first + (ends[half] & below(take_first(&mut checks[half]))).count_ones() as usize;
            let token = &mut tokens[index];
            if !passes_check::<D>(&text[start_of(token)..][..token.length], token) {
                return Some(index);
            }
        }
    }
    None
}

/// Whether a run of operators, or a word that is not ASCII, is one token. The run gets its type.
#[inline(always)]
fn passes_check<D: Description>(text: &[u8], token: &mut Span) -> bool {
    if D::TABLES.is_in_names[usize::from(text[0])] || !text[0].is_ascii() {
        return is_one_name::<D>(text);
    }
    match D::TABLES.long_operators.find(text) {
        Some(kind) => token.tag = kind.tag(),
        None if D::RULES.operator_bytes.is_empty() => return false,
        None => return is_one_run::<D>(text, token),
    }
    true
}

#[inline(never)]
fn is_one_run<D: Description>(text: &[u8], token: &mut Span) -> bool {
    match scan::<D>(&Reader::new(text), 0, &mut Context::None) {
        Scanned::Narrow(tag, end) if end == text.len() => token.tag = tag,
        _ => return false,
    }
    true
}
