"""How long a run will take, from what the store lacks and the times that are known."""

import math
from collections import Counter
from contextlib import suppress
from statistics import median

from ...analysis.model.run import UnreadableRun, read_study
from ..building.build import Builder
from ..measuring.needed_ceilings import with_needed_ceilings
from ..measuring.stages.profile import profile_store, why_no_counters
from ..measuring.stages.timing import time_stores
from ..measuring.stages.verify import checks_for
from ..measuring.store import VariantStore, read_answer
from ..planning.plan import Plan, StudyPlan, VariantPlan
from ..system.progress import duration
from .named_runs import recorded_files

# Seconds, as seen on a node with an H100.
_HARNESS, _BUILD, _JOB, _PROFILE, _REPORT = 12, 3, 0.4, 5, 5
_START_ON_GPU, _START_ON_CPU = 0.5, 0.02
_PREPARING, _VERIFYING = 0.12e-9, 0.3e-9  # for each byte of work
_CASE = 0.003

_Known = tuple[float, float]  # the seconds of one sample, and the bytes of work


def estimate(plan: Plan, cores: int | None, remeasure: bool) -> str:
    seconds: dict[str, float] = dict.fromkeys(["building", "verifying", "timing", "profiling"], 0)
    rows: Counter[str] = Counter()
    plan = with_needed_ceilings(plan)
    for study in plan.studies.values():
        recorded = _recorded(plan, study)
        for variant in study.variants:
            seconds["building"] += _BUILD * _builds_lacking(plan, variant)
            _add_measuring(plan, variant, recorded, remeasure, seconds, rows)
    seconds["building"] /= cores or plan.machine.cores
    if seconds["building"] and not any(plan.project.build.glob("objects/*.o")):
        seconds["building"] += _HARNESS
    parts = [f"{name} {duration(each)}" for name, each in seconds.items() if each]
    if not parts:
        return "Nothing is left to build or measure."
    total = sum(seconds.values()) + _REPORT * len(plan.reported)
    text = f"Estimate: about {duration(total)} ({', '.join(parts)}, and the report)."
    if rows["to time"]:
        text += f"\n{rows['to time']:,} rows are still to be timed."
    if rows["unknown"]:
        text += f" {rows['unknown']:,} of them have no earlier time, and may take far longer."
    return text


def _builds_lacking(plan: Plan, variant: VariantPlan) -> int:
    builders = [Builder.for_plan(plan, each, variant.study) for each in plan.targets(variant)]
    return sum(not builder.is_built(variant.source) for builder in builders)


def _recorded(plan: Plan, study: StudyPlan) -> dict[tuple[str, str], _Known]:
    """By variant and case. This kind of GPU has the last word."""
    paths = recorded_files(plan.project)
    known = {}
    for path in sorted(paths, key=lambda path: path.parent.name == plan.machine.name):
        with suppress(UnreadableRun):
            results = read_study(path).results if path.name == f"{study.name}.json.gz" else []
            for each in (each for each in results if each.timings):
                work = (each.work or 0) * (each.unit == "B")
                known[each.variant, each.case] = median(each.timings[0].samples_ms) / 1e3, work
    return known


class _Stored:
    """A variant's files in the store, listed once, with those of its earlier fingerprints."""

    def __init__(self, shelf: VariantStore) -> None:
        files = list(shelf.folder.parent.glob("*/*.json"))
        self._own = {path.name for path in files if path.parent == shelf.folder}
        self._times = {path.name: path for path in files if path.name.startswith("time0-")}

    def has(self, shelf: VariantStore, case: str) -> bool:
        return bool(self._own) and shelf.name(case) in self._own

    def seconds(self, shelf: VariantStore, case: str) -> float | None:
        if not self._times or not (path := self._times.get(shelf.name(case))):
            return None
        samples = (read_answer(path) or {}).get("samples_ms")
        return float(median(samples)) / 1e3 if samples else None


def _add_measuring(
    plan: Plan,
    variant: VariantPlan,
    recorded: dict[tuple[str, str], _Known],
    remeasure: bool,
    seconds: dict[str, float],
    rows: Counter[str],
) -> None:
    study, times = plan.studies[variant.study], time_stores(plan, variant)
    verdicts, described = (
        VariantStore(plan, variant, "verify"),
        VariantStore(plan, variant, "describe"),
    )
    stored, timed = _Stored(verdicts), study.timed_for(variant)
    is_timed = not (plan.is_emulated(variant) or variant.source.command)
    start = _START_ON_GPU if plan.has_gpu and not variant.source.on_cpu else _START_ON_CPU
    verifying = timing = 0.0
    stem = variant.source.stem
    for case in timed:
        is_new = not (stored.has(verdicts, case) or stored.has(described, case))
        turns = is_timed and sum(remeasure or not stored.has(store, case) for store in times)
        if turns and not is_new and (verdicts.get(case) or {}).get("status") != "ok":
            continue
        sample, work = recorded.get((stem, case), (None, 0)) if turns else (0, 0)
        sample = (turns and stored.seconds(times[0], case)) or sample
        rows["to time"] += turns > 0
        rows["unknown"] += sample is None
        verifying += is_new * (_CASE + 2 * (sample or 0) + work * _VERIFYING)
        timing += turns * (_CASE + _sampling(plan, sample) + work * _PREPARING)
    checks = [case for case in checks_for(plan, variant) if not stored.has(verdicts, case)]
    verifying += _CASE * len(checks) * (not variant.source.command)
    seconds["verifying"] += verifying and verifying + _JOB + start
    seconds["timing"] += timing and timing + start * len(times)
    if plan.has_gpu and plan.toolchain.ncu and not (variant.source.on_cpu or why_no_counters(plan)):
        cases = [case for case in variant.profile if case not in variant.capped]
        if missing := profile_store(plan, variant).missing(cases[: plan.ncu.max_cases]):
            seconds["profiling"] += _PROFILE + plan.energy_seconds * len(missing)


def _sampling(plan: Plan, sample: float | None) -> float:
    """A warm-up, and samples until the median is known or the budget is spent."""
    timing = plan.timing
    if not sample:
        return timing.budget / 2
    count = min(math.ceil(timing.budget / sample), 3 * timing.min_samples, timing.max_samples)
    return sample * (1 + count)
