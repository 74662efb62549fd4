"""Limits on a stored run, which may come from anyone: its size, its depth and its names."""

import json
import re
from collections.abc import Iterable
from typing import Any

MAX_STUDY_BYTES = 256 << 20
MAX_ARCHIVE_BYTES = 2 << 30
MAX_DEPTH = 50

_NO_FILE_NAME = re.compile(r"^$|^\.|[/\\:\x00-\x1f]|.{201}")
_CLIMBS = re.compile(r"^[/\\]|\.\.[/\\]|\x00")


class UnreadableRun(Exception):
    """Names the file, the cause and the remedy."""


def refuse_size(size: int, name: object) -> None:
    if size > MAX_STUDY_BYTES:
        raise UnreadableRun(
            f"{name}: it unpacks to over {MAX_STUDY_BYTES >> 20} MiB, the most for one study. "
            "Split the sweep, and measure again."
        )


def refuse_depth(level: list[Any]) -> None:
    for _ in range(MAX_DEPTH):
        lists = [each.values() if isinstance(each, dict) else each for each in level]
        level = [item for each in lists for item in each or [] if isinstance(item, dict | list)]
    if level:
        raise RecursionError


def refuse_paths(file: str, **names: Iterable[str]) -> None:
    """For names that become the name of a page or a folder as they are."""
    _refuse_names(file, _NO_FILE_NAME, names)


def refuse_climbing(file: str, **names: Iterable[str]) -> None:
    """For names that go into a longer one."""
    _refuse_names(file, _CLIMBS, names)


def _refuse_names(file: str, bad: re.Pattern[str], names: dict[str, Iterable[str]]) -> None:
    for kind, values in names.items():
        for value in filter(bad.search, values):
            raise UnreadableRun(
                f"{file}: its {kind} is called {json.dumps(value[:200])}, which is no plain name "
                "for a file. Rename it in the project, and run again."
            )
