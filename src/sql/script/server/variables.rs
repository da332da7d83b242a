//! MySQL's user variables, in which a script saves a mode.

use super::clause::text_of;
use crate::error::Result;
use crate::sql::mode::Mode;
use crate::sql::token::TokenType;

const MOST_VARIABLES: usize = 64;

/// In lower case, and cut to the server's limit. Only ASCII names are followed, since the server folds
/// the others too.
pub(super) type Name = [u8; 64];

pub(super) fn name_of(text: &[u8]) -> Name {
    let mut name = [0; _];
    name.iter_mut().zip(text).for_each(|(kept, byte)| *kept = byte.to_ascii_lowercase());
    name
}

struct Variable {
    name: Name,
    /// What it would mean as `sql_mode`, and as `character_set_client`.
    value: Mode,
    /// Its value once the statement is sent. A `SET` reads all of its values before it assigns any.
    next: Mode,
}

impl Variable {
    /// A literal has a meaning as either setting, and a saved setting only as itself.
    fn is_literal(&self) -> bool {
        !self.next.has(Mode::UNSURE)
    }
}

/// The tokens that have just come.
#[derive(Clone, Copy, Default, PartialEq)]
enum RecentTokens {
    #[default]
    Nothing,
    At,
    /// The variable with this index.
    Variable(usize),
}

/// Those whose values are known.
#[derive(Default)]
pub(super) struct Variables {
    /// The oldest first.
    known: Vec<Variable>,
    seen: RecentTokens,
}

impl Variables {
    #[inline]
    pub fn are_any(&self) -> bool {
        !self.known.is_empty()
    }

    /// Whether tokens may go by unseen, up to an `@`.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.seen == RecentTokens::Nothing
    }

    pub fn forget_all(&mut self) {
        self.known.clear();
        self.seen = RecentTokens::Nothing;
    }

    /// For code that is not seen. A dump's saved modes outlast that.
    pub fn forget_literals(&mut self) {
        self.known.retain(|variable| !variable.is_literal());
        self.seen = RecentTokens::Nothing;
    }

    #[inline(never)]
    fn index_of(&self, name: &Name) -> Option<usize> {
        self.known
            .iter()
            .position(|variable| variable.name[..8] == name[..8] && variable.name == *name)
    }

    pub fn value(&self, name: &Name) -> Mode {
        self.index_of(name).map_or(Mode::UNSURE, |index| self.known[index].value)
    }

    pub fn assign(&mut self, name: Name, next: Mode) -> Result<()> {
        if let Some(index) = self.index_of(&name) {
            self.known[index].next = next;
        } else if next != Mode::UNSURE && name.is_ascii() {
            if self.known.len() == MOST_VARIABLES {
                // A script's own numbers must not push out the modes that a dump has saved.
                self.known.remove(self.known.iter().position(Variable::is_literal).unwrap_or(0));
            }
            self.known.try_reserve(1)?;
            self.known.push(Variable { name, value: Mode::UNSURE, next });
        }
        Ok(())
    }

    /// Ends a statement. `outcome` chooses between a variable's old value and its new one.
    pub fn settle(&mut self, outcome: fn(Mode, Mode) -> Mode) {
        self.seen = RecentTokens::Nothing;
        self.known.retain_mut(|variable| {
            variable.value = outcome(variable.value, variable.next);
            variable.next = variable.value;
            variable.value != Mode::UNSURE
        });
    }

    /// Forgets a variable that the statement may assign in a way that is not followed. Within a `SET`
    /// that takes `:=`. Elsewhere any mention may be one, as after `INTO` or in a `CALL`, but a dump's
    /// saved modes outlast a routine that it only `defines`.
    #[inline(never)]
    pub fn note(&mut self, kind: u8, token: &[u8], is_in_set: bool, defines: bool) {
        let assigned = match std::mem::take(&mut self.seen) {
            RecentTokens::At => {
                let index = text_of(kind, token).and_then(|name| self.index_of(&name_of(name)));
                self.seen = index.map_or(RecentTokens::Nothing, RecentTokens::Variable);
                index.filter(|&index| !is_in_set && (!defines || self.known[index].is_literal()))
            }
            _ if kind == TokenType::At.byte() => return self.seen = RecentTokens::At,
            RecentTokens::Variable(index) if is_in_set && token == b":=" => Some(index),
            _ => None,
        };
        if let Some(index) = assigned {
            self.known.remove(index);
            self.seen = RecentTokens::Nothing;
        }
    }
}
