//! Statements, data blocks and commands.

use std::borrow::Cow;

use super::Sql;
use crate::error::{Error, Result};
use crate::sql::split::{Cut, Found, Map, Splitter};
use crate::sql::{Ending, Flow, Mode, Pending, PieceKind, Table};
use crate::support::memory::copied;

/// A statement, a data block or a command, or a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece<'a, Text = &'a [u8], Destination = &'a Table> {
    /// What it is.
    pub kind: PieceKind,
    /// This part's bytes. A command in the middle of a statement is left out.
    pub text: Text,
    /// Where the whole piece starts.
    pub offset: u64,
    /// The line where it starts, from 1.
    pub line: u64,
    /// False if more parts follow.
    pub is_last: bool,
    /// The column where it starts, from 1.
    pub column: u64,
    /// What ended it.
    pub ending: Ending,
    /// What it does to which statements run, if it is a command or one goes with it.
    pub flow: Flow,
    /// The mode that it was read under.
    pub mode: Mode,
    /// With `Options::comments`, how many bytes of `text` come before the piece proper.
    pub lead: usize,
    /// How many bytes come after the piece proper, with its terminator.
    pub trail: usize,
    /// This part of data ends inside a row that is longer than the part size or the limit.
    pub ends_in_row: bool,
    /// With `Options::tables`, where its rows go.
    pub table: Option<Destination>,
    /// `None` in a `WholePiece`.
    map: Option<Map<'a>>,
}

/// A byte's offset, line and column in a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// In bytes, from 0.
    pub offset: u64,
    /// From 1.
    pub line: u64,
    /// From 1, in characters.
    pub column: u64,
}

impl<'a> Piece<'a> {
    /// Where a byte of `text`, or its end, lies in the script.
    pub fn locate(&self, at: usize) -> Result<Place> {
        self.map.expect("it borrows its splitter").locate(at).map(|(offset, position)| Place {
            offset,
            line: position.line,
            column: position.column,
        })
    }

    /// The next piece, or `None` if it takes more text or there is none.
    fn next(splitter: &'a mut Splitter, chunk: &'a [u8]) -> Result<Option<Self>> {
        match splitter.next(chunk)? {
            Found::Piece => {}
            Found::Refusal(cause) => return Err(splitter.error(cause)),
            Found::NeedMore | Found::End => return Ok(None),
        }
        let Cut { kind, offset, position, ending, flow, mode, lead, trail, ends_in_row, .. } =
            *splitter.cut();
        Ok(Some(Self {
            kind,
            text: splitter.text(chunk),
            offset,
            line: position.line,
            column: position.column,
            is_last: ending != Ending::NotYet,
            ending,
            flow,
            mode,
            lead: lead as usize,
            trail: trail as usize,
            ends_in_row,
            table: splitter.table(),
            map: Some(splitter.map(chunk)),
        }))
    }
}

/// A piece of a whole script, which outlives the reading. Its text borrows the script, unless a command
/// in the middle of it had to be left out.
pub type WholePiece<'a> = Piece<'a, Cow<'a, [u8]>, Table>;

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
        let piece = Piece::next(splitter, input).transpose()?.and_then(|piece| {
            let source = &input[piece.offset as usize..][..piece.text.len()];
            let text = if source.is_empty() || std::ptr::eq(piece.text, source) {
                source.into()
            } else {
                copied(piece.text)?.into()
            };
            let table = piece.table.map(Table::try_clone).transpose()?;
            let Piece {
                kind,
                offset,
                line,
                is_last,
                column,
                ending,
                flow,
                mode,
                lead,
                trail,
                ends_in_row,
                ..
            } = piece;
            Ok(Piece {
                kind,
                text,
                offset,
                line,
                is_last,
                column,
                ending,
                flow,
                mode,
                lead,
                trail,
                ends_in_row,
                table,
                map: None,
            })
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

    /// What the text so far leaves unfinished, which is what a prompt shows.
    pub fn pending(&self) -> Pending {
        self.splitter.pending(&[])
    }

    /// Starts over on another script, with the same options.
    pub fn reset(&mut self) {
        self.splitter.reset(None);
    }

    fn drain<E: From<Error>>(
        &mut self,
        chunk: &[u8],
        mut each: impl FnMut(Piece<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        while let Some(piece) = Piece::next(&mut self.splitter, chunk)? {
            each(piece)?;
        }
        Ok(())
    }
}

fn infallible(mut each: impl FnMut(Piece<'_>)) -> impl FnMut(Piece<'_>) -> Result<()> {
    move |piece| {
        each(piece);
        Ok(())
    }
}
