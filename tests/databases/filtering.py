"""Restores what sql_skip_rows leaves of a dump of two databases, and counts each table's rows."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from database import Database
from processes import Failure, run


class Plan(NamedTuple):
    """Each table gets two rows. The second database has a name that needs quotes."""

    create: str
    drop: str
    # Each table's name, after the command that chooses its database.
    tables: list[tuple[str, str]]
    dump: Callable[[Database, list[str]], bytes]
    modes: list[list[str]]
    # For each --table, the numbers of the tables that lose their rows. None must be refused.
    cases: dict[str, set[int] | None]


ATTACH = "ATTACH (SELECT file || '2' FROM pragma_database_list WHERE name = 'main') AS [other db];"
CREATE_SECOND = f"{ATTACH} CREATE TABLE [other db].logs (a);"


def sqlites_dump(database: Database, mode: list[str]) -> bytes:
    """Its shell dumps one database, so the second is added here."""
    second = f"{CREATE_SECOND} INSERT INTO [other db].logs VALUES (1), (2);"
    return database.dump(mode) + second.encode()


PLANS = {
    "postgresql": Plan(
        r"""
        CREATE SCHEMA s; CREATE TABLE logs (a int); CREATE TABLE "Logs" (a int);
        CREATE TABLE s.logs (a int); CREATE TABLE "a ""b.c" (a int);
        CREATE TABLE parted (a int) PARTITION BY RANGE (a);
        CREATE TABLE leaf PARTITION OF parted DEFAULT;
        CREATE DATABASE "Other db"; \c "Other db"
        CREATE TABLE logs (a int);
        """,
        'DROP DATABASE IF EXISTS "Other db" WITH (force);',
        [
            *[("", name) for name in ("logs", '"Logs"', "s.logs", '"a ""b.c"', "parted")],
            ('\\c "Other db"\n', "logs"),
        ],
        lambda database, mode: (
            b"\\connect d\n" + database.dump(mode) + database.dump([*mode, "--create"], "Other db")
        ),
        [[], ["--column-inserts"], ["--rows-per-insert=9", "--quote-all-identifiers"]],
        {
            "LOGS": {0, 2, 5},
            'public."Logs"': {1},
            "s.logs": {2},
            '"a ""b.c"': {3},
            "leaf": {4},
            '"Other db".public.logs': {5},
            "parted": None,
            "log": None,
        },
    ),
    "mysql": Plan(
        """
        CREATE TABLE logs (a int); CREATE TABLE Logs (a int); CREATE TABLE `a ``b.c` (a int);
        CREATE TABLE parted (a int) PARTITION BY HASH (a) PARTITIONS 2;
        CREATE DATABASE `other-db`; CREATE TABLE `other-db`.logs (a int);
        """,
        "DROP DATABASE IF EXISTS `other-db`;",
        [("", name) for name in ("logs", "Logs", "`a ``b.c`", "parted", "`other-db`.logs")],
        lambda database, mode: database.dump([*mode, "--databases", "other-db"]),
        [[], ["--replace", "--complete-insert"], ["--insert-ignore", "--compatible=ansi"]],
        {
            "logs": {0, 4},
            "d.Logs": {1},
            "`a ``b.c`": {2},
            "parted": {3},
            "`other-db`.logs": {4},
            "LOGS": None,
        },
    ),
    "sqlite": Plan(
        'CREATE TABLE Logs (a); CREATE TABLE "a ""b.c" (a); CREATE TABLE [order] (a);'
        + CREATE_SECOND,
        f"{ATTACH} DROP TABLE IF EXISTS [other db].logs;",
        [("", "logs"), ("", '"a ""b.c"'), ("", "[order]"), (ATTACH, "[other db].logs")],
        sqlites_dump,
        [[], ["--preserve-rowids"]],
        {"LOGS": {0, 3}, '[a "b.c]': {1}, "`Order`": {2}, "main.logs": None},
    ),
}


def check(programs: Path, database: Database) -> str:
    plan, restored = PLANS[database.dialect], 0

    def start_with(script: bytes) -> None:
        database.empty()
        database.run_client(plan.drop.encode())
        database.run_client(script)

    rows = "".join(f"{use}INSERT INTO {name} VALUES (1), (2);" for use, name in plan.tables)
    start_with(plan.create.encode())
    database.run_client(rows.encode())
    count = "".join(f"{use}SELECT count(*) FROM {name};" for use, name in plan.tables)
    for dump in [plan.dump(database, mode) for mode in plan.modes]:
        for name, emptied in plan.cases.items():
            command = [f"{programs}/sql_skip_rows", "--dialect", database.dialect, "--table", name]
            try:
                filtered = run(command, dump)
            except Failure as failure:
                if emptied is None and "exited with 1" in str(failure):
                    continue
                raise
            start_with(filtered)
            counts = database.printed(count.encode()).split()
            if emptied != {number for number, rows in enumerate(counts) if rows != b"2"} or (
                counts.count(b"0") + counts.count(b"2") != len(plan.tables)
            ):
                raise Failure(f"--table {name} leaves {counts}")
            restored += 1
    start_with(b"")
    return f"{restored} dumps restore"
