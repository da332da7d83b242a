//! Hands out tokens in batches, from the fast path where it can and the plain one where it must.

use super::dialect::{Description, Dialect, described};
use super::fast::{Job, Masks, Short, ShortInput, Step, Steps};
use super::feed::Feed;
use super::keywords::Keywords;
use super::options::{Options, SLACK, too_long};
use super::plain::{Burst, Context, LONGEST_BURST, Lexeme, Lexer, Role, View};
use super::token::TokenType;
use crate::arch::{Output, Span, Tag};
use crate::dispatch::Backend;
use crate::error::{Error, Result};
use crate::scan::position::Position;
use crate::support::memory::reserved;

/// Why a read stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    /// More tokens may be at hand.
    Ready,
    NeedMore,
    End,
}

/// A tokenizer that keeps no pointer to its input or its keywords, so each read is given them.
pub(crate) struct Core {
    dialect: Dialect,
    feed: Feed,
    cursor: Cursor,
    /// One, or none where a short input makes do with the stack.
    masks: Vec<Masks>,
}

struct Cursor {
    options: Options,
    lexer: Lexer,
    has_started: bool,
    /// All of the view has been read.
    is_starved: bool,
    /// Of the next lexeme, or of the open enclosure.
    offset: u64,
    position: Position,
    step: Step,
    sparse_steps: usize,
    /// Set while the plain path has the text: the place in view that it must get to.
    plain_until: Option<usize>,
}

impl Core {
    /// `length` is that of a whole input, or `None` for a stream.
    #[inline(always)]
    pub fn new(
        backend: Backend,
        dialect: Dialect,
        options: Options,
        length: Option<usize>,
    ) -> Result<Self> {
        Ok(Self::maker(backend, dialect, options, length)?())
    }

    /// `new` in two parts, so that the second can write the core straight to where it will stay.
    #[inline(always)]
    pub fn maker(
        backend: Backend,
        dialect: Dialect,
        options: Options,
        length: Option<usize>,
    ) -> Result<impl FnOnce() -> Self> {
        let mut masks = Vec::new();
        if !matches!(length, Some(1..ShortInput::BYTES)) && backend.has_vector_sets() {
            masks = reserved(1)?;
            masks.push(Masks::default());
        }
        Ok(
            #[inline(always)]
            move || {
                let feed = length.map_or_else(Feed::stream, Feed::whole);
                Self {
                    dialect,
                    feed,
                    cursor: Cursor::new(backend, options, length.is_none()),
                    masks,
                }
            },
        )
    }

    /// Starts over, with the same options.
    #[inline(always)]
    #[cfg(feature = "c-sql")]
    pub fn reset(&mut self, length: Option<usize>) {
        self.feed = length.map_or_else(Feed::stream, Feed::whole);
        self.cursor = Cursor::new(self.cursor.lexer.backend, self.cursor.options, length.is_none());
    }

    #[cfg(feature = "c-sql")]
    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) -> Result<()> {
        if self.cursor.has_started {
            return Err(Error::invalid("reading has begun"));
        }
        change(&mut self.cursor.options);
        self.cursor.lexer.script.has_client_rules = self.cursor.options.client_rules;
        Ok(())
    }

    pub fn feed(&mut self) -> &mut Feed {
        &mut self.feed
    }

    /// The text that the last read's tokens lie in.
    #[inline(always)]
    pub fn view<'a>(&'a self, chunk: &'a [u8]) -> View<'a> {
        self.feed.view(chunk)
    }

    /// An empty token where reading has come to.
    #[inline(always)]
    #[cfg(feature = "c-sql")]
    pub fn here(&self, chunk: &[u8], tag: Tag) -> Span {
        let view = self.view(chunk);
        self.cursor.span(view, view.index(self.cursor.offset), 0, tag)
    }

    /// Fills `out`, or stops short at the end of what is in view. The tokens before a failure stay.
    #[inline(always)]
    pub fn read(
        &mut self,
        chunk: &[u8],
        keywords: Option<&Keywords>,
        out: &mut Output<'_, Span>,
    ) -> Result<Flow> {
        if !self.cursor.has_started && self.read_short(chunk, keywords, out) {
            return Ok(Flow::End);
        }
        self.read_on(chunk, keywords, out)
    }

    /// True if that was all of the input.
    #[inline(always)]
    fn read_short(
        &mut self,
        chunk: &[u8],
        keywords: Option<&Keywords>,
        out: &mut Output<'_, Span>,
    ) -> bool {
        let Cursor { options, ref lexer, ref mut position, is_starved, .. } = self.cursor;
        // Any byte-order mark starts with a byte from 0xEF up.
        if is_starved
            || chunk.len() >= ShortInput::BYTES
            || chunk.len() as u64 > options.limit
            || !matches!(chunk.first(), Some(..0xEF))
        {
            return false;
        }
        let mut input = ShortInput {
            text: chunk,
            keywords,
            wants_comments: options.comments,
            script: &lexer.script,
            end: position,
        };
        let is_done = described!(self.dialect, D => lexer.backend.run::<Short<D>, _, _>(&mut input, &mut *out));
        if !is_done {
            out.truncate(0);
            return false;
        }
        if let Some(keywords) = keywords.filter(|keywords| keywords.has_symbols()) {
            keywords.code_symbols(chunk, out.filled());
        }
        (self.cursor.has_started, self.cursor.offset) = (true, chunk.len() as u64);
        true
    }

    #[inline(never)]
    fn read_on(
        &mut self,
        chunk: &[u8],
        keywords: Option<&Keywords>,
        out: &mut Output<'_, Span>,
    ) -> Result<Flow> {
        loop {
            if self.cursor.is_starved && !self.widen(chunk)? {
                return Ok(Flow::NeedMore);
            }
            let (view, cursor) = (self.feed.view(chunk), &mut self.cursor);
            let flow = described!(self.dialect, D => cursor.read::<D>(view, keywords, self.masks.first_mut(), out));
            if let Some(keywords) = keywords.filter(|keywords| keywords.has_symbols()) {
                keywords.code_symbols(view.text, out.filled());
            }
            match flow? {
                Flow::NeedMore if out.len() == 0 => {}
                Flow::NeedMore => return Ok(Flow::Ready),
                flow => return Ok(flow),
            }
        }
    }

    #[inline(never)]
    fn widen(&mut self, chunk: &[u8]) -> Result<bool> {
        let (view, cursor) = (self.feed.view(chunk), &mut self.cursor);
        if view.offset(view.text.len()) - cursor.offset > cursor.options.limit.saturating_add(SLACK)
        {
            return Err(cursor.too_long());
        }
        let scan = cursor.lexer.open.map_or(cursor.offset, |open| open.resume);
        cursor.is_starved = !self.feed.widen(chunk, cursor.offset, scan)?;
        (cursor.step, cursor.plain_until) = (Step::default(), Some(0));
        Ok(!cursor.is_starved)
    }
}

impl Cursor {
    #[inline(always)]
    fn new(backend: Backend, options: Options, is_stream: bool) -> Self {
        Self {
            options,
            lexer: Lexer::new(backend, options.client_rules),
            has_started: false,
            is_starved: is_stream,
            offset: 0,
            position: Position::START,
            step: Step::default(),
            sparse_steps: 0,
            plain_until: None,
        }
    }

    /// `NeedMore` here asks only for a wider view.
    #[inline(never)]
    fn read<D: Description>(
        &mut self,
        view: View<'_>,
        keywords: Option<&Keywords>,
        masks: Option<&mut Masks>,
        out: &mut Output<'_, Span>,
    ) -> Result<Flow> {
        if !self.has_started {
            let Some(skipped) = self.lexer.start(view) else { return Ok(self.starve()) };
            (self.has_started, self.offset) = (true, skipped as u64);
        }
        if self.lexer.open.is_some() {
            let Some(lexeme) = self.lexer.resume::<D>(view) else { return Ok(self.starve()) };
            self.take(view, view.index(self.offset), lexeme, keywords, out)?;
            self.offset = view.offset(lexeme.end);
            self.plain_until = Some(0);
        }
        // Masks would not see that a token within a step is over a low limit.
        let has_fast_path =
            self.lexer.backend.has_vector_sets() && self.options.limit >= Masks::BYTES as u64;
        // Masks on the stack do not outlive the call, so a few tokens would not repay them.
        let is_little = view.text.len() - view.index(self.offset) < 128 || out.room() < 16;
        match masks {
            Some(masks) if has_fast_path => {
                self.alternate::<D>(view, keywords, Some((masks, Masks::BYTES)), out)
            }
            None if has_fast_path && !is_little => {
                self.read_with_new_masks::<D>(view, keywords, out)
            }
            _ => {
                self.plain_until = Some(usize::MAX);
                let flow = self.alternate::<D>(view, keywords, None, out);
                self.plain_until = Some(0);
                flow
            }
        }
    }

    #[inline(never)]
    fn read_with_new_masks<D: Description>(
        &mut self,
        view: View<'_>,
        keywords: Option<&Keywords>,
        out: &mut Output<'_, Span>,
    ) -> Result<Flow> {
        let longest_step = out.room().saturating_mul(6).min(Masks::BYTES);
        let flow =
            self.alternate::<D>(view, keywords, Some((&mut Masks::default(), longest_step)), out);
        (self.step, self.plain_until) = (Step::default(), Some(0));
        flow
    }

    /// With the masks comes the longest step that is worth laying out.
    #[inline(never)]
    fn alternate<D: Description>(
        &mut self,
        view: View<'_>,
        keywords: Option<&Keywords>,
        mut masks: Option<(&mut Masks, usize)>,
        out: &mut Output<'_, Span>,
    ) -> Result<Flow> {
        let mut at = view.index(self.offset);
        while at < view.text.len() {
            if out.room() == 0 {
                return Ok(Flow::Ready);
            }
            let (None, Some((masks, longest_step))) = (self.plain_until, &mut masks) else {
                let (until, masks) =
                    (self.plain_until.unwrap_or(usize::MAX), masks.as_ref().map(|masks| &*masks.0));
                self.plainly::<D>(view, until, keywords, masks, out)?;
                if self.is_starved {
                    return Ok(Flow::NeedMore);
                }
                at = view.index(self.offset);
                continue;
            };
            let Self { step, position, ref mut lexer, ref mut sparse_steps, .. } = *self;
            let (backend, wants_comments) = (lexer.backend, self.options.comments);
            let mut job = Job {
                view,
                keywords,
                wants_comments,
                lexer,
                masks,
                step,
                longest_step: *longest_step,
                sparse_steps,
                at,
                position,
            };
            self.plain_until = backend.run::<Steps<D>, _, _>(&mut job, out);
            (at, self.position, self.step) = (job.at, job.position, job.step);
            self.offset = view.offset(at);
        }
        if !view.is_final {
            return Ok(self.starve());
        }
        while out.room() > 0 {
            let Some(cause) = self.lexer.left_open() else { return Ok(Flow::End) };
            out.push(self.span(view, at, 0, cause.tag()));
        }
        Ok(Flow::Ready)
    }

    /// Goes on until the masks can take over again, the output is full, or the view ends.
    #[inline(never)]
    fn plainly<D: Description>(
        &mut self,
        view: View<'_>,
        until: usize,
        keywords: Option<&Keywords>,
        masks: Option<&Masks>,
        output: &mut Output<'_, Span>,
    ) -> Result<()> {
        let (mut at, mut out, mut outcome) = (view.index(self.offset), output.take(), Ok(()));
        let (delimiter, may_burst) =
            (self.lexer.script.delimiter, self.options.limit >= LONGEST_BURST as u64);
        while at < view.text.len() && out.room() > 0 {
            if at >= until
                && let Some(masks) = masks
                && self.lexer.is_ordinary::<D>()
            {
                if self.lexer.script.delimiter != delimiter {
                    self.step = Step::default();
                }
                if !self.step.covers(at) || self.step.is_sure_at::<D>(masks, at, &self.lexer) {
                    self.plain_until = None;
                    break;
                }
            }
            let until = match self.lexer.context {
                Context::Signs(count) => until.max(at + count),
                _ => until,
            };
            if at + 1 < until
                && may_burst
                && self.position.fits_with(LONGEST_BURST)
                && self.lexer.is_in_mid_statement::<D>()
            {
                let (backend, context, position) =
                    (self.lexer.backend, self.lexer.context, self.position);
                let mut burst = Burst {
                    backend,
                    text: view.text,
                    keywords,
                    wants_comments: self.options.comments,
                    at,
                    position,
                    context,
                };
                burst.run::<D>(until, &mut out);
                (self.position, self.lexer.context) = (burst.position, burst.context);
                if std::mem::replace(&mut at, burst.at) != burst.at {
                    continue;
                }
            }
            let Some(lexeme) = self.lexer.next::<D>(view, at) else {
                self.starve();
                break;
            };
            if let Err(error) = self.take(view, at, lexeme, keywords, &mut out) {
                outcome = Err(error);
                break;
            }
            at = lexeme.end;
        }
        if self.lexer.script.delimiter != delimiter {
            self.step = Step::default();
        }
        (self.offset, *output) = (view.offset(at), out);
        outcome
    }

    /// Writes the lexeme if it is wanted, for which there is room, and moves the position past it.
    #[inline(always)]
    fn take(
        &mut self,
        view: View<'_>,
        at: usize,
        lexeme: Lexeme,
        keywords: Option<&Keywords>,
        out: &mut Output<'_, Span>,
    ) -> Result<()> {
        let (mut tag, length) = (lexeme.tag, lexeme.end - at);
        if lexeme.role != Role::Space {
            if length as u64 > self.options.limit && lexeme.role != Role::Data {
                self.offset = view.offset(at);
                return Err(self.too_long());
            }
            if let Some(keywords) = keywords
                && tag == TokenType::Identifier.tag()
                && lexeme.role == Role::Sql
            {
                tag.code = keywords.code_at(view.text, at, length);
            }
            if lexeme.role != Role::Comment || self.options.comments {
                out.push(self.span(view, at, length, tag));
            }
        }
        if lexeme.is_narrow {
            self.position.column += length as u64;
        } else {
            self.position = self.position.after_text(self.lexer.backend, &view.text[at..], length);
        }
        Ok(())
    }

    #[inline(always)]
    fn span(&self, view: View<'_>, at: usize, length: usize, tag: Tag) -> Span {
        let [line, column] = self.position.saturated();
        Span { tag, address: view.text.as_ptr().expose_provenance() + at, length, line, column }
    }

    fn starve(&mut self) -> Flow {
        self.is_starved = true;
        Flow::NeedMore
    }

    #[cold]
    fn too_long(&self) -> Error {
        let Position { line, column } = self.position;
        too_long(
            format_args!("the token at line {line}, column {column}"),
            self.offset,
            self.options.limit,
        )
    }
}
