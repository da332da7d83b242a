//! The plain path: one lexeme at a time, by the server's rules and the client's. It can stop at any
//! byte, and go on in the next chunk.

use super::batch::Role;
use super::client::{Client, Data, Delimiter, Effect, Script};
use super::dialect::Syntax;
use super::plain::enclosure::{Closing, Enclosure};
use super::plain::{BYTE_ORDER_MARK, Context, Reader, Scanned, View, scan};
use super::token::{Cause, Tag, TokenType};
use crate::dispatch::Backend;
use crate::error::Result;
use crate::support::memory::copied;
use crate::support::work;

/// A token, a comment or some whitespace.
#[derive(Clone, Copy)]
pub(super) struct Lexeme {
    pub role: Role,
    pub tag: Tag,
    pub end: usize,
}

/// An enclosure whose closer has not come yet.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub enclosure: Enclosure,
    pub start: u64,
    pub opener_length: usize,
    /// No byte before this is needed to find the closer.
    pub resume: u64,
}

pub(super) struct Lexer {
    pub backend: Backend,
    /// It may be changed between statements.
    pub syntax: &'static Syntax,
    pub script: Script,
    pub open: Option<Open>,
    pub context: Context,
    is_in_conditional: bool,
    /// The opener of `open`, once it may be out of view. Otherwise it is empty.
    kept_opener: Vec<u8>,
}

impl Lexer {
    #[inline]
    pub fn new(backend: Backend, syntax: &'static Syntax, client: Option<&'static Client>) -> Self {
        Self {
            backend,
            syntax,
            script: Script::new(client),
            open: None,
            context: Context::None,
            is_in_conditional: false,
            kept_opener: Vec::new(),
        }
    }

    /// Looks at the input's first bytes, and gives how many to skip. `None` asks for more.
    #[inline]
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
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        matches!(self.context, Context::None | Context::AfterSpace)
            && !self.is_in_conditional
            && self.script.is_ordinary()
    }

    /// Goes on from a place that masks found, on which no earlier token bears, after this byte.
    #[inline]
    pub fn rejoin(&mut self, is_fresh: bool, last_byte: u8) {
        self.context = Context::None;
        (self.script.is_fresh, self.script.is_line_start) = (is_fresh, last_byte == b'\n');
    }

    #[inline]
    pub fn has_something_open(&self) -> bool {
        self.is_in_conditional || self.script.data.is_due()
    }

    /// What is still open at the input's end. It is given once.
    #[inline]
    pub fn left_open(&mut self) -> Option<Cause> {
        if std::mem::take(&mut self.is_in_conditional) {
            return Some(Cause::OpenComment);
        }
        std::mem::replace(&mut self.script.data, Data::NONE).is_due().then_some(Cause::OpenData)
    }

    /// The lexeme at `at`, which is in view. `None` asks for more text. If that leaves an enclosure
    /// `open`, go on with `resume`.
    #[inline]
    pub fn next(&mut self, view: View<'_>, at: usize) -> Option<Lexeme> {
        let lexeme = if self.script.data.is_due() {
            self.near_data(view, at)
        } else if self.script.delimiter.is_some() || self.is_in_conditional {
            self.near_markers(view, at)
        } else {
            self.usual(view, view, at)
        }?;
        self.note_line_start(view, lexeme);
        Some(lexeme)
    }

    /// Goes on with the `open` enclosure.
    #[inline(never)]
    pub fn resume(&mut self, view: View<'_>) -> Option<Lexeme> {
        let open = self.open.take()?;
        let lexeme = self.close(view, open)?;
        self.kept_opener.clear();
        self.note_line_start(view, lexeme);
        Some(lexeme)
    }

    /// Lets the start of the `open` enclosure go out of view.
    pub fn keep_opener(&mut self, view: View<'_>) -> Result<()> {
        if let Some(open) = self.open.filter(|open| self.kept_opener.len() < open.opener_length) {
            work::count(open.opener_length);
            self.kept_opener = copied(&view.text[view.index(open.start)..][..open.opener_length])?;
        }
        Ok(())
    }

    #[inline]
    fn note_line_start(&mut self, view: View<'_>, lexeme: Lexeme) {
        self.script.is_line_start = view.text[..lexeme.end].last() == Some(&b'\n');
    }

    /// All but an enclosure must lie in `window`, which starts as the view does.
    fn usual(&mut self, view: View<'_>, window: View<'_>, at: usize) -> Option<Lexeme> {
        let first = view.text[at];
        if let Some(client) = self.script.client
            && (first == b'\\' || self.script.is_fresh && first > b' ')
        {
            let reader = Reader::new(view.text);
            let command = (client.command)(&self.script, self.syntax, &reader, at);
            let is_comment = client.drops_dashed_lines && reader.sees(at, b"--");
            if reader.ran_out() && !view.is_final {
                return None;
            }
            if let Some(command) = command {
                self.script.obey(&command);
                self.context = Context::None;
                let (role, kind) = match command.effect {
                    Effect::Terminates => (Role::Ordinary, TokenType::Delimiter),
                    Effect::None => (Role::Command, TokenType::Command),
                    Effect::Sends => (Role::Sends, TokenType::Command),
                    Effect::Discards => (Role::Discards, TokenType::Command),
                    Effect::Escapes => (Role::Escapes, TokenType::Command),
                };
                return Some(Lexeme { role, tag: kind.tag(), end: command.end });
            }
            if is_comment {
                return self.close(view, Open::new(view, Enclosure::LineComment, at, at + 2));
            }
        }

        let (reader, mut context) = (Reader::new(window.text), self.context);
        let scanned = scan(self.syntax, &reader, at, &mut context);
        if reader.ran_out() && !window.is_final {
            return None;
        }
        self.context = context;
        let (mut role, tag, end) = match scanned {
            Scanned::Space(end) => {
                return Some(Lexeme { role: Role::Space, tag: Tag::default(), end });
            }
            Scanned::Opener(enclosure, from) => {
                return self.close(view, Open::new(view, enclosure, at, from));
            }
            Scanned::Token(tag, end) => (Role::Ordinary, tag, end),
            Scanned::Variable(end) => (Role::Variable, TokenType::Identifier.tag(), end),
        };
        self.is_in_conditional |= tag == TokenType::ConditionalOpen.tag();
        let is_semicolon = tag == TokenType::Semicolon.tag();
        if self.script.note(&view.text[at..end], is_semicolon) != is_semicolon {
            role = Role::InnerSemicolon;
        }
        Some(Lexeme { role, tag, end })
    }

    fn close(&mut self, view: View<'_>, mut open: Open) -> Option<Lexeme> {
        let token = (open.start >= view.base).then(|| &view.text[view.index(open.start)..]);
        let opener = token.map_or(&self.kept_opener[..], |token| &token[..open.opener_length]);
        let text = (view.text, view.is_final);
        let (role, tag, end) = match open.enclosure.closing(
            self.syntax,
            self.backend,
            text,
            opener,
            view.index(open.resume),
        ) {
            Closing::At(end) if open.enclosure.is_comment() => {
                (Role::Comment, TokenType::Comment.tag(), end)
            }
            Closing::At(end) => {
                self.script.note(b"'", false);
                let token = token.map(|_| &view.text[view.index(open.start)..end]);
                (Role::Ordinary, open.enclosure.tag(token), end)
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
        Some(Lexeme { role, tag, end })
    }

    /// In a data block, or on the line before one.
    #[inline(never)]
    fn near_data(&mut self, view: View<'_>, at: usize) -> Option<Lexeme> {
        if !self.script.data.is_inside {
            let mut lexeme = self.usual(view, view, at)?;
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
        Some(Lexeme { role, tag: kind.tag(), end })
    }

    /// With a delimiter of the script's own, or in a conditional comment.
    #[inline(never)]
    fn near_markers(&mut self, view: View<'_>, at: usize) -> Option<Lexeme> {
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
            return self.before_delimiter(
                view,
                at,
                delimiter.as_ref().map_or(&[], Delimiter::bytes),
            );
        };
        self.context = Context::None;
        self.is_in_conditional &= kind != TokenType::ConditionalClose;
        if kind == TokenType::Delimiter {
            self.script.send()
        } else {
            self.script.is_fresh = false
        }
        Some(Lexeme { role: Role::Ordinary, tag: kind.tag(), end: at + length })
    }

    /// The client finds its delimiter even inside a word, as in `END$$`, and the server's text ends
    /// there. The search widens only as far as the token needs, so that time stays linear.
    fn before_delimiter(&mut self, view: View<'_>, at: usize, delimiter: &[u8]) -> Option<Lexeme> {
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
            let lexeme = self.usual(view, window, at);
            if lexeme.is_some() || is_last || self.open.is_some() {
                return lexeme;
            }
            searched = most;
        }
    }
}

impl Open {
    #[inline]
    fn new(view: View<'_>, enclosure: Enclosure, start: usize, from: usize) -> Self {
        Self {
            enclosure,
            start: view.offset(start),
            opener_length: from - start,
            resume: view.offset(from),
        }
    }
}
