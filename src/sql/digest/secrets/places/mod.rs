//! Hides the words that a statement's grammar takes for strings. docs/digests.md lists the places.

mod double_quotes;
mod mysql;
mod passwords;
mod postgresql;
mod sqlite;

use std::cell::Cell;
use std::ops::Range;

use super::head::QueryStart;
use crate::error::Result;
use crate::sql::digest::copies::Copies;
use crate::sql::digest::kind::Kind::{self, *};
use crate::sql::digest::query::Query;
use crate::sql::digest::tokens::QueryTokens;
use crate::sql::{Dialect, Mode};

pub(super) struct Places {
    dialect: Dialect,
    variables: mysql::ProgramNames,
}

/// One statement of a query, in which a rule may hide tokens.
struct Statement<'a> {
    dialect: Dialect,
    copies: &'a Copies,
    tokens: &'a mut QueryTokens,
    /// Without its semicolon.
    numbers: Range<usize>,
    head: QueryStart,
    /// The first and the last token of the last run that was found, so that none is searched twice.
    last_run: Cell<(usize, usize)>,
}

impl Places {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, variables: mysql::ProgramNames::default() }
    }

    /// `head` is that of the query's first statement.
    #[inline]
    pub fn hide(
        &mut self,
        mode: Mode,
        head: QueryStart,
        copies: &Copies,
        tokens: &mut QueryTokens,
    ) -> Result<()> {
        if head != QueryStart::Plain || has_password(tokens) || tokens.have_inner_semicolon() {
            self.hide_in_each_statement(head, copies, tokens)?;
        }
        match self.dialect {
            Dialect::Sqlite if tokens.have(QuotedName) && !mode.has(Mode::ANSI_QUOTES) => {
                double_quotes::hide(copies, head, tokens)
            }
            Dialect::Mysql => mysql::hide_cut_number(copies.query(), tokens),
            _ => {}
        }
        Ok(())
    }

    #[inline(never)]
    fn hide_in_each_statement(
        &mut self,
        head: QueryStart,
        copies: &Copies,
        tokens: &mut QueryTokens,
    ) -> Result<()> {
        let (dialect, mut rest) = (self.dialect, tokens.numbers());
        self.variables.forget();
        if !tokens.have_inner_semicolon() {
            rest.end -= usize::from(tokens.all[rest.end - 1].kind == Semicolon);
            return self.hide_in(Statement::new(dialect, copies, tokens, rest, head));
        }
        // The rows after a `COPY` are values, and stand before the next statement.
        while let Some(start) = rest.find(|&at| !matches!(tokens.all[at].kind, Text | Semicolon)) {
            let end = rest.find(|&at| tokens.all[at].kind == Semicolon).unwrap_or(rest.end);
            let head = QueryStart::of(copies, &tokens.all[start..]);
            self.hide_in(Statement::new(dialect, copies, tokens, start..end, head))?;
        }
        Ok(())
    }

    fn hide_in(&mut self, mut statement: Statement<'_>) -> Result<()> {
        if has_password(statement.tokens) {
            passwords::hide(&mut statement);
        }
        match self.dialect {
            Dialect::Mysql => mysql::hide(&mut statement, &mut self.variables)?,
            _ if statement.head == QueryStart::Plain => {}
            Dialect::Sqlite => sqlite::hide(&mut statement),
            _ => postgresql::hide(&mut statement),
        }
        Ok(())
    }
}

#[inline(always)]
fn has_password(tokens: &QueryTokens) -> bool {
    tokens.have(Password) | tokens.have(Identified)
}

impl<'a> Statement<'a> {
    #[inline(always)]
    fn new(
        dialect: Dialect,
        copies: &'a Copies,
        tokens: &'a mut QueryTokens,
        numbers: Range<usize>,
        head: QueryStart,
    ) -> Self {
        Self { dialect, copies, tokens, numbers, head, last_run: Cell::new((0, 0)) }
    }

    #[inline(always)]
    fn query(&self) -> Query<'_> {
        self.tokens.of(self.dialect, self.copies.query())
    }

    #[inline(always)]
    fn kind(&self, at: usize) -> Kind {
        self.query().kind(at)
    }

    #[inline(always)]
    fn is(&self, at: usize, word: &str) -> bool {
        self.query().is(at, word)
    }

    #[inline(always)]
    fn is_any(&self, at: usize, words: &str) -> bool {
        self.query().is_any(at, words)
    }

    /// The number after the token, if it is this word. Otherwise the token's own.
    #[inline(always)]
    fn skip(&self, at: usize, word: &str) -> usize {
        at + usize::from(self.is(at, word))
    }

    /// The number after a name such as `a.b`.
    fn after_name(&self, mut at: usize) -> usize {
        while self.kind(at + 1) == Dot {
            at += 2;
        }
        at + 1
    }

    /// The number of the word that says what a `CREATE` or `ALTER` is about.
    fn object_of(&self, verb: usize) -> usize {
        self.skip(self.skip(verb + 1, "or"), "replace")
    }

    /// The number after the tokens that touch this one. A value with no quotes may be several.
    fn after_run(&self, first: usize) -> usize {
        let is_last = |&at: &usize| {
            !self.query().touches_next(at)
                || matches!(self.kind(at + 1), Opener | Closer | Comma | Semicolon)
        };
        let (known_first, known_last) = self.last_run.get();
        if !(known_first..=known_last).contains(&first) {
            self.last_run.set((first, (first..).find(is_last).unwrap_or(first)));
        }
        self.last_run.get().1 + 1
    }

    /// `after_run`, and after any names that follow and are no keywords, as in `Ann Lee`.
    fn after_words(&self, first: usize) -> usize {
        let mut end = self.after_run(first);
        while self.kind(end).is_name() && !self.query().is_keyword(end) {
            end += 1;
        }
        end
    }

    /// Whether a token is a word or a quoted name, and not one of the words that stand for a value.
    fn is_plain_word(&self, at: usize) -> bool {
        const STAND_INS: &str = "default current_date current_time current_timestamp current_user \
            current_role localtime localtimestamp utc_date utc_time utc_timestamp";
        let kind = self.kind(at);
        (kind.is_name() || kind >= Word) && !self.is_any(at, STAND_INS)
    }

    /// Hides a word that stands as a whole value, and gives the number after it. It leaves a
    /// literal, and the start of an expression.
    fn hide_word(&mut self, at: usize) -> usize {
        let end = self.after_run(at);
        let goes_on = matches!(
            self.kind(end),
            Opener | Sign | Cast | Comparison | Concat | Star | Operator | Text
        );
        // A last `-` or `/` may be the start of a comment.
        if self.is_plain_word(at)
            && (!goes_on || self.kind(end + 1) == Edge && self.is_any(end, "- /"))
        {
            self.tokens.hide(at..end);
        }
        end
    }

    /// `hide_word`, where no clause can follow the value, so that any next word is more of it.
    fn hide_words(&mut self, at: usize) -> usize {
        let end = self.hide_word(at);
        if self.kind(at) != Hidden {
            return end;
        }
        let end = self.after_words(at);
        self.tokens.hide(at..end);
        end
    }
}
