//! The API for Rust callers.

use std::mem::MaybeUninit;

use super::plain::View;
use super::splitter::{self, Found};
use super::tokenizer::{self, Flow};
use super::{Cause, Dialect, Keywords, Options, PieceKind, TokenType};
use crate::arch::{Output, Span};
use crate::dispatch::Backend;
use crate::error::Result;

const BATCH: usize = 256;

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
}

/// A statement, a data block or a command, or a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// What it is.
    pub kind: PieceKind,
    /// This part's bytes. A command in the middle of a statement is left out.
    pub text: &'a [u8],
    /// Where the whole piece starts.
    pub offset: u64,
    /// The line of that, from 1.
    pub line: u64,
    /// False if more parts follow.
    pub is_last: bool,
}

/// A way to read SQL.
#[derive(Clone, Copy, Debug)]
pub struct Sql<'k> {
    dialect: Dialect,
    keywords: Option<&'k Keywords>,
    options: Options,
    backend: Backend,
}

impl<'k> Sql<'k> {
    /// With no keywords and the default options, on the backend in use.
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, keywords: None, options: Options::default(), backend: Backend::active() }
    }

    /// With these codes for words and symbols.
    #[must_use]
    pub fn with_keywords(self, keywords: &'k Keywords) -> Self {
        Self { keywords: Some(keywords), ..self }
    }

    /// With these options.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// On this backend.
    #[must_use]
    pub fn on(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The tokens of a whole input. Only a lack of memory is an error.
    pub fn tokens<'a>(self, input: &'a [u8]) -> Tokens<'k, 'a> {
        let core = tokenizer::Core::new(
            self.backend,
            self.dialect,
            self.options.without_limit(),
            Some(input.len()),
        );
        Tokens { core: Some(core), keywords: self.keywords, input, batch: Vec::new().into_iter() }
    }

    /// A tokenizer for input that comes in chunks.
    pub fn token_stream(self) -> Result<TokenStream<'k>> {
        let core = tokenizer::Core::new(self.backend, self.dialect, self.options, None)?;
        Ok(TokenStream { core, keywords: self.keywords })
    }

    /// Gives each piece of a whole script. One that is cut off is an error, after the pieces before.
    pub fn split(self, input: &[u8], each: impl FnMut(Piece<'_>)) -> Result<()> {
        let core = splitter::Core::new(
            self.backend,
            self.dialect,
            self.options.without_limit(),
            Some(input.len()),
        );
        PieceStream { core }.drain(input, each)
    }

    /// A splitter for a script that comes in chunks.
    pub fn piece_stream(self) -> PieceStream {
        PieceStream { core: splitter::Core::new(self.backend, self.dialect, self.options, None) }
    }
}

/// The tokens of a whole input.
pub struct Tokens<'k, 'a> {
    /// `None` after the last batch.
    core: Option<Result<tokenizer::Core>>,
    keywords: Option<&'k Keywords>,
    input: &'a [u8],
    batch: std::vec::IntoIter<Span>,
}

impl<'a> Iterator for Tokens<'_, 'a> {
    type Item = Result<Token<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.len() == 0
            && let Err(error) = self.core.take()?.and_then(|core| self.refill(core))
        {
            return Some(Err(error));
        }
        self.batch.next().map(|span| {
            Ok(Token::in_view(View { text: self.input, base: 0, is_final: true }, span))
        })
    }
}

impl Tokens<'_, '_> {
    fn refill(&mut self, mut core: tokenizer::Core) -> Result<()> {
        let mut spans = [MaybeUninit::uninit(); BATCH];
        let mut out = Output::new(&mut spans);
        if core.read(self.input, self.keywords, &mut out)? != Flow::End {
            self.core = Some(Ok(core));
        }
        self.batch = crate::support::memory::copied(out.filled())?.into_iter();
        Ok(())
    }
}

impl<'a> Token<'a> {
    #[inline]
    fn in_view(view: View<'a>, Span { tag, address, length, line, column }: Span) -> Self {
        let kind = match TokenType::with_code(tag.code) {
            None => TokenKind::Keyword(tag.code),
            Some(TokenType::Illegal) => TokenKind::Illegal(Cause::with_code(tag.detail.into())),
            Some(plain) => TokenKind::Plain(plain),
        };
        let at = address - view.text.as_ptr().addr();
        Self { kind, text: &view.text[at..][..length], offset: view.offset(at), line, column }
    }
}

/// A tokenizer for input that comes in chunks. Where they are cut changes no token.
pub struct TokenStream<'k> {
    core: tokenizer::Core,
    keywords: Option<&'k Keywords>,
}

impl TokenStream<'_> {
    /// Gives each token that this chunk completes.
    pub fn push(&mut self, chunk: &[u8], each: impl FnMut(Token<'_>)) -> Result<()> {
        self.core.feed().accept(false)?;
        self.drain(chunk, each)
    }

    /// Ends the input, and gives the last tokens.
    pub fn finish(mut self, each: impl FnMut(Token<'_>)) -> Result<()> {
        self.core.feed().accept(true)?;
        self.drain(&[], each)
    }

    fn drain(&mut self, chunk: &[u8], mut each: impl FnMut(Token<'_>)) -> Result<()> {
        let mut spans = [MaybeUninit::uninit(); BATCH];
        loop {
            let mut out = Output::new(&mut spans);
            let flow = self.core.read(chunk, self.keywords, &mut out);
            let view = self.core.view(chunk);
            out.filled().iter().for_each(|&span| each(Token::in_view(view, span)));
            if flow? != Flow::Ready {
                return Ok(());
            }
        }
    }
}

/// A splitter for a script that comes in chunks.
pub struct PieceStream {
    core: splitter::Core,
}

impl PieceStream {
    /// Gives each piece, or part of one, that this chunk completes.
    pub fn push(&mut self, chunk: &[u8], each: impl FnMut(Piece<'_>)) -> Result<()> {
        self.core.feed().accept(false)?;
        self.drain(chunk, each)
    }

    /// Ends the script, and gives the last pieces. One that is cut off is an error.
    pub fn finish(mut self, each: impl FnMut(Piece<'_>)) -> Result<()> {
        self.core.feed().accept(true)?;
        self.drain(&[], each)
    }

    fn drain(&mut self, chunk: &[u8], mut each: impl FnMut(Piece<'_>)) -> Result<()> {
        loop {
            match self.core.next(chunk)? {
                Found::Piece(cut) => {
                    let text = self.core.text(chunk, &cut);
                    each(Piece {
                        kind: cut.kind,
                        text,
                        offset: cut.offset,
                        line: cut.line,
                        is_last: cut.is_last,
                    });
                }
                Found::CutOff(cut, cause) => return Err(cut.error(cause)),
                Found::NeedMore | Found::End => return Ok(()),
            }
        }
    }
}
