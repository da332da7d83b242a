//! The splitter's place in a script. It moves by one token, or past what has been skimmed.

use std::ops::Range;

use crate::dispatch::Backend;
use crate::sql::batch::Role;
use crate::sql::indexer::After;
use crate::sql::language::Language;
use crate::sql::lexer::{Lexeme, Lexer};
use crate::sql::options::{More, Options};
use crate::sql::plain::View;

pub(super) struct Cursor {
    pub lexer: Lexer,
    /// Of the next lexeme, or of the open enclosure.
    pub offset: u64,
    pub has_started: bool,
    allows_masks: bool,
}

impl Cursor {
    #[inline(always)]
    pub fn new(backend: Backend, language: Language, options: Options) -> Self {
        let more = More { is_splitting: true, ..options.more };
        let options = Options { more, ..options.without_limit() };
        Self {
            lexer: Lexer::new(backend, language, &options),
            offset: 0,
            has_started: false,
            allows_masks: options.allows_masks(),
        }
    }

    /// Takes the byte-order mark, if there is one. False if it takes more text to tell.
    pub fn start(&mut self, view: View<'_>) -> bool {
        if let Some(skipped) = self.lexer.start(view) {
            (self.has_started, self.offset) = (true, skipped as u64);
        }
        self.has_started
    }

    /// Whether tokens may go by unseen from here.
    #[inline(always)]
    pub fn may_skip(&self) -> bool {
        let lexer = &self.lexer;
        lexer.is_ordinary()
            && lexer.open.is_none()
            && lexer.syntax.forms.is_some()
            && self.allows_masks
    }

    /// The next token or comment, and as much of its place as is in view. Or else why there is none.
    #[inline(always)]
    pub fn next(&mut self, view: View<'_>) -> Result<(Lexeme, Range<u64>), After> {
        loop {
            let start = self.offset.max(view.base);
            let lexeme = if self.lexer.open.is_some() {
                self.lexer.resume(view)
            } else if view.index(start) < view.text.len() {
                self.lexer.next(view, view.index(start))
            } else {
                return Err(if view.is_final { After::End } else { After::Starved });
            };
            let lexeme = lexeme.ok_or(After::Starved)?;
            self.offset = view.offset(lexeme.end);
            if lexeme.role != Role::Space {
                return if self.lexer.session.is_out_of_memory {
                    Err(After::OutOfMemory)
                } else {
                    Ok((lexeme, start..self.offset))
                };
            }
        }
    }

    /// Moves on to a place on which no earlier token bears.
    #[inline(always)]
    pub fn skip_to(&mut self, view: View<'_>, offset: u64, is_fresh: bool) {
        self.lexer.rejoin(is_fresh, view.text[view.index(offset) - 1]);
        self.offset = offset;
    }

    /// Moves on to near the end of a token that the view ends in, so that its start can be let go.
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
