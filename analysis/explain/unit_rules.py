"""Rules for a kernel that keeps some unit of the GPU busy, in the order of trial."""

from .conditions import AtLeast, Below, Either, Leads, Rule, Unless

# Device memory peaks near 90% and the issue slots little above 80%, so a unit is full from here on.
FULL = 75
# Where ncu, too, starts to blame latency.
IDLE = 60
# A warp that accesses 16 bytes a lane, the widest access of most GPUs, needs 16 sectors, or 17.
_TOO_MANY_SECTORS = 18
# L1 serves most of the sectors that are touched, so their excess costs nothing beyond it.
_CACHED = Below("past_l1", 25)
_UNCOALESCED = ("uncoalesced_stores", "uncoalesced_loads")


def full_unit(
    name: str, title: str, meaning: str, advice: str, *more: str, covers: tuple[str, ...] = ()
) -> Rule:
    return Rule(
        name, title, meaning, advice, (name, *more), (AtLeast(name, FULL),), (Leads(name),), covers
    )


def _scattered(access: str, verb: str) -> Rule:
    """For profiles that count sectors and requests, and not how many sectors were needed."""
    signal, other = f"{access}_request", "load_request" if access == "store" else "store_request"
    return Rule(
        f"uncoalesced_{access}s",
        f"Uncoalesced {access}s",
        f"A warp's {access} takes more sectors than even the widest access needs, so neighbouring "
        f"lanes {verb} addresses that lie apart.",
        f"Let neighbouring lanes {verb} neighbouring addresses: change the layout or the mapping "
        "of threads, or transpose through shared memory.",
        (signal, other, "sm", "dram_mb", "dram_rate"),
        symptom=(
            AtLeast(signal, _TOO_MANY_SECTORS),
            Unless(Below("sectors", 1.5)),
            Unless(AtLeast("sm", IDLE)),
        ),
        decisive=(Unless(Below("busiest", IDLE)),),
    )


UNIT_RULES = [
    full_unit(
        "dram",
        "Device memory",
        "Data arrives about as fast as the GPU's memory can deliver it.",
        "Move fewer bytes: fuse passes over the data, reuse it from shared memory or registers, or "
        "use narrower types. If only the payload moves, the kernel is finished.",
        *("dram_rate", "dram_mb"),
        covers=("l2", "lg_throttle"),
    ),
    full_unit(
        "constant",
        "Constant-memory serialisation",
        "Constant memory serves one address at a time, so a warp whose lanes read different "
        "addresses repeats the load for each.",
        "Keep constant memory for values that all lanes read together. Copy tables that are "
        "indexed by data to shared memory.",
        "stall_pct_mio_throttle",
    ),
    Rule(
        "lanes",
        "Few active lanes",
        "An instruction costs the same however few of the warp's lanes run it, and here many are "
        "switched off, by divergent branches or by a small block.",
        "Give neighbouring threads the same path and the same trip count, replace short branches "
        "by arithmetic, and make the block a whole number of warps.",
        ("lanes", "issue"),
        symptom=(Below("lanes", 20),),
        decisive=(AtLeast("issue", 40), AtLeast("sm", 60)),
    ),
    full_unit(
        "tensor",
        "Tensor cores",
        "The tensor cores are at work most of the time, so matrix arithmetic sets the pace.",
        "Only less work helps: a narrower number format, sparsity, or less padding of the tiles.",
        "issue",
    ),
    full_unit(
        "fp64",
        "FP64 pipe",
        "Double-precision arithmetic fills its pipe, which is narrow on most GPUs.",
        "Use single precision where it suffices, and look for literals and calls that promote a "
        "float to a double.",
        "issue",
    ),
    full_unit(
        "xu",
        "Special-function pipe",
        "Transcendental functions, conversions and bit counts fill their narrow pipe.",
        "Hoist or tabulate them, and avoid division by a variable and conversions in the inner "
        "loop.",
        "issue",
    ),
    full_unit(
        "alu",
        "ALU pipe",
        "Logic, shifts, comparisons and integer additions fill their pipe, which takes a warp's "
        "instruction only every other cycle on most GPUs.",
        "Execute fewer of them: merge logic into three-input operations, permute bytes instead of "
        "shifting and masking, look results up, or move work to the FMA pipe as multiply-adds.",
        *("issue", "fma", "stall_pct_math_pipe_throttle"),
    ),
    full_unit(
        "fma",
        "FMA pipe",
        "Floating-point arithmetic and integer multiplications fill their pipe.",
        "If that arithmetic is the problem's own, only tensor cores or a cheaper algorithm go "
        "further. If it computes addresses, hoist it out of the loop.",
        *("issue", "alu"),
    ),
    full_unit(
        "issue",
        "Issue slots",
        "A scheduler issues one instruction a cycle, and has few cycles to spare. The number of "
        "instructions sets the time, whatever their kind.",
        "Execute fewer instructions: simplify addressing, unroll, load wider, and spread set-up "
        "over more work in each thread. The instruction mix shows where they go.",
        *("instructions", "alu", "fma", "l1"),
    ),
    Rule(
        "shared_atomics",
        "Contended atomics in shared memory",
        "Lanes of a warp update the same word or bank of shared memory, and take turns.",
        "Combine equal addresses within a thread or a warp first, or keep a copy of the counters "
        "for each lane.",
        ("atomic_wavefronts", "shared_atomics", "l1"),
        symptom=(
            AtLeast("atomic_wavefronts", 2),
            AtLeast("shared_atomics", 50),
            AtLeast("shared", 25),
        ),
        decisive=(AtLeast("l1", IDLE), Leads("l1")),
        covers=("bank_conflicts", "shared", "l1", "lsu", "mio_throttle"),
    ),
    Rule(
        "bank_conflicts",
        "Bank conflicts",
        "Lanes of a warp want different words from one bank of shared memory, so the access is "
        "repeated (a wavefront each time), and the repeats take up the pipe.",
        "Pad or swizzle the array so that a warp's lanes fall in different banks. For random "
        "indices, keep a copy of the table in each bank, or make fewer lookups.",
        ("wavefronts", "shared_wavefronts", "l1"),
        symptom=(AtLeast("wavefronts", 1.5), Unless(Below("shared", 25))),
        decisive=(
            Unless(Below("shared", 50)),
            AtLeast("l1", IDLE),
            Leads("l1"),
            # Short of a full pipe, they lead only if they are what warps wait for.
            Either(AtLeast("l1", FULL), AtLeast("shared_stalls", 30)),
        ),
        covers=("shared", "l1", "lsu", "mio_throttle"),
    ),
    Rule(
        "shared",
        "Shared-memory pipe",
        "Shared memory serves one wavefront a cycle, and has few cycles to spare. The number of "
        "accesses sets the time.",
        "Make fewer accesses: keep reused values in registers, load wider, or compute some values "
        "in a pipe that has time to spare.",
        ("l1", "shared_wavefronts", "shared"),
        symptom=(AtLeast("l1", FULL), AtLeast("shared", 50)),
        decisive=(Leads("l1"),),
        covers=("l1", "lsu"),
    ),
    Rule(
        "spills",
        "Register spills",
        "Values that do not fit in registers, and arrays that are indexed at run time, live in "
        "local memory, which is as slow as global memory.",
        "Keep fewer values alive, unroll so that array indices are constants, or allow more "
        "registers through a smaller block or looser launch bounds.",
        ("local", "local_part", "spill_bytes", "registers"),
        symptom=(AtLeast("local", 2),),
        decisive=(AtLeast("local_part", 50),),
    ),
    Rule(
        "uncoalesced_in_l1",
        "Uncoalesced access within L1",
        "The lanes of a warp touch many cache lines. The data is cached, but the cache serves "
        "them a line at a time.",
        "Let neighbouring lanes access neighbouring addresses: swap the mapping of threads, or "
        "stage a tile in shared memory.",
        ("sectors", "l1", "load_request", "global_path"),
        symptom=(
            AtLeast("sectors", 3),
            AtLeast("l1", FULL),
            Either(Below("global_path", 40), _CACHED),
            Unless(AtLeast("shared", 50)),
        ),
        decisive=(Leads("l1"),),
        covers=("l1", "lsu", "lg_throttle", *_UNCOALESCED),
    ),
    Rule(
        "partial_stores",
        "Stores of partial sectors",
        "Hardly a load goes beyond L1, so warps wait for their stores. Each fills only a part of a "
        "sector, and L2 must read the rest from device memory if the sector leaves it unfinished.",
        "Let neighbouring lanes store neighbouring addresses, as by collecting the output in "
        "shared memory.",
        ("memory_stalls", "store_request", "l1_fills", "dram_read_mb", "sectors"),
        symptom=(
            Either(AtLeast("stores", 90), Below("l1_fills", 1)),
            AtLeast("sectors", 1.5),
            AtLeast("memory_stalls", 50),
            AtLeast("global_path", 20),
            Below("busiest", IDLE),
        ),
        covers=("long_scoreboard", "lg_throttle", "uncoalesced", *_UNCOALESCED),
    ),
    Rule(
        "lg_throttle",
        "LG throttle",
        "Warps issue global loads and stores faster than the memory system takes them, so the "
        "queue in front of it is full.",
        "Make fewer and wider global accesses: keep intermediate values in registers, and load "
        "what is reused once, into registers or shared memory.",
        ("stall_pct_lg_throttle", "global_path", "l1"),
        symptom=(AtLeast("stall_pct_lg_throttle", 20),),
        decisive=(Below("stall_pct_long_scoreboard", 50),),
        covers=("l1", "lsu", "mio_throttle"),
    ),
    Rule(
        "uncoalesced",
        "Uncoalesced access",
        "Global memory is read and written in whole sectors, and the lanes of a warp use only a "
        "part of each one that they touch.",
        "Let neighbouring lanes access neighbouring addresses: change the layout or the mapping of "
        "threads, or transpose through shared memory.",
        ("sectors", "global_path", "load_request", "store_request"),
        symptom=(AtLeast("sectors", 1.5), AtLeast("global_path", 40), Unless(_CACHED)),
        decisive=(AtLeast("global_path", IDLE),),
        covers=_UNCOALESCED,
    ),
    _scattered("store", "write"),
    _scattered("load", "read"),
    full_unit(
        "l2",
        "L2 throughput",
        "The cache that all SMs share, or the way to it, is full of requests.",
        "Reuse data inside the SM, from shared memory or registers. Every global store reaches L2, "
        "so store each result once.",
        *("l2_mb", "dram_mb"),
    ),
    full_unit(
        "l1",
        "L1 pipe",
        "Accesses fill the data pipe that the L1 cache and shared memory have in common.",
        "Keep reused values in registers, load wider, and let a warp's access touch few cache "
        "lines.",
        *("sectors", "shared"),
        covers=("lsu",),
    ),
    full_unit(
        "lsu",
        "Load/store pipe",
        "There are too many memory instructions, however little each one moves.",
        "Load and store wider, and keep reused values in registers.",
        *("l1", "shared", "stall_pct_mio_throttle"),
    ),
]
