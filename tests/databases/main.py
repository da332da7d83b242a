"""Runs every check against the real databases.

usage: main.py PROGRAMS_DIR [MYSQL_PROGRAMS_DIR]

With the second, it checks only against that MySQL, and records its client's answers.
With LSIMD_RECORD set, each server's keywords are added to the library's lists.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import dumps as dump_checks
import filtering
import keywords
import mariadb
import modes
import mysql_answers
import mysql_tokens
import places
import postgresql
import sqlite
import values
from database import Database
from library import Library
from processes import Failure
from splitting import SCRIPTS, dumps, like_client, round_trip

Check = tuple[str, Callable[[], str]]

# Where a statement follows COPY on its line, we give it before the data, as the file does.
# psql sends the data first.
IN_FILE_ORDER = {"postgresql-shared-line.sql"}
ENCODED_DUMPS: dict[str, list[list[str]]] = {
    "postgresql": [["--encoding={}"], ["--encoding={}", "--inserts"]],
    "mysql": [["--default-character-set={}"]],
    "sqlite": [],
}


def splitting_checks(programs: Path, database: Database) -> Iterator[Check]:
    for mode, (name, dump) in zip(database.dump_modes, dumps(database).items()):
        name = f"{database.dialect} {name}"
        yield f"{name}, round trip", partial(round_trip, programs, database, mode, dump)
        yield f"{name}, like the client", partial(like_client, programs, database, dump)
        yield (
            f"{name}, sure",
            partial(modes.sure_throughout, Library(programs), database.dialect, dump),
        )
    for path in sorted(SCRIPTS.glob(f"{database.dialect}-*.sql")):
        if "mariadb" in path.name and getattr(database, "is_mysql", False):
            print(f"SKIPPED: {path.name}, which has forms that MySQL lacks")
            continue
        script = path.read_bytes()
        for name, text in (path.name, script), (f"{path.name}, CRLF", with_crlf(script)):
            check = partial(like_client, programs, database, text, path.name not in IN_FILE_ORDER)
            yield f"{name}, like the client", check


def other_checks(programs: Path, database: Database) -> Iterator[Check]:
    library, name = Library(programs), database.dialect
    yield f"{name} keywords", partial(keywords.check, database, "LSIMD_RECORD" in os.environ)
    yield f"{name} values", partial(values.literals, library, database)
    if getattr(database, "is_mysql", False):
        print("SKIPPED: words as values, whose cases use MariaDB's settings")
    else:
        yield f"{name} words as values", partial(places.check, programs, database)
    yield f"{name} dump, cut", partial(dump_checks.cut_at_every_byte, library, database)
    yield f"{name} dump, without rows", partial(dump_checks.rows_skipped, programs, database)
    yield f"{name} dump, of two databases", partial(filtering.check, programs, database)
    if name in modes.DIALECTS:
        yield f"{name} modes", partial(modes.never_sure_and_wrong, library, database)
    for encoding in dump_checks.AWKWARD_CHARACTERS:
        for mode in ENCODED_DUMPS[name]:
            mode = [option.format(encoding) for option in mode]
            yield (
                f"{name} dump {' '.join(mode)}",
                partial(dump_checks.in_encoding, programs, database, encoding, mode),
            )
    if name == "postgresql":
        yield f"{name} COPY fields", partial(values.copy_fields, library, database)
    if isinstance(database, mariadb.Mariadb):
        log = database.logged((SCRIPTS / "mysql-schema.sql").read_bytes())
        yield (
            f"{name} binary log",
            partial(dump_checks.binary_log, programs, database, log, database.dump([])),
        )
        if database.is_mysql:
            yield "MySQL's answers, recorded", partial(mysql_answers.record, database)
        else:
            yield "mysql tokens", partial(mysql_tokens.check, database)
        yield "MySQL's answers", partial(mysql_answers.check, programs, database)


def with_crlf(script: bytes) -> bytes:
    return script.replace(b"\n", b"\r\n")


def passes(name: str, check: Callable[[], str]) -> bool:
    try:
        print(f"ok: {name}: {check()}", flush=True)
    except Failure as failure:
        print(f"FAILED: {name}: {failure}", flush=True)
        return False
    return True


def main(programs: Path, mysql: Path | None = None) -> int:
    # The caller's settings must not lead a client to any server but ours.
    for name in list(os.environ):
        if name.startswith(("PG", "PSQL", "MYSQL", "MARIADB", "LIBMYSQL", "SQLITE")):
            del os.environ[name]
    # Unwinding stops the servers.
    for stop in signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop, lambda number, _frame: sys.exit(128 + number))

    results = []
    all_three = sqlite.started, postgresql.started, mariadb.started
    for started in [partial(mariadb.started, mysql)] if mysql else all_three:
        with started() as database:
            for checks in splitting_checks, other_checks:
                results += [passes(*check) for check in checks(programs, database)]
    print(f"{sum(results)} of {len(results)} checks passed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:])))
