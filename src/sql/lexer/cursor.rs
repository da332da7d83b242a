//! A lexer and its offset in the input. It moves by one lexeme, or past text that masks have read.

use std::ops::Range;

use super::{Lexeme, Lexer, Role};
use crate::dispatch::Backend;
use crate::sql::input::View;
use crate::sql::options::Options;
use crate::sql::script::language::Language;

/// What follows the tokens that have been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sql) enum After {
    More,
    /// The view is used up, and must be widened.
    Starved,
    /// The lexeme at the cursor is over the limit.
    TooLong,
    OutOfMemory,
    End,
}

impl After {
    #[inline(always)]
    pub fn end_of(view: View<'_>) -> Self {
        if view.is_final { Self::End } else { Self::Starved }
    }
}

pub(in crate::sql) struct Cursor {
    pub lexer: Lexer,
    /// The start of the next lexeme, or of the open enclosure.
    pub offset: u64,
    pub has_started: bool,
    allows_masks: bool,
}

impl Cursor {
    #[inline(always)]
    pub fn new(backend: Backend, language: Language, options: &Options) -> Self {
        Self {
            lexer: Lexer::new(backend, language, options),
            offset: 0,
            has_started: false,
            allows_masks: language.allows_masks(options),
        }
    }

    /// As `new`, but it keeps the memory that it has.
    pub fn restart(&mut self, language: Language, options: &Options) {
        let old = std::mem::replace(self, Self::new(self.lexer.backend, language, options));
        self.lexer.session.reuse_memory(old.lexer.session);
    }

    /// Skips the byte-order mark, if there is one. False if it takes more text to tell.
    #[inline]
    pub fn start(&mut self, view: View<'_>) -> bool {
        if !self.has_started
            && let Some(skipped) = self.lexer.start(view)
        {
            (self.has_started, self.offset) = (true, skipped as u64);
        }
        self.has_started
    }

    /// Whether masks may read on from here, so that the lexer does not see each token.
    #[inline(always)]
    pub fn may_skip(&self) -> bool {
        let lexer = &self.lexer;
        self.allows_masks
            && lexer.is_ordinary()
            && lexer.open.is_none()
            && lexer.syntax.forms.is_some()
    }

    /// The next lexeme and the offsets of its part that is in view, or else why there is none.
    #[inline(always)]
    pub fn next_lexeme(&mut self, view: View<'_>) -> Result<(Lexeme, Range<u64>), After> {
        let start = self.offset.max(view.base);
        let lexeme = if self.lexer.open.is_some() {
            self.lexer.resume(view)
        } else if view.index(start) < view.text.len() {
            self.lexer.next(view, view.index(start))
        } else {
            return Err(After::end_of(view));
        };
        let lexeme = lexeme.ok_or(After::Starved)?;
        if lexeme.role != Role::Space && self.lexer.session.is_out_of_memory {
            return Err(After::OutOfMemory);
        }
        self.offset = view.offset(lexeme.end);
        Ok((lexeme, start..self.offset))
    }

    /// `next_lexeme`, past any whitespace.
    #[inline(always)]
    pub fn next(&mut self, view: View<'_>) -> Result<(Lexeme, Range<u64>), After> {
        loop {
            let next = self.next_lexeme(view)?;
            if next.0.role != Role::Space {
                return Ok(next);
            }
        }
    }

    /// Moves on to an offset at which no earlier token affects the next. It `is_fresh` if that lies
    /// between statements.
    #[inline(always)]
    pub fn skip_to(&mut self, view: View<'_>, offset: u64, is_fresh: bool) {
        self.lexer.rejoin(is_fresh, view.text[view.index(offset) - 1]);
        self.offset = offset;
    }

    /// Moves on to near the end of a token that the view ends in, so that a stream can drop its start.
    /// False if the rest could not be scanned without that start.
    pub fn skip_within_token(&mut self, view: View<'_>, offset: u64) -> bool {
        let (lexer, at, cut) = (&self.lexer, view.index(self.offset), view.index(offset));
        let context = lexer.context.within_token(lexer.syntax, &lexer.reader(view.text), at, cut);
        let Some(context) = context else { return false };
        // The rest stands for the whole. It is too long to be taken for a keyword or a command.
        (self.offset, self.lexer.context) = (offset, context);
        true
    }
}
