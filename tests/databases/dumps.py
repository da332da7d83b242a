"""Checks on dumps that are cut off, filtered, or in an encoding whose second bytes look like ASCII."""

import re
from pathlib import Path

from database import Database
from library import Library
from modes import sure_throughout
from pieces import Piece, by_offset, by_text
from processes import Failure, run
from splitting import SCRIPTS, require_same

HEADER = re.compile(rb"-- (PostgreSQL database|MariaDB|MySQL) dump|BEGIN TRANSACTION")
CLOSING = re.compile(
    rb"database dump complete|=@OLD_\w+ \*/(?=;\s*-- Dump completed)|COMMIT(?=;\s*$)"
)
# The second byte of each is a backslash or a backtick.
AWKWARD_CHARACTERS = {"sjis": "表ソチ", "gbk": "昞乗乣"}


def with_schema(database: Database) -> None:
    database.empty()
    database.run_client((SCRIPTS / f"{database.dialect}-schema.sql").read_bytes())


def cut_at_every_byte(library: Library, database: Database) -> str:
    with_schema(database)
    plain, cuts = database.dump([]), 0
    for dump in plain, b"\xef\xbb\xbf" + plain.replace(b"\n", b"\r\n"):
        header, closing = HEADER.search(dump), CLOSING.search(dump)
        if not (header and closing and library.passes_as_whole(database.dialect, dump)):
            raise Failure("the dump itself is not whole")
        if not library.passes_as_whole(database.dialect, dump[: closing.end()]):
            raise Failure("the dump is not whole up to its closing words")
        for cut in range(header.end(), closing.end()):
            if library.passes_as_whole(database.dialect, dump[:cut]):
                raise Failure(f"it passes when it ends in {dump[:cut][-80:]!r}")
            cuts += 1
    return f"none of {cuts} cuts passes"


def rows_skipped(programs: Path, database: Database) -> str:
    """The output must be the dump of the same database without those rows, and must restore."""
    with_schema(database)
    rows = [Piece("sql", b"insert into awkward values (%d, 'a;b', null)" % key) for key in (1, 2)]
    database.send(rows)
    dumps = [database.dump(mode) for mode in database.dump_modes]
    database.send([Piece("sql", b"delete from awkward")])
    # By way of the client too, which may drop the comments in a routine.
    expected = database.dump([])
    database.empty()
    database.run_client(expected)
    expected = database.dump([])
    for dump in dumps:
        command = [f"{programs}/sql_skip_rows", "--dialect", database.dialect, "--table"]
        database.empty()
        database.run_client(run([*command, "awkward"], dump))
        require_same("line", database.dump([]).split(b"\n"), expected.split(b"\n"))
    return f"{len(dumps)} dumps restore"


def in_encoding(programs: Path, database: Database, encoding: str, mode: list[str]) -> str:
    characters = AWKWARD_CHARACTERS[encoding]
    texts = [f"{character}{rest}" for character in characters for rest in ("", "';", "\\", "\\'")]
    values = (f"({key}, {database.literals(text, b'')})" for key, text in enumerate(texts))
    database.empty()
    table = f"create table t (id int, {characters[0]} text, b {database.blob_type})"
    database.send(
        [
            Piece("sql", table.encode()),
            Piece("sql", f"insert into t values {','.join(values)}".encode()),
        ]
    )
    dump = database.dump(mode)
    if characters[1].encode(encoding) not in dump:
        raise Failure(f"the dump is not in {encoding}")
    pieces = by_offset(programs, database.dialect, dump)
    database.empty()
    database.send(pieces)
    require_same("line", database.dump(mode).split(b"\n"), dump.split(b"\n"))
    return f"{len(pieces)} pieces"


def binary_log(programs: Path, database: Database, log: bytes, expected: bytes) -> str:
    library, pieces = Library(programs), by_text(programs, database.dialect, log)
    sure_throughout(library, database.dialect, log)
    for end in list(re.finditer(rb";\n", log))[:-1]:
        if library.passes_as_whole(database.dialect, log[: end.end()]):
            raise Failure(f"it passes when it ends in {log[: end.end()][-80:]!r}")
    database.empty()
    database.send(pieces)
    require_same("line", database.dump([]).split(b"\n"), expected.split(b"\n"))
    return f"{len(pieces)} pieces"
