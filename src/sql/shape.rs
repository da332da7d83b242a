//! Enough of a statement's grammar to know which semicolon ends it.

use super::dialect::rules::Bodies;
use super::words::is_any;
use crate::support::work;

/// What a statement's words have shown so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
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
    /// A MySQL stored program, within this many `BEGIN`s.
    Compound {
        depth: u32,
        last: Last,
    },
    /// No further word matters.
    Plain,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Last {
    Other,
    /// After it, `begin` is a column's name.
    Operand,
    Begin,
    Semicolon,
    End,
}

impl Shape {
    #[inline]
    pub fn wants_words(self) -> bool {
        !matches!(self, Self::Plain | Self::Body)
    }

    /// A routine wants words too, but only where `may_have_atomic`.
    #[inline]
    pub fn wants_next_word(self) -> bool {
        self.wants_words() && self != Self::Routine
    }

    /// Whether the input cannot end here.
    pub fn is_in_body(self) -> bool {
        match self {
            Self::Compound { depth, last } => {
                depth + u32::from(last == Last::Begin) > u32::from(last == Last::End)
            }
            _ => matches!(self, Self::BodyHead | Self::Body),
        }
    }

    /// `None` if the semicolon ends the statement.
    #[inline]
    pub fn after_semicolon(self) -> Option<Self> {
        match self {
            Self::BodyHead | Self::Body => Some(Self::BodyHead),
            Self::Compound { depth, last } => {
                let depth = depth.saturating_sub((last == Last::End).into());
                (depth > 0).then_some(Self::Compound { depth, last: Last::Semicolon })
            }
            _ => None,
        }
    }

    /// A body ends only at an `END` that starts a statement, so `CASE ... END` closes nothing.
    #[inline]
    pub fn after(self, bodies: Bodies, token: &[u8], is_nested: bool) -> Self {
        let is = |words: &[&str]| is_any(token, words);
        match (bodies, self) {
            // Most statements, by their first letter.
            (_, Self::Start) if !matches!(token[0] | 0x20, b'b' | b'c' | b'e' | b'/') => {
                Self::Plain
            }
            (_, Self::Start | Self::Explain) if is(&["create"]) => Self::Create,
            (_, Self::BodyHead) if !is(&["end"]) => Self::Body,

            (Bodies::Triggers, Self::Start) if is(&["explain"]) => Self::Explain,
            (Bodies::Triggers, Self::Explain)
                if !is(&["explain", "temp", "temporary", "trigger", "end"]) =>
            {
                self
            }
            (Bodies::Triggers, Self::Create) if is(&["temp", "temporary"]) => self,
            (Bodies::Triggers, Self::Create) if is(&["trigger"]) => Self::Body,
            (Bodies::Triggers, Self::BodyHead) => Self::BodyEnd,
            (Bodies::Triggers, Self::BodyEnd) => Self::Body,

            (Bodies::AtomicAndParentheses, Self::Create) if is(&["or", "replace"]) => self,
            (Bodies::AtomicAndParentheses, Self::Create) if is(&["function", "procedure"]) => {
                Self::Routine
            }
            (Bodies::AtomicAndParentheses, Self::Begin) if is(&["atomic"]) => Self::BodyHead,
            (Bodies::AtomicAndParentheses, Self::Routine | Self::Begin) => {
                if is(&["begin"]) && !is_nested { Self::Begin } else { Self::Routine }
            }

            (Bodies::Compound, Self::Start) if is(&["begin"]) => Self::Begin,
            (Bodies::Compound, Self::Start) if token.starts_with(b"/*") => self,
            (Bodies::Compound, Self::Begin) if is(&["not"]) => {
                Self::Compound { depth: 1, last: Last::Other }
            }
            (Bodies::Compound, Self::Create)
                if is(&["procedure", "function", "trigger", "event"]) =>
            {
                Self::Compound { depth: 0, last: Last::Operand }
            }
            (Bodies::Compound, Self::Create)
                if !is(&[
                    "table", "view", "index", "database", "schema", "user", "role", "sequence",
                ]) =>
            {
                self
            }
            (Bodies::Compound, Self::Compound { depth, last }) => {
                Self::in_compound(depth, last, token)
            }

            (_, Self::Body) => self,
            _ => Self::Plain,
        }
    }

    /// `begin` and `end` are not reserved, so each counts only by the words around it.
    fn in_compound(depth: u32, last: Last, token: &[u8]) -> Self {
        let is = |words: &[&str]| is_any(token, words);
        let is_word = token[0].is_ascii_alphabetic() || matches!(token[0], b'_' | b'`' | 0x80..);
        let depth = match last {
            Last::Begin if is_word && !is(&["from", "as", "is", "and", "or", "in", "then"]) => {
                depth.saturating_add(1)
            }
            Last::End if !is(&["if", "loop", "while", "repeat", "case", "for"]) => {
                depth.saturating_sub(1)
            }
            _ => depth,
        };
        let last = match last {
            Last::Begin | Last::Semicolon if is(&["end"]) => Last::End,
            Last::Operand => Last::Other,
            _ if is(&["begin"]) => Last::Begin,
            _ if is(&[
                ".", ",", "(", "=", "@", "select", "set", "where", "by", "declare", "and", "or",
            ]) =>
            {
                Last::Operand
            }
            _ => Last::Other,
        };
        Self::Compound { depth, last }
    }
}

/// Whether a text has the last three letters of `atomic`. With no early exit, the loop is vectorised.
pub(super) fn may_have_atomic(text: &[u8]) -> bool {
    work::count(text.len());
    let [seconds, thirds] = [1, 2].map(|skipped| text.get(skipped..).unwrap_or_default());
    text.iter().zip(seconds).zip(thirds).fold(false, |any, ((first, second), third)| {
        any | (first | 0x20 == b'm') & (second | 0x20 == b'i') & (third | 0x20 == b'c')
    })
}
