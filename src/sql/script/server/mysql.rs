//! MySQL's and MariaDB's `sql_mode` and `character_set_client`.
//!
//! A value is a `Mode`, which says what it would mean as either of those.

use super::clause::ClauseTokens;
use super::settings::Settings;
use super::variables::{Name, name_of};
use super::{Connection, Server, Watched};
use crate::error::Result;
use crate::sql::dialect::Syntax;
use crate::sql::dialect::mysql::{ANSI_QUOTES, ANSI_WITHOUT_ESCAPES, RULES, WITHOUT_ESCAPES};
use crate::sql::mode::Mode;
use crate::sql::script::heads::{Heads, Then};
use crate::sql::token::TokenType;
use crate::sql::words::{is, is_any};

pub(in crate::sql) static SYNTAXES: [Syntax; 4] = [
    Syntax::with_masks(RULES),
    Syntax::with_masks(WITHOUT_ESCAPES),
    Syntax::with_masks(ANSI_QUOTES),
    Syntax::with_masks(ANSI_WITHOUT_ESCAPES),
];

pub(in crate::sql) static SERVER: Server = Server {
    syntax: |mode| {
        &SYNTAXES[usize::from(mode.has(Mode::NO_BACKSLASH_ESCAPES))
            + 2 * usize::from(mode.has(Mode::ANSI_QUOTES))]
    },
    heads: &HEADS,
    has_dollar_bodies: true,
    take_bare: None,
    watched: Watched::Nothing,
    wants: |count, token, _| {
        count > 0 || is(token, "set") || is(token, "prepare") || is(token, "execute")
    },
    take,
    may_run_string: |mut tokens| {
        tokens.take("set");
        tokens.take_symbol("@") && !tokens.take_symbol("@")
            || tokens.skip_through("prepare execute")
    },
    phrases: &[
        ("sql_mode", SQL_MODE),
        ("character_set_client", Mode::ENCODING),
        ("set names", Mode::ENCODING),
        ("set char", Mode::ENCODING),
    ],
};

const SQL_MODE: Mode = Mode::ESCAPES.with(Mode::QUOTES, Mode::QUOTES);
const FLAGS: [&[u8]; 2] = [b"NO_BACKSLASH_ESCAPES", b"ANSI_QUOTES"];
const DEEPEST_CALL: u32 = 16;

/// What a `SET`'s next assignment is for. A word that says so holds for the later ones too.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Scope {
    #[default]
    Session,
    Global,
    /// MariaDB's `SET STATEMENT`, up to its `FOR`.
    Statement,
}

/// A stored program is claimed too, since a `SET` in its body changes nothing now.
#[rustfmt::skip]
static HEADS: Heads = Heads::new(b"", &[
    (&["prepare", "execute", "begin", "if", "case", "loop", "while", "repeat", "for"], Then::Anything),
    (&["create", "alter"], Then::AnythingBut(&[" table ", " index ", " unique "])),
    // Drivers send these around each transaction.
    (&["set"], Then::AnythingBut(&[" autocommit = 0;", " autocommit = 1;"])),
]);

/// Whether every server runs the code after a conditional comment's marker. MariaDB skips MySQL's
/// versions from 5.7 on, and MySQL skips all of MariaDB's.
pub(in crate::sql) fn is_run_everywhere(marker: &[u8]) -> bool {
    marker.strip_prefix(b"/*!").is_some_and(|version| version.len() <= 5 && version < b"50700")
}

fn take(connection: &mut Connection, mut tokens: ClauseTokens<'_>, _is_last: bool) -> Result<bool> {
    let Connection { next, variables, statement, .. } = connection;
    next.prepared = next.prepared | statement.named;
    if tokens.take("set") && tokens.take("statement") || statement.scope == Scope::Statement {
        statement.scope = Scope::Statement;
        variables.forget_all();
        if !tokens.skip_through("for") {
            return Ok(true);
        } else if !({ tokens }.take("execute") || tokens.take("set")) {
            return Ok(false);
        }
        (statement.scope, statement.hides_values) = (Scope::Session, true);
    }
    if tokens.take("execute") {
        next.lose_track(next.prepared);
        variables.forget_literals();
    } else if tokens.take("persist_only") {
        statement.hides_values = true;
    } else if tokens.take("global persist") {
        statement.scope = Scope::Global;
    } else if tokens.take("session local") {
        statement.scope = Scope::Session;
    }
    let Some((target, value)) = assignment(connection, tokens) else { return Ok(true) };
    let value = value.filter(|_| !connection.statement.hides_values).unwrap_or(Mode::UNSURE);
    let next = &mut connection.next;
    match target {
        // The word that gives the scope may be hidden too.
        VariableReference::Session(held) | VariableReference::Global(held)
            if connection.statement.hides_values =>
        {
            next.lose_track(held);
        }
        VariableReference::Session(held) => next.set(held, value),
        // A client chooses its own encoding when it connects.
        VariableReference::Global(Mode::ENCODING) => next.may_start_with(Mode::ENCODING, value),
        VariableReference::Global(held) => next.start = next.start.with(held, value),
        VariableReference::User(name) => connection.variables.assign(name, value)?,
    }
    Ok(true)
}

/// What is assigned, and its value if that is understood.
fn assignment(
    connection: &Connection,
    mut tokens: ClauseTokens<'_>,
) -> Option<(VariableReference, Option<Mode>)> {
    if tokens.take("names charset") || tokens.take("character char") && tokens.take("set") {
        let encoding = if tokens.take("default") {
            Some(global_mode(&connection.sent))
        } else {
            tokens.take_text().map(Mode::of_encoding)
        };
        return Some((VariableReference::Session(Mode::ENCODING), encoding));
    }
    let target = variable(&mut tokens, connection.statement.scope == Scope::Global)?;
    if let VariableReference::Session(Mode::DEFAULT) | VariableReference::Global(Mode::DEFAULT) =
        target
    {
        return None;
    }
    (tokens.take_symbol("=") || tokens.take_symbol(":=")).then_some(())?;
    if matches!(target, VariableReference::Global(_)) && tokens.take("default") {
        return Some((target, Some(Mode::DEFAULT)));
    }
    Some((target, expression(connection, &mut tokens, 0).filter(|_| tokens.is_at_end())))
}

/// An encoding that the connection started with may be only its client's.
fn global_mode(settings: &Settings) -> Mode {
    settings.start.or_else(settings.start.with(Mode::ENCODING, Mode::DEFAULT))
}

/// The settings that a system variable holds.
fn held_by(name: &[u8]) -> Mode {
    match name {
        _ if is(name, "sql_mode") => SQL_MODE,
        _ if is(name, "character_set_client") => Mode::ENCODING,
        _ => Mode::DEFAULT,
    }
}

/// The settings that a statement with this token may change.
pub(super) fn settings_named_by(token: &[u8]) -> Mode {
    match token {
        _ if is(token, "execute") => SQL_MODE | Mode::ENCODING,
        _ if is_any(token, "names charset character") => Mode::ENCODING,
        _ => held_by(token),
    }
}

enum VariableReference {
    User(Name),
    /// The settings that it holds, which may be none.
    Session(Mode),
    Global(Mode),
}

fn variable(tokens: &mut ClauseTokens<'_>, mut is_global: bool) -> Option<VariableReference> {
    if tokens.take_symbol("@") {
        if !tokens.take_symbol("@") {
            return Some(VariableReference::User(name_of(tokens.take_text()?)));
        }
        is_global = tokens.take("global persist");
        tokens.take("session local");
        tokens.take_symbol(".");
    }
    let held = held_by(tokens.take_text()?);
    Some(if is_global { VariableReference::Global(held) } else { VariableReference::Session(held) })
}

/// `None` for one that is not understood.
fn expression(connection: &Connection, tokens: &mut ClauseTokens<'_>, depth: u32) -> Option<Mode> {
    (depth < DEEPEST_CALL).then_some(())?;
    let (kind, first) = { *tokens }.take_any()?;
    if kind == TokenType::At.byte() {
        return Some(match variable(tokens, false)? {
            VariableReference::Session(held) => Mode::UNSURE.with(held, connection.sent.mode),
            VariableReference::Global(held) => {
                Mode::UNSURE.with(held, global_mode(&connection.sent))
            }
            VariableReference::User(name) => connection.variables.value(&name),
        });
    }
    if tokens.take_symbol("(") {
        tokens.take("select");
        return expression(connection, tokens, depth + 1).filter(|_| tokens.take_symbol(")"));
    }
    if tokens.take("default") {
        // An earlier assignment of the same statement counts here.
        return Some(global_mode(&connection.next));
    } else if tokens.take("null") {
        return None;
    }
    // A string may have its character set before it, and a function its schema.
    if first.starts_with(b"_") || is(first, "sys") {
        tokens.take_any();
        tokens.take_symbol(".");
    }
    let text = tokens.take_text()?;
    match () {
        _ if tokens.take_symbol("(") => {
            call(connection, text, tokens, depth + 1).filter(|_| tokens.take_symbol(")"))
        }
        _ if kind == TokenType::Integer.byte() => {
            Some(of_number(str::from_utf8(text).ok()?.parse().ok()?))
        }
        _ => Some(of_list(text)? | Mode::of_encoding(text)),
    }
}

fn call(
    connection: &Connection,
    function: &[u8],
    tokens: &mut ClauseTokens<'_>,
    depth: u32,
) -> Option<Mode> {
    let argument = |tokens: &mut ClauseTokens<'_>| expression(connection, tokens, depth);
    let mut value = argument(tokens)?;
    if is_any(function, "concat concat_ws list_add") {
        while tokens.take_symbol(",") {
            value = joined(value, argument(tokens)?);
        }
    } else if is_any(function, "ifnull coalesce nullif") {
        // A value that is known is not NULL, and `NULLIF` only ever drops an empty list.
        let is_harmless = tokens.take_symbol(",")
            && (tokens.take_symbol("''") || !is(function, "nullif") && argument(tokens).is_some());
        return is_harmless.then_some(value);
    } else if is_any(function, "replace list_drop") && tokens.take_symbol(",") {
        value = without(value, tokens.take_text()?)?;
        if tokens.take_symbol(",") {
            value = value.or_else(joined(value, argument(tokens)?));
        }
    } else {
        return None;
    }
    Some(value.with(Mode::ENCODING, Mode::UNSURE))
}

/// A flag that either list surely has is surely on.
fn joined(a: Mode, b: Mode) -> Mode {
    let mut both = a | b;
    if both.has(Mode::NO_BACKSLASH_ESCAPES) {
        both = both.with(Mode::UNSURE_ESCAPES, Mode::DEFAULT);
    }
    if both.has(Mode::ANSI_QUOTES) && both.has(Mode::UNSURE_QUOTES) {
        both = both.with(Mode::QUOTES, Mode::ANSI_QUOTES | Mode::COMBINATION);
    }
    both
}

fn without(list: Mode, removed: &[u8]) -> Option<Mode> {
    let mut words = removed.split(|&byte| byte == b',').filter(|word| !word.is_empty());
    let (word, next) = (words.next().unwrap_or_default(), words.next());
    match () {
        _ if next.is_some() => (of_list(removed)? == Mode::DEFAULT).then_some(list),
        // The comma beside a flag may not be in the list.
        _ if word != removed && FLAGS.contains(&word) => Some(list.or_else(without(list, word)?)),
        _ if word == FLAGS[0] => Some(list.with(Mode::ESCAPES, Mode::DEFAULT)),
        _ if word == FLAGS[1] && list.has(Mode::COMBINATION | Mode::UNSURE_QUOTES) => {
            Some(list.with(Mode::QUOTES, Mode::UNSURE))
        }
        _ if word == FLAGS[1] => Some(list.with(Mode::QUOTES, Mode::DEFAULT)),
        _ => (of_list(word)? == Mode::DEFAULT).then_some(list),
    }
}

/// `None` if a word is only part of a flag, which another string may complete.
fn of_list(list: &[u8]) -> Option<Mode> {
    list.split(|&byte| byte == b',').map(<[u8]>::trim_ascii).try_fold(
        Mode::DEFAULT,
        |mode, word| {
            let is_in =
                |flag: &&[u8]| flag.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word));
            Some(
                mode | match word {
                    _ if word.eq_ignore_ascii_case(FLAGS[0]) => Mode::NO_BACKSLASH_ESCAPES,
                    _ if word.eq_ignore_ascii_case(FLAGS[1]) => Mode::ANSI_QUOTES,
                    _ if is_any(word, "ansi db2 maxdb mssql oracle postgresql") => {
                        Mode::ANSI_QUOTES | Mode::COMBINATION
                    }
                    [_, ..] if FLAGS.iter().any(is_in) => return None,
                    _ => Mode::DEFAULT,
                },
            )
        },
    )
}

/// A binary log gives modes by their bits, and an encoding by one of its collations.
fn of_number(number: u64) -> Mode {
    const COMBINATIONS: u64 = 1 << 18 | 0b11111 << 8;
    let if_any = |bits: u64, mode| if number & bits == 0 { Mode::DEFAULT } else { mode };
    // MariaDB's collations without padding are 1024 further on.
    let encoding = match if (1024..1280).contains(&number) { number - 1024 } else { number } {
        13 | 88 | 95 | 96 => Mode::SJIS,
        1 | 84 => Mode::BIG5,
        28 | 87 | 248..=250 => Mode::GBK,
        _ => Mode::DEFAULT,
    };
    encoding
        | if_any(1 << 20, Mode::NO_BACKSLASH_ESCAPES)
        | if_any(1 << 2, Mode::ANSI_QUOTES)
        | if_any(COMBINATIONS, Mode::ANSI_QUOTES | Mode::COMBINATION)
}
