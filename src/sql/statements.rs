//! Puts a script's tokens together into pieces, as the database's client would. It knows no dialect
//! but by its `Bodies`.

use std::ops::Range;

use super::batch::{Batch, Role};
use super::dialect::rules::Bodies;
use super::options::{Options, too_long};
use super::piece::{Cut, PieceKind, Unfinished};
use super::plain::View;
use super::shape::Shape;
use super::token::{Cause, TokenType};
use crate::dispatch::Backend;
use crate::error::{Error, Result};
use crate::scan::position::count_lines;

const SEMICOLON: u8 = TokenType::Semicolon.byte();
const DELIMITER: u8 = TokenType::Delimiter.byte();
const OPENING: u8 = TokenType::Lparen.byte();
const CLOSING: u8 = TokenType::Rparen.byte();

/// What a splitter has to give.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Found {
    /// Its `cut`, which is too large to hand up quickly.
    Piece,
    /// The input ends inside what begins at its `cut`.
    CutOff(Cause),
    NeedMore,
    End,
}

pub(super) struct Statements {
    pub options: Options,
    backend: Backend,
    bodies: Bodies,
    pub has_ended: bool,
    /// The line at an offset that never goes back.
    counted: (u64, u64),

    pub statement: Option<Unfinished>,
    pub shape: Shape,
    pub parentheses: i64,
    /// Whether parentheses have kept a semicolon from ending the statement.
    has_inner_semicolon: bool,
    /// What only the client reads, within the statement.
    holes: Vec<Range<u64>>,
    /// The last piece's text, where it had holes.
    pub copy: Vec<u8>,
    data: Option<Unfinished>,
    /// A command that sent the last piece, and comes after it.
    pub queued: Option<Cut>,
    /// What was last `Found`.
    pub cut: Cut,
}

impl Statements {
    pub fn new(backend: Backend, bodies: Bodies, options: Options) -> Self {
        Self {
            options,
            backend,
            bodies,
            has_ended: false,
            counted: (0, 1),
            statement: None,
            shape: Shape::Start,
            parentheses: 0,
            has_inner_semicolon: false,
            holes: Vec::new(),
            copy: Vec::new(),
            data: None,
            queued: None,
            cut: Unfinished::new(PieceKind::Sql, 0, 1).cut(false),
        }
    }

    /// Whether only a terminator, a command or a parenthesis can still matter to the statement.
    #[inline]
    pub fn is_past_head(&self) -> bool {
        self.statement.is_some() && !self.shape.wants_words()
    }

    /// Takes the batch's tokens from `next` on, until one completes a piece.
    #[inline]
    pub fn take_tokens(
        &mut self,
        view: View<'_>,
        batch: &Batch,
        next: &mut usize,
    ) -> Result<Option<Found>> {
        let rows = batch.index.rows();
        while *next < rows.len() {
            let token = std::mem::replace(next, *next + 1);
            let (place, kind) = (batch.place(token), rows.types[token]);
            let found = match Role::of(rows.roles[token]) {
                Role::Ordinary if matches!(kind, SEMICOLON | DELIMITER) => {
                    self.take_terminator(view, kind, place.end)?
                }
                Role::Ordinary | Role::Variable | Role::InnerSemicolon => {
                    self.take_token(view, place, kind);
                    continue;
                }
                role => self.take_unusual(
                    view,
                    place,
                    role,
                    Cause::with_code(rows.causes[token].into()),
                )?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn counts_parentheses(&self) -> bool {
        matches!(self.bodies, Bodies::AtomicAndParentheses)
    }

    #[inline]
    fn count_parentheses(&mut self, opened: i64) {
        self.parentheses += if self.counts_parentheses() { opened } else { 0 };
    }

    /// Says that the statement, if there is one, goes on at least to this offset.
    #[inline]
    pub fn extend_to(&mut self, end: u64) {
        if let Some(statement) = &mut self.statement {
            statement.end = end;
        }
    }

    /// Takes a token for the server, or the start of one.
    #[inline]
    pub fn take_token(&mut self, view: View<'_>, place: Range<u64>, kind: u8) {
        if self.statement.is_none() {
            self.statement =
                Some(Unfinished::new(PieceKind::Sql, place.start, self.line_at(view, place.start)));
            // MySQL's client knows no bodies.
            let is_plain = matches!(self.bodies, Bodies::Compound) && self.options.client_rules;
            self.shape = if is_plain { Shape::Plain } else { Shape::Start };
            (self.parentheses, self.has_inner_semicolon) = (0, false);
        }
        self.extend_to(place.end);
        self.count_parentheses(i64::from(kind == OPENING) - i64::from(kind == CLOSING));
        if self.shape.wants_words() {
            let token = &view.text[view.index(place.start)..view.index(place.end)];
            self.shape = self.shape.after(self.bodies, token, self.parentheses > 0);
        }
    }

    #[inline]
    pub fn take_terminator(&mut self, view: View<'_>, kind: u8, end: u64) -> Result<Option<Found>> {
        let (shape, is_nested) = (self.shape.after_semicolon(), self.parentheses > 0);
        if self.statement.is_none() || kind != SEMICOLON || shape.is_none() && !is_nested {
            return self.end_statement(view);
        }
        self.shape = shape.unwrap_or(self.shape);
        self.has_inner_semicolon |= is_nested;
        self.extend_to(end);
        Ok(None)
    }

    #[inline(never)]
    fn take_unusual(
        &mut self,
        view: View<'_>,
        place: Range<u64>,
        role: Role,
        cause: Cause,
    ) -> Result<Option<Found>> {
        let line = self.line_at(view, place.start);
        match role {
            Role::CutOff => Ok(Some(self.cut_off(PieceKind::Sql, place.start, line, cause))),
            Role::Data | Role::DataEnd => {
                let data =
                    self.data.get_or_insert(Unfinished::new(PieceKind::Data, place.start, line));
                if role == Role::Data {
                    data.end = place.end;
                    return Ok(None);
                }
                let (cut, block) = (data.cut(true), data.start..place.end);
                self.data = None;
                self.add_hole(block)?;
                Ok(Some(self.give(cut)))
            }
            _ => self.take_command(view, place, line, role),
        }
    }

    fn take_command(
        &mut self,
        view: View<'_>,
        command: Range<u64>,
        line: u64,
        role: Role,
    ) -> Result<Option<Found>> {
        self.add_hole(command.clone())?;
        if role == Role::Escapes {
            return Ok(None);
        }
        let mut piece = Unfinished::new(PieceKind::Command, command.start, line);
        piece.end = command.end;
        let piece = self.within_limit(&mut piece)?.cut(true);
        // What has been given out in parts cannot be taken back.
        if role == Role::Discards
            && self.statement.as_ref().is_some_and(|statement| !statement.is_in_parts())
        {
            self.statement = None;
            self.holes.clear();
        }
        if role == Role::Command || self.statement.is_none() {
            return Ok(Some(self.give(piece)));
        }
        self.queued = Some(piece);
        self.end_statement(view)
    }

    /// At the input's end. `left_open` is what the lexer has not seen the end of.
    #[cold]
    pub fn finish(
        &mut self,
        view: View<'_>,
        left_open: impl FnOnce() -> Option<Cause>,
    ) -> Result<Option<Found>> {
        if let Some(data) = self.data.as_mut().filter(|data| data.has_more()) {
            self.cut = data.cut(false);
            return Ok(Some(Found::Piece));
        }
        let is_in_body =
            self.shape.is_in_body() || self.has_inner_semicolon && self.parentheses > 0;
        let begun =
            |piece: &Option<Unfinished>| piece.as_ref().map(|piece| (piece.start, piece.line));
        let (kind, (start, line), cause) = match (left_open(), begun(&self.statement)) {
            (Some(cause @ Cause::OpenData), _) => {
                let end = view.offset(view.text.len());
                (
                    PieceKind::Data,
                    begun(&self.data).unwrap_or_else(|| (end, self.line_at(view, end))),
                    cause,
                )
            }
            (Some(cause), Some(statement)) => (PieceKind::Sql, statement, cause),
            (None, Some(statement)) if is_in_body => (PieceKind::Sql, statement, Cause::OpenBody),
            _ => {
                self.has_ended = true;
                return self.end_statement(view);
            }
        };
        Ok(Some(self.cut_off(kind, start, line, cause)))
    }

    #[inline]
    pub fn line_at(&mut self, view: View<'_>, offset: u64) -> u64 {
        let (counted, line) = self.counted;
        if offset > counted {
            let text = &view.text[view.index(counted)..];
            self.counted =
                (offset, line + count_lines(self.backend, text, (offset - counted) as usize));
        }
        self.counted.1
    }

    fn add_hole(&mut self, hole: Range<u64>) -> Result<()> {
        if self.statement.is_some() {
            self.holes.try_reserve(1)?;
            self.holes.push(hole);
        }
        Ok(())
    }

    #[inline]
    fn end_statement(&mut self, view: View<'_>) -> Result<Option<Found>> {
        let Some(mut statement) = self.statement.take() else { return Ok(None) };
        self.cut = self.within_limit(&mut statement)?.cut(true);
        if !self.holes.is_empty() {
            self.cut.close_holes(view, &mut self.holes, &mut self.copy)?;
            self.holes.clear();
        }
        Ok(Some(Found::Piece))
    }

    #[inline]
    pub fn give(&mut self, cut: Cut) -> Found {
        self.cut = cut;
        Found::Piece
    }

    /// What may come in parts is never held whole, and so has no limit.
    #[inline]
    fn within_limit<'a>(&self, piece: &'a mut Unfinished) -> Result<&'a mut Unfinished> {
        let may_be_cut =
            piece.kind == PieceKind::Sql && self.options.part_size <= self.options.limit;
        if piece.end - piece.start > self.options.limit && !may_be_cut {
            return Err(self.too_long(piece.start, piece.line));
        }
        Ok(piece)
    }

    pub fn cut_off(&mut self, kind: PieceKind, start: u64, line: u64, cause: Cause) -> Found {
        self.has_ended = true;
        self.cut = Unfinished::new(kind, start, line).cut(false);
        Found::CutOff(cause)
    }

    /// What can be given out before the view moves on.
    pub fn part(&mut self, view: View<'_>) -> Result<Option<Cut>> {
        if let Some(data) = self.data.as_mut().filter(|data| data.has_more()) {
            return Ok(Some(data.cut(false)));
        }
        let is_long =
            |statement: &Unfinished| statement.end - statement.start > self.options.part_size;
        let Some(statement) =
            self.statement.as_mut().filter(|statement| statement.has_more() && is_long(statement))
        else {
            return Ok(None);
        };
        let mut cut = statement.cut(false);
        if !self.holes.is_empty() {
            cut.close_holes(view, &mut self.holes, &mut self.copy)?;
        }
        Ok(Some(cut))
    }

    #[cold]
    pub fn too_long(&self, start: u64, line: u64) -> Error {
        too_long(format_args!("the statement at line {line}"), start, self.options.limit)
    }
}
