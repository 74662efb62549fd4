"""How long a run will take, from what the store lacks and the times that are known."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import median

from ...analysis.model.run import Result, UnreadableRun, read_study
from ..building.build import Builder
from ..config.composition import CEILINGS
from ..measuring.needed_ceilings import with_needed_ceilings
from ..measuring.stages.profile import profile_store, why_no_counters
from ..measuring.stages.sanitize import is_unsanitized
from ..measuring.stages.verify import checks_for
from ..measuring.store import VariantStore, read_answer
from ..measuring.times import extra_time_stores, time_stores
from ..planning.plan import Plan, StudyPlan, VariantPlan
from ..system.progress import duration
from .named_runs import recorded_files

# Seconds, as seen on a node with an H100.
_HARNESS, _BUILD, _JOB, _PROFILE, _REPORT = 12, 3, 0.4, 5, 5
_START_ON_GPU, _START_ON_CPU = 0.6, 0.1
_CASE = 0.003
# For each byte of the buffers. On the host, a call's refill and check often take longer than it.
_REFILL_ON_GPU, _REFILL_ON_HOST, _ALLOCATING_ON_HOST = 0.001e-9, 0.04e-9, 0.1e-9
_REFERENCE = 0.15e-9


@dataclass(frozen=True)
class _Known:
    """What an earlier run tells of a row."""

    sample: float | None = None  # seconds
    samples: int = 30  # that one process took
    processes: int = 0
    buffer_bytes: float = 0
    is_on_host: bool = False

    @staticmethod
    def of(result: Result) -> "_Known":
        first = result.timings[0]
        in_and_out = 2 * (result.work or 0) * (result.unit == "B")
        return _Known(
            sample=median(first.samples_ms) / 1e3,
            samples=round(median(len(each.samples_ms) for each in result.timings)),
            processes=len(result.timings),
            buffer_bytes=result.buffer_bytes or in_and_out,
            is_on_host=first.clock == "wall",
        )

    def calling(self, calls: int) -> float:
        """The seconds that one process spends on the row."""
        refill = _REFILL_ON_HOST if self.is_on_host else _REFILL_ON_GPU
        allocating = self.is_on_host * self.buffer_bytes * _ALLOCATING_ON_HOST
        return _CASE + allocating + calls * ((self.sample or 0) + self.buffer_bytes * refill)


def estimate(plan: Plan, cores: int | None, remeasure: bool) -> str:
    seconds, rows = stage_seconds(plan, cores, remeasure)
    parts = [f"{name} {duration(each)}" for name, each in seconds.items() if each]
    variants = (each for name in plan.reported for each in plan.studies[name].variants)
    sanitizes = plan.sanitize and any(is_unsanitized(plan, each) for each in variants)
    if not parts and sanitizes:
        return "Only the sanitizers are left, and their time is not estimated."
    if not parts:
        return "Nothing is left to build or measure."
    total = sum(seconds.values()) + _REPORT * len(plan.reported)
    text = f"Estimate: about {duration(total)} ({', '.join(parts)}, and the report)."
    if sanitizes:
        text += " The sanitizers come on top."
    if rows["to time"]:
        text += f"\n{rows['to time']:,} rows are still to be timed."
    if rows["unknown"]:
        text += f" {rows['unknown']:,} of them have no earlier time, and may take far longer."
    return text


def stage_seconds(
    plan: Plan, cores: int | None, remeasure: bool
) -> tuple[dict[str, float], Counter[str]]:
    """Also counts the rows that are "to time", and those whose time is "unknown"."""
    stages = ["building", "verifying", "timing", "sustained rates", "profiling"]
    seconds: dict[str, float] = dict.fromkeys(stages, 0)
    rows: Counter[str] = Counter()
    plan = with_needed_ceilings(plan)
    for study in plan.studies.values():
        recorded, before = _recorded(plan, study), rows["to time"]
        for variant in study.variants:
            seconds["building"] += _BUILD * _builds_lacking(plan, variant)
            _add_measuring(plan, variant, recorded, remeasure, seconds, rows)
        if plan.has_gpu and rows["to time"] > before and study.name != CEILINGS:
            seconds["sustained rates"] += plan.sustained_seconds * _headline_count(study)
    seconds["building"] /= cores or plan.machine.cores
    if seconds["building"] and not any(plan.project.build.glob("objects/*.o")):
        seconds["building"] += _HARNESS
    return seconds, rows


def _headline_count(study: StudyPlan) -> int:
    return len(set(study.outline.headline) & set(study.cases)) or 1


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
                known[each.variant, each.case] = _Known.of(each)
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
    stem, starts = variant.source.stem, len(times)
    most_processes = len(times) + len(extra_time_stores(plan, variant))
    for case in timed:
        is_new = not (stored.has(verdicts, case) or stored.has(described, case))
        turns = is_timed and sum(remeasure or not stored.has(store, case) for store in times)
        if turns and not is_new and (verdicts.get(case) or {}).get("status") != "ok":
            continue
        known = recorded.get((stem, case), _Known()) if turns else _Known()
        if turns and (sample := stored.seconds(times[0], case)):
            known = replace(known, sample=sample)
        if turns == len(times):  # a row that needed further processes will need them again
            turns = max(turns, min(known.processes, most_processes))
        starts = max(starts, turns)
        rows["to time"] += turns > 0
        rows["unknown"] += turns > 0 and known.sample is None
        verifying += is_new * (known.calling(3) + known.buffer_bytes * _REFERENCE)
        timing += turns * _sampling(plan, known, variant.source.on_cpu)
    checks = [case for case in checks_for(plan, variant) if not stored.has(verdicts, case)]
    verifying += _CASE * len(checks) * (not variant.source.command)
    seconds["verifying"] += verifying and verifying + _JOB + start
    seconds["timing"] += timing and timing + start * starts
    if plan.has_gpu and plan.toolchain.ncu and not (variant.source.on_cpu or why_no_counters(plan)):
        cases = [case for case in variant.profile if case not in variant.capped]
        if missing := profile_store(plan, variant).missing(cases[: plan.ncu.max_cases]):
            seconds["profiling"] += _PROFILE + plan.energy_seconds * len(missing)


def _sampling(plan: Plan, known: _Known, on_cpu: bool) -> float:
    """A warm-up, and samples until the median is known or the budget is spent."""
    timing = plan.timing
    if not known.sample:
        return _CASE + timing.budget / 2
    if on_cpu and known.sample > timing.budget:
        return known.calling(1)
    wanted = min(max(known.samples, timing.min_samples), timing.max_samples)
    count = min(math.ceil(timing.budget / known.sample), wanted)
    return known.calling(1 + count)
