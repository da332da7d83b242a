//! The tokenizer on every backend, against stated cases and against a plain reference.

mod common;

use common::sql_reference::{keyword_set, library_tokens, plain_tokens};
use common::{Random, backends};
use lime_simd::sql::{Keywords, Position, Token, Tokenizer};
use lime_simd::{Backend, Status};

#[rustfmt::skip]
const WORDS: &[(&[u8], i32)] = &[
    (b"select", 0), (b"a", 1), (b"X", 2), (b"ab", 3), (b"e1", 4), (b"_", 5), ("é".as_bytes(), 6),
    (b"uescape", 7), (b"fifteen_letters", 8), (b"sixteen__letters", 9),
    (b"sixteen__letters_and_more", i32::MAX), (b"not a name", 10),
];

#[rustfmt::skip]
const COMMON: &[&[u8]] = &[
    b" ", b" ", b"  ", b"\t", b"\n", b"\r", b"\r\n", b"a", b"AB", b"SeLeCt", b"_", b"t1", b" 0 ",
    b" 42", b" 1.5 ", b" 7. ", b".", b",", b"(", b")", b";", b"+", b"-", b"*", b"/", b"%", b"~",
    b"<", b">", b"=", b"!", b"|", b"<=", b"<>", b"||", b":", b"$", b"]", b"\\", b"\0", b"\x0c",
    b"'it''s'", b"''", b"'--'", b"'\"'", "'né\n'".as_bytes(), b"\"a\"\"b\"", b"\"'\"", b"`a`",
    b"[a[]", b"/* ' */", b"/**/", b"/*/ */", b"/*\r\n*/", b"-- '\n", b"--\r",
    b"fifteen_letters", b"sixteen__letters", b"_and_more",
];

#[rustfmt::skip]
const RARE: &[&[u8]] = &[
    b"'", b"\"", b"`", b"[", b"/*", b"*/", b"--", b"&", b"x", b"X'", b"x'2A'", b"N'n'", b"u", b"U&'",
    b"u&'a''b'", b"U&'a' UESCAPE '!'", b"u&''uescape", b" UESCAPE ", b"uescape'''", b"0", b"1",
    b"0x", b"0XfF", b"e", b"E1", b"1e", b"1e+", b"1.e-3", b".5", b"1.2.3", b"1..", b"12ab",
    "é".as_bytes(), "名前".as_bytes(), "€".as_bytes(), "𝒳".as_bytes(), "·".as_bytes(),
    "\u{301}".as_bytes(), b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF", b"\xE9", b"\x80", b"\xE2\x82",
    b"\xF0\x9F\x98", b"\xED\xA0\x80", b"\xC0\xAF",
];

struct Checker {
    backends: Vec<Backend>,
    keywords: Keywords,
}

impl Checker {
    fn new() -> Self {
        Self { backends: backends(), keywords: keyword_set(WORDS) }
    }

    fn check(&self, input: &[u8], with_keywords: bool, batch: usize) {
        let expected = plain_tokens(input, if with_keywords { WORDS } else { &[] });
        for &backend in &self.backends {
            let got =
                library_tokens(backend, input, with_keywords.then_some(&self.keywords), batch);
            if let Some((got, expected)) = got.iter().zip(&expected).find(|(a, b)| a != b) {
                let input = input[..input.len().min(1000)].escape_ascii();
                panic!("{backend:?}, batch {batch}, \"{input}\":\n got {got:?}\nwant {expected:?}");
            }
            assert_eq!(got.len(), expected.len());
        }
    }
}

/// Each token as `code:text@line.column`, with the cause of an illegal one.
fn described(input: &[u8]) -> String {
    Checker::new().check(input, false, 64);
    let mut tokenizer = Tokenizer::new(None, input);
    let mut tokens = [Token::default(); 64];
    let count = tokenizer.read(&mut tokens);
    let describe = |token: &Token| {
        let text = String::from_utf8_lossy(tokenizer.text(token));
        let words = token.why_illegal().map(|words| words.split([':', ';', '(']).next().unwrap());
        let why = words.map_or(String::new(), |words| format!("({})", words.trim()));
        format!("{}:{text}@{}.{}{why}", token.r#type, token.line, token.column)
    };
    tokens[..count].iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn stated_cases() {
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
fn each_construct_across_window_and_batch_boundaries() {
    let checker = Checker::new();
    for construct in COMMON.iter().chain(RARE) {
        for shift in (0..3).chain(36..68) {
            for (filler, after) in [(b" ", &b""[..]), (b",", b"a, 'b' "), (b"\n", b"1 \n;")] {
                let input = [&filler.repeat(shift), *construct, after].concat();
                checker.check(&input, shift % 2 == 0, [1, 2, 63, 64, 256][shift % 5]);
            }
        }
    }
}

#[test]
fn every_two_ascii_bytes() {
    let checker = Checker::new();
    for first in 0..128 {
        (0..128).for_each(|second| checker.check(&[first, second, b'1'], false, 4));
    }
}

fn random_sql(random: &mut Random) -> Vec<u8> {
    // With few fragments in play, each meets the others often.
    let rare_share = random.pick(&[0, 1, 5, 50]);
    let fragments: Vec<&[u8]> =
        (0..random.pick(&[3, 8, 60]))
            .map(|_| {
                if random.below(100) < rare_share { random.pick(RARE) } else { random.pick(COMMON) }
            })
            .collect();
    (0..random.below(150)).flat_map(|_| random.pick(&fragments)).copied().collect()
}

#[test]
fn random_fragments() {
    let (checker, mut random) = (Checker::new(), Random::new(1));
    for round in 0..6000 {
        checker.check(&random_sql(&mut random), round % 2 == 0, random.pick(&[1, 3, 17, 256]));
    }
}

#[test]
fn random_bytes() {
    let (checker, mut random) = (Checker::new(), Random::new(2));
    for length in 0..400 {
        checker.check(&random.bytes(length), true, 7);
    }
}

#[test]
#[cfg(unix)]
fn input_and_output_against_guard_pages() {
    use common::guard::{EDGES, Guarded};
    let (checker, mut random) = (Checker::new(), Random::new(3));
    let (mut input_page, mut output_page) = (Guarded::new(), Guarded::new());
    for round in 0..800 {
        let mut sql = random_sql(&mut random);
        sql.truncate(round % 200);
        for edge in EDGES {
            let input = input_page.place(&sql, edge);
            checker.check(input, true, 64);
            let all = plain_tokens(input, &[]).len() - 1;
            let out = output_page.place(&vec![Token::default(); round % 40], edge);
            for &backend in &checker.backends {
                assert_eq!(Tokenizer::on(backend, None, input).read(out), all.min(out.len()));
            }
        }
    }
}

/// Work that grew faster than the input would not finish.
#[test]
fn a_megabyte_of_one_thing() {
    let checker = Checker::new();
    for unit in ["'", "\"", "[", "/*", "/* ", "/*/", "-", "a", "1", "é", "\r", "u&''  ", "1e"] {
        checker.check(unit.repeat((1 << 20) / unit.len()).as_bytes(), false, 1000);
    }
}

#[test]
fn reset_starts_over_in_mid_stream() {
    let long = b"a\n".repeat(100);
    let mut tokenizer = Tokenizer::new(None, &long);
    let mut tokens = [Token::default(); 3];
    assert_eq!((tokenizer.read(&mut []), tokenizer.read(&mut tokens)), (0, 3));
    assert_eq!(tokenizer.end(), None);
    tokenizer.reset(b" 42");
    assert_eq!(tokenizer.read(&mut tokens), 1);
    assert_eq!((tokenizer.text(&tokens[0]), tokens[0].line, tokens[0].column), (&b"42"[..], 1, 2));
}

#[test]
fn positions_saturate() {
    let near = Position { line: u32::MAX - 1, column: u32::MAX - 1 };
    assert_eq!(near.after_text(b"abc"), Position { line: u32::MAX - 1, column: u32::MAX });
    assert_eq!(near.after_text(b"\n\n\na"), Position { line: u32::MAX, column: 2 });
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
        let expected: Vec<_> = (0..size as i32).chain(vec![-1; size + 1]).chain([0]).collect();
        std::thread::scope(|threads| {
            for backend in backends() {
                let (input, keywords, expected) = (&input, &keywords, &expected);
                threads.spawn(move || {
                    let tokens = library_tokens(backend, input.as_bytes(), Some(keywords), 100);
                    assert!(tokens.iter().map(|token| &token.code).eq(expected), "{size} words");
                });
            }
        });
    }
}

#[test]
fn bad_keywords_are_refused_and_change_nothing() {
    let mut keywords = keyword_set(WORDS);
    assert_eq!(keywords.add(b"SELECT", 99).unwrap_err().status(), Status::Duplicate);
    assert_eq!(keywords.add(b"from", -1).unwrap_err().status(), Status::InvalidArgument);
    assert_eq!(keywords.add(b"", 1).unwrap_err().status(), Status::InvalidArgument);
    assert_eq!((keywords.find(b"Select"), keywords.find(b"from")), (Some(0), None));
    assert_eq!(keywords.find("É".as_bytes()), None);
}
