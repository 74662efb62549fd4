"""Writing files whole or not at all, and naming content."""

import hashlib
import json
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name that becomes `path` only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{threading.get_native_id()}.{path.name[-200:]}")
    try:
        yield partial
        if partial.exists():
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """The same for a folder, which the caller has to itself."""
    partial, old = (folder.with_name(f".{folder.name}.{role}") / "files" for role in ("new", "old"))
    try:
        for each in (partial, old):
            shutil.rmtree(each.parent, ignore_errors=True)
            each.mkdir(parents=True)
        yield partial
        if folder.exists():
            folder.replace(old)
        partial.replace(folder)
    finally:
        for each in (partial, old):
            shutil.rmtree(each.parent, ignore_errors=True)


def write_whole(path: Path, content: str | bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)


def link_or_copy(source: Path, target: Path) -> None:
    with replacing(target) as partial:
        try:
            partial.hardlink_to(source)
        except OSError:  # a file system without links
            shutil.copyfile(source, partial)


def digest(*parts: object) -> str:
    text = json.dumps(parts, sort_keys=True, default=_plain)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _plain(value: object) -> object:
    """A set's own order differs from one process to the next."""
    return sorted(value) if isinstance(value, set) else repr(value)
