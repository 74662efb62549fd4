"""The columns of the tidy table, and how each is named for a reader."""

from collections.abc import Iterable
from dataclasses import dataclass

from .units import ACTIVE, metrics_of

CONTRACT = [
    *("machine", "study", "variant", "case", "origin", "status", "stale"),
    *("median_ms", "ncu_ms", "rate", "limit", "unit"),
]


@dataclass(frozen=True)
class Column:
    label: str
    unit: str = ""  # `unit_of` fills in those that depend on the unit of work
    metrics: tuple[str, ...] = ()  # ncu metrics, summed unless it is `busy`
    scale: float = 1
    busy: str = ""  # the unit of the GPU whose share of its peak this is


def _share(label: str, metric: str) -> Column:
    return Column(label, "%", (metric,))


def _busy(label: str, unit: str) -> Column:
    return Column(label, "%", metrics_of(unit), busy=unit)


def _megabytes(label: str, *metrics: str) -> Column:
    return Column(label, "MB", metrics, 1e-6)


_ENERGY = "J a giga-unit"
DURATION = "gpu__time_duration.sum"

COLUMNS = {
    **{name: Column(name) for name in CONTRACT},
    "median_ms": Column("Time", "ms"),
    "median_low_ms": Column("Time, low end", "ms"),
    "median_high_ms": Column("Time, high end", "ms"),
    "rate": Column("Throughput", "rate"),
    "rate_low": Column("Throughput, low end", "rate"),
    "rate_high": Column("Throughput, high end", "rate"),
    "sustained_rate": Column("Sustained throughput", "rate"),
    "gbit_rate": Column("Throughput", "Gbit/s"),
    "cycles_per_byte": Column("Cycles a byte"),
    "limit": Column("Limit", "rate"),
    "limit_pct": Column("Share of limit", "%"),
    "limited_by": Column("Limited by"),
    "speedup": Column("Speed-up over parent", "×"),
    "speedup_low": Column("Speed-up, low end", "×"),
    "speedup_high": Column("Speed-up, high end", "×"),
    "change": Column("Change"),
    "flags": Column("Flags"),
    "stem": Column("stem"),
    "parent": Column("parent"),
    "role": Column("role"),
    "rung": Column("rung"),
    "runs_on": Column("runs on"),
    "headline": Column("headline"),
    "profiled": Column("profiled"),
    "reason": Column("Reason"),
    "error_share": Column("Worst error over its tolerance"),
    "clock": Column("Clock"),
    "cache": Column("Cache"),
    "samples": Column("Samples"),
    "converged": Column("Converged"),
    "attempts": Column("Attempts"),
    "sm_mhz": Column("SM clock", "MHz"),
    "throttled": Column("Throttled"),
    "watts": Column("Power", "W"),
    "joules_per_gb": Column("Energy", _ENERGY),
    "kernel": Column("Longest launch"),
    "launches": Column("Launches"),
    "replay": Column("Replay"),
    "spill_bytes": Column("Spills", "B"),
    "ncu_ms": Column("Duration under ncu", "ms", (DURATION,), 1e-6),
    "ncu_total_ms": Column("All launches under ncu", "ms"),
    "dram_rate": Column("Memory throughput", "GB/s", ("dram__bytes.sum.per_second",), 1e-9),
    "no_eligible_pct": _share("No warps eligible", f"smsp__issue_inst0{ACTIVE}"),
    "issue_pct": _busy("Issue slots", "issue"),
    "alu_pct": _busy("ALU pipe", "alu"),
    "fma_pct": _busy("FMA pipe", "fma"),
    "lsu_pct": _busy("Load/store pipe", "lsu"),
    "l1_pct": _busy("L1 and shared pipe", "l1"),
    "l2_pct": _busy("L2", "l2"),
    "dram_pct": _busy("Device memory", "dram"),
    "occupancy_pct": _share("Achieved occupancy", f"sm__warps_active{ACTIVE}"),
    "max_occupancy_pct": _share("Theoretical occupancy", "sm__maximum_warps_per_active_cycle_pct"),
    "registers": Column("Registers a thread", "", ("launch__registers_per_thread",)),
    "threads": Column("Threads a block", "", ("launch__block_size",)),
    "shared_kib": Column(
        "Shared memory a block",
        "KiB",
        ("launch__shared_mem_per_block_static", "launch__shared_mem_per_block_dynamic"),
        1 / 1024,
    ),
    "shared_mb": _megabytes("Shared memory", "sm__sass_data_bytes_mem_shared.sum"),
    "l1_mb": _megabytes("L1 (global and local)", "l1tex__t_bytes.sum"),
    "l2_mb": _megabytes("L2", "lts__t_bytes.sum"),
    "dram_mb": _megabytes("Device memory", "dram__bytes_read.sum", "dram__bytes_write.sum"),
}

# Families with a column for each stall reason that ncu reports.
STALL_CYCLES, STALL_SHARE = "stall_cycles_", "stall_pct_"


def known_columns() -> list[str]:
    return [*COLUMNS, f"{STALL_CYCLES}*", f"{STALL_SHARE}*"]


def is_column(name: str) -> bool:
    return name in COLUMNS or name.startswith((STALL_CYCLES, STALL_SHARE)) or "__" in name


def unit_of(name: str, rate_units: Iterable[str]) -> str:
    """A column's unit, for rows whose `unit` is one of these, such as GB/s."""
    unit = describe(name).unit
    if unit == _ENERGY:
        return " or ".join(f"J/{each.removesuffix('/s')}" for each in rate_units) or unit
    return " or ".join(rate_units) if unit == "rate" else unit


def describe(name: str) -> Column:
    for prefix, unit in [(STALL_CYCLES, "cycles"), (STALL_SHARE, "%")]:
        if name.startswith(prefix):
            words = name.removeprefix(prefix).split("_")
            acronyms = ("mio", "lg", "imc", "gmma")
            return Column(" ".join(w.upper() if w in acronyms else w for w in words), unit)
    return COLUMNS.get(name, Column(name))
