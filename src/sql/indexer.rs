//! Fills the index, from the fast path where it can and the plain one where it must.
//!
//! Where a batch ends depends on the text and the view, and never on how much a reader wants.

use super::batch::{Batch, Role};
use super::fast::{Job, Next, Steps, index_short};
use super::language::Language;
use super::lexer::{Lexeme, Lexer};
use super::options::Options;
use super::plain::{Context, View};
use crate::dispatch::Backend;
#[cfg(feature = "digest")]
use crate::error::Error;
use crate::error::Result;
use crate::support::memory::Boxed;

/// A batch is full at this many tokens, though a step may then add some hundreds more.
pub(super) const FULL: usize = 256;
/// It also ends after this many bytes, which bounds the counting for a line and column.
const LONGEST_BATCH: u64 = 16 << 10;

/// What follows a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum After {
    More,
    /// The view is used up, and must be widened.
    Starved,
    /// The lexeme at `offset` is over the limit.
    TooLong,
    OutOfMemory,
    End,
}

/// Which path takes the next text.
#[derive(Clone, Copy, PartialEq)]
enum Path {
    Fast,
    /// The plain path, up to the first place from this offset on where masks can take over.
    PlainUntil(u64),
    /// The plain path, for all of this view.
    Plain,
}

pub(super) struct Indexer {
    pub lexer: Lexer,
    pub batch: Batch,
    /// Of the next lexeme, or of the open enclosure.
    pub offset: u64,
    pub has_started: bool,
    language: Language,
    options: Options,
    path: Path,
    steps: Boxed<Steps>,
}

impl Indexer {
    #[inline(always)]
    pub fn new(backend: Backend, language: Language, options: Options) -> Result<Self> {
        Ok(Self {
            lexer: Lexer::new(backend, language, &options),
            batch: Batch::new()?,
            offset: 0,
            has_started: false,
            language,
            options,
            path: Path::Fast,
            steps: Boxed::new(Steps::default)?,
        })
    }

    /// As `new`, without clearing the arrays.
    pub fn restart(&mut self, language: Language, options: Options) {
        let new = Lexer::new(self.lexer.backend, language, &options);
        let old = std::mem::replace(&mut self.lexer, new);
        self.lexer.session.reuse_memory(old.session);
        (self.language, self.options) = (language, options);
        (self.offset, self.has_started, self.path) = (0, false, Path::Fast);
        self.batch.clear(0);
        self.steps.forget();
    }

    /// Masks describe only the view that they were made from.
    pub fn note_new_view(&mut self) {
        self.steps.forget();
        self.path = Path::PlainUntil(0);
    }

    /// Whether the rules in force leave anything to masks.
    #[inline]
    fn has_masks(&self) -> bool {
        self.lexer.syntax.forms.is_some() && self.options.allows_masks()
    }

    /// Takes the byte-order mark, if there is one. False if it takes more text to tell.
    #[inline]
    pub fn start(&mut self, view: View<'_>) -> bool {
        if !self.has_started
            && let Some(skipped) = self.lexer.start(view)
        {
            (self.has_started, self.offset) = (true, skipped as u64);
        }
        self.has_started
    }

    /// Makes the next batch. It may be empty.
    pub fn fill(&mut self, view: View<'_>) -> After {
        if let Some(after) = self.begin_batch(view) {
            return after;
        }
        let Self { language, ref options, .. } = *self;
        if self.offset == 0
            && view.is_final
            && index_short(self.lexer.backend, language, options, view.text, &mut self.batch.index)
                .is_some()
        {
            self.offset = view.text.len() as u64;
            return After::End;
        }
        self.fill_by_steps(view)
    }

    /// Gives each batch of a whole input to `take`, until that returns false. A short input costs
    /// no lexer. True if the input ends inside a conditional comment.
    #[cfg(feature = "digest")]
    #[inline(always)]
    pub fn read_whole(
        &mut self,
        language: Language,
        options: &Options,
        text: &[u8],
        mut take: impl FnMut(&Batch) -> Result<bool>,
    ) -> Result<bool> {
        self.batch.clear(0);
        if index_short(self.lexer.backend, language, options, text, &mut self.batch.index).is_some()
        {
            return take(&self.batch).map(|_| false);
        }
        self.restart(language, *options);
        let view = View { text, base: 0, is_final: true };
        loop {
            let after = self.begin_batch(view).unwrap_or_else(|| self.fill_by_steps(view));
            if after == After::OutOfMemory {
                return Err(Error::out_of_memory());
            } else if !take(&self.batch)? || after != After::More {
                return Ok(self.lexer.script.is_in_conditional());
            }
        }
    }

    fn fill_by_steps(&mut self, view: View<'_>) -> After {
        while self.batch.index.len() < FULL
            && self.batch.mode == self.lexer.session.mode()
            && self.offset - self.batch.origin < LONGEST_BATCH
        {
            if view.index(self.offset) == view.text.len() {
                return if view.is_final { After::End } else { After::Starved };
            }
            if self.is_for_masks() {
                self.take_step(view);
            } else if let Some(after) = self.take_lexeme(view) {
                return after;
            }
        }
        After::More
    }

    #[inline]
    fn begin_batch(&mut self, view: View<'_>) -> Option<After> {
        let has_started = self.start(view);
        self.batch.clear(self.offset);
        self.batch.mode = self.lexer.session.mode();
        if !has_started {
            return Some(After::Starved);
        }
        self.lexer.open?;
        let Some(lexeme) = self.lexer.resume(view) else { return Some(After::Starved) };
        self.path = Path::PlainUntil(0);
        self.add(view, lexeme)
    }

    #[inline]
    fn is_for_masks(&mut self) -> bool {
        let is_their_turn = match self.path {
            Path::Fast => !self.lexer.session.mode().needs_plain_path(),
            Path::PlainUntil(offset) => {
                self.offset >= offset
                    && self.lexer.is_ordinary()
                    && self.steps.agree_with(&self.lexer, self.offset)
            }
            Path::Plain => false,
        };
        is_their_turn && self.has_masks()
    }

    fn take_step(&mut self, view: View<'_>) {
        debug_assert!(matches!(self.lexer.context, Context::None | Context::AfterSpace));
        let job = Job {
            view,
            lexer: &mut self.lexer,
            batch: &mut self.batch,
            wants_comments: self.options.comments,
        };
        self.path = match self.steps.advance(job, &mut self.offset) {
            Next::Masks => Path::Fast,
            Next::PlainUntil(offset) => Path::PlainUntil(offset),
            Next::PlainToViewEnd => Path::Plain,
        };
    }

    #[inline]
    fn take_lexeme(&mut self, view: View<'_>) -> Option<After> {
        match self.lexer.next(view, view.index(self.offset)) {
            Some(lexeme) => self.add(view, lexeme),
            None => Some(After::Starved),
        }
    }

    #[inline]
    fn add(&mut self, view: View<'_>, Lexeme { role, tag, end }: Lexeme) -> Option<After> {
        if self.lexer.session.is_out_of_memory {
            return Some(After::OutOfMemory);
        }
        let end = view.offset(end);
        if role != Role::Space {
            if end - self.offset > self.options.limit && role != Role::Data {
                return Some(After::TooLong);
            }
            if role != Role::Comment || self.options.comments {
                self.batch.push(self.offset..end, tag, role);
            }
        }
        self.offset = end;
        None
    }
}
