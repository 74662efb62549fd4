"""A row's value in one column, with its interval and the reasons to doubt it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..derived.trust import HOURS_APART, SEPARATOR

Row = Mapping[str, Any]  # of the tidy table, with None for what is absent

# Columns that are a constant times the time (1), or over the time (-1).
POWER_OF_TIME = {"median_ms": 1, "cycles_per_byte": 1, "rate": -1, "gbit_rate": -1}
TIMED = {*POWER_OF_TIME, "speedup", "limit_pct"}
UNVERIFIED = "unverified"  # a status, which marks a time as a flag does
# What a reading needs besides its own column.
COLUMNS_READ = ["median_ms", "median_low_ms", "median_high_ms", "flags"]
COLUMNS_READ += ["speedup_low", "speedup_high", "change"]


@dataclass(frozen=True, slots=True)
class Reading:
    value: Any
    interval: tuple[float, float] | None = None
    change: str | None = None  # of a ratio: a verdict of statistics.change
    flags: tuple[str, ...] = ()


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


def read(row: Row, column: str) -> Reading:
    value = row[column]
    if column not in TIMED:
        return Reading(value)
    flags = tuple(row["flags"].split(SEPARATOR)) if row["flags"] else ()
    if row.get("status") == UNVERIFIED:
        flags = (UNVERIFIED, *flags)
    if column == "speedup":
        known = row["speedup_low"] is not None
        interval = (row["speedup_low"], row["speedup_high"]) if known else None
        return Reading(value, interval, row["change"], flags)
    flags = tuple(flag for flag in flags if flag != HOURS_APART)  # that one is about the speed-up
    if value is None or column not in POWER_OF_TIME or row["median_low_ms"] is None:
        return Reading(value, flags=flags)
    shares = [row[end] / row["median_ms"] for end in ("median_low_ms", "median_high_ms")]
    return Reading(value, scaled(value, shares, column), flags=flags)


def scaled(value: float, shares_of_time: list[float], column: str) -> tuple[float, float]:
    """The interval of a value, were the time in it these multiples of what it is."""
    ends = [value * share ** POWER_OF_TIME[column] for share in shares_of_time]
    return min(ends), max(ends)
