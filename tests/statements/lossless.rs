//! Pieces that cover every byte, places within pieces, and what a prompt needs.

use lime_simd::sql::Dialect::{Mysql, Postgresql, Sqlite};
use lime_simd::sql::{Dialect, Flow, Options, Pending, Piece, Place, Sql};

/// Each piece's kind, then its text with `|` around the piece proper.
fn covering(dialect: Dialect, input: &str) -> Vec<String> {
    super::described(dialect, true, input);
    let sql = Sql::new(dialect).with_options(Options { comments: true, ..Options::default() });
    let pieces = sql.pieces(input.as_bytes()).map(Result::unwrap).map(|piece| {
        let (lead, rest) = str::from_utf8(&piece.text).unwrap().split_at(piece.lead);
        let (proper, trail) = rest.split_at(rest.len() - piece.trail);
        format!("{:?} {lead}|{proper}|{trail}", piece.kind)
    });
    pieces.collect()
}

#[test]
fn leading_comments_come_with_their_statement() {
    assert_eq!(
        covering(Sqlite, "\u{FEFF}-- migrate:up\na /* b */ ;;\n-- migrate:down\nc\n-- end\n"),
        [
            "Sql \u{FEFF}-- migrate:up\n|a| /* b */ ;",
            "Sql ;\n-- migrate:down\n|c|",
            "Gap |\n-- end\n|"
        ]
    );
    assert_eq!(
        covering(Postgresql, "copy t from stdin;\n1\n\\.\na \\echo b\nc \\gset\nd \\r"),
        [
            "Sql |copy t from stdin|;",
            "Data \n|1\n|\\.",
            "Sql \n|a \\echo b\nc|",
            "Command  |\\gset|",
            "Command \nd |\\r|"
        ]
    );
    assert_eq!(covering(Mysql, "delimiter //\na//"), ["Command |delimiter //|", "Sql \n|a|//"]);
}

#[test]
fn a_place_in_a_piece_is_found_past_a_command() {
    let mut places = Vec::new();
    let each = |piece: Piece<'_>| {
        if let Some(at) = piece.text.iter().position(|&byte| byte == b'x') {
            assert!(piece.locate(piece.text.len() + 1).is_err());
            places.push((piece.column, piece.locate(at).unwrap()));
        }
    };
    Sql::new(Postgresql).split("'é'; a \\echo b\n 1\\:\\: x;".as_bytes(), each).unwrap();
    assert_eq!(places, [(6, Place { offset: 23, line: 2, column: 8 })]);
}

#[test]
fn a_command_says_what_it_does_to_which_statements_run() {
    use Flow::*;
    for (dialect, script, flows) in [
        (
            Postgresql,
            "\\set a 1\n\\if :a\n\\i f\n\\endif\na \\gdesc\n\\q",
            &[Plain, Diverts, Diverts, Plain, Diverts, Diverts, Quits][..],
        ),
        (Mysql, "source f\n\\. f\nstatus\nexit", &[Diverts, Diverts, Plain, Quits]),
        (Sqlite, ".read f\n.echo on\n.q", &[Diverts, Plain, Quits]),
    ] {
        let found: Vec<_> =
            Sql::new(dialect).pieces(script.as_bytes()).map(|piece| piece.unwrap().flow).collect();
        assert_eq!(found, flows);
    }
}

#[test]
fn what_is_pending() {
    let mut stream = Sql::new(Postgresql).piece_stream();
    for (text, pending) in [
        ("", Pending::Nothing),
        ("a; -- b\n", Pending::Nothing),
        ("sel", Pending::Statement),
        ("select 'a'\n", Pending::Statement),
        ("select 'a\n", Pending::Quote),
        ("select $a$;\n", Pending::Quote),
        ("select /* a\n", Pending::Comment),
        ("create function f() begin atomic a;\n", Pending::Body),
        ("copy t from stdin;\n", Pending::Data),
        ("copy t from stdin;\n1\n\\.\n", Pending::Nothing),
    ] {
        for size in [1, 100] {
            stream.reset();
            text.as_bytes().chunks(size).for_each(|chunk| stream.push(chunk, |_| {}).unwrap());
            assert_eq!(stream.pending(), pending, "{text}");
        }
    }
}
