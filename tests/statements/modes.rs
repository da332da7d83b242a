//! Scripts that change how they are read. `‹95›` is one byte.

use lime_simd::sql::Dialect::{Mysql, Postgresql, Sqlite};
use lime_simd::sql::{Cause, Dialect, Mode, Options, Sql, TokenKind, TokenType};

use super::{bytes_of, check, described, described_with};

const ANSI: Mode = Mode::ANSI_QUOTES;
const ESCAPES: Mode = Mode::BACKSLASH_ESCAPES;
const NO_ESCAPES: Mode = Mode::NO_BACKSLASH_ESCAPES;
const NONE: Mode = Mode::DEFAULT;
const UNSURE_ESCAPES: Mode = Mode::UNSURE_ESCAPES;
const UNSURE_ENCODING: Mode = Mode::UNSURE_ENCODING;

/// Each script must leave this mode, for the tokenizer and the splitter.
fn check_modes(dialect: Dialect, client_rules: bool, cases: &[(&str, Mode)]) {
    for &(script, mode) in cases {
        let script = format!("{script}\nselect 1;");
        described(dialect, client_rules, &script);
        let sql = Sql::new(dialect).with_options(Options { client_rules, ..Options::default() });
        let last_token = sql.tokens(script.as_bytes()).last().unwrap().unwrap();
        let last_piece = sql.pieces(script.as_bytes()).last().unwrap().unwrap();
        assert_eq!([last_token.mode, last_piece.mode], [mode; 2], "{script}");
    }
}

#[test]
#[rustfmt::skip]
fn a_mode_changes_where_statements_end() {
    check(Postgresql, true, &[
        (r"SET standard_conforming_strings = off;SELECT 'O\'Hara; D\'Arcy'; SELECT 3;", r"SET standard_conforming_strings = off·SELECT 'O\'Hara; D\'Arcy'·SELECT 3"),
        (r"SET client_encoding = 'SJIS';CREATE TABLE ‹95›\ (a int);", r"SET client_encoding = 'SJIS'·CREATE TABLE ‹95›\ (a int)"),
        (r"SET NAMES 'GBK';a E'\‹95›\', $‹95›\$;$‹95›\$, E'‹81›‹81›\';';b", r"SET NAMES 'GBK'·a E'\‹95›\', $‹95›\$;$‹95›\$, E'‹81›‹81›\';'·b"),
    ]);
    check(Mysql, true, &[
        (r"SET sql_mode = 'NO_BACKSLASH_ESCAPES';SELECT 'C:\'; SELECT 'D:\'; SELECT 3;", r"SET sql_mode = 'NO_BACKSLASH_ESCAPES'·SELECT 'C:\'·SELECT 'D:\'·SELECT 3"),
        (r#"SET sql_mode = 'ANSI_QUOTES';SELECT 1 AS "a\"; SELECT 2;"#, r#"SET sql_mode = 'ANSI_QUOTES'·SELECT 1 AS "a\"·SELECT 2"#),
        (r"SET NAMES sjis;SELECT '‹95›\', `‹95›``, ‹95›`; SELECT '‹B1›\'';", r"SET NAMES sjis·SELECT '‹95›\', `‹95›``, ‹95›`·SELECT '‹B1›\''"),
        (r"SET NAMES big5;a '‹A5›\', '‹81›\'', '\‹A5›\'';b", r"SET NAMES big5·a '‹A5›\', '‹81›\'', '\‹A5›\''·b"),
    ]);
}

#[test]
#[rustfmt::skip]
fn postgresqls_ways_to_set_one() {
    let off = "set standard_conforming_strings to off;";
    let after_off = |rest| format!("{off}{rest}");
    check_modes(Postgresql, true, &[
        ("SET SESSION standard_conforming_strings TO 'false';", ESCAPES),
        ("SET /* a */ \"standard_conforming_strings\" = 0;", ESCAPES),
        ("select pg_catalog.set_config('standard_conforming_strings', 'off', false);", ESCAPES),
        ("update t set standard_conforming_strings = off;", NONE),
        ("set standard_conforming_strings = off \\r", NONE),
        ("set standard_conforming_strings = off \\; select 'a\\' \\g", ESCAPES),
        ("set standard_conforming_strings = :a;", Mode::UNSURE_ESCAPES),
        ("set local standard_conforming_strings = off;", Mode::UNSURE_ESCAPES),
        ("begin; set local standard_conforming_strings = off;", ESCAPES),
        ("begin; set local standard_conforming_strings = off; commit;", NONE),
        (&format!("begin; {off} commit; rollback;"), ESCAPES),
        (&format!("start transaction; {off} rollback;"), NONE),
        (&format!("begin; savepoint a; {off} rollback to a;"), Mode::UNSURE_ESCAPES),
        (&format!("\\if :a\n{off}\n\\endif"), Mode::UNSURE_ESCAPES),
        (&after_off("set standard_conforming_strings to default;"), NONE),
        (&after_off("reset standard_conforming_strings;"), NONE),
        (&after_off("reset search_path;"), ESCAPES),
        (&after_off("set names 'big5'; reset all;"), NONE),
        (&after_off("discard all;"), NONE),
        (&after_off("\\connect a"), NONE),
        ("set client_encoding to \"Shift_JIS\";", Mode::SJIS),
        ("\\encoding GB18030", Mode::GBK),
    ]);
}

#[test]
#[rustfmt::skip]
fn mysqls_ways_to_set_one() {
    let long = format!("set @a = '{}', sql_mode = ansi;", "a".repeat(5000));
    check_modes(Mysql, true, &[
        ("SET SESSION sql_mode := 'strict_all_tables,no_backslash_escapes';", NO_ESCAPES),
        ("set a = f(1, 2), @@local.sql_mode = ANSI, names gbk collate gbk_bin;", ANSI | Mode::GBK),
        ("SET @@session.sql_mode=1048580, @@session.character_set_client=13;", NO_ESCAPES | ANSI | Mode::SJIS),
        ("/*!50003 SET @s = @@sql_mode */ ; /*!50003 SET sql_mode = 'ORACLE' */ ;", ANSI),
        ("set sql_mode = 4; /*!40101 SET @S = @@sql_mode, sql_mode = '' */; set sql_mode = @s;", ANSI),
        ("set @c = @@character_set_client; set character set cp932; set character_set_client = @c;", NONE),
        ("set sql_mode = concat(@@sql_mode, ',ANSI_QUOTES');", ANSI),
        ("set sql_mode = 1048580; set sql_mode = (select replace(@@sql_mode, 'ANSI_QUOTES', ''));", NO_ESCAPES),
        ("set sql_mode = ansi; set sql_mode = replace(@@sql_mode, 'ANSI_QUOTES', '');", Mode::UNSURE_QUOTES),
        ("set sql_mode = 4; set sql_mode = replace(@@sql_mode, 'ONLY_FULL_GROUP_BY,', '');", ANSI),
        ("set sql_mode = 4; set sql_mode = default;", NONE),
        ("set sql_mode = 4; resetconnection;", NONE),
        ("set global a = 1, sql_mode = 4; set @@global.sql_mode = 4;", NONE),
        ("set global sql_mode = 4; set sql_mode = default;", ANSI),
        ("set statement sql_mode = 4 for select 1;", NONE),
        ("/*M!999999\\- a */ /*!40101 set sql_mode = 4 */; /*!999999 set sql_mode = 0 */;", ANSI),
        ("delimiter //\ncreate procedure p() begin select 1; set sql_mode = 4; end//\ndelimiter ;", NONE),
        ("set sql_mode = concat(@a, ',ANSI');", ANSI | Mode::UNSURE_ESCAPES),
        ("set sql_mode = concat('ANSI_', 'QUOTES');", Mode::UNSURE_ESCAPES | Mode::UNSURE_QUOTES),
        ("charset big5", Mode::BIG5),
        (&long, ANSI),
    ]);
    check_modes(Mysql, false, &[
        ("set sql_mode = 4;", ANSI),
        ("create procedure p() begin select 1; set sql_mode = 4; end;", NONE),
    ]);
}

#[test]
#[rustfmt::skip]
fn postgresqls_transactions_that_the_text_does_not_settle() {
    let [off, on] = ["off", "on"].map(|value| format!("SET standard_conforming_strings={value}"));
    check_modes(Postgresql, true, &[
        (&format!("BEGIN; {off}; SAVEPOINT s; {on}; ROLLBACK TO s;"), UNSURE_ESCAPES),
        (&format!("{off}; BEGIN; SAVEPOINT s; ROLLBACK TO s; {on}; ROLLBACK;"), ESCAPES),
        (&format!("{off} \\; ROLLBACK;"), UNSURE_ESCAPES),
        (&format!("{off} \\; BEGIN; ROLLBACK;"), UNSURE_ESCAPES),
        (&format!("\\set AUTOCOMMIT off\n{off}; ROLLBACK;"), UNSURE_ESCAPES),
        (&format!("\\set AUTOCOMMIT off\n{off}; BEGIN; ROLLBACK;"), UNSURE_ESCAPES),
        (&format!("\\set AUTOCOMMIT off\n{off}; COMMIT; ROLLBACK;"), ESCAPES),
        (&format!("\\set AUTOCOMMIT on\n{off}; BEGIN; ROLLBACK;"), ESCAPES),
        (&format!("{off} \\gdesc"), NONE),
        (&format!("BEGIN; {off}; COMMIT \\; a \\r\nROLLBACK;"), NONE),
        (&format!("BEGIN; {off};\n\\if :a\nCOMMIT;\n\\endif\nROLLBACK;"), UNSURE_ESCAPES),
        (&format!("\\if :a\n{off}\n\\endif\n;"), UNSURE_ESCAPES),
        (&format!("BEGIN; {off}; PREPARE TRANSACTION 'a'; ROLLBACK PREPARED 'a';"), ESCAPES),
        (&format!("BEGIN; {off}; CREATE FUNCTION f() BEGIN ATOMIC SELECT 1; END; ROLLBACK;"), NONE),
        (&format!("{off} \\; CREATE FUNCTION f() BEGIN ATOMIC SELECT 1; END \\r"), NONE),
        ("BEGIN;\n\\encoding sjis\nROLLBACK;", NONE),
    ]);
}

#[test]
#[rustfmt::skip]
fn postgresqls_other_ways_leave_it_unsure() {
    let (call, both) = ("set_config('standard_conforming_strings', 'off', false)", UNSURE_ESCAPES | UNSURE_ENCODING);
    let long = "a ".repeat(1500);
    check_modes(Postgresql, true, &[
        (&format!("SELECT 1, {call};"), UNSURE_ESCAPES),
        (&format!("SELECT {call}, 1;"), UNSURE_ESCAPES),
        (&format!("SELECT {call} WHERE false;"), UNSURE_ESCAPES),
        (&format!("SELECT * FROM pg_catalog.{call};"), UNSURE_ESCAPES),
        (&format!("INSERT INTO t VALUES {}({call});", "(1,'a'),".repeat(600)), UNSURE_ESCAPES),
        (&format!("CREATE TABLE t AS SELECT {call};"), UNSURE_ESCAPES),
        ("VALUES (\"set_config\" /* a */ ('Client_Encoding'::text, b, c));", UNSURE_ENCODING),
        (&format!("CREATE TABLE t (); SELECT {long}, SET_CONFIG(name, setting, false) FROM t;"), both),
        ("UPDATE pg_settings SET setting = 'off' WHERE name = a;", both),
        ("update only pg_catalog.\"pg_settings\" set setting = a;", both),
        ("UPDATE pg_settings SET setting = 'off' WHERE name = 'standard_conforming_strings';", UNSURE_ESCAPES),
        ("SET :name = off;", both),
        ("SET U&\"client_encodin\\0067\" TO sjis;", both),
        ("\\set q 'SET standard_conforming_strings=off'\n:q;", UNSURE_ESCAPES),
        ("\\setenv PGCLIENTENCODING SJIS\n\\c d", UNSURE_ENCODING),
        (&format!("\\copy (SELECT {call}) TO stdout"), UNSURE_ESCAPES),
        (&format!("DO $$ {long} PERFORM {call}; {long} $$;"), UNSURE_ESCAPES),
        ("ALTER DATABASE d SET standard_conforming_strings = off;\n\\c", UNSURE_ESCAPES),
        ("ALTER ROLE a IN DATABASE d SET client_encoding TO sjis;\n\\c d", UNSURE_ENCODING),
        ("ALTER SYSTEM SET standard_conforming_strings = off;", UNSURE_ESCAPES),
        ("\\c \"dbname=d client_encoding=SJIS\"", UNSURE_ENCODING),
    ]);
}

#[test]
#[rustfmt::skip]
fn postgresqls_statements_that_only_come_close() {
    let (stored, long) = ("set_config('client_encoding'::text, a, false), set_config(a, b, c)", "a ".repeat(1500));
    check_modes(Postgresql, true, &[
        ("SELECT set_config('role', 'a', true), set_config('app.user'::text, b, false), set_config;", NONE),
        ("SELECT * FROM pg_settings WHERE name = 'client_encoding'; SHOW standard_conforming_strings;", NONE),
        ("SELECT set_config('app.' || a, b, false); UPDATE pg_settings SET setting = 1 WHERE name = 'work_mem';", NONE),
        ("INSERT INTO t VALUES ('set_config(a)'); -- set_config(a)", NONE),
        ("DO $$ BEGIN PERFORM set_config('role', 'a', true); END $$;", NONE),
        (&format!("SELECT 1; CREATE VIEW v AS SELECT {long}, {stored};"), NONE),
        (&format!("ALTER TABLE t ALTER a SET DEFAULT f({stored});"), NONE),
        (&format!("CREATE FUNCTION f() {long} BEGIN ATOMIC SELECT 1; SELECT {stored}; END; SET NAMES 'gbk';"), Mode::GBK),
        ("CREATE PROCEDURE p() BEGIN ATOMIC END; SET NAMES 'gbk';", Mode::GBK),
        ("CREATE FUNCTION f() SET standard_conforming_strings TO 'off' AS $$ SET client_encoding = a $$;", NONE),
        ("ALTER DATABASE d SET standard_conforming_strings = off;", NONE),
        ("ALTER DATABASE d SET client_encoding TO 'UTF8';\n\\connect -reuse-previous=on \"dbname='a b'\"", NONE),
    ]);
}

#[test]
#[rustfmt::skip]
fn mysqls_other_ways_leave_it_unsure() {
    let (flag, unsure) = ("'NO_BACKSLASH_ESCAPES'", UNSURE_ESCAPES | Mode::UNSURE_QUOTES);
    let long = "(1,'a'),".repeat(600);
    check_modes(Mysql, true, &[
        (&format!("SET @m=''; SELECT {flag} INTO @m; SET sql_mode=@m;"), unsure),
        (&format!("SET @m=''; INSERT INTO t VALUES {long}(@`M`:={flag}); SET sql_mode=@m;"), unsure),
        (&format!("SET @m=''; SET @a=(@m:={flag}); SET sql_mode=@m;"), unsure),
        ("SET @m=@@sql_mode; CALL p(@a, @m); SET sql_mode=@m;", unsure),
        (&format!("DELIMITER //\nSELECT 1; SET sql_mode={flag}//\nDELIMITER ;"), unsure),
        ("DELIMITER //\nCREATE PROCEDURE p() BEGIN DO 1; END; SET NAMES sjis//\nDELIMITER ;", UNSURE_ENCODING),
        (&format!("SET STATEMENT a=1, b=2 FOR SET sql_mode={flag};"), unsure),
        (&format!("/*!80000 SET sql_mode={flag} */;"), UNSURE_ESCAPES),
        (&format!("/*M!100100 SET sql_mode={flag} */;"), UNSURE_ESCAPES),
        (&format!("SET @m=''; /*!50700 SET @m={flag} */; SET sql_mode=@m;"), UNSURE_ESCAPES),
        (&format!("SET sql_mode='' /*!80000 {flag} */;"), unsure),
        ("PREPARE s FROM 'SET sql_mode = ansi'; EXECUTE s;", unsure),
        ("SET @q = 'set names sjis'; EXECUTE IMMEDIATE @q;", UNSURE_ENCODING),
        ("charset sjis\nconnect", UNSURE_ENCODING),
        (&format!("SET sql_mode={flag}; SET sql_mode=REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES,', '');"), UNSURE_ESCAPES),
        ("SET @m=''; EXECUTE s; SET sql_mode=@m;", unsure),
        (&format!("SET @n=NULL; SET sql_mode=IFNULL(@n, {flag});"), unsure),
        (&format!("SET @é=''; SET @É={flag}; SET sql_mode=@é;"), unsure),
        (&format!("SET /*!80000 GLOBAL */ sql_mode={flag};"), unsure),
        (&format!("SET PERSIST_ONLY sql_mode={flag};\nconnect"), unsure),
        ("DELIMITER //\nIF 1 THEN SET NAMES sjis; END IF//\nDELIMITER ;", UNSURE_ENCODING),
    ]);
}

#[test]
#[rustfmt::skip]
fn mysqls_statements_that_only_come_close() {
    let ids: String = (0..100).map(|id| format!("SET @id{id}={id};")).collect();
    check_modes(Mysql, true, &[
        ("SET @a=''; SET @a='NO_BACKSLASH_ESCAPES', sql_mode=@a;", NONE),
        ("SET @a='ANSI'; SET @a='', b=1 \\c\nSET @b=@a; SELECT @c; SET sql_mode=@b;", ANSI),
        (&format!("SET sql_mode=4; SET @old=@@sql_mode, sql_mode=''; {ids} SET sql_mode=@old;"), ANSI),
        ("SET @old=@@sql_mode; CREATE PROCEDURE p() SET @old=1; SET sql_mode=@old;", NONE),
        ("SET GLOBAL sql_mode=ansi, SESSION sql_mode=DEFAULT;", ANSI),
        ("SET GLOBAL sql_mode=ansi; SET GLOBAL sql_mode=DEFAULT;\nconnect", NONE),
        ("SET NAMES sjis;\nconnect", NONE),
        ("SET NAMES sjis;\nresetconnection", NONE),
        ("/*!50503 SET NAMES gbk */; /*!80000 SET sql_mode='TRADITIONAL' */;", Mode::GBK),
        ("PREPARE s FROM 'SELECT 1'; EXECUTE s; PREPARE s FROM 'SET sql_mode = ansi';", NONE),
        ("DELIMITER //\nSET sql_mode=4; SELECT 1//\nDELIMITER ;", ANSI),
    ]);
}

/// Masks find these words by the classes of their letters, which may lie in two blocks.
#[test]
fn a_watched_word_at_each_place_in_a_block() {
    for length in 60..200 {
        let name = "x".repeat(length);
        check_modes(
            Postgresql,
            true,
            &[
                (
                    &format!("SELECT 1,{name},set_config(a),{name},{name},{name};"),
                    UNSURE_ESCAPES | UNSURE_ENCODING,
                ),
                (&format!("CREATE FUNCTION {name} begin atomic a; RESET :a; END; {name};"), NONE),
            ],
        );
    }
}

#[test]
fn a_mode_that_is_not_known_is_an_error_only_where_it_matters() {
    let unsure = Cause::UnsureMode.message();
    for (dialect, set, harmless, doubtful) in [
        (Mysql, "set sql_mode = f()", r#"a '\\', "b", '\n'"#, r"'a\'; b'"),
        (Mysql, "set sql_mode = concat(@a, ',ANSI')", r#"a "b\""#, r"'a\'"),
        (Mysql, "set character_set_client = @a", r"a 'é', '\''", r"'é\'; b'"),
        (Postgresql, "set standard_conforming_strings = :a", r"a E'\'', 'b\c'", r"'a\'; b'"),
    ] {
        let expected =
            format!("{set}·{harmless}·line 2 (byte {}): {unsure}", set.len() + harmless.len() + 3);
        assert_eq!(described(dialect, true, &format!("{set};{harmless};\n{doubtful}")), expected);
    }
    let last = Sql::new(Mysql).tokens(b"set sql_mode = @a; select \"b\"").last().unwrap().unwrap();
    assert_eq!(last.kind, TokenKind::Illegal(Cause::UnsureMode));
}

#[test]
fn a_caller_can_set_each() {
    let under = |mode| Options { mode, ..Options::default() };
    assert_eq!(
        described_with(Postgresql, under(ESCAPES), r"'\';';reset all;'\';'"),
        r"'\';'·reset all·'\';'"
    );
    assert_eq!(described_with(Mysql, under(NO_ESCAPES), r"'\';b"), r"'\'·b");
    let input = bytes_of(r#"‹95›\ "a""#);
    let tokens = Sql::new(Mysql).with_options(under(ANSI | Mode::SJIS)).tokens(&input);
    let kinds = [TokenType::Identifier, TokenType::DquoteId].map(TokenKind::Plain);
    assert!(tokens.map(|token| token.unwrap().kind).eq(kinds));
    for (dialect, mode) in [(Sqlite, Mode::SJIS), (Postgresql, ANSI), (Mysql, ESCAPES | NO_ESCAPES)]
    {
        let sql = Sql::new(dialect).with_options(under(mode));
        assert!(sql.tokens(b"a").next().unwrap().is_err() && sql.split(b"a", |_| {}).is_err());
    }
}
