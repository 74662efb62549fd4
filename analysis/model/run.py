"""The format of a run: a folder with one self-contained JSON file for each study."""

import gzip
import io
import json
import tarfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cattrs
from cattrs.preconf.json import make_converter

from . import run_limits as limits
from .page_spec import Figure, PageSpec
from .run_limits import UnreadableRun as UnreadableRun

# A new field with a default needs no new number. Anything else does, and a migration in `decode`.
FORMAT = 1

_CONVERTER = make_converter(omit_if_default=True)
_SUFFIXES = (".json", ".json.gz")
# NVML's reasons that mean a lowered clock: power cap, hardware slowdown, heat, power brake.
_THROTTLING = 0x4 | 0x8 | 0x20 | 0x40 | 0x80


@dataclass(frozen=True)
class Gpu:
    name: str
    arch: str
    multiprocessors: int
    memory_bytes: int
    l2_bytes: int
    sm_mhz: int
    memory_mhz: int
    driver: str
    power_limit_w: float | None


@dataclass(frozen=True)
class Machine:
    name: str
    cpu: str
    cores: int
    card: Gpu | None


@dataclass(frozen=True)
class Provenance:
    date: str
    commit: str
    method: int
    nvcc: str | None
    gxx: str
    ncu: str | None
    arch: str
    flags: list[str]
    overrides: list[str]
    config: dict[str, Any]
    cpu_mhz: float | None = None
    drives_display: bool = False


@dataclass(frozen=True)
class Sweep:
    name: str
    description: str
    products: list[list[str]]
    figures: list[Figure]


@dataclass(frozen=True)
class Kernel:
    """As compiled. `opcodes` counts instructions in the SASS, not their executions."""

    symbol: str
    name: str
    registers: int
    spill_bytes: int
    stack_bytes: int
    shared_bytes: int
    opcodes: dict[str, int]


@dataclass(frozen=True)
class Sanitized:
    status: str
    cases: int
    log: str


@dataclass(frozen=True)
class Variant:
    name: str
    role: str  # step, baseline or experiment
    runs_on: str  # gpu, cpu or emulation
    title: str
    description: str
    parent: str | None
    file: str
    source: str
    fingerprint: str
    kernels: list[Kernel]
    sanitizers: dict[str, Sanitized]
    uses: list[str] = field(default_factory=list)  # its other files, in StudyRun.sources
    build: dict[str, str] = field(default_factory=dict)  # the build parameters that it reads
    libraries: dict[str, str] = field(default_factory=dict)  # versions, if it has Python in it

    @property
    def stem(self) -> str:
        """A build with other than the default values is named `stem@parameter=value`."""
        return self.name.partition("@")[0]


@dataclass(frozen=True)
class Timing:
    """The samples of one process, and NVML's readings while they were taken."""

    at: str
    samples_ms: list[float]
    converged: bool
    clock: str  # events or wall
    cache: str  # cold or warm
    sm_mhz: list[int]
    throttle_reasons: list[int]
    other_processes: int | None
    attempts: int = 1  # more if throttling or another process disturbed the earlier ones
    host_pace_ms: float | None = None  # a fixed job, on the threads that a CPU variant used
    host_time: bool = False  # the kernel that held the stream gave up, so samples hold host time
    launch_ms: float | None = None  # what a call of `run` takes on the host

    @property
    def throttled(self) -> bool:
        return any(reason & _THROTTLING for reason in self.throttle_reasons)

    @property
    def disturbed(self) -> bool:
        return self.throttled or bool(self.other_processes)


@dataclass(frozen=True)
class RuleResult:
    rule: str
    title: str
    message: str
    speedup_pct: float | None


@dataclass(frozen=True)
class SourceLine:
    file: str
    line: int
    text: str
    samples: dict[str, int]  # by stall reason


@dataclass(frozen=True)
class Launch:
    """As profiled. Counters have ncu's names and base units."""

    symbol: str
    name: str
    counters: dict[str, float]
    opcodes: dict[str, int]
    rules: list[RuleResult]
    lines: list[SourceLine]
    helper: bool = False  # in an imported file, a kernel that only sets up or checks the others


@dataclass(frozen=True)
class Profile:
    status: str
    reason: str = ""
    replay: str = "kernel"
    launches: list[Launch] = field(default_factory=list)
    command: str = ""  # a shell line that profiles this case again, from the project's folder
    report: str = ""  # the .ncu-rep, from that folder; only the measuring machine has it


@dataclass(frozen=True)
class Energy:
    watts: float
    seconds: float
    runs: int


@dataclass(frozen=True)
class Sustained:
    """Calls back to back, once steady work has brought the GPU to its power cap."""

    runs: int
    seconds: float
    watts: float | None = None


@dataclass(frozen=True)
class Span:
    activity: str
    ms: tuple[float, float]
    thread: int | None = None  # None for work on the GPU


@dataclass(frozen=True)
class Result:
    variant: str
    case: str
    timed: bool  # false for a check, which is only verified
    status: str  # ok, failed, skipped or unverified
    reason: str = ""
    log: str = ""
    passed_itself: bool = False  # failed only because the variant is wrong in another case
    work: float | None = None
    unit: str | None = None
    demands: dict[str, float] = field(default_factory=dict)
    timings: list[Timing] = field(default_factory=list)
    profile: Profile | None = None
    energy: Energy | None = None
    timeline: list[Span] = field(default_factory=list)
    error_share: float | None = None  # the worst error over its tolerance
    sustained: Sustained | None = None
    commit: str = ""  # at which it was measured, if that is not the run's
    varied: bool | None = None  # whether any input changed between calls
    buffer_bytes: int | None = None  # of all inputs and outputs

    @property
    def failed_itself(self) -> bool:
        return self.status == "failed" and not self.passed_itself

    @property
    def launches(self) -> list[Launch]:
        """Empty if it has no counters."""
        return self.profile.launches if self.profile else []


@dataclass(frozen=True)
class StudyRun:
    format: int
    study: str
    machine: Machine
    provenance: Provenance
    outline: PageSpec
    sweeps: list[Sweep]
    variants: list[Variant]
    ceilings: list[Result]
    results: list[Result]
    notes: list[str]
    sources: dict[str, str] = field(default_factory=dict)  # the text of each file in Variant.uses

    @property
    def libraries(self) -> dict[str, str]:
        """The versions of Python and its packages, if any variant used them."""
        return {name: version for v in self.variants for name, version in v.libraries.items()}


def encode(run: StudyRun) -> str:
    return _CONVERTER.dumps(run, separators=(",", ":"))


def decode(content: bytes, name: str) -> StudyRun:
    try:
        if name.endswith(".gz"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.MAX_STUDY_BYTES + 1)
        limits.refuse_size(len(content), name)
        plain = json.loads(content)
        # Only these parts hold values of any type.
        limits.refuse_depth([plain.get(key) for key in ("provenance", "outline", "sweeps")])
        if plain["format"] > FORMAT:
            raise UnreadableRun(
                f"{name}: this run has format {plain['format']}, and this version reads up to "
                f"{FORMAT}. Upgrade Kernel Ladder."
            )
        run = _CONVERTER.structure(plain, StudyRun)
    except RecursionError:
        raise UnreadableRun(
            f"{name}: it nests deeper than {limits.MAX_DEPTH} levels. Fetch or measure it again."
        ) from None
    except (
        AttributeError,
        OSError,
        EOFError,
        zlib.error,
        ValueError,
        KeyError,
        TypeError,
        cattrs.BaseValidationError,
    ):
        raise UnreadableRun(f"{name}: damaged, or not a run. Fetch or measure it again.") from None
    rows = [(result.variant, result.case) for result in run.results]
    known = {variant.name for variant in run.variants}
    if len(set(rows)) < len(rows) or any(variant not in known for variant, _ in rows):
        raise UnreadableRun(f"{name}: a row is repeated or has no variant. Measure it again.")
    limits.refuse_paths(name, study=[run.study], machine=[run.machine.name])
    limits.refuse_climbing(name, variant=known, sweep=[each.name for each in run.sweeps])
    return run


def read_study(path: Path) -> StudyRun:
    limits.refuse_size(path.stat().st_size, path)
    return decode(path.read_bytes(), str(path))


def read_run(path: Path) -> list[StudyRun]:
    """From a run's folder, a folder of runs, one study's file, or the archive of a bundle."""
    if path.is_dir():
        files = [each for each in path.glob("*") if each.name != "plan.json"]
        if not any(each.name.endswith(_SUFFIXES) for each in files):
            files = list(path.glob("*/*"))
        runs = [read_study(each) for each in sorted(files) if _is_study(each.name)]
    elif not path.exists():
        raise UnreadableRun(f"{path}: there is no such run. Name a folder such as results/run.")
    else:
        runs = [read_study(path)] if _is_study(path.name) else _read_archive(path)
    if not runs:
        raise UnreadableRun(f"{path}: this holds no run. Name a folder such as results/run.")
    return runs


def _is_study(name: str) -> bool:
    return name.endswith(_SUFFIXES) and not Path(name).name.startswith(".")


def _read_archive(path: Path) -> list[StudyRun]:
    try:
        with tarfile.open(path) as archive:
            runs = []
            for entry in archive:
                if entry.offset_data + entry.size > limits.MAX_ARCHIVE_BYTES:
                    raise UnreadableRun(
                        f"{path}: it unpacks to over {limits.MAX_ARCHIVE_BYTES >> 30} GiB. "
                        "If you trust it, unpack it, and name the run's folder."
                    )
                if entry.isfile() and _is_study(entry.name):
                    limits.refuse_size(entry.size, name := f"{path}: {entry.name}")
                    if content := archive.extractfile(entry):
                        runs.append(decode(content.read(), name))
            return runs
    except (tarfile.TarError, EOFError, OSError, zlib.error):
        raise UnreadableRun(f"{path}: damaged, or not a run's archive. Fetch it again.") from None
