//! Our tokens against those of PostgreSQL's and SQLite's own scanners, and our digests against
//! libpg_query. LSIMD_SHOW_DIFFERENCES prints where those differ.
//!
//! usage: cargo run -- ROUNDS [FILE.sql ...]    (from this folder; the files are psql's scripts)

#[path = "../../common/mod.rs"]
mod common;
mod digests;
mod postgresql;
mod sqlite;

use common::fragments::random_sql;
use common::{Random, backends};
use lime_simd::sql::{Dialect, Options, PieceKind, Sql, Token, TokenKind, TokenType};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Word,
    Number,
    String,
    Blob,
    Parameter,
    Comment,
    Symbol,
    Illegal,
}

/// A token's kind, start and end.
type Found = (Kind, usize, usize);

fn ours(dialect: Dialect, text: &[u8]) -> Vec<Found> {
    use TokenType::*;
    let found = |token: Token<'_>| {
        let kind = match token.kind {
            TokenKind::Plain(Identifier | DquoteId | UdquoteId | BacktickId | BracketId) => {
                Kind::Word
            }
            TokenKind::Plain(Integer | Float) => Kind::Number,
            TokenKind::Plain(String | Ustring) => Kind::String,
            TokenKind::Plain(Blob) => Kind::Blob,
            TokenKind::Plain(Parameter) => Kind::Parameter,
            TokenKind::Plain(Comment) => Kind::Comment,
            TokenKind::Illegal(_) => Kind::Illegal,
            _ => Kind::Symbol,
        };
        (kind, token.offset as usize, token.offset as usize + token.text.len())
    };
    let sql = Sql::new(dialect).with_options(Options {
        comments: true,
        client_rules: false,
        ..Options::default()
    });
    let on = |backend| {
        sql.on(backend).tokens(text).map(|token| found(token.unwrap())).collect::<Vec<_>>()
    };
    let all: Vec<_> = backends().into_iter().map(on).collect();
    assert!(
        all.iter().all(|tokens| *tokens == all[0]),
        "the backends differ on \"{}\"",
        text.escape_ascii()
    );
    all[0].clone()
}

fn assert_same(ours: &[Found], theirs: &[Found], text: &[u8]) {
    if let Some(at) = (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at)) {
        panic!(
            "\"{}\":\n  ours {:?}\ntheirs {:?}",
            text.escape_ascii(),
            ours.get(at),
            theirs.get(at)
        );
    }
}

/// Half are made of fragments, and half of a few bytes. A NUL would end a C string.
fn random_input(random: &mut Random, round: usize) -> Vec<u8> {
    const BYTES: &[u8] = b"'\"`[]$\\-/*+<>=!|&~@#%^?:;.,()_019abeEfnNouUxX \t\n\r\x0B\x0C{\x01\x7F";
    let alphabet: Vec<_> = (0..3 + random.below(12)).map(|_| random.pick(BYTES)).collect();
    let mut input = match round % 2 {
        0 => random_sql(random, if round.is_multiple_of(8) { 100 } else { 10 }),
        _ => (0..random.below(24)).map(|_| random.pick(&alphabet)).collect(),
    };
    input.retain(|&byte| byte != 0);
    // A scanner alone follows no SET, and no DO that names a setting.
    for at in 2..input.len() {
        if [b"set", b"_co"].iter().any(|part| input[at - 2..=at].eq_ignore_ascii_case(*part)) {
            input[at] = b'e';
        }
    }
    // A space first, since a leading byte-order mark is our own affair.
    [&b" ".repeat(1 + random.below(70))[..], &input].concat()
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let rounds: usize =
        arguments.next().and_then(|rounds| rounds.parse().ok()).expect("the number of rounds");
    let (mut random, mut tally) = (Random::new(1), postgresql::Tally::default());
    for round in 0..rounds {
        let input = random_input(&mut random, round);
        sqlite::compare(&input);
        postgresql::compare(&String::from_utf8_lossy(&input), &mut tally);
    }
    if rounds > 0 {
        println!("SQLite: {rounds} random inputs, no difference");
        println!("PostgreSQL: {rounds} random inputs, no difference: {tally:?}");
    }

    let mut digests = digests::Comparer::new();
    for path in arguments {
        let script = std::fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let (mut tally, mut statements) = (postgresql::Tally::default(), 0);
        let compare = |piece: lime_simd::sql::Piece<'_>| {
            if piece.kind == PieceKind::Sql {
                postgresql::compare(&String::from_utf8_lossy(piece.text), &mut tally);
                digests.compare(&String::from_utf8_lossy(piece.text));
                statements += 1;
            }
        };
        let outcome = Sql::new(Dialect::Postgresql).split(&script, compare);
        outcome.unwrap_or_else(|error| panic!("{path} was not compared to its end: {error}"));
        assert!(statements > 0, "{path} has no statement to compare");
        println!("PostgreSQL: {path}, no difference: {tally:?}");
    }
    println!("digests: {:?}", digests.tally);
    assert!(
        100 * digests.tally.agreed >= 99 * digests.tally.with_tables,
        "too few summaries agree"
    );
}
