//! Hands out an input's tokens: as columns, as structs, or one at a time.

#[cfg(feature = "c-sql")]
mod for_c;

use std::ops::ControlFlow;

use crate::arch::{BLOCK, Kernel, Routine};
use crate::dispatch::Backend;
use crate::error::{Error, Result};
use crate::scan::position::Position;
use crate::sql::input::{Feed, Locator, View};
use crate::sql::lexer::After;
use crate::sql::masks::{Extent, STRETCH_BYTES, Stretch, Stretches};
use crate::sql::options::{Options, SLACK, too_long};
use crate::sql::script::language::Language;
use crate::sql::tokens::columns::{
    CodeColumns, ColumnBuffer, ColumnView, LONGEST_TOKEN, has_long_token,
};
use crate::sql::tokens::{Keywords, Singles};
use crate::support::memory::Boxed;

/// Why a read stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// More tokens may be at hand.
    Ready,
    NeedMore,
    End,
}

/// `Tokenizer::next` once all tokens of the stretch have been read.
const ALL_READ: usize = STRETCH_BYTES;

/// A tokenizer keeps no pointer to its input or its keywords, so each read is given them.
pub(crate) struct Tokenizer {
    stretches: Stretches,
    /// `None` for a whole input.
    feed: Option<Boxed<Feed>>,
    /// What follows the current stretch.
    after: After,
    /// The unread tokens of the stretch start at this offset in it, or later.
    next: usize,
    /// The last offset whose line is known. It is never past an unread token, or past the first of the last columns.
    locator: Locator,
    /// The last token that `locate` was asked for.
    located: Locator,
    columns: ColumnBuffer,
}

impl Tokenizer {
    /// For a whole input.
    #[inline(always)]
    pub fn new(backend: Backend, language: Language, options: Options) -> Self {
        Self {
            stretches: Stretches::new(backend, language, options),
            feed: None,
            after: After::More,
            next: ALL_READ,
            locator: Locator::START,
            located: Locator::START,
            columns: ColumnBuffer::default(),
        }
    }

    pub fn new_stream(backend: Backend, language: Language, options: Options) -> Result<Self> {
        language.dialect.check(options.mode)?;
        let feed = Some(Boxed::new(Feed::stream)?);
        Ok(Self { feed, after: After::Starved, ..Self::new(backend, language, options) })
    }

    /// Starts over on a whole input, with the same options.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.stretches.reset();
        (self.feed, self.after, self.next, self.columns.count) = (None, After::More, ALL_READ, 0);
        (self.locator, self.located) = (Locator::START, Locator::START);
    }

    /// Makes way for a stream's next chunk, which is empty if it is the last.
    pub fn accept(&mut self, is_last: bool) -> Result<()> {
        match &mut self.feed {
            Some(feed) => feed.accept(is_last),
            None => Feed::whole(0).accept(is_last),
        }
    }

    /// Ends a stream's input, unless it has ended.
    pub fn accept_end(&mut self) -> Result<()> {
        self.feed.as_mut().map_or(Ok(()), |feed| feed.accept_end())
    }

    /// Copies what is unread of a stream's chunk, so that its owner may free it or push another.
    /// True if later calls must be given an empty chunk in its place.
    pub fn let_go_of(&mut self, chunk: &[u8]) -> Result<bool> {
        self.feed.as_mut().map_or(Ok(false), |feed| feed.hold(chunk))
    }

    /// Gives `singles` some of the next tokens. False at the end of the input or the chunk.
    #[inline(never)]
    pub fn next_singles(&mut self, chunk: &[u8], singles: &mut Singles) -> Result<bool> {
        while self.prepare(chunk, true)? == Progress::Ready {
            if self.take_singles(chunk, singles) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `next_singles` within the current stretch. It moves the `locator` to the first of them.
    #[inline(always)]
    fn take_singles(&mut self, chunk: &[u8], singles: &mut Singles) -> bool {
        let view = view(&self.feed, chunk);
        let stretch = self.stretches.current(view);
        let from = std::mem::replace(&mut self.next, ALL_READ);
        let Some(first) = stretch.start_from(from) else { return false };
        let (origin, offset) = (stretch.facts.origin, stretch.facts.origin + first as u64);
        if stretch.facts.extent == Extent::OneLine && self.locator.offset >= origin {
            self.locator.position.column +=
                offset - std::mem::replace(&mut self.locator.offset, offset);
        }
        let position = self.locator.advance(self.stretches.backend, view, offset);
        *singles = Singles::new(stretch, view.index(origin), first, position);
        let after = first / BLOCK * BLOCK + singles.starts.ilog2() as usize + 1;
        self.next = stretch.start_from(after).unwrap_or(ALL_READ);
        true
    }

    /// Takes back what is left of the last singles, so that it is read again.
    pub fn put_back(&mut self, chunk: &[u8], singles: &Singles) {
        if !singles.is_empty() {
            let origin = self.view(chunk).index(self.stretch(chunk).facts.origin);
            self.next = singles.base - origin + singles.starts.trailing_zeros() as usize;
        }
    }

    pub fn view<'a>(&'a self, chunk: &'a [u8]) -> View<'a> {
        view(&self.feed, chunk)
    }

    /// The next tokens, or else why there are none.
    #[inline(always)]
    pub fn next_columns<'a>(
        &'a mut self,
        chunk: &'a [u8],
        keywords: Option<&Keywords>,
    ) -> Result<ControlFlow<Progress, ColumnView<'a>>> {
        if self.begin_short(chunk) {
            let (backend, request) = (self.stretches.backend, &(chunk, keywords));
            if !backend.run_in_general_registers::<WriteColumns<true>, _, _>(&mut *self, request) {
                return Err(Error::out_of_memory());
            } else if self.columns.count > 0 {
                let facts = self.stretches.short(chunk).facts;
                return Ok(ControlFlow::Continue(self.columns.view(chunk, facts)));
            }
        }
        let progress = self.write_more_columns(chunk, keywords)?;
        Ok(self.columns(chunk).map_or(ControlFlow::Break(progress), ControlFlow::Continue))
    }

    #[inline(never)]
    fn write_more_columns(
        &mut self,
        chunk: &[u8],
        keywords: Option<&Keywords>,
    ) -> Result<Progress> {
        loop {
            match self.prepare(chunk, true)? {
                Progress::Ready => {}
                progress => return Ok(progress),
            }
            let backend = self.stretches.backend;
            if !backend.run::<WriteColumns<false>, _, _>(&mut *self, &(chunk, keywords)) {
                return Err(Error::out_of_memory());
            } else if self.columns.count > 0 {
                return Ok(Progress::Ready);
            } else if self.next < ALL_READ {
                return Err(self.too_long(chunk, LONGEST_TOKEN as u64));
            }
        }
    }

    /// True if all tokens have been read. The last columns are then no longer valid.
    #[inline(always)]
    pub fn take_end(&mut self) -> bool {
        self.columns.count = 0;
        self.next == ALL_READ && self.after == After::End
    }

    /// `None` unless the last read gave columns.
    #[inline(always)]
    pub fn columns<'a>(&'a self, chunk: &'a [u8]) -> Option<ColumnView<'a>> {
        let Stretch { text, facts, .. } = (self.columns.count > 0).then(|| self.stretch(chunk))?;
        Some(self.columns.view(text, facts))
    }

    /// The position of one of the last `columns`' tokens.
    pub fn locate(&mut self, chunk: &[u8], token: usize) -> Result<Position> {
        let columns = self.columns(chunk).filter(|columns| token < columns.starts.len());
        let columns = columns.ok_or(Error::invalid("the last columns have no such token"))?;
        let [first, offset] = [0, token].map(|at| columns.offset + u64::from(columns.starts[at]));
        let (view, backend) = (view(&self.feed, chunk), self.stretches.backend);
        self.locator.advance(backend, view, first);
        if !(first..=offset).contains(&self.located.offset) || self.located.offset == first {
            self.located = self.locator;
        }
        Ok(self.located.advance(backend, view, offset))
    }

    #[inline(always)]
    fn stretch<'a>(&'a self, chunk: &'a [u8]) -> Stretch<'a> {
        self.stretches.current(view(&self.feed, chunk))
    }

    /// Gives `Ready` once there is a stretch that may have unread tokens. `NeedMore` asks for another
    /// chunk, or for another call with `may_widen`.
    #[inline(always)]
    fn prepare(&mut self, chunk: &[u8], may_widen: bool) -> Result<Progress> {
        if self.take_end() {
            Ok(Progress::End)
        } else if self.next < ALL_READ {
            Ok(Progress::Ready)
        } else {
            self.next_stretch(chunk, may_widen)
        }
    }

    #[inline(always)]
    fn begin_short(&mut self, chunk: &[u8]) -> bool {
        let is_short = self.feed.is_none() && self.stretches.begin_short(chunk);
        if is_short {
            (self.after, self.next) = (After::End, 0);
        }
        is_short
    }

    #[inline(never)]
    fn next_stretch(&mut self, chunk: &[u8], may_widen: bool) -> Result<Progress> {
        let after = self.after;
        match after {
            After::More if self.begin_short(chunk) => return Ok(Progress::Ready),
            After::More => {}
            After::End => return Ok(Progress::End),
            After::Starved => {
                if !(may_widen && self.widen(chunk)?) {
                    return Ok(Progress::NeedMore);
                }
            }
            After::TooLong => return Err(self.too_long(chunk, self.stretches.options.limit)),
            After::OutOfMemory => return Err(Error::out_of_memory()),
        }
        let is_at_start = self.stretches.offset() == 0;
        (self.after, self.next) = (self.stretches.fill(view(&self.feed, chunk))?, 0);
        if is_at_start {
            // A byte-order mark takes no column.
            self.locator.offset = self.stretch(chunk).facts.origin;
        }
        Ok(Progress::Ready)
    }

    #[inline(never)]
    fn widen(&mut self, chunk: &[u8]) -> Result<bool> {
        let (view, offset) = (view(&self.feed, chunk), self.stretches.offset());
        let limit = self.stretches.options.limit;
        if view.offset(view.text.len()) - offset > limit.saturating_add(SLACK) {
            return Err(self.too_long(chunk, limit));
        }
        self.locator.advance(self.stretches.backend, view, offset);
        let feed = self.feed.as_mut().expect("a whole input is never starved");
        feed.widen(chunk, offset, self.stretches.resume_offset())
    }

    /// The first token that has not been read, or else the start of the next stretch.
    #[inline(never)]
    fn locate_unread(&self, chunk: &[u8]) -> Locator {
        let stretch = (self.next < ALL_READ).then(|| self.stretch(chunk));
        let unread =
            stretch.and_then(|it| Some(it.facts.origin + it.start_from(self.next)? as u64));
        let (mut locator, offset) = (self.locator, unread.unwrap_or(self.stretches.offset()));
        locator.advance(self.stretches.backend, view(&self.feed, chunk), offset);
        locator
    }

    #[cold]
    fn too_long(&self, chunk: &[u8], limit: u64) -> Error {
        let Locator { offset, position: Position { line, column } } = self.locate_unread(chunk);
        too_long(format_args!("the token at line {line}, column {column}"), offset, limit)
    }
}

/// Writes the unread tokens of the current stretch. False if memory runs out. Most of the work on a few
/// tokens is setting up, so it is compiled again for the first read of a short input.
struct WriteColumns<const IS_SHORT: bool>;

impl<const IS_SHORT: bool> Routine<&mut Tokenizer, &(&[u8], Option<&Keywords>)>
    for WriteColumns<IS_SHORT>
{
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        tokenizer: &mut Tokenizer,
        &(chunk, keywords): &(&[u8], Option<&Keywords>),
    ) -> bool {
        let Tokenizer { stretches, feed, next, columns, .. } = tokenizer;
        let (stretch, from) = if IS_SHORT {
            (stretches.short(chunk), 0)
        } else {
            (stretches.current(view(feed, chunk)), *next)
        };
        if !columns.write(kernel, stretch, from, keywords.is_some()) {
            return false;
        }
        if let Some(keywords) = keywords {
            kernel.run_apart::<CodeColumns, _, _>((&{ stretch }, keywords), columns);
        }
        *next = if has_long_token(&stretch) { stretch.facts.length } else { ALL_READ };
        true
    }
}

#[inline(always)]
fn view<'a>(feed: &'a Option<Boxed<Feed>>, chunk: &'a [u8]) -> View<'a> {
    match feed {
        Some(feed) => feed.view(chunk),
        None => View::whole(chunk),
    }
}
