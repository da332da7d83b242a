//! Every dialect on every backend against the plain path, whole and in chunks.

mod common;

use common::fragments::{COMMON, RARE, SCRIPT, random_sql};
use common::sql::{Checker, keyword_set, tokens};
use common::{Random, backends};
use lime_simd::Status;
use lime_simd::sql::{Dialect, Keywords, Sql, TokenKind};

/// Each of Lime's tokens as `code:text@line.column`, with the cause of an illegal one.
fn described(input: &[u8]) -> String {
    Checker::new(backends()).check(Dialect::Lime, input, 0, &[1]);
    let sql = Sql::new(Dialect::Lime);
    let describe =
        |(token, plain): (lime_simd::Result<lime_simd::sql::Token<'_>>, common::sql::Plain)| {
            let token = token.unwrap();
            let why = match token.kind {
                TokenKind::Illegal(cause) => {
                    format!("({})", cause.message().split([':', ';', '(']).next().unwrap().trim())
                }
                _ => String::new(),
            };
            format!(
                "{}:{}@{}.{}{why}",
                plain.code,
                String::from_utf8_lossy(token.text),
                token.line,
                token.column
            )
        };
    sql.tokens(input).zip(tokens(sql, input)).map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn limes_stated_cases() {
    let cases: &[(&[u8], &str)] = &[
        (b"", ""),
        (b"1e+ 0x 1.2.3 12ab", "-3:1e+@1.1 -2:0x@1.5 -3:1.2@1.8 -3:.3@1.11 -2:12@1.14 -1:ab@1.16"),
        (b"<<=>>>==!=", "-25:<<@1.1 -16:=@1.3 -26:>>@1.4 -21:>=@1.6 -16:=@1.8 -17:!=@1.9"),
        (b"x'a''b' ax''", "-5:x'a'@1.1 -4:'b'@1.5 -1:ax@1.9 -4:''@1.11"),
        (b"u&'a' uescape '!' b", "-31:u&'a' uescape '!'@1.1 -1:b@1.19"),
        (b"U&'a' UESCAPE1", "-31:U&'a'@1.1 -1:UESCAPE1@1.7"),
        (b"/*/ */ `a``b` [c]", "-29:`a`@1.8 -29:`b`@1.11 -30:[c]@1.15"),
        (b"1e--2", "-3:1e-@1.1 -13:-@1.4 -2:2@1.5"),
        (b"!?", "-32:!@1.1(unexpected character) -32:?@1.2(unexpected character)"),
        (b"\xEF\xBB\xBFa", "-1:a@1.1"),
        (b"\xFF\xFEa\0", "-32:\u{FFFD}\u{FFFD}a\0@1.1(the text is UTF-16)"),
        (b"a 'open", "-1:a@1.1 -32:'open@1.3(unterminated string)"),
        (b"U&'a''", "-32:U&'a''@1.1(unterminated string)"),
        (b"[a", "-32:[a@1.1(unterminated identifier)"),
        (b"a /* open x", "-1:a@1.1 -32:/* open x@1.3(unterminated comment)"),
        (b"a\xE9' ; b'", "-1:a@1.1 -32:\u{FFFD}@1.2(invalid UTF-8) -4:' ; b'@1.3"),
        (b"a -- c\rb\r\nc", "-1:a@1.1 -1:b@2.1 -1:c@3.1"),
        (b"x'\n' a", "-5:x'\n'@1.1 -1:a@2.3"),
        ("'é' z".as_bytes(), "-4:'é'@1.1 -1:z@1.5"),
        ("a𝒳·€".as_bytes(), "-1:a𝒳·@1.1 -32:€@1.4(unexpected character)"),
    ];
    for (input, expected) in cases {
        assert_eq!(described(input), *expected);
    }
}

#[test]
fn each_construct_across_block_register_and_step_boundaries() {
    let checker = Checker::new(backends());
    for construct in COMMON.iter().chain(RARE).chain(SCRIPT) {
        for (edge, filler) in [
            (64, &b" "[..]),
            (576, b"\n"),
            (1024, b"a       ,"),
            (2048, b"ab                             ,"),
        ] {
            for shift in edge - construct.len().min(9) - 1..=edge {
                let filler = &filler.repeat(shift)[..shift];
                let input =
                    [filler, construct, [&b""[..], b"a, 'b' ", b"1 \n;"][shift % 3]].concat();
                checker.check(Dialect::ALL[(shift + edge / 500) % 4], &input, shift, &[]);
                if edge < 1024 {
                    Dialect::ALL
                        .into_iter()
                        .for_each(|dialect| checker.check(dialect, &input, shift + 1, &[]));
                }
            }
        }
    }
}

/// The last two steps both reach the input's last blocks, and each pads them in its own way.
#[test]
fn input_that_ends_just_past_a_step() {
    let checker = Checker::new(backends());
    let input = "SELECT to_timestamp('2000 + JUN', \"a\") /* b */;\n".repeat(50);
    for length in 2040..2200 {
        for start in [0, 17, 29] {
            let text = &input.as_bytes()[start..][..length];
            checker.check(Dialect::ALL[length % 4], text, 0, &[usize::MAX]);
        }
    }
}

#[test]
fn long_tokens_and_long_lines() {
    let (checker, dense) = (Checker::new(backends()), "a.b = 1.5, é;".repeat(45));
    for length in (50..400).step_by(3).chain((3400..3750).step_by(23)) {
        let long =
            ["'$'", "\"$\"", "$", "/*$*/", "--$\n"][length % 5].replace('$', &"n".repeat(length));
        let input = [&dense[..length % 7 * 14], &long, " ", &dense, "\n", &dense].concat();
        checker.check_tokens(Dialect::ALL[length % 4], input.as_bytes(), length, &[]);
    }
}

#[test]
fn long_strings_between_dense_stretches() {
    let sparse = format!("(1, '{}'), -- {}\n", "é ".repeat(90), "c".repeat(200)).repeat(150);
    let input = [sparse, "a.b = 1 + 2;\n".repeat(900)].concat().repeat(2);
    for dialect in Dialect::ALL {
        Checker::new(backends()).check(dialect, input.as_bytes(), 1, &[30_000]);
    }
}

#[test]
fn every_two_ascii_bytes() {
    let checker = Checker::new(backends());
    for first in 0..128 {
        for second in (0..128)
            .filter(|second: &u8| !b"cdghijklpqrstvwyzCDGHIJKLPQRSTVWYZ3456789".contains(second))
        {
            Dialect::ALL
                .into_iter()
                .for_each(|dialect| checker.check_tokens(dialect, &[first, second, b'1'], 0, &[]));
        }
    }
}

#[test]
fn random_fragments_in_random_chunks() {
    let (checker, mut random) = (Checker::new(backends()), Random::new(1));
    let rounds = std::env::var("LSIMD_ROUNDS").map_or(6000, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let input = random_sql(&mut random, if round % 16 == 0 { 1500 } else { 150 });
        let chunks = [0; 3].map(|_| random.pick(&[0, 1, 2, 7, 64, 100, 700]) + 1);
        checker.check(random.pick(&Dialect::ALL), &input, random.below(8), &chunks);
    }
}

#[test]
fn random_fragments_cut_at_every_byte() {
    let (checker, mut random) = (Checker::new(vec![backends()[0]]), Random::new(5));
    for round in 0..400 {
        let input = [&b"\xEF\xBB\xBF"[..round % 2 * 3], &random_sql(&mut random, 40)].concat();
        let (dialect, variant) = (random.pick(&Dialect::ALL), random.below(8));
        checker.check(dialect, &input, variant, &[1]);
        (1..input.len())
            .for_each(|cut| checker.check(dialect, &input, variant, &[cut, usize::MAX]));
    }
}

/// The masks see spaces after a chunk, and must settle nothing by them.
#[test]
fn a_chunk_that_ends_in_what_only_the_next_can_settle() {
    let checker = Checker::new(backends());
    for start in [&b"'a'\n"[..], b"'a' -- c\n", b"u&'a' ", b"a, "] {
        for fragment in COMMON.iter().chain(RARE) {
            let input = [&[b' '; 70][..], start, fragment, b"\n'b';"].concat();
            for cut in (1..=fragment.len().min(3)).map(|taken| 70 + start.len() + taken) {
                for dialect in Dialect::ALL {
                    checker.check_tokens(dialect, &input, cut, &[cut, usize::MAX]);
                }
            }
        }
    }
}

#[test]
fn random_bytes() {
    let (checker, mut random) = (Checker::new(backends()), Random::new(2));
    for length in 0..800 {
        checker.check(Dialect::ALL[length % 4], &random.bytes(length), length / 4, &[97]);
    }
}

#[test]
#[cfg(unix)]
fn input_against_guard_pages() {
    use common::guard::{EDGES, Guarded};
    let (checker, mut random, mut page) =
        (Checker::new(backends()), Random::new(3), Guarded::new());
    for round in 0..1200 {
        let mut sql = random_sql(&mut random, 400);
        sql.truncate(round / 2);
        for edge in EDGES {
            checker.check(random.pick(&Dialect::ALL), page.place(&sql, edge), round, &[200]);
        }
    }
}

/// Work that grew faster than the input would not finish.
#[test]
fn a_megabyte_of_one_thing() {
    let (checker, [lime, postgresql, mysql, sqlite]) =
        (Checker::new(vec![backends()[0]]), Dialect::ALL);
    #[rustfmt::skip]
    let cases = [
        (lime, "", "'"), (lime, "", "["), (lime, "", "/*/"), (lime, "", "é"), (lime, "", "\r"), (lime, "u&''", " "),
        (postgresql, "", "$a$ "), (postgresql, "$b$", "$a"), (postgresql, "$", "a"), (postgresql, "", "/* "),
        (postgresql, "", "+-"), (postgresql, "''", " --\n"), (postgresql, "\\echo ", "a"),
        (postgresql, "copy t from stdin;\n", "\\."), (mysql, "0x", "1"), (mysql, "'", "\\"),
        (mysql, "delimiter $$\n", "abcdefg$$"), (mysql, "delimiter $$\n", "a"), (sqlite, "$a", "::a"),
    ];
    for (dialect, start, unit) in cases {
        let input = start.to_owned() + &unit.repeat((1 << 20) / unit.len());
        checker.check(dialect, input.as_bytes(), 0, &[19]);
    }
}

#[test]
fn symbols_get_the_callers_codes() {
    let mut keywords = Keywords::default();
    for (code, symbol) in (1..).zip(["(", "=", "<>", "@>", "~~", "?", "::", "$a"]) {
        keywords.add(symbol.as_bytes(), code).unwrap();
    }
    for backend in backends() {
        let codes = |dialect, text: &str| -> Vec<_> {
            tokens(Sql::new(dialect).on(backend).with_keywords(&keywords), text.as_bytes())
                .iter()
                .map(|token| token.code)
                .collect()
        };
        assert_eq!(
            codes(Dialect::Postgresql, "( = <> != @> `> ~~ ^^ ? :: '('"),
            [1, 2, 3, -17, 4, -35, 5, -35, 6, 7, -4]
        );
        assert_eq!(codes(Dialect::Sqlite, "? ?1 == $a"), [6, -34, -16, -34]);
        assert_eq!(codes(Dialect::Mysql, "$a @$a"), [8, -51, -1]);
        assert_eq!(codes(Dialect::Lime, "?"), [-32]);
    }
}

#[test]
fn keyword_sets_of_any_size_and_word_length() {
    let mut random = Random::new(4);
    for size in [0, 1, 2, 36, 500, 20_000] {
        let mut word = |index: usize| {
            let stem = "k".repeat(random.pick(&[1, 1, 5, 12, 13, 14, 15, 16, 40, 70]));
            format!("{stem}{index}")
        };
        let words: Vec<String> = (0..size * 2 + 1).map(&mut word).collect();
        let mut keywords = Keywords::default();
        for (code, word) in words[..size].iter().enumerate() {
            keywords.add(word.as_bytes(), code as i32).unwrap();
        }
        let input = words.join(" ").to_uppercase();
        let expected: Vec<_> = (0..size as i32).chain(vec![-1; size + 1]).collect();
        std::thread::scope(|threads| {
            for backend in backends() {
                let (input, keywords, expected) = (&input, &keywords, &expected);
                threads.spawn(move || {
                    let tokens = tokens(
                        Sql::new(Dialect::Lime).on(backend).with_keywords(keywords),
                        input.as_bytes(),
                    );
                    assert!(tokens.iter().map(|token| &token.code).eq(expected), "{size} words");
                });
            }
        });
    }
}

#[test]
fn bad_keywords_are_refused_and_change_nothing() {
    let mut keywords = keyword_set();
    assert_eq!(keywords.add(b"SELECT", 99).unwrap_err().status(), Status::Duplicate);
    assert_eq!(keywords.add(b"from", -1).unwrap_err().status(), Status::InvalidArgument);
    assert_eq!(keywords.add(b"", 1).unwrap_err().status(), Status::InvalidArgument);
    for never in ["order by", " a", "'a'", "42", "--", "/*", "a.b", "(*", "?1", "\0"] {
        assert!(
            keywords.add(never.as_bytes(), 1).unwrap_err().message().contains("never match"),
            "{never}"
        );
    }
    assert_eq!((keywords.find(b"Select"), keywords.find(b"from")), (Some(0), None));
    assert_eq!(keywords.find("É".as_bytes()), None);
}
