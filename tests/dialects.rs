//! Each dialect's tokens, on stated cases.

mod common;

use common::backends;
use common::sql::Checker;
use lime_simd::sql::Dialect::{Mysql, Postgresql, Sqlite};
use lime_simd::sql::{Dialect, Options, Sql, Token, TokenKind};

fn tokens(dialect: Dialect, options: Options, input: &str) -> Vec<Token<'_>> {
    let checker = Checker::new(backends());
    (0..8).for_each(|variant| checker.check(dialect, input.as_bytes(), variant, &[1]));
    Sql::new(dialect).with_options(options).tokens(input.as_bytes()).map(Result::unwrap).collect()
}

fn type_name(token: &Token<'_>) -> String {
    match token.kind {
        TokenKind::Plain(plain) => format!("{plain:?}"),
        TokenKind::Illegal(cause) => format!("{cause:?}"),
        TokenKind::Keyword(code) => code.to_string(),
    }
}

/// Each case is an input, its tokens with `·` between them, and their types or causes.
fn check(dialect: Dialect, cases: &[(&str, &str, &str)]) {
    for &(input, texts, types) in cases {
        let tokens = tokens(dialect, Options::default(), input);
        let found: Vec<_> =
            tokens.iter().map(|token| String::from_utf8_lossy(token.text)).collect();
        let found_types: Vec<_> = tokens.iter().map(type_name).collect();
        assert_eq!((&*found.join("·"), &*found_types.join(" ")), (texts, types), "{input:?}");
    }
}

#[test]
#[rustfmt::skip]
fn postgresql() {
    check(Postgresql, &[
        ("$a$ x $b$ ; $b$ $a$", "$a$ x $b$ ; $b$ $a$", "String"),
        ("7 /* a /* b */ + 1 -- */", "7", "Integer"),
        (r"E'a\'b', E'c\'d'", r"E'a\'b'·,·E'c\'d'", "String Comma String"),
        (r"'a\' and b", r"'a\'·and·b", "String Identifier Identifier"),
        ("array['x]', 3]", "array·[·'x]'·,·3·]", "Identifier Lbracket String Comma Integer Rbracket"),
        ("$1::int", "$1·::·int", "Parameter Cast Identifier"),
        ("->> +- @- </*c*/ <= || @>", "->>·+·-·@-·<·<=·||·@>", "LongArrow Plus Minus Operator Lt Le Concat Operator"),
        ("25_000 0o17 1..2 a$b$c", "25_000·0o17·1·..·2·a$b$c", "Integer Integer Integer DotDot Integer Identifier"),
        ("'a'\n'b' N'c' 'd'", "'a'\n'b'·N·'c'·'d'", "String Identifier String String"),
        ("E'a' -- c\n'\\''", "E'a' -- c\n'\\''", "String"),
        ("1e 0x 12ab \"\"", "1e·0x·12ab·\"\"", "MalformedNumber MalformedNumber MalformedNumber EmptyIdentifier"),
        ("B'1' x'z' U&'a' u&\"b\" 1.e5", "B'1'·x'z'·U&'a'·u&\"b\"·1.e5", "Blob Blob Ustring UdquoteId Float"),
        ("a\x0Cé\u{200B} $a", "a·é\u{200B}·$·a", "Identifier Identifier Other Identifier"),
        ("$a$ b", "$a$ b", "OpenString"),
        ("\\c it's\r\n1", "\\c it's·1", "Command Integer"),
        ("copy t from stdin;\n'\n\\.x\n\\.\n1", "copy·t·from·stdin·;·'\n·\\.x\n·\\.·1",
            "Identifier Identifier Identifier Identifier Semicolon Data Data DataEnd Integer"),
        ("\\copy t from stdin\n'", "\\copy t from stdin·'·", "Command Data OpenData"),
    ]);
}

#[test]
#[rustfmt::skip]
fn mysql() {
    check(Mysql, &[
        (r#"'it\'s; x' "a\"b" `a``b`"#, r#"'it\'s; x'·"a\"b"·`a``b`"#, "String String BacktickId"),
        ("1 # don't\n+2", "1·+·2", "Integer Plus Integer"),
        ("5--1", "5·-·-·1", "Integer Minus Minus Integer"),
        ("2nd 1e 0X1F 1_000 t.1e5x", "2nd·1e·0X1F·1_000·t·.·1e5x", "Identifier Identifier Identifier Identifier Identifier Dot Identifier"),
        ("1<=>@a.b:=@@port", "1·<=>·@·a.b·:=·@·@·port", "Integer NullSafeEq At Identifier Assign At At Identifier"),
        ("/*!40101 a */ /*M!100100 1*/ /*+ h */ /* c */", "/*!40101·a·*/·/*M!100100·1·*/·/*+ h */",
            "ConditionalOpen Identifier ConditionalClose ConditionalOpen Integer ConditionalClose Hint"),
        ("/*M!999999\\- a */", "/*M!999999·\\-·a·*/", "ConditionalOpen Command Identifier ConditionalClose"),
        ("/*! a", "/*!·a·", "ConditionalOpen Identifier OpenComment"),
        ("1 -- a\r+2\n+4\x0C", "1·+·4", "Integer Plus Integer"),
        ("x'1' b'2' N'a' 1.5e", "x'1'·b'2'·N'a'·1.5e", "MalformedBlob MalformedBlob String MalformedNumber"),
        ("DELIMITER $$\r\na; END$$", "DELIMITER $$·a·;·END·$$", "Command Identifier Semicolon Identifier Delimiter"),
    ]);
}

#[test]
#[rustfmt::skip]
fn sqlite() {
    check(Sqlite, &[
        ("? ?2 :n @v $w $a::b(')", "?·?2·:n·@v·$w·$a::b(')", "Parameter Parameter Parameter Parameter Parameter Parameter"),
        ("`a``b` [c'] 1 /* open", "`a``b`·[c']·1", "BacktickId BracketId Integer"),
        ("1 -- a\r+2\n+4\x0C", "1·+·4", "Integer Plus Integer"),
        ("1_0 1e x'1' : ^ ->>", "1_0·1e·x'1'·:·^·->>", "Integer MalformedNumber MalformedBlob MalformedParameter UnexpectedCharacter LongArrow"),
        (".mode it's\nt\n.a;\n.x", ".mode it's·t·.·a·;·.x", "Command Identifier Dot Identifier Semicolon Command"),
    ]);
}

/// `.ci/databases` holds a real server to the answers in the same file.
#[test]
fn what_mariadb_answered() {
    let cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("data/mysql-tokens.json")).unwrap();
    assert!(cases.len() > 30);
    for case in cases {
        let options = Options { client_rules: false, ..Options::default() };
        let describe = |token: &Token<'_>| {
            let name = if let TokenKind::Illegal(_) = token.kind {
                "Illegal".into()
            } else {
                type_name(token)
            };
            [name.to_uppercase(), String::from_utf8_lossy(token.text).into()]
        };
        let found: Vec<_> =
            tokens(Mysql, options, case["sql"].as_str().unwrap()).iter().map(describe).collect();
        let mut expected: Vec<[String; 2]> =
            serde_json::from_value(case["tokens"].clone()).unwrap();
        expected.iter_mut().for_each(|[name, _]| name.retain(|c| c != '_'));
        assert_eq!(found, expected, "{}", case["sql"]);
    }
}

#[test]
fn a_long_row_comes_in_pieces_and_a_long_token_is_refused() {
    let input =
        format!("\\copy t from stdin\n{}\n\\.\n'{}'", "a".repeat(150_000), "b".repeat(1 << 20));
    let sql = Sql::new(Postgresql).with_options(Options { limit: 100, ..Options::default() });
    for chunk_size in [1000, input.len()] {
        let (mut stream, mut lengths) = (sql.token_stream().unwrap(), Vec::new());
        let mut chunks = input.as_bytes().chunks(chunk_size);
        let error =
            chunks.try_for_each(|chunk| stream.push(chunk, |token| lengths.push(token.text.len())));
        assert_eq!(lengths, [18, 65536, 65536, 18929, 2]);
        assert!(error.unwrap_err().message().contains("line 4, column 1 (byte 150023)"));
        assert!(chunk_size > 1000 || chunks.len() > 500, "the refusal is quick");
    }
}
