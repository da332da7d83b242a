"""What the checks need from each database."""

from collections.abc import Sequence
from typing import Protocol

from pieces import Piece


class Database(Protocol):
    dialect: str
    blob_type: str
    dump_modes: Sequence[Sequence[str]]

    def empty(self) -> None: ...

    def literals(self, text: str, blob: bytes) -> str:
        """Both values in hex, so that filling a table depends on no quoting rule."""

    def dump(self, mode: Sequence[str], name: str = "d") -> bytes: ...

    def send(self, pieces: list[Piece]) -> None:
        """Sends each by a route that refuses two statements at once."""

    def ask(self, setting: bytes, queries: list[bytes]) -> list[tuple[bytes, str]]:
        """After the setting, if any: the name and the value of each query's first column."""

    def run_client(self, script: bytes) -> list[Piece]:
        """Gives the statements and data that the real client sends for the script."""

    def printed(self, script: bytes) -> bytes:
        """The rows that the real client prints for the script, up to any error."""

    def expected_of_client(self, pieces: list[Piece]) -> list[Piece]:
        """What the client should send, if these pieces are right."""
