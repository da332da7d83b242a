"""Asks a server for its keywords, and which of them cannot name a column."""

import re
import sqlite3
from contextlib import closing
from ctypes import CDLL, byref, c_int, c_void_p, string_at
from pathlib import Path

from database import Database
from libmariadb import Refusal
from mariadb import Mariadb
from processes import Failure

LISTS = Path(__file__).parent.parent.parent / "src" / "sql" / "digest" / "keywords"


def sqlites() -> dict[str, bool]:
    library, words = CDLL("libsqlite3.so.0"), {}
    for index in range(library.sqlite3_keyword_count()):
        text, length = c_void_p(), c_int()
        library.sqlite3_keyword_name(index, byref(text), byref(length))
        word = string_at(text, length.value).decode()
        with closing(sqlite3.connect(":memory:")) as connection:
            try:
                connection.execute(f"create table t (a, {word} int)")
                words[word] = False
            except sqlite3.Error:
                words[word] = True
    return words


def is_reserved(database: Mariadb, word: str) -> bool:
    try:
        database.ask(b"", [f"select 1 as {word}".encode()])
    except Refusal:
        return True
    return False


def of_server(database: Database) -> dict[str, bool]:
    database.empty()
    if isinstance(database, Mariadb):
        query = b"select group_concat(word separator ' ') from information_schema.keywords"
        listed = database.ask(b"set group_concat_max_len = 100000", [query])[0][1].upper().split()
        return {word: is_reserved(database, word) for word in listed if re.fullmatch(r"\w+", word)}
    if database.dialect == "sqlite":
        return sqlites()
    query = b"select string_agg(upper(word) || ':' || catcode::text, ' ') from pg_get_keywords()"
    return {entry[:-2]: entry[-1] in "RT" for entry in database.ask(b"", [query])[0][1].split()}


def check(database: Database, records: bool) -> str:
    """A list has the words of all servers of its dialect. `records` adds this one's to it."""
    path, theirs = LISTS / f"{database.dialect}.txt", of_server(database)
    ours = {line.rstrip("!"): line.endswith("!") for line in path.read_text().split()}
    merged = ours | {word: reserved or ours.get(word, False) for word, reserved in theirs.items()}
    if records:
        path.write_text("".join(f"{word}{'!' * merged[word]}\n" for word in sorted(merged)))
    elif merged != ours:
        raise Failure(f"the list lacks {sorted(merged.items() - ours.items())}")
    return f"{len(theirs)} keywords"
