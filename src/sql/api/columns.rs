//! Tokens as arrays, which is the quickest way to read them.

use super::{Sql, TokenKind, TokenStream};
use crate::error::{Error, Result};
use crate::sql::tokens::{ColumnView, Tokenizer};
use crate::sql::{Keywords, Mode};

/// Some tokens, never none. Token `i` is `text()[starts()[i]..ends()[i]]`.
///
/// ```
/// use lime_simd::sql::{Dialect, Sql, TokenType};
///
/// let mut reader = Sql::new(Dialect::Sqlite).columns(b"select 1,\n  'a'");
/// let mut columns = reader.read()?.expect("there are tokens");
/// assert_eq!(columns.types()[3], TokenType::String as i8);
/// assert_eq!(columns.token(3), b"'a'");
/// assert_eq!(columns.locate(3)?, (2, 3));
/// # Ok::<(), lime_simd::Error>(())
/// ```
pub struct Columns<'a> {
    tokenizer: &'a mut Tokenizer,
    chunk: &'a [u8],
}

impl<'a> Columns<'a> {
    fn next(
        tokenizer: &'a mut Tokenizer,
        chunk: &'a [u8],
        keywords: Option<&Keywords>,
    ) -> Result<Option<Self>> {
        let has_tokens = tokenizer.next_columns(chunk, keywords)?.is_continue();
        Ok(has_tokens.then_some(Self { tokenizer, chunk }))
    }

    #[inline]
    fn parts(&self) -> ColumnView<'_> {
        self.tokenizer.columns(self.chunk).expect("the last read gave tokens")
    }

    /// What the starts and ends count from.
    pub fn text(&self) -> &[u8] {
        self.parts().text
    }

    /// The offset of `text`, from the input's start.
    pub fn offset(&self) -> u64 {
        self.parts().offset
    }

    /// What these tokens were read under.
    pub fn mode(&self) -> Mode {
        self.parts().mode
    }

    /// Each token's first byte.
    pub fn starts(&self) -> &[u32] {
        self.parts().starts
    }

    /// The byte after each token.
    pub fn ends(&self) -> &[u32] {
        self.parts().ends
    }

    /// Each token's `TokenType`. A keyword is an `Identifier`.
    pub fn types(&self) -> &[i8] {
        bytemuck::cast_slice(self.parts().types)
    }

    /// Each token's `Cause`, which is 0 unless it is illegal.
    pub fn causes(&self) -> &[u8] {
        self.parts().causes
    }

    /// With keywords: each token's code if it has one, and otherwise its type.
    pub fn codes(&self) -> Option<&[i32]> {
        self.parts().codes
    }

    /// One token's bytes. It panics if there is no such token, as `kind` does.
    pub fn token(&self, token: usize) -> &[u8] {
        let ColumnView { starts, ends, text, .. } = self.parts();
        &text[starts[token] as usize..ends[token] as usize]
    }

    /// What one token is.
    pub fn kind(&self, token: usize) -> TokenKind {
        let code = self.codes().map_or(self.types()[token].into(), |codes| codes[token]);
        TokenKind::of(code, self.causes()[token])
    }

    /// One token's line and column, from 1. They are counted only now, and quickest in order.
    pub fn locate(&mut self, token: usize) -> Result<(u64, u64)> {
        self.tokenizer.locate(self.chunk, token).map(|position| (position.line, position.column))
    }
}

/// The tokens of a whole input, as columns.
pub struct ColumnReader<'k, 'a> {
    tokenizer: Tokenizer,
    keywords: Option<&'k Keywords>,
    input: &'a [u8],
}

impl<'k> Sql<'k> {
    /// The tokens of a whole input, as columns.
    pub fn columns<'a>(self, input: &'a [u8]) -> ColumnReader<'k, 'a> {
        ColumnReader { tokenizer: self.tokenizer(), keywords: self.keywords, input }
    }
}

impl<'a> ColumnReader<'_, 'a> {
    /// The next tokens, or `None` at the end. A token of over 2 GiB is an error.
    pub fn read(&mut self) -> Result<Option<Columns<'_>>> {
        Columns::next(&mut self.tokenizer, self.input, self.keywords)
    }

    /// Starts over on another input, and keeps its memory.
    pub fn reset(&mut self, input: &'a [u8]) {
        self.tokenizer.reset();
        self.input = input;
    }
}

impl TokenStream<'_> {
    /// `try_push`, with the tokens as columns.
    pub fn push_columns<E: From<Error>>(
        &mut self,
        chunk: &[u8],
        each: impl FnMut(Columns<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.tokenizer.accept(false)?;
        let outcome = self.drain_columns(chunk, each);
        self.tokenizer.let_go_of(chunk)?;
        outcome
    }

    /// `try_finish`, with the tokens as columns.
    pub fn finish_columns<E: From<Error>>(
        &mut self,
        each: impl FnMut(Columns<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.tokenizer.accept_end()?;
        self.drain_columns(&[], each)
    }

    fn drain_columns<E: From<Error>>(
        &mut self,
        chunk: &[u8],
        mut each: impl FnMut(Columns<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        while let Some(columns) = Columns::next(&mut self.tokenizer, chunk, self.keywords)? {
            each(columns)?;
        }
        Ok(())
    }
}
