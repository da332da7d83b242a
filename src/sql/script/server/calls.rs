//! PostgreSQL's calls of `set_config`, which may stand anywhere in a statement, and the bodies whose
//! statements are only stored.

use super::clause::text_of;
use super::postgresql::{SETTINGS, setting_named};
use crate::sql::mode::Mode;
use crate::sql::token::TokenType;
use crate::sql::words::is;

/// The watched tokens that have just come.
#[derive(Clone, Copy, Default, PartialEq)]
enum RecentWords {
    #[default]
    Nothing,
    Begin,
    BeginAtomic,
    SetConfig,
    Parenthesis,
    /// A string as the first argument, with the setting that it names, if any.
    Name(Mode),
}

#[derive(Default)]
pub(super) struct Calls {
    seen: RecentWords,
    /// The settings that the statement's calls may change.
    pub changed: Mode,
    /// Whether this is between `BEGIN ATOMIC` and its `END`, which is claimed as any other `END` is.
    pub is_in_body: bool,
}

impl Calls {
    /// Whether tokens may go by unseen, up to one that `may_end_watched_word` finds.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.seen == RecentWords::Nothing && self.changed == Mode::DEFAULT
    }

    /// Gives the settings that the statement's calls may have changed.
    pub fn end_statement(&mut self) -> Mode {
        self.seen = RecentWords::Nothing;
        std::mem::take(&mut self.changed)
    }

    /// A quick test that may say yes too often.
    #[inline]
    pub fn may_watch(token: &[u8]) -> bool {
        matches!(
            token,
            [b'b' | b'B', _, _, _, _] | [.., b'i' | b'I', b'g' | b'G'] | [.., b'g', b'"']
        )
    }

    /// `defines` is true in a statement that may store its calls and not run them. pg_dump writes
    /// those with a cast after the name.
    #[inline(never)]
    pub fn note(&mut self, kind: u8, token: &[u8], defines: bool) {
        let is_name =
            matches!(self.seen, RecentWords::Parenthesis) && kind == TokenType::String.byte();
        let name = if is_name { text_of(kind, token) } else { None };
        let mut may_change = |settings| self.changed = self.changed | settings;
        match self.seen {
            RecentWords::Begin => self.is_in_body = is(token, "atomic"),
            RecentWords::BeginAtomic => self.is_in_body = !is(token, "end"),
            // Only an application's own settings have a dot, however the name goes on.
            RecentWords::Parenthesis if name.is_some_and(|name| name.contains(&b'.')) => {}
            RecentWords::Parenthesis if name.is_some() => {
                return self.seen =
                    RecentWords::Name(name.and_then(setting_named).unwrap_or_default());
            }
            RecentWords::Name(setting) if token == b"," || token == b"::" && !defines => {
                may_change(setting)
            }
            RecentWords::Parenthesis | RecentWords::Name(_) if !defines => may_change(SETTINGS),
            _ => {}
        }
        self.seen = match self.seen {
            RecentWords::Begin if self.is_in_body => RecentWords::BeginAtomic,
            _ if self.is_in_body => RecentWords::Nothing,
            RecentWords::SetConfig if token == b"(" => RecentWords::Parenthesis,
            _ if is(token, "set_config") || token == b"\"set_config\"" => RecentWords::SetConfig,
            _ if defines && is(token, "begin") => RecentWords::Begin,
            _ => RecentWords::Nothing,
        };
    }
}

/// Whether a token that `Calls` must see may end at an offset. One in a quote or a comment `is_enclosed`.
#[inline]
pub(in crate::sql) fn may_end_watched_word(text: &[u8], end: usize, is_enclosed: bool) -> bool {
    let Some((before, after)) = text.split_at_checked(end) else { return false };
    if before.last_chunk().is_some_and(|last: &[u8; 10]| is(last, "set_config")) {
        return !is_enclosed || after.first().is_none_or(|&next| next == b'"');
    }
    // Most begin a transaction. `ATOMIC` may come after a comment or a command.
    let next = || after.iter().take(16).find(|&&byte| byte > b' ');
    !is_enclosed
        && before.last_chunk().is_some_and(|last: &[u8; 5]| is(last, "begin"))
        && !matches!(next(), Some(b';' | b'b'..=b'z' | b'B'..=b'Z'))
}
