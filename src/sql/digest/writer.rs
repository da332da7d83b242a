//! Writes a query's text with its values hidden, and its form, which is what is hashed.

use super::copies::{Copies, WIDTH};
use super::kind::Kind;
use super::one_line;
use super::rules::{Frame, Job};
use super::run::{Mark, Output};
use super::spans::{Span, note_spans};
use super::tokens::Tokens;
use crate::dispatch::Backend;
use crate::error::Result;
use crate::sql::Dialect;
use crate::sql::words::is_any;
use crate::support::memory::lengthen;

#[derive(Default)]
pub(super) struct Writer {
    /// Both have room for any query so far. `end` says how much is in use.
    text: Vec<u8>,
    form: Vec<u8>,
    end: Mark,
    outer_frames: Vec<Frame>,
    escaped: Vec<u8>,
    pub spans: Vec<Span>,
}

impl Writer {
    #[inline]
    pub fn write(
        &mut self,
        backend: Backend,
        dialect: Dialect,
        copies: &Copies,
        tokens: &Tokens,
        wants_spans: bool,
    ) -> Result<()> {
        let (mut numbers, all) = (tokens.numbers(), &tokens.all[..]);
        let query = copies.query();
        let room = query.len() + WIDTH + 2;
        lengthen(&mut self.text, room)?;
        // Each token brings a space.
        lengthen(&mut self.form, room + all.len())?;
        self.outer_frames.clear();
        self.spans.clear();
        let (mut at, end) = (numbers.start, numbers.end);
        while numbers.end > at && all[numbers.end - 1].kind == Kind::Semicolon {
            numbers.end -= 1;
        }

        let (text, form) = (&mut self.text[..], &mut self.form[..]);
        let out = Output { backend, copies, text, form, end: Mark::default() };
        let defines_columns = tokens.have(Kind::TypeOrFunction)
            && !tokens.have(Kind::Select)
            && is_any(&query[all[at].place()], "create alter");
        let mut job =
            Job { query: tokens.of(dialect, query), defines_columns, out, frame: Frame::default() };
        while at < numbers.end {
            if !wants_spans {
                at += job.out.run(
                    &all[at - 1..=numbers.end],
                    job.frame.list.stops(),
                    &mut job.frame.depth,
                );
                if at == numbers.end {
                    break;
                }
            }
            let first = at;
            at = job.take(at, &mut self.outer_frames, wants_spans)?;
            if wants_spans {
                let is_hidden = job.out.form[job.out.end.form - 1] == b'?'
                    && all[first..at].iter().any(|token| token.kind.is_value());
                note_spans(query, &all[first - 1..at], is_hidden, &mut self.spans)?;
            }
        }
        self.end = job.out.end;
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
