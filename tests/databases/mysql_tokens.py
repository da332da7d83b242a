"""Checks that MariaDB still gives the answers that justify the recorded tokens."""

import json
from contextlib import closing
from pathlib import Path

from libmariadb import Connection, Refusal
from mariadb import Mariadb
from processes import Failure

CASES = Path(__file__).parent.parent / "data" / "mysql-tokens.json"


def answer(database: Mariadb, sql: str) -> list[str | None] | int:
    # A connection each, so that no variable outlives its query.
    with closing(Connection(database.socket, b"d")) as connection:
        try:
            return connection.execute(sql.encode())
        except Refusal as refusal:
            return refusal.number


def check(database: Mariadb) -> str:
    database.empty()
    cases = json.loads(CASES.read_bytes())
    wrong = [
        f"{case['sql']!r} gives {got}, not {case['answer']}"
        for case in cases
        if (got := answer(database, case["sql"])) != case["answer"]
    ]
    if wrong:
        raise Failure("\n  ".join(wrong))
    return f"{len(cases)} queries"
