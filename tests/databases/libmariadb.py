"""Sends raw text to MariaDB, with multiple statements off."""

from ctypes import CDLL, POINTER, c_char_p, c_ulong, c_void_p, string_at
from pathlib import Path

from processes import Failure

SET_CHARSET_NAME = 7

library = CDLL("libmariadb.so.3")
library.mysql_init.restype = library.mysql_real_connect.restype = c_void_p
library.mysql_store_result.restype = c_void_p
library.mysql_fetch_row.restype = POINTER(c_void_p)
library.mysql_fetch_lengths.restype = POINTER(c_ulong)
library.mysql_fetch_field.restype = POINTER(c_char_p)  # A field starts with its name.
library.mysql_error.restype = c_char_p


class Refusal(Failure):
    def __init__(self, number: int, message: str) -> None:
        super().__init__(message)
        self.number = number


class Connection:
    def __init__(self, socket: Path, database: bytes | None = None) -> None:
        self.handle, self.first_column = c_void_p(library.mysql_init(None)), b""
        library.mysql_options(self.handle, SET_CHARSET_NAME, b"utf8mb4")
        if not library.mysql_real_connect(
            self.handle, b"localhost", b"root", b"", database, 0, bytes(socket), c_ulong(0)
        ):
            refusal = self.refusal(b"connect")
            self.close()
            raise refusal

    def close(self) -> None:
        library.mysql_close(self.handle)

    def execute(self, sql: bytes) -> list[str | None]:
        """Gives the first row."""
        if library.mysql_real_query(self.handle, sql, c_ulong(len(sql))):
            raise self.refusal(sql)
        result = c_void_p(library.mysql_store_result(self.handle))
        values = []
        if result and (row := library.mysql_fetch_row(result)):
            self.first_column = library.mysql_fetch_field(result)[0]
            lengths = library.mysql_fetch_lengths(result)
            for column in range(library.mysql_num_fields(result)):
                value = row[column]
                values.append(string_at(value, lengths[column]).decode() if value else None)
        library.mysql_free_result(result)
        return values

    def refusal(self, sent: bytes) -> Refusal:
        message = f"{library.mysql_error(self.handle)!r} for {sent[:200]!r}"
        return Refusal(library.mysql_errno(self.handle), message)
