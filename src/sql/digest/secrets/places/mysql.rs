//! Where MySQL's or MariaDB's grammar takes a word for a string.

use hashbrown::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::Statement;
use crate::error::{Error, Result};
use crate::sql::digest::copies::Copies;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::secrets::head::QueryStart;
use crate::sql::digest::secrets::quoted::has_two_dollars;
use crate::sql::digest::tokens::QueryTokens;

/// The names that a stored program has shown so far. As a value, such a name may be a variable.
#[derive(Default)]
pub(super) struct ProgramNames {
    is_in_program: bool,
    hashes: HashSet<u64>,
}

impl ProgramNames {
    pub fn forget(&mut self) {
        self.is_in_program = false;
        self.hashes.clear();
    }

    fn note(&mut self, s: &Statement<'_>, at: usize) -> Result<()> {
        if self.is_in_program && s.kind(at).is_name() {
            self.hashes.try_reserve(1).map_err(|_| Error::out_of_memory())?;
            self.hashes.insert(Self::hash(s, at));
        } else if s.kind(at) == Name {
            self.is_in_program =
                ["procedure", "function", "trigger", "declare"].iter().any(|word| s.is(at, word));
        }
        Ok(())
    }

    fn have(&self, s: &Statement<'_>, at: usize) -> bool {
        self.is_in_program && self.hashes.contains(&Self::hash(s, at))
    }

    fn hash(s: &Statement<'_>, at: usize) -> u64 {
        let name = &s.copies.in_lower_case()[s.tokens.all[at].place()];
        xxh3_64(name.strip_prefix(b"`").and_then(|name| name.strip_suffix(b"`")).unwrap_or(name))
    }
}

/// What a statement's words have shown it to be. In a stored program, several may nest.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Other,
    /// A `SET` statement.
    Settings,
    /// A statement with a `SET` clause, whose values may be columns.
    Change,
    /// `CREATE TABLE` or `ALTER TABLE`, before any query.
    Table,
}

impl Within {
    /// After a token in no parentheses.
    fn after(self, s: &Statement<'_>, at: usize) -> Self {
        match (self, s.kind(at)) {
            (Self::Other, Word) if s.is(at, "set") && !s.is_any(at - 1, "character char") => {
                Self::Settings
            }
            (Self::Other, Name)
                if s.is(at, "table") && s.is_any(at - 1, "create alter temporary replace") =>
            {
                Self::Table
            }
            (Self::Other, Name)
                if s.is(at, "update")
                    || s.is(at, "load")
                    || s.is(at, "signal")
                    || s.is(at, "resignal") =>
            {
                Self::Change
            }
            // These two are functions too.
            (Self::Other, Name)
                if s.is(at, "insert") || s.is(at, "replace") && !s.is(at - 1, "or") =>
            {
                if s.kind(at + 1) == Opener { self } else { Self::Change }
            }
            // `SET STATEMENT a = b FOR` and a trigger's `FOR EACH ROW` come before another statement.
            (Self::Settings, Clause) if s.is(at, "for") => Self::Other,
            (Self::Change, Clause) if s.is(at, "for") && s.is(at + 1, "each") => Self::Other,
            (Self::Table, Select) => Self::Other,
            _ => self,
        }
    }
}

#[inline(never)]
pub(super) fn hide(s: &mut Statement<'_>, variables: &mut ProgramNames) -> Result<()> {
    let (first, mut depth, mut within) = (s.numbers.start, 0, Within::Other);
    let is_plain = match s.head {
        // These two may have another statement before their semicolon.
        QueryStart::Plain => !s.is(first, "begin") && !s.is(first, "declare"),
        _ => s.is(first, "explain") || s.is(first, "analyze"),
    };
    if is_plain {
        return Ok(());
    }
    if s.is(first, "help") {
        s.hide_word(first + 1);
    }
    if s.copies.has(Copies::DOLLAR) && s.is(first, "create") {
        hide_misplaced_body(s);
    }
    if !s.tokens.have(Comparison) {
        return Ok(());
    }
    for at in s.numbers.clone() {
        let kind = s.kind(at);
        depth += kind.nesting();
        if depth == 0 {
            within = within.after(s, at);
        }
        if variables.is_in_program || within == Within::Other {
            variables.note(s, at)?;
        }
        if !matches!(kind, Comparison | Operator) || !matches!(s.query().text(at), b"=" | b":=") {
            continue;
        }
        match within {
            Within::Settings if depth == 0 && is_setting(s, at, variables) => {
                _ = s.hide_words(at + 1)
            }
            Within::Table if is_engines_option(s, at - 1, depth) => _ = s.hide_word(at + 1),
            Within::Other | Within::Change if is_sources_password(s, at - 1) => {
                _ = s.hide_word(at + 1)
            }
            _ => {}
        }
    }
    Ok(())
}

/// The lexer takes `$$` for a quote only after a routine's `LANGUAGE`. With that missing or late, as
/// PostgreSQL has it, the statement fails and its body would be logged.
fn hide_misplaced_body(s: &mut Statement<'_>) {
    let has_tag = |text: &[u8]| text.starts_with(b"$") && has_two_dollars(text);
    let mut header = s.numbers.clone().take_while(|&at| s.kind(at) != Select);
    if let Some(body) =
        header.find(|&at| s.kind(at - 1) == As && s.kind(at) == Name && has_tag(s.query().text(at)))
    {
        s.tokens.hide(body..s.tokens.numbers().end);
    }
}

/// Whether the words after this `=` are all of a system variable's value, and no expression.
fn is_setting(s: &Statement<'_>, equals: usize, variables: &ProgramNames) -> bool {
    let (query, mut name) = (s.query(), equals - 1);
    while query.text(name - 1) == b"." && name > s.numbers.start + 1 {
        name -= 2;
    }
    // A user variable such as `@a` takes any expression, and so does a trigger's `NEW.a`.
    let has_scope = query.text(name - 1) == b"@" && query.text(name - 2) == b"@"
        || s.is_any(name - 1, "global session local persist persist_only");
    if !has_scope && (!s.is_any(name - 1, "set , statement") || s.is(name, "new")) {
        return false;
    }
    let mut value = equals + 1..s.after_words(equals + 1);
    let is_whole =
        matches!(s.kind(value.end), Comma | Semicolon | Edge | Hidden) || s.is(value.end, "for");
    is_whole
        && match value.len() {
            1 => !variables.have(s, value.start),
            // With no scope it may be one statement of a stored program, such as `SET i = i+1`.
            _ => {
                has_scope && !variables.is_in_program
                    || value.any(|at| matches!(query.text(at), b":" | b"@"))
            }
        }
}

fn is_sources_password(s: &Statement<'_>, name: usize) -> bool {
    s.is(s.numbers.start, "change") && s.is_any(name, "master_password source_password")
}

/// MariaDB gives a storage engine any `name = word` whose name is not a keyword. In an expression,
/// a name would not follow an operand.
fn is_engines_option(s: &Statement<'_>, name: usize, depth: i32) -> bool {
    let before = s.kind(name - 1);
    // Nearly every table has these two, and a search of the keywords is slow.
    let is_keyword = || s.is(name, "engine") || s.is(name, "charset") || s.query().is_keyword(name);
    (before.ends_operand() && !s.is(name - 1, "binary") || before == Comma && depth == 0)
        && (s.kind(name) == Password || matches!(s.kind(name), Name | QuotedName) && !is_keyword())
}

/// To MySQL, `12e` and `0x` are names. At the end of a text they are the start of a number.
#[inline]
pub(super) fn hide_cut_number(query: &[u8], tokens: &mut QueryTokens) {
    let last = tokens.numbers().end - 1;
    let at = last - usize::from(tokens.all[last].kind == Sign);
    let is_digits = |digits: &[u8]| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    let is_cut = tokens.all[at].kind == Name
        && matches!(&query[tokens.all[at].place()], [digits @ .., b'e' | b'E' | b'x' | b'b'] if is_digits(digits));
    if is_cut {
        tokens.hide(at..last + 1);
        tokens.is_broken = true;
    }
}
