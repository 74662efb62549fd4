"""From a profile's counters to signals. What derives from a missing metric is left out."""

from ..derived.columns import DURATION, STALL_SHARE
from ..derived.counters import longest_launch, stall_columns, standard_counters
from ..derived.rates import median_ms
from ..derived.units import ACTIVE, busy_shares
from ..model.run import Kernel, Launch, Result
from .accesses import SHARED_WAVEFRONTS, access_readings
from .advice import is_debug_build, quoted_counters
from .signals import Reading, Readings, figure, stall_name, unit_name

_SCALED = {
    "duration": (DURATION, 1e-3),
    "dram_rate": ("dram__bytes.sum.per_second", 1e-9),
    "dram_read_mb": ("dram__bytes_read.sum", 1e-6),
    "l2_mb": ("lts__t_bytes.sum", 1e-6),
    "instructions": ("smsp__inst_executed.sum", 1e-6),
    "shared_wavefronts": (SHARED_WAVEFRONTS, 1e-6),
    "registers": ("launch__registers_per_thread", 1),
    "lanes": ("smsp__thread_inst_executed_per_inst_executed.ratio", 1),
    "warps": ("smsp__warps_active.avg.per_cycle_active", 1),
    "occupancy": (f"sm__warps_active{ACTIVE}", 1),
    "waves": ("launch__waves_per_multiprocessor", 1),
}
_BLOCK_LIMITS = {
    "warps": "the block's size",
    "blocks": "the GPU",
    "registers": "registers",
    "shared_mem": "shared memory",
}
_STALL_SUMS = {
    "dependent": ("wait", "short_scoreboard"),
    "shared_stalls": ("mio_throttle", "short_scoreboard"),
    "memory_stalls": ("long_scoreboard", "lg_throttle", "drain"),
}
_SCHEDULERS = 4  # in an SM, since Volta
# A warp in these states is ready, so they hold nothing back.
READY = ("selected", "not_selected")


def profile_readings(result: Result, kernels: list[Kernel]) -> Readings:
    """Of the longest launch of a result that has some."""
    readings = launch_readings(longest_launch(result.launches), kernels)
    return readings | _outside_kernels(result.launches, median_ms(result))


def launch_readings(launch: Launch, kernels: list[Kernel]) -> Readings:
    counters = quoted_counters(launch) | standard_counters(launch)
    readings = {
        name: Reading(counters[metric] * scale)
        for name, (metric, scale) in _SCALED.items()
        if metric in counters
    }
    readings |= _units(counters) | _stalls(counters) | _launch_shape(counters)
    readings |= access_readings(launch, counters)
    if (warps := counters.get("sm__warps_active.avg.per_cycle_active")) is not None:
        readings.setdefault("warps", Reading(warps / _SCHEDULERS))
    if (moved := dram_bytes([launch])) is not None:
        readings["dram_mb"] = Reading(moved / 1e6)
    if is_debug_build(launch):
        readings["debug"] = Reading(1)
    for kernel in kernels:
        if kernel.symbol == launch.symbol:
            readings["spill_bytes"] = Reading(kernel.spill_bytes)
    return readings


def dram_bytes(launches: list[Launch]) -> float | None:
    return _total(launches, "dram__bytes_read.sum", "dram__bytes_write.sum")


def _total(launches: list[Launch], *metrics: str) -> float | None:
    counters = [standard_counters(each) for each in launches]
    if counters and all(metric in each for each in counters for metric in metrics):
        return sum(each[metric] for each in counters for metric in metrics)
    return None


def _active_part(counters: dict[str, float]) -> float | None:
    """The part of the launch in which the mean SM has a block."""
    active, elapsed = counters.get("sm__cycles_active.avg"), counters.get("gpc__cycles_elapsed.max")
    return min(active / elapsed, 1) if active is not None and elapsed else None


def _units(counters: dict[str, float]) -> Readings:
    busy = busy_shares(counters)
    # The details page has L1's throughput only as a whole, and only over the active cycles.
    l1, active = counters.get(f"l1tex__throughput{ACTIVE}"), _active_part(counters)
    if l1 is not None and active is not None:
        busy = {"l1": l1 * active} | busy
    readings = {name: Reading(value) for name, value in busy.items()}
    # That no unit is busy can be said only if the SM and the memory system were both measured.
    if "sm" in busy and ("memory" in busy or {"dram", "l2", "l1"} <= busy.keys()):
        top = max(busy, key=lambda name: busy[name])
        readings["busiest"] = Reading(busy[top], unit_name(top))
    if path := [name for name in ("dram", "l2") if name in busy]:
        top = max(path, key=lambda name: busy[name])
        readings["global_path"] = Reading(busy[top], {"dram": "device memory", "l2": "L2"}[top])
    return readings


def _stalls(counters: dict[str, float]) -> Readings:
    columns = stall_columns(counters)
    shares = {
        name.removeprefix(STALL_SHARE): value
        for name, value in columns.items()
        if name.startswith(STALL_SHARE) and name.removeprefix(STALL_SHARE) not in READY
    }
    readings = {STALL_SHARE + reason: Reading(value) for reason, value in shares.items()}
    if (issuing := columns.get(f"{STALL_SHARE}selected")) is not None:
        readings["issuing"] = Reading(issuing)
    if shares:
        top = max(shares, key=lambda reason: shares[reason])
        readings["top_stall"] = Reading(shares[top], stall_name(top))
    # Advice quotes only the large stalls, so a sum may lack its small terms.
    for name, reasons in _STALL_SUMS.items():
        if known := [shares[reason] for reason in reasons if reason in shares]:
            readings[name] = Reading(sum(known))
    return readings


def _launch_shape(counters: dict[str, float]) -> Readings:
    readings = {}
    limits = {
        cause: counters[metric]
        for name, cause in _BLOCK_LIMITS.items()
        if (metric := f"launch__occupancy_limit_{name}") in counters
    }
    if len(limits) == len(_BLOCK_LIMITS):
        # Of two equal limits, lifting one alone gains nothing.
        fewest = min(limits.values())
        causes = [cause for cause, blocks in limits.items() if blocks == fewest]
        readings["resident"] = Reading(fewest, " and ".join(causes))
    if (active := _active_part(counters)) is not None:
        readings["sm_active"] = Reading(100 * active)
    if used := _sms_used(counters, readings.get("resident")):
        readings["sms"] = used
    return readings


def _sms_used(counters: dict[str, float], resident: Reading | None) -> Reading | None:
    if not (blocks := counters.get("launch__grid_size")):
        return None
    grid = f"the grid has {figure(blocks)} {'block' if blocks == 1 else 'blocks'}"
    if sms := counters.get("launch__sm_count"):
        return Reading(100 * min(blocks / sms, 1), f"{grid} for {figure(sms)} SMs")
    # A wave is as many blocks as all SMs hold. With many to an SM, its rounding would mislead.
    waves = counters.get("launch__waves_per_multiprocessor")
    if waves and resident and resident.value <= 2:
        return Reading(100 * min(waves * resident.value, 1), f"{grid}, or {waves:g} waves")
    return None


def _outside_kernels(launches: list[Launch], run_ms: float | None) -> Readings:
    """The two times come from different clocks, so the evidence gives both and no ratio."""
    total_ns = _total(launches, DURATION)
    if total_ns is None or not run_ms:
        return {}
    inside = total_ns / 1e6
    both = f"the kernels take {figure(inside)} ms under ncu, and the run {figure(run_ms)} ms"
    return {
        "outside": Reading(1000 * (run_ms - inside), both),
        "outside_part": Reading(100 * (1 - inside / run_ms), both),
    }
