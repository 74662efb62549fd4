"""Progress and messages: a bar on a terminal, an occasional line in a log."""

import json
import os
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Self

if TYPE_CHECKING:
    from tqdm import tqdm

# With this variable set, counts go out as marked lines of JSON, and the reader draws the bar.
REPORT_VARIABLE, REPORT_MARK = "LADDER_REPORT_PROGRESS", "\x01"

_LOG_SECONDS = 15
_ERASE = "\r\033[K"
_LOG_FORMAT = "{desc}: {n:,} of {total:,} {unit}, {remaining} left{postfix}"
_BAR_FORMAT = "{desc}: {bar:20} {n:,} of {total:,} {unit}, {remaining} left{postfix}"


def _on_terminal() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def _write(text: str) -> None:
    # A full disk under the log is no reason to lose a measurement.
    with suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


def erase_status() -> None:
    """Clears the line, since the bar on it may be another process's."""
    if _on_terminal():
        _write(_ERASE)


def say(message: str) -> None:
    """Prints a line that stays."""
    erase_status()
    _write(f"{message}\n")


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"


class Status:
    """Lines of progress for a log. Work that ends soon leaves none."""

    def __init__(self) -> None:
        self._shown = time.monotonic()

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._shown >= _LOG_SECONDS

    def show(self, text: str, at_once: bool = False) -> None:
        if self.is_due or (at_once and _on_terminal()):
            say(text)
            self._shown = time.monotonic()


class Progress:
    """Counts cases or jobs. Inside another count it is silent."""

    _outermost: ClassVar["Progress | None"] = None

    def __init__(self, label: str, total: int, unit: str = "cases") -> None:
        self._label, self._total, self._unit = label, total, unit
        self._done, self._began, self._status = 0, time.monotonic(), Status()
        self._bar: tqdm[Any] | None = None

    def __enter__(self) -> Self:
        Progress._outermost = Progress._outermost or self
        if Progress._outermost is self and self._total and _on_terminal():
            # Hundreds of short jobs need no bar, and are spared the import.
            from tqdm import tqdm

            self._bar = tqdm(
                desc=self._label,
                total=self._total,
                unit=self._unit,
                bar_format=_BAR_FORMAT,
                leave=False,
                delay=0.5,
                miniters=0,
            )
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
        if Progress._outermost is self:
            Progress._outermost = None

    def advance(self, count: int = 1, now: str = "") -> None:
        """`now` names the work in hand."""
        self._done += count
        if Progress._outermost is self and REPORT_VARIABLE in os.environ:
            count_so_far = [self._label, self._done, self._total, self._unit, now]
            _write(f"{REPORT_MARK}{json.dumps(count_so_far)}\n")
        elif self._bar is not None:
            self._bar.set_postfix_str(now, refresh=False)
            self._bar.update(count)
        elif Progress._outermost is self and self._done and self._status.is_due:
            from tqdm import tqdm

            spent = time.monotonic() - self._began
            shape: dict[str, Any] = {"prefix": self._label, "unit": self._unit, "postfix": now}
            self._status.show(
                tqdm.format_meter(self._done, self._total, spent, bar_format=_LOG_FORMAT, **shape)
            )
