//! Hides the words that a statement's grammar takes for strings. docs/digests.md lists the places.

mod double_quotes;
mod mysql;
mod passwords;
mod postgresql;
mod sqlite;

use std::cell::Cell;

use super::head::QueryStart;
use crate::error::Result;
use crate::scan::search::Needle;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::query::Query;
use crate::sql::digest::token::QueryToken;
use crate::sql::{Dialect, Mode};

#[derive(Default)]
pub(in crate::sql::digest) struct Places {
    variables: mysql::ProgramNames,
}

/// One statement of a query, in which a rule may hide tokens.
struct Statement<'a> {
    query: &'a Query<'a>,
    first: QueryToken<'a>,
    /// Its semicolon, or the edge.
    end: QueryToken<'a>,
    head: QueryStart,
    /// False only if the query has no word or name after an `=`. Most rules need one.
    has_word_after_equals: bool,
    /// The first token of the last run that was found, and the one after it, so that none is searched twice.
    last_run: Cell<(QueryToken<'a>, QueryToken<'a>)>,
}

impl Places {
    /// `head` is that of the query's first statement. True if the query turns out to be cut short.
    #[inline(always)]
    pub fn hide(&mut self, query: &Query<'_>, mode: Mode, head: QueryStart) -> Result<bool> {
        if head != QueryStart::Plain
            || query.findings.has_passwords.get()
            || query.has_inner_semicolon()
        {
            self.hide_in_each_statement(query, head)?;
        }
        if query.dialect == Dialect::Sqlite
            && query.has_quoted_names()
            && !mode.has(Mode::ANSI_QUOTES)
        {
            double_quotes::hide(query, head);
        }
        Ok(query.dialect == Dialect::Mysql && mysql::hide_cut_number(query.last()))
    }

    #[inline(never)]
    fn hide_in_each_statement(&mut self, query: &Query<'_>, head: QueryStart) -> Result<()> {
        let (edge, has_word_after_equals) =
            (query.edge(), query.findings.has_passwords.get() || has_word_after_equals(query));
        let statement = |first, end, head| Statement {
            query,
            first,
            end,
            head,
            has_word_after_equals,
            last_run: Cell::new((edge, edge)),
        };
        let mut ends = query.each(|block| block.semicolons.get());
        self.variables.forget();
        if !query.has_inner_semicolon() {
            let end = Some(query.last()).filter(|last| last.is_a(Semicolon));
            return self.hide_in(&statement(query.first(), end.unwrap_or(edge), head));
        }
        // The rows after a `COPY` are values, and stand before the next statement.
        let mut rest = query.first();
        while let Some(first) =
            rest.until(edge).find(|token| !matches!(token.rough_kind(), Text | Semicolon))
        {
            rest = ends.find(|&end| end > first).unwrap_or(edge);
            self.hide_in(&statement(first, rest, QueryStart::of(first)))?;
            rest = rest.next();
        }
        Ok(())
    }

    fn hide_in(&mut self, statement: &Statement<'_>) -> Result<()> {
        if statement.query.findings.has_passwords.get() {
            passwords::hide(statement);
        }
        match statement.query.dialect {
            Dialect::Mysql => mysql::hide(statement, &mut self.variables)?,
            _ if statement.head == QueryStart::Plain => {}
            Dialect::Sqlite => sqlite::hide(statement),
            _ => postgresql::hide(statement),
        }
        Ok(())
    }
}

impl<'a> Statement<'a> {
    #[inline(always)]
    fn tokens(&self) -> impl Iterator<Item = QueryToken<'a>> + use<'a> {
        self.first.until(self.end)
    }

    /// The token after those that touch this one. A value with no quotes may be several.
    fn after_run(&self, first: QueryToken<'a>) -> QueryToken<'a> {
        let (known_first, known_end) = self.last_run.get();
        if !(known_first..known_end).contains(&first) {
            let mut last = first;
            while last.touches_next()
                && !matches!(last.next().rough_kind(), Opener | Closer | Comma | Semicolon)
            {
                last = last.next();
            }
            self.last_run.set((first, last.next()));
        }
        self.last_run.get().1
    }

    /// `after_run`, and after any names that follow and are no keywords, as in `Ann Lee`.
    fn after_words(&self, first: QueryToken<'a>) -> QueryToken<'a> {
        let mut end = self.after_run(first);
        while end.kind().is_name() && !end.is_keyword() {
            end = end.next();
        }
        end
    }

    /// Hides a word that stands as a whole value, and gives the token after it. It leaves a literal, and
    /// the start of an expression.
    fn hide_word(&self, word: QueryToken<'a>) -> QueryToken<'a> {
        let end = self.after_run(word);
        let goes_on = matches!(
            end.rough_kind(),
            Opener | Sign | Cast | Comparison | Concat | Star | Operator | Text
        );
        // A last `-` or `/` may be the start of a comment.
        if is_plain_word(word) && (!goes_on || end.next().is_edge() && end.is_any("- /")) {
            word.hide_until(end);
        }
        end
    }

    /// `hide_word`, where no clause can follow the value, so that any next word is more of it.
    fn hide_words(&self, word: QueryToken<'a>) -> QueryToken<'a> {
        let end = self.hide_word(word);
        if !word.is_a(Hidden) {
            return end;
        }
        let end = self.after_words(word);
        word.hide_until(end);
        end
    }
}

/// The token after a name such as `a.b`.
fn after_name(mut name: QueryToken<'_>) -> QueryToken<'_> {
    while name.next().is_a(Dot) {
        name = name.ahead(2);
    }
    name.next()
}

/// The word that says what a `CREATE` or `ALTER` is about.
fn object_of(verb: QueryToken<'_>) -> QueryToken<'_> {
    verb.next().skip("or").skip("replace")
}

/// Whether a token is a word or a quoted name, and not one of the words that stand for a value.
fn is_plain_word(token: QueryToken<'_>) -> bool {
    const STAND_INS: &str = "default current_date current_time current_timestamp current_user \
        current_role localtime localtimestamp utc_date utc_time utc_timestamp";
    let kind = token.kind();
    (kind.is_name() || kind >= Word) && !token.is_any(STAND_INS)
}

/// A hidden token counts too, since words may go on after it.
fn has_word_after_equals(query: &Query<'_>) -> bool {
    let mut from = 0;
    while let Some(equals) = query.backend.find(query.bytes, from, Needle::Either(b'=', b'=')) {
        let next = query.token(equals).next();
        if matches!(next.rough_kind(), Name | QuotedName | Hidden) {
            return true;
        }
        from = next.start;
    }
    false
}
