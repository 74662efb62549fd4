"""From a profile's raw counters to columns."""

import re

from ..model.run import Kernel, Launch, Profile
from .columns import COLUMNS, DURATION, STALL_CYCLES, STALL_SHARE
from .units import busy_shares

_STALL = re.compile(r"smsp__average_warps_issue_stalled_(\w+)_per_issue_active\.ratio")
_CYCLES_BETWEEN_INSTRUCTIONS = "smsp__average_warp_latency_per_inst_issued.ratio"


def longest_launch(launches: list[Launch]) -> Launch:
    return max(launches, key=lambda each: each.counters.get(DURATION, 0))


def counter_columns(
    profile: Profile, kernels: list[Kernel], metrics: list[str]
) -> dict[str, object]:
    """The longest launch. What derives from a missing metric is left out."""
    launch = longest_launch(profile.launches)
    counters = launch.counters
    serialised = profile.replay == "kernel" and len(profile.launches) > 1
    columns: dict[str, object] = {
        "kernel": launch.name,
        "launches": len(profile.launches),
        "replay": "serialised" if serialised else profile.replay,
    }
    busy = busy_shares(counters)
    for name, column in COLUMNS.items():
        if column.busy in busy:
            columns[name] = busy[column.busy]
        elif column.metrics and all(metric in counters for metric in column.metrics):
            columns[name] = sum(counters[metric] for metric in column.metrics) * column.scale
    if all(DURATION in each.counters for each in profile.launches):
        columns["ncu_total_ms"] = sum(each.counters[DURATION] for each in profile.launches) / 1e6
    for kernel in kernels:
        if kernel.symbol == launch.symbol:
            columns["spill_bytes"] = kernel.spill_bytes
    return columns | stall_columns(counters) | {m: counters[m] for m in metrics if m in counters}


def stall_columns(counters: dict[str, float]) -> dict[str, float]:
    """Each reason in cycles an instruction, and as a share of the cycles between instructions."""
    cycles = {match[1]: counters[name] for name in counters if (match := _STALL.fullmatch(name))}
    columns = {STALL_CYCLES + reason: value for reason, value in cycles.items()}
    if total := counters.get(_CYCLES_BETWEEN_INSTRUCTIONS):
        columns |= {STALL_SHARE + reason: 100 * value / total for reason, value in cycles.items()}
    return columns
