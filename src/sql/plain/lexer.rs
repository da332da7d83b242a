//! Takes the input one lexeme at a time, by the server's rules and the client's.

use super::enclosure::{Closing, Enclosure};
use super::name::BYTE_ORDER_MARK;
use super::{Context, Reader, Scanned, View, scan};
use crate::arch::Tag;
use crate::dispatch::Backend;
use crate::error::Result;
use crate::sql::client::{Data, Delimiter, Effect, Script};
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::Client;
use crate::sql::token::{Cause, TokenType};
use crate::support::memory::copied;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Role {
    Space,
    Comment,
    Sql,
    /// A name that is never a keyword.
    Variable,
    /// A quote or a comment that the input's end cuts off, or all of a UTF-16 input.
    CutOff,
    Terminator,
    Command(Effect),
    Data,
    DataEnd,
}

/// A token, a comment or some whitespace.
#[derive(Clone, Copy)]
pub(in crate::sql) struct Lexeme {
    pub role: Role,
    pub tag: Tag,
    pub end: usize,
    /// Known to take a column for each byte, on one line.
    pub is_narrow: bool,
}

/// An enclosure whose closer has not come yet.
#[derive(Clone, Copy)]
pub(in crate::sql) struct Open {
    pub enclosure: Enclosure,
    pub start: u64,
    opener_length: usize,
    /// No byte before this is needed to find the closer.
    pub resume: u64,
}

pub(in crate::sql) struct Lexer {
    pub backend: Backend,
    pub script: Script,
    pub open: Option<Open>,
    pub context: Context,
    is_in_conditional: bool,
    /// The opener of `open`, once it is out of view.
    kept_opener: Vec<u8>,
}

impl Lexer {
    #[inline(always)]
    pub fn new(backend: Backend, has_client_rules: bool) -> Self {
        let mut script = Script::START;
        script.has_client_rules = has_client_rules;
        Self {
            backend,
            script,
            open: None,
            context: Context::None,
            is_in_conditional: false,
            kept_opener: Vec::new(),
        }
    }

    /// Looks at the input's first bytes, and gives how many to skip. `None` asks for more.
    #[inline(always)]
    pub fn start(&mut self, view: View<'_>) -> Option<usize> {
        let reader = Reader::new(view.text);
        if reader.sees(0, b"\xFF\xFE") || reader.sees(0, b"\xFE\xFF") {
            self.open =
                Some(Open { enclosure: Enclosure::Utf16, start: 0, opener_length: 0, resume: 0 });
        }
        let skipped = if reader.sees(0, BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        (view.is_final || !reader.ran_out()).then_some(skipped)
    }

    /// Whether masks may take over here. They must hand back through `rejoin`.
    #[inline(always)]
    pub fn is_ordinary<D: Description>(&self) -> bool {
        matches!(self.context, Context::None | Context::AfterSpace)
            && !self.is_in_conditional
            && self.script.is_ordinary::<D>()
    }

    /// Whether a `Burst` may take over here.
    #[inline(always)]
    pub fn is_in_mid_statement<D: Description>(&self) -> bool {
        matches!(D::RULES.client, Client::None)
            || !self.script.is_fresh
                && self.script.delimiter.is_none()
                && !self.is_in_conditional
                && self.script.is_ordinary::<D>()
    }

    /// Goes on from the start of a token that masks found, after this byte.
    #[inline(always)]
    pub fn rejoin<D: Description>(&mut self, is_fresh: bool, last_byte: u8) {
        let is_after_at = D::RULES.dots_make_names && last_byte == b'@';
        self.context = if is_after_at { Context::AfterAt } else { Context::None };
        (self.script.is_fresh, self.script.is_line_start) = (is_fresh, last_byte == b'\n');
    }

    /// What is still open at the input's end. It is given once.
    #[inline(always)]
    pub fn left_open(&mut self) -> Option<Cause> {
        if std::mem::take(&mut self.is_in_conditional) {
            return Some(Cause::OpenComment);
        }
        std::mem::replace(&mut self.script.data, Data::NONE).is_due().then_some(Cause::OpenData)
    }

    /// The lexeme at `at`, which is in view. `None` asks for more text. If that leaves an enclosure
    /// `open`, go on with `resume`.
    #[inline(always)]
    pub fn next<D: Description>(&mut self, view: View<'_>, at: usize) -> Option<Lexeme> {
        let lexeme = match D::RULES.client {
            Client::Psql if self.script.data.is_due() => self.near_data::<D>(view, at),
            Client::Mysql if self.script.delimiter.is_some() || self.is_in_conditional => {
                self.near_markers::<D>(view, at)
            }
            _ => self.usual::<D>(view, view, at),
        }?;
        self.note_line_start::<D>(view, lexeme);
        Some(lexeme)
    }

    /// Goes on with the `open` enclosure.
    #[inline(never)]
    pub fn resume<D: Description>(&mut self, view: View<'_>) -> Option<Lexeme> {
        let open = self.open.take()?;
        let lexeme = self.close::<D>(view, open)?;
        self.note_line_start::<D>(view, lexeme);
        Some(lexeme)
    }

    /// Lets the start of the `open` enclosure go out of view.
    pub fn keep_opener(&mut self, view: View<'_>) -> Result<()> {
        if let Some(open) = self.open.filter(|open| open.start >= view.base) {
            self.kept_opener = copied(&view.text[view.index(open.start)..][..open.opener_length])?;
        }
        Ok(())
    }

    #[inline(always)]
    fn note_line_start<D: Description>(&mut self, view: View<'_>, lexeme: Lexeme) {
        if let Client::Sqlite | Client::Psql = D::RULES.client {
            self.script.is_line_start = view.text[..lexeme.end].last() == Some(&b'\n');
        }
    }

    /// All but an enclosure must lie in `window`, which starts as the view does.
    #[inline(always)]
    fn usual<D: Description>(
        &mut self,
        view: View<'_>,
        window: View<'_>,
        at: usize,
    ) -> Option<Lexeme> {
        if !matches!(D::RULES.client, Client::None) {
            let reader = Reader::new(view.text);
            let command = self.script.command::<D>(&reader, at);
            let is_comment = self.script.sees_loose_comment::<D>(&reader, at);
            if reader.ran_out() && !view.is_final {
                return None;
            }
            if let Some(command) = command {
                self.script.obey(&command);
                self.context = Context::None;
                let (role, kind) = match command.effect {
                    Effect::Terminates => (Role::Terminator, TokenType::Delimiter),
                    effect => (Role::Command(effect), TokenType::Command),
                };
                return Some(Lexeme { role, tag: kind.tag(), end: command.end, is_narrow: false });
            }
            if is_comment {
                return self.close::<D>(view, Open::new(view, Enclosure::LineComment, at, at + 2));
            }
        }

        let (reader, mut context) = (Reader::new(window.text), self.context);
        let scanned = scan::<D>(&reader, at, &mut context);
        if reader.ran_out() && !window.is_final {
            return None;
        }
        self.context = context;
        let (role, tag, end, is_narrow) = match scanned {
            Scanned::Space(end) => {
                let is_narrow = (end == at + 1) & (view.text[at] == b' ');
                return Some(Lexeme { role: Role::Space, tag: Tag::default(), end, is_narrow });
            }
            Scanned::Opener(enclosure, from) => {
                return self.close::<D>(view, Open::new(view, enclosure, at, from));
            }
            Scanned::Narrow(tag, end) => (Role::Sql, tag, end, true),
            Scanned::Token(tag, end) => (Role::Sql, tag, end, false),
            Scanned::Variable(end) => (Role::Variable, TokenType::Identifier.tag(), end, false),
        };
        if D::RULES.comments.hold_code && tag == TokenType::ConditionalOpen.tag() {
            self.is_in_conditional = true;
        }
        let is_terminator =
            self.script.note::<D>(&view.text[at..end], tag == TokenType::Semicolon.tag());
        Some(Lexeme {
            role: if is_terminator { Role::Terminator } else { role },
            tag,
            end,
            is_narrow,
        })
    }

    #[inline(always)]
    fn close<D: Description>(&mut self, view: View<'_>, mut open: Open) -> Option<Lexeme> {
        let token = (open.start >= view.base).then(|| &view.text[view.index(open.start)..]);
        let opener = token.map_or(&self.kept_opener[..], |token| &token[..open.opener_length]);
        let text = (view.text, view.is_final);
        let (role, tag, end) = match open.enclosure.closing::<D>(
            self.backend,
            text,
            opener,
            view.index(open.resume),
        ) {
            Closing::At(end) if open.enclosure.is_comment() => {
                (Role::Comment, TokenType::Comment.tag(), end)
            }
            Closing::At(end) => {
                self.script.note::<D>(b"'", false);
                let token = token.map(|_| &view.text[view.index(open.start)..end]);
                (Role::Sql, open.enclosure.tag(token), end)
            }
            Closing::NotBefore(_) if view.is_final => {
                // One error is enough for one cut.
                (self.is_in_conditional, self.script.data) = (false, Data::NONE);
                (Role::CutOff, open.enclosure.cause_if_open().tag(), view.text.len())
            }
            Closing::NotBefore(resume) => {
                self.open = Some(Open { resume: view.offset(resume), ..open });
                return None;
            }
        };
        Some(Lexeme { role, tag, end, is_narrow: false })
    }

    /// In a data block, or on the line before one.
    #[inline(never)]
    fn near_data<D: Description>(&mut self, view: View<'_>, at: usize) -> Option<Lexeme> {
        if !self.script.data.is_inside {
            let mut lexeme = self.usual::<D>(view, view, at)?;
            let spaces = if lexeme.role == Role::Space { &view.text[at..lexeme.end] } else { &[] };
            if let Some(lf) = spaces.iter().position(|&byte| byte == b'\n') {
                (lexeme.end, self.script.data.is_inside) = (at + lf + 1, true);
            }
            return Some(lexeme);
        }
        let reader = Reader::new(view.text);
        let (role, kind, end) = if self.script.is_line_start && Data::sees_marker(&reader, at) {
            (Role::DataEnd, TokenType::DataEnd, at + 2)
        } else {
            (
                Role::Data,
                TokenType::Data,
                self.script.data.end(self.backend, &reader, at, view.is_final),
            )
        };
        if reader.ran_out() && !view.is_final {
            return None;
        }
        if role == Role::DataEnd {
            self.script.data.end_block();
        }
        Some(Lexeme { role, tag: kind.tag(), end, is_narrow: false })
    }

    /// With a delimiter of the script's own, or in a conditional comment.
    #[inline(never)]
    fn near_markers<D: Description>(&mut self, view: View<'_>, at: usize) -> Option<Lexeme> {
        let (reader, delimiter) = (Reader::new(view.text), self.script.delimiter);
        let marker = match delimiter.as_ref().map(Delimiter::bytes) {
            Some(bytes) if reader.sees(at, bytes) => Some((TokenType::Delimiter, bytes.len())),
            _ if !self.is_in_conditional => None,
            _ if reader.sees(at, b"*/") => Some((TokenType::ConditionalClose, 2)),
            // MariaDB's dumps hide this command from other clients and from all servers.
            _ if reader.sees(at, b"\\-") => Some((TokenType::Command, 2)),
            _ => None,
        };
        if reader.ran_out() && !view.is_final {
            return None;
        }
        let Some((kind, length)) = marker else {
            return self.before_delimiter::<D>(
                view,
                at,
                delimiter.as_ref().map_or(&[], Delimiter::bytes),
            );
        };
        self.context = Context::None;
        self.is_in_conditional &= kind != TokenType::ConditionalClose;
        let role = if kind == TokenType::Delimiter { Role::Terminator } else { Role::Sql };
        if role == Role::Terminator {
            self.script.send()
        } else {
            self.script.is_fresh = false
        }
        Some(Lexeme { role, tag: kind.tag(), end: at + length, is_narrow: false })
    }

    /// The client finds its delimiter even inside a word, as in `END$$`, and the server's text ends
    /// there. The search widens only as far as the token needs, so that time stays linear.
    fn before_delimiter<D: Description>(
        &mut self,
        view: View<'_>,
        at: usize,
        delimiter: &[u8],
    ) -> Option<Lexeme> {
        let mut searched = if delimiter.is_empty() { view.text.len() } else { at + 1 };
        loop {
            let reader = Reader::new(view.text);
            let most = view.text.len().min(2 * searched - at + 16);
            let is_cut =
                |&end: &usize| reader.sees(end, delimiter) || reader.ran_out() && !view.is_final;
            let cut = (searched..most).find(is_cut);
            let is_last = cut.is_some() || most == view.text.len();
            let is_final = view.is_final && is_last || cut.is_some() && !reader.ran_out();
            let window = View { text: &view.text[..cut.unwrap_or(most)], is_final, ..view };
            let lexeme = self.usual::<D>(view, window, at);
            if lexeme.is_some() || is_last || self.open.is_some() {
                return lexeme;
            }
            searched = most;
        }
    }
}

impl Open {
    #[inline(always)]
    fn new(view: View<'_>, enclosure: Enclosure, start: usize, from: usize) -> Self {
        Self {
            enclosure,
            start: view.offset(start),
            opener_length: from - start,
            resume: view.offset(from),
        }
    }
}
