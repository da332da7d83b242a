//! Digests: each rule by example, and then as properties.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/digests.rs"]
mod digests;
mod groups;
#[path = "../common/marked.rs"]
mod marked;
mod places;
mod properties;
mod quotes;
mod real_queries;
mod summaries;

use lime_simd::sql::Dialect::{self, Mysql, Postgresql, Sqlite};
use lime_simd::sql::{DigestOptions, Digester, Options, SpanKind, Sql, TokenClass, TokenType};

const SERVERS: [Dialect; 3] = [Postgresql, Mysql, Sqlite];

fn digested(dialect: Dialect, options: DigestOptions, query: &str) -> digests::Outcome {
    digests::digested(dialect, options, query.as_bytes())
}

/// A broken digest is followed by `!`.
fn text_of(dialect: Dialect, options: DigestOptions, query: &[u8]) -> String {
    let (text, _, is_broken) = digests::digested(dialect, options, query);
    text + if is_broken { "!" } else { "" }
}

/// Each line has a query, ` => ` and what `answer` must give.
fn check_lines(lines: &str, answer: impl Fn(&str) -> String) {
    let cases = lines.lines().map(|line| line.trim().rsplit_once(" => ").unwrap());
    let wrong: Vec<_> = cases
        .map(|(query, wanted)| (query, wanted, answer(query)))
        .filter(|case| case.1 != case.2)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn check_texts(dialect: Dialect, options: DigestOptions, lines: &str) {
    check_lines(lines, |query| text_of(dialect, options, query.as_bytes()));
}

#[test]
fn values_in_every_dialect() {
    for dialect in SERVERS {
        check_texts(dialect, DigestOptions::default(),
            "select 'a''b', 1.5e3, x'ff', TRUE, null => select ?, ?, ?, ?, null
            select c-1, c - -1, (+2), c*-3 from t2 => select c-?, c - ?, (?), c*? from t2
            select /* a */ b/**/c -- d => select b c
            select a is true, a is not false, a is null => select a is true, a is not false, a is null
            select a in (1, -2, null, 'b'), f(1, 2) => select a in (?), f(?, ?)
            select a in (1, b, 2, 3) => select a in (?, b, ?)
            insert into t values (1, 'a'), (null, 'b'), (-3, 'c'); => insert into t values (?, ?)
            select (a, b) in ((1, 2), (3, 4)) => select (a, b) in ((?, ?))
            select a from t group by 1, 2 order by 1 desc, 2 + 3 limit 4 => select a from t group by 1, 2 order by 1 desc, ? + ? limit ?
            select cast(a as decimal(10, 2)), char(65) => select cast(a as decimal(10, 2)), char(?)
            create user a password hunter2 => create user a password ?
            create user a identified by \"hunter2\" => create user a identified by ?
            select password from t where password = 'a' => select password from t where password = ?
            alter role a password order-6,x login => alter role a password ? login
            create table t (a char(3), b vector(4)) => create table t (a char(3), b vector(4))
            select a, vector(1, 2) where b > => select a, vector(?, ?) where b >!
            select 'abc => select ?!
            select 12e => select ?!
            select f(1, => select f(?,!
            help 'x' => help ?");
    }
}

#[test]
fn each_dialects_own_values() {
    check_texts(
        Postgresql,
        DigestOptions::default(),
        r"select $a$b$a$, E'\'', U&'a', N'b', B'1', $1::varchar(8) => select ?, ?, ?, ?, ?, $1::varchar(8)
        select array[1, 2], array[[1], [2]] /* a /* b */ c */ => select array[?], array[[?]]
        select 'C:\', 'secret' => select ?, ?
        select /* a => select ?!",
    );
    check_texts(
        Mysql,
        DigestOptions::default(),
        r#"select _utf8'a', "b" 'c', 0xFF /*+ d */ # e => select ?, ?, ?
        select /*!50000 'a', */ `B` => select ?, `B`
        select _binary 0xAB, _a - 1, binary char(83, 69) => select ?, _a - ?, binary char(?, ?)
        create user a identified via p using b => create user a identified via p using ?
        set password for a@b = c => set password for a@b = ?
        alter user a identified by b replace c => alter user a identified by ? replace ?
        create user a identified with p as `b` => create user a identified with p as ?
        set sql_mode = 'ANSI'; select "a" => set sql_mode = ?; select "a"
        set sql_mode = 'ANSI'; set sql_mode = f(); select "a", b => set sql_mode = ?; set sql_mode = f(); select ?, b
        set @m = ''; select @m; set sql_mode = @m; select "a", b => set @m = ?; select @m; set sql_mode = @m; select ?, b
        select @or => select @or
        select 'a'\N, 'b' => select ?!
        select a like '%\'%', 'b' => select a like ?, ?
        select 'it\'s', b => select ?, b"#,
    );
    check_texts(
        Sqlite,
        DigestOptions::default(),
        r#"select "a" from "t" where "b" = "c" and d in ("e") => select ? from "t" where "b" = ? and d in (?)
        insert into t select "a", 1 union select "b", 2 => insert into t select ?, ? union select ?, ?
        select a is distinct from "b", a like "c" = 1 => select a is distinct from ?, a like ? = ?
        create table t ("a" default (f("b")), unique ("a")) => create table t ("a" default (f(?)), unique ("a"))
        select a match "b" => select a match ?
        insert into t ("a") values ("b") => insert into t ("a") values (?)
        select * from t join u on t."a" = "u"."b" => select * from t join u on t."a" = "u"."b""#,
    );
}

#[test]
fn placeholders() {
    let options = DigestOptions { placeholders: true, ..Default::default() };
    for dialect in SERVERS {
        let shape = |query| digested(dialect, options, query).1;
        for query in ["a=? and b in (?, ?)", "a=:a and b in (:b)", "a=%s and b in (%(b)s, %s)"] {
            assert_eq!(shape(query), shape("a = 1 and b in (2)"), "{dialect:?}: {query}");
        }
    }
    check_texts(Postgresql, options, "json_object('a':12) => json_object(?:?)");
    let sql =
        Sql::new(Postgresql).with_options(Options { placeholders: true, ..Options::default() });
    let query = b"c=?::int<-%s ??| a[i:j] %% :k";
    let tokens: Vec<_> = sql.tokens(query).map(|token| token.unwrap().text).collect();
    assert_eq!(tokens.join(&b' '), b"c = ? :: int < - %s ??| a [ i : j ] %% :k");
}

/// These are stored by users. None may ever change.
#[test]
fn fingerprints_are_the_hash_of_the_documented_form() {
    for (query, form, pinned) in [
        ("", "", 0x2D06_8005_38D3_94C2),
        (
            "SELECT * FROM t WHERE a IN (1, -2);",
            "select * from t where a in ( ? )",
            0x4D96_E58F_1500_E872,
        ),
        (
            "Insert Into \"T\"(a) Values (1),(NULL)",
            "insert into \"T\" ( a ) values ( ? )",
            0x5566_658C_3531_D2AC,
        ),
        (
            "select a::char(3)>=$1 order by 1",
            "select a :: char ( 3 ) >= ? order by 1",
            0x6101_59E2_E92C_27C8,
        ),
    ] {
        assert_eq!(xxhash_rust::xxh3::xxh3_64(form.as_bytes()), pinned, "{form}");
        assert_eq!(digested(Postgresql, DigestOptions::default(), query).1, pinned, "{query}");
    }
}

#[test]
fn shapes_that_stay_apart() {
    let queries = "a - 1|a + 1|a is null|a is true|a is false|a = null|a = 1|t1|t2|\"a\"|\"A\"|f(1)|f(1, 2)|a in (1)|a in (1, b)\
        |a in (b)|a in (b, b)|order by 1|order by 2|a::char(1)|a::char(2)|values (1)|values (1, 2)|values (1), (b)|ab|a b";
    let mut seen = std::collections::HashMap::new();
    for query in queries.split('|') {
        assert_eq!(
            seen.insert(digested(Postgresql, DigestOptions::default(), query).1, query),
            None,
            "{query}"
        );
    }
}

#[test]
fn the_text_is_one_line_and_is_cut_after_hiding() {
    let query = "select 'secret',\r\n \"é\n\u{202E}\"";
    let (whole, fingerprint, _) = digested(Postgresql, DigestOptions::default(), query);
    assert_eq!(whole, r#"select ?, "é\x0A\xE2\x80\xAE""#);
    for limit in 0..=whole.len() {
        let mut digester =
            Digester::new(Postgresql, DigestOptions { limit, ..Default::default() }).unwrap();
        let digest = digester.digest(query.as_bytes()).unwrap();
        assert_eq!(digest.text(), &whole[..whole.floor_char_boundary(limit)]);
        assert_eq!((digest.fingerprint, digest.is_shortened), (fingerprint, limit < whole.len()));
    }
}

#[test]
fn digesters_and_digests_may_cross_threads() {
    let mut digester = Digester::new(Postgresql, DigestOptions::default()).unwrap();
    let is_shown = |shared: &(dyn std::fmt::Debug + Sync)| !format!("{shared:?}").is_empty();
    assert!(is_shown(&digester));
    std::thread::scope(|scope| {
        let digest = scope.spawn(|| digester.digest(b"select 1").unwrap()).join().unwrap();
        assert!(digest.text() == "select ?" && is_shown(&digest));
    });
}

#[test]
fn spans() {
    let query = "/* a */ select -1, b in ('c', 2) -- d\n;";
    let mut digester =
        Digester::new(Postgresql, DigestOptions { spans: true, ..Default::default() }).unwrap();
    let spans = digester.digest(query.as_bytes()).unwrap().spans.iter();
    let found: Vec<_> = spans
        .map(|span| (span.kind, &query[span.offset as usize..][..span.length as usize]))
        .collect();
    use SpanKind::{Comment, Value};
    assert_eq!(
        found,
        [(Comment, "/* a */"), (Value, "-1"), (Value, "'c'"), (Value, "2"), (Comment, "-- d")]
    );
}

#[test]
fn keywords_and_classes() {
    for dialect in SERVERS {
        let all: Vec<_> = (0..).map_while(|number| dialect.keyword_at(number)).collect();
        assert!(
            all.len() > 140
                && all
                    .iter()
                    .all(|&keyword| dialect.keyword(keyword.word.as_bytes()) == Some(keyword))
        );
        let is_reserved = |word| dialect.keyword(word).map(|keyword| keyword.is_reserved);
        assert_eq!(
            [&b"Select"[..], b"view", b"selec"].map(is_reserved),
            [Some(true), Some(false), None]
        );
        use TokenType::*;
        let tokens =
            [(Identifier, "from"), (Identifier, "a"), (Float, "1."), (Plus, "+"), (Comment, "--")];
        let wanted = [
            TokenClass::Keyword,
            TokenClass::Name,
            TokenClass::Value,
            TokenClass::Operator,
            TokenClass::Comment,
        ];
        assert_eq!(tokens.map(|(kind, text)| dialect.class_of(kind, text.as_bytes())), wanted);
    }
}
