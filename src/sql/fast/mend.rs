//! The kernel takes each type from the first byte, counts columns in bytes, and looks only a block
//! ahead for an end. That is right for most tokens. Short loops here mend the others.

use super::masks::Masks;
use crate::arch::{BLOCK, SPANNED, Span, Words};
use crate::sql::dialect::Description;
use crate::sql::plain::{Context, Reader, Scanned, is_one_name, scan};
use crate::sql::token::TokenType;
use crate::support::bits::{before_first, joined, take_first, through_first};
use crate::support::const_table;

/// For each block, the index that its first token has or would have. It wraps around.
pub(super) type Ranks = [u32; Words::BLOCKS];

/// By its first byte, the type of a token that is marked in `Bounds::others`.
const OTHER_TYPES: [TokenType; 128] = const_table!(byte in ..128 => match byte as u8 {
    b'.' | b'0'..=b'9' => TokenType::Float,
    b'x' | b'X' => TokenType::Blob,
    b'-' | b'/' | b'#' => TokenType::Comment,
    _ => TokenType::String,
});

const EVEN_BLOCKS: u32 = 0x5555_5555;

/// Some of a step's tokens. Marks for any others are passed over.
pub(super) struct Written<'a> {
    pub text: &'a [u8],
    pub masks: &'a Masks,
    pub ranks: &'a Ranks,
    pub tokens: &'a mut [Span],
}

impl Written<'_> {
    /// The tokens lie in `blocks`. If one fails its check, this gives its index.
    #[inline(always)]
    pub fn mend<D: Description>(mut self, blocks: u32) -> Option<usize> {
        let occupied = self.masks.occupied;
        let mut endless = u64::from(!occupied.ends & blocks & blocks << 1 & EVEN_BLOCKS);
        while endless != 0 {
            self.find_end(take_first(&mut endless) as usize, occupied.ends);
        }
        let continuations = occupied.continuations | occupied.continuations >> 1;
        let mut pairs = u64::from(continuations & (blocks | blocks >> 1) & EVEN_BLOCKS);
        while pairs != 0 {
            self.count_characters(take_first(&mut pairs) as usize);
        }
        let mut with_others = u64::from(occupied.others & blocks);
        while with_others != 0 {
            self.change_types(take_first(&mut with_others) as usize);
        }
        let mut with_checks = u64::from(occupied.checks & blocks);
        while with_checks != 0 {
            if let Some(index) = self.check::<D>(take_first(&mut with_checks) as usize) {
                return Some(index);
            }
        }
        None
    }

    /// The index of the last token that starts in these first bytes of a block, or before them.
    #[inline(always)]
    fn index(&self, block: usize, bytes: u64) -> usize {
        let starts = self.masks.starts.at(block) & bytes;
        self.ranks[block % self.ranks.len()].wrapping_add(starts.count_ones()).wrapping_sub(1)
            as usize
    }

    /// For a token that runs through all of `block`, and was taken to end with it.
    #[inline(always)]
    fn find_end(&mut self, block: usize, with_ends: u32) {
        let (index, address) = (self.index(block, 0), self.text.as_ptr().addr());
        if let Some(token) = self.tokens.get_mut(index)
            && token.address + token.length == address + (block + 1) * BLOCK
        {
            let last = block + (with_ends >> block).trailing_zeros() as usize;
            let end = last * BLOCK + self.masks.ends.at(last).trailing_zeros() as usize;
            token.length = address + end - token.address;
        }
    }

    /// Takes continuation bytes off the columns in the pair that starts with `block`. A carry finds
    /// the rest of each line that has one.
    #[inline(always)]
    fn count_characters(&mut self, block: usize) {
        let masks = self.masks;
        let starts = *masks.starts.around::<2>(block);
        let line_ends = *masks.line_ends.around(block);
        let continuations = *masks.continuations.around(block);
        let within_lines = !joined(line_ends);
        let rests =
            within_lines.wrapping_add(joined(continuations)) ^ within_lines | joined(continuations);
        let mut earlier = 0;
        for half in 0..SPANNED / BLOCK {
            let in_last_line = |bytes: u64| {
                let line_ends = line_ends[half] & bytes;
                let last_line = bytes & !u64::MAX.unbounded_shr(line_ends.leading_zeros());
                (continuations[half] & last_line).count_ones()
                    + if line_ends == 0 { earlier } else { 0 }
            };
            let mut moved = starts[half] & (rests >> (half * BLOCK)) as u64;
            while moved != 0 {
                let index = self.index(block + half, through_first(moved));
                if let Some(token) = self.tokens.get_mut(index) {
                    token.column = token.column.wrapping_sub(in_last_line(before_first(moved)));
                }
                take_first(&mut moved);
            }
            earlier = in_last_line(!0);
        }
    }

    #[inline(always)]
    fn change_types(&mut self, block: usize) {
        let mut others = self.masks.others.at(block);
        while others != 0 {
            let index = self.index(block, through_first(others));
            if let Some(token) = self.tokens.get_mut(index) {
                change_type(self.text, token);
            }
            take_first(&mut others);
        }
    }

    #[inline(always)]
    fn check<D: Description>(&mut self, block: usize) -> Option<usize> {
        let mut checks = self.masks.checks.at(block);
        while checks != 0 {
            let index = self.index(block, before_first(checks));
            if let Some(token) = self.tokens.get_mut(index)
                && !passes_check::<D>(self.text, token)
            {
                return Some(index);
            }
            take_first(&mut checks);
        }
        None
    }
}

/// For a token of `text` that is marked in `Bounds::others`.
#[inline(always)]
pub(super) fn change_type(text: &[u8], token: &mut Span) {
    let first = text[token.address - text.as_ptr().addr()];
    token.tag = OTHER_TYPES[usize::from(first) % 128].tag();
}

/// Whether a run of operators, or a word that is not ASCII, is one token. The run gets its type.
#[inline(always)]
pub(super) fn passes_check<D: Description>(text: &[u8], token: &mut Span) -> bool {
    let text = &text[token.address - text.as_ptr().addr()..][..token.length];
    if D::TABLES.is_in_names[usize::from(text[0])] || !text[0].is_ascii() {
        return is_one_name::<D>(text);
    }
    let kind = D::TABLES.long_operators.find(text);
    token.tag = kind.unwrap_or(TokenType::Operator).tag();
    if D::RULES.operator_bytes.is_empty() {
        return kind.is_some();
    }
    // Only a run that ends in a sign may be shorter than it looks.
    let (last, is_in_run) =
        (text.len() - 1, |at: usize| D::TABLES.is_operator_byte[usize::from(text[at])]);
    let is_plain = is_in_run(0)
        & is_in_run(1)
        & is_in_run(last - 1)
        & is_in_run(last)
        & (last < 4)
        & !matches!(text[last], b'+' | b'-');
    kind.is_some() | is_plain || is_one_run::<D>(text, token)
}

#[inline(never)]
fn is_one_run<D: Description>(text: &[u8], token: &mut Span) -> bool {
    match scan::<D>(&Reader::new(text), 0, &mut Context::None) {
        Scanned::Narrow(tag, end) if end == text.len() => token.tag = tag,
        _ => return false,
    }
    true
}
