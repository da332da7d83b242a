//! What only the client reads within a statement, and so is left out of its text.

use std::ops::Range;

use crate::dispatch::Backend;
use crate::error::{Error, Result};
use crate::scan::position::Position;
use crate::sql::input::View;
use crate::sql::scanner::BYTE_ORDER_MARK;

/// A statement may have a hole in every other byte, so each is kept as two short numbers: how far it
/// is from the one before, and its length. Seven bits go in a byte, whose top bit says that more follow.
#[derive(Default)]
pub(super) struct Holes {
    numbers: Vec<u8>,
    /// What the first hole counts from, and what the next will.
    base: u64,
    end: u64,
    /// The bytes of `numbers` that are spent, and the end of their last hole.
    spent: (usize, u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Each<'a> {
    numbers: &'a [u8],
    end: u64,
}

impl Each<'_> {
    fn number(&mut self) -> Option<u64> {
        let length = 1 + self.numbers.iter().position(|&byte| byte < 0x80)?;
        let bytes = self.numbers.split_off(..length)?;
        Some(bytes.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7F)))
    }
}

impl Iterator for Each<'_> {
    type Item = Range<u64>;

    fn next(&mut self) -> Option<Range<u64>> {
        let start = self.end + self.number()?;
        self.end = start + self.number()?;
        Some(start..self.end)
    }
}

impl Holes {
    #[inline]
    pub fn are_any(&self) -> bool {
        self.numbers.len() > self.spent.0
    }

    pub fn add(&mut self, hole: Range<u64>) -> Result<()> {
        self.numbers.try_reserve(20)?;
        for mut number in [hole.start - self.end, hole.end - hole.start] {
            while number >= 0x80 {
                self.numbers.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.numbers.push(number as u8);
        }
        self.end = hole.end;
        Ok(())
    }

    /// Those of the last `close` still serve its `map`.
    pub fn spend_all(&mut self) {
        self.spent = (self.numbers.len(), self.end);
    }

    /// Copies a text without the holes in it, and spends those. False if it has none.
    #[cold]
    pub fn close(&mut self, view: View<'_>, text: Range<u64>, copy: &mut Vec<u8>) -> Result<bool> {
        self.numbers.drain(..self.spent.0);
        (self.base, self.spent.0) = (self.spent.1, 0);
        let (mut holes, mut from) = (Each { numbers: &self.numbers, end: self.base }, text.start);
        copy.clear();
        while let Some(hole) = holes.next().filter(|hole| hole.start < text.end) {
            copy.try_reserve((text.end - from) as usize)?;
            copy.extend_from_slice(view.part(from..hole.start));
            (from, self.spent) = (hole.end, (self.numbers.len() - holes.numbers.len(), hole.end));
        }
        if self.spent.0 > 0 {
            copy.extend_from_slice(view.part(from..text.end));
        }
        Ok(self.spent.0 > 0)
    }
}

/// Where the bytes of a piece's text lie in the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Map<'a> {
    backend: Backend,
    /// The text as it is in the script, and where that starts.
    source: &'a [u8],
    offset: u64,
    position: Position,
    holes: Each<'a>,
}

impl<'a> Map<'a> {
    pub(super) fn new(
        backend: Backend,
        source: &'a [u8],
        offset: u64,
        position: Position,
        holes: Option<&'a Holes>,
    ) -> Self {
        let holes = holes.map_or(Each { numbers: &[], end: 0 }, |holes| Each {
            numbers: &holes.numbers,
            end: holes.base,
        });
        Self { backend, source, offset, position, holes }
    }

    /// For a byte of the text, or its end.
    pub fn locate(&self, at: usize) -> Result<(u64, Position)> {
        let (mut offset, end) =
            (self.offset.saturating_add(at as u64), self.offset + self.source.len() as u64);
        for hole in self.holes {
            if hole.start > offset || hole.start >= end {
                break;
            }
            offset = offset.saturating_add(hole.end - hole.start);
        }
        if offset > end {
            return Err(Error::invalid("the place is past the piece's text"));
        }
        let length = (offset - self.offset) as usize;
        let has_mark = self.offset == 0 && self.source.starts_with(BYTE_ORDER_MARK);
        let skipped = if has_mark { length.min(BYTE_ORDER_MARK.len()) } else { 0 };
        Ok((
            offset,
            self.position.after_text(self.backend, &self.source[skipped..], length - skipped),
        ))
    }
}
