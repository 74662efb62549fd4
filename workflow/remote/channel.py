"""Messages and files over a pair of byte streams. Both ends use it, so it needs only Python."""

import json
import struct
import threading
from collections.abc import Callable, Iterator
from enum import IntEnum
from pathlib import Path
from typing import IO, Any

# The host's first line. A login script may print others before it.
GREETING = b"kernel-ladder is listening\n"

_HEADER = struct.Struct("!BI")
_CHUNK_BYTES = 256 << 10
_LONGEST_BYTES = 256 << 20


class Kind(IntEnum):
    MESSAGE = 1  # JSON
    CHUNK = 2  # of a file; an empty one ends it
    STDOUT = 3
    STDERR = 4
    ERROR = 5  # why the host cannot go on
    HEARTBEAT = 6


Frame = tuple[Kind, bytes]


class Disconnected(Exception):
    """The other end has gone, or what it sends is no frame."""


def read_frame(stream: IO[bytes]) -> Frame:
    try:
        kind, size = _HEADER.unpack(stream.read(_HEADER.size))
        if size > _LONGEST_BYTES or len(payload := stream.read(size)) < size:
            raise Disconnected
        return Kind(kind), payload
    except (struct.error, ValueError, OSError):
        raise Disconnected from None


class Channel:
    """Any thread may send. `receive` gives the next message or chunk."""

    def __init__(self, stream: IO[bytes], receive: Callable[[], Frame]) -> None:
        self._stream, self._receive, self._sending = stream, receive, threading.Lock()

    def send(self, kind: Kind, payload: bytes = b"") -> None:
        try:
            with self._sending:
                self._stream.write(_HEADER.pack(kind, len(payload)) + payload)
                self._stream.flush()
        except (OSError, ValueError):
            raise Disconnected from None

    def send_message(self, message: object) -> None:
        self.send(Kind.MESSAGE, json.dumps(message).encode())

    def send_file(self, path: Path) -> None:
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                self.send(Kind.CHUNK, chunk)
        self.send(Kind.CHUNK)

    def receive_message(self) -> Any:
        try:
            return json.loads(self._expect(Kind.MESSAGE))
        except ValueError:
            raise Disconnected from None

    def receive_file(self, path: Path) -> None:
        with path.open("wb") as file:
            file.writelines(self._chunks())

    def _chunks(self) -> Iterator[bytes]:
        while chunk := self._expect(Kind.CHUNK):
            yield chunk

    def _expect(self, wanted: Kind) -> bytes:
        kind, payload = self._receive()
        if kind != wanted:
            raise Disconnected
        return payload
