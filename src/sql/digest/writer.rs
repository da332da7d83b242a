//! Writes a query's text with its values hidden, and its form, which is what is hashed.

use super::copies::{Copies, WIDTH};
use super::kind::Kind;
use super::one_line;
use super::rules::{Frame, Job};
use super::run::{Mark, Output};
use super::spans::{Span, note_spans};
use super::tokens::{Token, Tokens};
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
    /// True if the query stops where no statement can.
    #[inline]
    pub fn write(
        &mut self,
        dialect: Dialect,
        copies: &Copies,
        tokens: &Tokens,
        wants_spans: bool,
    ) -> Result<bool> {
        let (mut numbers, all) = (tokens.numbers(), &tokens.all[..]);
        let query = &copies.bytes[..copies.mark];
        // Each token may bring a space.
        let room = query.len() + all.len() + WIDTH + 2;
        lengthen(&mut self.text, room)?;
        lengthen(&mut self.form, room)?;
        self.outer_frames.clear();
        self.spans.clear();
        let is_unfinished = wants_more(query, all[numbers.end - 1]);
        let (mut at, end) = (numbers.start, numbers.end);
        while numbers.end > at && all[numbers.end - 1].kind == Kind::Semicolon {
            numbers.end -= 1;
        }

        let (text, form) = (&mut self.text[..], &mut self.form[..]);
        let out = Output { copies, text, form, end: Mark::default() };
        let defines_columns = tokens.have(Kind::TypeOrFunction)
            && !tokens.have(Kind::Select)
            && is_any(&query[all[at].place()], "create alter");
        let mut job =
            Job { dialect, query, tokens: all, defines_columns, out, frame: Frame::default() };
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
        let is_open = job.frame.depth > 0 || !self.outer_frames.is_empty();
        if wants_spans {
            all[at - 1..=end]
                .windows(2)
                .try_for_each(|two| note_spans(query, two, false, &mut self.spans))?;
        }
        Ok(is_unfinished || is_open)
    }

    /// Without the space before its first token.
    #[inline]
    pub fn form(&self) -> &[u8] {
        self.form.get(1..self.end.form).unwrap_or_default()
    }

    /// Makes the text safe, cuts it to the limit, and ends it with a NUL. True if it was cut.
    #[inline]
    pub fn finish_text(&mut self, limit: usize) -> Result<bool> {
        if !one_line::is_plain(&self.text[..self.end.text]) {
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

/// Whether no statement ends in this token.
#[inline]
fn wants_more(query: &[u8], last: Token) -> bool {
    use Kind::*;
    match last.kind {
        Comma | Sign | Dot | Cast | Comparison | Concat | And | In | Is | Not | As | Between
        | By => true,
        Word | BeforeValue | Clause => {
            is_any(&query[last.place()], "or like from where having join")
        }
        _ => false,
    }
}
