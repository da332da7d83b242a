//! Tokens one by one.

use super::Sql;
use crate::error::{Error, Result};
use crate::sql::input::View;
use crate::sql::tokens::{Single, Singles, Tokenizer};
use crate::sql::{Cause, Keywords, Mode, TokenType};

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A word or a symbol with the caller's code.
    Keyword(i32),
    /// Any other legal token.
    Plain(TokenType),
    /// What the database's scanner refuses.
    Illegal(Cause),
}

impl TokenKind {
    #[inline]
    pub(super) fn of(code: i32, cause: u8) -> Self {
        match TokenType::with_code(code) {
            None => Self::Keyword(code),
            Some(TokenType::Illegal) => Self::Illegal(Cause::with_code(cause.into())),
            Some(plain) => Self::Plain(plain),
        }
    }
}

/// A token of some input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind,
    /// Its bytes.
    pub text: &'a [u8],
    /// In bytes, from the input's start.
    pub offset: u64,
    /// From 1. It stops at `u32::MAX`.
    pub line: u32,
    /// From 1, in characters. It stops at `u32::MAX`.
    pub column: u32,
    /// The mode that it was read under.
    pub mode: Mode,
}

impl<'a> Token<'a> {
    #[inline(always)]
    fn take(singles: &mut Singles, view: View<'a>, keywords: Option<&Keywords>) -> Self {
        let Single { code, cause, mode, span, position } = singles.take(view.text, keywords);
        let ([line, column], offset) = (position.saturated(), view.offset(span.start));
        Self {
            kind: TokenKind::of(code, cause),
            text: &view.text[span],
            offset,
            line,
            column,
            mode,
        }
    }
}

impl<'k> Sql<'k> {
    /// The tokens of a whole input. Only a lack of memory is an error.
    #[inline]
    pub fn tokens<'a>(self, input: &'a [u8]) -> Tokens<'k, 'a> {
        let (keywords, singles) = (self.keywords, Singles::EMPTY);
        Tokens { tokenizer: self.tokenizer(), keywords, input, singles, has_failed: false }
    }

    /// A tokenizer for input that comes in chunks.
    pub fn token_stream(self) -> Result<TokenStream<'k>> {
        let tokenizer = Tokenizer::new_stream(self.backend, self.language, self.options)?;
        Ok(TokenStream { tokenizer, keywords: self.keywords })
    }
}

/// The tokens of a whole input.
pub struct Tokens<'k, 'a> {
    tokenizer: Tokenizer,
    keywords: Option<&'k Keywords>,
    input: &'a [u8],
    singles: Singles,
    has_failed: bool,
}

impl<'a> Iterator for Tokens<'_, 'a> {
    type Item = Result<Token<'a>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.singles.is_empty() {
            match (!self.has_failed)
                .then(|| self.tokenizer.next_singles(self.input, &mut self.singles))?
            {
                Ok(has_more) => has_more.then_some(())?,
                Err(error) => {
                    self.has_failed = true;
                    return Some(Err(error));
                }
            }
        }
        Some(Ok(Token::take(&mut self.singles, View::whole(self.input), self.keywords)))
    }
}

/// A tokenizer for input that comes in chunks. Where they are cut changes no token.
pub struct TokenStream<'k> {
    pub(super) tokenizer: Tokenizer,
    pub(super) keywords: Option<&'k Keywords>,
}

impl TokenStream<'_> {
    /// Gives each token that this chunk completes.
    pub fn push(&mut self, chunk: &[u8], each: impl FnMut(Token<'_>)) -> Result<()> {
        self.try_push(chunk, infallible(each))
    }

    /// Ends the input, and gives the last tokens.
    pub fn finish(mut self, each: impl FnMut(Token<'_>)) -> Result<()> {
        self.try_finish(infallible(each))
    }

    /// `push`, with a callback that can stop it. The next call goes on after that token.
    pub fn try_push<E: From<Error>>(
        &mut self,
        chunk: &[u8],
        each: impl FnMut(Token<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.tokenizer.accept(false)?;
        let outcome = self.drain(chunk, each);
        self.tokenizer.let_go_of(chunk)?;
        outcome
    }

    /// `finish`, with a callback that can stop it. It may then be called again.
    pub fn try_finish<E: From<Error>>(
        &mut self,
        each: impl FnMut(Token<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.tokenizer.accept_end()?;
        self.drain(&[], each)
    }

    fn drain<E: From<Error>>(
        &mut self,
        chunk: &[u8],
        mut each: impl FnMut(Token<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut singles = Singles::EMPTY;
        while !singles.is_empty() || self.tokenizer.next_singles(chunk, &mut singles)? {
            let token = Token::take(&mut singles, self.tokenizer.view(chunk), self.keywords);
            each(token).inspect_err(|_| self.tokenizer.put_back(chunk, &singles))?;
        }
        Ok(())
    }
}

fn infallible(mut each: impl FnMut(Token<'_>)) -> impl FnMut(Token<'_>) -> Result<()> {
    move |token| {
        each(token);
        Ok(())
    }
}
