"""Runs every check against the real databases. usage: main.py PROGRAMS_DIR"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import mariadb
import mysql_tokens
import postgresql
import sqlite
from database import Database
from processes import Failure
from splitting import SCRIPTS, dumps, like_client, round_trip

Check = tuple[str, Callable[[], str]]

# Where a statement follows COPY on its line, we give it before the data, as the file does.
# psql sends the data first.
IN_FILE_ORDER = {"postgresql-shared-line.sql"}


def splitting_checks(programs: Path, database: Database) -> Iterator[Check]:
    for mode, (name, dump) in zip(database.dump_modes, dumps(database).items()):
        name = f"{database.dialect} {name}"
        yield f"{name}, round trip", partial(round_trip, programs, database, mode, dump)
        yield f"{name}, like the client", partial(like_client, programs, database, dump)
    for path in sorted(SCRIPTS.glob(f"{database.dialect}-*.sql")):
        script = path.read_bytes()
        for name, text in (path.name, script), (f"{path.name}, CRLF", with_crlf(script)):
            check = partial(like_client, programs, database, text, path.name not in IN_FILE_ORDER)
            yield f"{name}, like the client", check


def with_crlf(script: bytes) -> bytes:
    return script.replace(b"\n", b"\r\n")


def passes(name: str, check: Callable[[], str]) -> bool:
    try:
        print(f"ok: {name}: {check()}", flush=True)
    except Failure as failure:
        print(f"FAILED: {name}: {failure}", flush=True)
        return False
    return True


def main(programs: Path) -> int:
    # The caller's settings must not lead a client to any server but ours.
    for name in list(os.environ):
        if name.startswith(("PG", "PSQL", "MYSQL", "MARIADB", "LIBMYSQL", "SQLITE")):
            del os.environ[name]
    # Unwinding stops the servers.
    for stop in signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop, lambda number, _frame: sys.exit(128 + number))

    results = []
    for started in sqlite.started, postgresql.started, mariadb.started:
        with started() as database:
            results += [passes(*check) for check in splitting_checks(programs, database)]
            if isinstance(database, mariadb.Mariadb):
                results.append(passes("mysql tokens", partial(mysql_tokens.check, database)))
    print(f"{sum(results)} of {len(results)} checks passed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
