"""A run's flags, each with its meaning, its rows and their evidence."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..derived import formatting, trust
from ..derived.columns import describe
from ..derived.displayed_run import DisplayedRun
from ..derived.statistics import SPREAD_UNKNOWN
from ..figures.grid import Grid

# summary.csv has the rest.
_MOST_LINES = 100
_EVIDENCE = {
    trust.THROTTLED: ["sm_mhz", "attempts"],
    trust.DISTURBED: ["attempts"],
    trust.LOW_CLOCK: ["sm_mhz"],
    trust.HOURS_APART: ["parent"],
    SPREAD_UNKNOWN: ["samples"],
    trust.NOT_CONVERGED: ["samples"],
    trust.ABOVE_LIMIT: ["limit_pct", "limited_by", "cache"],
    trust.NCU_DIFFERS: ["ncu_total_ms", "launches"],
}


@dataclass(frozen=True)
class Flagged:
    flag: str
    meaning: str
    count: int
    variants: str  # each with its count
    grid: Grid


@dataclass(frozen=True)
class FlagSummary:
    timed: int
    flagged: int
    repeated: int  # rows that were timed again after a disturbance
    flags: list[Flagged]


def flag_summary(view: DisplayedRun, rows: pd.DataFrame) -> FlagSummary:
    timed = rows[rows["median_ms"].notna()]
    flagged = timed[timed["flags"] != ""]
    by_flag = defaultdict(list)
    for row in flagged.to_dict("records"):
        for flag in row["flags"].split(trust.SEPARATOR):
            by_flag[flag].append(row)
    flags = [_flagged(view, flag, by_flag[flag]) for flag in trust.MEANINGS if flag in by_flag]
    return FlagSummary(len(timed), len(flagged), int((timed["attempts"] > 1).sum()), flags)


def _flagged(view: DisplayedRun, flag: str, rows: list[dict[Any, Any]]) -> Flagged:
    evidence = _EVIDENCE.get(flag, [])
    headings = [f"{c.label} ({c.unit})" if c.unit else c.label for c in map(describe, evidence)]
    lines = [
        [
            row["variant"],
            formatting.setting("case", row["case"], view.outline.parameters),
            formatting.number(row["median_ms"]),
            formatting.ends(row["median_low_ms"], row["median_high_ms"]),
            *(formatting.number(row[name]) for name in evidence),
        ]
        for row in rows[:_MOST_LINES]
    ]
    counts = Counter(row["variant"] for row in rows)
    return Flagged(
        flag,
        trust.MEANINGS[flag],
        len(rows),
        ", ".join(f"{name} ({count})" for name, count in counts.items()),
        Grid.plain(["variant", "case", "Time (ms)", "95% interval", *headings], lines),
    )
