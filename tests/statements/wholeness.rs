//! Scripts that are cut off, and files that are no scripts.

use lime_simd::sql::Dialect::{Mysql, Postgresql, Sqlite};
use lime_simd::sql::{Cause, Dialect, Ending, Options, Sql};

use super::common::sql::split;
use super::{described, described_with};

/// The last statement must not be handed over.
fn check_refused(dialect: Dialect, rest: &str, cause: Cause) {
    let found = described(dialect, true, &format!("a;\n{rest}"));
    assert!(found.starts_with("a·line ") && found.ends_with(cause.message()), "{rest:?}: {found}");
}

#[test]
fn a_last_statement_that_cannot_be_whole() {
    for dialect in Dialect::ALL {
        for half in [
            "INSERT INTO t VALUES (1,2),(3",
            "insert into t values (1), -- c",
            "delete from t\nWHERE ",
            "update t set a =",
            "select t.",
        ] {
            check_refused(dialect, half, Cause::HalfStatement);
            let excerpt = Options { is_excerpt: true, ..Options::default() };
            assert_eq!(
                split(Sql::new(dialect).with_options(excerpt), half.as_bytes(), &[]).error,
                None
            );
        }
        for whole in [
            "select *",
            "select 1.",
            "select '(', 1 as from",
            "insert into t default values",
            "select t.by",
        ] {
            assert_eq!(described(dialect, true, whole), whole);
        }
    }
    check_refused(Mysql, "/*!40101 SET x=1;", Cause::OpenComment);
}

#[test]
fn each_piece_says_what_ended_it_and_a_caller_can_demand_a_terminator() {
    let endings = Sql::new(Postgresql).pieces(b"a; b \\g\nc").map(|piece| piece.unwrap().ending);
    assert!(endings.eq([Ending::Terminator, Ending::Command, Ending::Terminator, Ending::Input]));
    let found = described_with(
        Sqlite,
        Options { needs_terminator: true, ..Options::default() },
        "a;\nDELETE FROM t",
    );
    assert_eq!(found, format!("a·line 2 (byte 3): {}", Cause::NoTerminator.message()));
}

const SAVED_SETTINGS: &str = "\n/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;\n\
    /*!40111 SET @OLD_SQL_NOTES=@@SQL_NOTES, SQL_NOTES=0 */;\na;\n/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;\n";

/// A dump's header, its middle and its closing line.
#[rustfmt::skip]
const DUMPS: [(Dialect, [&str; 3]); 10] = [
    (Postgresql, ["--\n-- PostgreSQL database dump", "\n--\n\\restrict k\nCOPY t FROM stdin;\n1\n\\.\nDELETE FROM t WHERE a;\n", "-- PostgreSQL database dump complete"]),
    (Postgresql, ["-- PostgreSQL database cluster dump", "\na;\n-- PostgreSQL database dump\nb;\n-- PostgreSQL database dump complete\n", "-- PostgreSQL database cluster dump complete"]),
    (Mysql, ["-- MySQL dump", " 10.13\n/*!40101 SET a=1 */;\n-- Dumping data\nINSERT INTO t VALUES (1),(2);\n", "-- Dump completed"]),
    (Mysql, ["/*M!999999\\- enable the sandbox mode */ \n-- MariaDB dump", " 10.19\n/*!40101 SET a=1 */;\nb;\n", "-- Dump completed"]),
    (Sqlite, ["PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION", ";\nCREATE TRIGGER g BEGIN a; END;\nROLLBACK TO a;\n", "COMMIT"]),
    (Sqlite, ["BEGIN;\nPRAGMA writable_schema = on", ";\na;\nPRAGMA writable_schema = off;\n", "END"]),
    (Mysql, ["-- Dump created by MySQL pump utility", ", version: 8.0\nSET @OLD_A=@@A;\nSET A=@OLD_A;\n", "-- Dump end time:"]),
    (Mysql, ["/*!50530 SET @@SESSION.PSEUDO_SLAVE_MODE=1*/", ";\nDELIMITER /*!*/;\na\n/*!*/;\nDELIMITER ;\n", "/*!50530 SET @@SESSION.PSEUDO_SLAVE_MODE=0*/"]),
    (Mysql, ["-- MySQL dump 10.13", SAVED_SETTINGS, "/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */"]),
    (Mysql, ["-- MySQL dump 10.9", SAVED_SETTINGS, "/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */"]),
];

#[test]
fn a_dump_cut_at_any_byte() {
    for (dialect, parts) in DUMPS {
        for line_end in ["\n", "\r\n"] {
            let [header, middle, closing] = parts.map(|part| part.replace('\n', line_end));
            let dump = [header.as_str(), &middle, &closing].concat();
            let error = |text: &str| split(Sql::new(dialect), text.as_bytes(), &[7]).error;
            // A dump of that age shows no sign of a cut until its first statement has begun.
            let first_cut =
                if header.ends_with("10.9") { dump.find("/*!").unwrap() + 2 } else { header.len() };
            for cut in first_cut..dump.len() {
                assert!(error(&dump[..cut]).is_some(), "{:?}", &dump[..cut]);
            }
            assert_eq!(error(&dump), None, "{dump}");
            let whole =
                format!("{dump}{}{line_end}", if closing.starts_with("--") { "" } else { ";" });
            for joined in [whole.clone(), whole.repeat(2), whole.clone() + "more;"] {
                assert!(!described(dialect, true, &joined).contains("line "), "{joined}");
            }
            let unclosed = [header.as_str(), &middle].concat();
            for joined in [whole.clone() + &unclosed, unclosed.clone() + &whole] {
                assert!(
                    described(dialect, true, &joined).ends_with(Cause::OpenDump.message()),
                    "{joined}"
                );
            }
            let excerpt = Options { is_excerpt: true, ..Options::default() };
            assert!(!described_with(dialect, excerpt, &unclosed).contains("line "));
        }
    }
}

#[test]
fn scripts_that_need_no_closing_line() {
    for comment in ["files are long", "of the users table, by hand", "2019", "8.23", "10.9", ""] {
        let script = format!("-- MySQL dump {comment}\na;\n").repeat(2);
        assert_eq!(described(Mysql, true, &script), "a·a");
    }
    let dump = "PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;\nCOMMIT TRANSACTION";
    assert!(described(Sqlite, true, dump).ends_with("·COMMIT TRANSACTION"));
}

#[test]
fn other_files_are_refused_by_name_before_any_piece() {
    let tar = format!("dump.sql{}ustar\0a;b;", "\0".repeat(249));
    for (start, name) in [
        ("‹1F›‹8B›‹08›", "gzip"),
        ("(‹B5›/‹FD›", "zstd"),
        ("‹FD›7zXZ\0", "xz"),
        ("BZh91AY&SY", "bzip2"),
        ("PK‹03›‹04›", "zip"),
        ("PGDMP‹01›", "pg_dump"),
        ("SQLite format 3\0", "SQLite database"),
        (&tar, "tar"),
        ("a\0;\0", "UTF-16"),
        ("\0-\0-\0\n", "UTF-16"),
    ] {
        for dialect in Dialect::ALL {
            let found = described(dialect, true, &format!("{start};a;b;"));
            assert!(found.starts_with("line 1 (byte 0): ") && found.contains(name), "{found}");
        }
    }
}

#[test]
fn bare_crs_give_the_clean_result_or_a_message() {
    let script = "-- note\rSELECT 1;\rSELECT 2;\r";
    assert_eq!(described(Postgresql, true, script), "SELECT 1·SELECT 2");
    assert_eq!(described(Sqlite, true, "a\rgo\rb -- c\r\r\n;\r.quit\r"), "a·b·<.quit>");
    for (dialect, rest) in [
        (Mysql, script),
        (Sqlite, script),
        (Sqlite, "select 1 -- c\r;\rselect 2;\r"),
        (Sqlite, ".mode csv\rselect 1;\r"),
        (Mysql, "delimiter //\rselect 1//\r"),
        (Postgresql, "\\restrict k\rselect 1;\r"),
    ] {
        check_refused(dialect, rest, Cause::BareCr);
    }
    for row in ["1", "\"a long one\""] {
        let found = described(Postgresql, true, &format!("copy t from stdin;\r{row}\r\\.\r"));
        assert!(found.ends_with(Cause::BareCr.message()));
    }
}

#[test]
fn joined_and_padded_files() {
    assert_eq!(described(Mysql, true, "a;\n\u{FEFF}DELIMITER //\nb; c//"), "a·<DELIMITER //>·b; c");
    assert_eq!(described(Sqlite, true, "a;\n\u{FEFF}.mode csv\nb"), "a·<.mode csv>·b");
    assert_eq!(
        described(Postgresql, true, "a;\n\u{FEFF}copy t from stdin;\n'\n\\."),
        "a·copy t from stdin·{'\n}"
    );
    for dialect in Dialect::ALL {
        for padding in ["\0\0\0", "\x1A", "b\n\x1A"] {
            check_refused(dialect, padding, Cause::StrayControl);
        }
    }
}
