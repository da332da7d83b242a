//! MySQL's and MariaDB's `sql_mode` and `character_set_client`.
//!
//! A value is a `Mode`, which says what it would mean as either of those.

use super::clause::Tokens;
use super::{Server, Settings};
use crate::sql::dialect::Syntax;
use crate::sql::dialect::mysql::{ANSI_QUOTES, ANSI_WITHOUT_ESCAPES, RULES, WITHOUT_ESCAPES};
use crate::sql::mode::Mode;
use crate::sql::token::TokenType;
use crate::sql::words::{Prefixes, has_second, is, is_any};

pub(in crate::sql) static SYNTAXES: [Syntax; 4] = [
    Syntax::with_masks(RULES),
    Syntax::with_masks(WITHOUT_ESCAPES),
    Syntax::with_masks(ANSI_QUOTES),
    Syntax::with_masks(ANSI_WITHOUT_ESCAPES),
];

pub(in crate::sql) static SERVER: Server = Server {
    modes: SQL_MODE
        .with(Mode::BACKSLASH_ESCAPES, Mode::DEFAULT)
        .with(Mode::ENCODING, Mode::ENCODING),
    syntax: |mode| {
        &SYNTAXES[usize::from(mode.has(Mode::NO_BACKSLASH_ESCAPES))
            + 2 * usize::from(mode.has(Mode::ANSI_QUOTES))]
    },
    may_claim,
    // Only a routine's header shows that `$$` opens a string.
    may_claim_alone: Some(|text| {
        PREFIXES.may_start(text) && text.iter().fold(false, |any, &byte| any | (byte == b'$'))
    }),
    wants: |count, token, _| count > 0 || is(token, "set"),
    take,
};

pub(in crate::sql) const SQL_MODE: Mode = Mode::ESCAPES.with(Mode::QUOTES, Mode::QUOTES);
const FLAGS: [&[u8]; 2] = [b"NO_BACKSLASH_ESCAPES", b"ANSI_QUOTES"];
const DEEPEST_CALL: u32 = 16;
const MOST_VARIABLES: usize = 64;

/// In lower case, and cut to the server's limit.
type Name = [u8; 64];

/// The user's variables whose values are known, the oldest first.
#[derive(Default)]
pub(super) struct Variables {
    known: Vec<(Name, Mode)>,
    /// `GLOBAL` holds for the later assignments of its statement too.
    is_global: bool,
}

impl Variables {
    pub fn emptied(mut self) -> Self {
        self.known.clear();
        Self { is_global: false, ..self }
    }
}

const PREFIXES: Prefixes<10> = Prefixes::of(&[
    "set", "create", "alter", "begin", "if", "case", "loop", "while", "repeat", "for",
]);

/// A stored program is claimed too, since a `SET` in its body changes nothing now.
fn may_claim(text: &[u8]) -> bool {
    PREFIXES.may_start(text) && (text[0] | 0x20 > b'c' || !has_second(text, "table index unique"))
}

fn take(settings: &mut Settings, mut tokens: Tokens<'_>, is_first: bool) -> bool {
    if is_first {
        tokens.take("set");
        settings.variables.is_global = false;
        if tokens.take("statement") {
            return false;
        }
    }
    let is_global = tokens.take("global persist persist_only");
    if is_global || tokens.take("session local") {
        settings.variables.is_global = is_global;
    }
    if tokens.take("names charset") || tokens.take("character char") && tokens.take("set") {
        let encoding = if tokens.take("default") {
            Some(settings.start)
        } else {
            tokens.take_text().map(Mode::of_encoding)
        };
        settings.next = settings.next.with(Mode::ENCODING, encoding.unwrap_or(Mode::UNSURE));
    } else if let Some(target) = variable(&mut tokens, settings.variables.is_global)
        && (tokens.take_symbol("=") || tokens.take_symbol(":="))
    {
        let value = expression(settings, &mut tokens, 0).filter(|_| tokens.is_at_end());
        assign(settings, target, value.unwrap_or(Mode::UNSURE));
    }
    true
}

enum Variable {
    User(Name),
    /// The settings that it holds, which may be none.
    Session(Mode),
    Global(Mode),
}

fn variable(tokens: &mut Tokens<'_>, mut is_global: bool) -> Option<Variable> {
    if tokens.take_symbol("@") {
        if !tokens.take_symbol("@") {
            let mut name = [0; _];
            name.iter_mut()
                .zip(tokens.take_text()?)
                .for_each(|(kept, byte)| *kept = byte.to_ascii_lowercase());
            return Some(Variable::User(name));
        }
        is_global = tokens.take("global persist persist_only");
        tokens.take("session local");
        tokens.take_symbol(".");
    }
    let held = match tokens.take_text()? {
        name if is(name, "sql_mode") => SQL_MODE,
        name if is(name, "character_set_client") => Mode::ENCODING,
        _ => Mode::DEFAULT,
    };
    Some(if is_global { Variable::Global(held) } else { Variable::Session(held) })
}

fn assign(settings: &mut Settings, target: Variable, value: Mode) {
    match target {
        Variable::Session(held) => settings.next = settings.next.with(held, value),
        Variable::Global(held) => settings.start = settings.start.with(held, value),
        Variable::User(name) => {
            let known = &mut settings.variables.known;
            known.retain(|variable| variable.0 != name);
            if value != Mode::UNSURE && known.try_reserve(1).is_ok() {
                known.drain(..known.len().saturating_sub(MOST_VARIABLES - 1));
                known.push((name, value));
            }
        }
    }
}

/// `None` for one that is not understood.
fn expression(settings: &Settings, tokens: &mut Tokens<'_>, depth: u32) -> Option<Mode> {
    (depth < DEEPEST_CALL).then_some(())?;
    let (kind, first) = { *tokens }.take_any()?;
    if kind == TokenType::At.byte() {
        return Some(match variable(tokens, false)? {
            Variable::Session(held) => Mode::UNSURE.with(held, settings.mode),
            Variable::Global(held) => Mode::UNSURE.with(held, settings.start),
            Variable::User(name) => settings
                .variables
                .known
                .iter()
                .find(|known| known.0 == name)
                .map_or(Mode::UNSURE, |known| known.1),
        });
    }
    if tokens.take_symbol("(") {
        tokens.take("select");
        return expression(settings, tokens, depth + 1).filter(|_| tokens.take_symbol(")"));
    }
    if tokens.take("default") {
        return Some(settings.start);
    }
    // A string may have its character set before it, and a function its schema.
    if first.starts_with(b"_") || is(first, "sys") {
        tokens.take_any();
        tokens.take_symbol(".");
    }
    let text = tokens.take_text()?;
    match () {
        _ if tokens.take_symbol("(") => {
            call(settings, text, tokens, depth + 1).filter(|_| tokens.take_symbol(")"))
        }
        _ if kind == TokenType::Integer.byte() => {
            Some(of_number(str::from_utf8(text).ok()?.parse().ok()?))
        }
        _ => Some(of_list(text)? | Mode::of_encoding(text)),
    }
}

fn call(settings: &Settings, function: &[u8], tokens: &mut Tokens<'_>, depth: u32) -> Option<Mode> {
    let argument = |tokens: &mut Tokens<'_>| expression(settings, tokens, depth);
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
    let flags = [
        (Mode::NO_BACKSLASH_ESCAPES, Mode::UNSURE_ESCAPES),
        (Mode::ANSI_QUOTES, Mode::UNSURE_QUOTES),
    ];
    flags.into_iter().fold(a | b, |both, (flag, unsure)| {
        if both.has(flag) { both.with(unsure, Mode::DEFAULT) } else { both }
    })
}

fn without(list: Mode, removed: &[u8]) -> Option<Mode> {
    let mut words = removed.split(|&byte| byte == b',').filter(|word| !word.is_empty());
    let (word, next) = (words.next().unwrap_or_default(), words.next());
    match () {
        _ if next.is_some() => (of_list(removed)? == Mode::DEFAULT).then_some(list),
        _ if word == FLAGS[0] => Some(list.with(Mode::ESCAPES, Mode::DEFAULT)),
        _ if word == FLAGS[1] && list.has(Mode::COMBINATION) => Some(list),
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
