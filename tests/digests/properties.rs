//! Seeded properties of digests.

use lime_simd::sql::Dialect::{self, Mysql, Postgresql};
use lime_simd::sql::{DigestOptions, Digester, Options, Sql};

use crate::common::fragments::random_sql;
use crate::common::sql::{columns, tokens};
use crate::common::{Random, backends};
use crate::{SERVERS, secrets};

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
        let mut digester =
            Digester::new(dialect, DigestOptions { summary: true, ..Default::default() }).unwrap();
        let mut first = None;
        for round in 0..40 {
            let query = spelled(&mut random, dialect, shape) + random.pick(&["", ";"]);
            let digest = digester.digest(query.as_bytes()).unwrap();
            assert!(!digest.is_broken, "{query}");
            assert_eq!(
                digest.fingerprint,
                *first.get_or_insert(digest.fingerprint),
                "{query}: {}",
                digest.text()
            );
            for cut in
                (0..=query.len().min(600)).filter(|_| round < 8).map(|cut| &query.as_bytes()[..cut])
            {
                secrets::assert_hidden(&digester.digest(cut).unwrap(), cut);
            }
        }
    }
}

#[test]
fn any_bytes() {
    let (mut random, backends) = (Random::new(21), backends());
    for round in 0..1200 {
        let query = if round % 10 == 0 {
            random.bytes(round)
        } else {
            random_sql(&mut random, 2 + round % 7 * round % 150)
        };
        secrets::check_any(&backends, Dialect::ALL[round % 4], &query, round % 3 == 0);
    }
}

#[test]
fn a_string_left_open_by_the_wrong_mode_leaks_nothing() {
    for (dialect, query) in [(Postgresql, r"select 'Z\'Z', 'Z'"), (Mysql, r"select 'Z\', 'Z', 'Z'")]
    {
        let mut digester = Digester::new(dialect, DigestOptions::default()).unwrap();
        secrets::assert_hidden(&digester.digest(query.as_bytes()).unwrap(), query.as_bytes());
    }
}

#[test]
fn placeholders_are_the_same_in_any_chunks() {
    let parts =
        ["?", ":", "%", "s", "(", ")", "a", "1", "=", "-", " ", "'b'", "[c]", "]", "%(a)s", "/**/"];
    let mut random = Random::new(22);
    for round in 0..4000 {
        let query: String = (0..random.below(12)).map(|_| random.pick(&parts)).collect();
        let sql = Sql::new(Dialect::ALL[round % 4])
            .with_options(Options { placeholders: true, ..Options::default() });
        assert_eq!(
            columns(sql, query.as_bytes(), &[1 + round % 3]),
            tokens(sql, query.as_bytes()),
            "{query}"
        );
    }
}

#[test]
fn a_marker_that_undoes_a_setting_is_not_taken_for_a_leak() {
    let query = br"select set_config('standard_conforming_strings', 'off', false);
        select '\';', 'a', '";
    let marked = secrets::marked(Dialect::Postgresql, query);
    assert!(marked.ends_with(br"'Z \';', 'Y a', '"), "{}", marked.escape_ascii());
    secrets::check_any(&backends(), Dialect::Postgresql, query, false);
}
