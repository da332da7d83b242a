"""Sends seeded literals to a server, and compares its values with ours."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from database import Database
from library import ANSI_QUOTES, BACKSLASH_ESCAPES, NO_BACKSLASH_ESCAPES, SJIS, Library
from pieces import Piece
from processes import Failure


class Form(NamedTuple):
    opener: bytes
    closer: bytes
    fragments: list[bytes]
    query: bytes  # It gives the value of the literal %b, in hex.
    setting: bytes = b""
    mode: int = 0


TEXT = [*rb'a Z 0 7 x u % _ ; -- /* $ "'.split(), b" ", b"\n", "é".encode()]
PLAIN = [*TEXT, b"''", b"\\"]
ESCAPED = [*TEXT, b"''", *rb"\\ \' \b \f \n \r \t \q \% \_".split()]
MYSQLS = [*ESCAPED, *rb"\0 \Z \" \1".split()]
POSTGRESQLS = [*ESCAPED, *rb"\101 \x41 \xg \u20AC \U0001F600 \uD83D\uDE00".split(), b"' -- c\n '"]
UNICODE = [*TEXT, b"''", *rb"\\ \0041 \+01F600 \D83D\DE00".split()]
SECOND_BYTES = [b"a", b"n", b"''", b"\\n", b"\\\\", b"\x95\\", b"\x83\\", b"\xb1"]
NAME = [b"a", b"'", b"\\", b";", b"B c"]
HEX, BITS = [b"0", b"7", b"a", b"F"], [b"0", b"1", b"101"]
PAIRS = [b"00", b"5c", b"Ff"]

AS_TEXT = b"select encode(convert_to(%b, current_setting('client_encoding')), 'hex')"
AS_BITS = b"select encode(substr(varbit_send(%b), 5), 'hex')"
AS_NAME = b"select encode(textsend(json_object_keys(to_json(t))), 'hex') from (select 1 as %b) t"
HEXED = b"select hex(%b)"
FORMS = {
    "postgresql": [
        Form(b"'", b"'", [*PLAIN, b"'\n'"], AS_TEXT),
        Form(b"E'", b"'", POSTGRESQLS, AS_TEXT),
        Form(
            b"'",
            b"'",
            POSTGRESQLS,
            AS_TEXT,
            b"set standard_conforming_strings = off",
            BACKSLASH_ESCAPES,
        ),
        Form(b"e'", b"'", [*SECOND_BYTES, b"\\\x95\\"], AS_TEXT, b"set names 'sjis'", SJIS),
        Form(b"U&'", b"'", UNICODE, AS_TEXT),
        Form(b"u&'", b"' UESCAPE '!'", [*PLAIN, b"!!", b"!0041"], AS_TEXT),
        Form(b"$t$", b"$t$", PLAIN, AS_TEXT),
        Form(b"X'", b"'", HEX, AS_BITS),
        Form(b"B'", b"'", BITS, AS_BITS),
        Form(b'"a', b'"', [*NAME, b'""'], AS_NAME),
    ],
    "mysql": [
        Form(b"'", b"'", MYSQLS, HEXED),
        Form(b"N'", b"'", MYSQLS, HEXED),
        Form(b'"', b'"', [b'""', *(part for part in MYSQLS if part != b'"')], HEXED),
        Form(
            b"'", b"'", PLAIN, HEXED, b"set sql_mode = no_backslash_escapes", NO_BACKSLASH_ESCAPES
        ),
        Form(b"'", b"'", SECOND_BYTES, HEXED, b"set names sjis", SJIS),
        Form(b"x'", b"'", PAIRS, HEXED),
        Form(b"0x1", b"", HEX, HEXED),
        Form(b"b'1", b"'", BITS, b"select hex(concat(%b))"),
        Form(b"`a", b"`", [*NAME, b"``"], b"select 1 as %b"),
        Form(
            b'"a',
            b'"',
            [*NAME, b'""'],
            b"select 1 as %b",
            b"set sql_mode = ansi_quotes",
            ANSI_QUOTES,
        ),
    ],
    "sqlite": [
        Form(b"'", b"'", PLAIN, HEXED),
        Form(b"x'", b"'", PAIRS, HEXED),
        Form(b'"a', b'"', [*NAME, b'""'], b"select 1 as %b"),
        Form(b"`a", b"`", [*NAME, b"``"], b"select 1 as %b"),
        Form(b"[a", b"]", [*NAME, b'"'], b"select 1 as %b"),
    ],
}


def texts(fragments: list[bytes]) -> Iterator[bytes]:
    random = Random(2)
    return (b"".join(random.choices(fragments, k=random.randrange(9))) for _ in range(200))


def literals(library: Library, database: Database) -> str:
    database.empty()
    count = 0
    for form in FORMS[database.dialect]:
        tokens = [form.opener + text + form.closer for text in texts(form.fragments)]
        answers = database.ask(form.setting, [form.query % token for token in tokens])
        for token, (name, row) in zip(tokens, answers, strict=True):
            theirs = name if form.query.startswith(b"select 1") else bytes.fromhex(row)
            if (ours := library.value(database.dialect, form.mode, token)) != theirs:
                raise Failure(f"{token!r} is {theirs!r}, not {ours!r}")
            count += 1
    return f"{count} literals"


def copy_fields(library: Library, database: Database) -> str:
    fragments = [b"a", b"N", b"'", b"\\\t", *rb"\\ \b \f \n \r \t \v \q \101 \x41 \xg \N".split()]
    fields = [b"\\N", *texts(fragments)]
    rows = b"".join(b"%d\t%b\n" % row for row in enumerate(fields))
    database.empty()
    statements = [
        Piece("sql", b"create table t (n int, a text)"),
        Piece("sql", b"copy t from stdin"),
    ]
    database.send([*statements, Piece("data", rows)])
    query = b"select coalesce(encode(textsend(a), 'hex'), 'null') from t where n = %d"
    for field, (_, row) in zip(fields, database.ask(b"", [query % n for n in range(len(fields))])):
        theirs = None if row == "null" else bytes.fromhex(row)
        if (ours := library.copy_field(field + b"\n")) != theirs:
            raise Failure(f"{field!r} is {theirs!r}, not {ours!r}")
    return f"{len(fields)} fields"
