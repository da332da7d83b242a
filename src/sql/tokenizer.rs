//! Hands out the index, as columns or as records.

use super::batch::{LONGEST_INDEXED, Role};
use super::fast::{Extent, index_short};
use super::feed::Feed;
use super::indexer::{After, Indexer};
use super::keywords::Keywords;
use super::language::Language;
use super::locator::Locator;
use super::mode::Mode;
use super::options::{Options, SLACK, too_long};
use super::plain::View;
use super::records::{MOST_RECORDS, Positions, Records, TABLE_BYTES, WriteRecords};
use crate::arch::{Index, Output, Record, Rows};
use crate::dispatch::Backend;
use crate::error::{Error, Result};
use crate::scan::position::Position;
use crate::support::memory::Boxed;

/// Why a read stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    /// More tokens may be at hand.
    Ready,
    NeedMore,
    End,
}

/// The tokens of a batch that had not been read.
pub(crate) struct Columns<'a> {
    pub rows: Rows<'a>,
    /// What their starts and ends count from.
    pub text: &'a [u8],
    pub offset: u64,
    pub mode: Mode,
}

/// It keeps no pointer to its input or its keywords, so each read is given them.
pub(crate) struct Tokenizer {
    backend: Backend,
    language: Language,
    options: Options,
    progress: Progress,
    /// A short input that is read as records needs none, and so costs only a small handle.
    reader: Option<Boxed<Reader>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// A whole input, of which nothing has been read.
    Unread,
    /// The `reader` has this input.
    InReader,
    /// A short input has been read without it, up to this position.
    Done(Position),
}

struct Reader {
    feed: Feed,
    indexer: Indexer,
    after: After,
    /// The batch's first token that has not been read.
    next: usize,
    /// The first token of the last columns.
    first_column: usize,
    /// It is never past an unread token, or the first of the last columns.
    locator: Locator,
    /// The last place that `locate` was asked for, or that `read_some` started from.
    located: Locator,
    /// Only records need these.
    positions: Option<Boxed<Positions>>,
}

impl Tokenizer {
    /// For a whole input. By default that has no limit, so the caller sets one or takes it off.
    #[inline(always)]
    pub fn new(backend: Backend, language: Language, options: Options) -> Self {
        Self { backend, language, options, progress: Progress::Unread, reader: None }
    }

    pub fn new_stream(backend: Backend, language: Language, options: Options) -> Result<Self> {
        let mut stream = Self::new(backend, language, options);
        stream.start_reader(Feed::stream())?.after = After::Starved;
        Ok(stream)
    }

    /// Starts over on a whole input, with the same options.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.progress = Progress::Unread;
    }

    #[cfg(feature = "c-sql")]
    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) -> Result<()> {
        let reader = self.reader.as_deref_mut().filter(|_| self.progress == Progress::InReader);
        if self.progress != Progress::Unread
            && reader.as_ref().is_none_or(|reader| reader.indexer.has_started)
        {
            return Err(Error::invalid("reading has begun"));
        }
        let mut options = self.options;
        change(&mut options);
        self.language.check(options.mode)?;
        self.options = options;
        reader.into_iter().for_each(|reader| reader.indexer.restart(self.language, self.options));
        Ok(())
    }

    /// Makes way for a stream's next chunk, which is empty if it is the last.
    pub fn accept(&mut self, is_last: bool) -> Result<()> {
        match self.reader.as_deref_mut().filter(|_| self.progress == Progress::InReader) {
            Some(reader) => reader.feed.accept(is_last),
            None => Feed::whole(0).accept(is_last),
        }
    }

    /// Ends a stream's input, unless it has ended.
    pub fn accept_end(&mut self) -> Result<()> {
        self.reader.as_deref_mut().map_or(Ok(()), |reader| reader.feed.accept_end())
    }

    /// Copies what is unread of a stream's chunk, so that its owner may free it or push another.
    /// True if later calls must be given an empty chunk in its place.
    pub fn let_go_of(&mut self, chunk: &[u8]) -> Result<bool> {
        let Some(reader) =
            self.reader.as_deref_mut().filter(|_| self.progress == Progress::InReader)
        else {
            return Ok(false);
        };
        reader.feed.hold(chunk)
    }

    /// The text that the last read's tokens lie in.
    #[inline]
    pub fn view<'a>(&'a self, chunk: &'a [u8]) -> View<'a> {
        match self.reader.as_deref().filter(|_| self.progress == Progress::InReader) {
            Some(reader) => reader.feed.view(chunk),
            None => View { text: chunk, base: 0, is_final: true },
        }
    }

    /// The address and the offset at which the `view` starts, for a chunk that may be gone.
    #[cfg(feature = "c-sql")]
    pub fn start_of_view(&self, chunk: usize) -> (usize, u64) {
        let reader = self.reader.as_deref().filter(|_| self.progress == Progress::InReader);
        reader.map_or((chunk, 0), |reader| reader.feed.start_of_view(chunk))
    }

    /// An empty token where reading has come to. `chunk` has the addresses of a text that may be gone,
    /// and `text` is called only if lines are left to count, as they are after columns.
    #[cfg(feature = "c-sql")]
    pub fn here<'a>(
        &self,
        chunk: std::ops::Range<usize>,
        text: impl FnOnce() -> &'a [u8],
        tag: super::token::Tag,
    ) -> Record {
        let Locator { offset, position } = match (self.progress, self.reader.as_deref()) {
            (Progress::Done(position), _) => Locator { offset: chunk.len() as u64, position },
            (Progress::InReader, Some(reader))
                if reader.locator.offset < reader.unread_offset() =>
            {
                reader.locate_unread(text())
            }
            (Progress::InReader, Some(reader)) => reader.locator,
            _ => Locator::START,
        };
        let (address, base) = self.start_of_view(chunk.start);
        record(
            address + (offset - base) as usize,
            0,
            (tag.kind() as i8).into(),
            tag.cause(),
            position,
        )
    }

    /// Fills `out`, or stops short at the end of what is in view. The tokens before a failure stay.
    #[inline(always)]
    pub fn read(
        &mut self,
        chunk: &[u8],
        keywords: Option<&Keywords>,
        out: &mut Output<'_>,
    ) -> Result<Flow> {
        if self.progress == Progress::Unread {
            self.read_short(chunk, keywords, out);
        }
        match self.progress {
            Progress::Done(_) => Ok(Flow::End),
            _ => self.read_on(chunk, keywords, out),
        }
    }

    /// Writes all of the tokens, or else none.
    #[inline(never)]
    fn read_short(&mut self, text: &[u8], keywords: Option<&Keywords>, out: &mut Output<'_>) {
        let Self { backend, language, ref options, .. } = *self;
        // The reader reports a mode that the dialect lacks.
        if options.mode != Mode::DEFAULT && language.check(options.mode).is_err() {
            return;
        }
        let mut index = Index::new();
        let extent = index_short(backend, language, options, text, &mut index);
        let Some(extent) = extent.filter(|_| index.len() < out.room().min(MOST_RECORDS)) else {
            return;
        };
        if let Some(keywords) = keywords {
            keywords.give_codes(backend, text, &mut index);
        }
        let mut records = Records {
            rows: index.rows(),
            text,
            from: 0,
            position: Position::START,
            mode: options.mode.only(language.modes()),
            positions: None,
        };
        self.progress = Progress::Done(if extent == Extent::OneLine {
            backend.run::<WriteRecords, _, _>(&mut records, out);
            Position { line: 1, column: text.len() as u64 + 1 }
        } else {
            backend.run::<WriteRecords, _, _>(
                &mut Records { positions: Some(&mut Positions::new()), ..records },
                out,
            );
            Position::START.after_text(backend, text, text.len())
        });
    }

    #[inline(never)]
    fn read_on(
        &mut self,
        chunk: &[u8],
        keywords: Option<&Keywords>,
        out: &mut Output<'_>,
    ) -> Result<Flow> {
        let limit = self.options.limit;
        let reader = self.reader_for(chunk)?;
        loop {
            // Records point into the view, so it must not move while any are unread.
            match reader.prepare(chunk, keywords, limit, out.len() == 0)? {
                Flow::Ready => reader.write_records(chunk, out)?,
                Flow::NeedMore if out.len() > 0 => return Ok(Flow::Ready),
                Flow::NeedMore => return Ok(Flow::NeedMore),
                Flow::End => {
                    // The caller may free a whole input now, and ask for its end later.
                    reader.locator = reader.locate_unread(chunk);
                    return Ok(Flow::End);
                }
            }
            if out.room() == 0 {
                return Ok(Flow::Ready);
            }
        }
    }

    /// `read`, for a caller that may hand some tokens back. There are some if it gives `Ready`.
    pub fn read_some(
        &mut self,
        chunk: &[u8],
        keywords: Option<&Keywords>,
        out: &mut Output<'_>,
    ) -> Result<Flow> {
        let limit = self.options.limit;
        let reader = self.reader_for(chunk)?;
        let flow = reader.prepare(chunk, keywords, limit, true)?;
        if flow == Flow::Ready {
            reader.located = reader.locator;
            reader.write_records(chunk, out)?;
        }
        Ok(flow)
    }

    /// Takes back the last tokens of `read_some`.
    pub fn unread(&mut self, count: usize) {
        if let Some(reader) = self.reader.as_deref_mut() {
            reader.next -= count;
            (reader.first_column, reader.locator) = (reader.next, reader.located);
        }
    }

    /// Makes the next tokens those of `columns`. There are some if it gives `Ready`.
    pub fn next_columns(&mut self, chunk: &[u8], keywords: Option<&Keywords>) -> Result<Flow> {
        if let Progress::Done(_) = self.progress {
            return Ok(Flow::End);
        }
        let limit = self.options.limit;
        let reader = self.reader_for(chunk)?;
        let flow = reader.prepare(chunk, keywords, limit, true);
        reader.first_column = reader.next;
        let batch = &reader.indexer.batch;
        if let Ok(Flow::Ready) = flow {
            reader.next = batch.index.len() - usize::from(batch.far_end.is_some());
            if reader.next == reader.first_column {
                return Err(reader.too_long(chunk, LONGEST_INDEXED));
            }
        }
        flow
    }

    pub fn columns<'a>(&'a self, chunk: &'a [u8]) -> Option<Columns<'a>> {
        let reader = self.reader.as_deref().filter(|reader| {
            self.progress == Progress::InReader && reader.first_column < reader.next
        })?;
        let (view, batch) = (reader.feed.view(chunk), &reader.indexer.batch);
        let rows = batch.index.rows().part(reader.first_column, reader.next);
        Some(Columns {
            rows,
            text: &view.text[view.index(batch.origin)..],
            offset: batch.origin,
            mode: batch.mode.public(),
        })
    }

    /// The position of one of the last `columns`' tokens.
    pub fn locate(&mut self, chunk: &[u8], token: usize) -> Result<Position> {
        if self.columns(chunk).is_none_or(|columns| token >= columns.rows.len()) {
            return Err(Error::invalid("the last columns have no such token"));
        }
        let backend = self.backend;
        let reader = self.reader_for(chunk)?;
        let (view, batch) = (reader.feed.view(chunk), &reader.indexer.batch);
        let offset = batch.place(reader.first_column + token).start;
        reader.locator.advance(backend, view, batch.place(reader.first_column).start);
        if !(reader.locator.offset..=offset).contains(&reader.located.offset) {
            reader.located = reader.locator;
        }
        Ok(reader.located.advance(backend, view, offset))
    }

    #[inline]
    fn reader_for(&mut self, chunk: &[u8]) -> Result<&mut Reader> {
        match self.progress {
            Progress::Unread => self.start_reader(Feed::whole(chunk.len())),
            _ => Ok(self.reader.as_deref_mut().expect("reading has begun")),
        }
    }

    #[inline(never)]
    fn start_reader(&mut self, feed: Feed) -> Result<&mut Reader> {
        let Self { backend, language, options, .. } = *self;
        language.check(options.mode)?;
        let reader = Boxed::get_or_make(&mut self.reader, || {
            let indexer = Indexer::new(backend, language, options)?;
            Boxed::new(|| Reader {
                feed: Feed::stream(),
                indexer,
                after: After::More,
                next: 0,
                first_column: 0,
                locator: Locator::START,
                located: Locator::START,
                positions: None,
            })
        })?;
        reader.indexer.restart(language, options);
        (reader.feed, reader.after, reader.next, reader.first_column) = (feed, After::More, 0, 0);
        (reader.locator, reader.located) = (Locator::START, Locator::START);
        self.progress = Progress::InReader;
        Ok(reader)
    }
}

impl Reader {
    /// Gives `Ready` once the batch has a token that is unread. `NeedMore` asks for another chunk,
    /// or else for leave to widen the view.
    fn prepare(
        &mut self,
        chunk: &[u8],
        keywords: Option<&Keywords>,
        limit: u64,
        may_widen: bool,
    ) -> Result<Flow> {
        while self.next == self.indexer.batch.index.len() {
            match self.after {
                After::More => {}
                After::Starved => {
                    if !(may_widen && self.widen(chunk, limit)?) {
                        return Ok(Flow::NeedMore);
                    }
                }
                After::TooLong => return Err(self.too_long(chunk, limit)),
                After::OutOfMemory => return Err(Error::out_of_memory()),
                After::End => return Ok(Flow::End),
            }
            self.fill(chunk, keywords);
        }
        Ok(Flow::Ready)
    }

    fn fill(&mut self, chunk: &[u8], keywords: Option<&Keywords>) {
        let (view, indexer) = (self.feed.view(chunk), &mut self.indexer);
        if !indexer.has_started && indexer.start(view) {
            // A byte-order mark takes no column.
            self.locator.offset = indexer.offset;
        }
        (self.after, self.next, self.first_column) = (indexer.fill(view), 0, 0);
        // What is left open gets a token of its own, in a batch of its own.
        if let (After::End, Some(cause)) = (self.after, indexer.lexer.left_open()) {
            self.after = After::More;
            if indexer.batch.index.len() == 0 {
                indexer.lexer.forget_what_is_open();
                indexer.batch.clear(indexer.offset);
                indexer.batch.push(indexer.offset..indexer.offset, cause.tag(), Role::Fatal);
            }
        }
        if let Some(keywords) = keywords {
            let text = &view.text[view.index(indexer.batch.origin)..];
            keywords.give_codes(indexer.lexer.backend, text, &mut indexer.batch.index);
        }
    }

    /// Writes some of the unread tokens: at least one.
    fn write_records(&mut self, chunk: &[u8], out: &mut Output<'_>) -> Result<()> {
        let positions =
            Some(Boxed::get_or_make(&mut self.positions, || Boxed::new(Positions::new))?);
        let (view, batch, backend) =
            (self.feed.view(chunk), &self.indexer.batch, self.indexer.lexer.backend);
        let (rows, first) = (batch.index.rows(), batch.place(self.next));
        let position = self.locator.advance(backend, view, first.start);
        let in_index = rows.len() - usize::from(batch.far_end.is_some());
        let mut rows =
            rows.part(self.next, rows.len().min(self.next + out.room().min(MOST_RECORDS)));
        if self.next == in_index || !position.fits_with(TABLE_BYTES) {
            let code = rows.codes.first().copied().unwrap_or(rows.signed_types()[0].into());
            let text = view.part(first);
            out.push(Record {
                mode: batch.mode.bits(),
                ..record(
                    text.as_ptr().expose_provenance(),
                    text.len(),
                    code,
                    rows.causes[0],
                    position,
                )
            });
            self.next += 1;
        } else {
            let from = rows.starts[0];
            let is_near = |&start: &u32| start - from < TABLE_BYTES as u32;
            rows = rows.part(0, rows.len().min(in_index - self.next));
            if !rows.starts.last().is_some_and(is_near) {
                rows = rows.part(0, rows.starts.partition_point(is_near));
            }
            let text = &view.text[view.index(first.start)..];
            let mut records = Records { rows, text, from, position, mode: batch.mode, positions };
            backend.run::<WriteRecords, _, _>(&mut records, &mut *out);
            self.next += rows.len();
            let last = out.filled().last().expect("a record has been written");
            let position = Position { line: last.line.into(), column: last.column.into() };
            self.locator = Locator { offset: batch.place(self.next - 1).start, position };
        }
        self.first_column = self.next;
        Ok(())
    }

    fn widen(&mut self, chunk: &[u8], limit: u64) -> Result<bool> {
        let (view, offset) = (self.feed.view(chunk), self.indexer.offset);
        if view.offset(view.text.len()) - offset > limit.saturating_add(SLACK) {
            return Err(self.too_long(chunk, limit));
        }
        self.locator.advance(self.indexer.lexer.backend, view, offset);
        let scan = self.indexer.lexer.open.map_or(offset, |open| open.resume);
        self.indexer.note_new_view();
        self.first_column = self.next;
        self.feed.widen(chunk, offset, scan)
    }

    fn unread_offset(&self) -> u64 {
        let batch = &self.indexer.batch;
        if self.next < batch.index.len() {
            batch.place(self.next).start
        } else {
            self.indexer.offset
        }
    }

    #[inline(never)]
    fn locate_unread(&self, chunk: &[u8]) -> Locator {
        let mut locator = self.locator;
        locator.advance(self.indexer.lexer.backend, self.feed.view(chunk), self.unread_offset());
        locator
    }

    #[cold]
    fn too_long(&self, chunk: &[u8], limit: u64) -> Error {
        let Locator { offset, position: Position { line, column } } = self.locate_unread(chunk);
        too_long(format_args!("the token at line {line}, column {column}"), offset, limit)
    }
}

fn record(address: usize, length: usize, code: i32, cause: u8, position: Position) -> Record {
    let [line, column] = position.saturated();
    Record { code, cause: cause.into(), mode: 0, address, length, line, column }
}
