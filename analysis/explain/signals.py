"""The quantities that findings rest on, and how each is put into words."""

from dataclasses import dataclass

from ..derived import formatting
from ..derived.columns import STALL_SHARE, describe


@dataclass(frozen=True)
class Reading:
    value: float
    subject: str = ""  # the unit, stall reason, ceiling or activity that the value is about


# By signal. What the run did not measure has no entry.
Readings = dict[str, Reading]


@dataclass(frozen=True)
class Signal:
    label: str
    unit: str
    phrase: str  # the evidence, with {value} and {subject}


def _busy(label: str, subject: str) -> Signal:
    return Signal(f"{label} busy", "%", f"{subject} {{value}}% busy")


SIGNALS = {
    "dram": _busy("Device memory", "device memory is"),
    "l2": _busy("L2", "L2 is"),
    "l1": _busy("L1 and shared-memory pipe", "the pipe of L1 and shared memory is"),
    "constant": _busy("Constant cache", "the constant cache is"),
    "alu": _busy("ALU pipe", "the ALU pipe is"),
    "fma": _busy("FMA pipe", "the FMA pipe is"),
    "tensor": _busy("Tensor cores", "the tensor cores are"),
    "fp64": _busy("FP64 pipe", "the FP64 pipe is"),
    "xu": _busy("Special-function pipe", "the special-function pipe is"),
    "lsu": _busy("Load/store pipe", "the load/store pipe is"),
    "issue": _busy("Issue slots", "the issue slots are"),
    "sm": _busy("SM", "the SM's busiest part is"),
    "memory": _busy("Memory system", "the memory system's busiest part is"),
    "busiest": Signal("Busiest unit", "%", "the busiest unit ({subject}) is {value}% busy"),
    "global_path": Signal("Busier of L2 and device memory", "%", "{subject} is {value}% busy"),
    "shared": Signal(
        "Cycles spent on shared memory", "%", "shared memory takes {value}% of its pipe's cycles"
    ),
    "wavefronts": Signal(
        "Shared-memory wavefronts over the ideal",
        "×",
        "shared-memory accesses take {value}× the wavefronts that they need",
    ),
    "sectors": Signal(
        "Global sectors over the ideal",
        "×",
        "global accesses touch {value}× the sectors that they need",
    ),
    "past_l1": Signal(
        "L2 traffic over the sectors touched", "%", "L2 moves only {value}% of the bytes touched"
    ),
    "l1_fills": Signal(
        "Link from L2 to L1 busy", "%", "loads keep the link from L2 to L1 {value}% busy"
    ),
    "load_request": Signal("Sectors a load request", "", "a warp's load takes {value} sectors"),
    "store_request": Signal("Sectors a store request", "", "a warp's store takes {value} sectors"),
    "atomics": Signal(
        "Busiest atomic unit of L2",
        "%",
        "the atomic unit of the busiest L2 slice is {value}% active",
    ),
    "mean_atomics": Signal("Mean atomic unit of L2", "%", "the mean slice's is {value}% active"),
    "slice_imbalance": Signal(
        "Imbalance of L2's slices",
        "%",
        "the mean L2 slice is {value}% less active than the busiest",
    ),
    "shared_atomics": Signal(
        "Atomics among shared-memory wavefronts",
        "%",
        "atomics cause {value}% of the shared-memory wavefronts",
    ),
    "atomic_wavefronts": Signal(
        "Wavefronts a shared-memory atomic", "", "a warp's atomic takes {value} wavefronts"
    ),
    "debug": Signal("Debug build", "", "the kernel was compiled in debug mode"),
    "local": Signal(
        "Local-memory instructions", "%", "{value}% of instructions load or store local memory"
    ),
    "local_part": Signal(
        "Local part of local and global accesses",
        "%",
        "local memory takes {value}% of the local and global accesses",
    ),
    "stores": Signal(
        "Global stores among the accesses",
        "%",
        "{value}% of the local and global accesses are global stores",
    ),
    "spill_bytes": Signal("Spills", "B", "the compiler spills {value} B a thread"),
    "registers": Signal("Registers a thread", "", "a thread has {value} registers"),
    "lanes": Signal("Active lanes a warp", "", "{value} of a warp's lanes are active on average"),
    "warps": Signal("Warps a scheduler", "", "a scheduler has {value} warps to choose from"),
    "occupancy": Signal("Achieved occupancy", "%", "achieved occupancy is {value}%"),
    "resident": Signal(
        "Resident blocks an SM", "", "the blocks on an SM are limited to {value} by {subject}"
    ),
    "sms": Signal("SMs that get a block", "%", "{subject}, so {value}% of the SMs get any work"),
    "sm_active": Signal("SMs active", "%", "the mean SM is active for {value}% of the launch"),
    "waves": Signal("Waves of blocks", "", "the grid makes {value} waves of blocks"),
    "dram_rate": Signal("Device memory throughput", "GB/s", "device memory runs at {value} GB/s"),
    "dram_read_mb": Signal("Device memory reads", "MB", "{value} MB are read from device memory"),
    "dram_mb": Signal("Device memory traffic", "MB", "device memory moves {value} MB"),
    "l2_mb": Signal("L2 traffic", "MB", "L2 moves {value} MB"),
    "instructions": Signal(
        "Warp instructions", "million", "warps execute {value} million instructions"
    ),
    "shared_wavefronts": Signal(
        "Shared-memory wavefronts", "million", "shared memory serves {value} million wavefronts"
    ),
    "duration": Signal("Longest launch", "µs", "the longest launch takes {value} µs under ncu"),
    "outside": Signal("Time outside the kernels", "µs", "{subject}"),
    "outside_part": Signal("Part of the time outside the kernels", "%", "{subject}"),
    "top_stall": Signal(
        "Largest stall", "%", "the largest stall ({subject}) takes {value}% of a warp's time"
    ),
    "issuing": Signal(
        "Cycles in which a warp issues", "%", "a warp issues in {value}% of its cycles"
    ),
    "dependent": Signal(
        "Waiting for earlier instructions",
        "%",
        "warps spend {value}% of their time waiting for results (wait and short scoreboard)",
    ),
    "shared_stalls": Signal(
        "Waiting for shared memory",
        "%",
        "warps spend {value}% of their time waiting for shared memory",
    ),
    "memory_stalls": Signal(
        "Waiting for global memory",
        "%",
        "warps spend {value}% of their time waiting for global memory",
    ),
    "limit": Signal("Share of the limit", "%", "it reaches {value}% of the limit set by {subject}"),
    "chain": Signal(
        "Share of a serial limit",
        "%",
        "the problem is serial, and this reaches {value}% of the limit set by {subject}",
    ),
    "activity": Signal(
        "Busiest activity", "%", "the activity {subject} is at work for {value}% of the time"
    ),
    "overlap": Signal(
        "Activities' times over the run's",
        "×",
        "the activities' times add up to {value}× the run's",
    ),
    "traced": Signal(
        "Traced run over the median",
        "×",
        "the traced run took {value}× the median time, so its timeline may mislead",
    ),
}

CEILING_NAMES = {
    "copy": "device memory",
    "read": "reading device memory",
    "buffers": "device memory, judged by its buffers' sizes",
    "l2": "reading from L2",
    "store": "storing to device memory",
    "lookups": "the shared-memory pipe",
    "alu": "the ALU pipe",
    "issue": "instruction issue",
    "fp32": "the FP32 pipe",
    "fp64": "the FP64 pipe",
    **{
        f"tensor-{name.lower()}": f"the tensor cores in {name}"
        for name in ("FP64", "TF32", "FP16", "BF16", "FP8", "INT8")
    },
    "alu-chain": "a chain of dependent instructions",
    "lookup-chain": "a chain of dependent lookups",
    "pcie-up": "PCIe to the GPU",
    "pcie-down": "PCIe from the GPU",
    "pcie-both": "PCIe in both directions",
    "host-copy": "host memory",
    "host-xor": "XOR in host memory",
    "pin": "pinning host memory",
}


def unit_name(unit: str) -> str:
    return SIGNALS[unit].label.removesuffix(" busy")


def stall_name(reason: str) -> str:
    return describe(STALL_SHARE + reason).label.removesuffix(" stall")


def signal(name: str) -> Signal:
    if not name.startswith(STALL_SHARE):
        return SIGNALS[name]
    reason = stall_name(name.removeprefix(STALL_SHARE))
    return Signal(
        f"{reason[0].upper()}{reason[1:]} stall",
        "%",
        f"warps spend {{value}}% of their time in the {reason} stall",
    )


def figure(value: float, unit: str = "") -> str:
    """As `formatting.number`, without digits that only show noise."""
    if unit == "%":
        return "<0.1" if 0 < value < 0.1 else f"{round(value, 1 if value < 10 else 0):g}"
    if unit == "×" and value < 10:
        return f"{value:.2f}"
    return "<0.01" if 0 < value < 0.01 else formatting.number(value)


def evidence(name: str, reading: Reading) -> str:
    about = signal(name)
    return about.phrase.format(value=figure(reading.value, about.unit), subject=reading.subject)
