//! Puts a script's tokens together into pieces, as the database's client would.

use std::ops::Range;

use super::cutter::Cutter;
use super::piece::{Ending, Found, PieceKind, Unfinished};
use super::wholeness::{Dumps, Tail};
use crate::dispatch::Backend;
use crate::error::{Error, Result};
use crate::sql::batch::Role;
use crate::sql::client::Flow;
use crate::sql::dialect::Dialect;
use crate::sql::dialect::rules::Bodies;
use crate::sql::language::Language;
use crate::sql::lexer::{Lexeme, Lexer};
use crate::sql::locator::Locator;
use crate::sql::mode::Mode;
use crate::sql::options::{Options, too_long};
use crate::sql::plain::View;
use crate::sql::shape::Shape;
use crate::sql::token::{Cause, TokenType};

const SEMICOLON: u8 = TokenType::Semicolon.byte();
const DELIMITER: u8 = TokenType::Delimiter.byte();
const OPENING: u8 = TokenType::Lparen.byte();
const CLOSING: u8 = TokenType::Rparen.byte();

/// With a part size, whitespace and comments are held up to this length, or that size if it is more.
const LONGEST_GAP: u64 = 64 << 10;

/// Otherwise only those of a last statement with no terminator matter, and it can be read again.
pub(super) fn counts_parentheses(language: Language, options: &Options) -> bool {
    matches!(language.syntax.rules.bodies, Bodies::AtomicAndParentheses)
        || options.part_size < u64::MAX
}

pub(super) struct Statements {
    pub backend: Backend,
    pub language: Language,
    pub options: Options,
    bodies: Bodies,
    /// Whether a leading `/*+ comment */` is part of its statement.
    has_hints: bool,
    pub has_ended: bool,
    /// That of the next piece.
    pub mode: Mode,
    pub cutter: Cutter,

    pub statement: Option<Unfinished>,
    pub shape: Shape,
    pub parentheses: i64,
    /// Whether parentheses have kept a semicolon from ending the statement.
    has_inner_semicolon: bool,
    /// Of what has been given out of it.
    tail: Tail,
    data: Option<Unfinished>,
    /// A command that sent the last piece, and comes after it.
    queued: Option<(Range<u64>, Flow)>,
    dumps: Dumps,
}

impl Statements {
    #[inline(never)]
    pub fn new(backend: Backend, language: Language, options: Options) -> Self {
        Self {
            backend,
            language,
            options,
            bodies: language.syntax.rules.bodies,
            has_hints: language.dialect == Dialect::Postgresql,
            has_ended: false,
            mode: Mode::DEFAULT,
            cutter: Cutter::new(backend, options.comments),
            statement: None,
            shape: Shape::Start,
            parentheses: 0,
            has_inner_semicolon: false,
            tail: Tail::default(),
            data: None,
            queued: None,
            dumps: Dumps::new(language.dialect),
        }
    }

    pub fn is_in_body(&self) -> bool {
        self.statement.is_some()
            && (self.shape.is_in_body() || self.has_inner_semicolon && self.is_nested())
    }

    /// Whether this is within parentheses that hold a statement together.
    #[inline]
    fn is_nested(&self) -> bool {
        self.parentheses > 0 && matches!(self.bodies, Bodies::AtomicAndParentheses)
    }

    /// Takes the token that the lexer has just read.
    #[inline(always)]
    pub fn take(
        &mut self,
        view: View<'_>,
        lexer: &Lexer,
        place: Range<u64>,
        Lexeme { role, tag, .. }: Lexeme,
    ) -> Result<Option<Found>> {
        let kind = tag.kind;
        match role {
            Role::Ordinary if matches!(kind, SEMICOLON | DELIMITER) => {
                return self.take_terminator(view, kind, place.end);
            }
            Role::Ordinary
                if self.statement.is_none() && is_stray(view.text[view.index(place.start)]) =>
            {
                return Ok(Some(self.refuse_at(view, place.start, Cause::StrayControl)));
            }
            Role::Ordinary | Role::Variable => self.take_token(view, place, kind),
            Role::InnerSemicolon | Role::JoiningSemicolon => {
                self.open(view, place.start);
                self.extend_to(place.end);
                self.shape = self.shape.after_semicolon().unwrap_or(self.first_shape());
            }
            Role::Comment | Role::Space => _ = self.take_comment(view, lexer, place),
            Role::CutsComment => {
                let start = self
                    .start_of_statement()
                    .unwrap_or_else(|| self.cutter.place(view, place.start));
                return Ok(Some(self.refuse(PieceKind::Sql, start, Cause::OpenComment)));
            }
            Role::Fatal => {
                return Ok(Some(self.refuse_at(
                    view,
                    place.start,
                    Cause::with_code(tag.cause.into()),
                )));
            }
            Role::Data | Role::DataEnd => return self.take_data(view, place, role),
            Role::Command | Role::Sends | Role::Discards | Role::Escapes => {
                return self.take_command(view, place, role, lexer.flow);
            }
        }
        Ok(None)
    }

    /// Says that the statement, if there is one, goes on at least to this offset.
    #[inline]
    pub fn extend_to(&mut self, end: u64) {
        if let Some(statement) = &mut self.statement {
            statement.end = end;
        }
    }

    #[inline(always)]
    fn open(&mut self, view: View<'_>, start: u64) {
        if self.statement.is_none() {
            self.statement = Some(self.cutter.begin(view, PieceKind::Sql, start, self.mode));
            (self.shape, self.parentheses, self.has_inner_semicolon) =
                (self.first_shape(), 0, false);
            self.tail.clear();
        }
    }

    /// MySQL's client knows no bodies.
    #[inline]
    fn first_shape(&self) -> Shape {
        if matches!(self.bodies, Bodies::Compound) && self.options.client_rules {
            Shape::Plain
        } else {
            Shape::Start
        }
    }

    /// Takes a token for the server, or the start of one.
    #[inline(never)]
    pub fn take_token(&mut self, view: View<'_>, place: Range<u64>, kind: u8) {
        self.open(view, place.start);
        self.extend_to(place.end);
        self.parentheses += i64::from(kind == OPENING) - i64::from(kind == CLOSING);
        if self.shape.wants_words() {
            self.shape = self.shape.after(self.bodies, view.part(place), self.parentheses > 0);
        }
    }

    /// For a text that starts with some comments.
    #[inline]
    pub fn may_need_comment(text: &[u8]) -> bool {
        text[0] == b'/' || Dumps::may_be_mark(text)
    }

    /// Takes a comment, or a start of one that is `Dumps::LONGEST_MARK` long. True for a leading hint.
    pub fn take_comment(&mut self, view: View<'_>, lexer: &Lexer, place: Range<u64>) -> bool {
        let comment = view.part(place.clone());
        // MariaDB's dumps name themselves after a conditional comment that no server runs.
        if self.statement.is_none() || !lexer.script.is_fresh && lexer.session.is_at_start() {
            self.dumps.note_comment(comment, || self.cutter.place(view, place.start));
        }
        let is_hint = self.statement.is_none() && self.has_hints && comment.starts_with(b"/*+");
        if is_hint {
            self.open(view, place.start);
            self.extend_to(place.end);
        }
        is_hint
    }

    #[inline]
    pub fn take_terminator(&mut self, view: View<'_>, kind: u8, end: u64) -> Result<Option<Found>> {
        let (shape, is_nested) = (self.shape.after_semicolon(), self.is_nested());
        if self.statement.is_none() || kind != SEMICOLON || shape.is_none() && !is_nested {
            return self.end_statement(view, end, Ending::Terminator);
        }
        self.shape = shape.unwrap_or(self.shape);
        self.has_inner_semicolon |= is_nested;
        self.extend_to(end);
        Ok(None)
    }

    #[inline(never)]
    fn end_statement(
        &mut self,
        view: View<'_>,
        outer_end: u64,
        ending: Ending,
    ) -> Result<Option<Found>> {
        let Some(statement) = &self.statement else { return Ok(None) };
        let Unfinished { offset, position, start, end, .. } = *statement;
        // What may come in parts is never held whole, and so has no limit.
        if end - offset > self.options.limit && self.options.part_size > self.options.limit {
            return Err(self.too_long(Locator { offset, position }));
        }
        self.dumps.note_statement(end - start, Locator { offset, position }, || {
            tail_of(self.tail, statement, view)
        });
        let found = self.cutter.finish(view, statement, outer_end.max(end), ending)?;
        self.statement = None;
        Ok(Some(found))
    }

    fn take_data(
        &mut self,
        view: View<'_>,
        place: Range<u64>,
        role: Role,
    ) -> Result<Option<Found>> {
        if self.cutter.is_lossless && self.statement.is_some() {
            self.extend_to(place.end);
            return Ok(None);
        }
        let mut data = self
            .data
            .take()
            .unwrap_or_else(|| self.cutter.begin(view, PieceKind::Data, place.start, self.mode));
        if role == Role::Data {
            data.end = place.end;
            self.data = Some(data);
            return Ok(None);
        }
        if self.statement.is_some() {
            self.cutter.holes.add(data.start..place.end)?;
        }
        self.cutter.finish(view, &data, place.end, Ending::Terminator).map(Some)
    }

    fn take_command(
        &mut self,
        view: View<'_>,
        command: Range<u64>,
        role: Role,
        flow: Flow,
    ) -> Result<Option<Found>> {
        // What has been given out in parts cannot be taken back.
        if role == Role::Discards
            && self.statement.take_if(|statement| !statement.is_in_parts()).is_some()
        {
            self.cutter.holes.spend_all();
        }
        match (&mut self.statement, role) {
            (None, Role::Escapes) => Ok(None),
            (None, _) => self.give_command(view, command, flow).map(Some),
            (Some(statement), Role::Sends | Role::Discards) => {
                statement.flow = if flow == Flow::Plain { statement.flow } else { flow };
                self.queued = Some((command, flow));
                self.end_statement(view, 0, Ending::Command)
            }
            (Some(statement), _) if self.cutter.is_lossless => {
                statement.flow = if flow == Flow::Plain { statement.flow } else { flow };
                statement.end = command.end;
                Ok(None)
            }
            (Some(_), _) => {
                self.cutter.holes.add(command.clone())?;
                (role != Role::Escapes).then(|| self.give_command(view, command, flow)).transpose()
            }
        }
    }

    #[inline]
    pub fn has_queued(&self) -> bool {
        self.queued.is_some()
    }

    pub fn give_queued(&mut self, view: View<'_>) -> Result<Found> {
        let (command, flow) = self.queued.take().expect("a command is queued");
        self.give_command(view, command, flow)
    }

    fn give_command(&mut self, view: View<'_>, command: Range<u64>, flow: Flow) -> Result<Found> {
        let piece = Unfinished {
            end: command.end,
            flow,
            ..self.cutter.begin(view, PieceKind::Command, command.start, self.mode)
        };
        if command.end - command.start > self.options.limit {
            return Err(self.too_long(start_of(&piece)));
        }
        self.cutter.finish(view, &piece, command.end, Ending::Terminator)
    }

    /// What can be given out before the view moves on. No part goes past `reached`, and only a gap
    /// lies between the last token and that.
    pub fn part(&mut self, view: View<'_>, reached: u64) -> Result<Option<Found>> {
        let (part_size, cutter) = (self.options.part_size, &mut self.cutter);
        let is_long_gap = |from: u64| reached.saturating_sub(from) > part_size.max(LONGEST_GAP);
        match (&mut self.data, &mut self.statement) {
            (Some(data), _) => {
                let end = data.end.min(reached);
                (end > data.given).then(|| cutter.give_part(view, data, end)).transpose()
            }
            (None, Some(statement)) => {
                let end = if is_long_gap(statement.end.max(statement.given)) {
                    reached
                } else {
                    statement.end.min(reached)
                };
                if end <= statement.given || end - statement.offset <= part_size {
                    return Ok(None);
                }
                self.tail = tail_of(self.tail, statement, view);
                cutter.give_part(view, statement, end).map(Some)
            }
            (None, None) if is_long_gap(cutter.covered.offset) => self.give_gap(view, reached),
            (None, None) => Ok(None),
        }
    }

    fn give_gap(&mut self, view: View<'_>, end: u64) -> Result<Option<Found>> {
        let start = self.cutter.covered.offset;
        if !self.cutter.is_lossless || start == end {
            return Ok(None);
        }
        let gap = Unfinished { end, ..self.cutter.begin(view, PieceKind::Gap, start, self.mode) };
        self.cutter.finish(view, &gap, end, Ending::Terminator).map(Some)
    }

    /// The first byte that has yet to be given out, and the start of its piece.
    pub fn first_held(&self) -> Option<(u64, Locator)> {
        let covered = self.cutter.covered;
        match &self.statement {
            Some(statement) => Some((statement.given, start_of(statement))),
            None => self.cutter.is_lossless.then_some((covered.offset, covered)),
        }
    }

    /// At the input's end. `left_open` is what the lexer has not seen the end of.
    #[cold]
    pub fn finish(&mut self, view: View<'_>, left_open: Option<Cause>) -> Result<Option<Found>> {
        let end = view.offset(view.text.len());
        if let Some(data) = self.data.take_if(|_| left_open.is_none()) {
            return self.cutter.finish(view, &data, end, Ending::Input).map(Some);
        } else if let Some(data) = self.data.as_mut().filter(|data| data.has_more()) {
            return self.cutter.give_part(view, data, data.end).map(Some);
        }
        if let Some(cause) = left_open.or(self.is_in_body().then_some(Cause::OpenBody)) {
            let (kind, piece) = if cause == Cause::OpenData {
                (PieceKind::Data, &self.data)
            } else {
                (PieceKind::Sql, &self.statement)
            };
            let start = piece.as_ref().map_or_else(|| self.cutter.place(view, end), start_of);
            return Ok(Some(self.refuse(kind, start, cause)));
        }
        if let Some((start, cause)) = self.why_cut_off(view) {
            return Ok(Some(self.refuse(PieceKind::Sql, start, cause)));
        }
        if self.statement.is_some() {
            return self.end_statement(view, 0, Ending::Input);
        }
        self.has_ended = true;
        self.give_gap(view, end)
    }

    fn why_cut_off(&self, view: View<'_>) -> Option<(Locator, Cause)> {
        let mut dump = self.dumps.left_open().filter(|_| !self.options.is_excerpt);
        if let Some(statement) = &self.statement {
            let (start, tail) = (start_of(statement), tail_of(self.tail, statement, view));
            match tail.bytes() {
                &[.., last] if is_stray(last) => return Some((start, Cause::StrayControl)),
                _ if !self.options.is_excerpt
                    && (tail.wants_more() || self.has_open_parenthesis(view, statement)) =>
                {
                    return Some((start, Cause::HalfStatement));
                }
                _ if self.options.needs_terminator => return Some((start, Cause::NoTerminator)),
                last => dump = dump.filter(|_| !self.dumps.is_closed_by(last)),
            }
        }
        dump.map(|start| (start, Cause::OpenDump))
    }

    fn has_open_parenthesis(&self, view: View<'_>, statement: &Unfinished) -> bool {
        if counts_parentheses(self.language, &self.options) {
            return self.parentheses > 0;
        }
        let mut lexer = Lexer::new(
            self.backend,
            self.language,
            &Options { mode: statement.mode, ..self.options },
        );
        let view =
            View { text: view.part(statement.start..statement.end), base: 0, is_final: true };
        let (mut at, mut balance) = (0, 0);
        while at < view.text.len()
            && let Some(Lexeme { tag, end, .. }) = lexer.next(view, at)
        {
            (at, balance) =
                (end, balance + i64::from(tag.kind == OPENING) - i64::from(tag.kind == CLOSING));
        }
        balance > 0
    }

    fn start_of_statement(&self) -> Option<Locator> {
        self.statement.as_ref().map(start_of)
    }

    fn refuse_at(&mut self, view: View<'_>, offset: u64, cause: Cause) -> Found {
        let place = self.cutter.place(view, offset);
        self.refuse(PieceKind::Sql, place, cause)
    }

    #[cold]
    pub fn refuse(&mut self, kind: PieceKind, place: Locator, cause: Cause) -> Found {
        self.has_ended = true;
        self.cutter.refuse(kind, place, cause)
    }

    #[cold]
    pub fn too_long(&self, start: Locator) -> Error {
        too_long(
            format_args!("the statement at line {}", start.position.line),
            start.offset,
            self.options.limit,
        )
    }
}

fn start_of(piece: &Unfinished) -> Locator {
    Locator { offset: piece.offset, position: piece.position }
}

/// `given` is the tail of what has been given out.
fn tail_of(given: Tail, statement: &Unfinished, view: View<'_>) -> Tail {
    let from = statement.start.max(statement.given);
    if from < statement.end { given.then(view.part(from..statement.end)) } else { given }
}

/// Old tools pad a file with these.
fn is_stray(byte: u8) -> bool {
    matches!(byte, 0 | 0x1A)
}
