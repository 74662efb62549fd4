"""Compares two runs of a study row by row, and decides which changes are regressions."""

import math
from dataclasses import dataclass, replace
from statistics import median

from ..model.run import Result, StudyRun, Timing, Variant
from .rates import best_ceilings
from .statistics import (
    EVENT_RESOLUTION_MS,
    FASTER,
    NO_CHANGE,
    SLOWER,
    SMALLEST_EFFECT,
    SPREAD_UNKNOWN,
    WALL_CLOCK_FACTOR,
    Interval,
    change,
    smallest_effect_of,
    speedup_interval,
)
from .table import has_row

FAILS, VANISHED, APPEARED = "newly fails", "vanished", "appeared"
STILL_FAILS, INCOMPARABLE, UNVERIFIED = "still fails", "timed differently", "unverified"

# The smallest effect that counts at the default setting, by clock: as a share, and at least in ms.
DRIFT = {"events": SMALLEST_EFFECT, "wall": WALL_CLOCK_FACTOR * SMALLEST_EFFECT}
DRIFT_MS = {"events": EVENT_RESOLUTION_MS, "wall": 0}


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
    same_code: bool = False
    # Timed by the wall clock, with equal code, tools and settings: only the host can have moved it.
    is_control: bool = False
    host_drift: float = 0  # for another wall-clock row: how far the study's controls moved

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
        if self.verdict != SLOWER or self.is_control:
            return self.verdict == FAILS
        # A time that grew by exactly the threshold must not fail through rounding.
        return self.growth > above + self.host_drift + 1e-9


def differences(before: StudyRun, after: StudyRun) -> list[Difference]:
    """One for each row that has a time or a failure in either run."""
    old, new = ({(r.variant, r.case): r for r in run.results} for run in (before, after))
    on_gpu = {each.name: each.runs_on == "gpu" for each in [*before.variants, *after.variants]}
    unchanged, effect = _unchanged_variants(before, after), smallest_effect_of(before, after)
    found = []
    for variant, case in new | old:
        first, second = old.get((variant, case)), new.get((variant, case))
        speedup = None
        if first and second and first.timings and second.timings:
            verdict, speedup = _judge(first, second, effect)
        else:
            verdict = _fate(first, second)
        if verdict:
            row = (after.study, variant, case, on_gpu[variant])
            found.append(Difference(*row, verdict, first, second, speedup, variant in unchanged))
    for i, each in enumerate(found):
        if each.same_code and _by_wall_clock(each):
            found[i] = replace(each, is_control=_same_conditions(before, after, each.on_gpu))
    drift = host_drift(found)
    return [
        replace(each, host_drift=drift) if _by_wall_clock(each) and not each.is_control else each
        for each in found
    ]


def host_drift(rows: list[Difference]) -> float:
    """The largest change of a control, in either direction. One within its noise tells nothing."""
    moved = [
        abs(each.growth)
        for each in rows
        if each.is_control and each.speedup and change(replace(each.speedup, margin=0)) != NO_CHANGE
    ]
    return max(moved, default=0)


def _by_wall_clock(row: Difference) -> bool:
    return row.is_judged and row.after is not None and row.after.timings[0].clock == "wall"


def _unchanged_variants(before: StudyRun, after: StudyRun) -> set[str]:
    def same(old: Variant, new: Variant) -> bool:
        if before.provenance.method == after.provenance.method:
            return old.fingerprint == new.fingerprint
        # Each method has fingerprints of its own, so the stored text has to decide.
        shared = {*old.uses} & {*new.uses}
        return (old.source, old.build) == (new.source, new.build) and all(
            before.sources.get(file) == after.sources.get(file) for file in shared
        )

    old = {variant.name: variant for variant in before.variants}
    return {new.name for new in after.variants if new.name in old and same(old[new.name], new)}


def _same_conditions(before: StudyRun, after: StudyRun, on_gpu: bool) -> bool:
    """Whether the tools and settings behind a row are equal. A setting that one run lacks is."""

    def conditions(run: StudyRun) -> dict[str, object]:
        made, gpu = run.provenance, run.machine.card
        found = {**made.config.get("timing", {}), "flags": made.flags, "gxx": made.gxx}
        found.pop("smallest_effect", None)
        found |= {f"library {name}": version for name, version in run.libraries.items()}
        return found | ({"nvcc": made.nvcc, "driver": gpu and gpu.driver} if on_gpu else {})

    old, new = conditions(before), conditions(after)
    return all(old[name] == new[name] for name in old.keys() & new.keys())


def changed_ceilings(before: StudyRun, after: StudyRun) -> list[str]:
    """No variant's code moves a ceiling, so these tell of machines that only look alike."""
    old, new = best_ceilings(before), best_ceilings(after)
    return [
        name
        for name in sorted(old.keys() & new.keys())
        if old[name].case == new[name].case
        and _judge(old[name], new[name], smallest_effect_of(before, after))[0] in (FASTER, SLOWER)
    ]


def _judge(first: Result, second: Result, effect: float) -> tuple[str, Interval | None]:
    before, after = first.timings, second.timings
    if UNVERIFIED in (first.status, second.status):
        return UNVERIFIED, None
    if (before[0].clock, before[0].cache) != (after[0].clock, after[0].cache):
        return INCOMPARABLE, None
    speedup = speedup_interval(before, after, effect)
    if speedup.low is None or speedup.high is None:
        return SPREAD_UNKNOWN, None
    # What the host itself gained or lost may be part of the ratio, so it widens the interval.
    host = host_speedup(before, after)
    widened = replace(speedup, low=speedup.low / max(host, 1), high=speedup.high / min(host, 1))
    return change(widened), speedup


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
