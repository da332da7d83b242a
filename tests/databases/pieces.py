"""Asks sql_split for a script's pieces."""

from pathlib import Path
from typing import NamedTuple

from processes import Failure, run


class Piece(NamedTuple):
    kind: str  # sql, data or command
    text: bytes


def by_offset(programs: Path, dialect: str, script: bytes) -> list[Piece]:
    pieces = []
    for row in run([programs / "sql_split", "--dialect", dialect, "--tsv"], script).splitlines():
        kind, offset, length, _line = row.decode().split("\t")
        pieces.append(Piece(kind, script[int(offset) :][: int(length)]))
    return pieces


def by_text(programs: Path, dialect: str, script: bytes) -> list[Piece]:
    """Unlike offsets, these texts have any command inside a statement blanked out."""
    kinds = [piece.kind for piece in by_offset(programs, dialect, script)]
    output = run([programs / "sql_split", "--dialect", dialect, "--null", "--all"], script)
    texts = output.split(b"\0")[:-1]
    if len(texts) != len(kinds):
        raise Failure(f"--tsv gives {len(kinds)} pieces, and --null {len(texts)}")
    return list(map(Piece, kinds, texts))
