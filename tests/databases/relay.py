"""Records what a client sends to our server. A server's log would alter binary text."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingUnixStreamServer
from threading import Thread


def pump(source: socket.socket, sink: socket.socket, record: bytearray) -> None:
    with suppress(OSError):  # Either side may hang up first.
        while chunk := source.recv(1 << 16):
            record += chunk
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def recording(front: Path, back: Path) -> Iterator[list[bytearray]]:
    """Gives the bytes of each connection to `front`, which are complete after the block."""
    connections: list[bytearray] = []

    class Handler(BaseRequestHandler):
        def handle(self) -> None:
            record = bytearray()
            connections.append(record)
            with socket.socket(socket.AF_UNIX) as server:
                server.connect(str(back))
                answers = Thread(target=pump, args=(server, self.request, bytearray()))
                answers.start()
                pump(self.request, server, record)
                answers.join()

    with ThreadingUnixStreamServer(str(front), Handler) as relay:
        Thread(target=relay.serve_forever, args=(0.01,)).start()
        try:
            yield connections
        finally:
            relay.shutdown()
            front.unlink()
