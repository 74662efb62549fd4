"""Searches a variant's parameters within a time budget, and confirms the winner."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from ...analysis.derived.statistics import FASTER, Interval, change, median_time, speedup_interval
from ...analysis.model.run import Result, StudyRun
from ..config.cases import Case, case_values
from ..config.values import Value
from ..planning.plan import Plan, VariantPlan
from ..system.errors import UserError
from .collect import study_runs
from .trial import run_trial, with_variants

# The search takes one process for each candidate. Its best is biased, as any best of many is, so
# the decision rests on new samples alone.
_CONFIRMING_PROCESSES = 5

Axes = dict[str, list[Value]]


@dataclass(frozen=True)
class Candidate:
    build: VariantPlan
    case: str

    @property
    def values(self) -> dict[str, str]:
        return self.build.build | case_values(self.case)


@dataclass(frozen=True)
class Outcome:
    run: StudyRun  # every candidate that was tried
    default: Candidate
    best: Candidate  # of the search
    gain: Interval | None  # of that over the default, measured afresh

    @property
    def winner(self) -> Candidate:
        return self.best if self.gain and change(self.gain) == FASTER else self.default


def tune(
    plan: Plan, axes: Axes, start: Case, seconds: float, tell: Callable[[str], None]
) -> Outcome:
    """Builds go outwards from the best so far, as many at once as there are cores."""
    began = time.monotonic()
    (study,) = plan.studies.values()
    candidates = [Candidate(build, case) for build in study.variants for case in study.cases]
    default = next(c for c in candidates if all(c.values[n] == str(start[n]) for n in axes))
    searching = replace(plan, timing=replace(plan.timing, processes=1))
    costs: dict[tuple[str, str], float] = {}
    tried: list[VariantPlan] = []
    results: list[Result] = []
    best, longest = default, 0.0
    while left := [build for build in study.variants if build not in tried]:
        # Confirming takes about as long as a batch.
        if tried and time.monotonic() - began + 2 * longest > seconds:
            break
        left.sort(key=lambda build: _distance(axes, build.build, best.values))
        batch, started = left[: plan.machine.cores], time.monotonic()
        run = run_trial(with_variants(searching, batch), fresh=True)
        longest = max(longest, time.monotonic() - started)
        tried += batch
        results += run.results
        costs |= {(r.variant, r.case): _cost(r) for r in run.results if _counts(r)}
        if (default.build.name, default.case) not in costs:
            raise UserError(_why_not(default, results))
        best = min(candidates, key=lambda c: costs.get((c.build.name, c.case), float("inf")))
        tell(
            f"{len(tried)} of {len(study.variants)} builds tried, best so far: {label(best, axes)}"
        )

    finalists = [each for each in tried if each in (default.build, best.build)]
    confirming = replace(
        plan,
        timing=replace(plan.timing, processes=max(plan.timing.processes, _CONFIRMING_PROCESSES)),
    )
    cases = list(dict.fromkeys([default.case, best.case]))
    confirmed = run_trial(with_variants(confirming, finalists, cases), fresh=True).results
    rows = {(each.variant, each.case): each for each in [*results, *confirmed]}
    old, new = (rows[each.build.name, each.case] for each in (default, best))
    gain = None
    if best != default and _counts(old) and _counts(new):
        gain = _gain(old, new, plan.timing.smallest_effect)
    whole = study_runs(with_variants(searching, tried))[0]
    kept = [each for each in rows.values() if each.timed or each.status == "failed"]
    return Outcome(replace(whole, results=kept), default, best, gain)


def label(candidate: Candidate, axes: Axes) -> str:
    return " ".join(f"{name}={candidate.values[name]}" for name in axes)


def _distance(axes: Axes, values: dict[str, str], other: dict[str, str]) -> int:
    """In steps along the axes."""
    places = {name: [str(each) for each in axis] for name, axis in axes.items() if name in values}
    return sum(abs(axis.index(values[n]) - axis.index(other[n])) for n, axis in places.items())


def _counts(result: Result) -> bool:
    """An unverified row may have a time, but cannot win."""
    return bool(result.timings) and result.status == "ok"


def _cost(result: Result) -> float:
    """Time for each unit of work, since a parameter of the case may change the work."""
    return median_time(result.timings) / (result.work or 1)


def _gain(old: Result, new: Result, smallest_effect: float) -> Interval:
    gain = speedup_interval(old.timings, new.timings, smallest_effect)
    return gain.scaled((new.work or 1) / (old.work or 1))


def _why_not(default: Candidate, results: list[Result]) -> str:
    own = next(r for r in results if (r.variant, r.case) == (default.build.name, default.case))
    return (
        f"{default.build.name} gets no verified time with its defaults ({default.case}): "
        f"{own.reason}. Mend that first, with `ladder try`."
    )
