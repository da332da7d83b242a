//! PostgreSQL's `standard_conforming_strings` and `client_encoding`.

use super::clause::ClauseTokens;
use super::settings::Settings;
use super::{Connection, Server, Watched};
use crate::error::Result;
use crate::sql::dialect::Syntax;
use crate::sql::dialect::postgresql::{RULES, WITH_ESCAPES};
use crate::sql::mode::Mode;
use crate::sql::script::heads::{Heads, Then};
use crate::sql::token::TokenType;
use crate::sql::words::{is, is_any};

pub(in crate::sql) static STANDARD: Syntax = Syntax::with_masks(RULES);
static ESCAPING: Syntax = Syntax::with_masks(WITH_ESCAPES);

pub(in crate::sql) static SERVER: Server = Server {
    syntax: |mode| if mode.has(Mode::ESCAPES) { &ESCAPING } else { &STANDARD },
    heads: &HEADS,
    has_dollar_bodies: false,
    take_bare: Some(take_bare),
    watched: Watched::Words,
    wants,
    take,
    may_run_string: |mut tokens| tokens.take("do"),
    phrases: &[
        ("standard_conforming_strings", Mode::ESCAPES),
        ("standard-conforming-strings", Mode::ESCAPES),
        ("client_encoding", Mode::ENCODING),
        ("client-encoding", Mode::ENCODING),
        ("pgclientencoding", Mode::ENCODING),
        ("set names", Mode::ENCODING),
        ("reset all", SETTINGS),
    ],
};

pub(super) const SETTINGS: Mode = Mode::ESCAPES.with(Mode::ENCODING, Mode::ENCODING);

#[rustfmt::skip]
static HEADS: Heads = Heads::new(b":", &[
    (&["discard", "do", "begin", "start", "commit", "end", "rollback", "abort"], Then::Anything),
    (&["select", "update"], Then::Only(&["set_config", "pg_catalog", "pg_settings", "only"])),
    (&["set", "reset"], Then::Only(&["session", "local", "standard", "client", "names", "all", "u&"])),
    (&["alter", "prepare"], Then::Only(&["database", "role", "user", "system", "transaction"])),
]);

fn wants(count: usize, token: &[u8], mut earlier: ClauseTokens<'_>) -> bool {
    match count {
        0 => HEADS.has_word(token) || token == b":",
        1 if earlier.take("select") => is_any(token, "set_config pg_catalog"),
        // `pg_catalog` and `pg_settings` are that long, quoted or not.
        1 if earlier.take("update") => is(token, "only") || token.len() > 9,
        1 if earlier.take("alter") => is_any(token, "database role user system"),
        1 if earlier.take("prepare") => is(token, "transaction"),
        3 if earlier.take("select") && earlier.take("pg_catalog") => is(token, "set_config"),
        _ => true,
    }
}

fn take(connection: &mut Connection, mut tokens: ClauseTokens<'_>, is_last: bool) -> Result<bool> {
    let Connection { next: settings, calls, statement, .. } = connection;
    if tokens.take("begin start") {
        settings.begin();
    } else if tokens.take("commit end prepare") {
        end_transaction(settings, Settings::commit, tokens);
    } else if tokens.take("rollback abort") {
        end_transaction(settings, Settings::roll_back, tokens);
    } else if tokens.take("do") {
        settings.lose_track(statement.named);
    } else if tokens.take_symbol(":") {
        settings.set(settings.prepared, Mode::UNSURE);
    } else if tokens.take("update") {
        tokens.take("only");
        let mut table = tokens.take_name();
        if tokens.take_symbol(".") && table.is_some_and(|schema| is(schema, "pg_catalog")) {
            table = tokens.take_name();
        }
        if table.is_some_and(|table| is(table, "pg_settings")) {
            let has_name =
                tokens.skip_through("where") && tokens.take("name") && tokens.take_symbol("=");
            let name = tokens.take_string().filter(|_| has_name && is_last && tokens.is_at_end());
            let named = name.map_or(SETTINGS, |name| setting_named(name).unwrap_or_default());
            settings.set(named, Mode::UNSURE);
        }
    } else if tokens.take("alter") {
        alter_default(settings, tokens);
    } else if tokens.take("select") {
        // Any other form of the call leaves its setting unsure.
        if is_last && let Some((setting, value, is_local)) = lone_call(tokens) {
            calls.changed = Mode::DEFAULT;
            assign(settings, setting, value, is_local);
        }
    } else if let Some((setting, value, is_local)) = assignment(settings.start, tokens) {
        assign(settings, setting, value, is_local);
    }
    Ok(false)
}

fn take_bare(settings: &mut Settings, text: &[u8]) -> bool {
    let starts_with = |start: &str| text.get(..start.len()).is_some_and(|text| is(text, start));
    match () {
        _ if starts_with("begin;") => settings.begin(),
        _ if starts_with("commit;") || starts_with("end;") => settings.commit(),
        _ if starts_with("rollback;") => settings.roll_back(),
        _ => return false,
    }
    true
}

fn end_transaction(settings: &mut Settings, end: fn(&mut Settings), mut tokens: ClauseTokens<'_>) {
    tokens.take("work transaction");
    if tokens.take("to") {
        settings.roll_back_to_savepoint();
    } else if !tokens.take("prepared as") {
        // Those words are for another transaction, or for a statement that is named `transaction`.
        end(settings);
        if tokens.take("and") && tokens.take("chain") {
            settings.begin();
        }
    }
}

fn assign(settings: &mut Settings, setting: Mode, value: Mode, is_local: bool) {
    if is_local { settings.set_local(setting, value) } else { settings.set(setting, value) }
}

/// For the default of a database, a role or the server, which a later connection may have or not.
fn alter_default(settings: &mut Settings, mut tokens: ClauseTokens<'_>) {
    let is_system = tokens.take("system");
    while !{ tokens }.take("set reset") && tokens.take_any().is_some() {}
    if let Some((setting, value, _)) = assignment(Mode::DEFAULT, tokens) {
        settings.may_start_with(setting, value);
        // A reload gives it to this connection too.
        if is_system {
            settings.set(setting, settings.mode.or_else(value));
        }
    }
}

/// For `SET`, `RESET` and `DISCARD`: the settings that change, their value, and whether that is only
/// for the transaction.
fn assignment(default: Mode, mut tokens: ClauseTokens<'_>) -> Option<(Mode, Mode, bool)> {
    let is_reset = tokens.take("reset discard");
    if is_reset && tokens.take("all") {
        return Some((SETTINGS, default, false));
    }
    let is_local =
        !is_reset && tokens.take("set") && !tokens.take("session") && tokens.take("local");
    // One of psql's variables may name any setting, and so may a name with escapes.
    if tokens.take_symbol(":") || tokens.take_kind(TokenType::UdquoteId).is_some() {
        return Some((SETTINGS, Mode::UNSURE, false));
    }
    let name = tokens.take_name()?;
    let setting = if is(name, "names") { Mode::ENCODING } else { setting_named(name)? };
    _ = tokens.take("to") || tokens.take_symbol("=");
    let is_default = tokens.take("default") || tokens.is_at_end();
    let value = if is_default { default } else { value(setting, &mut tokens) };
    Some((setting, if tokens.is_at_end() { value } else { Mode::UNSURE }, is_local))
}

/// As `assignment`, for what follows the `SELECT` of `SELECT set_config('name', 'value', false)`.
fn lone_call(mut tokens: ClauseTokens<'_>) -> Option<(Mode, Mode, bool)> {
    _ = tokens.take("pg_catalog") && tokens.take_symbol(".");
    (tokens.take("set_config") && tokens.take_symbol("(")).then_some(())?;
    let setting = setting_named(tokens.take_string()?)?;
    let value = tokens.take_symbol(",").then(|| value(setting, &mut tokens))?;
    let is_local = tokens.take_symbol(",").then(|| truth(tokens.take_text()?))??;
    (tokens.take_symbol(")") && tokens.is_at_end()).then_some((setting, value, is_local))
}

pub(super) fn setting_named(name: &[u8]) -> Option<Mode> {
    match name {
        _ if is(name, "standard_conforming_strings") => Some(Mode::ESCAPES),
        _ if is(name, "client_encoding") => Some(Mode::ENCODING),
        _ => None,
    }
}

fn value(setting: Mode, tokens: &mut ClauseTokens<'_>) -> Mode {
    match tokens.take_text() {
        Some(name) if setting == Mode::ENCODING => Mode::of_encoding(name),
        text => match text.and_then(truth) {
            Some(true) => Mode::DEFAULT,
            Some(false) => Mode::BACKSLASH_ESCAPES,
            None => Mode::UNSURE,
        },
    }
}

fn truth(text: &[u8]) -> Option<bool> {
    let is_true = is_any(text, "on true tru tr t yes ye y 1");
    let is_false = is_any(text, "off of false fals fal fa f no n 0");
    (is_true || is_false).then_some(is_true)
}
