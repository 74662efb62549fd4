"""Shows how far a run is: on a terminal in one line that changes, in a log now and then."""

import os
import shutil
import sys
import time
from contextlib import suppress
from typing import ClassVar, Self

_TERMINAL_SECONDS, _LOG_SECONDS = 0.2, 15
_ERASE = "\r\033[K"


def _on_terminal() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def _write(text: str) -> None:
    # A full disk under the log is no reason to lose a measurement.
    with suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


def erase_status() -> None:
    _write(_ERASE * _on_terminal())


def say(message: str) -> None:
    """A line that stays."""
    _write(f"{_ERASE * _on_terminal()}{message}\n")


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"


class Status:
    """In a log, work that ends soon leaves no line."""

    def __init__(self) -> None:
        self._shown = time.monotonic()

    def show(self, text: str, at_once: bool = False) -> None:
        waited = time.monotonic() - self._shown
        if _on_terminal() and (at_once or waited >= _TERMINAL_SECONDS):
            _write(_ERASE + text[: _columns() - 1])
        elif waited >= _LOG_SECONDS:
            _write(f"{text}\n")
        else:
            return
        self._shown = time.monotonic()


def _columns() -> int:
    with suppress(OSError):
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    return shutil.get_terminal_size().columns


class Progress:
    """Counts the cases of one job. Inside another count it is silent."""

    _outermost: ClassVar["Progress | None"] = None

    def __init__(self, label: str, total: int, unit: str = "cases") -> None:
        self._label, self._total, self._unit = label, total, unit
        self._done, self._began, self._status = 0, time.monotonic(), Status()

    def __enter__(self) -> Self:
        Progress._outermost = Progress._outermost or self
        return self

    def __exit__(self, *_: object) -> None:
        if Progress._outermost is self:
            Progress._outermost = None
            erase_status()

    def advance(self, count: int = 1) -> None:
        if not count or Progress._outermost is not self:
            return
        self._done += count
        text = f"{self._label}: {self._done:,} of {self._total:,} {self._unit}"
        spent = time.monotonic() - self._began
        if spent > 5 and self._done < self._total:
            text += f", about {duration(spent / self._done * (self._total - self._done))} left"
        self._status.show(text)
