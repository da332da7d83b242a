//! Reads a statement again from its first token.

use super::{Lexeme, Lexer};
use crate::dispatch::Backend;
use crate::sql::input::View;
use crate::sql::lexer::Role;
use crate::sql::mode::Mode;
use crate::sql::script::client::{Conditional, Flow, Line, Marker};
use crate::sql::script::language::Language;
use crate::sql::token::TokenType;
use crate::sql::words::is_any;
use crate::sql::{Dialect, Options};

/// What was in force at a statement's start.
pub(in crate::sql) struct StatementRules {
    pub backend: Backend,
    pub language: Language,
    pub options: Options,
    pub delimiter: Option<Marker>,
}

/// The tokens that the server would get, one at a time.
pub(in crate::sql) struct Rereader<'a> {
    pub dialect: Dialect,
    /// Opening parentheses less closing ones, through the next token.
    pub parentheses: i64,
    lexer: Lexer,
    view: View<'a>,
    /// The next token's type and offsets. The range is empty once there is none.
    kind: u8,
    token: std::ops::Range<usize>,
    /// The end of the last token that was taken.
    taken: usize,
    /// Whether a command has come that may leave tokens out.
    is_diverted: bool,
}

impl<'a> Rereader<'a> {
    /// For a text that goes straight to a server.
    pub fn bare(dialect: Dialect, mode: Mode, text: &'a [u8]) -> Self {
        let options = Options { mode, client_rules: false, ..Options::default() };
        let rules = StatementRules {
            backend: Backend::active(),
            language: dialect.into(),
            options,
            delimiter: None,
        };
        Self::new(&rules, text, true)
    }

    /// The text has no terminator. It `is_whole` unless more of the statement follows.
    #[inline(never)]
    pub fn new(rules: &StatementRules, text: &'a [u8], is_whole: bool) -> Self {
        let options = Options { placeholders: false, ..rules.options };
        let mut tokens = Self {
            dialect: rules.language.dialect,
            lexer: Lexer::new(rules.backend, rules.language, &options),
            view: View { text, base: 0, is_final: is_whole },
            parentheses: 0,
            kind: 0,
            token: 0..0,
            taken: 0,
            is_diverted: false,
        };
        // The first token was no command, whatever it looks like at a line's start.
        let script = &mut tokens.lexer.script;
        (script.is_fresh, script.line, script.delimiter) = (false, Line::Text, rules.delimiter);
        tokens.advance();
        tokens
    }

    pub fn mode(&self) -> Mode {
        self.lexer.session.mode()
    }

    /// The next token's type, or 0.
    pub fn kind(&self) -> u8 {
        self.kind
    }

    pub fn token(&self) -> &'a [u8] {
        &self.view.text[self.token.clone()]
    }

    pub fn start(&self) -> usize {
        self.token.start
    }

    pub fn taken_since(&self, start: usize) -> &'a [u8] {
        self.view.text.get(start..self.taken).unwrap_or_default()
    }

    pub fn is_at_end(&self) -> bool {
        self.token.is_empty() && self.view.is_final
    }

    /// Whether the tokens that have been seen may be other than the statement's.
    pub fn is_lost(&self) -> bool {
        self.token.is_empty() && !self.view.is_final || self.is_diverted
    }

    /// Whether there has been a conditional comment that only some servers run.
    pub fn may_be_skipped(&self) -> bool {
        self.lexer.session.may_be_skipped
    }

    /// Takes the next token. False if there was none.
    #[inline(never)]
    pub fn advance(&mut self) -> bool {
        use TokenType::*;
        const UNSENT: [u8; 4] =
            [Hint.byte(), ConditionalOpen.byte(), ConditionalClose.byte(), Command.byte()];
        let had_token = !self.token.is_empty();
        self.taken = self.token.end;
        loop {
            let start = self.token.end;
            let is_stopped = start == self.view.text.len() || self.lexer.open.is_some();
            let next = if is_stopped { None } else { self.lexer.next(self.view, start) };
            let Some(Lexeme { role, tag, end }) = next else {
                (self.kind, self.token) = (0, start..start);
                return had_token;
            };
            (self.kind, self.token) = (tag.kind(), start..end);
            self.parentheses += TokenType::nesting_of(tag.kind());
            self.is_diverted |= self.lexer.flow != Flow::Plain;
            if !(matches!(role, Role::Space | Role::Comment)
                || UNSENT.contains(&tag.kind())
                || self.lexer.script.conditional == Conditional::InsideDead)
            {
                return had_token;
            }
        }
    }

    /// Whether the next token is one of these words or symbols.
    #[inline(never)]
    pub fn sees(&self, words: &str) -> bool {
        !self.token.is_empty() && is_any(self.token(), words)
    }

    #[inline(never)]
    pub fn take(&mut self, words: &str) -> bool {
        self.sees(words) && self.advance()
    }

    /// Takes tokens through the first of these words. False if there is none.
    #[inline(never)]
    pub fn skip_through(&mut self, words: &str) -> bool {
        while !self.sees(words) && self.advance() {}
        self.advance()
    }
}
