"""Flags: the reasons to doubt a row's time. Each is a fixed phrase, so that rows can be grouped."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from statistics import median
from typing import Any

from ..model.run import Gpu, Result, StudyRun, Timing
from .rates import MEMORY_TRAFFIC
from .statistics import SPREAD_UNKNOWN, is_too_wide, smallest_effect_of

SEPARATOR = "; "

NOT_CONVERGED = "did not converge"
HOST_TIME = "includes host time"
ONE_PROCESS = "one process"
THROTTLED = "throttled"
DISTURBED = "disturbed by another process"
LOW_CLOCK = "low clock"
NCU_DIFFERS = "ncu and events differ"
NEAR_FLOOR = "near the launch floor"
SLOW_LAUNCH = "slower to launch than to run"
HOURS_APART = "measured hours apart"
ABOVE_LIMIT = "above its limit"
FITS_L2 = "fits in a warm L2"

# Boost clocks under load commonly sit a tenth or so below the highest that a GPU reports.
_LOW_CLOCK_SHARE = 0.8
_NCU_TOLERANCE = 0.1
# A launch that does next to nothing takes about 5 µs between events, which is half of this.
_NEAR_FLOOR_MS = 0.01
_HOURS = 2
# A ceiling is a measurement too.
_LIMIT_TOLERANCE = 0.02

MEANINGS = {
    THROTTLED: "The GPU lowered its clock for power or heat, in the last attempt too. Let it "
    "cool, then use `ladder run --remeasure`.",
    DISTURBED: "Another compute process was on the GPU, in the last attempt too. End it, then use "
    "`ladder run --remeasure`.",
    LOW_CLOCK: f"In some process the SM clock stayed below {_LOW_CLOCK_SHARE:.0%} of the GPU's "
    "highest, and the driver reported no throttling. The clocks may be locked, or saving power.",
    HOST_TIME: "The kernel that holds the stream gave up, because `run` waited for the GPU or "
    "took long to enqueue its work. So the time is the host's too. Move waits and set-up into "
    "`prepare`.",
    HOURS_APART: f"This row and its parent were timed over {_HOURS} hours apart, so drift of the "
    "machine is part of the speed-up. `ladder run --remeasure` times the whole ladder afresh.",
    SPREAD_UNKNOWN: "There are fewer than three samples, or all are equal. The row has no interval "
    "and claims no speed-up. Raise `timing.processes` or `timing.budget`.",
    ONE_PROCESS: "The interval misses the spread between processes. Raise `timing.processes`.",
    NOT_CONVERGED: "The interval reaches further than the smallest effect that counts "
    "(`timing.smallest_effect`), so a small change would go unnoticed. The interval still holds; "
    "more `timing.processes` narrow it.",
    ABOVE_LIMIT: f"The rate exceeds its limit by over {_LIMIT_TOLERANCE:.0%}: the variant does "
    "less than the problem's stated demand, or works from a cache.",
    FITS_L2: "L2 was not flushed and holds all the data, so the rate says nothing of device "
    "memory. `timing.cache=cold` flushes it.",
    NCU_DIFFERS: f"The launches' durations under ncu sum to over {_NCU_TOLERANCE:.0%} more or less "
    "than the event time, so the counters may describe other conditions than the time does.",
    SLOW_LAUNCH: "A call of `run` takes the host longer than its work takes the GPU. Events leave "
    "that out, so calls in a loop would be slower than this, unless a graph launches them.",
    NEAR_FLOOR: f"The time is under {_NEAR_FLOOR_MS * 1000:.0f} µs, much of which any launch "
    "takes. It shows latency rather than throughput.",
}


def flags(run: StudyRun, result: Result, row: Mapping[str, Any], parent: Result | None) -> str:
    """For a timed result, given its other columns. The gravest comes first."""
    found = {*_of_samples(result.timings, row, smallest_effect_of(run)), *_of_rate(row)}
    if run.machine.card and row["runs_on"] == "gpu":
        found |= {*disturbances(run.machine.card, result.timings), *_of_launches(result, row)}
        if _fits_warm_l2(run.machine.card, result, row):
            found.add(FITS_L2)
    if parent and hours_apart(parent.timings, result.timings):
        found.add(HOURS_APART)
    return SEPARATOR.join(flag for flag in MEANINGS if flag in found)


def disturbances(card: Gpu, timings: list[Timing]) -> list[str]:
    """The flags that tell of the GPU's state."""
    found = set()
    for timing in timings:
        if timing.other_processes:
            found.add(DISTURBED)
        if timing.throttled:
            found.add(THROTTLED)
        elif timing.sm_mhz and median(timing.sm_mhz) < _LOW_CLOCK_SHARE * card.sm_mhz:
            found.add(LOW_CLOCK)
    return sorted(found)


def hours_apart(ours: list[Timing], theirs: list[Timing]) -> bool:
    """By each row's middle process, since a long sweep's interleaved processes span hours too."""
    try:
        first, second = (median(_seconds(each.at) for each in side) for side in (ours, theirs))
    except ValueError:
        return False
    return abs(first - second) > _HOURS * 3600


def _seconds(moment: str) -> float:
    parsed = datetime.fromisoformat(moment)
    return (parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)).timestamp()


def _of_samples(timings: list[Timing], row: Mapping[str, Any], effect: float) -> Iterator[str]:
    if row["median_low_ms"] is None:
        yield SPREAD_UNKNOWN
    elif len(timings) == 1:
        yield ONE_PROCESS
    if is_too_wide(timings, effect):
        yield NOT_CONVERGED
    if any(timing.host_time for timing in timings):
        yield HOST_TIME


def _of_rate(row: Mapping[str, Any]) -> Iterator[str]:
    if "limit" in row and (row["rate_low"] or row["rate"]) > row["limit"] * (1 + _LIMIT_TOLERANCE):
        yield ABOVE_LIMIT


def _of_launches(result: Result, row: Mapping[str, Any]) -> Iterator[str]:
    # The wall clock counts copies and the host's work, which ncu does not see.
    if row["clock"] != "events":
        return
    time = row["median_ms"]
    if time < _NEAR_FLOOR_MS:
        yield NEAR_FLOOR
    launches = [timing.launch_ms for timing in result.timings if timing.launch_ms]
    if launches and median(launches) > max(time, _NEAR_FLOOR_MS):
        yield SLOW_LAUNCH
    total = row.get("ncu_total_ms")
    if total and abs(total - time) > _NCU_TOLERANCE * time:
        yield NCU_DIFFERS


def _fits_warm_l2(gpu: Gpu, result: Result, row: Mapping[str, Any]) -> bool:
    if (row["clock"], row["cache"]) != ("events", "warm"):
        return False
    moved = sum(times * result.demands.get(name, 0) for name, times in MEMORY_TRAFFIC.items())
    footprint = moved or (result.work if result.unit == "B" else None)
    return footprint is not None and footprint <= gpu.l2_bytes
