"""From a profile's counters to signals. What derives from a missing metric is left out."""

from ..derived.columns import DURATION, STALL_SHARE
from ..derived.counters import longest_launch, stall_columns
from ..derived.rates import median_ms
from ..derived.units import ACTIVE, busy_shares
from ..model.run import Kernel, Launch, Result
from .signals import Reading, Readings, figure, stall_name, unit_name

_SHARED_WAVEFRONTS = "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum"
_SCALED = {
    "duration": (DURATION, 1e-3),
    "dram_rate": ("dram__bytes.sum.per_second", 1e-9),
    "l2_mb": ("lts__t_bytes.sum", 1e-6),
    "instructions": ("smsp__inst_executed.sum", 1e-6),
    "shared_wavefronts": (_SHARED_WAVEFRONTS, 1e-6),
    "registers": ("launch__registers_per_thread", 1),
    "lanes": ("smsp__thread_inst_executed_per_inst_executed.ratio", 1),
    "warps": ("smsp__warps_active.avg.per_cycle_active", 1),
    "occupancy": (f"sm__warps_active{ACTIVE}", 1),
}
_BLOCK_LIMITS = {
    "warps": "the block's size",
    "blocks": "the GPU",
    "registers": "registers",
    "shared_mem": "shared memory",
}
# A warp in these states is ready, so they hold nothing back.
READY = ("selected", "not_selected")


def profile_readings(result: Result, kernels: list[Kernel]) -> Readings:
    """Of the longest launch of a result that has some."""
    launch = longest_launch(result.launches)
    counters = launch.counters
    readings = {
        name: Reading(counters[metric] * scale)
        for name, (metric, scale) in _SCALED.items()
        if metric in counters
    }
    readings |= _units(counters) | _accesses(counters) | _stalls(counters) | _launch_shape(counters)
    readings |= _memory_instructions(launch) | _outside_kernels(result.launches, median_ms(result))
    if (moved := dram_bytes([launch])) is not None:
        readings["dram_mb"] = Reading(moved / 1e6)
    for kernel in kernels:
        if kernel.symbol == launch.symbol:
            readings["spill_bytes"] = Reading(kernel.spill_bytes)
    return readings


def dram_bytes(launches: list[Launch]) -> float | None:
    return _total(launches, "dram__bytes_read.sum", "dram__bytes_write.sum")


def _total(launches: list[Launch], *metrics: str) -> float | None:
    if launches and all(metric in each.counters for each in launches for metric in metrics):
        return sum(each.counters[metric] for each in launches for metric in metrics)
    return None


def _units(counters: dict[str, float]) -> Readings:
    busy = busy_shares(counters)
    readings = {name: Reading(value) for name, value in busy.items()}
    # That no unit is busy can be said only if the SM and the memory system were both measured.
    if "sm" in busy and ("memory" in busy or {"dram", "l2", "l1"} <= busy.keys()):
        top = max(busy, key=lambda name: busy[name])
        readings["busiest"] = Reading(busy[top], unit_name(top))
    if path := [name for name in ("dram", "l2") if name in busy]:
        top = max(path, key=lambda name: busy[name])
        readings["global_path"] = Reading(busy[top], {"dram": "device memory", "l2": "L2"}[top])
    return readings


def _accesses(counters: dict[str, float]) -> Readings:
    def ratio(metric: str, base: str) -> float | None:
        known = metric in counters and counters.get(base)
        return counters[metric] / counters[base] if known else None

    sectors = ratio(
        "memory_l2_theoretical_sectors_global", "memory_l2_theoretical_sectors_global_ideal"
    )
    used = counters.get("smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.pct")
    wavefronts = ratio("memory_l1_wavefronts_shared", "memory_l1_wavefronts_shared_ideal")
    # The hardware's count also includes lost arbitrations, so it only stands in.
    lost = ratio("l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum", _SHARED_WAVEFRONTS)
    a_cycle = ratio(_SHARED_WAVEFRONTS, "l1tex__cycles_elapsed.sum")
    values = {
        "sectors": sectors or (100 / used if used else None),
        "wavefronts": wavefronts or (1 / (1 - lost) if lost is not None and lost < 1 else None),
        "shared": counters.get(
            f"{_SHARED_WAVEFRONTS}.pct_of_peak_sustained_elapsed", a_cycle and 100 * a_cycle
        ),
    }
    return {name: Reading(value) for name, value in values.items() if value is not None}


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
    if {"wait", "short_scoreboard"} <= shares.keys():
        readings["dependent"] = Reading(shares["wait"] + shares["short_scoreboard"])
    return readings


def _launch_shape(counters: dict[str, float]) -> Readings:
    readings = {}
    blocks, sms = counters.get("launch__grid_size"), counters.get("launch__sm_count")
    if blocks and sms:
        grid = f"the grid has {figure(blocks)} block{'s' * (blocks > 1)} for {figure(sms)} SMs"
        readings["sms"] = Reading(100 * min(blocks / sms, 1), grid)
    limits = {
        cause: counters[metric]
        for name, cause in _BLOCK_LIMITS.items()
        if (metric := f"launch__occupancy_limit_{name}") in counters
    }
    if len(limits) == len(_BLOCK_LIMITS):
        cause = min(limits, key=lambda cause: limits[cause])
        readings["resident"] = Reading(limits[cause], cause)
    return readings


def _memory_instructions(launch: Launch) -> Readings:
    def count(*opcodes: str) -> int:
        return sum(launch.opcodes.get(opcode, 0) for opcode in opcodes)

    if not (total := sum(launch.opcodes.values())):
        return {}
    local = count("LDL", "STL")
    accesses = local + count("LDG", "STG", "LD", "ST", "LDGSTS")
    return {
        "local": Reading(100 * local / total),
        "local_part": Reading(100 * local / max(accesses, 1)),
        "stores": Reading(100 * count("STG", "ST") / max(accesses, 1)),
    }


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
