//! Gives an initial to each token whose first byte does not give its type.

use std::ops::Range;

use super::stretch::StretchBuffer;
use crate::arch::BLOCK;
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

    /// For a block's `Bounds::checks`: settles each run of operators, and each word that is not ASCII.
    /// `refuse` gets the start of any that the lexer must read.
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
            } else if let Some(kind) = syntax.long_operators.find(token) {
                self.initials.get_mut()[start] = kind.byte();
            } else if !self.scan_operators(text, start..end) {
                refuse(start);
            }
        }
    }

    /// Marks the tokens of a run such as `=-`. False if the last of them does not end with the run.
    #[inline(never)]
    fn scan_operators(&mut self, text: &[u8], Range { mut start, end }: Range<usize>) -> bool {
        let (reader, mut context) = (Reader::new(text), Context::None);
        while start < end {
            match scan(self.facts.syntax, &reader, start, &mut context) {
                Scanned::Token(tag, token_end) if token_end <= end && !reader.ran_out() => {
                    self.mark_start(start, tag.initial());
                    self.mark_end(token_end);
                    start = token_end;
                }
                _ => return false,
            }
        }
        true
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
