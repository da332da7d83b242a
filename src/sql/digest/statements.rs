//! Tells a query's statements apart, by the splitter's rule for the semicolons within a body.

use std::ops::Range;

use super::kind::Kind;
use super::query::Query;
use super::token::QueryToken;
use crate::error::Result;
use crate::sql::dialect::{lime, mysql, postgresql, sqlite};
use crate::sql::script::shape::Nesting;
use crate::sql::{Dialect, TokenType};

/// Each runs from its first token up to its semicolon, or to the query's end. Empty statements and the rows
/// after a `COPY` are left out.
#[derive(Default)]
pub(super) struct Statements(Vec<Range<u32>>);

impl Statements {
    #[inline(always)]
    pub fn find(&mut self, query: &Query<'_>) -> Result<()> {
        self.0.clear();
        let mut rest = query.first();
        if query.has_inner_semicolon() {
            while let Some([first, end]) = next_of_several(rest) {
                self.add(first, end)?;
                rest = end;
            }
        } else if !matches!(rest.rough_kind(), Kind::Edge | Kind::Semicolon) {
            self.add(rest, query.edge())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, first: QueryToken<'_>, end: QueryToken<'_>) -> Result<()> {
        self.0.try_reserve(1)?;
        self.0.push(first.start as u32..end.start as u32);
        Ok(())
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Each statement's first token that has not been erased since, and its end.
    #[inline(always)]
    pub fn each<'a>(&self, query: &'a Query<'_>) -> impl Iterator<Item = [QueryToken<'a>; 2]> {
        self.0
            .iter()
            .map(|place| [query.token_from(place.start as usize), query.token(place.end as usize)])
            .filter(|[first, end]| first < end)
    }
}

/// From the query's first token, or from the semicolon of the last statement.
#[inline(never)]
fn next_of_several(from: QueryToken<'_>) -> Option<[QueryToken<'_>; 2]> {
    let edge = from.query.edge();
    let is_between = |token: &QueryToken<'_>| {
        token.is_a(Kind::Semicolon) || *token > from && token.is_in(|block| &block.values)
    };
    let first = from.until(edge).find(|token| !is_between(token))?;
    let mut nesting = Nesting::new(match from.query.dialect {
        Dialect::Lime => lime::RULES.bodies,
        Dialect::Postgresql => postgresql::RULES.bodies,
        Dialect::Mysql => mysql::RULES.bodies,
        Dialect::Sqlite => sqlite::RULES.bodies,
    });
    let mut scan = from.query.scan();
    scan.seek(first.start);
    let end = loop {
        let words = if nesting.shape.wants_words() { !0 } else { 0 };
        let token = scan.next(|block| {
            block.starts.get() & words | block.openers_and_closers() | block.semicolons.get()
        });
        let Some(token) = token else { break edge };
        match token.rough_kind() {
            Kind::Semicolon if nesting.take_semicolon(false) => continue,
            Kind::Semicolon => break token,
            Kind::Opener => nesting.count_parenthesis(TokenType::Lparen.byte()),
            Kind::Closer => nesting.count_parenthesis(TokenType::Rparen.byte()),
            _ => {}
        }
        if words != 0 {
            nesting.take(token.text());
        }
    };
    Some([first, end])
}
