//! Statements, data blocks and commands.

use std::borrow::Cow;

use super::Sql;
use crate::error::{Error, Result};
use crate::sql::PieceKind;
use crate::sql::piece::Cut;
use crate::sql::splitter::{Found, Splitter};
use crate::support::memory::copied;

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

/// A piece of a whole script, which outlives the reading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WholePiece<'a> {
    /// What it is.
    pub kind: PieceKind,
    /// It borrows the script, unless a command in the middle of it had to be left out.
    pub text: Cow<'a, [u8]>,
    /// Where it starts.
    pub offset: u64,
    /// The line of that, from 1.
    pub line: u64,
}

impl Sql<'_> {
    /// The pieces of a whole script. One that is cut off ends in an error.
    pub fn pieces(self, input: &[u8]) -> Pieces<'_> {
        Pieces { splitter: Some(self.splitter(input)), input }
    }

    /// Gives each piece of a whole script. One that is cut off is an error, after the pieces before.
    pub fn split(self, input: &[u8], each: impl FnMut(Piece<'_>)) -> Result<()> {
        PieceStream { splitter: self.splitter(input) }.drain(input, infallible(each))
    }

    /// A splitter for a script that comes in chunks.
    pub fn piece_stream(self) -> PieceStream {
        PieceStream { splitter: Splitter::new(self.backend, self.language, self.options, None) }
    }
}

/// The pieces of a whole script.
pub struct Pieces<'a> {
    /// `None` after an error.
    splitter: Option<Splitter>,
    input: &'a [u8],
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Result<WholePiece<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let (splitter, input) = (self.splitter.as_mut()?, self.input);
        let piece = next_cut(splitter, input).transpose()?.and_then(|cut| {
            let text = if cut.is_copied {
                copied(splitter.text(input))?.into()
            } else {
                input[cut.text.start as usize..cut.text.end as usize].into()
            };
            Ok(WholePiece { kind: cut.kind, text, offset: cut.offset, line: cut.line })
        });
        self.splitter.take_if(|_| piece.is_err());
        Some(piece)
    }
}

/// A splitter for a script that comes in chunks.
pub struct PieceStream {
    splitter: Splitter,
}

impl PieceStream {
    /// Gives each piece, or part of one, that this chunk completes.
    pub fn push(&mut self, chunk: &[u8], each: impl FnMut(Piece<'_>)) -> Result<()> {
        self.try_push(chunk, infallible(each))
    }

    /// Ends the script, and gives the last pieces. One that is cut off is an error.
    pub fn finish(mut self, each: impl FnMut(Piece<'_>)) -> Result<()> {
        self.try_finish(infallible(each))
    }

    /// `push`, with a callback that can stop it. The next call goes on after that piece.
    pub fn try_push<E: From<Error>>(
        &mut self,
        chunk: &[u8],
        each: impl FnMut(Piece<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.splitter.feed().accept(false)?;
        let outcome = self.drain(chunk, each);
        self.splitter.feed().hold(chunk)?;
        outcome
    }

    /// `finish`, with a callback that can stop it. It may then be called again.
    pub fn try_finish<E: From<Error>>(
        &mut self,
        each: impl FnMut(Piece<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.splitter.feed().accept_end()?;
        self.drain(&[], each)
    }

    fn drain<E: From<Error>>(
        &mut self,
        chunk: &[u8],
        mut each: impl FnMut(Piece<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        while let Some(Cut { kind, offset, line, is_last, .. }) =
            next_cut(&mut self.splitter, chunk)?
        {
            each(Piece { kind, text: self.splitter.text(chunk), offset, line, is_last })?;
        }
        Ok(())
    }
}

fn next_cut(splitter: &mut Splitter, chunk: &[u8]) -> Result<Option<Cut>> {
    match splitter.next(chunk)? {
        Found::Piece => Ok(Some(splitter.cut().clone())),
        Found::CutOff(cause) => Err(splitter.cut().error(cause)),
        Found::NeedMore | Found::End => Ok(None),
    }
}

fn infallible(mut each: impl FnMut(Piece<'_>)) -> impl FnMut(Piece<'_>) -> Result<()> {
    move |piece| {
        each(piece);
        Ok(())
    }
}
