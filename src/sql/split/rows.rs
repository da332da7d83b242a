//! Finds where the rows of a data block end, so that a part holds whole ones.

use crate::arch::{Kernel, Routine};
use crate::dispatch::Backend;
use crate::scan::search::Needle;
use crate::sql::mode::Mode;
use crate::sql::table::{DataFormat, Table};
use crate::support::work;

/// The search in one block. Each call is given the data that has not been handed out.
pub(super) struct RowEnds {
    /// How much of that data has been searched.
    searched: usize,
    /// In CSV, whether a quote is open there.
    is_in_quotes: bool,
    /// In CSV, whether the next byte to search is escaped. In text, whether the data's first byte is.
    is_escaped: bool,
    binary: Binary,
}

/// A binary row is a count of two bytes, and then that many fields. Each has a length of four bytes
/// before it. The header is 15 bytes and one such field.
struct Binary {
    bytes_to_skip: u32,
    fields_left: i16,
    /// The count or the length that has begun, and how many of its bytes have come.
    number: u32,
    number_bytes: u8,
}

impl RowEnds {
    pub const NEW: Self = Self {
        searched: 0,
        is_in_quotes: false,
        is_escaped: false,
        binary: Binary { bytes_to_skip: 15, fields_left: 1, number: 0, number_bytes: 0 },
    };

    /// The length of the whole rows that the data starts with, which are then handed out.
    #[inline(never)]
    pub fn take_rows(&mut self, backend: Backend, table: &Table, mode: Mode, data: &[u8]) -> usize {
        let (from, new) = (self.searched, &data[self.searched..]);
        work::count(new.len());
        let last_end = match (table.format, table.csv_bytes) {
            (DataFormat::Binary, _) => self.binary.last_in(new),
            (DataFormat::Csv, [quote, escape]) if quote == escape => {
                self.last_in_csv(backend, new, quote)
            }
            (DataFormat::Csv, bytes) => self.last_in_escaped_csv(new, bytes),
            // A long row is searched by vectors alone.
            _ => backend.find(new, 0, Needle::Either(b'\n', b'\n')).and_then(|_| {
                (0..new.len())
                    .rfind(|&at| new[at] == b'\n' && !self.escapes_next(mode, &data[..from + at]))
            }),
        };
        let length = last_end.map_or(0, |last_byte| from + last_byte + 1);
        self.is_escaped &= length == 0 || table.format == DataFormat::Csv;
        self.searched = data.len() - length;
        length
    }

    /// For data in which `take_rows` has found no row's end: the length of its whole characters, which
    /// are then handed out.
    #[cold]
    pub fn take_half_row(&mut self, table: &Table, mode: Mode, data: &[u8]) -> usize {
        self.searched = usize::from(mode.ends_in_lead(data));
        let length = data.len() - self.searched;
        if table.format != DataFormat::Csv {
            self.is_escaped = self.escapes_next(mode, &data[..length]);
        }
        length
    }

    /// In the text format, a backslash makes a line end part of its field.
    #[inline(never)]
    fn escapes_next(&self, mode: Mode, data: &[u8]) -> bool {
        let run = data.iter().rev().take_while(|&&byte| byte == b'\\').count();
        let first_is_taken = match data.len() - run {
            0 => self.is_escaped,
            first => run > 0 && mode.is_second_byte(data, first),
        };
        (run % 2 == 1) != first_is_taken
    }

    /// A place is within quotes after an odd number of them.
    fn last_in_csv(&mut self, backend: Backend, text: &[u8], quote: u8) -> Option<usize> {
        self.is_in_quotes ^= backend.run::<HasOddCount, _, _>(text, quote);
        let mut is_in_quotes = self.is_in_quotes;
        text.iter().rposition(|&byte| {
            is_in_quotes ^= byte == quote;
            byte == b'\n' && !is_in_quotes
        })
    }

    #[cold]
    fn last_in_escaped_csv(&mut self, text: &[u8], [quote, escape]: [u8; 2]) -> Option<usize> {
        let mut last = None;
        for (at, &byte) in text.iter().enumerate() {
            self.is_in_quotes ^= byte == quote && !self.is_escaped;
            self.is_escaped = byte == escape && self.is_in_quotes && !self.is_escaped;
            if byte == b'\n' && !self.is_in_quotes {
                last = Some(at);
            }
        }
        last
    }
}

struct HasOddCount;

impl Routine<&[u8], u8> for HasOddCount {
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, text: &[u8], byte: u8) -> bool {
        let ((blocks, rest), mut odd_places) = (text.as_chunks(), 0);
        for block in blocks {
            odd_places ^= kernel.equal(block, byte);
        }
        rest.iter().fold(odd_places.count_ones() % 2 == 1, |is_odd, &last| is_odd ^ (last == byte))
    }
}

impl Binary {
    /// The last byte of the last row that ends in a text.
    #[cold]
    fn last_in(&mut self, text: &[u8]) -> Option<usize> {
        let (mut at, mut last) = (0, None);
        while let Some(&byte) = text.get(at) {
            let skipped = (text.len() - at).min(self.bytes_to_skip as usize);
            self.bytes_to_skip -= skipped as u32;
            if skipped == 0 {
                (self.number, self.number_bytes) =
                    (self.number << 8 | u32::from(byte), self.number_bytes + 1);
            }
            // -1 is the count that ends the data, and the length of a NULL.
            match (self.fields_left, self.number_bytes) {
                (0, 2) => (self.fields_left, self.number_bytes) = ((self.number as i16).max(0), 0),
                (_, 4) => {
                    self.bytes_to_skip = (self.number as i32).max(0) as u32;
                    (self.fields_left, self.number_bytes) = (self.fields_left - 1, 0);
                }
                _ => {}
            }
            at += skipped.max(1);
            if (self.bytes_to_skip, self.fields_left, self.number_bytes) == (0, 0, 0) {
                last = Some(at - 1);
            }
        }
        last
    }
}
