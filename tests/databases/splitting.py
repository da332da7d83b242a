"""Checks sql_split against a database's own dump tool and client."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

import awkward
from database import Database
from normalise import normalised
from pieces import Piece, by_offset, by_text
from processes import Failure

SCRIPTS = Path(__file__).parent / "scripts"


def require_same(what: str, ours: Sequence[object], theirs: Sequence[object]) -> None:
    for number, (our, their) in enumerate(zip_longest(ours, theirs), 1):
        if our != their:
            raise Failure(f"{what} {number}\n  ours:   {our!r:.300}\n  theirs: {their!r:.300}")


def dumps(database: Database) -> dict[str, bytes]:
    database.empty()
    database.run_client((SCRIPTS / f"{database.dialect}-schema.sql").read_bytes())
    rows = (f"({key}, {database.literals(*row)})" for key, row in enumerate(awkward.rows()))
    database.send([Piece("sql", f"insert into awkward values {','.join(rows)}".encode())])
    return {" ".join(["dump", *mode]): database.dump(mode) for mode in database.dump_modes}


def round_trip(programs: Path, database: Database, mode: Sequence[str], dump: bytes) -> str:
    pieces = by_offset(programs, database.dialect, dump)
    database.empty()
    database.send(pieces)
    require_same("line", database.dump(mode).split(b"\n"), dump.split(b"\n"))
    return f"{len(dump)} bytes in {len(pieces)} pieces"


def like_client(programs: Path, database: Database, script: bytes, is_in_order: bool = True) -> str:
    database.empty()
    theirs = normalised(database.dialect, database.run_client(script))
    ours = database.expected_of_client(by_text(programs, database.dialect, script))
    ours = normalised(database.dialect, ours)
    if not is_in_order:  # Each kind must still keep its own order.
        ours, theirs = (sorted(side, key=lambda piece: piece.kind) for side in (ours, theirs))
    require_same("message", ours, theirs)
    if not theirs:
        raise Failure("the client sent nothing")
    return f"{len(theirs)} messages"
