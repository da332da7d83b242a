//! The table that each piece's rows go to, and data in whole rows.

use lime_simd::sql::Dialect::{Mysql, Postgresql, Sqlite};
use lime_simd::sql::{DataFormat, Dialect, Mode, Options, Piece, PieceKind, Sql, Table, Target};

use super::common::sql::split;
use super::{bytes_of, described, text_of};

fn shown(table: &Table) -> String {
    let names = [table.database(), table.schema(), table.name()];
    let mut text = match table.target {
        Target::One => names.into_iter().flatten().map(text_of).collect::<Vec<_>>().join("/"),
        Target::None => "-".into(),
        target => format!("{target:?}"),
    };
    if table.columns().next().is_some() {
        text += &format!("({})", table.columns().map(text_of).collect::<Vec<_>>().join(","));
    }
    if table.format != DataFormat::None {
        text += &format!(":{:?}", table.format);
    }
    text
}

fn tables_with(dialect: Dialect, options: Options, script: &str, chunks: &[usize]) -> String {
    let sql = Sql::new(dialect).with_options(Options { tables: true, ..options });
    let found = split(sql, &bytes_of(script), chunks);
    assert_eq!(found.error, None, "{script:.100}");
    found.tables.iter().flatten().map(shown).collect::<Vec<_>>().join(" ")
}

/// Each piece's table: `-` for none, and otherwise `database/schema/table(columns):format`.
fn check(dialect: Dialect, cases: &[(&str, &str)]) {
    for &(script, expected) in cases {
        described(dialect, true, script);
        assert_eq!(tables_with(dialect, Options::default(), script, &[]), expected, "{script}");
    }
}

#[test]
#[rustfmt::skip]
fn postgresqls() {
    let long = "é".repeat(40);
    check(Postgresql, &[
        (r#"INSERT INTO LOGS VALUES (1); insert into Public."Lo""gs" AS l ("A", B[1], c.d) select 1"#, r#"logs public/Lo"gs(A,b,c)"#),
        (r#"insert /* a */ into d.s.U&"!0041" UESCAPE '!' (select 1); merge into only t using u"#, "d/s/A t"),
        (&format!("insert into {long} default values"), &long[..62]),
        ("SET NAMES 'sjis'; insert into A‹95›B values (1)", "- a‹95›B"),
        ("with insert as (select 1), b (c) as (values (1)) insert into t (a) table b", "t(a)"),
        ("with a as (insert into t default values) select 1; with a as (select 1) select 1", "Several -"),
        ("with a as (delete from u returning *) insert into t table a; insert into t (values, b) (values (1, 2))", "Several t(values,b)"),
        ("copy (insert into t table u returning *) to stdout; explain analyze insert into t table u; (select 1)", "Unknown Unknown -"),
        ("\\c a;\ninsert into t table u;\n\\g\nb;\\g\nc \\r\n\\g", "- a/t a/t - - - Unknown"),
        ("insert into :t values (1); insert into t:a values (1); :a; insert into \\if :a\nt\n\\endif\nvalues (1)", "Unknown Unknown Unknown - - Unknown"),
        (r"insert into a values (1) \; insert into b values (2); insert into a values (1) \;; a \; b", "Several a -"),
        ("create rule r as on insert to t do (a; insert into u values (1)); create function f() begin atomic a; insert into u values (1); end", "- -"),
        ("\\connect Db\ninsert into s.t values (1);\n\\c -\ncopy t from '/f';\n\\c :a\ninsert into t values (1)", "- Db/s/t - Db/t - t"),
        ("\\connect -reuse-previous=on \"dbname='a\\' \"\"b'\"\ninsert into t table u;\n\\c \"a\"\"b\"\ninsert into t table u", "- a' \"b/t - t"),
    ]);
}

#[test]
#[rustfmt::skip]
fn each_block_of_data_has_the_table_of_its_own_copy() {
    check(Postgresql, &[
        ("COPY logs TO stdout;\n\\copy keep from stdin\n1\n\\.\n", "- keep:Text keep:Text"),
        ("COPY keep (a) FROM stdin; COPY logs FROM stdin; SELECT 1;\n1\n\\.\n2\n\\.\n", "keep(a):Text logs:Text - keep(a):Text logs:Text"),
        ("copy a from stdin \\; \\copy b from stdin\n1\n\\.\ncopy c from stdin \\g\n2\n\\.\n3\n\\.\n", "b:Text b:Text Several - a:Text c:Text"),
        ("copy a from stdin \\; b \\r\ncopy c from stdin \\gdesc\ncopy d from stdin;\n\\.\n", "- c:Text - d:Text d:Text"),
        ("\\copy a from stdin.csv\n\\copy (select 1) to 'f'\ncopy 1 from stdin;\n\\.\n", "a - Unknown:Other Unknown:Other"),
        ("copy a from stdin (format 'csv', null 'binary');\n\\.\ncopy b from stdin with delimiter ',';\n\\.\n", "a:Csv a:Csv b:Other b:Other"),
        ("copy a from stdin (freeze) where csv;\n\\.\ncopy binary b from stdin;\n\\.\n", "a:Text a:Text b:Binary b:Binary"),
    ]);
    let lossless = Options { comments: true, ..Options::default() };
    assert_eq!(tables_with(Postgresql, lossless, "copy a from stdin; select\n1\n\\.\n1;", &[]), "a:Text Several");
}

#[test]
#[rustfmt::skip]
fn mysqls_and_sqlites() {
    check(Mysql, &[
        ("INSERT keep (id, Logs) VALUES (1, 'x'); REPLACE DELAYED Logs SET a = 1", "keep(id,logs) Logs"),
        ("USE `a``b`; insert /*! ignore */ into t partition (p) (t.a) values (1); insert b.1t () values ()", "- a`b/t(a) b/1t"),
        ("use a\ninsert t values (1);\n\\u b\nuse c \\c\ninsert t values (1); use a-b; insert t values (1)", "- a/t - - b/t - a-b/t"),
        ("use a; /*!80000 use b */; insert t values (1); analyze insert into t values (1)", "- - t Unknown"),
        ("/*M!999999\\- enable the sandbox mode */ insert t values (1); /*!40101 set a = 1 */", "- t -"),
        ("set sql_mode = ansi; insert \"t\" values (1); set statement a = 1 for insert u values (1)", "- t u"),
        ("load data infile 'f' replace into table t; binlog 'AA=='", "t Unknown"),
        ("delimiter //\ninsert t values (1); do 1//insert t values (1);//create procedure p() begin do 1; insert t values (1); end//", "- Several t -"),
    ]);
    check(Sqlite, &[
        ("INSERT OR IGNORE INTO 'Logs'('A') VALUES(1); replace into Main.[B] values (1)\ngo", "logs(a) main/b"),
        ("create trigger g begin a; insert into t values (1); end;\n.import <<END t\n1\nEND", "- Unknown:Other Unknown:Other"),
    ]);
}

#[test]
fn each_part_has_its_table_unless_the_head_is_too_long() {
    let (rows, gap) = ("(1,'a'),".repeat(300_000), " ".repeat(1 << 20));
    let script = format!("insert into t (a) values {rows}(2); insert into {gap}u values (1)");
    let options = Options { tables: true, part_size: 0, limit: 1000, ..Options::default() };
    for chunks in [&[][..], &[4093]] {
        assert_eq!(tables_with(Mysql, options, &script, chunks), "t(a) Unknown");
    }
    let (mut stream, mut parts) =
        (Sql::new(Mysql).with_options(options).piece_stream(), Vec::new());
    for chunk in script.as_bytes()[..rows.len()].chunks(4093) {
        let each = |piece: Piece<'_>| parts.push(shown(piece.table.unwrap()));
        stream.push(chunk, each).unwrap();
    }
    assert!(parts.len() > 100 && parts.iter().all(|table| table == "t(a)"));
}

#[test]
fn joined_statements_are_not_held_whole() {
    let options = Options { tables: true, part_size: 0, limit: 1000, ..Options::default() };
    let script = format!("delimiter //\n{}//", "insert t values (1);".repeat(70_000));
    assert_eq!(tables_with(Mysql, options, &script, &[4093]), "- Several");
}

#[test]
fn a_name_as_sql_spells_it() {
    let named = |dialect, name: &str| Table::named(dialect, Mode::DEFAULT, name.as_bytes());
    for (dialect, name, expected) in [
        (Postgresql, "Db . public.\"Logs\"", "db/public/Logs"),
        (Mysql, "`my-db`.Logs", "my-db/Logs"),
        (Sqlite, "\"Logs\"", "logs"),
    ] {
        assert_eq!(shown(&named(dialect, name).unwrap()), expected);
    }
    for name in ["", "a b", "a.", "a.b.c", "my-db", "`a", "'a'"] {
        assert!(named(Mysql, name).is_err(), "{name}");
    }
}

/// How COPY's data is written, and some rows in that form.
#[rustfmt::skip]
const BLOCKS: [(&str, &[&str]); 5] = [
    ("copy t from stdin;", &["1\tann@example.com\r\n", "a\\\\\n", "a\\\nb\\\\\\\n\n", "\n", "\"\n"]),
    ("set names 'sjis'; copy t from stdin;", &["‹95›\\\n", "‹95›\\\\\nb\n"]),
    ("\\copy t from stdin with csv", &["1,\"a\nb\"\"\n\"\n", "\\\n", "\"\",\"\n\"\r\n"]),
    ("copy t from stdin (quote '''', format csv, escape E'\\\\');", &["'a\\'\n\\\\'\n", "\\'\n'\n", "\"\n"]),
    ("COPY binary t FROM stdin;", &["PGCOPY\n‹FF›\r\n\0\0\0\0\0\0\0\0\x01\n", "\0\x02‹FF›‹FF›‹FF›‹FF›\0\0\0\x02\n\n", "‹FF›‹FF›"]),
];

/// The length of the data so far after each part, and whether that says that it ends in a row.
fn data_parts(script: &[u8], part_size: u64, chunk: usize) -> (Vec<(usize, bool)>, bool) {
    let sql = Sql::new(Postgresql).with_options(Options { part_size, ..Options::default() });
    let (mut stream, mut parts, mut length) = (sql.piece_stream(), Vec::new(), 0);
    let mut each = |piece: Piece<'_>| {
        if piece.kind == PieceKind::Data && !piece.text.is_empty() {
            length += piece.text.len();
            parts.push((length, piece.ends_in_row));
        }
    };
    script.chunks(chunk).for_each(|chunk| stream.push(chunk, &mut each).unwrap());
    let is_whole = stream.finish(each).is_ok();
    (parts, is_whole)
}

#[test]
fn data_comes_in_whole_rows_unless_one_is_longer_than_the_part_size() {
    for (copy, rows) in BLOCKS {
        let (data, is_binary) = (bytes_of(&rows.concat()), copy.contains("binary"));
        let start = [&bytes_of(copy)[..], b"\n"].concat();
        let script = [&start[..], &data, if is_binary { b"" } else { b"\\.\n" }].concat();
        let ends: Vec<_> =
            (0..=rows.len()).map(|count| bytes_of(&rows[..count].concat()).len()).collect();
        let row_around = |at| ends.windows(2).find(|row| row[0] < at && at < row[1]);
        for (part_size, chunk) in
            [0, 8, u64::MAX].into_iter().flat_map(|size| (1..30).map(move |chunk| (size, chunk)))
        {
            let (parts, is_whole) = data_parts(&script, part_size, chunk);
            assert!(is_whole && parts.last() == Some(&(data.len(), false)), "{copy} {parts:?}");
            for (end, ends_in_row) in parts {
                let row = row_around(end);
                assert_eq!(ends_in_row, row.is_some(), "{copy} {part_size} {chunk} {end}");
                assert!(row.is_none_or(|row| (row[1] - row[0]) as u64 > part_size));
            }
        }
        // The row in which a script is cut off is not handed over.
        for cut in 1..ends[rows.len() - 1] {
            let (parts, _) = data_parts(&script[..start.len() + cut], u64::MAX, 7);
            assert!(
                is_binary
                    || parts.last().map_or(0, |part| part.0)
                        == row_around(cut).map_or(cut, |row| row[0])
            );
        }
    }
}
