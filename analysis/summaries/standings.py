"""How the verified variants of one case rank, and their ratios to each other."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..derived.rates import BUFFERS
from ..derived.statistics import change, smallest_effect_of, speedup_interval
from ..derived.table import ranked, timed_results
from ..derived.trust import HOURS_APART, SEPARATOR, hours_apart
from ..explain.signals import CEILING_NAMES
from ..model.run import Result

Row = dict[Any, Any]

_COLUMNS = ["variant", "case", "role", "runs_on", "clock", "rung", "flags", "unit", "rate"]
_COLUMNS += ["rate_low", "rate_high", "sustained_rate", "limit_pct", "limited_by"]


@dataclass(frozen=True)
class Ratio:
    verdict: str
    value: float
    qualifiers: str  # in brackets: its interval, and the reasons to doubt it

    @property
    def text(self) -> str:
        return f"{formatting.number(self.value)}×"


@dataclass(frozen=True)
class Standing:
    case: str
    ladder: list[Row]  # the steps, in their order
    baseline: Row | None  # the fastest
    results: dict[tuple[str, str], Result]
    smallest_effect: float

    @property
    def steps(self) -> list[Row]:
        """The fastest first."""
        return sorted(self.ladder, key=lambda row: -row["rate"])

    @property
    def best(self) -> Row:
        return self.steps[0]

    @property
    def first(self) -> Row | None:
        """The earliest step that ran this case, unless that is the fastest."""
        return None if self.ladder[0] is self.best else self.ladder[0]

    @property
    def share(self) -> float | None:
        """Of the best step's limit, in percent."""
        return None if pd.isna(self.best["limit_pct"]) else float(self.best["limit_pct"])

    @property
    def limit_set_by(self) -> str:
        return resource_of(self.best["limited_by"])

    def against(self, other: Row, row: Row | None = None) -> Ratio:
        """Of a row, by default the best."""
        theirs, ours = (
            self.results[each["variant"], each["case"]].timings
            for each in (other, row or self.best)
        )
        gain = speedup_interval(theirs, ours, self.smallest_effect)
        doubts = {*flags_of(other), *(flags_of(row) if row else [])}
        if hours_apart(ours, theirs):
            doubts.add(HOURS_APART)
        qualifiers = ", ".join([formatting.ends(gain.low, gain.high), *sorted(doubts)])
        return Ratio(change(gain), gain.value, f"({qualifiers})")


def standings(view: DisplayedRun, rows: pd.DataFrame, cases: list[str]) -> list[Standing]:
    """Of those cases on which a verified step was timed."""
    by_case: dict[str, list[Row]] = {case: [] for case in cases}
    for row in ranked(rows[rows["case"].isin(cases)])[_COLUMNS].to_dict("records"):
        by_case[row["case"]].append(row)
    order = {each.name: place for place, each in enumerate(view.run.variants)}
    results, effect, found = timed_results(view.run), smallest_effect_of(view.run), []
    for case, own in by_case.items():
        steps = sorted((r for r in own if r["role"] == "step"), key=lambda r: order[r["variant"]])
        if not steps:
            continue
        clock = max(steps, key=lambda row: row["rate"])["clock"]
        # A kernel on device data is no rival of a step that starts on the host.
        rivals = [row for row in own if row["runs_on"] == "cpu" or row["clock"] == clock]
        baselines = [row for row in rivals if row["role"] == "baseline"]
        baseline = max(baselines, key=lambda row: row["rate"], default=None)
        found.append(Standing(case, steps, baseline, results, effect))
    return found


def resource_of(ceiling: str) -> str:
    """What sets a limit, in words."""
    if ceiling == BUFFERS:
        return "its buffers' sizes and device memory"
    return CEILING_NAMES.get(ceiling, ceiling)


def flags_of(row: Row) -> list[str]:
    """Those about its own time. Hours apart from its parent is about one ratio only."""
    return [flag for flag in row["flags"].split(SEPARATOR) if flag and flag != HOURS_APART]


def flagged(row: Row) -> str:
    flags = flags_of(row)
    return f"That time is flagged: {', '.join(flags)}." if flags else ""


def sustained(row: Row) -> str:
    known = pd.notna(row["sustained_rate"])
    return f"{formatting.number(row['sustained_rate'])} {row['unit']}" if known else ""


def quoted_rate(row: Row) -> str:
    """With its interval, and what remains of it under steady load."""
    steady = sustained(row)
    return formatting.rate(row) + (f", or {steady} sustained" if steady else "")
