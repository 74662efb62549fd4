"""The tidy table: a row for each machine, study, variant and case."""

from statistics import median
from typing import Any

import pandas as pd

from ..model.case import parse_case, typed
from ..model.run import Result, StudyRun, Variant
from .columns import COLUMNS, CONTRACT
from .counters import counter_columns
from .displayed_run import DisplayedRun
from .limits import Limits
from .rates import rate_at, rate_unit
from .statistics import change, smallest_effect_of, speedup_interval, time_interval
from .trust import flags


def timed_results(run: StudyRun) -> dict[tuple[str, str], Result]:
    """By variant and case."""
    return {(result.variant, result.case): result for result in run.results if result.timings}


def ranked(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows that may be best, or have a speed-up: those with a rate and a verified result."""
    return rows[rows["rate"].notna() & (rows["status"] == "ok")]


def has_row(result: Result) -> bool:
    return result.timed or result.failed_itself


def tidy(view: DisplayedRun) -> pd.DataFrame:
    """A run's timed cases, and any check that failed."""
    run = view.run
    limits = Limits(run)
    variants = {variant.name: variant for variant in run.variants}
    timed = timed_results(run)
    skipped = {(each.variant, each.case) for each in run.results if each.status == "skipped"}
    rows = []
    for result in filter(has_row, run.results):
        variant = variants[result.variant]
        row = _row(view, variant, result, limits)
        row["parent"] = _parent_on(result.case, variant, variants, skipped)
        parent = timed.get((row["parent"], result.case))
        if result.timings:
            if variant.role == "baseline" or not (
                parent and parent.status == result.status == "ok"
            ):
                parent = None
            if parent:
                row |= _speedup_columns(parent, result, smallest_effect_of(run))
            row["flags"] = flags(run, result, row, parent)
        rows.append(row)
    _mark_ends_of_ladder(rows, run.variants)
    table = pd.DataFrame(rows)
    first = [
        *CONTRACT,
        *(name for name in COLUMNS if name not in CONTRACT),
        *view.outline.parameters,
        *(name for variant in run.variants for name in variant.build),
    ]
    return table.reindex(columns=list(dict.fromkeys([*first, *table.columns])))


def _parent_on(
    case: str, variant: Variant, variants: dict[str, Variant], skipped: set[tuple[str, str]]
) -> str | None:
    """Where a step's parent skips the case, the nearest ancestor that does not stands in."""
    name = variant.parent
    for _ in variants if variant.role == "step" else ():  # bounded, should parents form a ring
        if name is None or (name, case) not in skipped:
            return name or variant.parent
        name = variants[name].parent
    return variant.parent


def headline_cases(view: DisplayedRun, rows: pd.DataFrame) -> list[str]:
    """Those on which a verified step was timed; if there are none, the last such cases."""
    cases = list(ranked(rows[rows["role"] == "step"])["case"].unique())
    return [case for case in view.outline.headline if case in cases] or cases[-4:]


def _row(view: DisplayedRun, variant: Variant, result: Result, limits: Limits) -> dict[str, Any]:
    built = {name: typed(value) for name, value in variant.build.items()}
    row: dict[str, Any] = {
        **built,
        **parse_case(result.case),
        "machine": view.run.machine.name,
        "study": view.run.study,
        "variant": variant.name,
        "stem": variant.stem,
        "case": result.case,
        "origin": view.origin,
        "status": result.status,
        "stale": view.is_stale(variant),
        "unit": rate_unit(result),
        "role": variant.role,
        "runs_on": variant.runs_on,
        "rung": "between" if variant.role == "step" else variant.role,
        "headline": result.case in view.outline.headline or not view.outline.headline,
        "profiled": bool(result.launches),
        "reason": result.reason,
        "error_share": result.error_share,
        "flags": "",
    }
    if result.timings:
        row |= _timing_columns(result)
        if (allowed := limits.of(result)) and row["rate"]:
            row["limit"], row["limited_by"] = allowed
            row["limit_pct"] = 100 * row["rate"] / row["limit"]
        if result.unit == "B" and row["rate"]:
            mhz = view.run.provenance.cpu_mhz if variant.runs_on == "cpu" else row["sm_mhz"]
            row["gbit_rate"] = 8 * row["rate"]
            row["cycles_per_byte"] = mhz / 1000 / row["rate"] if mhz else None
    if (steady := result.sustained) and steady.runs:
        row["sustained_rate"] = rate_at(result, 1000 * steady.seconds / steady.runs)
    if result.timeline:
        row["timeline"] = result.timeline
    if energy := result.energy:
        row["watts"] = energy.watts
        if result.work and energy.runs:
            row["joules_per_gb"] = energy.watts * energy.seconds / (energy.runs * result.work / 1e9)
    if result.profile and result.launches:
        # A parameter keeps its value, even if it is named like a counter's column.
        metrics = [*view.outline.metrics, *view.run.outline.metrics]
        row = counter_columns(result.profile, variant.kernels, metrics) | row
    return row


def _timing_columns(result: Result) -> dict[str, Any]:
    timings = result.timings
    clocks = [mhz for timing in timings for mhz in timing.sm_mhz]
    reasons = [reason for timing in timings for reason in timing.throttle_reasons]
    time = time_interval(timings)
    return {
        "median_ms": time.value,
        "median_low_ms": time.low,
        "median_high_ms": time.high,
        "rate": rate_at(result, time.value),
        "rate_low": rate_at(result, time.high),
        "rate_high": rate_at(result, time.low),
        "clock": timings[0].clock,
        "cache": timings[0].cache,
        "samples": sum(len(timing.samples_ms) for timing in timings),
        "converged": all(timing.converged for timing in timings),
        "attempts": max(timing.attempts for timing in timings),
        "sm_mhz": median(clocks) if clocks else None,
        "throttled": any(timing.throttled for timing in timings) if reasons else None,
    }


def _speedup_columns(parent: Result, result: Result, effect: float) -> dict[str, Any]:
    gain = speedup_interval(parent.timings, result.timings, effect)
    return {
        "speedup": gain.value if gain.low is not None else None,
        "speedup_low": gain.low,
        "speedup_high": gain.high,
        "change": change(gain),
    }


def _mark_ends_of_ladder(rows: list[dict[str, Any]], variants: list[Variant]) -> None:
    """The first step, and the last that is verified and timed on each case."""
    steps = [variant.name for variant in variants if variant.role == "step"]
    height = {name: i for i, name in enumerate(steps)}
    last = {}
    for row in sorted((r for r in rows if r["role"] == "step"), key=lambda r: height[r["variant"]]):
        if row["variant"] == steps[0]:
            row["rung"] = "first"
        if row.get("median_ms") and row["status"] == "ok":
            last[row["case"]] = row
    for row in last.values():
        row["rung"] = "last"
