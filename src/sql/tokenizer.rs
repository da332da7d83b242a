//! Walks the input window by window, and hands out the tokens in batches.

use super::emit::{Place, emit, type_and_cause};
use super::keywords::Keywords;
use super::layout::Layout;
use super::position::{Advance, Position};
use super::rules::{self, Kind, UTF8_BOM};
use super::shapes::Shapes;
use super::window::Windows;
use crate::arch::{Kernel, Routine};
use crate::dispatch::Backend;
use crate::hint::rarely;
use crate::token::{Token, TokenType};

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

impl Cursor {
    #[inline(always)]
    fn at(offset: usize) -> Self {
        Self { offset, position: Position::START, layout: Layout::default() }
    }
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
        let mut tokenizer = Self::idle(backend, keywords);
        tokenizer.reset(input);
        tokenizer
    }

    /// A tokenizer with no input yet, which is cheap to move to where it will stay.
    #[inline(always)]
    pub(crate) fn idle(backend: Backend, keywords: Option<&'a Keywords>) -> Self {
        Self { backend, keywords, windows: Windows::EMPTY, cursor: Cursor::at(0) }
    }

    /// Starts over on another input, with the same keywords.
    #[inline]
    pub fn reset(&mut self, input: &'a [u8]) {
        self.windows.set_input(input);
        self.cursor = Cursor::at(if input.starts_with(UTF8_BOM) { UTF8_BOM.len() } else { 0 });
    }

    /// Fills `out` with the next tokens, and gives their number. Only the end of the input makes
    /// that less than `out.len()`.
    #[inline]
    pub fn read(&mut self, out: &mut [Token]) -> usize {
        let mut written = 0;
        if !self.is_at_end() {
            written = self.backend.run::<WholeWindows, _, _>(self, out);
        }
        if written < out.len() && !self.is_at_end() {
            self.backend.run::<PartOfWindow, _, _>(self, &mut out[written..]);
            written = out.len();
        }
        written
    }

    #[inline(always)]
    fn is_at_end(&self) -> bool {
        self.cursor.offset == self.windows.input.len()
    }

    /// Once all tokens are read: a token of type `Eof` and no length at the input's end.
    pub fn end(&self) -> Option<Token> {
        let (input, Position { line, column }) = (self.windows.input, self.cursor.position);
        let start = input.as_ptr_range().end.cast();
        self.is_at_end().then(|| Token { start, line, column, ..Token::default() })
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
        let position =
            self.backend.run::<Advance, _, _>((position, length), &self.windows.input[offset..]);
        Step { offset: offset + length, position, is_token }
    }
}

struct Step {
    offset: usize,
    position: Position,
    is_token: bool,
}

/// Writes windows while their tokens leave room to spare, and gives the number written.
struct WholeWindows;

impl Routine<&mut Tokenizer<'_>, &mut [Token]> for WholeWindows {
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, tokenizer: &mut Tokenizer<'_>, out: &mut [Token]) -> usize {
        let Cursor { mut offset, mut position, mut layout } = tokenizer.cursor;
        let (windows, capacity) = (&tokenizer.windows, out.len());
        let mut window = windows.at(offset);
        let mut room = out;
        while layout.tokens.count() < room.len() {
            let start = windows.input.as_ptr().wrapping_add(offset);
            let place = Place { window, start, position, lines: layout.lines };

            // The next window's shapes take long to arrive, so they are asked for first.
            let length;
            (length, window) = windows.after(offset, layout.length);
            let mut shapes = Shapes::of(kernel, window.block());

            let filled;
            (filled, room) = room.split_at_mut(layout.tokens.count());
            emit(kernel, layout.tokens, place, tokenizer.keywords, filled);
            position = position.after(layout.lines, length);
            offset += length as usize;

            if layout.needs_rules {
                rarely();
                let step = tokenizer.by_rules(offset, position, &mut room[0]);
                (offset, position) = (step.offset, step.position);
                room = &mut room[usize::from(step.is_token)..];
                window = windows.at(offset);
                shapes = Shapes::of(kernel, window.block());
            }
            if offset == windows.input.len() {
                layout = Layout::default();
                break;
            }
            layout = Layout::of(kernel, window, shapes);
        }
        tokenizer.cursor = Cursor { offset, position, layout };
        capacity - room.len()
    }
}

/// Fills the output from the current window, which has at least that many tokens left.
struct PartOfWindow;

impl Routine<&mut Tokenizer<'_>, &mut [Token]> for PartOfWindow {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, tokenizer: &mut Tokenizer<'_>, out: &mut [Token]) {
        let Cursor { offset, position, ref mut layout } = tokenizer.cursor;
        let start = tokenizer.windows.input.as_ptr().wrapping_add(offset);
        let place =
            Place { window: tokenizer.windows.at(offset), start, position, lines: layout.lines };
        emit(kernel, layout.tokens.take(out.len()), place, tokenizer.keywords, out);
    }
}
