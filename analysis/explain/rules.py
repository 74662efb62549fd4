"""The rules for a profile, in the order in which they are tried. docs/findings.md lists them."""

from .conditions import AtLeast, Below, Leads, Rule, Serial
from .unit_rules import FULL, UNIT_RULES

# Where ncu, too, starts to blame latency.
_IDLE = 60


def _stall(name: str, title: str, meaning: str, advice: str, signal: str = "") -> Rule:
    """Behind a full unit warps must wait somewhere, so a stall counts only if no unit is full."""
    signal = signal or f"stall_pct_{name}"
    symptom = (AtLeast(signal, 25), Below("busiest", FULL))
    return Rule(name, title, meaning, advice, (signal, "warps"), symptom, (Leads(signal),))


_LAUNCH_RULES = [
    Rule(
        "outside",
        "Time outside the kernels",
        "Most of the run goes to copies, host code or gaps between launches, which no counter "
        "sees.",
        "Mark the copies and the host's work for a timeline. Overlap them with the kernels, or "
        "launch less often.",
        ("outside",),
        symptom=(AtLeast("outside_part", 50), AtLeast("outside", 20)),
    ),
    Rule(
        "too_short",
        "Too short to measure",
        "Starting and draining the kernel take much of its time, so its counters say little about "
        "its code.",
        "Profile a larger case. If this size is the one that matters, batch the work, fuse kernels "
        "or launch them as a graph.",
        ("duration",),
        symptom=(Below("duration", 10),),
        covers=("*",),
    ),
    Rule(
        "few_blocks",
        "Too few blocks",
        "A block runs on one SM, and there are fewer blocks than SMs, so part of the GPU is idle.",
        "Split the work into more, smaller blocks, or run several problems at once. If the work is "
        "serial by nature, only a shorter critical path helps.",
        ("sms", "chain"),
        symptom=(Below("sms", 80), Below("busiest", FULL)),
        decisive=(Serial(False),),
        covers=("few_warps",),
    ),
]

_LATENCY_RULES = [
    Rule(
        "few_warps",
        "Too few warps to hide latency",
        "While one warp waits a scheduler runs another, and here it has too few.",
        "Fit more warps on an SM, with fewer registers, less shared memory or more threads; or "
        "give each warp more independent instructions.",
        ("warps", "resident", "busiest"),
        symptom=(Below("warps", 4), Below("busiest", _IDLE)),
        decisive=(Serial(False),),
    ),
    Rule(
        "lone_warp",
        "One warp's instruction count",
        "Each warp issues about as often as a single warp can, so the length of its own "
        "instruction stream sets the time.",
        "Execute fewer instructions on the critical path, or share them among more lanes or warps.",
        ("issuing", "instructions", "warps"),
        symptom=(AtLeast("issuing", 45), Below("busiest", _IDLE)),
        covers=("dependent",),
    ),
    Rule(
        "serial_warp",
        "The serial warp",
        "The problem is serial, so most warps wait at a barrier for the one that works on its "
        "chain. That warp sets the time, and the barrier does not.",
        "Shorten that warp's path: keep its chain in registers, and give all other work to the "
        "warps that wait. Its lines are those that stall for another reason than the barrier.",
        ("stall_pct_barrier", "chain"),
        symptom=(AtLeast("stall_pct_barrier", 50), Serial(True), Below("busiest", _IDLE)),
        covers=("barrier", "few_blocks", "few_warps"),
    ),
    _stall(
        "barrier",
        "Barriers",
        "Warps wait at a barrier for the slowest warp of their block.",
        "Even out the work between barriers or shorten its serial part, synchronise less often, or "
        "use smaller blocks so that another block can run meanwhile.",
    ),
    Rule(
        "partial_stores",
        "Stores of partial sectors",
        "The kernel hardly loads, so its warps wait for their stores. Each fills only a part of a "
        "sector, and L2 must read the rest from device memory if the sector leaves it unfinished.",
        "Let neighbouring lanes store neighbouring addresses, as by collecting the output in "
        "shared memory.",
        ("stores", "sectors", "stall_pct_long_scoreboard", "dram_mb"),
        symptom=(
            AtLeast("stores", 90),
            AtLeast("sectors", 1.5),
            AtLeast("stall_pct_long_scoreboard", 50),
        ),
        covers=("long_scoreboard", "uncoalesced"),
    ),
    _stall(
        "long_scoreboard",
        "Memory latency",
        "Warps wait for global loads, and too few are in flight to keep the memory system busy.",
        "Have more loads in flight: issue them early, several a thread and wider, or prefetch to "
        "shared memory.",
    ),
    _stall(
        "dependent",
        "Dependent instructions",
        "Each instruction needs the result of one just before it, so their latencies add up.",
        "Interleave independent chains in each thread, shorten the chain, or run more warps.",
        signal="dependent",
    ),
    _stall(
        "mio_throttle",
        "MIO throttle",
        "Shared-memory, shuffle and special-function instructions come in bursts that fill their "
        "queue.",
        "Make fewer and wider shared-memory accesses, and spread them among the arithmetic.",
    ),
    _stall(
        "no_instruction",
        "Instruction cache",
        "Warps wait for their next instruction to be fetched.",
        "Make the hot loop smaller by unrolling and inlining less, and jump less.",
    ),
]

# For profiles that have ncu's summary figures, or a limit that no rule above knows.
LAST_RESORTS = [
    Rule(
        "sm",
        "A unit of the SM",
        "Some pipe of the SM is full, and these counters do not say which.",
        "Read the breakdown of SM throughput in Nsight Compute, from a profile with the sections "
        "SpeedOfLight and ComputeWorkloadAnalysis.",
        ("sm", "memory"),
        decisive=(AtLeast("sm", FULL), Leads("sm")),
    ),
    Rule(
        "memory",
        "A part of the memory system",
        "Some part of the memory system is full, and these counters do not say which.",
        "Read the breakdown of memory throughput in Nsight Compute, from a profile with the "
        "sections SpeedOfLight and MemoryWorkloadAnalysis.",
        ("memory", "dram", "l2"),
        decisive=(AtLeast("memory", FULL),),
    ),
    Rule(
        "memory_side",
        "Memory rather than compute",
        "The SMs are mostly idle while the memory system works, though no part of it is full.",
        "Check that accesses are coalesced and that enough loads are in flight, and reuse data "
        "inside the SM.",
        ("busiest", "sm", "top_stall"),
        decisive=(AtLeast("memory", 50), Below("sm", 25)),
    ),
    Rule(
        "latency",
        "Latency",
        "No unit is near its peak, so warps spend their time waiting.",
        "Start from the largest stall and the lines where it occurs. The sections WarpStateStats "
        "and SourceCounters collect them.",
        ("busiest", "top_stall", "occupancy"),
        decisive=(Below("busiest", _IDLE),),
    ),
    Rule(
        "balanced",
        "No single limit",
        "The GPU is fairly busy, but no unit is full, and the counters single out no other cause.",
        "Expect small gains from several changes. Start with the busiest unit and the largest "
        "stall.",
        ("busiest", "top_stall", "occupancy"),
        decisive=(AtLeast("busiest", _IDLE),),
    ),
    Rule(
        "unknown",
        "Too few counters to tell",
        "The profile lacks the counters that would show the limit.",
        "Profile again with the sections SpeedOfLight, SchedulerStats and WarpStateStats.",
        ("sm", "memory", "dram", "l2", "issue", "top_stall", "occupancy"),
    ),
]

COUNTER_RULES = [*_LAUNCH_RULES, *UNIT_RULES, *_LATENCY_RULES, *LAST_RESORTS]
