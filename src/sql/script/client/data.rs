//! The rows after `COPY ... FROM stdin`, or after sqlite3's `.import <<END`.

use super::Marker;
use crate::arch::{Kernel, Routine};
use crate::dispatch::Backend;
use crate::scan::search::{Inline, Needle};
use crate::sql::scanner::Reader;

/// A longer row comes in several tokens.
const LONGEST_TOKEN: usize = 64 << 10;
const BINARY_SIGNATURE: &[u8] = b"PGCOPY\n\xFF\r\n\0";

#[derive(Clone, Copy)]
pub(in crate::sql) struct Data {
    /// The blocks still to end. Each starts on the next line.
    due: u64,
    pub is_inside: bool,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// COPY's, whose first bytes have not been seen.
    Unseen,
    Rows,
    /// Data up to the input's end, which must be two bytes of 0xFF. The count is of those at the end so far.
    Binary(u8),
    /// Up to a line that starts with this.
    Until(Marker),
}

impl Data {
    pub const NONE: Self = Self { due: 0, is_inside: false, form: Form::Unseen };

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.due > 0
    }

    #[inline(always)]
    pub fn due(&self) -> u64 {
        self.due
    }

    /// Whether the input cannot end here.
    pub fn is_open(&self) -> bool {
        self.due > u64::from(self.form == Form::Binary(2))
    }

    #[inline(always)]
    pub(super) fn expect(&mut self, blocks: u64) {
        self.due += blocks;
    }

    pub(super) fn expect_until(&mut self, marker: Option<Marker>) {
        (self.due, self.form) = (self.due + 1, marker.map_or(Form::Unseen, Form::Until));
    }

    /// The end of what starts here, and whether it is the block's last line. The state is right only
    /// if the reader has not run out. `is_in_bulk` takes as many rows at once as are at hand.
    pub fn take(
        &mut self,
        backend: Backend,
        (reader, is_final): (&Reader<'_>, bool),
        at: usize,
        [is_line_start, is_in_bulk]: [bool; 2],
    ) -> (usize, bool) {
        let text = reader.text;
        if self.form == Form::Unseen {
            self.form =
                if reader.sees(at, BINARY_SIGNATURE) { Form::Binary(0) } else { Form::Rows };
        }
        if is_line_start && let Some(end) = self.last_line(reader, at) {
            *self = Self { due: self.due - 1, ..Self::NONE };
            return (end, true);
        }
        let end = match self.form {
            Form::Rows if is_in_bulk => self.rows_end(backend, text, at, is_final),
            Form::Binary(_) if is_in_bulk => text.len(),
            _ => {
                let most = text.len().min(at + LONGEST_TOKEN);
                match backend.find(&text[..most], at, Needle::Either(b'\n', b'\n')) {
                    Some(lf) => lf + 1,
                    None if is_in_bulk => most,
                    None => reader.get(most).map_or(text.len(), |_| most),
                }
            }
        };
        if let Form::Binary(count) = &mut self.form {
            for &byte in &text[at.max(end.saturating_sub(2))..end] {
                *count = if byte == 0xFF { 2.min(*count + 1) } else { 0 };
            }
        }
        (end, false)
    }

    /// The end of the line that starts here, if it is whole and surely an ordinary row.
    #[inline]
    pub fn next_row(&self, backend: Backend, text: &[u8], at: usize) -> Option<usize> {
        let is_row = self.form == Form::Rows && text[at - 1] == b'\n' && *text.get(at)? != b'\\';
        is_row.then(|| backend.find(text, at, Needle::Either(b'\n', b'\n')))?.map(|lf| lf + 1)
    }

    /// The end of the line that starts here, if it ends the block.
    fn last_line(&self, reader: &Reader<'_>, line: usize) -> Option<usize> {
        let ends_at = |at| matches!(reader.get(at), None | Some(b'\n'));
        match &self.form {
            Form::Binary(_) => None,
            Form::Until(marker) => reader.sees(line, marker.bytes()).then(|| {
                reader.run(line + marker.bytes().len(), |byte| !matches!(byte, b'\n' | b'\r'))
            }),
            _ => (reader.sees(line, b"\\.")
                && (ends_at(line + 2) || reader.byte(line + 2) == b'\r' && ends_at(line + 3)))
            .then_some(line + 2),
        }
    }

    fn rows_end(&self, backend: Backend, text: &[u8], at: usize, is_final: bool) -> usize {
        let mut from = at + 1;
        while let Some(line) = backend.run::<FindMarker, _, _>(text, from) {
            if text[line - 1] == b'\n' && self.last_line(&Reader::new(text), line).is_some() {
                return line;
            }
            from = line + 2;
        }
        let may_be_marker = !is_final && text[at..].ends_with(b"\n\\");
        text.len() - usize::from(may_be_marker)
    }
}

/// Finds the next `\.`, which is usually far off.
struct FindMarker;

impl Routine<&[u8], usize> for FindMarker {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, text: &[u8], mut at: usize) -> Option<usize> {
        const STRIDE: usize = 256;
        // The compiler keeps these comparisons in vectors, which is quicker than masks.
        while K::HAS_VECTOR_SETS
            && let Some(bytes) = text.get(at..)?.first_chunk::<{ STRIDE + 1 }>()
            && !(0..STRIDE)
                .fold(false, |any, at| any | (bytes[at] == b'\\') & (bytes[at + 1] == b'.'))
        {
            at += STRIDE;
        }
        Inline(kernel).find(text, at, Needle::Pair(b'\\', b'.'))
    }
}
