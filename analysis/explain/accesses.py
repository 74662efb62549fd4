"""Signals of how a kernel uses memory: coalescing, bank conflicts, spills and atomics."""

from ..model.run import Launch
from .advice import quoted_slice_imbalance
from .signals import Reading, Readings

SHARED_WAVEFRONTS = "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum"

_ELAPSED = "pct_of_peak_sustained_elapsed"
_SECTORS = "memory_l2_theoretical_sectors_global"  # of all global accesses, hits in L1 included
_SECTOR_BYTES = 32

_Counters = dict[str, float]
_Values = dict[str, float | None]


def access_readings(launch: Launch, counters: _Counters) -> Readings:
    values = _global_memory(counters) | _shared_memory(counters) | _instructions(launch)
    values |= _atomics(launch, counters)
    return {name: Reading(value) for name, value in values.items() if value is not None}


def _ratio(counters: _Counters, metric: str, base: str, scale: float = 1) -> float | None:
    known = metric in counters and counters.get(base)
    return scale * counters[metric] / counters[base] if known else None


def _global_memory(counters: _Counters) -> _Values:
    used = [
        share
        for op in ("ld", "st")
        if (
            share := counters.get(
                f"smsp__sass_average_data_bytes_per_sector_mem_global_op_{op}.pct"
            )
        )
    ]
    sectors = _ratio(counters, _SECTORS, f"{_SECTORS}_ideal")
    return {
        "sectors": sectors or (100 / min(used) if used else None),
        "past_l1": _ratio(counters, "lts__t_bytes.sum", _SECTORS, 100 / _SECTOR_BYTES),
        "l1_fills": counters.get(f"l1tex__m_xbar2l1tex_read_sectors.avg.{_ELAPSED}"),
        "load_request": _sectors_a_request(counters, "ld"),
        "store_request": _sectors_a_request(counters, "st"),
    }


def _sectors_a_request(counters: _Counters, op: str) -> float | None:
    path = f"pipe_lsu_mem_global_op_{op}"
    ratio = _ratio(counters, f"l1tex__t_sectors_{path}.sum", f"l1tex__t_requests_{path}.sum")
    return ratio or counters.get(f"l1tex__average_t_sectors_per_request_{path}.ratio") or None


def _shared_memory(counters: _Counters) -> _Values:
    by_source = "memory_l1_wavefronts_shared"
    wavefronts = _ratio(counters, by_source, f"{by_source}_ideal")
    # The hardware's count also includes lost arbitrations, so it only stands in.
    lost = _ratio(counters, "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum", SHARED_WAVEFRONTS)
    served = counters.get(SHARED_WAVEFRONTS, counters.get(by_source))
    cycles = counters.get("l1tex__cycles_elapsed.sum") or (
        counters.get("gpc__cycles_elapsed.max", 0) * counters.get("launch__sm_count", 0)
    )
    share = 100 * served / cycles if served is not None and cycles else None
    return {
        "wavefronts": wavefronts or (1 / (1 - lost) if lost is not None and lost < 1 else None),
        "shared": counters.get(f"{SHARED_WAVEFRONTS}.{_ELAPSED}", share),
    }


def _atomics(launch: Launch, counters: _Counters) -> _Values:
    mean, most = (
        counters.get(f"lts__d_atomic_input_cycles_active.{rollup}.{_ELAPSED}")
        for rollup in ("avg", "max")
    )
    evenness = _ratio(counters, "lts__cycles_active.avg", "lts__cycles_active.max", 100)
    in_shared = "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_atom.sum"
    return {
        "atomics": 0 if mean == 0 and most is None else most,
        "mean_atomics": mean,
        "slice_imbalance": quoted_slice_imbalance(launch) if evenness is None else 100 - evenness,
        "shared_atomics": _ratio(counters, in_shared, SHARED_WAVEFRONTS, 100),
        "atomic_wavefronts": _ratio(counters, in_shared, "smsp__inst_executed_op_shared_atom.sum"),
    }


def _instructions(launch: Launch) -> _Values:
    def count(*opcodes: str) -> int:
        return sum(launch.opcodes.get(opcode, 0) for opcode in opcodes)

    if not (total := sum(launch.opcodes.values())):
        return {}
    local = count("LDL", "STL")
    accesses = local + count("LDG", "STG", "LD", "ST", "LDGSTS")
    return {
        "local": 100 * local / total,
        "local_part": 100 * local / max(accesses, 1),
        "stores": 100 * count("STG", "ST") / max(accesses, 1),
    }
