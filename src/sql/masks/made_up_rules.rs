//! The masks against the lexer, under rules that no dialect has. Whatever `Forms` accepts,
//! the two must agree on.

#[path = "../../../tests/common/fragments.rs"]
mod fragments;
#[allow(dead_code, reason = "other tests use the rest")]
#[path = "../../../tests/common/random.rs"]
mod random;

use random::Random;

use crate::Backend;
use crate::sql::dialect::rules::*;
use crate::sql::dialect::{Syntax, lime, mysql, postgresql, sqlite};
use crate::sql::script::language::Language;
use crate::sql::token::TokenType::{self, *};
use crate::sql::{Dialect, Keywords, Options, Sql};

const REAL: [Rules; 4] = [lime::RULES, postgresql::RULES, mysql::RULES, sqlite::RULES];

const LIKE_SQL_SERVER: Rules = Rules {
    quotes: &[
        Quote::new(b"'", String),
        Quote::new(b"\"", DquoteId),
        Quote { doubles: true, ..BRACKETS },
        Quote::new(b"n'", String),
    ],
    comments: Comments { nest: true, ..Comments::PLAIN },
    numbers: Numbers { digits_may_be_missing: true, junk: Junk::NextToken, ..lime::RULES.numbers },
    operators: &[(b"!<", Ge), (b"!>", Le), (b"+=", Assign), (b"-=", Assign), (b"::", Cast)],
    sigils: &[(b'@', Sigil::Named), (b'#', Sigil::Named)],
    ..sqlite::RULES
};

const LIKE_ORACLE: Rules = Rules {
    quotes: &[
        Quote::new(b"'", String),
        Quote::new(b"\"", DquoteId),
        Quote::new(b"n'", String),
        Quote::new(b"q'", String).undoubled(),
    ],
    numbers: Numbers { radixes: &[], ..lime::RULES.numbers },
    operators: &[(b"^=", Ne), (b"=>", FatArrow), (b"**", Caret), (b"..", DotDot)],
    sigils: &[(b':', Sigil::Named)],
    ..sqlite::RULES
};

const OPENERS: [(&[u8], TokenType); 12] = [
    (b"\"", DquoteId),
    (b"`", BacktickId),
    (b"[", BracketId),
    (b"x'", Blob),
    (b"b'", Blob),
    (b"e'", String),
    (b"n'", String),
    (b"q'", String),
    (b"u&'", Ustring),
    (b"u&\"", UdquoteId),
    (b"n\"", String),
    (b"\"", String),
];

const OPERATORS: Operators = &[
    (b"::", Cast),
    (b":=", Assign),
    (b"..", DotDot),
    (b"=>", FatArrow),
    (b"->", Arrow),
    (b"==", Eq),
    (b"<=>", NullSafeEq),
    (b"<-", Assign),
    (b"+=", Assign),
    (b"=+", Assign),
    (b"*/", Caret),
    (b".*", Star),
    (b"\\N", Null),
    (b"!", Not),
    (b"?", Parameter),
    (b"@@", And),
    (b"[", Lbracket),
    (b"<<+", Lshift),
];

fn leaked<T>(items: impl Iterator<Item = T>) -> &'static [T] {
    items.collect::<Vec<_>>().leak()
}

fn flip(random: &mut Random) -> bool {
    random.below(2) == 0
}

fn some_of<T: Copy>(random: &mut Random, items: &[T], one_in: usize) -> &'static [T] {
    leaked(items.iter().copied().filter(|_| random.below(one_in) == 0))
}

fn changed_quote(random: &mut Random, mut quote: Quote) -> Quote {
    use Contents::*;
    match random.below(10) {
        0 | 1 => quote.backslashes ^= true,
        2 => quote.doubles ^= true,
        3 => quote.contents = random.pick(&[Any, NotEmpty, NoNul, HexPairs, Bits]),
        4 => quote.tail = random.pick(&[Tail::None, Tail::NextLine, Tail::Uescape]),
        _ => {}
    }
    quote
}

/// Some known rules, with a few of their answers changed.
fn made_up(random: &mut Random) -> Rules {
    let starts = [&REAL[..], &[LIKE_SQL_SERVER, LIKE_ORACLE]].concat();
    let mut rules = random.pick(&starts);
    for _ in 0..random.below(5) {
        let other = random.pick(&starts);
        match random.below(16) {
            0 => (rules.spaces, rules.trailing_spaces) = (other.spaces, other.trailing_spaces),
            1 => (rules.marks_are_spaces, rules.ignores_last_nul) = (flip(random), flip(random)),
            2 => (rules.names, rules.dollar_in_names) = (other.names, flip(random)),
            3 => rules.dots_make_names ^= true,
            4 => {
                rules.numbers = Numbers {
                    junk: random.pick(&starts).numbers.junk,
                    digits_may_be_missing: flip(random),
                    ..other.numbers
                }
            }
            5 => rules.quotes = other.quotes,
            6 | 7 => {
                rules.quotes =
                    leaked(rules.quotes.iter().map(|&quote| changed_quote(random, quote)))
            }
            8 => {
                let (opener, kind) = random.pick(&OPENERS);
                let quote = if opener == b"[" { BRACKETS } else { Quote::new(opener, kind) };
                rules.quotes =
                    leaked(rules.quotes.iter().copied().chain([changed_quote(random, quote)]));
            }
            9 => rules.dollar_quotes ^= true,
            10 => {
                let [dashes_need_space, hash, nest, may_stay_open, hold_code] =
                    [0; 5].map(|_| flip(random));
                let also_end_at = random.pick(b"\n\r\0");
                rules.comments = Comments {
                    dashes_need_space,
                    hash,
                    also_end_at,
                    nest,
                    may_stay_open,
                    hold_code,
                };
            }
            11 => rules.operators = some_of(random, OPERATORS, 6),
            12 => rules.operator_bytes = some_of(random, b"+-*/<>=~!@#%^&|?", 2),
            13 => (rules.operators, rules.operator_bytes) = (other.operators, other.operator_bytes),
            14 => {
                let kinds = [Sigil::Numbered, Sigil::MaybeNumbered, Sigil::Named, Sigil::At];
                rules.sigils = leaked(
                    some_of(random, b"$?:@#", 3).iter().map(|&byte| (byte, random.pick(&kinds))),
                );
            }
            _ => {
                (rules.sigils, rules.passes_strays, rules.bodies) =
                    (other.sigils, flip(random), random.pick(&starts).bodies)
            }
        }
    }
    rules
}

fn random_text(random: &mut Random) -> Vec<u8> {
    const BYTES: &[u8] = b"''\"`[]$\\--/*+<>=!|&@#^?:;..,()_01abenqux  \n\r\x0B\0\xC3\xA9";
    if flip(random) {
        return fragments::random_sql(random, 200);
    }
    let alphabet: Vec<_> = (0..3 + random.below(8)).map(|_| random.pick(BYTES)).collect();
    let text: Vec<_> = (0..random.below(14)).map(|_| random.pick(&alphabet)).collect();
    // The first statement is long, so that the next is skimmed.
    let start = ["a ".repeat(2000), ";a,".into(), " ".repeat(random.below(64))].concat();
    [
        &start.as_bytes()[random.pick(&[0, 4001, 4001, 4001])..],
        &text,
        &b" ; a ; ".repeat(random.pick(&[0, 12])),
    ]
    .concat()
}

#[test]
fn both_paths_agree_under_any_rules() {
    let (mut random, mut keywords, mut on_fast_path) = (Random::new(1), Keywords::default(), 0);
    keywords.add(b"a", 1).unwrap();
    let rounds = std::env::var("LSIMD_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap());
    let backends: Vec<_> = Backend::usable().collect();
    for _ in 0..rounds {
        let syntax: &Syntax = Box::leak(Box::new(Syntax::of(made_up(&mut random))));
        if syntax.forms.is_none() {
            continue;
        }
        on_fast_path += 1;
        for _ in 0..20 {
            let (text, options) = (
                random_text(&mut random),
                Options { comments: flip(&mut random), ..Options::default() },
            );
            let sql =
                Sql::new(Dialect::Lime).in_language(Language { syntax, ..Dialect::Lime.into() });
            let sql = sql.with_options(options).with_keywords(&keywords).on(random.pick(&backends));
            let case = || {
                format!(
                    "\"{}\" under {:?}",
                    text[text.len().saturating_sub(1500)..].escape_ascii(),
                    syntax.rules
                )
            };
            assert_same(sql.tokens(&text), sql.plainly().tokens(&text), case);
            assert_same(sql.pieces(&text), sql.plainly().pieces(&text), case);
        }
    }
    assert!(on_fast_path > rounds / 3 && on_fast_path < rounds, "{on_fast_path} of {rounds}");
    assert!([LIKE_SQL_SERVER, LIKE_ORACLE].iter().all(|&rules| Syntax::of(rules).forms.is_some()));
}

fn assert_same<T: PartialEq + std::fmt::Debug>(
    mut fast: impl Iterator<Item = T>,
    plain: impl Iterator<Item = T>,
    case: impl Fn() -> std::string::String,
) {
    for expected in plain.map(Some).chain([None]) {
        assert_eq!(fast.next(), expected, "{}", case());
    }
}

#[test]
#[should_panic(expected = "a quote's opener")]
fn rules_that_no_path_can_take_are_refused() {
    const TWO_LETTERS: &[Quote] = &[Quote::new(b"nq'", String)];
    Syntax::of(Rules { quotes: TWO_LETTERS, ..LIKE_ORACLE });
}
