"""The typed structured configs that everything under configs/ is checked against."""

from dataclasses import dataclass, field
from typing import Any

from ...analysis.model.page_spec import Figure, LabelSpec, Publication

# Parameter names, each with a value, a list or a range. It stands for every combination.
Product = dict[str, Any]
# Largest values, by parameter or by a product of parameters such as `size*streams`.
Bounds = dict[str, Any]


@dataclass
class Parameter:
    default: Any = "???"
    type: str = "integer"  # or bytes, real; ignored if there are choices
    choices: list[str] = field(default_factory=list)
    minimum: int = 0
    tune: list[Any] = field(default_factory=list)  # the values that `ladder tune` tries


@dataclass
class Cap:
    variants: list[str] = field(default_factory=list)
    up_to: Bounds = field(default_factory=dict)
    without_gpu: bool = False  # applies only where there is no GPU to compare with


@dataclass
class Sweep:
    description: str = ""
    studies: list[str] = field(default_factory=list)
    preset: str | None = None  # take each study's own sweep of this name
    cases: list[Product] = field(default_factory=list)
    exclude: list[Product] = field(default_factory=list)  # what matches one is left out
    profile: list[Product] | None = None  # by default the last few cases
    checks: list[Product] = field(default_factory=list)
    metrics: list[str] = field(default_factory=list)  # for ncu, besides ncu.metrics
    sections: list[str] = field(default_factory=list)
    caps: dict[str, Cap] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)


@dataclass
class Library:
    headers: list[str] = field(default_factory=list)  # what a bundle packs from include/


@dataclass
class Apply:
    """How `ladder apply` maps a file onto the problem."""

    input: str = "???"
    output: str = "???"
    size: str = "size"
    bits: dict[str, str] = field(default_factory=dict)  # a parameter set by an input's length
    fixed: dict[str, str] = field(default_factory=dict)


@dataclass
class Study:
    title: str = ""
    description: str = ""
    parameters: dict[str, Parameter] = field(default_factory=dict)
    # Fixed when compiling: each is the macro LADDER_<NAME>, and each value a build of its own.
    build_parameters: dict[str, Parameter] = field(default_factory=dict)
    inputs: list[str] = field(default_factory=list)  # those that a case may give in hex
    libraries: dict[str, Library] = field(default_factory=dict)  # by the name after -l
    flags: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # a .npy file for an input, by its name
    reference: str | None = None  # the variant whose output is the expected one
    apply: Apply | None = None
    emulate_up_to: Bounds = field(default_factory=dict)
    caps: dict[str, Cap] = field(default_factory=dict)
    checks: list[Product] = field(default_factory=list)
    sweeps: dict[str, Sweep] = field(default_factory=dict)
    headline: list[Product] = field(default_factory=list)
    crossover: str | None = None  # the parameter along which the GPU may overtake the CPU
    contenders: dict[str, list[str]] = field(default_factory=dict)  # by default, all steps
    figures: list[Figure] = field(default_factory=list)
    labels: LabelSpec = field(default_factory=LabelSpec)
    assumes: str = ""  # what its times take for granted, which the page says beside them


@dataclass
class Build:
    arch: str = "???"
    nvcc_flags: list[str] = field(default_factory=list)
    host_flags: list[str] = field(default_factory=list)
    strict: bool = False
    host_compiler: str = ""


@dataclass
class Timing:
    processes: int = 3
    attempts: int = 3
    budget: float = 0.1
    precision: float = 0.01
    min_samples: int = 10
    max_samples: int = 200
    cache: str = "cold"
    smallest_effect: float = 0.02


@dataclass
class Ncu:
    sections: list[str] = field(default_factory=list)
    metrics: list[str] = field(default_factory=list)
    max_cases: int = 4
    replay: str = "kernel"
    clock_control: str = "none"


@dataclass
class Report:
    figures: list[Figure] = field(default_factory=list)


@dataclass
class Config:
    studies: list[str] = field(default_factory=list)
    sanitize: bool = False
    tuned: bool = True
    timeout: float = 120
    energy_seconds: float = 1
    sustained_seconds: float = 3
    require_verified: bool = False
    python: str = ""
    build: Build = field(default_factory=Build)
    timing: Timing = field(default_factory=Timing)
    ncu: Ncu = field(default_factory=Ncu)
    report: Report = field(default_factory=Report)
    sweep: Sweep = field(default_factory=Sweep)
    study: dict[str, Study] = field(default_factory=dict)
    published: dict[str, Publication] = field(default_factory=dict)


# Every file of these groups is composed, each under its own name.
COLLECTIONS = ("study", "published")
EXPERIMENT = "experiment"
GROUPS: dict[str, type] = {
    EXPERIMENT: Config,
    "ncu": Ncu,
    "report": Report,
    "sweep": Sweep,
    "study": Study,
    "published": Publication,
}
