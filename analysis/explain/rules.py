"""The rules for a profile, in the order of trial. docs/reference/findings.md lists them."""

from .conditions import AtLeast, Below, Known, Leads, Rule, Serial, Unless
from .unit_rules import FULL, IDLE, UNIT_RULES

# Warps that mostly wait for each other are not helped by more of their kind.
_NOT_AT_BARRIERS = Unless(AtLeast("stall_pct_barrier", 50))


def _stall(name: str, title: str, meaning: str, advice: str, signal: str = "") -> Rule:
    """Behind a full unit warps must wait somewhere, so a stall counts only if no unit is full."""
    signal = signal or f"stall_pct_{name}"
    symptom = (AtLeast(signal, 25), Below("busiest", FULL))
    return Rule(name, title, meaning, advice, (signal, "warps"), symptom, (Leads(signal),))


_LAUNCH_RULES = [
    Rule(
        "debug_build",
        "A debug build",
        "nvcc's -G turns off the optimisation of device code, so the counters describe a kernel "
        "that nobody will run.",
        "Build without -G and profile again. -lineinfo gives source lines at no cost.",
        ("debug", "duration", "instructions"),
        symptom=(Known("debug"),),
        covers=("*",),
    ),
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
        ("sms", "sm_active", "chain"),
        symptom=(Below("sms", 80), Below("busiest", FULL)),
        decisive=(Serial(False),),
        covers=("small_grid", "few_warps"),
    ),
    Rule(
        "atomics",
        "Contended atomics",
        "Atomics on one address take turns in one slice of L2, however many SMs send them, and "
        "that slice has about as many as it can serve.",
        "Combine values in registers, within a warp and in shared memory first, and send one "
        "atomic a block, from fewer blocks; or spread them over copies of the counters.",
        ("atomics", "mean_atomics", "memory_stalls"),
        symptom=(AtLeast("atomics", 25),),
        decisive=(Below("busiest", FULL),),
        covers=("long_scoreboard", "lg_throttle", "dependent", "uncoalesced"),
    ),
]

_LATENCY_RULES = [
    Rule(
        "hot_slice",
        "Probably contended atomics",
        "Many warps wait for global memory while nearly all of the GPU is idle, and one slice of "
        "L2 does far more than the others. Atomics on few addresses look like this, but the "
        "profile has no counter of atomics to prove it.",
        "If threads update a few counters in global memory, count in shared memory first and add "
        "once a block. To be sure, profile with --set full and import the raw page or the report.",
        ("slice_imbalance", "memory_stalls", "busiest", "occupancy"),
        symptom=(
            AtLeast("slice_imbalance", 50),
            AtLeast("memory_stalls", 50),
            Below("busiest", 25),
            AtLeast("occupancy", 50),
            Unless(Known("atomics")),
        ),
        covers=("long_scoreboard", "lg_throttle"),
    ),
    Rule(
        "small_grid",
        "Too small a grid",
        "The SMs could hold many more blocks than the grid has, so schedulers lack warps to run "
        "while one waits. Fewer registers or less shared memory would not help.",
        "Launch more blocks: give each thread less work, or run several problems at once.",
        ("waves", "sm_active", "warps", "busiest"),
        symptom=(Below("waves", 0.6), Unless(AtLeast("warps", 6)), Below("busiest", IDLE)),
        decisive=(Serial(False), _NOT_AT_BARRIERS),
        covers=("few_warps",),
    ),
    Rule(
        "few_warps",
        "Too few warps to hide latency",
        "While one warp waits a scheduler runs another, and here it has too few.",
        "Fit more warps on an SM, with fewer registers, less shared memory or more threads; or "
        "give each warp more independent instructions.",
        ("warps", "resident", "busiest"),
        symptom=(Below("warps", 3), Below("busiest", IDLE)),
        decisive=(Serial(False), _NOT_AT_BARRIERS),
    ),
    Rule(
        "lone_warp",
        "One warp's instruction count",
        "Each warp issues about as often as a single warp can, so the length of its own "
        "instruction stream sets the time.",
        "Execute fewer instructions on the critical path, or share them among more lanes or warps.",
        ("issuing", "instructions", "warps"),
        symptom=(AtLeast("issuing", 45), Below("busiest", IDLE)),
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
        symptom=(AtLeast("stall_pct_barrier", 50), Serial(True), Below("busiest", IDLE)),
        covers=("barrier", "few_blocks", "small_grid", "few_warps"),
    ),
    _stall(
        "barrier",
        "Barriers",
        "Warps wait at a barrier for the slowest warp of their block.",
        "Shorten the serial part between barriers or overlap it with the other warps' work, even "
        "out that work, or use smaller blocks so that another block can run meanwhile.",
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

# For profiles that have ncu's summary figures, or a bottleneck that no rule above knows.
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
        "Overlap the waits: load the next data while computing, and interleave independent work. "
        "The largest stall and its lines (sections WarpStateStats, SourceCounters) say where.",
        ("busiest", "top_stall", "occupancy"),
        decisive=(Below("busiest", IDLE),),
    ),
    Rule(
        "balanced",
        "No single bottleneck",
        "The GPU is fairly busy, but no unit is full, and the counters single out no other cause.",
        "Expect small gains from several changes. Start with the busiest unit and the largest "
        "stall.",
        ("busiest", "top_stall", "occupancy"),
        decisive=(AtLeast("busiest", IDLE),),
    ),
    Rule(
        "unknown",
        "Too few counters to tell",
        "The profile lacks the counters that would show the bottleneck.",
        "Profile again with the sections SpeedOfLight, SchedulerStats and WarpStateStats.",
        ("sm", "memory", "dram", "l2", "issue", "top_stall", "occupancy"),
    ),
]

COUNTER_RULES = [*_LAUNCH_RULES, *UNIT_RULES, *_LATENCY_RULES, *LAST_RESORTS]
