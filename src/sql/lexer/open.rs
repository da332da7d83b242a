//! Quotes and comments, whose closers may be chunks away.

use super::{Lexeme, Lexer};
use crate::dispatch::Backend;
use crate::error::Result;
use crate::scan::search::Needle;
use crate::sql::input::View;
use crate::sql::lexer::Role;
use crate::sql::mode::Mode;
use crate::sql::scanner::Purpose;
use crate::sql::scanner::enclosure::{Closing, Enclosure};
use crate::sql::script::client::Line;
use crate::sql::token::{Cause, TokenType};
use crate::support::memory::copied;
use crate::support::work;

/// An enclosure whose closer has not come yet.
#[derive(Clone, Copy)]
pub(in crate::sql) struct Open {
    pub enclosure: Enclosure,
    pub start: u64,
    pub opener_length: usize,
    /// No byte before this is needed to find the closer.
    pub resume: u64,
    /// A line's comment has run on past a CR.
    hides_lines: bool,
}

impl Open {
    #[inline]
    pub fn new(view: View<'_>, enclosure: Enclosure, start: usize, from: usize) -> Self {
        Self {
            enclosure,
            start: view.offset(start),
            opener_length: from - start,
            resume: view.offset(from),
            hides_lines: false,
        }
    }
}

impl Lexer {
    /// Goes on with the `open` enclosure.
    #[inline(never)]
    pub fn resume(&mut self, view: View<'_>) -> Option<Lexeme> {
        let open = self.open.take()?;
        let lexeme = self.close(view, open)?;
        self.kept_opener.clear();
        self.script.line = Line::Text;
        self.note_last_byte(view, lexeme);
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

    fn closing(&self, view: View<'_>, open: &mut Open) -> Closing {
        let opener = match open.start >= view.base {
            true => &view.text[view.index(open.start)..][..open.opener_length],
            false => &self.kept_opener,
        };
        let rules = (self.syntax, self.session.mode(), self.purpose);
        let (text, from) = ((view.text, view.is_final), view.index(open.resume));
        open.enclosure.closing(rules, self.backend, text, opener, from)
    }

    /// Whether an enclosure is open only because more text could make it go on.
    pub fn would_close(&self, view: View<'_>, mut open: Open) -> bool {
        matches!(self.closing(View { is_final: true, ..view }, &mut open), Closing::At(_))
    }

    pub(super) fn close(&mut self, view: View<'_>, mut open: Open) -> Option<Lexeme> {
        let (mode, from) = (self.session.mode(), view.index(open.resume));
        let mut closing = self.closing(view, &mut open);
        let is_line_comment = matches!(open.enclosure, Enclosure::LineComment);
        let (Closing::At(end) | Closing::NotBefore(end)) = closing;
        if !open.enclosure.is_comment() {
            self.session.note_quoted(&view.text[from..end]);
        } else if is_line_comment && self.purpose == Purpose::Statements {
            open.hides_lines |= hides_lines(self.backend, &view.text[..end], from);
            // What follows a last CR is still to come.
            if matches!(closing, Closing::NotBefore(_)) && view.text[from..].ends_with(b"\r") {
                closing = Closing::NotBefore(end - 1);
            }
        }
        match closing {
            Closing::At(end) if open.hides_lines => Some(Lexeme::fatal(Cause::BareCr, end)),
            Closing::At(end) if open.enclosure.is_comment() => {
                self.script.ends_since_comment = if is_line_comment { 0 } else { 2 };
                Some(Lexeme { role: Role::Comment, tag: TokenType::Comment.tag(), end })
            }
            Closing::At(end) => {
                let token =
                    (open.start >= view.base).then(|| &view.text[view.index(open.start)..end]);
                let tag = match open.enclosure {
                    Enclosure::Quote(quote)
                        if quote.closer == b'"' && mode.has(Mode::UNSURE_QUOTES) =>
                    {
                        Cause::UnsureMode.tag()
                    }
                    enclosure => enclosure.tag(token),
                };
                // Its type must not depend on whether its text is in view.
                self.note(open.enclosure.tag(None).kind(), token);
                self.script.ends_since_comment = 2;
                let role = if let Enclosure::Unsure(_) = open.enclosure {
                    Role::Fatal
                } else {
                    Role::Ordinary
                };
                Some(Lexeme { role, tag, end })
            }
            Closing::NotBefore(_) if view.is_final => {
                self.forget_what_is_open();
                Some(Lexeme::fatal(open.enclosure.cause_if_open(), view.text.len()))
            }
            Closing::NotBefore(resume) => {
                self.open = Some(Open { resume: view.offset(resume), ..open });
                None
            }
        }
    }
}

/// Whether a line has a CR with more text after it, which an editor would show as another line.
pub(super) fn hides_lines(backend: Backend, line: &[u8], from: usize) -> bool {
    let cr = backend.find(line, from, Needle::Either(b'\r', b'\r'));
    cr.is_some_and(|cr| line[cr..].iter().any(|&byte| byte != b'\r'))
}
