"""Calls the built library."""

from collections.abc import Callable
from ctypes import (
    CDLL,
    Structure,
    byref,
    c_bool,
    c_char_p,
    c_size_t,
    c_uint16,
    c_uint64,
    c_void_p,
    string_at,
)
from ctypes import create_string_buffer as buffer
from pathlib import Path

from processes import Failure

DIALECTS = {"postgresql": 2, "mysql": 3, "sqlite": 4}
OK, END = 0, 11
BACKSLASH_ESCAPES, NO_BACKSLASH_ESCAPES, ANSI_QUOTES, SJIS = 0x1, 0x2, 0x4, 0x10


class Field(Structure):
    _fields_ = (
        ("length", c_size_t),
        ("used", c_size_t),
        ("is_null", c_bool),
        ("is_last", c_bool),
        ("is_cut", c_bool),
        ("reserved", c_uint64 * 2),
    )


class PieceFields(Structure):
    _fields_ = (
        ("kind_and_cause", c_uint64),
        ("text", c_void_p),
        ("length", c_size_t),
        ("place", c_uint64 * 3),
        ("is_last_and_ending", c_uint16),
        ("mode", c_uint16),
        ("rest", c_uint64 * 4),
    )


class Library:
    def __init__(self, programs: Path) -> None:
        self.calls = CDLL(str(programs / "liblime_simd.so"))
        self.calls.lsimd_last_error.restype = c_char_p
        self.calls.lsimd_splitter_new.restype = c_void_p

    def check(self, status: int, text: bytes) -> None:
        if status != OK:
            raise Failure(f"{self.calls.lsimd_last_error()!r} for {text!r}")

    def value(self, dialect: str, mode: int, token: bytes) -> bytes:
        out, size, length = buffer(len(token)), c_size_t(len(token)), c_size_t()
        number = DIALECTS[dialect]
        self.check(
            self.calls.lsimd_value(number, mode, token, size, out, size, byref(length)), token
        )
        return out.raw[: length.value]

    def copy_field(self, data: bytes) -> bytes | None:
        out, size, field = buffer(len(data)), c_size_t(len(data)), Field()
        self.check(self.calls.lsimd_copy_field(0, data, size, out, size, byref(field)), data)
        return None if field.is_null else out.raw[: field.length]

    def split(self, dialect: str, script: bytes, each: Callable[[PieceFields], object]) -> int:
        splitter = c_void_p(
            self.calls.lsimd_splitter_new(DIALECTS[dialect], script, c_size_t(len(script)))
        )
        piece = PieceFields()
        while (status := self.calls.lsimd_splitter_next(splitter, byref(piece))) == OK:
            each(piece)
        self.calls.lsimd_splitter_free(splitter)
        return int(status)

    def passes_as_whole(self, dialect: str, script: bytes) -> bool:
        return self.split(dialect, script, id) == END

    def modes(self, dialect: str, script: bytes) -> list[tuple[bytes, int]]:
        """Each piece's text and mode, up to any refusal."""
        found: list[tuple[bytes, int]] = []
        self.split(
            dialect,
            script,
            lambda piece: found.append((string_at(piece.text, piece.length), piece.mode)),
        )
        return found
