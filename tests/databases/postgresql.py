"""A PostgreSQL server of our own, with psql and pg_dump."""

import os
import re
import shutil
import signal
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from libpq import Connection
from pieces import Piece
from processes import Failure, output, run, serving
from relay import recording

SOCKET = ".s.PGSQL.5432"


def settings(folder: Path, database: str = "d") -> str:
    return f"host='{folder}' port=5432 user=tester dbname='{database}' client_encoding=UTF8"


def messages(stream: bytes) -> Iterator[Piece]:
    at, data = int.from_bytes(stream[:4], "big"), b""  # The first message has no type.
    while at < len(stream):
        end = at + 1 + int.from_bytes(stream[at + 1 : at + 5], "big")
        kind, body, at = stream[at : at + 1], stream[at + 5 : end], end
        if kind == b"Q":
            yield Piece("sql", body[:-1])
        elif kind == b"d":
            data += body
        elif kind == b"c":  # Before version 18, psql sends the end marker too.
            yield Piece("data", re.sub(rb"(?m)^\\\.\r?\n\Z", b"", data))
            data = b""


class Postgresql:
    dialect, blob_type = "postgresql", "bytea"
    dump_modes: Sequence[Sequence[str]] = [[], ["--inserts"], ["--column-inserts"]]

    def __init__(self, tools: Path, folder: Path) -> None:
        self.tools, self.folder = tools, folder

    def administer(self, *statements: bytes) -> None:
        with closing(Connection(settings(self.folder, "postgres"))) as connection:
            for statement in statements:
                connection.execute(statement)

    def is_ready(self) -> bool:
        try:
            self.administer(b"select")
        except Failure:
            return False
        return True

    def empty(self) -> None:
        quiet = b"set client_min_messages = warning"
        self.administer(quiet, b"drop database if exists d with (force)", b"create database d")

    def literals(self, text: str, blob: bytes) -> str:
        return f"convert_from('\\x{text.encode().hex()}', 'UTF8'), '\\x{blob.hex()}'"

    def dump(self, mode: Sequence[str], name: str = "d") -> bytes:
        dump = run([self.tools / "pg_dump", *mode, settings(self.folder, name)])
        return re.sub(rb"(?m)^(\\(?:un)?restrict) \w+$", rb"\1 key", dump)  # It is random.

    def send(self, pieces: list[Piece]) -> None:
        with closing(Connection(settings(self.folder))) as connection:
            for kind, text in pieces:
                if kind == "sql":
                    connection.execute(text)
                elif kind == "data":
                    connection.copy(text)

    def ask(self, setting: bytes, queries: list[bytes]) -> list[tuple[bytes, str]]:
        with closing(Connection(settings(self.folder))) as connection:
            connection.execute(b"set escape_string_warning = off")
            connection.execute(b"set backslash_quote = on")
            connection.execute(setting or b"select")
            return [(b"", connection.execute(query)) for query in queries]

    def run_client(self, script: bytes) -> list[Piece]:
        front = self.folder / "relay"
        front.mkdir(exist_ok=True)
        with recording(front / SOCKET, self.folder / SOCKET) as connections:
            run([self.tools / "psql", "-X", "-vON_ERROR_STOP=1", "-f-", settings(front)], script)
        return [piece for stream in connections for piece in messages(bytes(stream))]

    def printed(self, script: bytes) -> bytes:
        # With no encoding of the client's, the database's own default counts.
        place = settings(self.folder).removesuffix(" client_encoding=UTF8")
        return output([self.tools / "psql", "-XqAt", "-vON_ERROR_STOP=1", "-f-", place], script)

    def expected_of_client(self, pieces: list[Piece]) -> list[Piece]:
        expected = []
        for piece in pieces:
            if piece.kind != "command":
                expected.append(piece)
            elif copy := re.fullmatch(rb"\\copy (.*) from stdin(.*)", piece.text):
                expected.append(Piece("sql", b"COPY %b FROM STDIN%b" % copy.groups()))
        return expected


@contextmanager
def started() -> Iterator[Postgresql]:
    servers = Path("/usr/lib/postgresql").glob("*/bin/postgres")
    tools = max(servers, key=lambda server: float(server.parts[-3])).parent
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with TemporaryDirectory() as name:
        folder = Path(name)
        if user:
            shutil.chown(folder, user)
        data = ["-D", f"{folder}/data"]
        options = ["-Utester", "-Atrust", "-EUTF8", "--no-locale", "--no-sync"]
        run([tools / "initdb", *data, *options], user=user)
        database = Postgresql(tools, folder)
        command = [f"{tools}/postgres", *data, "-F", "-k", name, "-c", "listen_addresses="]
        with serving(command, folder / "log", database.is_ready, signal.SIGINT, user):
            yield database
