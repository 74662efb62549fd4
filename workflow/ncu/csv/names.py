"""From the details page's labels, and the names of old versions, to today's metric names.

`ncu --import REPORT --csv --print-metric-name label-name --print-details all` shows the pairs.
"""

import re
from functools import cache

from ....analysis.derived.columns import COLUMNS
from ..capture import DURATION
from .tables import plain

_ACTIVE = "avg.pct_of_peak_sustained_active"
_ELAPSED = "avg.pct_of_peak_sustained_elapsed"
_STALL = "smsp__average_warps_issue_stalled_{}_per_issue_active.ratio"

# For each metric its labels, and then its name on Pascal GPUs, before names had dots.
_ALIASES = {
    DURATION: ("Duration", "gpu__time_duration"),
    "dram__cycles_elapsed.avg.per_second": (
        "DRAM Frequency",
        "Memory Frequency",
        "dram__frequency",
    ),
    "gpc__cycles_elapsed.avg.per_second": ("SM Frequency", "gpc__frequency"),
    "gpc__cycles_elapsed.max": ("Elapsed Cycles", "Cycles", "gpc__elapsed_cycles_max"),
    "sm__cycles_active.avg": ("SM Active Cycles",),
    f"sm__throughput.{_ELAPSED}": (
        *("Compute (SM) Throughput", "Compute Throughput", "Compute (SM) [%]", "SM [%]"),
        *("SOL SM", "sm__sol_pct"),
    ),
    f"gpu__compute_memory_throughput.{_ELAPSED}": (
        "Memory Throughput",
        "Memory [%]",
        "SOL Memory",
        "gpu__compute_memory_sol_pct",
    ),
    f"gpu__dram_throughput.{_ELAPSED}": ("DRAM Throughput", "SOL DRAM", "SOL FB", "fbpa__sol_pct"),
    f"lts__throughput.{_ELAPSED}": (
        "L2 Cache Throughput",
        "SOL L2 Cache",
        "SOL L2",
        "ltc__sol_pct",
    ),
    f"l1tex__throughput.{_ACTIVE}": ("L1/TEX Cache Throughput", "SOL L1/TEX Cache", "SOL TEX"),
    "l1tex__cycles_elapsed.sum": ("L1 Elapsed Cycles", "Total L1 Elapsed Cycles"),
    "sm__inst_executed.avg.per_cycle_active": (
        "Executed Ipc Active",
        "sm__inst_executed_avg_per_active_cycle",
    ),
    "sm__inst_executed.avg.per_cycle_elapsed": ("Executed Ipc Elapsed",),
    "sm__inst_issued.avg.per_cycle_active": ("Issued Ipc Active",),
    "dram__bytes.sum.per_second": ("DRAM Bandwidth", "dram__bytes_per_sec"),
    "dram__bytes_read.sum": ("dram__read_bytes",),
    "dram__bytes_write.sum": ("dram__write_bytes",),
    f"gpu__compute_memory_access_throughput.{_ELAPSED}": ("Mem Busy",),
    f"gpu__compute_memory_request_throughput.{_ELAPSED}": ("Max Bandwidth",),
    f"sm__memory_throughput.{_ELAPSED}": ("Mem Pipes Busy",),
    "l1tex__t_sector_hit_rate.pct": ("L1/TEX Hit Rate", "L1 Hit Rate", "tex__hitrate_pct"),
    "lts__t_sector_hit_rate.pct": ("L2 Hit Rate", "lts__request_total_sectors_hitrate_pct"),
    "lts__t_sectors.sum": ("L2 Cache Sectors",),
    f"smsp__issue_active.{_ACTIVE}": (
        "One or More Eligible",
        "smsp__issue_active_per_active_cycle_pct",
    ),
    f"smsp__issue_inst0.{_ACTIVE}": (
        "No Eligible",
        "smsp__inst_issued0_active_per_active_cycle_pct",
    ),
    "smsp__issue_active.avg.per_cycle_active": ("Issued Warp Per Scheduler",),
    "smsp__warps_active.avg.per_cycle_active": (
        "Active Warps Per Scheduler",
        "smsp__active_warps_avg_per_active_cycle",
    ),
    "smsp__warps_eligible.avg.per_cycle_active": (
        "Eligible Warps Per Scheduler",
        "smsp__eligible_warps_avg_per_active_cycle",
    ),
    # Pascal issues two instructions at once, and counts its stalls for each issue.
    "smsp__average_warp_latency_per_inst_issued.ratio": (
        "Warp Cycles Per Issued Instruction",
        "smsp__warp_cycles_per_issue_active",
    ),
    "smsp__average_warps_active_per_inst_executed.ratio": ("Warp Cycles Per Executed Instruction",),
    "smsp__thread_inst_executed_per_inst_executed.ratio": (
        "Avg. Active Threads Per Warp",
        "smsp__thread_inst_executed_per_inst_executed",
    ),
    "smsp__thread_inst_executed_pred_on_per_inst_executed.ratio": (
        "Avg. Not Predicated Off Threads Per Warp",
    ),
    "smsp__inst_executed.sum": ("Executed Instructions", "smsp__inst_executed_sum"),
    "smsp__inst_issued.sum": ("Issued Instructions", "smsp__inst_issued_sum"),
    "sass__inst_executed_per_opcode": ("Executed Warp-Level Instructions By Basic SASS Opcode",),
    "smsp__inst_executed_op_branch.sum": ("Branch Instructions",),
    "smsp__sass_average_branch_targets_threads_uniform.pct": ("Branch Efficiency",),
    "memory_l1_wavefronts_shared": ("L1 Wavefronts Shared",),
    "memory_l1_wavefronts_shared_ideal": ("L1 Wavefronts Shared Ideal",),
    "memory_l2_theoretical_sectors_global": ("L2 Theoretical Sectors Global",),
    "memory_l2_theoretical_sectors_global_ideal": ("L2 Theoretical Sectors Global Ideal",),
    "launch__block_size": ("Block Size",),
    "launch__grid_size": ("Grid Size",),
    "launch__thread_count": ("Threads",),
    "launch__sm_count": ("# SMs",),
    "launch__waves_per_multiprocessor": ("Waves Per SM",),
    "launch__registers_per_thread": ("Registers Per Thread", "# Registers"),
    "launch__shared_mem_config_size": ("Shared Memory Configuration Size",),
    "launch__shared_mem_per_block_driver": ("Driver Shared Memory Per Block",),
    "launch__shared_mem_per_block_dynamic": ("Dynamic Shared Memory Per Block",),
    "launch__shared_mem_per_block_static": ("Static Shared Memory Per Block",),
    "launch__occupancy_limit_blocks": ("Block Limit SM",),
    "launch__occupancy_limit_registers": ("Block Limit Registers",),
    "launch__occupancy_limit_shared_mem": ("Block Limit Shared Mem",),
    "launch__occupancy_limit_warps": ("Block Limit Warps",),
    "sm__maximum_warps_avg_per_active_cycle": ("Theoretical Active Warps per SM",),
    "sm__maximum_warps_per_active_cycle_pct": ("Theoretical Occupancy",),
    f"sm__warps_active.{_ACTIVE}": (
        "Achieved Occupancy",
        "sm__active_warps_avg_per_active_cycle_pct",
    ),
    "sm__warps_active.avg.per_cycle_active": (
        "Achieved Active Warps Per SM",
        "sm__active_warps_avg_per_active_cycle",
    ),
}
_METRICS = {plain(alias): metric for metric, aliases in _ALIASES.items() for alias in aliases}
# ncu's own. A label in a section that a user wrote can mean anything.
_SECTIONS = re.compile(
    r"$|gpu speed of light|(compute|memory) workload|occupancy|source counters"
    r"|(scheduler|warp state|instruction|launch) stat|command line"
)
# The breakdown of a throughput spells a metric's name in words, as in `L2: T Sectors`.
_BREAKDOWN = re.compile(r"(?:sol )?(sm|l1|l2|idc): ([a-z0-9 ]+)")
_UNITS = {"l1": "l1tex", "l2": "lts"}
_PIPES = {"alu": "alu", "fma": "fma", "fp64": "fp64", "tensor (all)": "tensor", "tc": "tc"}
_RAW_NAME = re.compile(r"\w+__[\w.]+|\w+\.(?:sum|avg|min|max)|(?:memory|(?:thread_)?inst)_\w+")


def is_shown(metric: str) -> bool:
    """Whether a report's tables may rest on it."""
    in_columns = any(metric in column.metrics for column in COLUMNS.values())
    return in_columns or metric in _ALIASES or metric.startswith(_STALL.partition("{")[0])


@cache
def metric_named(label: str, unit: str, section: str, item: str) -> str | None:
    """None for what no raw metric is known to equal."""
    if both := re.fullmatch(r".* \((.*)\)", label):  # from --print-metric-name label-name
        label = both[1] if _RAW_NAME.fullmatch(both[1]) else label
    name, section = plain(label), plain(section)
    if stall := re.fullmatch(r"smsp__warp_cycles_per_issue_stall_(\w+)", name):
        return _STALL.format(stall[1].replace("no_instructions", "no_instruction"))
    if _RAW_NAME.fullmatch(name):
        return _METRICS.get(name, name)
    if not _SECTIONS.match(section):
        return None
    if name == "memory throughput" and (section.startswith("memory") or "/" in unit):
        return "dram__bytes.sum.per_second"
    if part := _BREAKDOWN.fullmatch(name):
        return f"{_UNITS.get(part[1], part[1])}__{part[2].replace(' ', '_')}.{_ELAPSED}"
    stall = re.fullmatch(r"stall ([a-z ]+)|(selected)", name)
    if stall and section.startswith("warp state") and "not issued" not in plain(item):
        return _STALL.format((stall[1] or stall[2]).replace(" ", "_"))
    if "instructions executed" in plain(item) and name in ("alu", "fma", "lsu", "xu", "tex"):
        return f"sm__inst_executed_pipe_{name}.{_ACTIVE}"
    if (pipe := _PIPES.get(name)) and (
        cycles := re.search(r"(active|elapsed) cycles", plain(item))
    ):
        return f"sm__pipe_{pipe}_cycles_active.avg.pct_of_peak_sustained_{cycles[1]}"
    return _METRICS.get(name)
