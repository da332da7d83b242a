"""What MySQL's own client sent for some scripts, kept so that no MySQL is needed to check them."""

import json
from pathlib import Path

from mariadb import Mariadb
from normalise import normalised
from pieces import Piece, by_text
from splitting import require_same

ANSWERS = Path(__file__).parent.parent / "data" / "mysql-9-answers.json"


def record(database: Mariadb) -> str:
    answers = json.loads(ANSWERS.read_bytes())
    answers["version"] = database.ask(b"", [b"select version()"])[0][1]
    for case in answers["cases"]:
        database.empty()
        # The server has no JavaScript, so the client must go on after an error.
        sent = database.run_client(case["script"].encode(), "--force")
        case["sent"] = [piece.text.decode() for piece in sent]
    ANSWERS.write_text(json.dumps(answers, indent=1) + "\n")
    return str(answers["version"])


def check(programs: Path, database: Mariadb) -> str:
    cases = json.loads(ANSWERS.read_bytes())["cases"]
    for case in cases:
        ours = database.expected_of_client(by_text(programs, "mysql", case["script"].encode()))
        theirs = [Piece("sql", text.encode()) for text in case["sent"]]
        require_same(
            f"{case['script']!r}: message", normalised("mysql", ours), normalised("mysql", theirs)
        )
    return f"{len(cases)} scripts"
