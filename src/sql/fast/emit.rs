//! Writes the tokens that the masks mark. The kernel takes each type from the first byte and counts
//! columns in bytes, which is right for most tokens. Short loops then mend the others.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::group::Group;
use super::step::Blocks;
use crate::arch::{BLOCK, Kernel, Output, Span, Spans};
use crate::scan::position::{Lines, Position};
use crate::sql::dialect::Description;
use crate::sql::keywords::Keywords;
use crate::sql::plain::{Context, Reader, Scanned, is_one_name, scan};
use crate::sql::token::TokenType;
use crate::support::bits::{before_first, below, below_any, take_first, through_first};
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

/// Writes the tokens that start in `range`, and moves `position` from its start to the stop.
#[inline(always)]
pub(super) fn emit<K: Kernel, D: Description>(
    kernel: K,
    blocks: Blocks<'_>,
    groups: &[Group],
    range: Range<usize>,
    keywords: Option<&Keywords>,
    position: &mut Position,
    output: &mut Output<'_, Span>,
) -> Stop {
    let (text, address) = (blocks.text, blocks.text.as_ptr().expose_provenance());
    let (mut out, mut stop, mut limit) = (output.take(), Stop::Limit(range.end), range.end);
    let first_bit = (range.start % BLOCK) as u32;
    let mut wanted = !below(first_bit);
    let mut wanted_ends = wanted << 1;
    // As if the block's first bytes, which are not wanted, had a column each.
    let (mut line, mut column) =
        (position.line as u32, (position.column as u32).wrapping_sub(first_bit));
    // Whether the last token written still lacks its length.
    let mut is_open = false;

    for index in range.start / BLOCK.. {
        let (group, lane, base) =
            (&groups[index / Group::BLOCKS], index % Group::BLOCKS, index * BLOCK);
        let mut starts = group.starts.0[lane] & wanted;
        let is_last = (limit - base < BLOCK) | (starts.count_ones() as usize > out.room());
        let mut counted = !0;
        if is_last {
            rarely();
            starts &= below_any(limit - base);
            let left_over = (0..out.room().min(BLOCK))
                .fold(starts, |starts, _| starts & starts.wrapping_sub(1));
            if left_over != 0 {
                limit = base + left_over.trailing_zeros() as usize;
                stop = Stop::Full(limit);
            }
            counted = below_any(limit - base);
            (starts, wanted, wanted_ends) =
                (starts & counted, wanted & counted, wanted_ends & (counted << 1 | 1));
        }
        let ends = group.ends.0[lane] & wanted_ends;
        let lines = Lines {
            ends: group.line_ends.0[lane] & wanted,
            continuations: group.continuations.0[lane] & wanted,
        };

        let (first, first_new) = (out.len() - usize::from(is_open), out.len());
        if let Some(last) = out.filled().last_mut() {
            let length =
                (address + base + ends.trailing_zeros() as usize).wrapping_sub(last.address);
            last.length = select_unpredictable(is_open, length, last.length);
        }
        let own_ends = ends & ends.wrapping_sub(is_open.into());
        let block = blocks.get(index);
        let spans = Spans {
            block,
            starts,
            ends: own_ends,
            line_ends: lines.ends,
            address: address + base,
            line,
            column,
        };
        kernel.write_spans(spans, &D::TABLES.tags, &mut out);
        let tokens = out.filled();
        is_open = tokens.len() - first > ends.count_ones() as usize;

        let after = |bytes: u64| {
            let end = Position { line: 0, column: column.into() }.after(lines, bytes);
            (line.wrapping_add(end.line as u32), end.column as u32)
        };
        if lines.continuations != 0 {
            for token in &mut tokens[first_new..] {
                token.column = after(before_first(starts)).1;
                starts &= starts.wrapping_sub(1);
            }
        }
        (line, column) = after(counted);

        let mut others = group.others.0[lane] & wanted;
        while others != 0 {
            let token = &mut tokens[first + (ends & through_first(others)).count_ones() as usize];
            token.tag = OTHER_TYPES[usize::from(text[token.address - address]) % 128].tag();
            others &= others - 1;
        }
        let ending_at = |bit: u32| first + (ends & below(bit)).count_ones() as usize;
        if let Some(keywords) = keywords {
            let mut names = group.names.0[lane] & ends;
            while names != 0 {
                let token = &mut tokens[ending_at(take_first(&mut names))];
                token.tag.code = keywords.code_at(text, token.address - address, token.length);
            }
        }
        let mut checks = group.checks.0[lane] & ends;
        while checks != 0 {
            let index = ending_at(take_first(&mut checks));
            let token = &mut tokens[index];
            if !passes_check::<D>(&text[token.address - address..][..token.length], token) {
                *position = Position { line: token.line.into(), column: token.column.into() };
                let stop = Stop::Refused(token.address - address);
                out.truncate(index);
                *output = out;
                return stop;
            }
        }
        if is_last && limit - base < BLOCK {
            break;
        }
        (wanted, wanted_ends) = (!0, !0);
    }
    *position = Position { line: line.into(), column: column.into() };
    *output = out;
    stop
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
