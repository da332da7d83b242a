//! Tokens one by one.

use std::mem::MaybeUninit;

use super::Sql;
use crate::arch::{Output, Record};
use crate::error::{Error, Result};
use crate::sql::plain::View;
use crate::sql::tokenizer::{Flow, Tokenizer};
use crate::sql::{Cause, Keywords, Mode, TokenType};

const BATCH: usize = 128;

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
    pub(super) fn of(code: i32, cause: u16) -> Self {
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
    /// From the input's start.
    pub offset: u64,
    /// From 1. It stops at `u32::MAX`.
    pub line: u32,
    /// From 1, in characters. It stops at `u32::MAX`.
    pub column: u32,
    /// What it was read under.
    pub mode: Mode,
}

impl<'a> Token<'a> {
    #[inline]
    fn in_view(
        view: View<'a>,
        Record { code, cause, address, length, line, column, mode }: Record,
    ) -> Self {
        let at = address - view.text.as_ptr().addr();
        let (kind, text) = (TokenKind::of(code, cause), &view.text[at..][..length]);
        Self {
            kind,
            text,
            offset: view.offset(at),
            line,
            column,
            mode: Mode::from_bits(mode.into()).unwrap_or_default(),
        }
    }
}

impl<'k> Sql<'k> {
    /// The tokens of a whole input. Only a lack of memory is an error.
    pub fn tokens<'a>(self, input: &'a [u8]) -> Tokens<'k, 'a> {
        Tokens {
            tokenizer: Some(self.tokenizer()),
            keywords: self.keywords,
            input,
            batch: Batch::new(),
        }
    }

    /// A tokenizer for input that comes in chunks.
    pub fn token_stream(self) -> Result<TokenStream<'k>> {
        let tokenizer = Tokenizer::new_stream(self.backend, self.language, self.options)?;
        Ok(TokenStream { tokenizer, keywords: self.keywords })
    }
}

/// Records that have been read, and not yet handed on.
struct Batch {
    records: [Record; BATCH],
    unread: std::ops::Range<usize>,
}

impl Batch {
    fn new() -> Self {
        Self { records: [Record::default(); _], unread: 0..0 }
    }

    fn refill(
        &mut self,
        tokenizer: &mut Tokenizer,
        chunk: &[u8],
        keywords: Option<&Keywords>,
    ) -> Result<Flow> {
        let mut out = Output::over(&mut self.records);
        let flow = tokenizer.read(chunk, keywords, &mut out);
        self.unread = 0..out.len();
        flow
    }
}

/// The tokens of a whole input.
pub struct Tokens<'k, 'a> {
    /// `None` after the last batch.
    tokenizer: Option<Tokenizer>,
    keywords: Option<&'k Keywords>,
    input: &'a [u8],
    batch: Batch,
}

impl<'a> Iterator for Tokens<'_, 'a> {
    type Item = Result<Token<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.unread.is_empty() {
            let flow = self.batch.refill(self.tokenizer.as_mut()?, self.input, self.keywords);
            self.tokenizer.take_if(|_| flow != Ok(Flow::Ready));
            if let Err(error) = flow {
                return Some(Err(error));
            }
        }
        let view = View { text: self.input, base: 0, is_final: true };
        Some(Ok(Token::in_view(view, self.batch.records[self.batch.unread.next()?])))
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
        let mut records = [MaybeUninit::uninit(); BATCH];
        loop {
            let mut out = Output::new(&mut records);
            let flow = self.tokenizer.read_some(chunk, self.keywords, &mut out)?;
            let mut unread = out.filled().iter();
            let view = self.tokenizer.view(chunk);
            if let Err(error) = unread.try_for_each(|&record| each(Token::in_view(view, record))) {
                self.tokenizer.unread(unread.len());
                return Err(error);
            }
            if flow != Flow::Ready {
                return Ok(());
            }
        }
    }
}

fn infallible(mut each: impl FnMut(Token<'_>)) -> impl FnMut(Token<'_>) -> Result<()> {
    move |token| {
        each(token);
        Ok(())
    }
}
