//! What a group joins, what it keeps apart, and its form.

use std::collections::HashMap;

use lime_simd::sql::Dialect::{self, Mysql, Postgresql, Sqlite};
use lime_simd::sql::{DigestOptions, Digester};

use crate::SERVERS;

fn group(dialect: Dialect, query: &str) -> u64 {
    let mut digester = Digester::new(dialect, DigestOptions::default().with_group(true)).unwrap();
    digester.digest(query.as_bytes()).unwrap().group
}

/// The queries of each line, with ` | ` between them, are one group. No two lines are.
fn check(dialect: Dialect, lines: &str) {
    let mut seen = HashMap::new();
    for line in lines.lines().map(str::trim) {
        let first = group(dialect, line.split(" | ").next().unwrap());
        for query in line.split(" | ") {
            // A name's quotes may lie in two blocks.
            for spaces in 0..64 {
                assert_eq!(
                    group(dialect, &(" ".repeat(spaces) + query)),
                    first,
                    "{dialect:?}: {query}"
                );
            }
        }
        assert_eq!(seen.insert(first, line), None, "{dialect:?}: {line}");
    }
}

#[test]
fn in_every_dialect() {
    for dialect in SERVERS {
        check(dialect,
            "savepoint a | SAVEPOINT s_1_x2;
            release savepoint a | release savepoint b
            release a | release b
            rollback to savepoint a | rollback to savepoint b
            rollback
            begin; savepoint a | begin; savepoint b
            insert into t values (1, 2) | insert into t values (null, default), (cast(1 as char(2)), 3), (4, null)
            insert into t values (1)
            update t set a = 1, b = 2 where c | update t set a = null, b = default where c
            update t set a = b
            select f(1, 2) | select f(null, cast(null as date)) | select f(date 'a', interval 'b')
            select f(cast(a as date), 2)
            select a is null
            select a is not null
            select a from t where b = 1 | select a from t where b = 1 or b = 2 or B = null
            select a from t where b = 1 or c = 2 | select a from t where b = 1 or b = 3 or c = 2 or c = 4
            select a from t where b = 1 and b = 2
            select a from t where b = 1 or b = 2 and c
            select (a = 1 and b in (2)) order by c | select (a = 1 and b in (2)) or (a = 3 and b in (4, 5)) order by c
            select case when a = 1 then 2 else b end | select case when a = 1 or a = 2 then null when a = 3 then 4 else b end
            select case when a = 1 then 2 end | select case when a = 1 then 2 when a = 3 then 4 end
            select case when a = 1 then 2 when b = 3 then 4 end
            select a in (1) | select a in (@p1, @p2) | select a in (@p1, null, 2)
            select extract(hour from a) | select extract(day from a)
            select log_2024_01.a from log_2024_01 | select log_25.a from log_25 | select log_3fa9c1.a from log_3fa9c1
            select a from log_23 | select a from log_deadbeef | select a from log_6f1c2a9e_77b0_4c55_9d3e_0a4be1f3c2d8
            select a from log
            select a from log_1
            select a from log_2
            select a from log12 | select a from log345 | select a from log12_3
            select a from log_2024_feed
            select a from log_2024_face
            select a from log_b2b2024 | select a from log_b2b20250101
            select a from log_b2c2024 | select a from log_b2c00001
            select a from log_facade1
            select a from log_decade1
            select a from log_facade
            select a from log_decade
            select a from s12.log
            select a from s13.log
            select a12 from log
            select a13 from log
            delete from log_23
            select 1 where a in (select 1 from t) or a in (select 2 from u)
            select 1 where a in (select 1 from t) | select 1 where a in (select 1 from t) or a in (select 2 from t)");
    }
}

#[test]
fn in_each_dialect() {
    check(
        Postgresql,
        r#"declare a cursor for select 1 | declare "_curs_1" cursor for select 2
        fetch forward 2 from a | fetch forward 3 from "b"
        close a | close b
        close all
        prepare a as select 1 | prepare b as select 2
        prepare a as select 1 from t
        explain execute a (1) | explain execute b (null)
        deallocate a | deallocate b
        delete from t where current of a | delete from t where current of b
        values (1, 2) | values ('a'::timestamp(3) with time zone, $1::s.t[]::text), (null::double precision, 2)
        select f(a => 1) | select f(a => null) | select f(a => cast($1::text as "Role"))
        select a::date
        select extract($1 from a) | select extract(hour from a)
        select t.a from t | select "t"."a" from "t" | SELECT T.A FROM T
        select t.a from "T"
        select "a b" from t
        select a b from t
        select "a b"
        select "A b"
        select from only t
        select from "only" t
        select "from" t
        select from t
        select from "log_12" | select from log_345"#,
    );
    check(
        Mysql,
        "select t.a from t | select `t`.`A` from `t`
        prepare a from 'b' | prepare c from 'd'
        deallocate prepare a | deallocate prepare b
        set @a := 1 | set @a := null
        select offset = 1 lock in share mode | select offset = 1 or offset = 2 or offset = 3 lock in share mode
        drop prepare a | drop prepare b
        select `a b`
        select `A b`",
    );
    check(Sqlite, "select t.a from t | select [t].\"A\" from `t`");
}

/// These are stored by users. None may ever change.
#[test]
fn groups_are_the_hash_of_the_documented_form() {
    for (query, form, pinned) in [
        ("", "", 0x2D06_8005_38D3_94C2),
        ("SAVEPOINT a1", "savepoint ?", 0x472B_F57E_7C83_3FC7),
        (
            "UPDATE \"Log_2024\" SET a = NULL::date WHERE b = 1 OR b = 2",
            "update Log_? set a = ? where b = ? log_",
            0x15E4_CBE6_03F1_8E00,
        ),
        (
            "select \"a b\", case when c then 1 when c then 2 end from s.t, u",
            "select \"a b\" , case when c then ? end from s . t , u t u",
            0xC2A4_EAE7_17A6_B0B3,
        ),
    ] {
        let hash = xxhash_rust::xxh3::xxh3_64(form.as_bytes());
        assert_eq!((hash, group(Postgresql, query)), (pinned, pinned), "{query}");
    }
}
