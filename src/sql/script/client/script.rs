//! What the client knows at some offset in a script.

use super::psql::CopyWatch;
use super::{Change, Client, Data, Marker};
use crate::sql::dialect::rules::Bodies;
use crate::sql::scanner::BYTE_ORDER_MARK;
use crate::sql::script::shape::{Nesting, Shape};
use crate::sql::token::TokenType;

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
pub(in crate::sql) enum Outcome {
    GoesOn,
    /// The statement ends, but the client sends it with the next.
    Joins,
    /// The statement goes on, but the next token is read as if it started one. See `lexes_bodies`.
    Restarts,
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
    pub nesting: Nesting,
    /// Whether tokens or modes depend on a body, so that masks cannot read one. Otherwise only a splitter
    /// needs the `nesting`.
    pub lexes_bodies: bool,
    copy: CopyWatch,
    /// Data blocks that statements not yet sent will ask for.
    blocks_promised: u64,
    is_escaped: bool,
}

impl Script {
    #[inline]
    pub fn new(client: Option<&'static Client>, bodies: Bodies, lexes_bodies: bool) -> Self {
        Self {
            client,
            is_fresh: true,
            line: Line::Nothing,
            ends_since_comment: 2,
            delimiter: None,
            data: Data::NONE,
            conditional: Conditional::Outside,
            open_ifs: 0,
            nesting: Nesting::new(bodies),
            lexes_bodies,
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
            && (self.is_fresh || !self.lexes_bodies || matches!(self.nesting.shape, Shape::Plain))
    }

    /// Goes on after tokens that went by unseen, and this byte.
    #[inline]
    pub fn rejoin(&mut self, is_fresh: bool, last_byte: u8) {
        (self.is_fresh, self.ends_since_comment) = (is_fresh, 2);
        self.line = if last_byte == b'\n' { Line::Nothing } else { Line::Text };
        // A statement that may have a body is claimed, so this one has none.
        if self.lexes_bodies {
            self.nesting.shape = if is_fresh { Shape::Start } else { Shape::Plain };
        }
    }

    /// Whether the input cannot end here. MySQL's client sends what it has at the end, body or not.
    pub fn is_in_body(&self) -> bool {
        self.nesting.is_in_body() && !self.ignores_bodies()
    }

    #[inline]
    fn ignores_bodies(&self) -> bool {
        self.client.is_some() && matches!(self.nesting.bodies, Bodies::Compound)
    }

    /// For a semicolon that masks have passed. True if it ends the statement.
    #[inline]
    pub fn take_skipped_semicolon(&mut self) -> bool {
        let is_end = !self.nesting.take_semicolon(false);
        if is_end {
            self.leave_nesting();
        }
        is_end
    }

    #[inline]
    pub fn leave_nesting(&mut self) {
        self.nesting = Nesting::new(self.nesting.bodies);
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
    pub fn note(&mut self, token: &[u8], kind: u8) -> Outcome {
        let was_fresh = std::mem::take(&mut self.is_fresh);
        let is_escaped = std::mem::take(&mut self.is_escaped);
        if self.copy != CopyWatch::No
            || was_fresh && self.client.is_some_and(|client| client.sends_data)
        {
            self.copy = self.copy.after(token);
        }
        if kind != TokenType::Semicolon.byte() {
            self.nesting.take(token);
            // Without a delimiter of the script's own, that client sends at the body's first semicolon.
            if self.ignores_bodies() && self.delimiter.is_none() && self.nesting.shape.is_in_body()
            {
                self.nesting.shape = Shape::Plain;
            }
            return Outcome::GoesOn;
        }
        match self.nesting.take_semicolon(is_escaped) {
            true if self.lexes_bodies => Outcome::GoesOn,
            _ if is_escaped || self.delimiter.is_some() => Outcome::Joins,
            true => Outcome::Restarts,
            false => Outcome::Sends,
        }
    }

    #[inline]
    pub fn end_statement(&mut self) {
        // MySQL's client takes a named command only when it holds no text.
        self.is_fresh = self.delimiter.is_none();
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
        self.leave_nesting();
        self.send();
    }
}
