"""Seeded values that look like the syntax of one dialect or another."""

from collections.abc import Iterator
from random import Random

FRAGMENTS = [
    *["'", "''", '"', "`", "\\", "\\\\", "\\'", ";", ";;", "(", ")", "[", "]", ":x", "E'"],
    *["--", "#", "/*", "*/", "/*!", "/*M!100100", "$$", "$a$", "$_$", "END;", "BEGIN"],
    *["\\.", "\\N", "\\g", "\\G", "\\q", "é", "日本語", "😀"],
    *[" ", "-- ", "\t", "\n", "\r", "\r\n", "\f", "\x1a", "\ufeff", ";\n", "\n\\.\n", "\n\\.\r\n"],
    *["\nDELIMITER //\n", "\n.quit\n", "\nCOPY t FROM stdin;\n", "\ngo\n", "\n/\n"],
]


def rows() -> Iterator[tuple[str, bytes]]:
    random = Random(1)
    for fragment in ["", *FRAGMENTS]:
        yield fragment, fragment.encode()
    for byte in range(256):  # Before the closing quote, a lead byte might swallow it.
        yield "".join(random.choices(FRAGMENTS, k=random.randrange(12))), bytes([byte])
    # The longest crosses the chunks that sql_split reads.
    for length in [*range(200), 60_000]:
        yield "".join(random.choices(FRAGMENTS, k=length)), random.randbytes(length)
