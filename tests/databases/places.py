"""Asks a server whether it takes a word for a string, and checks that a digest then hides it."""

from pathlib import Path

from database import Database
from pieces import Piece
from processes import Failure, run

WORD = "hunter2"

# Each case is some statements, and a query whose answer has WORD if the last took it for a string.
CASES: dict[str, list[tuple[list[str], str]]] = {
    "postgresql": [
        (["set app.a = hunter2"], "show app.a"),
        (['set session app.a to "hunter2"'], "show app.a"),
        (["set search_path = a, hunter2"], "show search_path"),
        (
            ["alter database d set app.a = hunter2"],
            "select setconfig::text from pg_db_role_setting",
        ),
        (
            ["create function f() returns int set app.a = hunter2 return 1"],
            "select proconfig::text from pg_proc where proname = 'f'",
        ),
        (
            [
                "create table t (a int)",
                "create trigger g before update on t execute function"
                + " suppress_redundant_updates_trigger(hunter2)",
            ],
            "select encode(tgargs, 'escape') from pg_trigger",
        ),
        (
            ["create aggregate g(text) (sfunc = textcat, stype = text, initcond = hunter2)"],
            "select g('a'::text)",
        ),
        (
            ["create table t as select 'a' as password, 'b' as hunter2"]
            + ["update t set password = hunter2"],
            "select password from t",
        ),
    ],
    # These are MariaDB's.
    "mysql": [
        (["set default_master_connection = hunter2"], "select @@default_master_connection"),
        (
            ["set @@session.default_master_connection := `hunter2`"],
            "select @@default_master_connection",
        ),
        (
            [
                "set statement sql_mode = ignore_bad_table_options for create table t (a int) b = hunter2"
            ],
            "select create_options from information_schema.tables where table_name = 't'",
        ),
        (
            ["begin not atomic set default_master_connection = hunter2; end"],
            "select @@default_master_connection",
        ),
        (
            [
                "begin not atomic declare hunter2 text default 'a';"
                + " set default_master_connection = hunter2; end"
            ],
            "select @@default_master_connection",
        ),
    ],
    "sqlite": [
        (["create table t (a default hunter2)"], "insert into t default values returning a"),
        (["create table t (a default [hunter2])"], "insert into t default values returning a"),
        (
            ["create table t (a)", 'create view v as select count(a) || "hunter2" from t'],
            "select * from v",
        ),
        (["create view v as select 'a' as \"hunter2\""], "select * from v"),
    ],
}


def check(programs: Path, database: Database) -> str:
    cases = CASES[database.dialect]
    for statements, query in cases:
        database.empty()
        *earlier, last = (statement.encode() for statement in statements)
        database.send([Piece("sql", statement) for statement in earlier])
        [(_, answer)] = database.ask(last, [query.encode()])
        digest = run(
            [programs / "sql_digest", "--lines", "--dialect", database.dialect], last
        ).decode()
        if (WORD in answer) == (WORD in digest):
            raise Failure(f"for {last!r} the server has {answer!r}, and the digest {digest!r}")
    return f"{len(cases)} places"
