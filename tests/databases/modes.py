"""Runs seeded scripts through the real client and server. A mode that we call sure must be theirs."""

import re
from collections.abc import Callable
from random import Random

from database import Database
from library import ANSI_QUOTES, BACKSLASH_ESCAPES, NO_BACKSLASH_ESCAPES, SJIS, Library
from processes import Failure

SCRIPTS, STEPS = 250, 8
# Each setting's bit for being unsure, and its other bits.
SETTINGS = [(0x100, BACKSLASH_ESCAPES | NO_BACKSLASH_ESCAPES), (0x200, ANSI_QUOTES), (0x400, 0xF0)]
UNSURE = sum(unsure for unsure, _ in SETTINGS)

# A step is one of `step`. Each `<name>` in it stands for one of that list.
POSTGRESQL = {
    "step": ["<statement>;"] * 8
    + [
        r"<statement> \; <statement>;",
        r"<statement> \r",
        r"<statement> \; <statement> \r",
        r"<statement> \gdesc",
        r"<statement> \g",
        "\\if <truth>\n<statement>;\n\\endif",
        "\\if <truth>\n<statement>\n\\endif\n;",
        "<command>",
        "<command>",
    ],
    "statement": ["<transaction>"] * 5 + ["<known>"] * 5 + ["<other>"] * 2,
    "transaction": [
        *["BEGIN", "BEGIN; SAVEPOINT s", "START TRANSACTION", "COMMIT", "END", "ROLLBACK", "ABORT"],
        "BEGIN; SAVEPOINT s; <known>; ROLLBACK TO s",
        "BEGIN; <known>; SAVEPOINT s; <known>; ROLLBACK TO s",
        "BEGIN; <known>; SAVEPOINT s; <known>; RELEASE s",
        "BEGIN; <known>; COMMIT AND CHAIN",
        "BEGIN; <known>; ROLLBACK AND CHAIN",
    ],
    "known": [
        *["SET <assignment>", "SET SESSION <assignment>", "SET LOCAL <assignment>"],
        *["SET NAMES '<encoding>'", "RESET client_encoding", "RESET ALL", "SELECT <call>"],
        "SET standard_conforming_strings TO DEFAULT",
    ],
    "other": [
        *["SELECT 1, <call>", "SELECT * FROM <call>", "SELECT <call> WHERE <truth>"],
        *["VALUES (<call>)", "WITH a AS (SELECT <call>) TABLE a", "INSERT INTO t SELECT <call>"],
        "SELECT set_config(a, 'off', false) FROM lower('STANDARD_conforming_strings') a",
        "UPDATE pg_settings SET setting = '<truth>' WHERE name = 'standard_conforming_strings'",
        "DO $$ BEGIN PERFORM <call>; END $$",
        "DO $$ BEGIN SET <assignment>; END $$",
        "CREATE TEMP TABLE IF NOT EXISTS u AS SELECT <call>",
        "CREATE OR REPLACE PROCEDURE p() BEGIN ATOMIC SELECT 1; SELECT <call>; END",
        "ALTER DATABASE d SET <assignment>",
        "ALTER ROLE tester IN DATABASE d SET <assignment>",
        "ALTER DATABASE d RESET ALL",
    ],
    "command": [
        *[r"\c", r"\c d", r"\encoding <encoding>", r"\set AUTOCOMMIT <truth>"],
        r'\c -reuse-previous=on "client_encoding=<encoding>"',
    ],
    "assignment": ["standard_conforming_strings = <truth>"] * 2 + ["client_encoding TO <encoding>"],
    "call": [
        "set_config('standard_conforming_strings', '<truth>', <truth>)",
        "pg_catalog.set_config('client_encoding', '<encoding>', <truth>)",
    ],
    "truth": ["true", "false"],
    "encoding": ["SJIS", "UTF8"],
}

MYSQL = {
    "step": ["<statement>;"] * 8
    + [
        r"<statement> \c",
        "/*<version> <statement> */;",
        "/*<version> <statement> */;",
        "DELIMITER //\n<statement>; <statement>//\nDELIMITER ;",
        "DELIMITER //\nCREATE PROCEDURE IF NOT EXISTS p() BEGIN DO 1; <set>; END//\nDELIMITER ;",
        "DELIMITER //\nBEGIN NOT ATOMIC <statement>; END//\nDELIMITER ;",
        "<command>",
    ],
    "statement": ["<set>"] * 4 + ["<other>"],
    "set": ["SET <assignment>", "SET <assignment>, <assignment>", "SET NAMES <encoding>"],
    "assignment": [
        *["sql_mode = <mode>", "@@session.sql_mode := <mode>", "<variable> = <mode>"] * 2,
        *["GLOBAL sql_mode = <mode>", "GLOBAL sql_mode = DEFAULT", "SESSION sql_mode = DEFAULT"],
        *["sql_mode = DEFAULT", "@c = (<variable> := <list>)"],
        *["character_set_client = <encoding>", "character_set_client = IFNULL(@e, 'latin1')"],
        "@e = @@character_set_client",
    ],
    "mode": [
        *["<list>", "<list>", "<variable>", "<variable>", "@@sql_mode", "@@global.sql_mode"],
        *[
            "CONCAT(@@sql_mode, ',', <list>)",
            "REPLACE(@@sql_mode, 'ANSI_QUOTES', '')",
            "LOWER(<list>)",
        ],
    ],
    "other": [
        *["SELECT <list> INTO <variable>", "DO <variable> := <list>", "SELECT <variable>"],
        "SET STATEMENT max_statement_time = 9 FOR <set>",
        "SET STATEMENT sql_mode = <list> FOR SELECT <list> INTO <variable>",
        "EXECUTE IMMEDIATE 'SET sql_mode = ansi'",
        "PREPARE s FROM 'SET NAMES <encoding>'; EXECUTE s",
    ],
    "command": ["connect\n<start>", "charset <encoding>"],
    "start": ["SET @a = '', @b = '';"],
    "list": ["''", "'ANSI_QUOTES'", "'NO_BACKSLASH_ESCAPES'", "'ANSI,NO_BACKSLASH_ESCAPES'"],
    "variable": ["@a", "@B"],
    "version": ["!", "!40101", "!50503", "!80000", "!999999", "M!100100", "M!120000"],
    "encoding": ["sjis", "utf8mb4"],
}


def expanded(grammar: dict[str, list[str]], text: str, random: Random) -> str:
    def choose(name: re.Match[str]) -> str:
        return expanded(grammar, random.choice(grammar[name[1]]), random)

    return re.sub(r"<(\w+)>", choose, text)


def postgresqls_mode(answer: bytes) -> int:
    return BACKSLASH_ESCAPES * (b"off" in answer) | SJIS * (b"SJIS" in answer)


def mysqls_mode(answer: bytes) -> int:
    flags = NO_BACKSLASH_ESCAPES * (b"NO_BACKSLASH" in answer) | ANSI_QUOTES * (b"ANSI_Q" in answer)
    return flags | SJIS * (b"sjis" in answer)


# For each dialect: its steps, what undoes a script, what comes first, and how to ask for the mode.
DIALECTS: dict[str, tuple[dict[str, list[str]], bytes, str, str, Callable[[bytes], int]]] = {
    "postgresql": (
        POSTGRESQL,
        b"ALTER DATABASE d RESET ALL; ALTER ROLE tester IN DATABASE d RESET ALL;",
        "CREATE TABLE IF NOT EXISTS t (a text);",
        "current_setting('standard_conforming_strings'), pg_client_encoding()",
        postgresqls_mode,
    ),
    "mysql": (
        MYSQL,
        b"SET GLOBAL sql_mode = DEFAULT, character_set_client = DEFAULT;",
        "<start>",
        "@@sql_mode, @@character_set_client",
        mysqls_mode,
    ),
}


def never_sure_and_wrong(library: Library, database: Database, scripts: int = SCRIPTS) -> str:
    """A script counts up to its first error, since every statement is taken to succeed."""
    grammar, undo, start, question, mode_of = DIALECTS[database.dialect]
    database.empty()
    sure = changed = unsure = 0
    for seed in range(scripts):
        steps = (f"<step>\nSELECT 'probe {number}', {question};" for number in range(STEPS))
        script = expanded(grammar, "\n".join([start, *steps]), Random(seed)).encode()
        answers = dict(re.findall(rb"(?m)^(probe \d+)(.*)", database.printed(script)))
        database.printed(undo)
        for text, ours in library.modes(database.dialect, script):
            probe = re.match(rb"SELECT '(probe \d+)'", text)
            if not probe or probe[1] not in answers:
                continue
            theirs = mode_of(answers[probe[1]])
            if any(not ours & doubt and (ours ^ theirs) & bits for doubt, bits in SETTINGS):
                raise Failure(f"{ours:#x} and not {theirs:#x} at {probe[1]!r}:\n{script.decode()}")
            unsure += bool(ours & UNSURE)
            sure += not ours & UNSURE
            changed += not ours & UNSURE and theirs != 0
    if changed < scripts // 2:
        raise Failure(f"only {changed} modes are both changed and sure")
    return f"{sure} sure, of which {changed} are not the default, and {unsure} unsure"


def sure_throughout(library: Library, dialect: str, dump: bytes) -> str:
    modes = library.modes(dialect, dump)
    for text, mode in modes:
        if mode & UNSURE:
            raise Failure(f"the mode is {mode:#x} at {text[:200]!r}")
    return f"{len(modes)} pieces"
