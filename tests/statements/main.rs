//! Scripts, cut into statements.

#[path = "../common/mod.rs"]
mod common;
mod lossless;
mod modes;
mod tables;
mod values;
mod wholeness;

use common::backends;
use common::sql::{Checker, split};
use lime_simd::sql::Dialect::{Lime, Mysql, Postgresql, Sqlite};
use lime_simd::sql::{Cause, Dialect, Ending, Options, PieceKind, Sql};

/// In a test's text, `‹95›` is one byte.
fn bytes_of(text: &str) -> Vec<u8> {
    let parts = text.split(['‹', '›']).enumerate();
    parts
        .flat_map(|(index, part)| match index % 2 {
            0 => part.as_bytes().to_vec(),
            _ => vec![u8::from_str_radix(part, 16).unwrap()],
        })
        .collect()
}

fn text_of(bytes: &[u8]) -> String {
    let shown = |chunk: std::str::Utf8Chunk<'_>| {
        chunk
            .invalid()
            .iter()
            .fold(chunk.valid().to_owned(), |text, byte| format!("{text}‹{byte:02X}›"))
    };
    bytes.utf8_chunks().map(shown).collect()
}

/// The pieces with `·` between them, commands in `<>` and data in `{}`, then any error.
fn described_with(dialect: Dialect, options: Options, input: &str) -> String {
    let found = split(Sql::new(dialect).with_options(options), &bytes_of(input), &[]);
    let texts = found.pieces.iter().map(|(kind, .., text)| match (kind, text_of(text)) {
        (PieceKind::Command, text) => format!("<{text}>"),
        (PieceKind::Data, text) => format!("{{{text}}}"),
        (_, text) => text,
    });
    texts.chain(found.error).collect::<Vec<_>>().join("·")
}

/// It also checks all that must hold of any input.
fn described(dialect: Dialect, client_rules: bool, input: &str) -> String {
    let variant = if client_rules { 0 } else { 4 };
    // The second is long enough to cross blocks, and is read losslessly.
    for (input, variant) in
        [(input.to_owned(), variant), (input.replace(' ', &" ".repeat(70)), variant | 2)]
    {
        Checker::new(backends()).check(dialect, &bytes_of(&input), variant, &[5]);
    }
    described_with(dialect, Options { client_rules, ..Options::default() }, input)
}

fn check(dialect: Dialect, client_rules: bool, cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        assert_eq!(described(dialect, client_rules, input), *expected);
    }
}

#[test]
fn a_statement_runs_from_its_first_token_to_its_last() {
    for dialect in Dialect::ALL {
        check(
            dialect,
            true,
            &[("\u{FEFF};; -- a\n b ';' /* c */ ;\r\n;d -- e", "b ';'·d"), (" -- only", "")],
        );
    }
}

#[test]
#[rustfmt::skip]
fn psql() {
    check(Postgresql, true, &[
        ("\\restrict k\nselect $a$;$a$; \\connect db\r\n", "<\\restrict k>·select $a$;$a$·<\\connect db>"),
        ("COPY t (a) FROM stdin;\r\nD'A;\r\n\\.\r\nb", "COPY t (a) FROM stdin·{D'A;\r\n}·b"),
        ("copy t from stdin; a;\n\\.\n\\copy t from stdin csv\n'\n\\.", "copy t from stdin·a·{}·<\\copy t from stdin csv>·{'\n}"),
        ("copy (select 1) from stdin;\na", "copy (select 1) from stdin·a"),
        ("copy (select from stdin) to stdout;\n'\n';", "copy (select from stdin) to stdout·'\n'"),
        ("create or replace function f() begin atomic select case when a then 1 end as end; select 1 as \"end\"; end; b",
            "create or replace function f() begin atomic select case when a then 1 end as end; select 1 as \"end\"; end·b"),
        ("create function begin(atomic int) return 1; begin; end", "create function begin(atomic int) return 1·begin·end"),
        ("create rule r as on insert to t do ( a; b ); c", "create rule r as on insert to t do ( a; b )·c"),
        ("a \\gset p\nb \\r\nc\n\\echo ';'\nd\\; e;", "a·<\\gset p>·<\\r>·<\\echo ';'>·c\n\nd; e"),
        ("\\echo a |b \\\\ 1\\:\\:int", "<\\echo a |b \\\\>·1::int"),
        ("-- a\n/*+ SeqScan(t) */ SELECT * FROM t; /* b */ c", "/*+ SeqScan(t) */ SELECT * FROM t·c"),
        ("\\copy c from stdin.csv\nSELECT 1;", "<\\copy c from stdin.csv>·SELECT 1"),
        ("SELECT 1 \\; CREATE FUNCTION f() BEGIN ATOMIC SELECT 1; END; b", "SELECT 1 ; CREATE FUNCTION f() BEGIN ATOMIC SELECT 1; END·b"),
        ("COPY c FROM stdin (FORMAT binary);\nPGCOPY\n‹FF›\r\n\0'\n\\.\n‹FF›‹FF›", "COPY c FROM stdin (FORMAT binary)·{PGCOPY\n‹FF›\r\n\0'\n\\.\n‹FF›‹FF›}"),
    ]);
    check(Postgresql, false, &[("copy t from stdin;\na \\g b", "copy t from stdin·a \\g b")]);
}

#[test]
#[rustfmt::skip]
fn mysql() {
    check(Mysql, true, &[
        ("a '\\';' # ;\n; /*!40101 b */;", "a '\\';'·/*!40101 b */"),
        ("DELIMITER ;;\n/*!1 a; b */;;\ndelimiter ;\nc;", "<DELIMITER ;;>·/*!1 a; b */·<delimiter ;>·c"),
        ("delimiter $$\r\nBEGIN a '$$'; END$$ b\\G c", "<delimiter $$>·BEGIN a '$$'; END·b·c"),
        ("use a;\nuse b\n--it's\nselect\ndelimiter x;", "use a·<use b>·select\ndelimiter x"),
        ("CREATE FUNCTION f() RETURNS INT LANGUAGE JAVASCRIPT AS $$ let b = 1; return '; $$; select 1 as $a$; $a$",
            "CREATE FUNCTION f() RETURNS INT LANGUAGE JAVASCRIPT AS $$ let b = 1; return '; $$·select 1 as $a$·$a$"),
        ("delimiter $$\ncreate library l language javascript as $a$ $$ $a$$$ b", "<delimiter $$>·create library l language javascript as $a$ $$ $a$·b"),
        ("DELIMITER /*!*/;\n/*!\\C utf8mb4 *//*!*/;\nSELECT 1/*!*/;", "<DELIMITER /*!*/;>·<\\C utf8mb4>·/*! */·SELECT 1"),
        ("/*M!999999\\- enable the sandbox mode */ a;", "<\\->·/*M!999999 enable the sandbox mode */ a"),
        ("/*!40101 a \\c\nb;", "<\\c>·b"),
        ("resetconnection\nquery_attributes a b\n go\n\\x\na", "<resetconnection>·<query_attributes a b>·<go>·<\\x>·a"),
        ("a; status; b; status\nc; delimiter //\nd;", "a·<status>·b·status\nc·delimiter //\nd"),
    ]);
}

#[test]
#[rustfmt::skip]
fn mysqls_bodies_hold_together_without_its_client() {
    for body in [
        "create procedure p(begin int) begin if a then begin select begin, b; end; end if; end",
        "CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW IF NEW.a < 0 THEN SET NEW.a = 0; END IF",
        "CREATE DEFINER=user@localhost PROCEDURE p() BEGIN SELECT 1; END",
        "CREATE PROCEDURE p() BEGIN (SELECT 1) UNION (SELECT 2); SELECT 3; END",
        "ALTER EVENT e DO BEGIN SELECT 1; END",
        "create procedure p() comment 'a' reads sql data l: loop leave l; end loop l",
        "create function f() returns char(1) deterministic case when case a when 1 then 2 end then return 1; else return 2; end case",
        "create function f() returns int return if(a, 1, case when b then 2 end)",
        "create procedure p() drop table if exists t",
        "create procedure p() while a do do 1; repeat select end; until t.end end repeat; end while",
        "create procedure p() begin declare exit handler for sqlstate '1', not found begin a; end; declare handler int; end",
        "create trigger g after update on t for each row follows h begin end",
        "/*!50003 create*/ /*!50017 definer=`a`@`b`*/ /*!50003 trigger g before insert on t for each row begin a; end */",
        "begin not atomic if a then b; elseif c then d; end if; end",
        "for i in 1..3 do a; end for",
        "create package body k as procedure p as a int; begin b; exception when others then c; end; end",
    ] {
        check(Mysql, false, &[(&format!("{body}; begin; c"), &format!("{body}·begin·c"))]);
    }
}

#[test]
fn a_command_that_the_client_cannot_have() {
    for (dialect, script) in [
        (Postgresql, "select 'O\\'Hara; D\\'Arcy';"),
        (Postgresql, "create table a\\ (b int);"),
        (Postgresql, "1\t\\N\n"),
        (Sqlite, ".5;"),
    ] {
        assert!(
            described(dialect, true, script).ends_with(Cause::UnknownCommand.message()),
            "{script}"
        );
    }
}

#[test]
fn sqlite() {
    let trigger = "CREATE TEMP TRIGGER t BEGIN select case when 1 then 2 end; [end]; END";
    check(
        Sqlite,
        true,
        &[(
            &format!(".mode it's\n{trigger};\n#a\ndrop trigger t; b"),
            &format!("<.mode it's>·{trigger}·<#a>·drop trigger t·b"),
        )],
    );
    check(
        Sqlite,
        true,
        &[
            ("a /* open", "a"),
            ("/* a */\n.x y", "<.x y>"),
            ("a,b\n \u{FEFF}go\nc", "a,b·c"),
            ("a\r\u{FEFF}/\nb;  \u{FEFF}\x0B", "a·b·\x0B"),
            ("a;\n .x IN (", &format!("a·line 2 (byte 4): {}", Cause::HalfStatement.message())),
            ("a\n\u{FEFF}go\nb;\n\u{FEFF}go\nc\n \u{FEFF} \u{FEFF}/\nd", "a·b·c·d"),
            (
                "SELECT 1\ngo\nSELECT 2;\n/\nSELECT 3\n  / /* a */ -- b\nc\nGO",
                "SELECT 1·SELECT 2·SELECT 3·c",
            ),
            ("a -- b\ngo\n/ 2\n/* c */ go\ngo on", "a -- b\ngo\n/ 2\n/* c */ go\ngo on"),
            (
                "a\n/\ncreate trigger t begin select 1\n/\n2; end\ngo\nb",
                "a·create trigger t begin select 1\n/\n2; end·b",
            ),
            (
                ".import -csv <<END t\n1,O'Hara\n END\nENDS\r\nb",
                "<.import -csv <<END t>·{1,O'Hara\n END\n}·b",
            ),
        ],
    );
    check(Lime, true, &[(trigger, trigger)]);
}

#[test]
fn a_cut_off_script_says_where_and_keeps_what_came_before() {
    for (dialect, rest, place, cause) in [
        (Postgresql, "b\n $$c", "3 (byte 6)", "string"),
        (Postgresql, "/* /* */", "2 (byte 3)", "comment"),
        (Postgresql, "\\copy t from stdin\n1\n2", "3 (byte 22)", "COPY data"),
        (Postgresql, "create procedure p() begin atomic b;", "2 (byte 3)", "body"),
        (Postgresql, "create rule r do (b;", "2 (byte 3)", "body"),
        (
            Postgresql,
            "\\copy t from stdin binary\nPGCOPY\n‹FF›\r\n\0‹FF›",
            "3 (byte 29)",
            "COPY data",
        ),
        (Sqlite, ".import <<END t\n1\n", "3 (byte 19)", "import"),
        (Mysql, "b 'c\\'", "2 (byte 5)", "string"),
        (Mysql, "/*!40101 b", "2 (byte 3)", "comment"),
        (Sqlite, "create trigger t begin b;", "2 (byte 3)", "body"),
        (Sqlite, "[b", "2 (byte 3)", "identifier"),
    ] {
        let found = described(dialect, true, &format!("a;\n{rest}"));
        assert!(
            found.starts_with("a·")
                && found.contains(&format!("line {place}: "))
                && found.contains(cause),
            "{found}"
        );
    }
}

#[test]
fn a_statement_that_is_dropped_after_some_parts_says_so() {
    let options = Options { part_size: 8, ..Options::default() };
    for (dialect, command) in [(Postgresql, "\\r"), (Mysql, "\\c")] {
        let script = format!("DELETE FROM users WHERE id > 0 {command}\nb;");
        let found = split(Sql::new(dialect).with_options(options), script.as_bytes(), &[4]);
        let endings = found.details.iter().map(|details| details.1);
        assert!(endings.eq([Ending::Dropped, Ending::Terminator, Ending::Terminator]));
    }
}

#[test]
fn in_parts_nothing_long_is_held() {
    let options = Options { limit: 1000, part_size: 0, ..Options::default() };
    for (dialect, start, unit, end) in [
        (Postgresql, "", "copy t to stdout \\;", "a"),
        (Mysql, "insert ", "(1,'a'),", "(2)"),
        (Mysql, "insert '", "\\'", "'"),
        (Mysql, "insert 0x", "AB", ""),
        (Mysql, "insert ", " ", "a"),
        (Mysql, "insert ", "-- a\n", "a"),
        (Sqlite, "insert /*", "a", "*/ a"),
        (Sqlite, "insert ", "a_", ""),
        (Mysql, "set names sjis; insert ", "é", ""),
        (Postgresql, "select 'a'", " \n", ", 1"),
        (Postgresql, "select 1", "\\:", "a"),
        (Postgresql, "do $long$", "$lon", "$long$"),
        (Postgresql, "\\copy t from stdin\n", "a", "\n\\."),
    ] {
        let input = format!("{start}{}{end}", unit.repeat((1 << 20) / unit.len()));
        let found = split(Sql::new(dialect).with_options(options), input.as_bytes(), &[4093]);
        assert!(
            found.error.is_none() && found == split(Sql::new(dialect), input.as_bytes(), &[]),
            "{start}"
        );
    }
    let whole = Sql::new(Mysql).with_options(Options { part_size: u64::MAX, ..options });
    for length in [1001, 1 << 20] {
        let found = split(whole, format!("a;\n{};", "b".repeat(length)).as_bytes(), &[4093]);
        assert_eq!(
            found.error.unwrap(),
            "the statement at line 2 (byte 3) is over the limit of 1000 bytes"
        );
    }
}

#[test]
#[ignore = "needs LSIMD_DUMPS, the folder with the reference dumps"]
fn the_reference_dumps_however_they_are_saved() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("LSIMD_DUMPS").expect("LSIMD_DUMPS is set"));
    for (name, dialect, statements) in [
        ("chinook-postgresql", Postgresql, 67),
        ("chinook-mysql", Mysql, 128),
        ("postgresql-copy", Postgresql, 20),
        ("postgresql-inserts", Postgresql, 25),
        ("mysql-dump", Mysql, 72),
        ("sqlite-dump", Sqlite, 12),
    ] {
        let dump = std::fs::read(folder.join(name).with_extension("sql")).unwrap();
        let with_crlf = dump.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
        for input in
            [&dump[..], &[b"\xEF\xBB\xBF", &dump[..]].concat(), &with_crlf, dump.trim_ascii_end()]
        {
            Checker::new(backends()).check(dialect, input, 2, &[4099]);
            let found = split(Sql::new(dialect), input, &[]);
            let count = found.pieces.iter().filter(|piece| piece.0 == PieceKind::Sql).count();
            assert_eq!((count, found.error), (statements, None), "{name}");
        }
        // A cut anywhere between the header and the closing line is seen. The long ones are sampled.
        let end_of = |mark: &[u8]| {
            dump.windows(mark.len()).position(|part| part == mark).map(|at| at + mark.len())
        };
        let header = end_of(b" dump").or(end_of(b"BEGIN TRANSACTION")).unwrap();
        let marks =
            [&b"dump complete"[..], b"=@OLD_NOTE_VERBOSITY */", b"=@OLD_SQL_NOTES */", b"COMMIT"];
        let closing = marks.into_iter().find_map(end_of).unwrap();
        for cut in (header..closing).step_by(1 + dump.len() / 6000 * 10) {
            assert!(Sql::new(dialect).split(&dump[..cut], |_| {}).is_err(), "{name} at {cut}");
        }
    }
}

/// Lines are counted in columns of bytes, and each column's count must not overflow.
#[test]
fn long_runs_of_line_ends_are_counted() {
    for (end, lines) in [("\n", 1), ("\r", 1), ("\r\n", 1), ("\n\r\r\n", 3)] {
        for count in [255, 257, 8160, 8161, 20_000] {
            let text = format!("select '{}'; select 2", end.repeat(count));
            for backend in backends() {
                let pieces = Sql::new(Postgresql).on(backend).pieces(text.as_bytes());
                let line = pieces.last().unwrap().unwrap().line;
                assert_eq!(line, 1 + lines * count as u64, "{count} of {end:?}");
            }
        }
    }
}
