"""Counters that ncu quotes in its advice. By default its details page has them nowhere else."""

import re

from ..model.run import Launch

_NUMBER = r"(\d+(?:\.\d+)?)"
_STALL = re.compile(rf"spends {_NUMBER} cycles being stalled ([^.]*)")
_PIPE = re.compile(rf"(\w+) is the highest-utilized pipeline \({_NUMBER}%\) based on (\w+) cycles")
_SUB_PIPE = re.compile(r"dominated by its (\w+)")
_EXCESS = re.compile(r"(\d+) excessive (sectors|wavefronts) \(\d+% of the total (\d+) ")
_SM_COUNT = re.compile(r"which is less than the (?:GPU's )?(\d+) multiprocessors")
_WAVES = re.compile(rf"resulting in only {_NUMBER} full waves")
_SLICE = re.compile(rf"L2 Slices have a much higher .*? value is {_NUMBER}% above")

# Words that tell each stall reason in the advice of ncu 2020 to 2026. The first match counts.
_REASONS = {
    "short_scoreboard": "scoreboard dependency on an? MIO",
    "long_scoreboard": "scoreboard dependency on an? L1TEX",
    "lg_throttle": r"local and global|local/global",
    "mio_throttle": "MIO.* queue",
    "tex_throttle": "queue for texture|TEX.* queue",
    "membar": "memory barrier",
    "barrier": "CTA barrier",
    "math_pipe_throttle": "(execution|math) pipe",
    "wait": "fixed latency",
    "no_instruction": "instruction cache miss",
    "not_selected": "micro scheduler",
    "imc_miss": "immediate constant cache",
    "branch_resolving": "branch target",
    "drain": "after EXIT",
    "dispatch_stall": "dispatch stall",
    "sleeping": "sleep state",
}
_PIPES = ("alu", "fma", "fp64", "tensor", "tc")
_TOTALS = {
    "sectors": "memory_l2_theoretical_sectors_global",
    "wavefronts": "memory_l1_wavefronts_shared",
}


def quoted_counters(launch: Launch) -> dict[str, float]:
    """Under the names of the metrics that they are, rounded as in the text."""
    counters = {}
    for message in (rule.message for rule in launch.rules):
        if stall := _STALL.search(message):
            fitting = [name for name, words in _REASONS.items() if re.search(words, stall[2])]
            for reason in fitting[:1]:
                metric = f"smsp__average_warps_issue_stalled_{reason}_per_issue_active.ratio"
                counters[metric] = float(stall[1])
        if busiest := _PIPE.search(message):
            # On some GPUs, tensor and FP64 instructions go through one pipe, named "Shared".
            pipe = (_SUB_PIPE.search(message) or busiest)[1].lower()
            if pipe in _PIPES:
                metric = f"sm__pipe_{pipe}_cycles_active.avg.pct_of_peak_sustained_{busiest[3]}"
                counters[metric] = float(busiest[2])
        if excess := _EXCESS.search(message):
            counters[_TOTALS[excess[2]]] = int(excess[3])
            counters[f"{_TOTALS[excess[2]]}_ideal"] = int(excess[3]) - int(excess[1])
        if count := _SM_COUNT.search(message):
            counters["launch__sm_count"] = int(count[1])
        if waves := _WAVES.search(message):
            counters["launch__waves_per_multiprocessor"] = float(waves[1])
    return counters


def quoted_slice_imbalance(launch: Launch) -> float | None:
    """In percent. ncu words it as a lead over the mean, but computes 1 - mean / maximum."""
    found = (_SLICE.search(rule.message) for rule in launch.rules)
    return next((float(each[1]) for each in found if each), None)


def is_debug_build(launch: Launch) -> bool:
    return any("compiled in debug mode" in rule.message for rule in launch.rules)
