"""Runs programs and servers."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

Command = Sequence[str | Path]


class Failure(Exception):
    """A check failed, or something that it needs did."""


def run(command: Command, stdin: bytes = b"", user: str | None = None) -> bytes:
    done = subprocess.run(
        command, input=stdin, capture_output=True, user=user, cwd="/", timeout=60, check=False
    )
    if done.returncode != 0:
        raise Failure(f"{command[0]} exited with {done.returncode}: {done.stderr[-2000:]!r}")
    return done.stdout


def output(command: Command, stdin: bytes) -> bytes:
    """What it prints, whether or not it fails."""
    return subprocess.run(command, input=stdin, capture_output=True, timeout=60, check=False).stdout


@contextmanager
def serving(
    command: Command, log: Path, is_ready: Callable[[], bool], stop: int, user: str | None = None
) -> Iterator[None]:
    """`stop` is the signal that ends the server without waiting for its clients."""
    with log.open("wb") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output, user=user, cwd="/")
    try:
        deadline = time.monotonic() + 60
        while not is_ready():
            if server.poll() is not None or time.monotonic() > deadline:
                raise Failure(f"{command[0]} did not start: {log.read_text()}")
            time.sleep(0.05)
        yield
    finally:
        server.send_signal(stop)
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()
