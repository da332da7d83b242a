//! Feeds a script to `Statements`: by skimming where it can, and else a token at a time, so that the
//! lexer is never ahead.

use std::ops::ControlFlow;

use super::dumps::Dumps;
use super::kinds_of_file::{Verdict, judge};
use super::piece::{Found, Pending, PieceKind};
use super::statements::{Statements, counts_parentheses};
use crate::dispatch::Backend;
use crate::error::Result;
use crate::sql::input::{Feed, Locator, View};
use crate::sql::lexer::{After, Cursor, Open, Role};
use crate::sql::masks::Skimmer;
use crate::sql::options::{Options, SLACK};
use crate::sql::scanner::BYTE_ORDER_MARK;
use crate::sql::script::language::Language;
use crate::sql::script::server::LONGEST_CLAUSE;
use crate::sql::script::shape::last_possible_atomic;
use crate::sql::token::Cause;
use crate::support::memory::Boxed;

/// An unfinished word this long, such as a hex literal, is passed on like any part of a statement.
const LONG_WORD: u64 = 4096;
/// The bytes of such a word that are held back: more than any delimiter that may turn out to end it.
const WORD_MARGIN: u64 = 64;

pub(super) struct Source {
    pub cursor: Cursor,
    pub after: After,
    /// Whether `Statements` knows what the view ends in.
    pub has_noted_rest: bool,
    /// The quote or comment that the view ends in, once `Statements` has had its start.
    noted: Option<Noted>,
    is_known_script: bool,
    /// What to say of an input that is no script.
    pub kind_of_file: Option<[&'static str; 2]>,
    skimmer: Skimmer,
}

#[derive(Clone, Copy)]
struct Noted {
    start: Locator,
    is_in_statement: bool,
}

impl Source {
    #[inline(never)]
    pub fn new(backend: Backend, language: Language, options: Options) -> Result<Boxed<Self>> {
        language.dialect.check(options.mode)?;
        Boxed::new(|| Self {
            cursor: Cursor::new(backend, language.for_splitting(), &options),
            after: After::More,
            has_noted_rest: false,
            noted: None,
            is_known_script: false,
            kind_of_file: None,
            skimmer: Skimmer::new(counts_parentheses(language, &options)),
        })
    }

    pub fn restart(&mut self, language: Language, options: Options) {
        self.cursor.restart(language.for_splitting(), &options);
        (self.after, self.noted, self.is_known_script, self.kind_of_file) =
            (After::More, None, false, None);
        self.skimmer.forget();
    }

    /// Skims what it can. If that comes to no semicolon, it takes one token.
    #[inline]
    pub fn advance(
        &mut self,
        view: View<'_>,
        statements: &mut Statements,
    ) -> Result<Option<Found>> {
        if !(self.is_known_script && self.cursor.has_started) {
            if let ControlFlow::Break(refusal) = self.begin(view, statements) {
                return Ok(refusal);
            }
        } else if self.cursor.may_skip() && self.skim(view, statements) {
            if self.cursor.lexer.script.take_skipped_semicolon() {
                return statements.take_terminator(view, self.cursor.offset);
            }
            statements.extend_to(self.cursor.offset);
            return Ok(None);
        }
        self.take_token(view, statements)
    }

    /// Looks at the input's first bytes. It breaks off for a refusal, or to wait for more of them.
    #[cold]
    fn begin(&mut self, view: View<'_>, statements: &mut Statements) -> ControlFlow<Option<Found>> {
        let mut refuse = |cause| {
            ControlFlow::Break(Some(statements.refuse(PieceKind::Sql, Locator::START, cause)))
        };
        match if self.is_known_script { Verdict::Script } else { judge(view) } {
            Verdict::Script => self.is_known_script = true,
            Verdict::NotYet => {}
            Verdict::Wait => {
                (self.after, self.has_noted_rest) = (After::Starved, true);
                return ControlFlow::Break(None);
            }
            Verdict::Utf16 => return refuse(Cause::Utf16),
            Verdict::Other(kind) => {
                self.kind_of_file = Some(kind);
                return refuse(Cause::NotAScript);
            }
        }
        if !self.cursor.has_started {
            if !self.cursor.start(view) {
                (self.after, self.has_noted_rest) = (After::Starved, false);
                return ControlFlow::Break(None);
            }
            statements.cutter.skip_start(self.cursor.offset);
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn take_token(&mut self, view: View<'_>, statements: &mut Statements) -> Result<Option<Found>> {
        self.has_noted_rest = false;
        let (next, lexer) = (self.cursor.next(view), &self.cursor.lexer);
        statements.mode = lexer.session.mode().public();
        let Ok((lexeme, place)) = next.inspect_err(|&after| self.after = after) else {
            return Ok(None);
        };
        match self.noted.take() {
            None => return statements.take(view, lexer, place, lexeme),
            Some(Noted { start, .. }) if lexeme.role == Role::Fatal => {
                let cause = Cause::with_code(lexeme.tag.cause().into());
                return Ok(Some(statements.refuse(PieceKind::Sql, start, cause)));
            }
            Some(Noted { is_in_statement: true, .. }) => statements.extend_to(place.end),
            Some(_) => {}
        }
        Ok(None)
    }

    /// True if it has passed a semicolon, which the statement has yet to take.
    #[inline]
    fn skim(&mut self, view: View<'_>, statements: &mut Statements) -> bool {
        while let Some(from) =
            self.skimmer.window_offset(&self.cursor.lexer, view, self.cursor.offset)
        {
            let Some(from) = self.skim_head(view, statements, from) else { break };
            let Self { cursor, skimmer, .. } = self;
            let (syntax, text) = (cursor.lexer.syntax, &view.text[view.index(cursor.offset)..]);
            let semicolon = skimmer.next_semicolon(from);
            let end = semicolon.unwrap_or_else(|| skimmer.last_break(syntax, text, from));
            let passed = &text[..skimmer.token_end(syntax, text, from..end) - from];

            // A routine can be passed only whole, so it gets a window of its own.
            let is_routine = cursor.lexer.script.nesting.shape.wants_words();
            if is_routine && semicolon.is_none() && from > 0 && skimmer.is_full() {
                skimmer.forget();
                continue;
            }
            let doubt = match semicolon {
                None if is_routine || end == from => Some(skimmer.length),
                _ if syntax.rules.marks_are_spaces && passed.ends_with(BYTE_ORDER_MARK) => {
                    Some(end)
                }
                _ if is_routine => last_possible_atomic(passed).map(|at| from + at),
                _ => None,
            };
            if let Some(place) = doubt {
                skimmer.give_up_through(place);
                break;
            }
            if !passed.is_empty() {
                statements.extend_to(cursor.offset + passed.len() as u64);
            }
            if skimmer.counts_parentheses {
                cursor.lexer.script.nesting.parentheses += skimmer.balance(from..end);
            }
            let offset = skimmer.start + end as u64 + u64::from(semicolon.is_some());
            cursor.skip_to(view, offset, semicolon.is_some());
            if semicolon.is_some() || !skimmer.is_full() {
                return semicolon.is_some();
            }
            skimmer.forget();
            // Lines are counted while those bytes are still in the cache.
            statements.cutter.count_lines_to(view, cursor.offset);
        }
        false
    }

    /// Takes a statement's first words, as long as they matter. Gives the window's offset after them, or
    /// `None` if the lexer must go on.
    #[inline(always)]
    fn skim_head(
        &mut self,
        view: View<'_>,
        statements: &mut Statements,
        mut from: usize,
    ) -> Option<usize> {
        let Self { cursor, skimmer, .. } = self;
        let claims = cursor.lexer.claims();
        while statements.statement.is_none()
            || cursor.lexer.script.nesting.shape.wants_next_word()
            || cursor.lexer.script.is_fresh
        {
            let text = &view.text[view.index(cursor.offset)..];
            let word =
                skimmer.next_word(cursor.lexer.syntax, text, from, Statements::may_need_comment);
            let word = word.map_err(|place| skimmer.give_up_through(place)).ok()?;
            let head = &text[word.start - from..];
            if cursor.lexer.script.is_fresh
                && claims.may_claim(head)
                && !cursor.lexer.take_bare(head)
            {
                skimmer.give_up_through(word.start);
                return None;
            }
            let place = skimmer.start + word.start as u64..skimmer.start + word.end as u64;
            if cursor.lexer.script.is_fresh {
                cursor.lexer.session.note_head(head);
            }
            cursor.skip_to(view, place.end, false);
            cursor.lexer.script.nesting.take(view.part(place.clone()));
            statements.take_token(view, place);
            from = word.end;
        }
        Some(from)
    }

    /// Takes into the statement as much of an unfinished token as is certain to be in it.
    #[inline(never)]
    pub fn note_rest(&mut self, view: View<'_>, statements: &mut Statements) -> Option<Found> {
        self.has_noted_rest = true;
        let (start, end) = (self.cursor.offset, view.offset(view.text.len()));
        let Some(open) = self.cursor.lexer.open else {
            if end - start > LONG_WORD && self.cursor.skip_within_token(view, end - WORD_MARGIN) {
                statements.take_token(view, start..end - WORD_MARGIN);
            }
            return None;
        };
        if let cause @ Cause::Utf16 = open.enclosure.cause_if_open() {
            return Some(statements.refuse(PieceKind::Sql, Locator::START, cause));
        }
        let is_comment = open.enclosure.is_comment();
        if self.noted.is_none()
            && (!is_comment || open.resume - open.start >= Dumps::LONGEST_MARK as u64)
        {
            let start = statements.cutter.place(view, open.start);
            let is_in_statement = !is_comment
                || statements.take_comment(view, &self.cursor.lexer, open.start..open.resume);
            if !is_comment {
                statements.take_token(view, open.start..open.start + open.opener_length as u64);
            }
            self.noted = Some(Noted { start, is_in_statement });
        }
        if self.noted.is_some_and(|noted| noted.is_in_statement) {
            statements.extend_to(open.resume);
        }
        None
    }

    /// How far `Statements` has had the text. A last CR may yet turn out to be half of a line end.
    fn reached(&self, view: View<'_>) -> u64 {
        let open = self.cursor.lexer.open.filter(|_| self.noted.is_some());
        let end = view.offset(view.text.len()) - u64::from(view.text.last() == Some(&b'\r'));
        end.min(open.map_or(self.cursor.offset, |open| open.resume))
    }

    pub fn part(&self, view: View<'_>, statements: &mut Statements) -> Result<Option<Found>> {
        if self.is_known_script { statements.part(view, self.reached(view)) } else { Ok(None) }
    }

    /// Lets go of what is no longer needed, and brings more into view if the chunk has any.
    #[inline(never)]
    pub fn widen(
        &mut self,
        feed: &mut Feed,
        chunk: &[u8],
        statements: &mut Statements,
    ) -> Result<()> {
        let view = feed.view(chunk);
        let (reached, lexer) =
            (statements.cutter.place(view, self.reached(view)), &mut self.cursor.lexer);
        lexer.keep_opener(view)?;
        let (held, start) = statements.first_held().unwrap_or((reached.offset, reached));
        // A short string may be the value of a setting.
        let is_short = |open: &Open| open.resume - open.start <= LONGEST_CLAUSE as u64;
        let short = lexer.open.filter(is_short).map_or(u64::MAX, |open| open.start);
        let keep = if self.is_known_script { held.min(reached.offset).min(short) } else { 0 };
        if view.offset(view.text.len()) - keep > statements.most_held().saturating_add(SLACK) {
            return Err(statements.too_long(start));
        }
        let scan = lexer.open.map_or(self.cursor.offset, |open| open.resume);
        self.skimmer.forget();
        if feed.widen(chunk, keep, scan)? {
            self.after = After::More;
        }
        Ok(())
    }

    pub fn pending(&self, view: View<'_>, statements: &Statements) -> Pending {
        let lexer = &self.cursor.lexer;
        let unread =
            view.text.get(view.index(self.cursor.offset.max(view.base))..).unwrap_or_default();
        match lexer.open {
            Some(open) if open.enclosure.is_comment() => Pending::Comment,
            Some(open) if !lexer.would_close(view, open) => Pending::Quote,
            _ if lexer.script.data.is_due() => Pending::Data,
            _ if lexer.script.is_in_conditional() => Pending::Comment,
            _ if lexer.script.is_in_body() => Pending::Body,
            _ if statements.statement.is_some() || !unread.trim_ascii().is_empty() => {
                Pending::Statement
            }
            _ => Pending::Nothing,
        }
    }
}
