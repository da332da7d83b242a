//! What literals stand for. `tests/databases` asks the real servers.

use lime_simd::Status;
use lime_simd::sql::Dialect::{Lime, Mysql, Postgresql, Sqlite};
use lime_simd::sql::{Dialect, Mode, Sql, copy_field, value};

use super::bytes_of;
use super::common::Random;
use super::common::fragments::random_sql;

fn value_of(dialect: Dialect, mode: Mode, token: &[u8]) -> Result<Vec<u8>, Status> {
    let mut out = vec![0; token.len()];
    value(dialect, mode, token, &mut out)
        .map(|length| out[..length].to_vec())
        .map_err(|error| error.status())
}

#[test]
#[rustfmt::skip]
fn each_form() {
    let none = Mode::DEFAULT;
    for (dialect, mode, token, expected) in [
        (Postgresql, none, "'a''b\\' -- c\n 'd'", "a'b\\d"),
        (Postgresql, none, r"E'\t\101\x41\xg\u20AC\uD83D\uDE00\q'", "\tAAxg€😀q"),
        (Postgresql, Mode::BACKSLASH_ESCAPES, r"'\n'", "\n"),
        (Postgresql, Mode::SJIS, r"E'‹95›\n\‹95›\'", r"‹95›\n‹95›\"),
        (Postgresql, none, r"U&'\0041\+01F600\\'", "A😀\\"),
        (Postgresql, none, r#"u&"!0041\" UESCAPE '!'"#, "A\\"),
        (Postgresql, none, "U&'!0041' uescape /* a */ E'\\041'", "A"),
        (Postgresql, none, "U&'!0041' UESCAPE $$!$$", "A"),
        (Postgresql, none, "$a$'$$a$", "'$"),
        (Postgresql, none, "X'1f2'", "‹1F› "),
        (Postgresql, none, "B'101'", "‹A0›"),
        (Mysql, none, r#"N'\0\Z\%\_\q\'''"'"#, "\0\x1A\\%\\_q''\""),
        (Mysql, Mode::NO_BACKSLASH_ESCAPES, r#""\n""""#, "\\n\""),
        (Mysql, Mode::ANSI_QUOTES, r#""\n""#, "\\n"),
        (Mysql, none, "`a``b`", "a`b"),
        (Mysql, none, "0x141", "‹01›A"),
        (Mysql, none, "b'101'", "‹05›"),
        (Sqlite, none, "[a\"]", "a\""),
        (Sqlite, none, "x''", ""),
        (Lime, none, "U&'#0041' UESCAPE '#'", "A"),
    ] {
        assert_eq!(value_of(dialect, mode, &bytes_of(token)), Ok(bytes_of(expected)), "{token}");
    }
    for (dialect, mode, token, status) in [
        (Postgresql, none, "'a", Status::BadSql),
        (Postgresql, none, r"E'\uD83D'", Status::BadSql),
        (Postgresql, none, r"E'\0'", Status::BadSql),
        (Postgresql, none, r"E'\x00'", Status::BadSql),
        (Postgresql, none, r"E'\400'", Status::BadSql),
        (Postgresql, none, "U&'a' UESCAPE 'f'", Status::InvalidArgument),
        (Postgresql, none, "U&'a' UESCAPE '!!'", Status::InvalidArgument),
        (Postgresql, none, "$$a$", Status::BadSql),
        (Postgresql, Mode::GBK, r"E'\u20AC'", Status::Unsupported),
        (Mysql, Mode::UNSURE_ESCAPES, r"'\n'", Status::BadSql),
        (Sqlite, none, "x'1'", Status::BadSql),
        (Sqlite, none, "'a' 'b'", Status::InvalidArgument),
        (Sqlite, none, "", Status::InvalidArgument),
    ] {
        assert_eq!(value_of(dialect, mode, token.as_bytes()), Err(status), "{token}");
    }
    let mut short = [0; 2];
    assert_eq!(value(Sqlite, none, b"'abc'", &mut short).unwrap_err().status(), Status::BufferTooSmall);
    assert_eq!(short, [0; 2]);
}

#[test]
fn the_fields_of_a_row() {
    let (mut row, mut out, mut found) =
        (&b"a\\tb\\\\\t\\N\t\t\\\\N\\101\r\nnext"[..], [0; 20], Vec::new());
    for is_last in [false, false, false, true] {
        let field = copy_field(Mode::DEFAULT, row, &mut out).unwrap();
        assert_eq!((field.is_last, field.is_cut), (is_last, false));
        found.push(field.length.map(|length| out[..length].escape_ascii().to_string()));
        row = &row[field.used..];
    }
    assert_eq!(
        found,
        [Some(r"a\tb\\"), None, Some(""), Some(r"\\NA")].map(|field| field.map(String::from))
    );
    assert!(row == b"next" && copy_field(Mode::DEFAULT, row, &mut out).unwrap().is_cut);
}

#[test]
fn no_value_is_longer_than_its_token() {
    let (mut random, mut values) = (Random::new(8), 0);
    for _ in 0..300 {
        let (input, dialect) = (random_sql(&mut random, 60), random.pick(&Dialect::ALL));
        for token in Sql::new(dialect).tokens(&input).map(Result::unwrap) {
            let found = value_of(dialect, token.mode, token.text);
            assert_ne!(found, Err(Status::BufferTooSmall));
            values += usize::from(found.is_ok());
        }
    }
    assert!(values > 100, "{values}");
}
