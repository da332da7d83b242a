//! Feeds a script to `Statements`: by skimming where it can, and else from the index.

use super::batch::Role;
use super::fast::Skimmer;
use super::feed::Feed;
use super::indexer::{After, Indexer};
use super::language::Language;
use super::options::{Options, SLACK};
use super::piece::{Cut, PieceKind};
use super::plain::{BYTE_ORDER_MARK, View};
use super::shape::may_have_atomic;
pub(crate) use super::statements::Found;
use super::statements::Statements;
use super::token::{Cause, TokenType};
use crate::dispatch::Backend;
use crate::error::Result;
use crate::support::memory::Boxed;

/// An unfinished word this long, such as a hex literal, is passed on like any part of a statement.
const LONG_WORD: usize = 4096;
/// Once this many tokens in a row have needed a look, they are read from whole batches.
const SHORT_HEAD: u32 = 12;

/// It keeps no pointer to its input, so each call is given it.
pub(crate) struct Splitter {
    backend: Backend,
    language: Language,
    feed: Feed,
    statements: Statements,
    source: Option<Boxed<Source>>,
}

/// Where the tokens come from.
struct Source {
    indexer: Indexer,
    after: After,
    /// The batch's first token that has not been taken.
    next: usize,
    /// Whether `Statements` knows what the view ends in.
    has_noted_rest: bool,
    /// The offset and the line at which the open enclosure began.
    open: Option<(u64, u64)>,
    skimmer: Skimmer,
    /// The tokens in a row that have needed a look.
    single_tokens: u32,
}

impl Splitter {
    /// `length` is that of a whole input, or `None` for a stream.
    pub fn new(
        backend: Backend,
        language: Language,
        options: Options,
        length: Option<usize>,
    ) -> Self {
        Self {
            backend,
            language,
            feed: length.map_or_else(Feed::stream, Feed::whole),
            statements: Statements::new(backend, language.syntax.rules.bodies, options),
            source: None,
        }
    }

    #[cfg(feature = "c-sql")]
    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) -> Result<()> {
        if self.source.as_deref().is_some_and(|source| source.indexer.has_started) {
            return Err(crate::Error::invalid("reading has begun"));
        }
        change(&mut self.statements.options);
        self.source = None;
        Ok(())
    }

    pub fn feed(&mut self) -> &mut Feed {
        &mut self.feed
    }

    #[inline]
    pub fn cut(&self) -> &Cut {
        &self.statements.cut
    }

    /// The text of the piece that `next` has just given.
    #[inline]
    pub fn text<'a>(&'a self, chunk: &'a [u8]) -> &'a [u8] {
        let (view, cut) = (self.feed.view(chunk), self.cut());
        match &cut.text {
            _ if cut.is_copied => &self.statements.copy,
            text if text.is_empty() => &[],
            text => &view.text[view.index(text.start)..view.index(text.end)],
        }
    }

    pub fn next(&mut self, chunk: &[u8]) -> Result<Found> {
        let Self { backend, language, ref mut feed, ref mut statements, .. } = *self;
        if let Some(cut) = statements.queued.take() {
            return Ok(statements.give(cut));
        }
        let source = Boxed::get_or_make(&mut self.source, || {
            Source::new(backend, language, statements.options)
        })?;
        while !statements.has_ended {
            let view = feed.view(chunk);
            if let Some(found) =
                statements.take_tokens(view, &source.indexer.batch, &mut source.next)?
            {
                return Ok(found);
            }
            let found = match source.after {
                After::More => source.fill(view, statements)?,
                After::Starved if !source.has_noted_rest => source.note_rest(view, statements),
                After::Starved if feed.needs_chunk() => Some(Found::NeedMore),
                After::Starved => match statements.part(view)? {
                    Some(part) => Some(statements.give(part)),
                    None => source.widen(feed, chunk, statements).map(|()| None)?,
                },
                After::End => statements.finish(view, || source.indexer.lexer.left_open())?,
                After::TooLong => unreachable!("a splitter's tokens have no limit"),
            };
            if let Some(found) = found {
                return Ok(found);
            }
        }
        Ok(Found::End)
    }
}

impl Source {
    #[inline(never)]
    fn new(backend: Backend, language: Language, options: Options) -> Result<Boxed<Self>> {
        let options = Options { comments: false, ..options.without_limit() };
        let indexer = Indexer::new(backend, language, options)?;
        Boxed::new(|| Self {
            indexer,
            after: After::More,
            next: 0,
            has_noted_rest: false,
            open: None,
            skimmer: Skimmer::new(),
            single_tokens: 0,
        })
    }

    /// Skims what it can. If that ends no statement, it makes the next batch.
    #[inline]
    fn fill(&mut self, view: View<'_>, statements: &mut Statements) -> Result<Option<Found>> {
        let Indexer { ref lexer, has_started, .. } = self.indexer;
        if has_started
            && self.indexer.has_masks()
            && lexer.open.is_none()
            && lexer.is_ordinary()
            && self.skim(view, statements)
        {
            return statements.take_terminator(
                view,
                TokenType::Semicolon.byte(),
                self.indexer.offset,
            );
        }
        Ok(self.index(view, statements))
    }

    #[inline(never)]
    fn index(&mut self, view: View<'_>, statements: &mut Statements) -> Option<Found> {
        let wants_all = statements.statement.is_some() && !statements.is_past_head();
        self.single_tokens = if wants_all { self.single_tokens.saturating_add(1) } else { 0 };
        let takes_one = self.indexer.has_masks() && self.single_tokens < SHORT_HEAD;
        self.indexer.lexer.script.data.is_in_bulk = true;
        self.after = if takes_one { self.indexer.fill_one(view) } else { self.indexer.fill(view) };
        (self.next, self.has_noted_rest) = (0, false);

        // `note_rest` has taken the start of a resumed token.
        let (start, line) = self.open.filter(|_| self.indexer.is_resumed)?;
        let (batch, rows) = (&self.indexer.batch, self.indexer.batch.index.rows());
        if Role::of(rows.roles[0]) == Role::CutOff {
            return Some(statements.cut_off(
                PieceKind::Sql,
                start,
                line,
                Cause::with_code(rows.causes[0].into()),
            ));
        }
        statements.extend_to(batch.place(0).end);
        self.next = 1;
        None
    }

    /// True if it has passed a semicolon, which the statement has yet to take.
    #[inline]
    fn skim(&mut self, view: View<'_>, statements: &mut Statements) -> bool {
        let Self { indexer, skimmer, .. } = self;
        let syntax = indexer.lexer.syntax;
        while let Some(mut from) = skimmer.place_of(&indexer.lexer, view, indexer.offset) {
            let (start, mut text) = (skimmer.start, &view.text[view.index(indexer.offset)..]);
            let client = indexer.lexer.script.client;
            while statements.statement.is_none()
                || statements.shape.wants_next_word()
                || indexer.lexer.script.is_fresh && client.is_some()
            {
                let Some(word) = skimmer.next_word(syntax, text, from) else { return false };
                if indexer.lexer.script.is_fresh
                    && client.is_some_and(|client| (client.may_claim)(&text[word.start - from..]))
                {
                    return false;
                }
                (text, from) = (&text[word.end - from..], word.end);
                let place = start + word.start as u64..start + word.end as u64;
                indexer.skip_to(view, place.end);
                statements.take_token(view, place, TokenType::Identifier.byte());
            }

            let semicolon = skimmer.next_semicolon(from);
            let end = semicolon.unwrap_or_else(|| skimmer.last_break(syntax, text, from));
            let token_end = skimmer.token_end(syntax, text, from..end);
            let passed = &text[..token_end - from];
            if statements.shape.wants_words()
                && semicolon.is_none()
                && from > 0
                && skimmer.is_full()
            {
                skimmer.forget();
                continue;
            }
            if statements.shape.wants_words() && (semicolon.is_none() || may_have_atomic(passed))
                || syntax.rules.marks_are_spaces && passed.ends_with(BYTE_ORDER_MARK)
                || end == from && semicolon.is_none()
            {
                return false;
            }
            if token_end > from {
                statements.extend_to(start + token_end as u64);
            }
            if statements.counts_parentheses() {
                statements.parentheses += skimmer.balance(from..end);
            }
            indexer.skip_to(view, start + end as u64 + u64::from(semicolon.is_some()));
            if semicolon.is_some() {
                indexer.lexer.script.is_fresh = true;
                return true;
            }
            if !skimmer.is_full() {
                break;
            }
            skimmer.forget();
            // While those bytes are still in the cache.
            statements.line_at(view, indexer.offset);
        }
        false
    }

    /// Takes into the statement as much of an unfinished token as is certain to be in it.
    #[inline(never)]
    fn note_rest(&mut self, view: View<'_>, statements: &mut Statements) -> Option<Found> {
        self.has_noted_rest = true;
        let (start, end) = (self.indexer.offset, view.offset(view.text.len()));
        let Some(open) = self.indexer.lexer.open else {
            // The margin is longer than any delimiter that may turn out to end the word.
            if end - start > LONG_WORD as u64 && self.indexer.skip_within_token(view, end - 64) {
                statements.take_token(view, start..end - 64, TokenType::Identifier.byte());
            }
            return None;
        };
        if let cause @ Cause::Utf16 = open.enclosure.cause_if_open() {
            return Some(statements.cut_off(PieceKind::Sql, 0, 1, cause));
        }
        if self.open.is_none_or(|(start, _)| start != open.start) {
            self.open = Some((open.start, statements.line_at(view, open.start)));
            if !open.enclosure.is_comment() {
                let opener = open.start..open.start + open.opener_length as u64;
                statements.take_token(view, opener, TokenType::String.byte());
            }
        }
        if !open.enclosure.is_comment() {
            statements.extend_to(open.resume);
        }
        None
    }

    /// Lets go of what is no longer needed, and brings more into view if the chunk has any.
    #[inline(never)]
    fn widen(&mut self, feed: &mut Feed, chunk: &[u8], statements: &mut Statements) -> Result<()> {
        let (view, lexer) = (feed.view(chunk), &mut self.indexer.lexer);
        let (end, scan) = (
            view.offset(view.text.len()),
            lexer.open.map_or(self.indexer.offset, |open| open.resume),
        );
        lexer.keep_opener(view)?;
        // A CR may yet turn out to be half of a line end.
        let countable = scan.min(end - u64::from(view.text.last() == Some(&b'\r')));
        let line = statements.line_at(view, countable);
        let statement = statements.statement.as_ref();
        let keep = statement.map_or(countable, |statement| statement.given.min(countable));
        if end - keep > statements.options.limit.saturating_add(SLACK) {
            let (start, line) =
                statement.map_or((scan, line), |statement| (statement.start, statement.line));
            return Err(statements.too_long(start, line));
        }
        self.indexer.note_new_view();
        self.skimmer.forget();
        if feed.widen(chunk, keep, scan)? {
            self.after = After::More;
        }
        Ok(())
    }
}
