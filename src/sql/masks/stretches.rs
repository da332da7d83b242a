//! Cuts an input into stretches. It alone chooses how, so that no result depends on who reads them.

use super::long::LongInput;
use super::short::ShortBuffer;
use super::stretch::Stretch;
use crate::dispatch::Backend;
use crate::sql::input::View;
use crate::sql::lexer::{After, Lexer};
use crate::sql::options::Options;
use crate::sql::script::language::Language;
use crate::support::memory::Boxed;

pub(in crate::sql) struct Stretches {
    pub backend: Backend,
    /// These two may be changed until reading `has_begun`.
    pub language: Language,
    pub options: Options,
    stage: Stage,
    short: ShortBuffer,
    /// It is made when an input first needs it, and then kept.
    long: Option<Boxed<LongInput>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Unread,
    Short,
    Long,
}

impl Stretches {
    #[inline(always)]
    pub fn new(backend: Backend, language: Language, options: Options) -> Self {
        let short = ShortBuffer::new(language.syntax);
        Self { backend, language, options, stage: Stage::Unread, short, long: None }
    }

    /// Starts over on another input.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.stage = Stage::Unread;
    }

    #[inline(always)]
    pub fn has_begun(&self) -> bool {
        self.stage != Stage::Unread
    }

    /// Makes the next stretch, which may have no token. There is none if memory has run out before
    /// reading `has_begun`.
    #[inline(always)]
    pub fn fill(&mut self, view: View<'_>) -> After {
        if self.stage == Stage::Unread
            && view.is_final
            && self.short.fill(self.backend, self.language, &self.options, view.text)
        {
            self.stage = Stage::Short;
            return After::End;
        }
        self.fill_long(view)
    }

    #[inline(never)]
    fn fill_long(&mut self, view: View<'_>) -> After {
        let Self { backend, language, ref options, ref mut stage, ref mut long, .. } = *self;
        if let (Stage::Unread, Some(long)) = (*stage, &mut *long) {
            long.restart(language, options);
        }
        let make = || Boxed::new(|| LongInput::new(backend, language, options));
        let Ok(long) = Boxed::get_or_make(long, make) else { return After::OutOfMemory };
        *stage = Stage::Long;
        long.fill(view, options)
    }

    #[inline(always)]
    fn long(&self) -> Option<&LongInput> {
        self.long.as_deref().filter(|_| self.stage == Stage::Long)
    }

    /// The last stretch that was made. It lies in this view.
    #[inline(always)]
    pub fn current<'a>(&'a self, view: View<'a>) -> Stretch<'a> {
        match self.long() {
            Some(long) => long.buffer.stretch(&view.text[view.index(long.buffer.facts.origin)..]),
            None => self.short.stretch(view.text),
        }
    }

    /// The offset at which the next stretch starts.
    #[inline(always)]
    pub fn offset(&self) -> u64 {
        match self.long() {
            Some(long) => long.cursor.offset,
            None if self.has_begun() => self.short.facts.length as u64,
            None => 0,
        }
    }

    /// `None` while the input has needed none.
    #[inline(always)]
    pub fn lexer(&self) -> Option<&Lexer> {
        self.long().map(|long| &long.cursor.lexer)
    }
}
