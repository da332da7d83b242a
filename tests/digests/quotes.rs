//! Quotes are believed only where the result looks like SQL.

use lime_simd::sql::Dialect::{self, Mysql, Postgresql};
use lime_simd::sql::{DigestOptions, Mode};

use crate::{check_texts, digests::digested, text_of};

#[test]
fn a_quote_out_of_place_hides_the_rest() {
    for dialect in Dialect::ALL {
        check_texts(
            dialect,
            DigestOptions::default(),
            r#"INSERT INTO u VALUES ('O'Hara', 'ann@example.com', 'D'Arcy') => INSERT INTO u VALUES (?!
            insert into u values (1, 'a', 'O'Hara', 2) => insert into u values (?, ?, ?!
            insert into u values ('a', ''tis', 'b') => insert into u values (?, ?!
            insert into u values ('a’', ‘ann@example.com’, “b c”) => insert into u values (?, ?!
            insert into u values ('5'7', 'b') => insert into u values (?!
            insert into u values ('d'or', 'hunter2', 'd'or') => insert into u values (?!
            insert into u values ('dogs' bowls', 'hunter2') => insert into u values (?!
            insert into u values ('dogs'', '%hunter2%', '%b%') => insert into u values (?!
            insert into u values ('dogs'', '%hunter2%', 'cats'') => insert into u values (?!
            insert into u values ('dogs'', '%hunter2 => insert into u values (?!
            update u set a='dogs'', b='In Paris with hunter2 => update u set a=?!
            insert into u values ('dogs' (hunter2)') => insert into u values (?!
            update u set a = '{'pw': 'hunter2'}' where b = 1 => update u set a = ?!
            select a where b = 'dogs' and hunter2' => select a where b = ?!
            select a where b = 'boys' and hunter2's toys' => select a where b = ?!
            select a where b = Ann Lee' and c = 'hunter2' => select a where b = ?!
            select "a"b" from t where c = 'hunter2' and "d" = 1 => select ?!"#,
        );
    }
}

#[test]
fn a_swallowed_quote_does_not_mend_the_damage() {
    check_texts(
        Mysql,
        DigestOptions::default(),
        "select 'dogs'', '%hunter2%', '#1' from t => select ?!",
    );
    check_texts(
        Postgresql,
        DigestOptions::default(),
        "select 'dogs'', $a$cats' hunter2$a$ from t => select ?!",
    );
}

#[test]
fn the_words_before_the_damage_are_still_judged() {
    check_texts(
        Mysql,
        DigestOptions::default(),
        "set a := hunter2, b := 'O'Hara' => set a := ?, b := ?!",
    );
}

#[test]
fn a_text_that_has_lost_its_start_is_hidden_from_there() {
    for dialect in Dialect::ALL {
        check_texts(
            dialect,
            DigestOptions::default(),
            r#"Ann', 'hunter2', 'Lee') => ?!
            Ann%', '%hunter2%') => ?!
            ', ' and hunter2 => ?!
            update your plan', 'hunter2') => update ?!
            update to hunter2 (Ann) today', 'b') => update ?!
            Ann, Apt -- 4', 'b') => ?!
            hunter2!', 'on leave Ann => ?!
            for Ann */ from t => ?!
            ame", "b" from t where c = 'hunter2' and "d" = 1 => ?!
            k": "v"}', 'hunter2', '{"a": 1}') => ?!
            where a = 'b' and c || ', ' || d = 'e' => where a = ? and c || ? || d = ?
            where a = 'An => where a = ?!"#,
        );
    }
    check_texts(Postgresql, DigestOptions::default(), "Ann$a$, $a$hunter2$a$) => ?!");
    let options = DigestOptions { summary: true, ..Default::default() };
    let mut digester = lime_simd::sql::Digester::new(Mysql, options).unwrap();
    assert_eq!(digester.digest(b"Ann', 'hunter2', 'Lee')").unwrap().summary(), "");
}

#[test]
fn valid_sql_with_no_spaces_is_believed() {
    for dialect in Dialect::ALL {
        check_texts(dialect, DigestOptions::default(),
            "select'a'from t where b='c'and d like'e'escape'f' => select?from t where b=?and d like?escape?
            select case when'a'then'b'end, interval'1'day, N', ' => select case when?then?end, interval?day, ?
            select a between date'b' and date'c', d = mood'e', s.t'f' => select a between date? and date?, d = mood?, s.t?
            select case when a then money'2' end => select case when a then money? end
            select 'a, ' b, ', ' || c from t => select ? b, ? || c from t
            select 'a', '/b/', '%c => select ?, ?, ?!
            select a where b = 'c' and d = ' => select a where b = ? and d = ?!");
    }
    check_texts(
        Postgresql,
        DigestOptions::default(),
        r#"create function f("a"int) as $$ b $$stable => create function f("a"int) as ?stable
        select a from t join u"U" on b => select a from t join u"U" on b
        select 'a', b$c$ => select ?, b$c$
        select a as from => select a as from
        select a order by a using < => select a order by a using <"#,
    );
    check_texts(
        Mysql,
        DigestOptions::default(),
        "create table t (`a`text, `b`datetime) => create table t (`a`text, `b`datetime)
        grant all on t to 'a'@'%'identified by 'b' => grant all on t to ?@?identified by ?
        drop user a@ => drop user a@",
    );
}

#[test]
fn the_one_believed_reading_of_backslashes_counts_alone() {
    check_texts(
        Mysql,
        DigestOptions::default(),
        r#"UPDATE u SET a='O\'Hara' WHERE b='D\'Arcy' => UPDATE u SET a=? WHERE b=?
        update u set a='dogs\'' where (b='\'') => update u set a=? where (b=?)
        update u set a='dogs\' bowls' where b=1 => update u set a=? where b=?
        update u set a="\"b\" c" where d="\"" => update u set a=? where d=?
        update u set a='C:\', b='hunter2' where c='D:\' => update u set a=?, b=? where c=?
        update u set a='dogs\'' where b='#1' => update u set a=? where b=?
        update u set a='dogs\'', b='{\"c\": 1}' where d=1 => update u set a=?, b=? where d=?
        update u set a='C:\', /* \" */ b='hunter2' where c='D:\' => update u set a=?, b=? where c=?
        update u set a='dogs\' #1' where b=1 => update u set a=? where b=?
        update u set a='C:\' where b=1 order by c => update u set a=? where b=? order by c
        update u set a='C:\', b='on leave hunter2 => update u set a=?, b=?!
        update u set a='say \'not hunter2 => update u set a=?!
        update u set a='the kids\' and hunter2 => update u set a=?!
        update u set a='the Smiths\', Ann hunter2 => update u set a=?!
        select a where b='C:\' and c='%hunter2 => select a where b=?!"#,
    );
    check_texts(
        Postgresql,
        DigestOptions::default(),
        r"SELECT 'it\'s => SELECT ?!
        select a where b = 'dogs\' bowls hunter2 => select a where b = ?!
        insert into u values ('dogs\' and hunter2 => insert into u values (?!
        update u set a='the kids\' and Ann hunter2 => update u set a=?!
        update u set a='C:\' where b='--c' => update u set a=? where b=?
        select 'C:\', a b from t u, v w where c => select ?, a b from t u, v w where c
        select 'C:\' dir from t => select ? dir from t
        select a where b like 'c' escape '\' and d => select a where b like ? escape ? and d
        update u set a='O\'Hara' where b='D\'Arcy' => update u set a=? where b=?",
    );
}

#[test]
fn what_any_believed_reading_takes_for_a_value_is_hidden() {
    let query = br"select 'a\', b, ', c -- '";
    for dialect in [Postgresql, Mysql] {
        let text = |mode| digested(dialect, DigestOptions { mode, ..Default::default() }, query).0;
        assert_eq!(text(Mode::BACKSLASH_ESCAPES), "select ?, c");
        assert_eq!(text(Mode::NO_BACKSLASH_ESCAPES), "select ?, b, ?");
        assert_eq!(text(Mode::DEFAULT), "select ?");
        assert_eq!(text(Mode::UNSURE_ESCAPES), "select ?");
    }
}

#[test]
fn a_stated_mode_that_is_wrong_hides_the_rest() {
    let options = |mode| DigestOptions { mode, ..Default::default() };
    check_texts(
        Mysql,
        options(Mode::NO_BACKSLASH_ESCAPES),
        r"select 1, 'O\'Hara', 'hunter2' => select ?, ?!",
    );
    check_texts(
        Postgresql,
        options(Mode::BACKSLASH_ESCAPES),
        r"select 1, 'C:\', 'hunter2' => select ?, ?!",
    );
    check_texts(Mysql, options(Mode::ANSI_QUOTES), r#"select "a" => select "a""#);
}

#[test]
fn a_text_that_is_not_utf8_may_have_two_byte_characters() {
    let cases: [(&[u8], &str); 6] = [
        (b"update t set a='\x95\\', b='dogs\\' and hunter2", "update t set a=?, b=?!"),
        (b"INSERT INTO u VALUES ('\x95\\','hunter2','O\\'Brien')", "INSERT INTO u VALUES (?,?,?)"),
        (
            b"SELECT `\x83`\x81[\x83\x80` FROM u WHERE pw='hunter2' AND `id`=1",
            r"SELECT `\x83`\x81[\x83\x80` FROM u WHERE pw=? AND `id`=?",
        ),
        // Latin-1, and a blob.
        (
            b"select `\xE9`.`\xE9` from `t` where a='\xE9\\'' and b",
            r"select `\xE9`.`\xE9` from `t` where a=? and b",
        ),
        (b"select `\xE9`.`\xE9` from t", r"select `\xE9`.`\xE9` from t"),
        (b"update t set a=_binary'\xFF\x95\\'\\0' where b=1", "update t set a=? where b=?"),
    ];
    for (query, wanted) in cases {
        assert_eq!(text_of(Mysql, DigestOptions::default(), query), wanted);
    }
}

#[test]
fn a_comment_that_no_server_runs_is_dropped() {
    check_texts(
        Mysql,
        DigestOptions::default(),
        "SELECT 1 /*!999999 note for Ann */ => SELECT ?
        select /*M!999999 Ann's /* b */ note */ a, 'hunter2' => select a, ?
        select /*!99999 Ann */ a /*!90600 , b */ /*M!120100 , c */ => select a , b , c
        select /*!999999 Ann => select ?!",
    );
}

#[test]
fn the_rows_after_copy_are_hidden() {
    for (query, wanted) in [
        (
            "COPY u FROM stdin;\n1\tO'Hara\n2\thunter2\n\\.\nSELECT a",
            "COPY u FROM stdin; ? SELECT a",
        ),
        (
            "copy u from stdin (format csv);\r\nselect,\"hunter2\r\n",
            "copy u from stdin (format csv); ?",
        ),
        ("copy u from stdin; Ann hunter2", "copy u from stdin; ?"),
        ("copy u from stdin\nAnn\thunter2", "copy u from stdin ?"),
        ("copy u from stdin csv header\n1,hunter2", "copy u from stdin csv header ?"),
        ("copy u from stdin csv force not null a, b", "copy u from stdin csv force not null a, b"),
        ("copy u from stdin; select a", "copy u from stdin; select a"),
        ("copy u from stdin;\n\n", "copy u from stdin"),
        ("copy u to stdout;\nselect a", "copy u to stdout; select a"),
    ] {
        assert_eq!(text_of(Postgresql, DigestOptions::default(), query.as_bytes()), wanted);
    }
}
