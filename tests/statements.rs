//! Scripts, cut into statements.

mod common;

use common::backends;
use common::sql::{Checker, split};
use lime_simd::sql::Dialect::{Lime, Mysql, Postgresql, Sqlite};
use lime_simd::sql::{Dialect, Options, PieceKind, Sql};

/// The pieces with `·` between them, commands in `<>` and data in `{}`, then any error.
fn described(dialect: Dialect, client_rules: bool, input: &str) -> String {
    // Long enough to be skimmed, too.
    for input in [input.to_owned(), input.replace(' ', &" ".repeat(70))] {
        Checker::new(backends()).check(
            dialect,
            input.as_bytes(),
            if client_rules { 0 } else { 4 },
            &[5],
        );
    }
    let found = split(
        Sql::new(dialect).with_options(Options { client_rules, ..Options::default() }),
        input.as_bytes(),
        &[],
    );
    let texts =
        found.pieces.iter().map(|(kind, .., text)| match (kind, String::from_utf8_lossy(text)) {
            (PieceKind::Command, text) => format!("<{text}>"),
            (PieceKind::Data, text) => format!("{{{text}}}"),
            (_, text) => text.into(),
        });
    texts.chain(found.error).collect::<Vec<_>>().join("·")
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
    ]);
    let body = "create procedure p(begin int) begin if a then begin select begin, b; end; end if; end";
    check(Mysql, false, &[(&format!("{body}; begin; c"), &format!("{body}·begin·c"))]);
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
    check(Sqlite, true, &[("a /* open", "a")]);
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
fn in_parts_nothing_long_is_held() {
    let options = Options { limit: 1000, part_size: 0, ..Options::default() };
    for (dialect, start, unit, end) in [
        (Mysql, "insert ", "(1,'a'),", "(2)"),
        (Mysql, "insert '", "\\'", "'"),
        (Mysql, "insert 0x", "AB", ""),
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
    }
}
