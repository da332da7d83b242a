//! Cuts a script into pieces.
//!
//! `source` finds what matters in the text, by skimming or with the lexer. `statements` decides where
//! pieces end, `parts` and `rows` where a stream may cut them, and `targets` where their rows go.
//! `wholeness` and `dumps` tell whether the script was cut off, and `cutter` hands the pieces out.

mod cutter;
mod dumps;
mod holes;
mod kinds_of_file;
mod parts;
mod piece;
mod rows;
mod source;
mod statements;
mod targets;
mod wholeness;

pub(crate) use holes::Map;
pub(crate) use piece::{Cut, Found};
pub use piece::{Ending, Pending, PieceKind};
use source::Source;
use statements::Statements;

use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};
use crate::sql::input::Feed;
use crate::sql::lexer::After;
use crate::sql::options::Options;
use crate::sql::script::language::Language;
use crate::sql::table::Table;
use crate::sql::token::Cause;
use crate::support::memory::Boxed;

/// A splitter keeps no pointer to its input, so each call is given it.
pub(crate) struct Splitter {
    feed: Feed,
    statements: Statements,
    source: Option<Boxed<Source>>,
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
            feed: length.map_or_else(Feed::stream, Feed::whole),
            statements: Statements::new(backend, language, options),
            source: None,
        }
    }

    /// As `new`, with the same options.
    pub fn reset(&mut self, length: Option<usize>) {
        let Statements { backend, language, options, .. } = self.statements;
        *self =
            Self { source: self.source.take(), ..Self::new(backend, language, options, length) };
        if let Some(source) = &mut self.source {
            source.restart(language, options);
        }
    }

    #[cfg(feature = "c-sql")]
    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) -> Result<()> {
        if self.source.as_ref().is_some_and(|source| source.cursor.has_started) {
            return Err(Error::invalid("reading has begun"));
        }
        let Statements { backend, language, mut options, .. } = self.statements;
        change(&mut options);
        language.dialect.check(options.mode)?;
        (self.statements, self.source) = (Statements::new(backend, language, options), None);
        Ok(())
    }

    pub fn feed(&mut self) -> &mut Feed {
        &mut self.feed
    }

    /// What `next` has just found.
    #[inline]
    pub fn cut(&self) -> &Cut {
        &self.statements.cutter.cut
    }

    /// That piece's text.
    #[inline]
    pub fn text<'a>(&'a self, chunk: &'a [u8]) -> &'a [u8] {
        self.statements.cutter.text(self.feed.view(chunk))
    }

    /// Where its rows go, if that was asked for.
    pub fn table(&self) -> Option<&Table> {
        self.statements.options.tables.then(|| self.statements.targets.of(self.cut().kind))
    }

    /// Where its bytes lie in the script.
    pub fn map<'a>(&'a self, chunk: &'a [u8]) -> Map<'a> {
        self.statements.cutter.map(self.feed.view(chunk))
    }

    /// For `Found::Refusal`.
    #[cold]
    pub fn error(&self, cause: Cause) -> Error {
        let (Cut { offset, position, .. }, line) = (self.cut(), cause.message());
        let [what, advice] =
            self.source.as_ref().and_then(|source| source.kind_of_file).unwrap_or_default();
        let message = format_args!("line {} (byte {offset}): {line}{what}{advice}", position.line);
        Error::formatted(Status::BadSql, message, line)
    }

    /// What the text that has been read leaves unfinished.
    pub fn pending(&self, chunk: &[u8]) -> Pending {
        match &self.source {
            Some(source) if !self.statements.has_ended => {
                source.pending(self.feed.view(chunk), &self.statements)
            }
            _ => Pending::Nothing,
        }
    }

    pub fn next(&mut self, chunk: &[u8]) -> Result<Found> {
        let Self { feed, statements, source } = self;
        let source = Boxed::get_or_make(source, || {
            Source::new(statements.backend, statements.language, statements.options)
        })?;
        if statements.has_queued() {
            return statements.give_queued(feed.view(chunk));
        }
        while !statements.has_ended {
            let view = feed.view(chunk);
            let found = match source.after {
                After::More => source.advance(view, statements)?,
                After::Starved if !source.has_noted_rest => source.note_rest(view, statements),
                After::Starved if feed.needs_chunk() => Some(Found::NeedMore),
                After::Starved => match source.part(view, statements)? {
                    None => source.widen(feed, chunk, statements).map(|()| None)?,
                    part => part,
                },
                After::End => statements.finish(view, &source.cursor.lexer)?,
                After::OutOfMemory => return Err(Error::out_of_memory()),
                After::TooLong => unreachable!("a splitter's tokens have no limit"),
            };
            if let Some(found) = found {
                return Ok(found);
            }
        }
        Ok(Found::End)
    }
}
