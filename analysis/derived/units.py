"""How busy each unit of the GPU is. Tables and findings share this one definition."""

ACTIVE = ".avg.pct_of_peak_sustained_active"
_ELAPSED = ".avg.pct_of_peak_sustained_elapsed"

# A unit is as busy as the busiest of its metrics. The last two are ncu's own maxima over units.
UNITS = {
    "dram": ("gpu__dram_throughput", "dram__throughput"),
    "l2": ("lts__throughput",),
    "l1": ("l1tex__data_pipe_lsu_wavefronts",),
    "constant": ("idc__request_cycles_active",),
    "alu": (
        *("sm__pipe_alu_cycles_active", "sm__inst_executed_pipe_alu"),
        "sm__pipe_aluheavy_cycles_active",  # on RTX 50, the half of it that runs every operation
    ),
    "fma": (
        *("sm__pipe_fma_cycles_active", "sm__inst_executed_pipe_fma"),
        "sm__pipe_fmaheavy_cycles_active",  # the half of it that also multiplies integers
    ),
    "tensor": (
        *("sm__pipe_tensor_cycles_active", "sm__pipe_tensor_op_hmma_cycles_active"),
        *("sm__pipe_tensor_cycles_active_v2", "sm__pipe_tensor_op_hmma_cycles_active_v2"),  # Ada
        *("sm__pipe_tc_cycles_active", "sm__pipe_tensor_subpipe_hmma_cycles_active"),  # Blackwell
    ),
    "fp64": ("sm__pipe_fp64_cycles_active",),
    "xu": ("sm__inst_executed_pipe_xu",),
    "lsu": ("sm__inst_executed_pipe_lsu",),
    "issue": ("sm__issue_active", "smsp__issue_active", "sm__inst_issued"),
    "sm": ("sm__throughput",),
    "memory": ("gpu__compute_memory_throughput",),
}
SINGLE_UNITS = [name for name in UNITS if name not in ("sm", "memory")]


def metrics_of(unit: str) -> tuple[str, ...]:
    return tuple(metric + cycles for cycles in (_ELAPSED, ACTIVE) for metric in UNITS[unit])


def busy_shares(counters: dict[str, float]) -> dict[str, float]:
    """In percent of the peak, for the units that were measured."""
    busy = {}
    for name in UNITS:
        # Ada has two sets of tensor metrics, and ncu itself goes by the second.
        newer = [m for m in metrics_of(name) if "_v2." in m and m in counters]
        # A share of the active cycles leaves idle SMs out, so it only stands in.
        for cycles in (ACTIVE, _ELAPSED):
            metrics = [m for m in newer or metrics_of(name) if m.endswith(cycles)]
            if found := [counters[m] for m in metrics if m in counters]:
                busy[name] = max(found)
    return busy
