//! Where MySQL's or MariaDB's grammar takes a word for a string.

use hashbrown::HashSet;

use super::Statement;
use crate::error::{Error, Result};
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::secrets::head::QueryStart;
use crate::sql::digest::secrets::quoted::has_two_dollars;
use crate::sql::digest::token::QueryToken;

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

    fn note(&mut self, token: QueryToken<'_>) -> Result<()> {
        if self.is_in_program && token.kind().is_name() {
            self.hashes.try_reserve(1).map_err(|_| Error::out_of_memory())?;
            self.hashes.insert(Self::hash(token));
        } else if !self.is_in_program && token.rough_kind() == Name {
            self.is_in_program = token.is("procedure")
                || token.is("function")
                || token.is("trigger")
                || token.is("declare");
        }
        Ok(())
    }

    fn have(&self, token: QueryToken<'_>) -> bool {
        self.is_in_program && self.hashes.contains(&Self::hash(token))
    }

    /// Of the name in lower case, with no backticks.
    fn hash(token: QueryToken<'_>) -> u64 {
        let name = token.text();
        let name = name.strip_prefix(b"`").and_then(|name| name.strip_suffix(b"`")).unwrap_or(name);
        name.chunks(32).fold(0, |seed, part| {
            let mut lower = [0; 32];
            lower[..part.len()].copy_from_slice(part);
            lower.make_ascii_lowercase();
            xxhash_rust::xxh3::xxh3_64(&lower) ^ u64::rotate_left(seed, 1)
        })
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
    /// After a word in no parentheses.
    fn after(self, word: QueryToken<'_>) -> Self {
        match self {
            Self::Other if word.is("set") && !word.previous().is_any("character char") => {
                Self::Settings
            }
            Self::Other
                if word.is("table") && word.previous().is_any("create alter temporary replace") =>
            {
                Self::Table
            }
            Self::Other
                if word.is("update")
                    || word.is("load")
                    || word.is("signal")
                    || word.is("resignal") =>
            {
                Self::Change
            }
            // These two are functions too.
            Self::Other if word.is("insert") || word.is("replace") && !word.previous().is("or") => {
                if word.next().is_a(Opener) {
                    self
                } else {
                    Self::Change
                }
            }
            // `SET STATEMENT a = b FOR` and a trigger's `FOR EACH ROW` come before another statement.
            Self::Settings if word.is("for") => Self::Other,
            Self::Change if word.is("for") && word.next().is("each") => Self::Other,
            Self::Table if word.is("select") => Self::Other,
            _ => self,
        }
    }
}

#[inline(never)]
pub(super) fn hide(statement: &Statement<'_>, variables: &mut ProgramNames) -> Result<()> {
    let (first, mut depth, mut within) = (statement.first, 0, Within::Other);
    let is_plain = match statement.head {
        // These two may have another statement before their semicolon.
        QueryStart::Plain => !first.is("begin") && !first.is("declare"),
        _ => first.is("explain") || first.is("analyze"),
    };
    if is_plain {
        return Ok(());
    }
    if first.is("help") {
        statement.hide_word(first.next());
    }
    if statement.query.findings.bytes.dollar_or_hash && first.is("create") {
        hide_misplaced_body(statement);
    }
    if !statement.has_word_after_equals {
        return Ok(());
    }
    let changes_source = first.is("change");
    for token in statement.tokens() {
        let kind = token.rough_kind();
        depth += kind.nesting();
        if depth == 0 && kind == Name {
            within = within.after(token);
        }
        if variables.is_in_program || within == Within::Other {
            variables.note(token)?;
        }
        if !matches!(kind, Comparison | Operator) || !matches!(token.text(), b"=" | b":=") {
            continue;
        }
        let (name, value) = (token.previous(), token.next());
        // Most values are literals, and are hidden anyway.
        if matches!(value.rough_kind(), Integer | Number | Text | Parameter) {
            continue;
        }
        match within {
            Within::Settings if depth == 0 && is_setting(statement, name, value, variables) => {
                statement.hide_words(value);
            }
            Within::Table if is_engines_option(name, depth) => _ = statement.hide_word(value),
            Within::Other | Within::Change
                if changes_source && name.is_any("master_password source_password") =>
            {
                statement.hide_word(value);
            }
            _ => {}
        }
    }
    Ok(())
}

/// The lexer takes `$$` for a quote only after a routine's `LANGUAGE`. With that missing or late, as
/// PostgreSQL has it, the statement fails and its body would be logged.
fn hide_misplaced_body(statement: &Statement<'_>) {
    let has_tag = |text: &[u8]| text.starts_with(b"$") && has_two_dollars(text);
    let mut header = statement.tokens().take_while(|token| !token.is_a(Select));
    if let Some(body) =
        header.find(|token| has_tag(token.text()) && token.is_a(Name) && token.previous().is_a(As))
    {
        body.hide_until(statement.query.edge());
    }
}

/// Whether the words from `value` on are all of a system variable's value, and no expression. `name` is
/// the token before the `=`.
fn is_setting<'a>(
    statement: &Statement<'a>,
    mut name: QueryToken<'a>,
    value: QueryToken<'a>,
    variables: &ProgramNames,
) -> bool {
    while name.previous().text() == b"." && name.previous() > statement.first {
        name = name.back(2);
    }
    // A user variable such as `@a` takes any expression, and so does a trigger's `NEW.a`.
    let before = name.previous();
    let has_scope = before.text() == b"@" && before.previous().text() == b"@"
        || before.is_any("global session local persist persist_only");
    if !has_scope && (!before.is_any("set , statement") || name.is("new")) {
        return false;
    }
    let end = statement.after_words(value);
    let is_whole = matches!(end.rough_kind(), Comma | Semicolon | Edge | Hidden) || end.is("for");
    is_whole
        && match value.next() == end {
            true => !variables.have(value),
            // With no scope it may be one statement of a stored program, such as `SET i = i+1`.
            false => {
                has_scope && !variables.is_in_program
                    || value.until(end).any(|token| matches!(token.text(), b":" | b"@"))
            }
        }
}

/// MariaDB gives a storage engine any `name = word` whose name is not a keyword. In an expression,
/// a name would not follow an operand.
fn is_engines_option(name: QueryToken<'_>, depth: i32) -> bool {
    let before = name.previous();
    // Nearly every table has these two, and a search of the keywords is slow.
    let is_keyword = || name.is("engine") || name.is("charset") || name.is_keyword();
    (before.kind().ends_operand() && !before.is("binary") || before.is_a(Comma) && depth == 0)
        && (name.is_a(Password) || matches!(name.kind(), Name | QuotedName) && !is_keyword())
}

/// To MySQL, `12e` and `0x` are names. At the end of a text they are the start of a number. True if it
/// has hidden one.
#[inline(always)]
pub(super) fn hide_cut_number(last: QueryToken<'_>) -> bool {
    let name = if last.is_a(Sign) { last.previous() } else { last };
    let is_digits = |digits: &[u8]| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    let is_cut = name.rough_kind() == Name
        && matches!(name.text(), [digits @ .., b'e' | b'E' | b'x' | b'b'] if is_digits(digits));
    if is_cut {
        name.hide_until(last.query.edge());
    }
    is_cut
}
