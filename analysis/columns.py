"""The columns of the tidy table, and how each is named for a reader."""

from dataclasses import dataclass

CONTRACT = [
    *("machine", "study", "variant", "case", "origin", "status", "stale"),
    *("median_ms", "ncu_ms", "rate", "limit", "unit"),
]


@dataclass(frozen=True)
class Column:
    label: str
    unit: str = ""  # "rate" stands for the unit of the rows shown
    metrics: tuple[str, ...] = ()  # ncu metrics, summed
    scale: float = 1


def _share(label: str, metric: str) -> Column:
    return Column(label, "%", (metric,))


def _megabytes(label: str, *metrics: str) -> Column:
    return Column(label, "MB", metrics, 1e-6)


_ACTIVE = "avg.pct_of_peak_sustained_active"
_ELAPSED = "avg.pct_of_peak_sustained_elapsed"

COLUMNS = {
    **{name: Column(name) for name in CONTRACT},
    "median_ms": Column("Time", "ms"),
    "rate": Column("Throughput", "rate"),
    "gbit_rate": Column("Throughput", "Gbit/s"),
    "cycles_per_byte": Column("Cycles a byte"),
    "limit": Column("Limit", "rate"),
    "limit_pct": Column("Share of limit", "%"),
    "limited_by": Column("Limited by"),
    "speedup": Column("Speed-up over parent", "×"),
    "role": Column("role"),
    "rung": Column("rung"),
    "runs_on": Column("runs on"),
    "headline": Column("headline"),
    "profiled": Column("profiled"),
    "reason": Column("Reason"),
    "clock": Column("Clock"),
    "cache": Column("Cache"),
    "samples": Column("Samples"),
    "converged": Column("Converged"),
    "sm_mhz": Column("SM clock", "MHz"),
    "throttled": Column("Throttled"),
    "watts": Column("Power", "W"),
    "kernel": Column("Longest launch"),
    "launches": Column("Launches"),
    "replay": Column("Replay"),
    "spill_bytes": Column("Spills", "B"),
    "ncu_ms": Column("Duration under ncu", "ms", ("gpu__time_duration.sum",), 1e-6),
    "dram_rate": Column("Memory throughput", "GB/s", ("dram__bytes.sum.per_second",), 1e-9),
    "no_eligible_pct": _share("No warps eligible", f"smsp__issue_inst0.{_ACTIVE}"),
    "issue_pct": _share("Issue slots", f"smsp__issue_active.{_ACTIVE}"),
    "alu_pct": _share("ALU pipe", f"sm__inst_executed_pipe_alu.{_ACTIVE}"),
    "fma_pct": _share("FMA pipe", f"sm__inst_executed_pipe_fma.{_ACTIVE}"),
    "l1_pct": _share("L1 and shared pipe", f"l1tex__data_pipe_lsu_wavefronts.{_ELAPSED}"),
    "l2_pct": _share("L2", f"lts__throughput.{_ELAPSED}"),
    "dram_pct": _share("Device memory", f"gpu__dram_throughput.{_ELAPSED}"),
    "occupancy_pct": _share("Achieved occupancy", f"sm__warps_active.{_ACTIVE}"),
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


def describe(name: str) -> Column:
    for prefix, unit in [(STALL_CYCLES, "cycles"), (STALL_SHARE, "%")]:
        if name.startswith(prefix):
            words = name.removeprefix(prefix).split("_")
            acronyms = ("mio", "lg", "imc", "gmma")
            return Column(" ".join(w.upper() if w in acronyms else w for w in words), unit)
    return COLUMNS.get(name, Column(name))
