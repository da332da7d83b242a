//! PostgreSQL's `standard_conforming_strings` and `client_encoding`.

use super::clause::Tokens;
use super::{Server, Settings};
use crate::arch::swar::in_words8;
use crate::sql::dialect::Syntax;
use crate::sql::dialect::postgresql::{RULES, WITH_ESCAPES};
use crate::sql::mode::Mode;
use crate::sql::plain::Reader;
use crate::sql::words::{Prefixes, is, is_any};

pub(in crate::sql) static STANDARD: Syntax = Syntax::with_masks(RULES);
static ESCAPING: Syntax = Syntax::with_masks(WITH_ESCAPES);

pub(in crate::sql) static SERVER: Server = Server {
    modes: Mode::BACKSLASH_ESCAPES
        .with(Mode::ENCODING, Mode::ENCODING)
        .with(Mode::UNSURE_ESCAPES, Mode::UNSURE),
    syntax: |mode| if mode.has(Mode::ESCAPES) { &ESCAPING } else { &STANDARD },
    may_claim,
    may_claim_alone: None,
    wants,
    take,
};

const FIRST_WORDS: [&str; 10] =
    ["select", "set", "reset", "discard", "begin", "start", "commit", "end", "rollback", "abort"];

/// A rollback undoes `SET`, and any end of a transaction undoes `SET LOCAL`.
#[derive(Default)]
pub(super) struct Transaction {
    /// The mode at its start, if one has begun.
    before: Option<Mode>,
    /// The mode without what is local, if anything is.
    lasting: Option<Mode>,
}

fn may_claim(text: &[u8]) -> bool {
    const PREFIXES: Prefixes<10> = Prefixes::of(&FIRST_WORDS);
    let is_usual_query = matches!(text, [b's' | b'S', _, b'l' | b'L', _, _, _, b' ', next, ..] if !b" \t\n\r\x0B\x0C-/\"sSpP".contains(next));
    if is_usual_query || !PREFIXES.may_start(text) {
        return false;
    }
    // Most are let go here, by the start of their second word.
    const AFTER_SELECT: Prefixes<2> = Prefixes::of(&["set_config", "pg"]);
    const AFTER_SET: Prefixes<6> =
        Prefixes::of(&["session", "local", "standard", "client", "names", "all"]);
    let (first, rest) = text.split_at(Reader::new(text).leap(0, in_words8));
    match rest.trim_ascii_start() {
        _ if rest.len() < 8 => true,
        [b'-' | b'/' | b'"' | 0x0B, ..] => true,
        second if is(first, "select") => AFTER_SELECT.may_start(second),
        second if is(first, "set") || is(first, "reset") => AFTER_SET.may_start(second),
        _ => true,
    }
}

fn wants(count: usize, token: &[u8], mut earlier: Tokens<'_>) -> bool {
    match count {
        0 => FIRST_WORDS.iter().any(|word| is(token, word)),
        _ if !earlier.take("select") => true,
        1 => is_any(token, "set_config pg_catalog"),
        3 if earlier.take("pg_catalog") => is(token, "set_config"),
        _ => true,
    }
}

fn take(settings: &mut Settings, mut tokens: Tokens<'_>, _is_first: bool) -> bool {
    if tokens.take("begin start") {
        settings.transaction.before.get_or_insert(settings.next);
    } else if tokens.take("commit end") {
        end_transaction(settings, settings.transaction.lasting, tokens);
    } else if tokens.take("rollback abort") {
        end_transaction(settings, settings.transaction.before, tokens);
    } else if let Some((setting, value, is_local)) = assignment(settings.start, tokens) {
        assign(settings, setting, value, is_local);
    }
    false
}

fn end_transaction(settings: &mut Settings, restored: Option<Mode>, mut tokens: Tokens<'_>) {
    let restored = restored.unwrap_or(settings.next);
    tokens.take("work transaction");
    if tokens.take("to") {
        // A savepoint may lie before the change, or after it.
        settings.next = settings.next.or_else(restored);
        settings.transaction.lasting =
            settings.transaction.lasting.map(|lasting| lasting.or_else(restored));
    } else {
        let is_chained = tokens.take("and") && tokens.take("chain");
        settings.next = restored;
        settings.transaction =
            Transaction { before: is_chained.then_some(restored), lasting: None };
    }
}

fn assign(settings: &mut Settings, setting: Mode, value: Mode, is_local: bool) {
    let (changed, Transaction { before, lasting }) =
        (settings.next.with(setting, value), &mut settings.transaction);
    if is_local {
        lasting.get_or_insert(settings.next);
    } else if let Some(lasting) = lasting {
        *lasting = lasting.with(setting, value);
    }
    // Whoever runs the script may have begun a transaction, or not.
    let is_certain = !is_local || before.is_some();
    settings.next = if is_certain { changed } else { settings.next.or_else(changed) };
}

/// The settings that a statement changes, their value, and whether that is only for the transaction.
fn assignment(start: Mode, mut tokens: Tokens<'_>) -> Option<(Mode, Mode, bool)> {
    if tokens.take("reset discard") {
        let is_all = tokens.take("all");
        return Some((
            if is_all { Mode::ESCAPES | Mode::ENCODING } else { setting(&mut tokens)? },
            start,
            false,
        ));
    }
    if tokens.take("select") {
        _ = tokens.take("pg_catalog") && tokens.take_symbol(".");
        (tokens.take("set_config") && tokens.take_symbol("(")).then_some(())?;
        let setting = setting(&mut tokens)?;
        tokens.take_symbol(",");
        let value = value(setting, &mut tokens);
        return Some(
            match tokens.take_symbol(",").then(|| tokens.take_text().and_then(truth)).flatten() {
                Some(is_local) => (setting, value, is_local),
                None => (setting, Mode::UNSURE, false),
            },
        );
    }
    tokens.take("set").then_some(())?;
    let is_local = !tokens.take("session") && tokens.take("local");
    let setting = setting(&mut tokens)?;
    _ = tokens.take("to") || tokens.take_symbol("=");
    let is_default = tokens.take("default") || tokens.is_at_end();
    let value = if is_default { start } else { value(setting, &mut tokens) };
    Some((setting, if tokens.is_at_end() { value } else { Mode::UNSURE }, is_local))
}

fn setting(tokens: &mut Tokens<'_>) -> Option<Mode> {
    match tokens.take_text()? {
        name if is(name, "standard_conforming_strings") => Some(Mode::ESCAPES),
        name if is_any(name, "client_encoding names") => Some(Mode::ENCODING),
        _ => None,
    }
}

fn value(setting: Mode, tokens: &mut Tokens<'_>) -> Mode {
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
