"""An SQLite file, with the sqlite3 shell."""

import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pieces import Piece
from processes import Failure, output, run

SHELL = ["sqlite3", "-batch", "-bail", "-init", os.devnull]


class Sqlite:
    dialect, blob_type = "sqlite", "blob"
    dump_modes: Sequence[Sequence[str]] = [[], ["--preserve-rowids"]]

    def __init__(self, folder: Path) -> None:
        self.file, self.trace = folder / "d", folder / "trace"

    def empty(self) -> None:
        self.file.unlink(missing_ok=True)

    def literals(self, text: str, blob: bytes) -> str:
        return f"cast(x'{text.encode().hex()}' as text), x'{blob.hex()}'"

    def dump(self, mode: Sequence[str], name: str = "d") -> bytes:
        return run([*SHELL, self.file.with_name(name), " ".join([".dump", *mode])])

    def send(self, pieces: list[Piece]) -> None:
        with closing(sqlite3.connect(self.file, isolation_level=None)) as connection:
            for kind, text in pieces:
                try:
                    if kind == "sql":
                        connection.execute(text.decode())
                except sqlite3.Error as error:
                    raise Failure(f"{error} for {text[:200]!r}") from error

    def ask(self, setting: bytes, queries: list[bytes]) -> list[tuple[bytes, str]]:
        with closing(sqlite3.connect(self.file)) as connection:
            connection.execute(setting.decode())
            cursors = (connection.execute(query.decode()) for query in queries)
            return [(row.description[0][0].encode(), str(row.fetchone()[0])) for row in cursors]

    def run_client(self, script: bytes) -> list[Piece]:
        # A profile, because its timings show where each statement ends.
        run([*SHELL, "-cmd", f".trace '{self.trace}' --plain --profile", self.file], script)
        texts = re.split(rb"; -- \d+ ns\n", self.trace.read_bytes())
        return [Piece("sql", text) for text in texts]

    def printed(self, script: bytes) -> bytes:
        return output([*SHELL, self.file], script)

    def expected_of_client(self, pieces: list[Piece]) -> list[Piece]:
        return [piece for piece in pieces if piece.kind == "sql"]


@contextmanager
def started() -> Iterator[Sqlite]:
    with TemporaryDirectory() as name:
        yield Sqlite(Path(name))
