//! The rows after `COPY ... FROM stdin`.

use crate::dispatch::Backend;
use crate::scan::search::{Needle, Search};
use crate::sql::plain::Reader;

/// A longer row comes in several tokens.
const LONGEST_TOKEN: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(in crate::sql) struct Data {
    /// The blocks still to end. Each starts on the next line.
    due: u64,
    pub is_inside: bool,
    /// Gives as many rows at once as are at hand.
    pub is_in_bulk: bool,
}

impl Data {
    pub const NONE: Self = Self { due: 0, is_inside: false, is_in_bulk: false };

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.due > 0
    }

    #[inline(always)]
    pub fn expect(&mut self, blocks: u64) {
        self.due += blocks;
    }

    pub fn end_block(&mut self) {
        (self.due, self.is_inside) = (self.due - 1, false);
    }

    /// Whether a line is only `\.`.
    pub fn sees_marker(reader: &Reader<'_>, line: usize) -> bool {
        let ends_at = |at| matches!(reader.get(at), None | Some(b'\n'));
        reader.sees(line, b"\\.")
            && (ends_at(line + 2) || reader.byte(line + 2) == b'\r' && ends_at(line + 3))
    }

    /// Where the data that starts here ends. It does not start with the marker.
    pub fn end(&self, backend: Backend, reader: &Reader<'_>, at: usize, is_final: bool) -> usize {
        let text = reader.text;
        if !self.is_in_bulk {
            let most = text.len().min(at + LONGEST_TOKEN);
            let line_end = backend.find(&text[..most], at, Needle::Either(b'\n', b'\n'));
            return line_end
                .map_or_else(|| reader.get(most).map_or(text.len(), |_| most), |lf| lf + 1);
        }
        let mut from = at + 1;
        while let Some(line) = backend.find(text, from, Needle::Pair(b'\\', b'.')) {
            if text[line - 1] == b'\n' && Self::sees_marker(&Reader::new(text), line) {
                return line;
            }
            from = line + 2;
        }
        let may_be_marker = !is_final && text[at..].ends_with(b"\n\\");
        text.len() - usize::from(may_be_marker)
    }
}
