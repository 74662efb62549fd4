"""A row's time, and its change against its parent, in words."""

import math
from dataclasses import dataclass
from typing import Any

from ..derived.formatting import above, below, number
from ..derived.statistics import FASTER, SLOWER, SPREAD_UNKNOWN
from .signals import CEILING_NAMES

# A row of the tidy table, without its empty cells.
Row = dict[str, Any]


@dataclass(frozen=True)
class Speed:
    row: Row
    kind: str  # faster, slower, level, or "" without a comparison
    verdict: str  # fits a badge
    comparison: str  # follows the verdict in a sentence
    rate: str  # or without a time, the duration under ncu
    standing: str  # its time, rate and share of the limit
    flags: str


def speed(row: Row, parent_row: Row) -> Speed:
    change, parent = row.get("change", ""), row.get("parent")
    verdict, comparison = change, ""
    if change == SPREAD_UNKNOWN:
        comparison = f"so no change against {parent} is claimed"
    elif change:
        value, low, high = row["speedup"], row["speedup_low"], row["speedup_high"]
        if change == SLOWER:
            value, low, high = 1 / value, 1 / high, 1 / low
        digits = _digits(value, low, high)
        interval = f"95% interval {below(low, digits)}× to {above(high, digits)}×"
        comparison = f"against {parent} ({interval})"
        if change in (FASTER, SLOWER):
            verdict = f"{value:,.{_digits(value, 1, value)}f}× {change}"
            comparison = f"than {parent} ({interval})"
    kind = change if change in (FASTER, SLOWER, "") else "level"
    rate = f"{number(row['rate'])} {row['unit']}" if "rate" in row else ""
    standing = _standing(row, rate) if "median_ms" in row else ""
    if not standing and "ncu_ms" in row:
        rate = f"{number(row['ncu_ms'])} ms under ncu"
        standing = f"The longest launch takes {rate}"
        if "ncu_ms" in parent_row:
            standing += f", and that of {parent} {number(parent_row['ncu_ms'])} ms"
        standing += ". A profile is one sample, so it has no interval."
    return Speed(row, kind, verdict, comparison, rate, standing, row.get("flags", ""))


def _digits(value: float, low: float, high: float) -> int:
    """Three significant digits, and more if it takes them to tell the two ends apart."""
    usual = max(0, 2 - math.floor(math.log10(value)))
    apart = -math.floor(math.log10(high - low)) if high > low else 0
    return min(max(usual, apart), 4)


def _standing(row: Row, rate: str) -> str:
    text = f"{number(row['median_ms'])} ms" + (f", {rate}" if rate else "")
    if limit := share_of_limit(row):
        share, ceiling = limit
        resource = CEILING_NAMES.get(ceiling, ceiling)
        text += f": {number(share)}% of its limit, which is set by {resource}"
    return f"{text}."


def share_of_limit(row: Row) -> tuple[float, str] | None:
    """The GPU's ceilings say nothing about a variant that runs on the CPU."""
    known = "limit_pct" in row and row["runs_on"] != "cpu"
    return (row["limit_pct"], row["limited_by"]) if known else None
