//! Follows the statements with which a script changes its connection's mode.
//!
//! A mode stays sure only through the forms that `mysql` and `postgresql` know. Anything else that may
//! change it makes it unsure: a value that cannot be worked out, a statement that may not run, a call
//! that `calls` finds, a variable that `variables` has forgotten, or code in a string that names it.

mod calls;
mod clause;
pub(in crate::sql) mod mysql;
pub(in crate::sql) mod postgresql;
mod session;
mod settings;
mod variables;

pub(in crate::sql) use calls::may_end_watched_word;
use clause::ClauseTokens;
pub(in crate::sql) use clause::LONGEST_CLAUSE;
use session::Connection;
pub(in crate::sql) use session::Session;

use settings::Settings;

use crate::error::Result;
use crate::sql::dialect::Syntax;
use crate::sql::mode::Mode;
use crate::sql::script::heads::Heads;
use crate::sql::words::contains;

/// A server's rules for modes. Each has a file of its own.
pub(in crate::sql) struct Server {
    pub syntax: fn(Mode) -> &'static Syntax,
    /// The statements that may bear on a mode.
    pub(super) heads: &'static Heads,
    /// Whether `$$` opens a string only after a routine's header, which the lexer must then see.
    pub has_dollar_bodies: bool,
    /// Takes a text that starts with a whole statement of one word, which begins or ends a transaction.
    /// False for any other text.
    take_bare: Option<fn(&mut Settings, &[u8]) -> bool>,
    /// What is watched from the start. Variables are once any is known.
    pub watched: Watched,
    /// Whether a statement may change a setting, by its token of this number, which is under `HEAD`.
    wants: fn(usize, &[u8], ClauseTokens<'_>) -> bool,
    /// Takes the part of such a statement up to a comma, or to its end if told so. False if the rest is
    /// no matter.
    take: fn(&mut Connection, ClauseTokens<'_>, bool) -> Result<bool>,
    /// Whether a string after these tokens of a clause may be run as code.
    may_run_string: fn(ClauseTokens<'_>) -> bool,
    /// Text in such a string, in lower case, and the settings that it may change.
    phrases: &'static [(&'static str, Mode)],
}

const HEAD: usize = 4;

/// The tokens that the lexer must see, wherever they stand in a statement.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Watched {
    Nothing,
    /// `set_config` and `begin`.
    Words,
    /// Each `@`.
    Variables,
}

impl Server {
    /// The settings that a text's `phrases` name.
    #[inline(never)]
    pub fn settings_in(&self, text: &[u8]) -> Mode {
        let named = self.phrases.iter().filter(|(phrase, _)| contains(text, phrase));
        named.fold(Mode::DEFAULT, |all, &(_, settings)| all | settings)
    }
}
