"""Sends single statements to PostgreSQL."""

from ctypes import CDLL, c_char_p, c_void_p

from processes import Failure

COMMAND_OK, TUPLES_OK, COPY_IN = 1, 2, 4

library = CDLL("libpq.so.5")
library.PQconnectdb.restype = c_void_p
library.PQexecParams.restype = library.PQgetResult.restype = c_void_p
library.PQerrorMessage.restype = library.PQgetvalue.restype = c_char_p


class Connection:
    def __init__(self, settings: str) -> None:
        self.handle = c_void_p(library.PQconnectdb(settings.encode()))

    def close(self) -> None:
        library.PQfinish(self.handle)

    def execute(self, sql: bytes) -> str:
        """Gives the first value, if any. The extended protocol refuses two statements."""
        return self.check(library.PQexecParams(self.handle, sql, 0, None, None, None, None, 0), sql)

    def copy(self, data: bytes) -> None:
        library.PQputCopyData(self.handle, data, len(data))
        library.PQputCopyEnd(self.handle, None)
        self.check(library.PQgetResult(self.handle), data)

    def check(self, result: int | None, sent: bytes) -> str:
        status = library.PQresultStatus(c_void_p(result))
        has_value = (
            status == TUPLES_OK
            and library.PQnfields(c_void_p(result))
            and library.PQntuples(c_void_p(result))
        )
        value: bytes = library.PQgetvalue(c_void_p(result), 0, 0) if has_value else b""
        library.PQclear(c_void_p(result))
        if status not in (COMMAND_OK, TUPLES_OK, COPY_IN):
            raise Failure(f"{library.PQerrorMessage(self.handle)!r} for {sent[:200]!r}")
        return value.decode()
