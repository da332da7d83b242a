//! Where a script's own markers end tokens: data blocks, delimiters and conditional comments.

use super::{Lexeme, Lexer};
use crate::sql::input::View;
use crate::sql::lexer::Role;
use crate::sql::scanner::{Context, Purpose, Reader};
use crate::sql::script::client::{Conditional, Line, Marker};
use crate::sql::token::{Cause, TokenType};

impl Lexer {
    /// In a data block, or on the line before one.
    #[inline(never)]
    pub(super) fn near_data(&mut self, view: View<'_>, at: usize) -> Option<Lexeme> {
        let is_splitting = self.purpose == Purpose::Statements;
        if !self.script.data.is_inside {
            let is_after_cr = self.script.line != Line::Text;
            if is_splitting && is_after_cr && !self.syntax.is_space(view.text[at]) {
                return Some(Lexeme::fatal(Cause::BareCr, at + 1));
            }
            let mut lexeme = self.usual(view, view, at)?;
            let spaces = if lexeme.role == Role::Space { &view.text[at..lexeme.end] } else { &[] };
            if let Some(lf) = spaces.iter().position(|&byte| byte == b'\n') {
                (lexeme.end, self.script.data.is_inside) = (at + lf + 1, true);
            }
            return Some(lexeme);
        }
        let (reader, mut data) = (Reader::new(view.text), self.script.data);
        let ways = [self.script.line == Line::Nothing, is_splitting];
        let (end, is_last) = data.take(self.backend, (&reader, view.is_final), at, ways);
        if reader.ran_out() && !view.is_final {
            return None;
        }
        self.script.data = data;
        let (role, kind) = if is_last {
            (Role::DataEnd, TokenType::DataEnd)
        } else {
            (Role::Data, TokenType::Data)
        };
        Some(Lexeme { role, tag: kind.tag(), end })
    }

    /// With a delimiter of the script's own, or in a conditional comment.
    #[inline(never)]
    pub(super) fn near_markers(&mut self, view: View<'_>, at: usize) -> Option<Lexeme> {
        let (reader, delimiter) = (Reader::new(view.text), self.script.delimiter);
        let marker = match delimiter.as_ref().map(Marker::bytes) {
            Some(bytes) if reader.sees(at, bytes) => Some((TokenType::Delimiter, bytes.len())),
            _ if self.script.is_in_conditional() && reader.sees(at, b"*/") => {
                Some((TokenType::ConditionalClose, 2))
            }
            // MariaDB's dumps hide this command from all servers, so it may be sent to one.
            _ if self.script.client.is_none() && reader.sees(at, b"\\-") => {
                Some((TokenType::Command, 2))
            }
            _ => None,
        };
        if reader.ran_out() && !view.is_final {
            return None;
        }
        let Some((kind, length)) = marker else {
            return match delimiter {
                Some(delimiter) => self.before_delimiter(view, at, delimiter.bytes()),
                None => self.usual(view, view, at),
            };
        };
        self.context = Context::None;
        let mut role = Role::Ordinary;
        if kind == TokenType::Delimiter {
            role = self.send();
        } else if kind == TokenType::ConditionalClose {
            (self.script.conditional, self.script.is_fresh) = (Conditional::Outside, false);
        }
        Some(Lexeme { role, tag: kind.tag(), end: at + length })
    }

    /// The client finds its delimiter even inside a word, as in `END$$`, and the server's text ends
    /// there. The search widens only as far as the token needs, so that time stays linear.
    fn before_delimiter(&mut self, view: View<'_>, at: usize, delimiter: &[u8]) -> Option<Lexeme> {
        let mut searched = at + 1;
        loop {
            let reader = self.reader(view.text);
            let most = view.text.len().min(2 * searched - at + 16);
            let is_cut = |&end: &usize| {
                reader.sees(end, delimiter) && !reader.is_second_byte(end)
                    || reader.ran_out() && !view.is_final
            };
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
