//! Cuts a script into statements, data blocks and commands, as the database's client would.

use std::ops::Range;

use super::client::Effect;
use super::dialect::rules::Bodies;
use super::dialect::{Description, Dialect, described};
use super::fast::{Skim, Skimmer};
use super::feed::Feed;
use super::options::{Options, SLACK, too_long};
use super::piece::{Cut, PieceKind, Unfinished};
use super::plain::{Lexeme, Lexer, Role, View};
use super::shape::Shape;
use super::token::{Cause, TokenType};
use crate::dispatch::Backend;
use crate::error::{Error, Result};
use crate::scan::position::Position;

/// An unfinished word this long, such as a hex literal, is passed on like any part of a statement.
const LONG_WORD: usize = 4096;

/// What a splitter has to give.
pub(crate) enum Found {
    Piece(Cut),
    /// The input ends inside what begins here.
    CutOff(Cut, Cause),
    NeedMore,
    End,
}

/// A splitter that keeps no pointer to its input, so each call is given it.
pub(crate) struct Core {
    dialect: Dialect,
    feed: Feed,
    state: State,
}

struct State {
    options: Options,
    lexer: Lexer,
    skimmer: Skimmer,
    has_started: bool,
    /// All of the view has been read.
    is_starved: bool,
    has_ended: bool,
    /// Of the next lexeme, or of the open enclosure.
    offset: u64,
    plain_until: u64,
    /// The line at an offset that never goes back.
    counted: (u64, u64),
    /// The line on which the open enclosure began.
    open_line: u64,

    statement: Option<Unfinished>,
    shape: Shape,
    parentheses: i64,
    /// Whether parentheses have kept a semicolon from ending the statement.
    has_inner_semicolon: bool,
    /// What only the client reads, within the statement.
    holes: Vec<Range<u64>>,
    /// The last piece's text, where it had holes.
    copy: Vec<u8>,
    data: Option<Unfinished>,
    queued: Option<Found>,
}

impl Core {
    /// `length` is that of a whole input, or `None` for a stream.
    pub fn new(
        backend: Backend,
        dialect: Dialect,
        options: Options,
        length: Option<usize>,
    ) -> Self {
        let mut lexer = Lexer::new(backend, options.client_rules);
        lexer.script.data.is_in_bulk = true;
        let state = State {
            options,
            lexer,
            skimmer: Skimmer::new(),
            has_started: false,
            is_starved: length.is_none(),
            has_ended: false,
            offset: 0,
            plain_until: 0,
            counted: (0, 1),
            open_line: 1,
            statement: None,
            shape: Shape::Start,
            parentheses: 0,
            has_inner_semicolon: false,
            holes: Vec::new(),
            copy: Vec::new(),
            data: None,
            queued: None,
        };
        Self { dialect, feed: length.map_or_else(Feed::stream, Feed::whole), state }
    }

    #[cfg(feature = "c-sql")]
    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) -> Result<()> {
        if self.state.has_started {
            return Err(Error::invalid("reading has begun"));
        }
        change(&mut self.state.options);
        self.state.lexer.script.has_client_rules = self.state.options.client_rules;
        Ok(())
    }

    pub fn feed(&mut self) -> &mut Feed {
        &mut self.feed
    }

    /// The text of the piece that `next` has just given.
    pub fn text<'a>(&'a self, chunk: &'a [u8], cut: &Cut) -> &'a [u8] {
        let view = self.feed.view(chunk);
        match &cut.text {
            _ if cut.is_copied => &self.state.copy,
            text if text.is_empty() => &[],
            text => &view.text[view.index(text.start)..view.index(text.end)],
        }
    }

    pub fn next(&mut self, chunk: &[u8]) -> Result<Found> {
        loop {
            let (view, state) = (self.feed.view(chunk), &mut self.state);
            if let Some(found) = state.queued.take() {
                return Ok(found);
            }
            if state.has_ended {
                return Ok(Found::End);
            }
            if !state.is_starved {
                match described!(self.dialect, D => state.next::<D>(view))? {
                    Some(found) => return Ok(found),
                    None => continue,
                }
            }
            if self.feed.is_waiting() {
                return Ok(Found::NeedMore);
            }
            if let Some(part) = state.part(view)? {
                return Ok(Found::Piece(part));
            }
            let (keep, scan) = state.let_go(view)?;
            state.is_starved = !self.feed.widen(chunk, keep, scan)?;
        }
    }
}

impl State {
    /// `None` when the view is used up.
    #[inline(never)]
    fn next<D: Description>(&mut self, view: View<'_>) -> Result<Option<Found>> {
        if !self.has_started {
            let Some(skipped) = self.lexer.start(view) else { return self.starve::<D>(view) };
            (self.has_started, self.offset) = (true, skipped as u64);
        }
        if let Some(open) = self.lexer.open {
            if let cause @ Cause::Utf16 = open.enclosure.cause_if_open() {
                return Ok(Some(self.cut_off(PieceKind::Sql, 0, 1, cause)));
            }
            let Some(lexeme) = self.lexer.resume::<D>(view) else { return self.starve::<D>(view) };
            if lexeme.role == Role::CutOff {
                let cause = Cause::with_code(lexeme.tag.detail.into());
                return Ok(Some(self.cut_off(PieceKind::Sql, open.start, self.open_line, cause)));
            }
            self.offset = view.offset(lexeme.end);
            if let (Role::Sql, Some(statement)) = (lexeme.role, &mut self.statement) {
                statement.end = self.offset;
            }
        }
        loop {
            let is_past_head = self.statement.is_some()
                && !self.shape.wants_words()
                && !self.lexer.script.is_fresh;
            if is_past_head && self.offset >= self.plain_until && self.lexer.is_ordinary::<D>() {
                self.skim::<D>(view);
            }
            let at = view.index(self.offset);
            if at == view.text.len() {
                return if view.is_final { self.finish(view) } else { self.starve::<D>(view) };
            }
            let Some(lexeme) = self.lexer.next::<D>(view, at) else {
                if let Some(open) = self.lexer.open {
                    self.open_line = self.line_at(view, open.start);
                    if !open.enclosure.is_comment() {
                        self.take_token::<D>(view, at..at + 1);
                    }
                }
                return self.starve::<D>(view);
            };
            self.offset = view.offset(lexeme.end);
            if lexeme.role != Role::Space
                && let found @ Some(_) = self.take::<D>(view, at, lexeme)?
            {
                return Ok(found);
            }
        }
    }

    #[inline(always)]
    fn skim<D: Description>(&mut self, view: View<'_>) {
        let delimiter = self.lexer.script.delimiter.map(|delimiter| delimiter.bytes()[0]);
        loop {
            let text = &view.text[view.index(self.offset)..];
            let skimmed =
                self.lexer.backend.run::<Skim<D>, _, _>(&mut self.skimmer, (text, delimiter));
            self.plain_until = self.offset + skimmed.plain_until as u64;
            let Some(last_byte) = text[..skimmed.end].last() else { return };
            if let (1.., Some(statement)) = (skimmed.token_end, &mut self.statement) {
                statement.end = self.offset + skimmed.token_end as u64;
            }
            self.lexer.rejoin::<D>(false, *last_byte);
            self.parentheses += skimmed.parentheses;
            self.offset += skimmed.end as u64;
            if self.offset < self.plain_until {
                return;
            }
            // While those bytes are still in the cache.
            self.line_at(view, self.offset);
        }
    }

    #[inline(always)]
    fn take<D: Description>(
        &mut self,
        view: View<'_>,
        at: usize,
        lexeme: Lexeme,
    ) -> Result<Option<Found>> {
        let (start, end) = (view.offset(at), view.offset(lexeme.end));
        match lexeme.role {
            Role::Space | Role::Comment => {}
            Role::Sql | Role::Variable => self.take_token::<D>(view, at..lexeme.end),
            Role::Terminator => {
                let is_semicolon = lexeme.tag == TokenType::Semicolon.tag();
                let is_nested = self.parentheses > 0;
                match (self.shape.after_semicolon(), &mut self.statement) {
                    (shape, Some(statement)) if is_semicolon && (shape.is_some() || is_nested) => {
                        (self.shape, statement.end) = (shape.unwrap_or(self.shape), end);
                        self.has_inner_semicolon |= is_nested;
                    }
                    _ => return self.end_statement(view),
                }
            }
            Role::CutOff => {
                let (line, cause) =
                    (self.line_at(view, start), Cause::with_code(lexeme.tag.detail.into()));
                return Ok(Some(self.cut_off(PieceKind::Sql, start, line, cause)));
            }
            Role::Command(effect) => return self.take_command(view, start..end, effect),
            Role::Data | Role::DataEnd => {
                let line = self.line_at(view, start);
                let data = self.data.get_or_insert(Unfinished::new(PieceKind::Data, start, line));
                if lexeme.role == Role::Data {
                    data.end = end;
                    return Ok(None);
                }
                let (cut, block) = (data.cut(true), data.start..end);
                self.data = None;
                self.add_hole(block)?;
                return Ok(Some(Found::Piece(cut)));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn take_token<D: Description>(&mut self, view: View<'_>, token: Range<usize>) {
        if self.statement.is_none() {
            let start = view.offset(token.start);
            self.statement =
                Some(Unfinished::new(PieceKind::Sql, start, self.line_at(view, start)));
            // MySQL's client knows no bodies.
            let is_plain = matches!(D::RULES.bodies, Bodies::Compound) && self.options.client_rules;
            self.shape = if is_plain { Shape::Plain } else { Shape::Start };
            (self.parentheses, self.has_inner_semicolon) = (0, false);
        }
        self.statement.iter_mut().for_each(|statement| statement.end = view.offset(token.end));
        let token = &view.text[token];
        if let Bodies::AtomicAndParentheses = D::RULES.bodies {
            self.parentheses += i64::from(token == b"(") - i64::from(token == b")");
        }
        if self.shape.wants_words() {
            self.shape = self.shape.after(D::RULES.bodies, token, self.parentheses > 0);
        }
    }

    #[cold]
    fn take_command(
        &mut self,
        view: View<'_>,
        command: Range<u64>,
        effect: Effect,
    ) -> Result<Option<Found>> {
        self.add_hole(command.clone())?;
        if effect == Effect::Escapes {
            return Ok(None);
        }
        let mut piece =
            Unfinished::new(PieceKind::Command, command.start, self.line_at(view, command.start));
        piece.end = command.end;
        let piece = Some(Found::Piece(self.within_limit(&mut piece)?.cut(true)));
        // What has been given out in parts cannot be taken back.
        if effect == Effect::Discards
            && self.statement.as_ref().is_some_and(|statement| !statement.is_in_parts())
        {
            self.statement = None;
            self.holes.clear();
        }
        if effect == Effect::None || self.statement.is_none() {
            return Ok(piece);
        }
        self.queued = piece;
        self.end_statement(view)
    }

    fn add_hole(&mut self, hole: Range<u64>) -> Result<()> {
        if self.statement.is_some() {
            self.holes.try_reserve(1)?;
            self.holes.push(hole);
        }
        Ok(())
    }

    #[inline(always)]
    fn end_statement(&mut self, view: View<'_>) -> Result<Option<Found>> {
        let Some(mut statement) = self.statement.take() else { return Ok(None) };
        let mut cut = self.within_limit(&mut statement)?.cut(true);
        if !self.holes.is_empty() {
            cut.close_holes(view, &mut self.holes, &mut self.copy)?;
            self.holes.clear();
        }
        Ok(Some(Found::Piece(cut)))
    }

    /// What may come in parts is never held whole, and so has no limit.
    #[inline(always)]
    fn within_limit<'a>(&self, piece: &'a mut Unfinished) -> Result<&'a mut Unfinished> {
        let may_be_cut =
            piece.kind == PieceKind::Sql && self.options.part_size <= self.options.limit;
        if piece.end - piece.start > self.options.limit && !may_be_cut {
            return Err(self.too_long(piece.start, piece.line));
        }
        Ok(piece)
    }

    #[cold]
    fn finish(&mut self, view: View<'_>) -> Result<Option<Found>> {
        if let Some(data) = self.data.as_mut().filter(|data| data.has_more()) {
            return Ok(Some(Found::Piece(data.cut(false))));
        }
        let is_in_body =
            self.shape.is_in_body() || self.has_inner_semicolon && self.parentheses > 0;
        let begun =
            |piece: &Option<Unfinished>| piece.as_ref().map(|piece| (piece.start, piece.line));
        let here = (self.offset, self.line_at(view, self.offset));
        let (kind, (start, line), cause) = match (self.lexer.left_open(), begun(&self.statement)) {
            (Some(cause @ Cause::OpenData), _) => {
                (PieceKind::Data, begun(&self.data).unwrap_or(here), cause)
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

    fn cut_off(&mut self, kind: PieceKind, start: u64, line: u64, cause: Cause) -> Found {
        self.has_ended = true;
        Found::CutOff(Unfinished::new(kind, start, line).cut(false), cause)
    }

    /// Takes into the statement as much of an unfinished token as is certain to be in it.
    fn starve<D: Description>(&mut self, view: View<'_>) -> Result<Option<Found>> {
        self.is_starved = true;
        match self.lexer.open {
            Some(open) if open.enclosure.is_comment() => {}
            Some(open) => {
                self.statement.iter_mut().for_each(|statement| statement.end = open.resume)
            }
            None => {
                let (at, length) = (view.index(self.offset), view.text.len());
                if length - at > LONG_WORD && view.text[at..].iter().all(u8::is_ascii_alphanumeric)
                {
                    // It goes on as a word that starts later, and never with a letter that opens.
                    self.take_token::<D>(view, at..length - 64);
                    self.offset = view.offset(length - 64);
                    self.lexer.rejoin::<D>(false, b'0');
                }
            }
        }
        Ok(None)
    }

    /// What can be given out before the view moves on.
    fn part(&mut self, view: View<'_>) -> Result<Option<Cut>> {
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

    /// Gives the first offset that is still needed, and where scanning goes on.
    fn let_go(&mut self, view: View<'_>) -> Result<(u64, u64)> {
        let (end, scan) =
            (view.offset(view.text.len()), self.lexer.open.map_or(self.offset, |open| open.resume));
        self.lexer.keep_opener(view)?;
        // A CR may yet turn out to be half of a line end.
        let countable = scan.min(end - u64::from(view.text.last() == Some(&b'\r')));
        let line = self.line_at(view, countable);
        let keep =
            self.statement.as_ref().map_or(countable, |statement| statement.given.min(countable));
        if end - keep > self.options.limit.saturating_add(SLACK) {
            let (start, line) = self
                .statement
                .as_ref()
                .map_or((scan, line), |statement| (statement.start, statement.line));
            return Err(self.too_long(start, line));
        }
        Ok((keep, scan))
    }

    #[inline(always)]
    fn line_at(&mut self, view: View<'_>, offset: u64) -> u64 {
        let (counted, line) = self.counted;
        if offset > counted {
            let text = &view.text[view.index(counted)..];
            let position = Position { line, column: 1 }.after_text(
                self.lexer.backend,
                text,
                (offset - counted) as usize,
            );
            self.counted = (offset, position.line);
        }
        self.counted.1
    }

    #[cold]
    fn too_long(&self, start: u64, line: u64) -> Error {
        too_long(format_args!("the statement at line {line}"), start, self.options.limit)
    }
}
