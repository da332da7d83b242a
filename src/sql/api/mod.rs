//! The API for Rust callers.

mod columns;
mod pieces;
mod tokens;

pub use columns::{ColumnReader, Columns};
pub use pieces::{Piece, PieceStream, Pieces, Place, WholePiece};
pub use tokens::{Token, TokenKind, TokenStream, Tokens};

use crate::dispatch::Backend;
use crate::sql::script::language::Language;
use crate::sql::split::Splitter;
use crate::sql::tokens::Tokenizer;
use crate::sql::{Dialect, Keywords, Options};
use crate::support::opaque_debug;

/// A way to read SQL.
#[derive(Clone, Copy, Debug)]
pub struct Sql<'k> {
    language: Language,
    keywords: Option<&'k Keywords>,
    options: Options,
    backend: Backend,
}

impl<'k> Sql<'k> {
    /// With no keywords and the default options, on the backend in use.
    pub fn new(dialect: Dialect) -> Self {
        Self {
            language: dialect.into(),
            keywords: None,
            options: Options::default(),
            backend: Backend::active(),
        }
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

    /// With the lexer alone, and no masks. This crate's tests take that as their reference.
    #[doc(hidden)]
    #[must_use]
    pub fn plainly(mut self) -> Self {
        self.language.is_lexer_only = true;
        self
    }

    #[cfg(test)]
    pub(super) fn in_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    #[inline(always)]
    fn tokenizer(self) -> Tokenizer {
        Tokenizer::new(self.backend, self.language, self.options.without_limit())
    }

    fn splitter(self, input: &[u8]) -> Splitter {
        Splitter::new(self.backend, self.language, self.options.without_limit(), Some(input.len()))
    }
}

opaque_debug!(Tokens<'_, '_>, TokenStream<'_>, Pieces<'_>, PieceStream);
opaque_debug!(ColumnReader<'_, '_>, Columns<'_>);
