"""Locks that die with their process, so that nothing needs unlocking after `kill -9`."""

import errno
import fcntl
import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from .progress import say

_HELD: ContextVar[tuple[str | None, ...]] = ContextVar("held", default=())


def hold_folder(folder: Path) -> int:
    """Keep other runs out of this folder until the process ends."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder / ".lock", os.O_CREAT | os.O_RDWR)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        say("Waiting for another run in this folder to end.")
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    return descriptor


@contextmanager
def holding_folder(folder: Path) -> Iterator[None]:
    descriptor = hold_folder(folder)
    try:
        yield
    finally:
        os.close(descriptor)


@contextmanager
def measuring_on(card_id: str | None) -> Iterator[None]:
    """Keep all users' runs off this GPU. An abstract socket name needs no shared file.

    Each stage takes the lock once it has work, and may be called by one that already holds it.
    """
    if card_id in _HELD.get():
        yield
        return
    with socket.socket(socket.AF_UNIX) as lock:
        waited = False
        while True:
            try:
                lock.bind(f"\0kernel-ladder-{card_id or 'cpu'}")
                break
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise
                if not waited:
                    say("Waiting for another run's measurement to end.")
                waited = True
                time.sleep(0.1)
        before = _HELD.set((*_HELD.get(), card_id))
        try:
            yield
        finally:
            _HELD.reset(before)
