"""A MariaDB or MySQL server of our own, with its client and its dump tools."""

import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from libmariadb import Connection, Refusal
from pieces import Piece
from processes import output, run, serving
from relay import recording

INIT_DB, QUERY = b"\x02", b"\x03"
# What the clients ask for themselves: at their start, at `use` and at `charset`.
CLIENTS_OWN = {
    b"select $$",
    b"select @@version_comment limit 1",
    b"SELECT DATABASE()",
    b"SET NAMES utf8mb4",
}


def options(socket: Path) -> list[str]:
    place = [
        "--protocol=socket",
        f"--socket={socket}",
        "--loose-skip-ssl",
        "--loose-ssl-mode=disabled",
    ]
    return ["--no-defaults", *place, "--user=root", "--default-character-set=utf8mb4"]


def messages(stream: bytes) -> Iterator[Piece]:
    at = 0
    while at < len(stream):
        end = at + 4 + int.from_bytes(stream[at : at + 3], "little")
        is_command, kind, body = stream[at + 3] == 0, stream[at + 4 : at + 5], stream[at + 5 : end]
        at = end
        body = body.removeprefix(b"\0\1")  # MySQL's client says that it has no query attributes.
        if is_command and kind == INIT_DB:
            yield Piece("sql", b"use " + body)
        elif is_command and kind == QUERY and body not in CLIENTS_OWN:
            yield Piece("sql", body)


class Mariadb:
    dialect, blob_type = "mysql", "blob"
    dump_modes: Sequence[Sequence[str]] = [[], ["--skip-extended-insert"], ["--hex-blob"]]

    def __init__(self, folder: Path, mysql: Path | None) -> None:
        """`mysql` is the folder of MySQL's programs, to use in place of MariaDB's."""
        self.folder, self.socket, self.is_mysql = folder, folder / "socket", mysql is not None
        self.client, self.dumper, self.log_reader = [
            str(mysql / f"mysql{tool}") if mysql else f"mariadb{tool and '-'}{tool}"
            for tool in ("", "dump", "binlog")
        ]

    def is_ready(self) -> bool:
        try:
            Connection(self.socket).close()
        except Refusal:
            return False
        return True

    def empty(self) -> None:
        with closing(Connection(self.socket)) as connection:
            connection.execute(b"drop database if exists d")
            connection.execute(b"create database d character set utf8mb4")

    def literals(self, text: str, blob: bytes) -> str:
        return f"x'{text.encode().hex()}', x'{blob.hex()}'"

    def dump(self, mode: Sequence[str], name: str = "d") -> bytes:
        everything = ["--routines", "--triggers", "--events", "--skip-dump-date"]
        return run([self.dumper, *options(self.socket), *everything, *mode, name])

    def send(self, pieces: list[Piece]) -> None:
        with closing(Connection(self.socket, b"d")) as connection:
            for kind, text in pieces:
                if kind == "sql":
                    connection.execute(text)

    def ask(self, setting: bytes, queries: list[bytes]) -> list[tuple[bytes, str]]:
        with closing(Connection(self.socket, b"d")) as connection:
            connection.execute(setting or b"do 0")
            rows = (connection.execute(query) for query in queries)
            return [(connection.first_column, row[0] or "") for row in rows]

    def logged(self, script: bytes) -> bytes:
        """Runs the script in an empty database, and gives its binary log as a script."""
        self.empty()
        self.ask(b"flush logs", [])
        self.run_client(script)
        self.ask(b"flush logs", [])
        log = sorted(self.folder.glob("data/changes.0*"))[-2]
        return run([self.log_reader, "--no-defaults", log])

    def run_client(self, script: bytes, *more: str) -> list[Piece]:
        front = self.folder / "relay"
        with recording(front, self.socket) as connections:
            # MySQL's client takes no commands unless it is told to.
            run([self.client, *options(front), "--loose-commands", *more, "d"], script)
        return [piece for stream in connections for piece in messages(bytes(stream))]

    def printed(self, script: bytes) -> bytes:
        return output([self.client, *options(self.socket), "--loose-commands", "-N", "d"], script)

    def expected_of_client(self, pieces: list[Piece]) -> list[Piece]:
        # The client drops the CR of each CRLF, even inside a string. We leave it as written.
        return [
            Piece("sql", text.replace(b"\r\n", b"\n"))
            for kind, text in pieces
            if kind == "sql" or text.startswith(b"use ")
        ]


@contextmanager
def started(mysql: Path | None = None) -> Iterator[Mariadb]:
    with TemporaryDirectory() as name:
        database = Mariadb(Path(name), mysql)
        shared = ["--no-defaults", f"--datadir={name}/data", f"--tmpdir={name}"]
        shared += ["--loose-innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0"]
        shared += ["--user=root"] if os.geteuid() == 0 else []
        server = str(mysql / "mysqld") if mysql else "/usr/sbin/mariadbd"
        if mysql:
            shared += ["--mysqlx=off", "--gtid-mode=off", "--enforce-gtid-consistency=off"]
            run([server, *shared, "--initialize-insecure"])
        else:
            accounts = ["--auth-root-authentication-method=normal", "--skip-name-resolve"]
            run(["mariadb-install-db", *shared, *accounts, "--skip-test-db"])
        logging = ["--log-bin=changes", "--sync-binlog=0", "--log-bin-trust-function-creators"]
        command = [server, *shared, *logging, "--skip-networking", f"--socket={name}/socket"]
        with serving(command, database.folder / "log", database.is_ready, signal.SIGTERM):
            yield database
