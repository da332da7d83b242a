"""The differences allowed between our statement and the client's, in every dialect.

Outside quotes, each run of whitespace and comments becomes one space. Spaces and semicolons at
either end go, and so does a statement that is then empty. Quoted text and data must be identical.
This uses none of the code under test.
"""

import re

from pieces import Piece

# What is kept as it is, and what is a comment.
SYNTAX = {
    "postgresql": (
        rb"""\b[Ee]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|(?P<tag>\$\w*\$).*?(?P=tag)""",
        rb"--[^\r\n]*|/\*(?:/\*.*?\*/|.)*?\*/",
    ),
    "mysql": (
        rb"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`""",
        rb"(?:--(?=\s|$)|#)[^\n]*|/\*(?!M?!).*?\*/",
    ),
    "sqlite": (rb"""'[^']*'|"[^"]*"|`[^`]*`|\[[^]]*]""", rb"--[^\n]*|/\*.*?\*/"),
}


def normalised(dialect: str, pieces: list[Piece]) -> list[Piece]:
    pattern = re.compile(rb"(?P<kept>%b)|(?:\s|%b)+" % SYNTAX[dialect], re.DOTALL)
    result = []
    for kind, text in pieces:
        if kind == "sql":
            text = pattern.sub(lambda match: match["kept"] or b" ", text).strip(b" ;")
            text = text.replace(b"/*! */", b"/*!*/")  # What is left once a command is taken out.
        if text or kind == "data":
            result.append(Piece(kind, text))
    return result
