//! Tells a query's statements apart, by the splitter's rule for the semicolons within a body.

use super::kind::Kind;
use super::query::Query;
use super::token::QueryToken;
use crate::sql::dialect::{lime, mysql, postgresql, sqlite};
use crate::sql::script::shape::Nesting;
use crate::sql::{Dialect, TokenType};

/// Each statement's first token, and its semicolon or the edge. Empty statements and the rows after a
/// `COPY` are left out. `has_several` is false if no token follows a semicolon.
#[inline(always)]
pub(super) fn each<'a>(
    query: &'a Query<'_>,
    has_several: bool,
) -> impl Iterator<Item = [QueryToken<'a>; 2]> {
    let mut rest = query.first();
    std::iter::from_fn(move || {
        let first = rest;
        if first.is_edge() || first.is_a(Kind::Semicolon) && !has_several {
            return None;
        }
        let found = if has_several { next_of_several(first)? } else { [first, query.edge()] };
        rest = found[1];
        Some(found)
    })
}

#[inline(always)]
pub(super) fn count(query: &Query<'_>) -> usize {
    match query.findings.semicolons {
        0 => usize::from(!query.first().is_edge()),
        _ => each(query, query.has_inner_semicolon()).count(),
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
            block.starts.get() & words
                | block.openers.get()
                | block.closers.get()
                | block.semicolons.get()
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
