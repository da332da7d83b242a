//! Words that are values by their place, and words that only look so.

use lime_simd::sql::Dialect::{self, Mysql, Postgresql, Sqlite};
use lime_simd::sql::{DigestOptions, Mode, Options, Sql};

use crate::check_texts;

/// Each line is a query whose text is the same, but for a `?` in place of each `‹word›`.
fn check(dialect: Dialect, options: DigestOptions, lines: &str) {
    let with_answer = |line: &str| {
        let shown: Vec<_> = line.trim().split(['‹', '›']).step_by(2).collect();
        format!("{} => {}\n", line.replace(['‹', '›'], ""), shown.join("?"))
    };
    check_texts(dialect, options, &lines.lines().map(with_answer).collect::<String>());
}

#[test]
fn passwords() {
    for dialect in Dialect::ALL {
        check(
            dialect,
            DigestOptions::default(),
            r#"create user a password ‹hunter2›
            create user user password ‹"hunter2"›
            alter role a password ‹order-6,x› login
            create user a identified by ‹hunter2›, b identified by password ‹c›
            grant all on password to a identified by ‹hunter2› replace ‹b›
            create user a identified via p using ‹b› or q using password(‹c›)
            create user mapping for a server s options (user ‹'a'›, password ‹hunter2›)
            set password for a = ‹hunter2›
            start replica user = ‹'a'› password = ‹hunter2›
            ser a password ‹hunter2›
            CREATE TABLE u (password varchar(60) NOT NULL, identified by)
            alter table u DROP COLUMN password CASCADE, alter user drop default, add password text
            select case when a THEN password END, password(b), identified as c, password d from password e
            THEN password END
            update u set password = old_password where password = b
            ALTER USER a PASSWORD EXPIRE
            create role password login
            alter user a identified by random password retain current password account lock
            alter user mapping for a server s options (drop password)"#,
        );
    }
}

#[test]
fn in_postgresql() {
    check(
        Postgresql,
        DigestOptions::default(),
        r#"SET app.token = ‹"hunter2"›
        set local a to ‹on›; set session search_path = ‹b›, ‹'c'›, ‹"d"›; set e = ‹-1›
        set a = ‹Ann Lee›; set b = ‹hunter-2›
        set role ‹a›; set local session authorization ‹b›; set time zone ‹utc›
        ALTER ROLE a SET app.key TO ‹hunter2›
        ALTER SYSTEM SET app.key = ‹hunter2›
        alter database a set b.c = ‹d›
        create or replace function f() set a = ‹b› language sql begin atomic update t set c = d; end
        create table t (a int check (b = c)) with (d = ‹e›, toast.f = ‹off›)
        alter table t set (a = ‹b›)
        create trigger a after insert on t when (b = c) execute function s.f(‹d›, ‹1›, ‹"e"›)
        create database a owner b encoding = ‹utf8› locale ‹"C"› tablespace default template c
        create text search dictionary a (template = b, dictfile = ‹c›)
        create aggregate a(int) (sfunc = b, initcond = ‹c›)
        create extension a version ‹b›; alter extension a update to ‹c›
        create subscription a connection ‹"password=hunter2"› publication b
        copy t (a) from stdin (format csv, null ‹hunter2›, force_null (b))
        set a to default; set b from current; set time zone local; set transaction read only
        update t set a = b, (c, d) = (e, f)
        alter table t alter a set default b, set schema c
        alter type a set (send = b)
        explain (costs off, format json) select extract(hour from a)"#,
    );
}

#[test]
fn in_mysql() {
    check(Mysql, DigestOptions::default(),
        "SET GLOBAL wsrep_sst_auth = ‹hunter2›
        set a = ‹user:hunter2›, @@session.b := ‹`c d`›, persist e = ‹on›, @@f = ‹g›
        set statement a = ‹b› for update t set c = d
        set password = password(‹hunter2›); set password = ‹hunter2› replace ‹b›
        set global a = ‹Ann Lee›, b = next value for c
        create function f() returns int as ‹$$ a; return hunter2 $$ language javascript›
        change master to master_password = ‹hunter2›, master_use_gtid = slave_pos
        create table t (a int flag = ‹b›, check (c = d)) engine = connect option_list = ‹e› select f = g
        help ‹contents›
        CREATE FUNCTION f() RETURNS INT LANGUAGE JAVASCRIPT AS ‹$$ return hunter2 $$›
        create procedure p(a int) begin declare b int; set b = a, a = not b, global c = ‹hunter2›; update t set d = e; end
        create trigger a before update on t for each row set new.b = old.b, @@c = ‹d›
        set @a = b, c = default, d = null, e = @f, g = current_user, h = i + j, k = f(l)
        set names utf8mb4
        set i = i+j, new.a = b, c = old.c, d = not d
        begin not atomic declare a int; set global b = ‹root:hunter2›, session c = a+a; end
        insert into t set a = b on duplicate key update c = d
        explain update t set a = b
        load data infile ‹'a'› into table t character set utf8 set b = c");
}

#[test]
fn in_sqlite() {
    for mode in [Mode::DEFAULT, Mode::ANSI_QUOTES] {
        check(
            Sqlite,
            DigestOptions { mode, ..Default::default() },
            r#"PRAGMA key = ‹hunter2›
            PRAGMA key(‹"hunter2"›); pragma main.rekey = ‹[hunter2]›; pragma foreign_keys = ‹on›
            ATTACH ‹'a.db'› AS a KEY ‹hunter2›
            ATTACH DATABASE ‹"file:a?key=hunter2"› AS a
            create table t (a default ‹hunter2›, b default ‹"c"›, d default current_time)
            create trigger a insert on t begin select raise(abort, ‹hunter2›); end
            create virtual table t using csv(a, filename = ‹hunter2›)
            pragma table_info(users); pragma key; detach a
            create table t (a references u on delete set default deferrable)"#,
        );
    }
}

#[test]
fn sqlites_double_quotes() {
    let lines = r#"SELECT a, ‹"hunter2"› FROM t
        select ‹"a"› as "b", c "d" from "t", ("u" join "v" using ("e")), json_each(‹"f"›) order by ‹"g"›
        select a from t WHERE ‹"hunter2"› IN (a, b) or ‹"c"› = d or ‹"e"› in (select f) or ‹"g"›
        select a from t where "b" = ‹"c"› and "d" in (?) and "e" not like ‹'%'› || ? and "f" is not null
        select a from t where "b" between ? and ‹"c"› and "d" > date(?) and e || ‹"f"› = ?
        select a is distinct from ‹"b"›, a match ‹"c"›, case ‹"d"› when ‹"e"› then ‹"f"› end
        select "t"."a" from t indexed by "i" join u on t."a" = "u"."b" and ‹"c"› = u.d
        UPDATE kv SET key = ‹"a"›, value = upper(‹"hunter2"›)
        update "t" set "a" = b, ("c", "d") = (‹"e"›, f) returning ‹"g"›
        insert into "t" ("a", "b") values (‹"c"›, d) on conflict ("a") do update set "b" = ‹"e"›
        with "a" ("b") as (select ‹"c"›), "d" ("e") as (values (‹"f"›)) select * from "a"
        create table "t" ("a" "int" default (f(‹"b"›)) references "u" ("c"), primary key ("a"), check ("a" > ?))
        create index "i" on "t" ("a", lower(‹"b"›)) where ‹"c"›
        create trigger "a" update of "b", "c" on "t" when ‹"d"› begin delete from "u"; end
        alter table "t" rename column "a" to "b"
        vacuum into ‹"a.db"›"#;
    check(Sqlite, DigestOptions::default(), lines);
    let names = DigestOptions { mode: Mode::ANSI_QUOTES, ..Default::default() };
    check(Sqlite, names, &lines.replace(['‹', '›'], "").replace("'%'", "?"));
}

/// So that a program can hand a piece's mode to a digester.
#[test]
fn sqlites_tokens_and_pieces_carry_that_mode() {
    let sql =
        Sql::new(Sqlite).with_options(Options { mode: Mode::ANSI_QUOTES, ..Options::default() });
    for script in ["select 1".into(), "select 1;".repeat(100)] {
        assert!(
            sql.tokens(script.as_bytes()).all(|token| token.unwrap().mode == Mode::ANSI_QUOTES)
        );
        sql.split(script.as_bytes(), |piece| assert_eq!(piece.mode, Mode::ANSI_QUOTES)).unwrap();
    }
}

#[test]
fn a_column_with_an_operators_name_keeps_the_sign_after_it() {
    let own = [
        (Postgresql, "mod div glob interval by"),
        (Mysql, "glob offset any"),
        (Sqlite, "mod div glob like offset"),
    ];
    for (dialect, words) in own {
        let lines = "update t set a = # - ‹1›
            SET a = # - ‹1›
            select # - ‹1›, a * # + ‹1› from t where not # - ‹1› between # - ‹1› and ‹-1› order by # - ‹1›
            select # between ‹-1› and ‹-1›, # not like ‹-1› limit ‹1› offset ‹-1›";
        words
            .split(' ')
            .for_each(|word| check(dialect, DigestOptions::default(), &lines.replace('#', word)));
    }
    check(Mysql, DigestOptions::default(), "select a mod ‹-1›, a div ‹-1›, a + interval ‹-1› day");
    check(Sqlite, DigestOptions::default(), "select a glob ‹-1›, a not glob ‹-1›");
}
