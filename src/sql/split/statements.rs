//! Puts a script's tokens together into pieces, as the database's client would.

use std::ops::Range;

use super::cutter::Cutter;
use super::dumps::Dumps;
use super::piece::{Ending, Found, PieceKind, Unfinished};
use super::rows::RowEnds;
use super::targets::{LONGEST_HEAD, Targets};
use crate::dispatch::Backend;
use crate::error::{Error, Result};
use crate::sql::dialect::Dialect;
use crate::sql::dialect::rules::Bodies;
use crate::sql::input::{Locator, View};
use crate::sql::lexer::{Lexeme, Lexer, Role, StatementRules};
use crate::sql::mode::Mode;
use crate::sql::options::{Options, too_long};
use crate::sql::script::client::{Flow, Marker};
use crate::sql::script::language::Language;
use crate::sql::script::last_bytes::LastBytes;
use crate::sql::token::{Cause, TokenType};

const SEMICOLON: u8 = TokenType::Semicolon.byte();
const DELIMITER: u8 = TokenType::Delimiter.byte();

/// Whether each statement's parentheses must be counted. If not, they matter only in a last statement with
/// no terminator, which can be read again.
pub(super) fn counts_parentheses(language: Language, options: &Options) -> bool {
    matches!(language.syntax.rules.bodies, Bodies::AtomicAndParentheses)
        || options.part_size < u64::MAX
}

pub(super) struct Statements {
    pub backend: Backend,
    pub language: Language,
    pub options: Options,
    /// Whether a leading `/*+ comment */` is part of its statement.
    has_hints: bool,
    pub has_ended: bool,
    /// The next piece's mode.
    pub mode: Mode,
    pub cutter: Cutter,

    pub statement: Option<Unfinished>,
    /// MySQL's delimiter now, and as it was at the statement's start.
    delimiter: Option<Marker>,
    first_delimiter: Option<Marker>,
    /// The end of the statement's parts that have been given out.
    pub tail: LastBytes,
    /// The data block in progress, unless it stays within a statement's text.
    pub data: Option<Unfinished>,
    is_in_block: bool,
    pub row_ends: RowEnds,
    pub targets: Targets,
    /// A command that sent the last piece, and comes after it.
    queued: Option<(Range<u64>, Flow)>,
    pub dumps: Dumps,
}

impl Statements {
    #[inline(never)]
    pub fn new(backend: Backend, language: Language, options: Options) -> Self {
        Self {
            backend,
            language,
            options,
            has_hints: language.dialect == Dialect::Postgresql,
            has_ended: false,
            mode: Mode::DEFAULT,
            cutter: Cutter::new(backend, options.comments),
            statement: None,
            delimiter: None,
            first_delimiter: None,
            tail: LastBytes::EMPTY,
            data: None,
            is_in_block: false,
            row_ends: RowEnds::NEW,
            targets: Targets::NEW,
            queued: None,
            dumps: Dumps::new(language.dialect),
        }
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
        let kind = tag.kind();
        match role {
            Role::Ordinary if matches!(kind, SEMICOLON | DELIMITER) => {
                let found = self.take_terminator(view, place.end)?;
                return self.targets.follow(&lexer.script).map(|()| found);
            }
            Role::Ordinary
                if self.statement.is_none() && is_stray(view.text[view.index(place.start)]) =>
            {
                return Ok(Some(self.refuse_at(view, place.start, Cause::StrayControl)));
            }
            Role::Ordinary | Role::Variable => {
                self.take_token(view, place.clone());
                if lexer.script.has_begun_copy() {
                    self.targets.unread = Some(place.start);
                }
            }
            Role::InnerSemicolon | Role::JoiningSemicolon => {
                self.open(view, place.start);
                if role == Role::JoiningSemicolon {
                    // The backslash of psql's `\;` is no part of the statement before it.
                    if let (Some(statement), None) = (&mut self.statement, self.delimiter) {
                        statement.end = statement.end.min(place.start - 1);
                    }
                    self.read_head(view, place.start, true)?;
                    self.targets.unread = self.options.tables.then_some(place.end);
                }
                self.extend_to(place.end);
                self.targets.follow(&lexer.script)?;
            }
            Role::Comment | Role::Space => _ = self.take_comment(view, lexer, place),
            Role::CutsComment => {
                let start = self.statement.as_ref().map(Unfinished::place);
                let start = start.unwrap_or_else(|| self.cutter.place(view, place.start));
                return Ok(Some(self.refuse(PieceKind::Sql, start, Cause::OpenComment)));
            }
            Role::Fatal => {
                let cause = Cause::with_code(tag.cause().into());
                return Ok(Some(self.refuse_at(view, place.start, cause)));
            }
            Role::Data | Role::DataEnd => return self.take_data(view, place, role),
            Role::Command | Role::Sends | Role::Discards | Role::Escapes => {
                return self.take_command(view, lexer, place, role);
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
            self.tail.clear();
            self.first_delimiter = self.delimiter;
            if self.options.tables {
                self.targets.begin_piece(start);
            }
        }
    }

    /// Takes a token for the server, or the start of one.
    #[inline(never)]
    pub fn take_token(&mut self, view: View<'_>, place: Range<u64>) {
        self.open(view, place.start);
        self.extend_to(place.end);
    }

    /// Whether the comments that a text starts with may be a hint or a dump's mark.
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
    pub fn take_terminator(&mut self, view: View<'_>, end: u64) -> Result<Option<Found>> {
        self.read_head(view, end, true)?;
        self.end_statement(view, end, Ending::Terminator)
    }

    pub fn rules(&self, mode: Mode) -> StatementRules {
        let Self { backend, language, options, first_delimiter: delimiter, .. } = *self;
        StatementRules { backend, language, options: Options { mode, ..options }, delimiter }
    }

    /// Reads the head of the statement in progress, if that is due. Its text has come up to `reached`,
    /// and `has_ended` there or not.
    #[inline]
    pub fn read_head(&mut self, view: View<'_>, reached: u64, has_ended: bool) -> Result<()> {
        self.targets
            .unread
            .map_or(Ok(()), |start| self.read_head_at(start, view, reached, has_ended))
    }

    #[inline(never)]
    fn read_head_at(
        &mut self,
        start: u64,
        view: View<'_>,
        reached: u64,
        has_ended: bool,
    ) -> Result<()> {
        let Some(statement) = &self.statement else { return Ok(()) };
        let is_whole = has_ended && reached <= start + LONGEST_HEAD;
        let end =
            if is_whole { statement.end.max(start) } else { reached.min(start + LONGEST_HEAD) };
        self.targets.read_statement(&self.rules(statement.mode), view.part(start..end), is_whole)
    }

    #[inline(never)]
    pub fn end_statement(
        &mut self,
        view: View<'_>,
        outer_end: u64,
        ending: Ending,
    ) -> Result<Option<Found>> {
        let Some(statement) = &self.statement else { return Ok(None) };
        let Unfinished { offset, start, end, .. } = *statement;
        // What may come in parts is never held whole, and so has no limit.
        if end - offset > self.options.limit && self.options.part_size > self.options.limit {
            return Err(self.too_long(statement.place()));
        }
        let may_end_in_slash = || end <= view.base || view.text[view.index(end) - 1] == b'/';
        if ending != Ending::Dropped && self.dumps.wants(end - start, may_end_in_slash) {
            let tail = statement.last_bytes(&mut self.tail, view);
            self.dumps.note_end_of(tail, statement.place(), ending != Ending::Input);
        }
        let found = self.cutter.finish(view, statement, outer_end.max(end), ending)?;
        self.statement = None;
        Ok(Some(found))
    }

    #[inline(never)]
    fn take_data(
        &mut self,
        view: View<'_>,
        place: Range<u64>,
        role: Role,
    ) -> Result<Option<Found>> {
        if !std::mem::replace(&mut self.is_in_block, role == Role::Data) {
            self.read_head(view, place.start, false)?;
            self.targets.open_block();
            self.row_ends = RowEnds::NEW;
        }
        if self.cutter.is_lossless && self.statement.is_some() {
            self.extend_to(place.end);
            self.targets.note_inner_piece(PieceKind::Data);
            return Ok(None);
        }
        let begin = || self.cutter.begin(view, PieceKind::Data, place.start, self.mode);
        let mut data = self.data.take().unwrap_or_else(begin);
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

    #[inline(never)]
    fn take_command(
        &mut self,
        view: View<'_>,
        lexer: &Lexer,
        command: Range<u64>,
        role: Role,
    ) -> Result<Option<Found>> {
        match role {
            Role::Sends => self.read_head(view, command.start, true)?,
            Role::Discards if self.statement.is_some() => self.targets.discard(),
            _ => {}
        }
        self.targets.read_command(&self.rules(self.mode), lexer, view.part(command.clone()))?;
        if role == Role::Sends && self.statement.is_none() {
            self.targets.repeat_statement()?;
        }
        self.targets.follow(&lexer.script)?;
        self.delimiter = lexer.script.delimiter;
        let flow = lexer.flow;
        // What has been given out in parts cannot be taken back.
        if role == Role::Discards
            && self.statement.take_if(|statement| !statement.is_in_parts()).is_some()
        {
            self.cutter.holes.spend_all();
        }
        match (&mut self.statement, role) {
            (None, Role::Escapes) => {
                // The backslash belongs to the statement, and not to the gap before it.
                if self.cutter.is_lossless {
                    self.open(view, command.start);
                    self.extend_to(command.end);
                }
                Ok(None)
            }
            (None, _) => self.give_command(view, command, flow).map(Some),
            (Some(statement), Role::Sends | Role::Discards) => {
                statement.flow = if flow == Flow::Plain { statement.flow } else { flow };
                self.queued = Some((command, flow));
                let ending = if role == Role::Sends { Ending::Command } else { Ending::Dropped };
                self.end_statement(view, 0, ending)
            }
            (Some(statement), _) if self.cutter.is_lossless => {
                statement.flow = if flow == Flow::Plain { statement.flow } else { flow };
                statement.end = command.end;
                // MariaDB's dumps may have their sandbox line just before an `INSERT`.
                if role != Role::Escapes && view.part(command) != b"\\-" {
                    self.targets.note_inner_piece(PieceKind::Command);
                }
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
            return Err(self.too_long(piece.place()));
        }
        self.cutter.finish(view, &piece, command.end, Ending::Terminator)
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
        let (line, limit) = (start.position.line, self.options.limit);
        too_long(format_args!("the statement at line {line}"), start.offset, limit)
    }
}

/// Old tools pad a file with NULs or a Ctrl-Z.
pub(super) fn is_stray(byte: u8) -> bool {
    matches!(byte, 0 | 0x1A)
}
