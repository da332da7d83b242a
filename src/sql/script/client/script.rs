//! What the client knows at a place in a script.

use super::psql::CopyWatch;
use super::{Change, Client, Data, Marker};
use crate::sql::dialect::rules::Bodies;
use crate::sql::scanner::BYTE_ORDER_MARK;
use crate::sql::script::shape::Shape;

/// What the line has held so far.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Line {
    Nothing,
    Spaces,
    Text,
}

/// Whether this is within MySQL's `/*! */`.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Conditional {
    Outside,
    Inside,
    /// Its version is one that no server has.
    InsideDead,
}

/// What a token does to the statement.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Ending {
    None,
    /// It ends it, but the client sends it with the next.
    Joins,
    Sends,
}

#[derive(Clone, Copy)]
pub(in crate::sql) struct Script {
    /// `None` where the text goes straight to a server.
    pub client: Option<&'static Client>,
    /// Only whitespace and comments have come since the last statement.
    pub is_fresh: bool,
    pub line: Line,
    /// The line ends since a `--` comment, while nothing else has come. It stops at 2.
    pub ends_since_comment: u8,
    /// `None` for a semicolon.
    pub delimiter: Option<Marker>,
    pub data: Data,
    pub conditional: Conditional,
    pub open_ifs: u64,
    pub shape: Shape,
    /// `None` where no token depends on the shape.
    bodies: Option<Bodies>,
    copy: CopyWatch,
    /// Data blocks that statements not yet sent will ask for.
    blocks_promised: u64,
    is_escaped: bool,
}

impl Script {
    #[inline]
    pub fn new(client: Option<&'static Client>, bodies: Option<Bodies>) -> Self {
        Self {
            client,
            is_fresh: true,
            line: Line::Nothing,
            ends_since_comment: 2,
            delimiter: None,
            data: Data::NONE,
            conditional: Conditional::Outside,
            open_ifs: 0,
            shape: Shape::Start,
            bodies,
            copy: CopyWatch::No,
            blocks_promised: 0,
            is_escaped: false,
        }
    }

    #[inline]
    pub fn is_in_conditional(&self) -> bool {
        self.conditional != Conditional::Outside
    }

    /// Whether tokens may go by unseen, as long as `may_claim` is asked of each statement.
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        self.copy == CopyWatch::No
            && self.blocks_promised == 0
            && !self.is_escaped
            && !self.data.is_due()
            && !self.is_in_conditional()
            && (self.is_fresh || matches!(self.shape, Shape::Plain))
    }

    /// Goes on after tokens that went by unseen, and this byte.
    #[inline]
    pub fn rejoin(&mut self, is_fresh: bool, last_byte: u8) {
        (self.is_fresh, self.ends_since_comment) = (is_fresh, 2);
        self.line = if last_byte == b'\n' { Line::Nothing } else { Line::Text };
        self.shape = if is_fresh { Shape::Start } else { Shape::Plain };
    }

    /// Whether the last token was the `COPY` that starts a statement.
    #[inline]
    pub fn has_begun_copy(&self) -> bool {
        self.copy == CopyWatch::Started
    }

    #[inline]
    pub fn blocks_promised(&self) -> u64 {
        self.blocks_promised
    }

    pub fn change(&mut self, change: Change) {
        match change {
            Change::Delimiter(delimiter) => {
                self.delimiter = (delimiter.bytes() != b";").then_some(delimiter)
            }
            Change::Data(marker) => self.data.expect_until(marker),
            Change::OpensIf => self.open_ifs += 1,
            Change::ClosesIf => self.open_ifs = self.open_ifs.saturating_sub(1),
            _ => {}
        }
    }

    pub fn escape_next(&mut self) {
        self.is_escaped = true;
    }

    #[inline]
    pub fn note_spaces(&mut self, spaces: &[u8]) {
        if self.client.is_none() || spaces == BYTE_ORDER_MARK {
            return;
        }
        for &byte in spaces {
            self.ends_since_comment += u8::from(byte == b'\n' && self.ends_since_comment < 2);
            self.line = match (byte, self.line) {
                (b'\n' | b'\r', _) => Line::Nothing,
                (_, Line::Text) => Line::Text,
                _ => Line::Spaces,
            };
        }
    }

    /// Takes note of a token for the server.
    #[inline(always)]
    pub fn note(&mut self, token: &[u8], is_semicolon: bool) -> Ending {
        let was_fresh = std::mem::take(&mut self.is_fresh);
        let is_escaped = std::mem::take(&mut self.is_escaped);
        if self.copy != CopyWatch::No
            || was_fresh && self.client.is_some_and(|client| client.sends_data)
        {
            self.copy = self.copy.after(token);
        }
        if !is_semicolon {
            self.note_shape(token);
            return Ending::None;
        }
        if let Some(shape) = self.shape.after_semicolon() {
            self.shape = shape;
            return Ending::None;
        }
        if is_escaped || self.delimiter.is_some() { Ending::Joins } else { Ending::Sends }
    }

    #[inline]
    fn note_shape(&mut self, token: &[u8]) {
        let Some(bodies) = self.bodies else { return self.shape = Shape::Plain };
        if self.shape.wants_words() {
            self.shape.take(bodies, token, false);
            // MySQL's client knows no bodies, and sends at a semicolon unless it has another delimiter.
            if self.client.is_some()
                && self.delimiter.is_none()
                && matches!(bodies, Bodies::Compound)
                && self.shape.is_in_body()
            {
                self.shape = Shape::Plain;
            }
        }
    }

    #[inline]
    pub fn end_statement(&mut self) {
        // MySQL's client takes a named command only when it holds no text.
        (self.is_fresh, self.shape) = (self.delimiter.is_none(), Shape::Start);
        self.blocks_promised +=
            u64::from(std::mem::replace(&mut self.copy, CopyWatch::No) == CopyWatch::FromStdin);
    }

    #[inline]
    pub fn send(&mut self) {
        self.end_statement();
        self.is_fresh = true;
        self.data.expect(std::mem::take(&mut self.blocks_promised));
    }

    pub fn discard(&mut self) {
        (self.copy, self.blocks_promised, self.conditional) =
            (CopyWatch::No, 0, Conditional::Outside);
        self.send();
    }
}
