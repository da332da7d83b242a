//! Feeds a script to `Statements`, from the index where statements are short, and by skimming
//! where they are long.

use super::batch::Role;
use super::fast::Skimmer;
use super::feed::Feed;
use super::indexer::{After, Indexer};
use super::language::Language;
use super::options::{Options, SLACK};
use super::piece::{Cut, PieceKind};
use super::plain::View;
pub(crate) use super::statements::Found;
use super::statements::Statements;
use super::token::{Cause, TokenType};
use crate::dispatch::Backend;
use crate::error::Result;
use crate::support::memory::Lazy;

/// An unfinished word this long, such as a hex literal, is passed on like any part of a statement.
const LONG_WORD: usize = 4096;
/// A skim is three times as quick as the index, but takes about as long to start as the index
/// does for this many bytes.
const LONG_STATEMENT: u64 = 400;
/// A head that takes more tokens than this is read from whole batches.
const SHORT_HEAD: u32 = 4;

/// It keeps no pointer to its input, so each call is given it.
pub(crate) struct Splitter {
    backend: Backend,
    language: Language,
    feed: Feed,
    statements: Statements,
    source: Lazy<Source>,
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
    /// No skim starts before this offset.
    plain_until: u64,
    /// A running mean of the last statements' lengths.
    usual_length: u64,
    /// The tokens of this statement that were taken one at a time.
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
            source: Lazy::default(),
        }
    }

    #[cfg(feature = "c-sql")]
    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) -> Result<()> {
        if self.source.get().is_some_and(|source| source.indexer.has_started) {
            return Err(crate::Error::invalid("reading has begun"));
        }
        change(&mut self.statements.options);
        self.source = Lazy::default();
        Ok(())
    }

    pub fn feed(&mut self) -> &mut Feed {
        &mut self.feed
    }

    /// The text of the piece that `next` has just given.
    #[inline]
    pub fn text<'a>(&'a self, chunk: &'a [u8], cut: &Cut) -> &'a [u8] {
        let view = self.feed.view(chunk);
        match &cut.text {
            _ if cut.is_copied => &self.statements.copy,
            text if text.is_empty() => &[],
            text => &view.text[view.index(text.start)..view.index(text.end)],
        }
    }

    pub fn next(&mut self, chunk: &[u8]) -> Result<Found> {
        let Self { backend, language, ref mut feed, ref mut statements, .. } = *self;
        if let Some(found) = statements.queued.take() {
            return Ok(found);
        }
        let source =
            self.source.get_or_make(|| Source::new(backend, language, statements.options))?;
        while !statements.has_ended {
            let view = feed.view(chunk);
            if let Some(found) =
                statements.take_tokens(view, &source.indexer.batch, &mut source.next)?
            {
                source.note_piece(&found);
                return Ok(found);
            }
            let found = match source.after {
                After::More => source.fill(view, statements),
                After::Starved if !source.has_noted_rest => source.note_rest(view, statements),
                After::Starved if feed.needs_chunk() => Some(Found::NeedMore),
                After::Starved => match statements.part(view)? {
                    Some(part) => Some(Found::Piece(part)),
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
    #[inline(always)]
    fn new(backend: Backend, language: Language, options: Options) -> Self {
        let options = Options { comments: false, ..options.without_limit() };
        Self {
            indexer: Indexer::new(backend, language, options),
            after: After::More,
            next: 0,
            has_noted_rest: false,
            open: None,
            skimmer: Skimmer::new(),
            plain_until: 0,
            usual_length: 0,
            single_tokens: 0,
        }
    }

    #[inline]
    fn note_piece(&mut self, found: &Found) {
        if let Found::Piece(Cut { kind: PieceKind::Sql, offset, text, .. }) = found {
            // One very long statement must not outweigh many that follow.
            let length = (text.end - offset).min(8 * LONG_STATEMENT);
            (self.usual_length, self.single_tokens) = ((7 * self.usual_length + length) / 8, 0);
        }
    }

    /// Makes the next batch, after skimming what can be.
    #[inline(never)]
    fn fill(&mut self, view: View<'_>, statements: &mut Statements) -> Option<Found> {
        let length =
            statements.statement.as_ref().map_or(0, |statement| statement.end - statement.start);
        let is_long = self.indexer.has_masks() && self.usual_length.max(length) > LONG_STATEMENT;
        let takes_one = is_long && (statements.is_past_head() || self.single_tokens < SHORT_HEAD);
        if takes_one && statements.is_past_head() {
            self.skim(view, statements);
        }
        self.single_tokens = self.single_tokens.saturating_add(1);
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

    fn skim(&mut self, view: View<'_>, statements: &mut Statements) {
        let (indexer, lexer) = (&self.indexer, &self.indexer.lexer);
        if indexer.offset < self.plain_until
            || lexer.script.is_fresh
            || lexer.open.is_some()
            || !lexer.is_ordinary()
        {
            return;
        }
        loop {
            let offset = self.indexer.offset;
            let skimmed = self.skimmer.skim(&self.indexer.lexer, &view.text[view.index(offset)..]);
            self.plain_until = offset + skimmed.plain_until as u64;
            if skimmed.end == 0 {
                return;
            }
            if skimmed.token_end > 0 {
                statements.extend_to(offset + skimmed.token_end as u64);
            }
            statements.count_parentheses(skimmed.parentheses);
            self.indexer.skip_to(view, offset + skimmed.end as u64);
            if self.indexer.offset < self.plain_until {
                return;
            }
            // While those bytes are still in the cache.
            statements.line_at(view, self.indexer.offset);
        }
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
        if feed.widen(chunk, keep, scan)? {
            self.after = After::More;
        }
        Ok(())
    }
}
