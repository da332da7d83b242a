//! Writes a query's text with its values hidden, and its form, which is what is hashed.

use std::ops::Range;

use super::copies::{Copies, WIDTH};
use super::kind::Kind;
use super::one_line;
use super::rules::{Frame, Job};
use super::run::{Lengths, TextAndForm};
use super::spans::{Span, note_spans};
use super::tokens::{EDGES, QueryTokens};
use crate::error::Result;
use crate::sql::Dialect;
use crate::sql::words::is_any;
use crate::support::memory::lengthen;

/// Room is made for this many tokens at a time, so that a list of repeats takes none.
const STRETCH: usize = 1024;

#[derive(Default)]
pub(super) struct Writer {
    /// `end` says how much of these two is in use.
    text: Vec<u8>,
    form: Vec<u8>,
    end: Lengths,
    outer_frames: Vec<Frame>,
    escaped: Vec<u8>,
    pub spans: Vec<Span>,
}

impl Writer {
    #[inline]
    pub fn write(
        &mut self,
        dialect: Dialect,
        copies: &Copies,
        tokens: &QueryTokens,
        wants_spans: bool,
    ) -> Result<()> {
        let (mut numbers, all) = (tokens.numbers(), &tokens.all[..]);
        let query = copies.query();
        self.outer_frames.clear();
        self.spans.clear();
        let (mut at, end) = (numbers.start, numbers.end);
        while numbers.end > at && all[numbers.end - 1].kind == Kind::Semicolon {
            numbers.end -= 1;
        }

        let defines_columns = tokens.have(Kind::TypeOrFunction)
            && !tokens.have(Kind::Select)
            && is_any(&query[all[at].place()], "create alter");
        let mut frame = Frame::default();
        self.end = Lengths::default();
        loop {
            let stop = numbers.end.min(at + STRETCH);
            // In the form, each token brings a space.
            let room = (all[stop].start - all[at].start) as usize + WIDTH + 2;
            lengthen(&mut self.text, self.end.text + room)?;
            lengthen(&mut self.form, self.end.form + room + (stop - at))?;
            let out =
                TextAndForm { copies, text: &mut self.text, form: &mut self.form, end: self.end };
            let mut job = Job { query: tokens.of(dialect, query), defines_columns, out, frame };
            at = write_tokens(
                &mut job,
                at..stop,
                &mut self.outer_frames,
                wants_spans.then_some(&mut self.spans),
            )?;
            (self.end, frame) = (job.out.end, job.frame);
            if at >= numbers.end {
                break;
            }
        }
        if wants_spans {
            all[at - 1..=end]
                .windows(2)
                .try_for_each(|two| note_spans(query, two, false, &mut self.spans))?;
        }
        Ok(())
    }

    /// Without the space before its first token.
    #[inline]
    pub fn form(&self) -> &[u8] {
        self.form.get(1..self.end.form).unwrap_or_default()
    }

    /// Makes the text safe, cuts it to the limit, and ends it with a NUL. True if it was cut.
    #[inline]
    pub fn finish_text(&mut self, copies: &Copies, limit: usize) -> Result<bool> {
        if copies.has(Copies::UNPRINTABLE) && !one_line::is_plain(&self.text[..self.end.text]) {
            self.escaped.clear();
            one_line::append(&self.text[..self.end.text], &mut self.escaped)?;
            self.end.text = self.escaped.len();
            lengthen(&mut self.text, self.end.text + 1)?;
            self.text[..self.end.text].copy_from_slice(&self.escaped);
        }
        let is_cut = self.end.text > limit;
        if is_cut {
            self.end.text = one_line::length_within(&self.text[..self.end.text], limit);
        }
        self.text[self.end.text] = 0;
        Ok(is_cut)
    }

    /// With its NUL.
    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.text[..=self.end.text]
    }
}

/// Gives the number of the next token, which is past the range if a rule took more.
#[inline(always)]
fn write_tokens(
    job: &mut Job<'_>,
    Range { start: mut at, end }: Range<usize>,
    outer_frames: &mut Vec<Frame>,
    mut spans: Option<&mut Vec<Span>>,
) -> Result<usize> {
    let all = job.query.tokens;
    while at < end {
        if spans.is_none() {
            at += job.out.run(&all[at - 1..=end], job.frame.list.stops(), &mut job.frame.depth);
            if at == end {
                break;
            }
        }
        let first = at;
        at = job.take(at, outer_frames, spans.is_some())?;
        if let Some(spans) = spans.as_deref_mut() {
            let is_hidden = job.out.form[job.out.end.form - 1] == b'?'
                && all[first..at].iter().any(|token| token.kind.is_value());
            // A comment between two tokens has at least two bytes.
            if is_hidden || first == EDGES || all[first].start - all[first - 1].end > 1 {
                note_spans(job.query.bytes, &all[first - 1..at], is_hidden, spans)?;
            }
        }
    }
    Ok(at)
}
