//! Every dialect on every backend against the lexer alone, whole and in chunks.

mod common;

use std::borrow::Cow;
use std::error::Error;

use common::c_api::Reading;
use common::fragments::{COMMON, RARE, SCRIPT, random_sql};
use common::sql::{Checker, keyword_set, split, tokens};
use common::{Random, backends};
use lime_simd::Status;
use lime_simd::sql::{Dialect, Keywords, Piece, Sql, Token, TokenKind, work_done};

fn any_fragment(random: &mut Random) -> &'static [u8] {
    let kind = random.pick(&[COMMON, RARE, RARE, SCRIPT]);
    random.pick(kind)
}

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
fn each_construct_across_block_register_and_stretch_boundaries() {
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

/// The last two stretches both reach the input's last blocks, and each pads them in its own way.
#[test]
fn input_that_ends_just_past_a_stretch() {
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
fn a_chunk_that_ends_within_a_claimed_word() {
    let checker = Checker::new(backends());
    for (dialect, claimed) in [
        (Dialect::Mysql, "  nowarning\nselect 9;"),
        (Dialect::Mysql, "  set  sql_mode = ansi; \"a\""),
        (Dialect::Sqlite, "  go\nselect 9;"),
        (Dialect::Postgresql, "  set \"standard_conforming_strings\" = off; '\\''"),
        (Dialect::Postgresql, "  copy t from stdin;\na\n\\.\n"),
    ] {
        let start = "select 1, 2;\n".repeat(6);
        let input = start.clone() + claimed;
        for cut in start.len()..input.len() {
            checker.check(dialect, input.as_bytes(), cut, &[cut, usize::MAX]);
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

/// Searching the skimmer's window again for each token would be linear, but hundreds of times slower.
#[test]
fn text_that_cannot_be_skimmed_is_searched_once() {
    let [lime, postgresql, _, sqlite] = Dialect::ALL;
    #[rustfmt::skip]
    let cases: [(_, usize, [&[u8]; 3]); 7] = [
        (lime, 9000, [b"select ", b"\xFF", b";"]), (postgresql, 9000, [b"select ", b"a+", b"a;"]),
        (postgresql, 9000, [b"select ", b"''+", b"1;"]), (sqlite, 1900, [b"select ", b"a+", b"\xEF\xBB\xBF;"]),
        (postgresql, 9000, [b"create function f() ", b"a ", b";"]),
        (postgresql, 900, [b"create function f() ", b"mic ", b";"]),
        (postgresql, 1000, [b"select 1;", b"--\n", b"copy a to b;"]),
    ];
    for (dialect, count, [start, unit, end]) in cases {
        let (input, before) = ([start, &unit.repeat(count), end].concat(), work_done());
        Sql::new(dialect).split(&input, |_| {}).unwrap();
        let work = (work_done() - before) / input.len() as u64;
        assert!(work > 0 || !cfg!(debug_assertions), "work is counted");
        assert!(work < 30, "{work} for each byte of \"{}\"", unit.escape_ascii());
    }
}

#[test]
fn work_grows_with_the_input() {
    let (checker, mut random) = (Checker::new(backends()), Random::new(6));
    let [_, postgresql, mysql, _] = Dialect::ALL;
    #[rustfmt::skip]
    let cases: [(_, [&[u8]; 3]); 6] = [
        (postgresql, [b"select $", b"a", b"$ x"]), (postgresql, [b"select $t$", b"$", b""]),
        (mysql, [b"", b"status\\G", b""]), (mysql, [b"", b"use a\\g", b";"]),
        (mysql, [b"select ", b"a_", b""]), (mysql, [b"select 0x", b"aB", b""]),
    ];
    cases.into_iter().for_each(|(dialect, parts)| checker.check_growth(dialect, parts, 0, 100));
    for _ in 0..100 {
        let mut fragments =
            |count| (0..count).flat_map(|_| any_fragment(&mut random)).copied().collect::<Vec<_>>();
        let (start, unit, end) = (fragments(1), fragments(2), fragments(1));
        checker.check_growth(
            random.pick(&Dialect::ALL),
            [&start, &unit, &end],
            random.below(8),
            random.pick(&[19, 100, 5000]),
        );
    }
}

/// Its tag is searched for, and held, across every chunk of the body.
#[test]
fn a_long_dollar_tag_is_copied_once() {
    let [few, many] = [30_000, 120_000].map(|length| {
        let (tag, before) = (format!("${}$", "t".repeat(length)), work_done());
        let input = format!("select {tag}{}{tag}", "b".repeat(length));
        assert_eq!(split(Sql::new(Dialect::Postgresql), input.as_bytes(), &[100]).pieces.len(), 1);
        work_done() - before
    });
    assert!(many <= 6 * few, "{few}, then {many}");
}

/// A splitter passes on the start of a long word before it has seen the end.
#[test]
fn very_long_tokens_cut_near_their_end() {
    let (checker, mut random) = (Checker::new(backends()), Random::new(7));
    let input = format!("select a{}$x$; select 2; select 3;", "1".repeat(5000));
    assert_eq!(split(Sql::new(Dialect::Postgresql), input.as_bytes(), &[5008]).pieces.len(), 3);
    for _ in 0..400 {
        let start = random
            .pick(&["a", "", "0x", "0b", "1.", "1e", "$", "@", "t.", "'", "é", ":", "1a", "--"]);
        let body = random.pick(&["1", "0", "a", "e", "a_", "é", "1_"]).repeat(4200);
        let start = [random.pick(&["", "select ", "delimiter $$\n"]), start, &body].concat();
        let end = [any_fragment(&mut random), any_fragment(&mut random), b"; b; '; $$;"].concat();
        let (input, cut) = ([start.as_bytes(), &end].concat(), start.len() + random.below(3));
        checker.check(random.pick(&Dialect::ALL), &input, random.below(8), &[cut]);
    }
}

#[test]
fn a_batchs_size_changes_no_token() {
    let input = "select a,a,a,a,a,a,-t.n'alias', b from t".to_owned() + &" ".repeat(100);
    for (backend, capacity) in
        backends().into_iter().flat_map(|backend| (1..30).map(move |capacity| (backend, capacity)))
    {
        let (capacities, chunks) = (&[capacity][..], &[][..]);
        let reading = Reading {
            dialect: Dialect::Mysql,
            flags: 0,
            limit: u64::MAX,
            capacities,
            chunks,
            reset_after: 9,
        };
        let tokens = reading.tokens(backend, input.as_bytes()).0;
        assert_eq!(
            [16, 17].map(|token| (tokens[token].code, tokens[token].length)),
            [(-1, 1), (-4, 7)]
        );
    }
}

/// A stretch of one-byte tokens fills every column.
#[test]
fn the_densest_text() {
    for unit in ["(", "a.", "+1", "a,"] {
        for dialect in Dialect::ALL {
            Checker::new(backends()).check(dialect, unit.repeat(3000).as_bytes(), 1, &[2500]);
        }
    }
}

#[test]
fn a_callback_can_stop_a_stream_and_lose_nothing() {
    let input = "select 'é', 12;\n".repeat(300).into_bytes();
    let (sql, stop) = (Sql::new(Dialect::Mysql), || Box::<dyn Error>::from("stop"));
    let (mut token_stream, mut piece_stream) = (sql.token_stream().unwrap(), sql.piece_stream());
    let (mut found, mut offsets, mut stops) = (Vec::new(), Vec::new(), 0);
    let mut take_token = |token: Token<'_>| {
        found.push(token.into());
        if found.len() % 7 == 0 { Err(stop()) } else { Ok(()) }
    };
    let mut take_piece = |piece: Piece<'_>| {
        offsets.push((piece.offset, piece.line, piece.text.to_vec()));
        Err(stop())
    };
    for chunk in input.chunks(100).map(<[u8]>::to_vec) {
        stops += usize::from(token_stream.try_push(&chunk, &mut take_token).is_err());
        stops += usize::from(piece_stream.try_push(&chunk, &mut take_piece).is_err());
    }
    while token_stream.try_finish(&mut take_token).is_err() {}
    while piece_stream.try_finish(&mut take_piece).is_err() {}
    assert_eq!((stops, tokens(sql, &input)), (2 * input.len().div_ceil(100), found));
    let whole = sql.pieces(&input).map(Result::unwrap).map(|piece| {
        assert!(matches!(piece.text, Cow::Borrowed(_)));
        (piece.offset, piece.line, piece.text.into_owned())
    });
    assert!(whole.eq(offsets));
}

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

/// With debug assertions, making a slice of the caller's text reads a byte of it.
#[test]
#[cfg(unix)]
#[allow(unsafe_code)]
fn a_text_that_has_been_read_may_be_freed() {
    use common::guard::{Edge, Guarded};
    for (unit, lines) in [("a;\n", 1), ("a;\n", 900), ("a, '\n", 901)] {
        let mut memory = Guarded::new();
        let text = std::ptr::from_ref(memory.place(unit.repeat(lines).as_bytes(), Edge::Start));
        // SAFETY: the text is unmapped only by the closure.
        let end = unsafe { common::c_api::calls_after_the_end(text, || drop(memory)) };
        assert_eq!(end, (text.len() as u64, lines as u32 + 1));
    }
}
