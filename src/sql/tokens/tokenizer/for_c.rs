//! What only C's callers ask of a tokenizer: structs, addresses, and options that change.

use super::{ALL_READ, Progress, Tokenizer, view};
use crate::arch::{Kernel, Output, Record, Routine};
use crate::error::{Error, Result};
use crate::scan::position::Position;
use crate::sql::input::Locator;
use crate::sql::masks::{Extent, STRETCH_BYTES};
use crate::sql::options::Options;
use crate::sql::token::Tag;
use crate::sql::tokens::structs::{CodeRecords, lone_record, write_records};
use crate::sql::tokens::{Keywords, Single, Singles};

impl Tokenizer {
    /// Fills `out`, or stops short at the end of what is in view. The tokens before a failure stay.
    #[inline(always)]
    pub fn read(
        &mut self,
        chunk: &[u8],
        keywords: Option<&Keywords>,
        out: &mut Output<'_>,
    ) -> Result<Progress> {
        if self.begin_short(chunk) && self.stretches.short(chunk).facts.extent == Extent::OneLine {
            let (backend, mut request) = (self.stretches.backend, (chunk, &mut *out));
            backend.run_in_general_registers::<WriteShortLine, _, _>(&mut *self, &mut request);
            self.give_codes(chunk, keywords, out.filled());
            if !out.is_full() {
                return Ok(Progress::End);
            }
        }
        self.read_on(chunk, keywords, out)
    }

    #[inline(never)]
    fn read_on(
        &mut self,
        chunk: &[u8],
        keywords: Option<&Keywords>,
        out: &mut Output<'_>,
    ) -> Result<Progress> {
        while !out.is_full() {
            let (backend, first) = (self.stretches.backend, out.filled().len());
            // Records point into the view, so it must not move until the caller has had them.
            match self.prepare(chunk, first == 0)? {
                Progress::Ready => {
                    let request = &mut (chunk, &mut *out);
                    backend.run_in_general_registers::<WriteRecords, _, _>(&mut *self, request);
                    self.give_codes(chunk, keywords, &mut out.filled()[first..]);
                }
                Progress::NeedMore if first > 0 => break,
                Progress::NeedMore => return Ok(Progress::NeedMore),
                Progress::End => {
                    // The caller may free a whole input now, and ask for its end later.
                    self.locator.advance(backend, view(&self.feed, chunk), self.stretches.offset());
                    return Ok(Progress::End);
                }
            }
        }
        Ok(Progress::Ready)
    }

    #[inline(always)]
    fn give_codes(&self, chunk: &[u8], keywords: Option<&Keywords>, records: &mut [Record]) {
        if let Some(keywords) = keywords {
            let (backend, stretch) = (self.stretches.backend, self.stretch(chunk));
            backend.run_in_general_registers::<CodeRecords, _, _>((&stretch, keywords), records);
        }
    }

    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) -> Result<()> {
        if self.stretches.has_begun() {
            return Err(Error::invalid("reading has begun"));
        }
        let mut options = self.stretches.options;
        change(&mut options);
        self.stretches.language.dialect.check(options.mode)?;
        self.stretches.options = options;
        Ok(())
    }

    /// The address and the offset at which the view starts, given the chunk's address.
    pub fn start_of_view(&self, chunk: usize) -> (usize, u64) {
        self.feed.as_ref().map_or((chunk, 0), |feed| feed.start_of_view(chunk))
    }

    /// An empty token where reading has come to. The chunk may have been freed, so `text` is called only
    /// if tokens are unread, or lines are left to count, as they are after columns.
    #[inline(always)]
    pub fn here<'a>(&self, chunk: usize, text: impl FnOnce() -> &'a [u8], tag: Tag) -> Record {
        let is_counted = self.locator.offset >= self.stretches.offset();
        let Locator { offset, position } =
            if is_counted { self.locator } else { self.locate_unread(text()) };
        let (address, base) = self.start_of_view(chunk);
        let address = address + (offset - base) as usize;
        lone_record((tag.kind() as i8).into(), tag.cause(), address, 0, position)
    }

    /// Writes one token, whose line or column may not fit 32 bits.
    #[cold]
    #[inline(never)]
    fn write_saturated(&mut self, chunk: &[u8], out: &mut Output<'_>) {
        let mut singles = Singles::EMPTY;
        if !self.take_singles(chunk, &mut singles) {
            return;
        }
        let text = self.view(chunk).text;
        let Single { code, cause, mode, span, position } = singles.take(text, None);
        let address = text.as_ptr().expose_provenance() + span.start;
        let mut record = lone_record(code, cause, address, span.len(), position);
        self.put_back(chunk, &singles);
        record.set_mode(mode.bits());
        out.push(record);
    }
}

/// The input or its chunk, and where the records go.
type Request<'a, 'b> = (&'a [u8], &'a mut Output<'b>);

/// Writes as many tokens of the current stretch as have room.
struct WriteRecords;

impl Routine<&mut Tokenizer, &mut Request<'_, '_>> for WriteRecords {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        tokenizer: &mut Tokenizer,
        &mut (chunk, ref mut out): &mut Request<'_, '_>,
    ) {
        let Tokenizer { stretches, locator, feed, next, .. } = tokenizer;
        let view = view(feed, chunk);
        let stretch = stretches.current(view);
        let (origin, mut from) = (stretch.facts.origin, (*next).min(stretch.facts.length));
        if !locator.advance(stretches.backend, view, origin + from as u64).fits_with(STRETCH_BYTES)
        {
            return tokenizer.write_saturated(chunk, out);
        }
        let progress = (&mut from, &mut locator.position);
        let is_done = write_records(kernel, stretch, stretch.facts.extent, progress, out);
        (locator.offset, *next) = (origin + from as u64, if is_done { ALL_READ } else { from });
    }
}

/// `WriteRecords` for the first read of a short input of one line, which needs no setting up.
struct WriteShortLine;

impl Routine<&mut Tokenizer, &mut Request<'_, '_>> for WriteShortLine {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        tokenizer: &mut Tokenizer,
        &mut (text, ref mut out): &mut Request<'_, '_>,
    ) {
        let (stretch, mut from, mut position) =
            (tokenizer.stretches.short(text), 0, Position::START);
        let is_done =
            write_records(kernel, stretch, Extent::OneLine, (&mut from, &mut position), out);
        tokenizer.locator = Locator { offset: from as u64, position };
        tokenizer.next = if is_done { ALL_READ } else { from };
    }
}
