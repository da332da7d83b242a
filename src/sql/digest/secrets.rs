//! Finds the values that no token's type shows.

use super::kind::Kind;
use super::tokens::{Token, Tokens};
use crate::sql::Dialect;
use crate::sql::words::{is, is_any};

/// Hides each token that is not wholly within what the other reading would show.
#[cold]
pub(super) fn hide_as_other_reading(tokens: &mut Tokens, other: &Tokens) {
    let (mut others, numbers) = (&other.all[other.numbers()], tokens.numbers());
    for token in &mut tokens.all[numbers] {
        others = &others[others.iter().take_while(|other| other.end <= token.start).count()..];
        let is_shown = others.first().is_some_and(|other| {
            other.start <= token.start && token.end <= other.end && !other.kind.is_value()
        });
        if !is_shown && !token.kind.is_value() {
            token.kind = Kind::Hidden;
        }
    }
}

#[inline]
pub(super) fn hide_by_place(dialect: Dialect, query: &[u8], tokens: &mut Tokens) {
    if tokens.have(Kind::Password) | tokens.have(Kind::Identified) {
        hide_passwords(query, tokens);
    }
    match dialect {
        Dialect::Sqlite if tokens.have(Kind::QuotedName) => hide_sqlites_strings(query, tokens),
        Dialect::Mysql => hide_cut_number(query, tokens),
        _ => {}
    }
}

#[inline(never)]
fn hide_passwords(query: &[u8], tokens: &mut Tokens) {
    use Kind::*;
    // These are for `IDENTIFIED WITH plugin BY a`, `BY a REPLACE b` and `SET PASSWORD FOR user = a`.
    let (numbers, mut is_identifying, mut is_after_secret, mut is_setting) =
        (tokens.numbers(), false, false, false);
    let is_about_account = is_any(&query[tokens.all[numbers.start].place()], "create alter")
        && is_any(&query[tokens.all[numbers.start + 1].place()], "user role group");
    for at in numbers {
        let (all, kinds) =
            (&mut tokens.all, |all: &[Token]| [0, 1, 2, 3].map(|ahead| all[at + ahead].kind));
        let is_word = |at: usize, word| is(&query[all[at].place()], word);
        let secret = match kinds(all) {
            [kind @ (Identified | Semicolon), ..] => {
                (is_identifying, is_setting) = (kind == Identified, false);
                continue;
            }
            [By | As, Password, ..] | [_, Edge | Semicolon, ..] => continue,
            [By | As, ..] if std::mem::take(&mut is_identifying) => at + 1,
            [Name, ..]
                if is_after_secret && all[at - 1].kind.is_value() && is_word(at, "replace") =>
            {
                at + 1
            }
            [Password, Clause, ..] if is_word(at - 1, "set") && is_word(at + 1, "for") => {
                is_setting = true;
                continue;
            }
            [Comparison, next, after, _]
                if std::mem::take(&mut is_setting) && next.is_name() && after != Opener =>
            {
                at + 1
            }
            [Word, next, ..] if is_identifying && next != Password && is_word(at, "using") => {
                at + 1
            }
            [Password, next, ..]
                if is_about_account && !matches!(next, Null | Opener | Comparison) =>
            {
                at + 1
            }
            // A column may have this name too, and then a keyword or an operator follows it.
            [Password, next, ..] if next.is_name() || next.is_value() => at + 1,
            [Password, Comparison | Opener, next, after]
                if next.is_name() && !matches!(after, Dot | Opener) =>
            {
                at + 2
            }
            _ => continue,
        };
        is_after_secret = true;
        // One that is not quoted may be several tokens.
        let touches = |two: &[Token]| {
            two[0].end == two[1].start
                && !matches!(two[1].kind, Edge | Semicolon | Closer)
                && (two[1].kind != Comma || is_about_account && !all[secret].kind.is_value())
        };
        let count = 1 + all[secret..].windows(2).take_while(|two| touches(two)).count();
        all[secret..][..count].iter_mut().for_each(|token| token.kind = Hidden);
    }
}

/// To MySQL, `12e` and `0x` are names. At the end of a text they are the start of a number.
#[inline]
fn hide_cut_number(query: &[u8], tokens: &mut Tokens) {
    let last = tokens.numbers().end - 1;
    let at = last - usize::from(tokens.all[last].kind == Kind::Sign);
    let is_cut = tokens.all[at].kind == Kind::Name
        && matches!(&query[tokens.all[at].place()], [digits @ .., b'e' | b'E' | b'x' | b'b'] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit));
    if is_cut {
        tokens.all[at..=last].iter_mut().for_each(|token| token.kind = Kind::Hidden);
        tokens.is_broken = true;
    }
}

/// SQLite takes `"text"` for a string if no column has that name.
#[inline(never)]
fn hide_sqlites_strings(query: &[u8], tokens: &mut Tokens) {
    use Kind::*;
    // A bit for each open parenthesis, the innermost lowest, that holds values and not names.
    let (mut holds_values, mut is_in_rows, mut names_columns, mut is_in_between) =
        (0_u64, false, false, false);
    let (has_from, mut is_selecting) =
        (tokens.all.iter().any(|token| is(&query[token.place()], "from")), false);
    for at in tokens.numbers() {
        let earlier = &query[tokens.all[at - 2].place()];
        let [before, token, next] = [at - 1, at, at + 1].map(|at| tokens.all[at]);
        let text = &query[token.place()];
        is_selecting |= token.kind == Select;
        match token.kind {
            Opener => {
                let is_row = before.kind == Comma && (is_in_rows || holds_values & 1 == 1)
                    || before.kind == Opener && holds_values & 1 == 1;
                let is_call = before.kind.is_bare_name() && !names_columns;
                let holds = is_row
                    || is_call
                    || matches!(before.kind, In | Values | Comparison | BeforeValue);
                holds_values = holds_values << 1 | u64::from(holds);
            }
            Closer => holds_values >>= 1,
            Select | Values | Semicolon => {
                (holds_values, is_in_rows, names_columns) =
                    (holds_values & !1, token.kind == Values, false)
            }
            Name | Clause | Word
                if is_any(text, "into create alter conflict with references key unique") =>
            {
                (names_columns, is_in_rows) = (true, false)
            }
            Name | BeforeValue | Clause | Word if is_any(text, "set where default check") => {
                names_columns = false
            }
            Between => is_in_between = true,
            QuotedName if text[0] == b'"' && !matches!(next.kind, Dot | Opener) => {
                let is_value = match before.kind {
                    Comparison | BeforeValue => true,
                    // What is compared is usually a column.
                    _ if before.kind == Dot || next.kind == Comparison => false,
                    Concat | Sign | Operator | Between | Is => true,
                    Clause => is_any(earlier, "distinct vacuum"),
                    // With no table, there is no column.
                    Select | Comma if is_selecting && !has_from => true,
                    And => is_in_between,
                    Name if is_any(&query[before.place()], "match attach key") => true,
                    Not => tokens.all[at - 2].kind == Is,
                    Opener | Comma if holds_values & 1 == 1 => true,
                    _ => next.kind == Concat,
                };
                if is_value {
                    tokens.all[at].kind = Text;
                }
            }
            _ => {}
        }
        is_in_between &= before.kind != And || token.kind == Between;
    }
}
