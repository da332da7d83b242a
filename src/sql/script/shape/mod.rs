//! Enough of a statement's grammar to know which semicolon ends it.

mod compound;
mod nesting;

use compound::Compound;
pub(in crate::sql) use nesting::Nesting;

use crate::sql::dialect::rules::Bodies;
use crate::sql::words::{is, is_any};
use crate::support::work;

/// What a statement's words have shown so far.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Shape {
    Start,
    Explain,
    Create,
    /// A function or a procedure, before any body.
    Routine,
    Begin,
    /// After the body's opening words, or one of its semicolons.
    BodyHead,
    Body,
    /// After an `END` that no more than a semicolon may follow.
    BodyEnd,
    Compound(Compound),
    /// No further word matters.
    Plain,
}

impl Shape {
    #[inline]
    pub fn wants_words(self) -> bool {
        !matches!(self, Self::Plain | Self::Body)
    }

    /// A routine wants words too, but only up to its `last_possible_atomic`.
    #[inline]
    pub fn wants_next_word(self) -> bool {
        self.wants_words() && self != Self::Routine
    }

    /// Whether the input cannot end here.
    pub fn is_in_body(self) -> bool {
        match self {
            Self::Compound(compound) => compound.is_in_body(),
            _ => matches!(self, Self::BodyHead | Self::Body),
        }
    }

    #[inline]
    pub fn awaits_dollar_quote(self) -> bool {
        matches!(self, Self::Compound(compound) if compound.awaits_dollar_quote())
    }

    /// `None` if the semicolon ends the statement.
    #[inline]
    pub fn after_semicolon(self) -> Option<Self> {
        match self {
            Self::BodyHead | Self::Body => Some(Self::BodyHead),
            Self::Compound(compound) => compound.after_semicolon().map(Self::Compound),
            _ => None,
        }
    }

    /// It changes the shape in place, since a copy of one that has just been written would stall.
    #[inline(never)]
    fn take(&mut self, bodies: Bodies, token: &[u8], is_nested: bool) {
        let next = match self {
            // A hint, or the marker of a conditional comment.
            _ if matches!(bodies, Bodies::Compound)
                && (token.starts_with(b"/*") || token == b"*/") =>
            {
                return;
            }
            Self::Compound(compound) => {
                if compound.take(token) {
                    return;
                }
                Self::Plain
            }
            Self::Start if matches!(bodies, Bodies::Compound) => match Compound::starting(token) {
                Some(compound) => return *self = Self::Compound(compound),
                None => Self::Plain,
            },
            _ => self.after(bodies, token, is_nested),
        };
        *self = next;
    }

    /// A body ends only at an `END` that starts a statement, so `CASE ... END` closes nothing.
    #[inline(always)]
    fn after(&self, bodies: Bodies, token: &[u8], is_nested: bool) -> Self {
        let is = |word: &str| is(token, word);
        let is_any = |words: &str| is_any(token, words);
        match (bodies, self) {
            // Most statements, by their first letter.
            (_, Self::Start) if !matches!(token[0] | 0x20, b'c' | b'e') => Self::Plain,
            (_, Self::Start | Self::Explain) if is("create") => Self::Create,
            (_, Self::BodyHead) if !is("end") => Self::Body,

            (Bodies::Triggers, Self::Start) if is("explain") => Self::Explain,
            (Bodies::Triggers, Self::Explain) if !is_any("explain temp temporary trigger end") => {
                Self::Explain
            }
            (Bodies::Triggers, Self::Create) if is("temp") || is("temporary") => Self::Create,
            (Bodies::Triggers, Self::Create) if is("trigger") => Self::Body,
            (Bodies::Triggers, Self::BodyHead) => Self::BodyEnd,
            (Bodies::Triggers, Self::BodyEnd) => Self::Body,

            (Bodies::AtomicAndParentheses, Self::Create) if is("or") || is("replace") => {
                Self::Create
            }
            (Bodies::AtomicAndParentheses, Self::Create) if is("function") || is("procedure") => {
                Self::Routine
            }
            (Bodies::AtomicAndParentheses, Self::Begin) if is("atomic") => Self::BodyHead,
            (Bodies::AtomicAndParentheses, Self::Routine | Self::Begin) => {
                if is("begin") && !is_nested { Self::Begin } else { Self::Routine }
            }

            (_, Self::Body) => Self::Body,
            _ => Self::Plain,
        }
    }
}

/// The last offset where a text has the last three letters of `atomic`.
pub(in crate::sql) fn last_possible_atomic(text: &[u8]) -> Option<usize> {
    work::count(text.len());
    let [seconds, thirds] = [1, 2].map(|skipped| text.get(skipped..).unwrap_or_default());
    let mut places = text.iter().zip(seconds).zip(thirds).map(|((first, second), third)| {
        (first | 0x20 == b'm') & (second | 0x20 == b'i') & (third | 0x20 == b'c')
    });
    // With no early exit, the first loop is vectorised.
    places
        .clone()
        .fold(false, |any, is_here| any | is_here)
        .then(|| places.rposition(|is_here| is_here))?
}
