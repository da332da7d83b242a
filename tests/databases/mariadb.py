"""A MariaDB server of our own, with its client and mariadb-dump."""

import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from libmariadb import Connection, Refusal
from pieces import Piece
from processes import run, serving
from relay import recording

INIT_DB, QUERY = b"\x02", b"\x03"


def options(socket: Path) -> list[str]:
    place = ["--protocol=socket", f"--socket={socket}", "--skip-ssl"]
    return ["--no-defaults", *place, "--user=root", "--default-character-set=utf8mb4"]


def messages(stream: bytes) -> Iterator[Piece]:
    at = 0
    while at < len(stream):
        end = at + 4 + int.from_bytes(stream[at : at + 3], "little")
        is_command, kind, body = stream[at + 3] == 0, stream[at + 4 : at + 5], stream[at + 5 : end]
        at = end
        if is_command and kind == INIT_DB:
            yield Piece("sql", b"use " + body)
        elif is_command and kind == QUERY and body != b"SELECT DATABASE()":  # Asked at `use`.
            yield Piece("sql", body)


class Mariadb:
    dialect = "mysql"
    dump_modes: Sequence[Sequence[str]] = [[], ["--skip-extended-insert"], ["--hex-blob"]]

    def __init__(self, folder: Path) -> None:
        self.folder, self.socket = folder, folder / "socket"

    def is_ready(self) -> bool:
        try:
            Connection(self.socket).close()
        except Refusal:
            return False
        return True

    def empty(self) -> None:
        with closing(Connection(self.socket)) as connection:
            connection.execute(b"create or replace database d character set utf8mb4")

    def literals(self, text: str, blob: bytes) -> str:
        return f"x'{text.encode().hex()}', x'{blob.hex()}'"

    def dump(self, mode: Sequence[str]) -> bytes:
        everything = ["--routines", "--triggers", "--events", "--skip-dump-date"]
        return run(["mariadb-dump", *options(self.socket), *everything, *mode, "d"])

    def send(self, pieces: list[Piece]) -> None:
        with closing(Connection(self.socket, b"d")) as connection:
            for kind, text in pieces:
                if kind == "sql":
                    connection.execute(text)

    def run_client(self, script: bytes) -> list[Piece]:
        front = self.folder / "relay"
        with recording(front, self.socket) as connections:
            run(["mariadb", *options(front), "d"], script)
        return [piece for stream in connections for piece in messages(bytes(stream))]

    def expected_of_client(self, pieces: list[Piece]) -> list[Piece]:
        # The client edits two things that we leave as written: it takes the sandbox command out of
        # its comment, and it drops the CR of each CRLF, even inside a string.
        return [
            Piece("sql", text.replace(b"/*M!999999\\-", b"/*M!999999").replace(b"\r\n", b"\n"))
            for kind, text in pieces
            if kind == "sql" or text.startswith(b"use ")
        ]


@contextmanager
def started() -> Iterator[Mariadb]:
    with TemporaryDirectory() as name:
        database = Mariadb(Path(name))
        shared = ["--no-defaults", f"--datadir={name}/data", f"--tmpdir={name}"]
        shared += ["--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0"]
        shared += ["--user=root"] if os.geteuid() == 0 else []
        accounts = ["--auth-root-authentication-method=normal", "--skip-name-resolve"]
        run(["mariadb-install-db", *shared, *accounts, "--skip-test-db"])
        command = ["/usr/sbin/mariadbd", *shared, "--skip-networking", f"--socket={name}/socket"]
        with serving(command, database.folder / "log", database.is_ready, signal.SIGTERM):
            yield database
