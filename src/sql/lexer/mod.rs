//! The lexer: one lexeme at a time, by the server's rules and the client's. It can stop at any
//! byte, and go on in the next chunk.

mod cursor;
mod markers;
mod open;
mod rereader;
mod role;

pub(super) use cursor::{After, Cursor};
pub(super) use open::Open;
use open::hides_lines;
pub(super) use rereader::{Rereader, StatementRules};
pub(super) use role::Role;

use crate::dispatch::Backend;
use crate::sql::dialect::Syntax;
use crate::sql::dialect::rules::Bodies;
use crate::sql::input::View;
use crate::sql::mode::Mode;
use crate::sql::options::Options;
use crate::sql::scanner::enclosure::{Enclosure, dollar_tag, is_dead_version};
use crate::sql::scanner::{
    BYTE_ORDER_MARK, Context, Purpose, Reader, Scanned, placeholder, scan_inline,
};
use crate::sql::script::client::{
    Claims, Command, Conditional, Data, Effect, Flow, Line, Outcome, Script, Subject,
};
use crate::sql::script::language::Language;
use crate::sql::script::server::Session;
use crate::sql::script::server::mysql::is_run_everywhere;
use crate::sql::token::{Cause, Tag, TokenType};

/// A token, a comment or some whitespace.
#[derive(Clone, Copy)]
pub(super) struct Lexeme {
    pub role: Role,
    pub tag: Tag,
    pub end: usize,
}

pub(super) struct Lexer {
    pub backend: Backend,
    /// The syntax of the session's mode.
    pub syntax: &'static Syntax,
    pub script: Script,
    pub session: Session,
    pub open: Option<Open>,
    pub context: Context,
    /// The last command's flow and subject.
    pub flow: Flow,
    pub subject: Subject,
    pub purpose: Purpose,
    is_for_queries: bool,
    /// The last lexeme's last byte, which may be out of view. Only placeholders depend on it.
    last_byte: u8,
    /// The opener of `open`, once it may be out of view. Otherwise it is empty.
    kept_opener: Vec<u8>,
}

impl Lexer {
    #[inline(never)]
    pub fn new(backend: Backend, language: Language, options: &Options) -> Self {
        let (claims, bodies) = (language.claims(options), language.syntax.rules.bodies);
        // What is in a body sets no mode, and no line in it ends the statement.
        let lexes_bodies = matches!(bodies, Bodies::Compound) && claims.server.is_some()
            || claims.takes_go_lines();
        Self {
            backend,
            syntax: language.syntax_in(options.mode),
            script: Script::new(claims.client, bodies, lexes_bodies),
            session: Session::new(claims.server, options.mode.only(language.dialect.modes())),
            open: None,
            context: Context::None,
            flow: Flow::Plain,
            subject: Subject::None,
            purpose: match (language.is_for_splitting, options.placeholders) {
                (true, _) => Purpose::Statements,
                (false, true) => Purpose::TokensAndPlaceholders,
                (false, false) => Purpose::Tokens,
            },
            is_for_queries: language.is_for_queries,
            last_byte: b' ',
            kept_opener: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn claims(&self) -> Claims {
        Claims { client: self.script.client, server: self.session.server }
    }

    #[inline(always)]
    pub fn reader<'a>(&self, text: &'a [u8]) -> Reader<'a> {
        Reader::for_purpose(text, self.session.mode(), self.purpose)
    }

    /// Looks at the input's first bytes, and gives how many to skip. `None` asks for more.
    #[inline]
    pub fn start(&mut self, view: View<'_>) -> Option<usize> {
        let reader = Reader::new(view.text);
        if reader.sees(0, b"\xFF\xFE") || reader.sees(0, b"\xFE\xFF") {
            self.open = Some(Open::new(view, Enclosure::Utf16, 0, 0));
        }
        let skipped = if reader.sees(0, BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        (view.is_final || !reader.ran_out()).then_some(skipped)
    }

    /// Whether masks may take over here. They must hand back through `rejoin`.
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        matches!(self.context, Context::None | Context::AfterSpace)
            && self.script.is_ordinary()
            && self.session.is_ordinary(self.script.is_fresh)
    }

    /// Resumes after text that masks have read, at an offset where no earlier token affects the next.
    #[inline]
    pub fn rejoin(&mut self, is_fresh: bool, last_byte: u8) {
        (self.context, self.last_byte) = (Context::None, last_byte);
        self.script.rejoin(is_fresh, last_byte);
        self.session.rejoin(is_fresh);
    }

    /// `Session::take_bare`, for a statement that is sure to be sent.
    #[inline]
    pub fn take_bare(&mut self, text: &[u8]) -> bool {
        self.script.open_ifs == 0 && self.session.take_bare(text)
    }

    /// What would be left open if the input ended here, between lexemes.
    #[inline]
    pub fn left_open(&self) -> Option<Cause> {
        let comment = self.script.is_in_conditional().then_some(Cause::OpenComment);
        comment.or(self.script.data.is_open().then_some(Cause::OpenData))
    }

    /// So that an input that is cut off gives only one error.
    fn forget_what_is_open(&mut self) {
        (self.script.conditional, self.script.data) = (Conditional::Outside, Data::NONE);
    }

    /// The lexeme at `at`, which is in view. `None` asks for more text. If that leaves an enclosure
    /// `open`, go on with `resume`.
    #[inline(always)]
    pub fn next(&mut self, view: View<'_>, at: usize) -> Option<Lexeme> {
        let lexeme = if self.script.data.is_due() {
            self.near_data(view, at)
        } else if self.is_lone_space(view.text, at) {
            Some(Lexeme::space(at + 1))
        } else if self.script.delimiter.is_some() || self.script.is_in_conditional() {
            self.near_markers(view, at)
        } else {
            self.usual(view, view, at)
        }?;
        self.note_line(&view.text[at..lexeme.end], lexeme.role);
        self.note_last_byte(view, lexeme);
        Some(lexeme)
    }

    /// Nearly half of all lexemes are a single space, which no other rule needs to see.
    #[inline]
    fn is_lone_space(&self, text: &[u8], at: usize) -> bool {
        matches!(text[at..], [b' ', b'!'..=0xFF, ..])
            && self.context == Context::None
            && self.script.delimiter.is_none()
    }

    /// Only a closing quote can be out of view, since the byte after it had to be seen.
    #[inline]
    fn note_last_byte(&mut self, view: View<'_>, lexeme: Lexeme) {
        if self.purpose == Purpose::TokensAndPlaceholders {
            self.last_byte = *view.text[..lexeme.end].last().unwrap_or(&b'\'');
        }
    }

    #[inline]
    fn note_line(&mut self, text: &[u8], role: Role) {
        match role {
            Role::Space => self.script.note_spaces(text),
            Role::Data if text.ends_with(b"\n") => self.script.line = Line::Nothing,
            Role::Comment => self.script.line = Line::Text,
            _ => (self.script.line, self.script.ends_since_comment) = (Line::Text, 2),
        }
    }

    /// Any token but a quote or a comment must lie in `window`, which starts as the view does.
    fn usual(&mut self, view: View<'_>, window: View<'_>, at: usize) -> Option<Lexeme> {
        let (first, script) = (view.text[at], &self.script);
        if let Some(client) = script.client
            && (first == b'\\'
                || first > b' '
                    && (script.is_fresh || client.takes_go_lines && script.line != Line::Text))
        {
            let reader = self.reader(view.text);
            let command = (client.command)(script, self.syntax, &reader, at);
            let is_comment = client.drops_dashed_lines && reader.sees(at, b"--");
            // A file that was joined to another may start with a byte-order mark.
            let is_mark = script.is_fresh && reader.sees(at, BYTE_ORDER_MARK);
            if reader.ran_out() && !view.is_final {
                return None;
            }
            if let Some(command) = command {
                return Some(self.obey(&command, &view.text[at..command.end]));
            } else if is_comment {
                return self.close(view, Open::new(view, Enclosure::LineComment, at, at + 2));
            } else if is_mark {
                self.context = Context::None;
                return Some(Lexeme::space(at + BYTE_ORDER_MARK.len()));
            }
        }

        let (reader, context_before) = (self.reader(window.text), self.context);
        let scanned = if first == b'$'
            && script.nesting.shape.awaits_dollar_quote()
            && let Some(end) = dollar_tag(self.syntax, &reader, at)
        {
            Scanned::Opener(Enclosure::Dollar, end)
        } else if self.purpose == Purpose::TokensAndPlaceholders
            && let Some((kind, end)) = placeholder(&reader, at, self.last_byte)
        {
            self.context = Context::None;
            Scanned::Token(kind.tag(), end)
        } else {
            scan_inline(self.syntax, &reader, at, &mut self.context)
        };
        if reader.ran_out() && !window.is_final {
            self.context = context_before;
            return None;
        }
        let (role, tag, end) = match scanned {
            Scanned::Space(end) => return Some(Lexeme::space(end)),
            Scanned::Opener(enclosure, from) => {
                return self.close(view, Open::new(view, enclosure, at, from));
            }
            Scanned::Token(tag, end)
                if self.is_for_queries
                    && tag == TokenType::ConditionalOpen.tag()
                    && is_dead_version(&view.text[at..end]) =>
            {
                // The server lets another comment nest in this one.
                let comment = Enclosure::BlockComment { nests: true, depth: 0 };
                return self.close(view, Open::new(view, comment, at, end));
            }
            Scanned::Token(tag, end) => (Role::Ordinary, tag, end),
            Scanned::Variable(end) => (Role::Variable, TokenType::Identifier.tag(), end),
        };
        let role = self.note(tag.kind(), Some(&view.text[at..end])).unwrap_or(role);
        if reader.mode.may_be_second_byte(window.text, end) {
            return Some(Lexeme::fatal(Cause::UnsureMode, end));
        }
        Some(Lexeme { role, tag, end })
    }

    /// Takes note of a token for the server, whose text may be out of view. Gives a semicolon's role.
    #[inline(always)]
    fn note(&mut self, kind: u8, token: Option<&[u8]>) -> Option<Role> {
        let (text, is_semicolon) = (token.unwrap_or(b"'"), kind == TokenType::Semicolon.byte());
        self.script.nesting.count_parenthesis(kind);
        if kind == TokenType::ConditionalOpen.byte() {
            let is_dead = is_dead_version(text);
            self.script.conditional =
                if is_dead { Conditional::InsideDead } else { Conditional::Inside };
            if !(is_dead || is_run_everywhere(text)) {
                self.session.note_optional_code();
            }
        }
        if kind == TokenType::ConditionalOpen.byte()
            || self.script.conditional == Conditional::InsideDead && !is_semicolon
        {
            self.script.is_fresh = false;
            return None;
        }
        match self.script.note(text, kind) {
            Outcome::Sends => Some(self.send()),
            Outcome::Restarts => {
                self.restart();
                Some(Role::InnerSemicolon)
            }
            Outcome::Joins => {
                self.script.end_statement();
                self.session.join();
                Some(Role::JoiningSemicolon)
            }
            Outcome::GoesOn => {
                self.session.note(kind, token);
                if self.script.lexes_bodies && self.script.nesting.shape.is_in_body() {
                    self.session.note_in_body(token.unwrap_or_default());
                }
                is_semicolon.then_some(Role::InnerSemicolon)
            }
        }
    }

    /// Gives the terminator's role.
    #[inline]
    fn send(&mut self) -> Role {
        self.script.leave_nesting();
        self.restart();
        if self.script.is_in_conditional() { Role::CutsComment } else { Role::Ordinary }
    }

    /// Puts what has been read into force, and reads on as at a statement's start.
    #[inline(never)]
    fn restart(&mut self) {
        let mode = self.session.mode();
        self.script.send();
        self.session.send(self.script.open_ifs == 0);
        if self.is_for_queries && self.session.mode().has(Mode::UNSURE) {
            // Double quotes that may be a string must be hidden as one.
            self.session.assume(mode.with(Mode::QUOTES, Mode::DEFAULT));
        }
        self.follow_mode(mode);
    }

    fn follow_mode(&mut self, before: Mode) {
        if let Some(server) = self.session.server.filter(|_| self.session.mode() != before) {
            self.syntax = (server.syntax)(self.session.mode());
        }
    }

    #[inline(never)]
    fn obey(&mut self, command: &Command, text: &[u8]) -> Lexeme {
        (self.context, self.flow, self.subject) = (Context::None, command.flow, command.subject);
        let mode = self.session.mode();
        self.script.change(command.change);
        self.session.obey(command.change, self.script.open_ifs == 0);
        self.follow_mode(mode);
        let (role, kind) = match command.effect {
            _ if self.purpose == Purpose::Statements && hides_lines(self.backend, text, 0) => {
                return Lexeme::fatal(Cause::BareCr, command.end);
            }
            Effect::Unknown => return Lexeme::fatal(Cause::UnknownCommand, command.end),
            Effect::Terminates => (self.send(), TokenType::Delimiter),
            Effect::None => (Role::Command, TokenType::Command),
            Effect::Sends => {
                self.send();
                (Role::Sends, TokenType::Command)
            }
            effect @ (Effect::Describes | Effect::Discards) => {
                self.script.discard();
                self.session.discard();
                let is_sent = effect == Effect::Describes;
                (if is_sent { Role::Sends } else { Role::Discards }, TokenType::Command)
            }
            Effect::Escapes => {
                self.script.escape_next();
                (Role::Escapes, TokenType::Command)
            }
        };
        Lexeme { role, tag: kind.tag(), end: command.end }
    }
}

impl Lexeme {
    #[inline]
    fn space(end: usize) -> Self {
        Self { role: Role::Space, tag: Tag::default(), end }
    }

    fn fatal(cause: Cause, end: usize) -> Self {
        Self { role: Role::Fatal, tag: cause.tag(), end }
    }
}
