"""From a profile's raw counters to columns."""

import re

from ..model.run import Kernel, Launch, Profile
from .columns import COLUMNS, DURATION, STALL_CYCLES, STALL_SHARE
from .units import busy_shares

_STALL = re.compile(r"smsp__average_warps_issue_stalled_(\w+)_per_issue_active\.ratio")
_CYCLES_BETWEEN_INSTRUCTIONS = "smsp__average_warp_latency_per_inst_issued.ratio"
_DRAM_BYTES = ("dram__bytes_read.sum", "dram__bytes_write.sum")
_ON_RTX_50 = {
    f"dram__{amount}_{way}.sum": f"dram__{amount}_op_{way}.sum"
    for amount in ("bytes", "sectors")
    for way in ("read", "write")
}


def longest_launch(launches: list[Launch]) -> Launch:
    """The first if none has a duration. Helpers count only if there is nothing else."""
    return max(launches, key=lambda each: (not each.helper, each.counters.get(DURATION, 0)))


def standard_counters(launch: Launch) -> dict[str, float]:
    """A launch's counters, also under the names that most GPUs have for them."""
    counters = dict(launch.counters)
    for name, own in _ON_RTX_50.items():
        if own in counters:
            counters.setdefault(name, counters[own])
    moved = [counters[name] for name in _DRAM_BYTES if name in counters]
    if len(moved) == len(_DRAM_BYTES) and (nanoseconds := counters.get(DURATION)):
        counters.setdefault("dram__bytes.sum.per_second", sum(moved) / nanoseconds * 1e9)
    return counters


def counter_columns(
    profile: Profile, kernels: list[Kernel], metrics: list[str]
) -> dict[str, object]:
    """The longest launch. What derives from a missing metric is left out."""
    launch = longest_launch(profile.launches)
    counters = standard_counters(launch)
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
