//! Walks the input window by window, and hands out the tokens in batches.

use super::emit::{Place, emit, type_and_cause};
use super::keywords::Keywords;
use super::layout::Layout;
use super::position::Position;
use super::rules::{self, Kind};
use super::token::{Token, TokenType};
use super::window::Windows;
use crate::arch::{Kernel, Routine};
use crate::dispatch::Backend;

/// Splits one input into tokens. Its size is fixed, whatever the input.
pub struct Tokenizer<'a> {
    backend: Backend,
    keywords: Option<&'a Keywords>,
    windows: Windows<'a>,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
struct Cursor {
    /// Where the current window starts.
    offset: usize,
    position: Position,
    /// Its tokens that have not been handed out.
    layout: Layout,
}

impl<'a> Tokenizer<'a> {
    /// A tokenizer on the backend in use.
    #[inline]
    pub fn new(keywords: Option<&'a Keywords>, input: &'a [u8]) -> Self {
        Self::on(Backend::active(), keywords, input)
    }

    /// A tokenizer on this backend.
    #[inline]
    pub fn on(backend: Backend, keywords: Option<&'a Keywords>, input: &'a [u8]) -> Self {
        let offset = if input.starts_with(rules::UTF8_BOM) { rules::UTF8_BOM.len() } else { 0 };
        let cursor = Cursor { offset, position: Position::START, layout: Layout::default() };
        Self { backend, keywords, windows: Windows::new(input), cursor }
    }

    /// Starts over on another input, with the same keywords.
    #[inline]
    pub fn reset(&mut self, input: &'a [u8]) {
        *self = Self::on(self.backend, self.keywords, input);
    }

    /// Fills `out` with the next tokens, and gives their number. Only the end of the input makes
    /// that less than `out.len()`.
    #[inline]
    pub fn read(&mut self, out: &mut [Token]) -> usize {
        self.backend.run::<Read, _, _>(self, out)
    }

    /// Once all tokens are read: a token of type `Eof` and no length at the input's end.
    pub fn end(&self) -> Option<Token> {
        let (input, Position { line, column }) = (self.windows.input, self.cursor.position);
        let start = input.as_ptr_range().end.cast();
        (self.cursor.offset == input.len()).then(|| Token {
            start,
            line,
            column,
            ..Token::default()
        })
    }

    /// A token's byte offset in the input.
    pub fn offset(&self, token: &Token) -> usize {
        token.start.addr().wrapping_sub(self.windows.input.as_ptr().addr())
    }

    /// A token's text.
    ///
    /// # Panics
    /// If the token is not from this input.
    pub fn text(&self, token: &Token) -> &'a [u8] {
        &self.windows.input[self.offset(token)..][..token.length]
    }

    /// Takes one token or comment the slow way, and gives the offset and position after it.
    #[inline(never)]
    fn by_rules(&self, offset: usize, position: Position, out: &mut Token) -> Step {
        let (kind, length) = rules::scan(self.backend, self.windows.input, offset);
        let text = &self.windows.input[offset..][..length];
        let is_token = !matches!(kind, Kind::Comment);
        if is_token {
            let [r#type, cause] = match (kind, self.keywords) {
                (Kind::Token(TokenType::Identifier), Some(keywords)) => [keywords.type_of(text), 0],
                _ => type_and_cause(kind),
            };
            let Position { line, column } = position;
            *out = Token { r#type, cause, start: text.as_ptr().cast(), length, line, column };
        }
        let position = self.backend.run::<Position, _, _>(position, text);
        Step { offset: offset + length, position, is_token }
    }
}

struct Step {
    offset: usize,
    position: Position,
    is_token: bool,
}

struct Read;

impl Routine<&mut Tokenizer<'_>, &mut [Token]> for Read {
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, tokenizer: &mut Tokenizer<'_>, out: &mut [Token]) -> usize {
        let Cursor { mut offset, mut position, mut layout } = tokenizer.cursor;
        let input = tokenizer.windows.input;
        let mut window = tokenizer.windows.at(offset);
        let mut written = 0;
        loop {
            let room = out.len() - written;
            let tokens = match layout.tokens.count() <= room {
                true => std::mem::take(&mut layout.tokens),
                false => layout.tokens.take(room),
            };
            let start = input.as_ptr().wrapping_add(offset);
            let place = Place { window, start, position, lines: layout.lines };
            emit(tokens, place, tokenizer.keywords, &mut out[written..][..tokens.count()]);
            written += tokens.count();
            if written == out.len() {
                break;
            }

            // The last window's length takes in the spaces after the input.
            let length = (layout.length as usize).min(input.len() - offset);
            position = position.after(layout.lines, length as u32);
            offset += length;
            if layout.needs_rules {
                let step = tokenizer.by_rules(offset, position, &mut out[written]);
                (offset, position) = (step.offset, step.position);
                written += usize::from(step.is_token);
            }
            if offset == input.len() {
                layout = Layout::default();
                break;
            }
            window = tokenizer.windows.at(offset);
            layout = Layout::of(kernel, window);
        }
        tokenizer.cursor = Cursor { offset, position, layout };
        written
    }
}
