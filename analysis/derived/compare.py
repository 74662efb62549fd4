"""What changed between two runs of a study, beyond their noise and the drift between runs."""

import math
from dataclasses import dataclass
from statistics import median

from ..model.run import Result, StudyRun, Timing
from .rates import best_ceilings
from .statistics import (
    FASTER,
    NO_CHANGE,
    SLOWER,
    SPREAD_UNKNOWN,
    Interval,
    median_time,
    speedup_interval,
)
from .table import has_row

FAILS, VANISHED, APPEARED = "newly fails", "vanished", "appeared"
STILL_FAILS, INCOMPARABLE = "still fails", "timed differently"

# A run's processes follow each other within minutes, so their spread misses the drift between
# runs. A change counts only if its whole interval lies beyond this share of the time. A host is
# shared with other work, and drifts more than a GPU.
DRIFT = {"events": 0.02, "wall": 0.05}
# CUDA documents events as good to about half a microsecond, which tells on the shortest kernels.
DRIFT_MS = {"events": 0.0005, "wall": 0}


@dataclass(frozen=True)
class Difference:
    study: str
    variant: str
    case: str
    on_gpu: bool
    verdict: str
    before: Result | None
    after: Result | None
    speedup: Interval | None = None

    @property
    def is_judged(self) -> bool:
        return self.verdict in (FASTER, SLOWER, NO_CHANGE)

    @property
    def is_change(self) -> bool:
        return self.verdict in (FASTER, SLOWER)

    @property
    def growth(self) -> float:
        """Of the time, as a share of the time before."""
        return 1 / self.speedup.value - 1 if self.speedup and self.speedup.value else math.nan

    def is_regression(self, above: float) -> bool:
        # A time that grew by exactly the threshold must not fail through rounding.
        return self.verdict == FAILS or (self.verdict == SLOWER and self.growth > above + 1e-9)


def differences(before: StudyRun, after: StudyRun) -> list[Difference]:
    """One for each row that has a time or a failure in either run."""
    old, new = ({(r.variant, r.case): r for r in run.results} for run in (before, after))
    on_gpu = {each.name: each.runs_on == "gpu" for each in [*before.variants, *after.variants]}
    found = []
    for variant, case in new | old:
        first, second = old.get((variant, case)), new.get((variant, case))
        speedup = None
        if first and second and first.timings and second.timings:
            verdict, speedup = _judge(first.timings, second.timings)
        else:
            verdict = _fate(first, second)
        if verdict:
            row = (after.study, variant, case, on_gpu[variant])
            found.append(Difference(*row, verdict, first, second, speedup))
    return found


def changed_ceilings(before: StudyRun, after: StudyRun) -> list[str]:
    """No variant's code moves a ceiling, so these tell of machines that only look alike."""
    old, new = best_ceilings(before), best_ceilings(after)
    return [
        name
        for name in sorted(old.keys() & new.keys())
        if old[name].case == new[name].case
        and _judge(old[name].timings, new[name].timings)[0] in (FASTER, SLOWER)
    ]


def _judge(before: list[Timing], after: list[Timing]) -> tuple[str, Interval | None]:
    clock = before[0].clock
    if (clock, before[0].cache) != (after[0].clock, after[0].cache):
        return INCOMPARABLE, None
    speedup = speedup_interval(before, after)
    if speedup.low is None or speedup.high is None:
        return SPREAD_UNKNOWN, None
    drift = 1 + max(DRIFT[clock], DRIFT_MS[clock] / median_time(before))
    host = host_speedup(before, after)
    if speedup.low > drift * max(host, 1):
        return FASTER, speedup
    return (SLOWER if speedup.high < min(host, 1) / drift else NO_CHANGE), speedup


def host_speedup(before: list[Timing], after: list[Timing]) -> float:
    """What the host itself gained, by the fixed job that follows a CPU row's samples."""
    old, new = ([t.host_pace_ms for t in side if t.host_pace_ms] for side in (before, after))
    return median(old) / median(new) if old and new else 1


def _fate(before: Result | None, after: Result | None) -> str:
    """Of a row that lacks a time in one run at least. Empty if there is nothing to tell."""
    if after and after.status == "failed" and has_row(after):
        return STILL_FAILS if before and before.status == "failed" else FAILS
    if before and before.timings:
        return VANISHED
    return APPEARED if after and after.timings else ""


@dataclass(frozen=True)
class Tally:
    """The figures of an A/A test."""

    compared: int
    changed: int
    largest: Difference | None


def tally(rows: list[Difference]) -> Tally:
    judged = [each for each in rows if each.is_judged]
    largest = max(judged, key=lambda each: abs(each.growth), default=None)
    return Tally(len(judged), sum(each.is_change for each in judged), largest)
