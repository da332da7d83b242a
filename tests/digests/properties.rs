//! Seeded properties of digests.

use lime_simd::sql::Dialect::{self, Mysql, Postgresql};
use lime_simd::sql::{DigestOptions, Digester, Mode, Options, Sql};

use crate::SERVERS;
use crate::common::fragments::random_sql;
use crate::common::sql::{columns, tokens};
use crate::common::{Random, backends};
use crate::digests::{Invariance, check_growth, check_marked, check_nested_growth, digested};
use crate::marked::{DAMAGES, Marked};

/// `?` stands for a value, `#` for a list of them, and `@` for rows.
const SHAPES: &[&str] = &[
    "select a , f ( ? , ? ) - ? from t where b = ? and c in ( # ) order by 1 limit ?",
    "insert into t ( a , b ) values @",
    "update t set a = case when b like ? then ? else ? end where ( a , b ) in ( @ )",
    "select ? , a between ? and ? from t where not ? or a <> ? group by 2",
];

fn value(random: &mut Random, dialect: Dialect) -> &'static str {
    let own: &[&str] = match dialect {
        Postgresql => {
            &["$$Z'Z$$", "$a$Z$$Z$a$", r"E'Z\'Z'", "U&'Z'", "N'Z'", "0x77", "7_7", "'Z'\n'Z'"]
        }
        Mysql => &["\"Z'Z\"", "_utf8'Z'", "n'Z'", "0x77", "'Z' 'Z'", r"'Z\\'", "/*!50000 'Z' */"],
        _ => &["0x77"],
    };
    let all = ["'Z'", "'Z''Z'", "'Z--Z/*Z'", "77", "-7", "+ 7.7", ".7e-7", "7e7", "x'77'", "true"];
    if random.below(3) == 0 { random.pick(own) } else { random.pick(&all) }
}

/// With all that the fingerprint ignores chosen at random.
fn spelled(random: &mut Random, dialect: Dialect, shape: &str) -> String {
    let mut query = String::new();
    for word in shape.split(' ') {
        let count = 1 + random.below(4) * random.below(12);
        match word {
            "?" => query += value(random, dialect),
            "#" => query += &spelled(random, dialect, &vec!["?"; count].join(" , ")),
            "@" => query += &spelled(random, dialect, &vec!["( ? , ? )"; count].join(" , ")),
            _ if random.below(2) == 0 => query += &word.to_uppercase(),
            _ => query += word,
        }
        query += random.pick(&[" ", " ", " ", "\r\n\t", " /* Z'Z */", " -- Z'Z\n"]);
    }
    query
}

#[test]
fn spelling_changes_no_fingerprint_and_no_cut_leaks() {
    let mut random = Random::new(20);
    for (dialect, shape) in
        SERVERS.into_iter().flat_map(|dialect| SHAPES.iter().map(move |shape| (dialect, shape)))
    {
        let mut digester = Digester::new(
            dialect,
            DigestOptions { summary: true, group: true, ..Default::default() },
        )
        .unwrap();
        let mut first = None;
        for round in 0..40 {
            let query = spelled(&mut random, dialect, shape) + random.pick(&["", ";"]);
            let digest = digester.digest(query.as_bytes()).unwrap();
            assert!(!digest.is_broken, "{query}");
            assert_eq!(
                (digest.fingerprint, digest.group),
                *first.get_or_insert((digest.fingerprint, digest.group)),
                "{query}: {}",
                digest.text()
            );
            for cut in
                (0..=query.len().min(600)).filter(|_| round < 8).map(|cut| &query.as_bytes()[..cut])
            {
                let digest = digester.digest(cut).unwrap();
                assert!(
                    ![digest.text(), digest.summary()].concat().contains(['7', 'Z']),
                    "{}",
                    cut.escape_ascii()
                );
            }
        }
    }
}

#[test]
fn no_damage_shows_a_marker() {
    let (mut random, mut invariance) = (Random::new(23), Invariance::new(&backends()));
    for (dialect, damage) in
        Dialect::ALL.into_iter().flat_map(|dialect| DAMAGES.map(|damage| (dialect, damage)))
    {
        for round in 0..600 {
            let marked = Marked::new(dialect, damage, &mut |bound| random.below(bound));
            check_marked(dialect, &marked);
            if round % 10 == 0 {
                invariance.check(dialect, &marked.query);
            }
        }
    }
}

/// A digest that hid nothing must fail.
#[test]
fn the_check_for_markers_finds_them() {
    let mut random = Random::new(24);
    for (dialect, damage) in
        Dialect::ALL.into_iter().flat_map(|dialect| DAMAGES.map(|damage| (dialect, damage)))
    {
        let has_marker = |_: &usize| {
            let marked = Marked::new(dialect, damage, &mut |bound| random.below(bound));
            let escaped = marked.query.iter().map(|&byte| match byte {
                ..0x80 => char::from(byte).to_string(),
                _ => format!("\\x{byte:02X}"),
            });
            marked.is_shown_in(&escaped.collect::<String>())
        };
        assert!((0..100).filter(has_marker).count() > 40, "{dialect:?}, {damage:?}");
    }
}

#[test]
fn a_valid_query_keeps_its_syntax_when_its_mode_is_not_given() {
    let mut random = Random::new(25);
    for (dialect, damage) in
        SERVERS.into_iter().flat_map(|dialect| DAMAGES.map(|damage| (dialect, damage)))
    {
        let queries =
            (0..500).map(|_| Marked::new(dialect, damage, &mut |bound| random.below(bound)));
        for Marked { query, mode, .. } in queries.filter(|marked| marked.is_valid) {
            let [told, untold] = [mode, Mode::DEFAULT].map(|mode| {
                digested(dialect, DigestOptions { mode, ..Default::default() }, &query)
            });
            assert_eq!(untold, told, "{}", query.escape_ascii());
        }
    }
}

#[test]
fn any_bytes() {
    let (mut random, mut invariance) = (Random::new(21), Invariance::new(&backends()));
    for round in 0..1200 {
        let query = if round % 10 == 0 {
            random.bytes(round)
        } else {
            random_sql(&mut random, 2 + round % 7 * round % 150)
        };
        invariance.check(Dialect::ALL[round % 4], &query);
    }
}

/// A stretch, and so a block, ends at each of these bytes in turn.
#[test]
fn no_rule_depends_on_where_a_stretch_ends() {
    let mut invariance = Invariance::new(&backends());
    for end in [
        "'O'Hara', 'b'; select vector(1)",
        "Ann', 'b'",
        "t./*!*/or - 1",
        "N', ' x",
        "t. or `a b`.c_12 in (-1, null), (2)",
    ] {
        for count in 990..1025 {
            invariance.check(
                Mysql,
                format!("create t (a vector(1), {}{end}", "a ".repeat(count)).as_bytes(),
            );
        }
    }
}

#[test]
fn a_long_query_is_written_whole() {
    for count in [1, 20, 200, 5000] {
        let (rows, names) = (["(1, a)", "(-2, a)"].repeat(count).join(","), "b, c, ".repeat(count));
        let query = format!("insert into t values {rows} returning {names}'d'");
        let wanted = format!("insert into t values (?, a) returning {names}?");
        assert_eq!(digested(Postgresql, DigestOptions::default(), query.as_bytes()).0, wanted);
    }
}

#[test]
fn work_grows_with_the_query() {
    #[rustfmt::skip]
    let cases: &[[&[u8]; 3]] = &[
        [b"select ", b"', '", b"a'"], [b"select ", b"'a\\', ", b"'\x95\\'"], [b"", b"(", b"select"],
        [b"", b"(;", b""], [b"select ", b"mod ", b"- 1"], [b"select ", b"mod - ", b"1"],
        [b"set ", b"a.", b"b = c"], [b"set a = ", b"b=", b""], [b"set a = b", b" c", b""], [b"set ", b"a=b,", b""],
        [b"set ", b"a=set ", b""],
        [b"create function f() ", b"set a.", b""], [b"create table t ", b"with (a=", b""],
        [b"create database a ", b"locale=", b""], [b"create virtual table t using a(", b"b=", b""],
        [b"create user a ", b"password=", b""], [b"", b"copy t from stdin; ", b""],
        [b"", b"copy t from stdin;\na\n\\.\n", b""], [b"", b"attach a as ", b""],
        [b"create procedure p() begin ", b"declare a int; set b = a; ", b"end"],
        [b"select a in (", b"b in (", b"1"], [b"select ", b"(a in (", b"1), 2)"], [b"select ", b"a order by ", b", 1"],
        [b"values ", b"(1, 2), (3), ", b""], [b"select ", b"a = 1 or (", b""], [b"select ", b"case when 1 then ", b""],
        [b"select 1", b"::a", b""], [b"select ", b"1::a(", b""], [b"select ", b"cast(1 as ", b""], [b"", b"with recursive a as (select from b, ", b""],
        [b"create ", b"trigger create ", b""], [b"", b"fetch a;", b""], [b"select from ", b"a_12.b_12, ", b""],
        [b"explain ", b"(", b""], [b"select from a", b".b", b""], [b"", b"with a (b, ", b""], [b"select \"", b"a b", b"\""],
        [b"select ", b"\"a\" = (", b""], [b"select \"a\" in (", b"\"b\", ", b""], [b"select ", b"\"a\" in (1, ", b""],
    ];
    #[rustfmt::skip]
    let nested: &[[&[u8]; 4]] = &[
        [b"select ", b"array[a,", b"1", b"]"], [b"select ", b"array[", b"a", b",a]"], [b"select ", b"(a or ", b"a", b")"],
        [b"select ", b"(", b"a", b" or a)"], [b"select ", b"case when a then b when a then ", b"c", b" end"],
        [b"select ", b"a in (b, ", b"c", b")"], [b"select ", b"cast(", b"1", b" as a)::b"],
    ];
    let mut random = Random::new(26);
    for dialect in Dialect::ALL {
        cases.iter().for_each(|&parts| check_growth(dialect, parts));
        nested.iter().for_each(|&parts| check_nested_growth(dialect, parts));
        for _ in 0..50 {
            let [start, unit, end] = [2, 4, 2].map(|count| random_sql(&mut random, count));
            check_growth(dialect, [&start, &[&unit[..], b" "].concat(), &end]);
        }
    }
}

#[test]
fn placeholders_are_the_same_in_any_chunks() {
    let parts = [
        "?", ":", "%", "s", "(", ")", "a", "1", "=", "-", " ", "'b'", "[c]", "]", "%(a)s", "/**/",
        ",", "\n", "--", "%('", "$", "@", "::", ".", "e", "'", "\\", "<", "é",
    ];
    let mut random = Random::new(22);
    for round in 0..12_000 {
        let query: String =
            (0..random.below([12, 150][round / 4 % 2])).map(|_| random.pick(&parts)).collect();
        let sql = Sql::new(Dialect::ALL[round % 4])
            .with_options(Options { placeholders: true, ..Options::default() });
        let expected = tokens(sql.plainly(), query.as_bytes());
        assert_eq!(tokens(sql, query.as_bytes()), expected, "{query}");
        assert_eq!(
            columns(sql, query.as_bytes(), &[[1, 2, 3, 100, 7][round % 5]]),
            expected,
            "{query}"
        );
    }
}
