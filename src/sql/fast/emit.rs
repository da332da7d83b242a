//! Adds the tokens that masks mark to the index.
//!
//! Each first gets the type of its first byte. That is right for most, and short loops here mend
//! the others.

use std::ops::Range;

use super::blocks::Blocks;
use crate::arch::swar::equal8;
use crate::arch::{BLOCK, Index, Kernel, Routine, RowsMut, Words};
use crate::sql::batch::Role;
use crate::sql::dialect::Syntax;
use crate::sql::plain::{Context, Reader, Scanned, is_one_name, scan};
use crate::sql::token::TokenType;
use crate::support::bits::{before_first, below, take_first, through_first};
use crate::support::const_table;

/// Masks as in `Bounds`, and for each kind a bit for each block that has any. The first block of a
/// stretch has no start or end of an earlier token.
pub(super) struct Marks<'a> {
    pub starts: &'a [u64; Words::BLOCKS],
    pub ends: &'a [u64; Words::BLOCKS],
    pub retyped: &'a [u64; Words::BLOCKS],
    pub checks: &'a [u64; Words::BLOCKS],
    pub with_tokens: u32,
    pub with_retyped: u32,
    pub with_checks: u32,
}

/// The tokens of a step that start in `range`. Neither of its ends is within a token.
pub(super) struct Stretch<'a> {
    pub syntax: &'a Syntax,
    pub blocks: Blocks<'a>,
    pub marks: Marks<'a>,
    /// The step's start, as the index counts.
    pub base: u32,
    pub range: Range<usize>,
}

/// If a token fails its check or the index fills up, this gives that place. The tokens from the
/// last sure start before it are then meaningless.
pub(super) struct Emit;

impl Routine<&Stretch<'_>, &mut Index> for Emit {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, stretch: &Stretch<'_>, index: &mut Index) -> Option<usize> {
        if K::COMPRESSES {
            emit::<K, true>(kernel, stretch, index)
        } else {
            emit::<K, false>(kernel, stretch, index)
        }
    }
}

#[inline(always)]
fn emit<K: Kernel, const COMPRESSES: bool>(
    kernel: K,
    stretch: &Stretch<'_>,
    index: &mut Index,
) -> Option<usize> {
    let &Stretch { syntax, blocks, ref marks, base, range: Range { start: from, end: limit } } =
        stretch;
    let (first_block, last_block) = (from / BLOCK % Words::BLOCKS, limit / BLOCK % Words::BLOCKS);
    let in_range = below(last_block as u32 + 1) & !below(first_block as u32);
    let first_token = index.len();
    let mut appender =
        index.appender::<COMPRESSES>(&syntax.fast_forms().types, TokenType::Illegal.byte(), base);

    // For each block, the number that its first start has or would have.
    let mut ranks = [0_u32; Words::BLOCKS];
    let (mut to_do, mut full_at) = (
        u64::from(marks.with_tokens | marks.with_retyped) & in_range
            | 1 << first_block
            | 1 << last_block,
        None,
    );
    while to_do != 0 {
        let block = take_first(&mut to_do) as usize % Words::BLOCKS;
        ranks[block] = appender.next_token() as u32;
        let bounds = [marks.starts[block], marks.ends[block]];
        if !appender.add(kernel, blocks.get(block), (block * BLOCK) as u16, bounds) {
            full_at = Some(block * BLOCK - 1);
            break;
        }
    }
    let count_through = |block: usize, bytes: u64| {
        ranks[block % Words::BLOCKS]
            .wrapping_add((marks.starts[block % Words::BLOCKS] & bytes).count_ones())
            as usize
    };
    let most = if full_at.is_some() {
        usize::MAX
    } else {
        count_through(last_block, below((limit % BLOCK) as u32))
    };
    let has_illegal = appender.finish(kernel, most);
    debug_assert!(full_at.is_some() || index.len() == most, "each start has its end");

    let in_range = in_range & full_at.map_or(!0, |place| below((place / BLOCK + 1) as u32));
    let mut tokens =
        Tokens { syntax, text: blocks.text, base, first: first_token, rows: index.rows_mut() };
    if has_illegal {
        tokens.give_causes();
    }
    let mut to_do = u64::from(marks.with_retyped) & in_range;
    while to_do != 0 {
        let block = take_first(&mut to_do) as usize % Words::BLOCKS;
        let mut retyped = marks.retyped[block];
        while retyped != 0 {
            tokens.retype(count_through(block, through_first(retyped)).wrapping_sub(1));
            take_first(&mut retyped);
        }
    }
    let mut to_do = u64::from(marks.with_checks) & in_range;
    while to_do != 0 {
        let block = take_first(&mut to_do) as usize % Words::BLOCKS;
        let mut checks = marks.checks[block];
        while checks != 0 {
            let token = count_through(block, before_first(checks)).wrapping_sub(1);
            if !tokens.passes_check(token) {
                return Some(tokens.place(token).start);
            }
            take_first(&mut checks);
        }
    }
    full_at
}

/// The tokens that have just been added. Marks for any others are passed over.
pub(super) struct Tokens<'a> {
    pub syntax: &'a Syntax,
    pub text: &'a [u8],
    /// The text's start, as the index counts.
    pub base: u32,
    pub first: usize,
    pub rows: RowsMut<'a>,
}

impl Tokens<'_> {
    #[inline(always)]
    fn has(&self, token: usize) -> bool {
        self.first <= token && token < self.rows.starts.len()
    }

    #[inline(always)]
    fn place(&self, token: usize) -> Range<usize> {
        self.rows.starts[token].wrapping_sub(self.base) as usize
            ..self.rows.ends[token].wrapping_sub(self.base) as usize
    }

    /// For the tokens of one byte that are illegal.
    pub fn give_causes(&mut self) {
        const ILLEGAL: u8 = TokenType::Illegal.byte();
        for first in (self.first..self.rows.types.len()).step_by(8) {
            let eight = self.rows.types[first..].first_chunk().copied().map(u64::from_le_bytes);
            if eight.is_some_and(|types| equal8(types, ILLEGAL) == 0) {
                continue;
            }
            for token in first..self.rows.types.len().min(first + 8) {
                if self.rows.types[token] == ILLEGAL {
                    self.rows.causes[token] =
                        self.syntax.tag(self.text[self.place(token).start]).cause();
                }
            }
        }
    }

    /// For a token that is marked in `Bounds::retyped`.
    #[inline(always)]
    pub fn retype(&mut self, token: usize) {
        const OTHER_TYPES: [u8; 128] = const_table!(byte in ..128 => match byte as u8 {
            b'.' | b'0'..=b'9' => TokenType::Float,
            b'x' | b'X' => TokenType::Blob,
            b'-' | b'/' | b'#' => TokenType::Comment,
            _ => TokenType::String,
        }.byte());
        if !self.has(token) {
            return;
        }
        let start = self.place(token).start;
        let is_name = self.rows.types[token] == TokenType::Identifier.byte();
        if self.syntax.fast_forms().flags.has_variables
            && is_name
            && self.text[..start].ends_with(b"@")
        {
            self.rows.roles[token] = Role::Variable as u8;
        } else {
            self.rows.types[token] = OTHER_TYPES[usize::from(self.text[start]) % 128];
            self.rows.causes[token] = 0;
        }
    }

    /// Whether a run of operators, or a word that is not ASCII, is one token. The run gets its type.
    #[inline(always)]
    pub fn passes_check(&mut self, token: usize) -> bool {
        if !self.has(token) {
            return true;
        }
        let text = &self.text[self.place(token)];
        if self.rows.types[token] == TokenType::Identifier.byte() {
            return is_one_name(self.syntax, text);
        }
        let listed = self.syntax.long_operators.find(text).map(TokenType::byte);
        let Some(kind) = listed.or_else(|| unlisted_operator(self.syntax, text)) else {
            return false;
        };
        (self.rows.types[token], self.rows.causes[token]) = (kind, 0);
        true
    }
}

#[inline(never)]
fn unlisted_operator(syntax: &Syntax, text: &[u8]) -> Option<u8> {
    let is_in_run = |&byte: &u8| syntax.is_in_operator_runs(byte);
    // Only a run that ends in a sign may be shorter than it looks.
    let is_whole =
        text.len() < 8 && text.iter().all(is_in_run) && !matches!(text.last(), Some(b'+' | b'-'))
            || matches!(scan(syntax, &Reader::new(text), 0, &mut Context::None),
            Scanned::Token(tag, end) if end == text.len() && tag == TokenType::Operator.tag());
    is_whole.then_some(TokenType::Operator.byte())
}
