//! The end of a script, and what shows there that it was cut off.

use super::piece::{Ending, Found, PieceKind, Unfinished};
use super::statements::{Statements, counts_parentheses, is_stray};
use crate::error::Result;
use crate::sql::input::{Locator, View};
use crate::sql::lexer::{Lexer, Rereader};
use crate::sql::token::Cause;
use crate::sql::words::wants_more;

impl Statements {
    /// At the input's end.
    #[cold]
    pub fn finish(&mut self, view: View<'_>, lexer: &Lexer) -> Result<Option<Found>> {
        let (end, left_open) = (view.offset(view.text.len()), lexer.left_open());
        if let Some(data) = self.data.take_if(|_| left_open.is_none()) {
            return self.cutter.finish(view, &data, end, Ending::Input).map(Some);
        } else if let Some(rows) = self.give_rows(view, end, u64::MAX)? {
            return Ok(Some(rows));
        }
        if let Some(cause) = left_open.or(lexer.script.is_in_body().then_some(Cause::OpenBody)) {
            let (kind, piece) = if cause == Cause::OpenData {
                (PieceKind::Data, &self.data)
            } else {
                (PieceKind::Sql, &self.statement)
            };
            let start =
                piece.as_ref().map_or_else(|| self.cutter.place(view, end), Unfinished::place);
            return Ok(Some(self.refuse(kind, start, cause)));
        }
        if let Some((start, cause)) = self.why_cut_off(view, lexer) {
            return Ok(Some(self.refuse(PieceKind::Sql, start, cause)));
        }
        if self.statement.is_some() {
            self.read_head(view, end, true)?;
            return self.end_statement(view, 0, Ending::Input);
        }
        self.has_ended = true;
        self.give_gap(view, end)
    }

    #[cold]
    fn why_cut_off(&self, view: View<'_>, lexer: &Lexer) -> Option<(Locator, Cause)> {
        let (is_excerpt, mut dumps) = (self.options.is_excerpt, self.dumps);
        if let Some(statement) = &self.statement {
            let (start, mut given) = (statement.place(), self.tail);
            let tail = statement.last_bytes(&mut given, view);
            if tail.last().is_some_and(|&last| is_stray(last)) {
                return Some((start, Cause::StrayControl));
            } else if !is_excerpt
                && (ends_early(tail) || self.has_open_parenthesis(view, lexer, statement))
            {
                return Some((start, Cause::HalfStatement));
            } else if self.options.needs_terminator {
                return Some((start, Cause::NoTerminator));
            } else if dumps.wants(statement.end - statement.start, || true) {
                dumps.note_end_of(tail, start, false);
            }
        }
        dumps.left_open().filter(|_| !is_excerpt).map(|start| (start, Cause::OpenDump))
    }

    #[cold]
    fn has_open_parenthesis(&self, view: View<'_>, lexer: &Lexer, statement: &Unfinished) -> bool {
        if counts_parentheses(self.language, &self.options) {
            return lexer.script.nesting.parentheses > 0;
        }
        let text = view.part(statement.start..statement.end);
        let mut tokens = Rereader::new(&self.rules(statement.mode), text, true);
        while tokens.advance() {}
        tokens.parentheses > 0
    }
}

/// Whether no statement ends in this text. `*` can end one, and so can `<` after `USING`.
#[cold]
fn ends_early(text: &[u8]) -> bool {
    let mut words = text.rsplit(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let (last, before) = (words.next().unwrap_or_default(), words.next());
    match last {
        // That may be a character's second byte.
        [.., 0x80..=0xFF, b'|' | b'='] => false,
        [.., b',' | b'=' | b'+' | b'-' | b'|'] => true,
        [.., b'a'..=b'z' | b'A'..=b'Z' | b'"' | b'`' | b']', b'.'] => true,
        _ => before.is_some_and(|before| wants_more(before, last)),
    }
}
