//! Cuts an input into stretches. It alone chooses how, so that no result depends on who reads them.

use super::long::LongInput;
use super::short::ShortBuffer;
use super::stretch::Stretch;
use crate::dispatch::Backend;
use crate::error::Result;
use crate::sql::input::View;
use crate::sql::lexer::After;
use crate::sql::options::Options;
use crate::sql::script::language::Language;
use crate::support::memory::Boxed;

pub(in crate::sql) struct Stretches {
    pub backend: Backend,
    /// The language and the options may be changed until reading `has_begun`.
    pub language: Language,
    pub options: Options,
    method: Method,
    short: ShortBuffer,
    /// Allocated when an input first needs it, and then kept for later inputs.
    long: Option<Boxed<LongInput>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Unread,
    Short,
    NotShort,
    Long,
}

impl Stretches {
    #[inline(always)]
    pub fn new(backend: Backend, language: Language, options: Options) -> Self {
        Self {
            backend,
            language,
            options,
            method: Method::Unread,
            short: ShortBuffer::new(language.syntax),
            long: None,
        }
    }

    /// Starts over on another input.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.method = Method::Unread;
    }

    #[inline(always)]
    pub fn has_begun(&self) -> bool {
        self.method != Method::Unread
    }

    /// Makes one stretch of a whole input that is small and needs no lexer, unless reading `has_begun`.
    /// For any other input it gives false, and `fill` makes the stretches.
    #[inline(always)]
    pub fn begin_short(&mut self, text: &[u8]) -> bool {
        if self.has_begun() {
            return false;
        }
        let is_short = self.short.fill(self.backend, &self.language, &self.options, text);
        self.method = if is_short { Method::Short } else { Method::NotShort };
        is_short
    }

    /// Makes the next stretch, which may have no token, and says what follows it.
    #[inline(never)]
    pub fn fill(&mut self, view: View<'_>) -> Result<After> {
        let Self { backend, language, ref options, ref mut method, ref mut long, .. } = *self;
        if *method != Method::Long {
            language.dialect.check(options.mode)?;
            long.iter_mut().for_each(|long| long.restart(language, options));
        }
        let long = Boxed::get_or_make(long, || LongInput::new(backend, language, options))?;
        *method = Method::Long;
        Ok(long.fill(view, options))
    }

    /// The stretch that `begin_short` has made of this text.
    #[inline(always)]
    pub fn short<'a>(&'a self, text: &'a [u8]) -> Stretch<'a> {
        self.short.stretch(text)
    }

    #[inline(always)]
    fn long(&self) -> Option<&LongInput> {
        self.long.as_deref().filter(|_| self.method == Method::Long)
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
            None if self.method == Method::Short => self.short.facts.length as u64,
            None => 0,
        }
    }

    /// The offset at which the search for the next token's end goes on.
    pub fn resume_offset(&self) -> u64 {
        self.long()
            .and_then(|long| long.cursor.lexer.open)
            .map_or(self.offset(), |open| open.resume)
    }
}
