//! How deep a statement is in a body and in parentheses, which decides whether a semicolon ends it.

use super::Shape;
use crate::sql::dialect::rules::Bodies;
use crate::sql::token::TokenType;

#[derive(Clone, Copy)]
pub(in crate::sql) struct Nesting {
    pub bodies: Bodies,
    pub shape: Shape,
    /// Opening parentheses less closing ones.
    pub parentheses: i64,
    /// Whether parentheses have kept a semicolon from ending the statement.
    has_inner_semicolon: bool,
}

impl Nesting {
    /// For the start of a statement.
    #[inline]
    pub fn new(bodies: Bodies) -> Self {
        Self { bodies, shape: Shape::Start, parentheses: 0, has_inner_semicolon: false }
    }

    #[inline]
    pub fn count_parenthesis(&mut self, kind: u8) {
        self.parentheses += TokenType::nesting_of(kind);
    }

    /// For any token but a semicolon.
    #[inline]
    pub fn take(&mut self, token: &[u8]) {
        if self.shape.wants_words() {
            self.shape.take(self.bodies, token, self.parentheses > 0);
        }
    }

    /// True if a body or parentheses hold the statement together.
    #[inline]
    pub fn take_semicolon(&mut self, is_escaped: bool) -> bool {
        let (shape, is_in_parentheses) = (self.shape.after_semicolon(), self.is_in_parentheses());
        self.shape = shape.unwrap_or(if is_in_parentheses { self.shape } else { Shape::Start });
        self.has_inner_semicolon |= is_in_parentheses && !is_escaped;
        shape.is_some() || is_in_parentheses
    }

    /// Whether the input cannot end here.
    pub fn is_in_body(&self) -> bool {
        self.shape.is_in_body() || self.has_inner_semicolon && self.is_in_parentheses()
    }

    /// Only psql looks at them.
    #[inline]
    fn is_in_parentheses(&self) -> bool {
        self.parentheses > 0 && matches!(self.bodies, Bodies::AtomicAndParentheses)
    }
}
