//! Gives an initial to each token whose first byte does not give its type.

use super::stretch::StretchBuffer;
use crate::arch::BLOCK;
use crate::sql::dialect::Syntax;
use crate::sql::scanner::{Context, Reader, Scanned, is_one_name, scan};
use crate::sql::token::{Tag, TokenType};
use crate::support::bits::{before_first, take_first, through_first};
use crate::support::const_table;

impl<const BLOCKS: usize, const BYTES: usize> StretchBuffer<BLOCKS, BYTES> {
    /// For a block's `Bounds::retyped`.
    #[inline(always)]
    pub fn retype(&mut self, text: &[u8], block: usize, mut retyped: u64) {
        static OTHER_TYPES: [u8; 256] = const_table!(byte in ..256 => match byte as u8 {
            b'.' | b'0'..=b'9' => TokenType::Float,
            b'x' | b'X' => TokenType::Blob,
            b'-' | b'/' | b'#' => TokenType::Comment,
            0x80.. => TokenType::Identifier,
            _ => TokenType::String,
        }.byte());
        let syntax = self.facts.syntax;
        while retyped != 0 {
            if let Some(start) = self.last_start(block, through_first(retyped))
                && let Some(&first) = text.get(start)
            {
                let is_variable = syntax.fast_forms().flags.has_variables
                    && text[..start].ends_with(b"@")
                    && syntax.tag(first) == TokenType::Identifier.tag();
                self.facts.has_variables |= is_variable;
                self.initials.get_mut()[start] =
                    if is_variable { Tag::VARIABLE } else { OTHER_TYPES[usize::from(first)] };
            }
            take_first(&mut retyped);
        }
    }

    /// For a block's `Bounds::checks`: whether each run of operators, and each word that is not ASCII,
    /// is one token. `refuse` gets the start of any that is not.
    #[inline(always)]
    pub fn check(
        &mut self,
        text: &[u8],
        block: usize,
        mut checks: u64,
        mut refuse: impl FnMut(usize),
    ) {
        let syntax = self.facts.syntax;
        while checks != 0 {
            let start = self.last_start(block, before_first(checks));
            let end = block * BLOCK + take_first(&mut checks) as usize;
            let Some((start, token)) = start.and_then(|start| Some((start, text.get(start..end)?)))
            else {
                continue;
            };
            if syntax.tag(token[0]) == TokenType::Identifier.tag() {
                if !is_one_name(syntax, token) {
                    refuse(start);
                }
            } else if let Some(kind) =
                syntax.long_operators.find(token).or_else(|| unlisted_operator(syntax, token))
            {
                self.initials.get_mut()[start] = kind.byte();
            } else {
                refuse(start);
            }
        }
    }

    /// The last start among some bytes of a block, or else in an earlier block.
    #[inline(always)]
    fn last_start(&self, mut block: usize, bytes: u64) -> Option<usize> {
        let mut starts = self.starts.at(block) & bytes;
        while starts == 0 {
            block = block.checked_sub(1)?;
            starts = self.starts.at(block);
        }
        Some(block % BLOCKS * BLOCK + starts.ilog2() as usize)
    }
}

#[inline(never)]
fn unlisted_operator(syntax: &Syntax, text: &[u8]) -> Option<TokenType> {
    let is_in_run = |&byte: &u8| syntax.is_in_operator_runs(byte);
    // Only a run that ends in a sign may be shorter than it looks.
    let is_whole =
        text.len() < 8 && text.iter().all(is_in_run) && !matches!(text.last(), Some(b'+' | b'-'))
            || matches!(scan(syntax, &Reader::new(text), 0, &mut Context::None),
            Scanned::Token(tag, end) if end == text.len() && tag == TokenType::Operator.tag());
    is_whole.then_some(TokenType::Operator)
}
