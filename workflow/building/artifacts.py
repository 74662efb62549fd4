"""Compiler outputs that are made once, and again if they are found empty, cut or changed."""

import fcntl
import hashlib
import json
import os
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..system.files import replacing

CACHE_VARIABLE = "LADDER_CACHE"

_RECORD = ".made"
_KEPT_SECONDS = 30 * 24 * 3600


def checksum(path: Path) -> str | None:
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return None
    return f"{len(content)}-{zlib.crc32(content):08x}"


def checksums(paths: Iterable[Path]) -> list[str]:
    """For naming what is made from these sources."""
    return [hashlib.sha1(path.read_bytes()).hexdigest() for path in paths]


def made_once(path: Path, make: Callable[[Path], str]) -> str:
    """`make` writes the file that it is given and returns its log, which is kept and returned.

    Another process or thread that wants the same file waits for it.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with _record_of(path).open("a+") as record:
        fcntl.flock(record, fcntl.LOCK_EX)
        record.seek(0)
        with suppress(ValueError):
            known, log = json.load(record)
            if known and known == checksum(path):
                os.utime(record.fileno())
                return str(log)
        with replacing(path) as partial:
            log = make(partial)
        record.seek(0)
        record.truncate()
        json.dump([checksum(path), log], record)
        record.flush()
        return str(log)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def log_of(path: Path) -> str:
    """Of a file that `made_once` has just given."""
    with _record_of(path).open() as record:
        fcntl.flock(record, fcntl.LOCK_SH)
        return str(json.load(record)[1])


def cache_home() -> Path:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get(CACHE_VARIABLE) or caches / "kernel-ladder").absolute()


def user_cache() -> Path | None:
    """The folder in which all of a user's projects find the built harness, if it can be written."""
    folder = cache_home() / "objects"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def drop_unused() -> None:
    """Deletes from the user's cache what no build has asked for in a month."""
    folder = user_cache()
    for record in list(folder.rglob(f".*{_RECORD}")) if folder else []:
        with suppress(OSError):  # another build may be doing the same
            if time.time() - record.stat().st_mtime > _KEPT_SECONDS:
                record.with_name(record.name[1:].removesuffix(_RECORD)).unlink(missing_ok=True)
                record.unlink()
                record.parent.rmdir()


def _record_of(path: Path) -> Path:
    return path.with_name(f".{path.name}{_RECORD}")
