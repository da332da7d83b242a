//! Scripts that change how they are read. `‹95›` is one byte.

use lime_simd::sql::Dialect::{Mysql, Postgresql, Sqlite};
use lime_simd::sql::{Cause, Dialect, Mode, Options, Sql, TokenKind, TokenType};

use super::{bytes_of, check, described, described_with};

const ANSI: Mode = Mode::ANSI_QUOTES;
const ESCAPES: Mode = Mode::BACKSLASH_ESCAPES;
const NO_ESCAPES: Mode = Mode::NO_BACKSLASH_ESCAPES;
const NONE: Mode = Mode::DEFAULT;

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
        ("set sql_mode = ansi; set sql_mode = replace(@@sql_mode, 'ANSI_QUOTES', '');", ANSI),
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
