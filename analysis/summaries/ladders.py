"""The ladder of one case: a bar for each step and baseline, on a common scale."""

import re
from dataclasses import dataclass, field, replace

import pandas as pd

from ..derived import formatting
from ..derived.columns import describe
from ..derived.displayed_run import DisplayedRun
from ..derived.rates import BUFFERS
from ..derived.trust import SEPARATOR
from ..explain.speed import Speed
from ..explain.step_summaries import StepSummary, ladder_cases
from ..figures.labels import capitalised, labels_of
from ..figures.readings import Row
from ..figures.selection import records
from .conclusions import Answer, answer

# A ladder shows the first of these that a step has.
_MEASURES = ["rate", "median_ms", "ncu_ms"]
_COLUMNS = [
    "variant",
    "role",
    "status",
    "reason",
    "runs_on",
    "unit",
    "flags",
    "limit",
    "limited_by",
]
_COLUMNS += [*_MEASURES, "rate_low", "rate_high", "parent"]
_CONFIG_KEY = re.compile(r" \([\w.]+\)$")  # which the step's summary has
_LONGEST_BASELINE = 3  # times the longest step or its limit; a longer one runs off the scale


@dataclass(frozen=True)
class Rung:
    """Places are percentages of the scale."""

    variant: str
    role: str
    status: str
    text: str  # its value, or why it has none
    reason: str = ""
    length: float | None = None
    ends: tuple[float, float] | None = None
    limit: float | None = None
    runs_off: bool = False
    flags: tuple[str, ...] = ()
    speed: Speed | None = None
    other_parent: str = ""  # if the step is not derived from the one above it


@dataclass(frozen=True)
class Ladder:
    case: str
    label: str
    measure: str  # with its unit
    is_rate: bool  # else shorter is better
    rungs: list[Rung]
    limit_from_buffers: bool
    answer: Answer = field(default_factory=Answer)

    @property
    def steps(self) -> list[Rung]:
        """Those that have a bar."""
        return [each for each in self.rungs if each.role == "step" and each.length is not None]

    @property
    def flags(self) -> list[str]:
        return list(dict.fromkeys(flag for each in self.rungs for flag in each.flags))


def ladders(view: DisplayedRun, rows: pd.DataFrame, summaries: list[StepSummary]) -> list[Ladder]:
    """With each step's gain, and the answer in words."""
    by_name, found = {each.variant.name: each.by_case for each in summaries}, []
    for case in ladder_cases(view, rows):
        ladder = bare_ladder(view, rows, case)
        known = {name: cases[case] for name, cases in by_name.items() if case in cases}
        rungs = [
            replace(each, speed=known[each.variant].speed) if each.variant in known else each
            for each in ladder.rungs
        ]
        found.append(replace(ladder, rungs=rungs, answer=answer(view, rows, case, known)))
    return found


def bare_ladder(view: DisplayedRun, rows: pd.DataFrame, case: str) -> Ladder:
    own = records(rows[(rows["case"] == case) & (rows["role"] != "experiment")], _COLUMNS)
    order = {each.name: place for place, each in enumerate(view.run.variants)}
    own.sort(key=lambda row: (row["role"] != "step", order[row["variant"]]))
    steps = [row for row in own if row["role"] == "step"]
    column = next((name for name in _MEASURES if any(row[name] for row in steps)), "ncu_ms")
    longest = max((max(row[column] or 0, _limit(row, column) or 0) for row in steps), default=0)
    lengths = [row[column] for row in own if 0 < (row[column] or 0) <= _LONGEST_BASELINE * longest]
    scale = max([longest, *lengths]) or 1

    rungs, above = [], None
    for row in own:
        if row[column] or row["role"] == "step" or row["status"] == "failed":
            is_branch = row["role"] == "step" and row["parent"] != above
            rung = _rung(row, column, scale, is_import=bool(view.imported_files))
            rungs.append(replace(rung, other_parent=row["parent"] or "") if is_branch else rung)
            above = row["variant"] if row[column] else above
    units = [row["unit"] for row in steps if row["unit"]]
    unit = units[0] if column == "rate" else describe(column).unit
    return Ladder(
        case=case,
        label=capitalised(labels_of(view).case(case)),
        measure=f"{describe(column).label} ({unit})",
        is_rate=column == "rate",
        rungs=rungs,
        limit_from_buffers=any(row["limited_by"] == BUFFERS for row in steps),
    )


def _limit(row: Row, column: str) -> float | None:
    """The GPU's ceilings say nothing about a variant that runs on the CPU."""
    return row["limit"] if column == "rate" and row["runs_on"] != "cpu" else None


def _rung(row: Row, column: str, scale: float, is_import: bool) -> Rung:
    status, reason = ("ok", "") if is_import else (row["status"], row["reason"] or "")
    if not (value := row[column]):
        text = {"ok": "not measured", "skipped": "not run"}.get(status, status)
        return Rung(
            row["variant"],
            row["role"],
            status,
            text,
            _CONFIG_KEY.sub("", reason.partition("\n")[0]),
        )

    def place(amount: float) -> float:
        return round(100 * min(1, amount / scale), 2)

    limit, has_ends = _limit(row, column), column == "rate" and row["rate_low"]
    return Rung(
        variant=row["variant"],
        role=row["role"],
        status=status,
        text=formatting.number(value),
        reason=reason,
        length=place(value),
        ends=(place(row["rate_low"]), place(row["rate_high"])) if has_ends else None,
        limit=place(limit) if limit and limit <= scale else None,
        runs_off=value > scale,
        flags=tuple(filter(None, (row["flags"] or "").split(SEPARATOR))),
    )
