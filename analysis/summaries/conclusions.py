"""The answers that open a page, computed from one run. None claims a ratio inside the noise."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..derived.rates import best_ceilings, rate_interval
from ..derived.statistics import (
    FASTER,
    NO_CHANGE,
    SPREAD_UNKNOWN,
    change,
    smallest_effect_of,
    speedup_interval,
)
from ..derived.table import headline_cases, ranked, timed_results
from ..derived.trust import HOURS_APART, hours_apart
from ..model.run import Result

_Row = dict[Any, Any]


@dataclass(frozen=True)
class Headline:
    case: str
    variant: str
    rate: str
    share: str
    over_first: str
    over_baseline: str


@dataclass(frozen=True)
class _Standing:
    """The timed rows of one case."""

    case: str
    steps: list[_Row]  # the fastest first
    first: _Row | None  # None if it is the fastest, or not timed
    baseline: _Row | None
    results: dict[tuple[str, str], Result]
    smallest_effect: float

    @property
    def best(self) -> _Row:
        return self.steps[0]

    @property
    def share(self) -> str:
        if pd.isna(self.best["limit"]):
            return ""
        return f"{self.best['limit_pct']:.0f}% of the {self.best['limited_by']} limit"

    def against(self, other: _Row, row: _Row | None = None) -> tuple[str, str, str]:
        """The verdict on a row, by default the best; then its ratio and what qualifies that."""
        theirs, ours = (
            self.results[each["variant"], each["case"]].timings
            for each in (other, row or self.best)
        )
        gain = speedup_interval(theirs, ours, self.smallest_effect)
        caveat = f", {HOURS_APART}" if hours_apart(ours, theirs) else ""
        ends = formatting.ends(gain.low, gain.high)
        return change(gain), f"{formatting.number(gain.value)}×", f"({ends}{caveat})"


def _standings(view: DisplayedRun, rows: pd.DataFrame) -> list[_Standing]:
    timed = ranked(rows)
    results = timed_results(view.run)
    found = []
    for case in headline_cases(view, rows):
        fastest = timed[timed["case"] == case].sort_values("rate", ascending=False, kind="stable")
        same = fastest.to_dict("records")
        steps = [row for row in same if row["role"] == "step"]
        first = next((row for row in steps[1:] if row["rung"] == "first"), None)
        # A kernel on device data is no rival of a step that starts on the host.
        rivals = (r for r in same if r["runs_on"] == "cpu" or r["clock"] == steps[0]["clock"])
        baseline = next((row for row in rivals if row["role"] == "baseline"), None)
        label = formatting.setting("case", case, view.outline.parameters)
        found.append(
            _Standing(label, steps, first, baseline, results, smallest_effect_of(view.run))
        )
    return found


def headlines(view: DisplayedRun, rows: pd.DataFrame) -> list[Headline]:
    """The fastest step of each headline case."""
    return [
        Headline(
            case=each.case,
            variant=each.best["variant"],
            rate=formatting.rate(each.best),
            share=each.share or "–",
            over_first=_cell(each, each.first),
            over_baseline=_cell(each, each.baseline),
        )
        for each in _standings(view, rows)
    ]


def _cell(standing: _Standing, other: _Row | None) -> str:
    if other is None:
        return "–"
    verdict, ratio, interval = standing.against(other)
    if verdict in (NO_CHANGE, SPREAD_UNKNOWN):
        return f"{verdict} against {other['variant']}"
    return f"{ratio} {other['variant']} {interval}"


def opening(view: DisplayedRun, rows: pd.DataFrame) -> list[str]:
    """Up to three sentences on the first headline case, or else on the last case."""
    standings = _standings(view, rows)
    if not standings:
        return []
    standing = standings[0 if standings[0].best["case"] in view.outline.headline else -1]
    return [each for tell in (_fastest, _gains, _largest_gain) if (each := tell(standing))]


def _fastest(standing: _Standing) -> str:
    best, rivals = standing.best, standing.steps[1:2]
    verdict = standing.against(rivals[0])[0] if rivals else None
    if verdict is None or verdict == SPREAD_UNKNOWN:
        request = f"{best['variant']} reaches"
    else:
        request = f"the fastest step is {best['variant']}, at"
    share = f", which is {standing.share}" if standing.share else ""
    tie = f"; {rivals[0]['variant']} is within the noise of it" if verdict == NO_CHANGE else ""
    return f"For {standing.case}, {request} {formatting.rate(best)}{share}{tie}."


def _gains(standing: _Standing) -> str:
    clauses = []
    for other, title in [(standing.first, "first step"), (standing.baseline, "best baseline")]:
        if other:
            verdict, ratio, interval = standing.against(other)
            name = f"the {title}, {other['variant']}"
            wordings = {
                NO_CHANGE: f"shows no measurable change against {name}",
                SPREAD_UNKNOWN: f"has too few distinct samples to compare with {name}",
            }
            clauses.append(wordings.get(verdict, f"runs at {ratio} {interval} the speed of {name}"))
    return f"{standing.best['variant']} {', and '.join(clauses)}." if clauses else ""


def _largest_gain(standing: _Standing) -> str:
    gains = [row for row in standing.steps if row["change"] == FASTER]
    # With two steps, the sentence before has said it.
    if not gains or len(standing.steps) < 3:
        return ""
    top = max(gains, key=lambda row: row["speedup"])
    _, ratio, interval = standing.against({"variant": top["parent"], "case": top["case"]}, top)
    return (
        f"The step that gained most is {top['variant']}: {ratio} {interval} over {top['parent']}."
    )


def host_data_caveat(view: DisplayedRun, rows: pd.DataFrame) -> str:
    """What the link to the host leaves of rates that were measured on the device."""
    probe = best_ceilings(view.run).get("pcie-both")
    rows = ranked(rows[rows["headline"] & (rows["unit"] == "GB/s")])
    on_cpu = rows[(rows["runs_on"] == "cpu") & (rows["role"] == "baseline")]
    on_device = rows[(rows["clock"] == "events") & (rows["role"] == "step")]
    # Where the headline has steps by the wall clock, it shows what the link leaves.
    if not probe or len(on_device) < (rows["role"] == "step").sum():
        return ""
    link = rate_interval(probe)
    # Where the kernel is slower than the link, the link takes nothing from it.
    on_cpu = on_cpu[on_cpu["case"].isin(on_device[on_device["rate"] > link.value]["case"])]
    if on_cpu.empty:
        return ""
    best = on_cpu.sort_values("rate", kind="stable").iloc[-1]
    low, high = best[["rate_low", "rate_high"]].astype(float)
    if link.high and low > link.high:
        winner = "the CPU wins"
    elif link.low and high < link.low:
        lead = formatting.number(link.value / best["rate"])
        winner = f"that leaves the GPU about {lead}× the CPU"
    else:
        winner = "this run cannot tell which wins"
    return (
        "These rates are for data that is already on the GPU. Data that starts and ends on the "
        f"host crosses PCIe, which carried {formatting.number(link.value)} GB/s each way in this "
        f"run, while {best['variant']} ({view.run.machine.cores} cores available) reached up to "
        f"{formatting.number(best['rate'])} GB/s on these cases. For such data, {winner}."
    )
