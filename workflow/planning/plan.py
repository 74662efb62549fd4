"""All that a run will do, resolved once and kept in a plain file that every job reads."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from cattrs.preconf.json import make_converter

from ...analysis.model.page_spec import PageSpec
from ...analysis.model.run import Machine, Sweep
from ..config.project import Project
from ..config.schema import Build, Ncu, Timing
from ..config.variant import Variant
from ..hardware.toolchain import Toolchain
from ..python.sources import is_python
from ..system.files import digest, write_whole

GPU, HOST, SANITIZED = "gpu", "host", "sanitized"
KERNELS = "kernels"  # only the device's code, which takes a third of the time of a whole program

_CONVERTER = make_converter(unstruct_collection_overrides={set: sorted})


@dataclass(frozen=True)
class VariantPlan:
    study: str
    source: Variant
    fingerprint: str
    capped: dict[str, str]  # cases that it does not run: why, or "" if no product asks it to
    untimed: set[str]  # checks of its own, which are cases for other variants
    profile: list[str]  # in order of preference
    build: dict[str, str]  # the build parameters that it reads, defaults included
    libraries: dict[str, str] = field(default_factory=dict)  # versions, if it has Python in it

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def store_key(self) -> str:
        """Another version of a library measures again, though the code is the same."""
        return digest(self.fingerprint, self.libraries) if self.libraries else self.fingerprint


@dataclass(frozen=True)
class StudyPlan:
    name: str
    outline: PageSpec
    flags: list[str]
    libraries: list[str]
    build_defaults: dict[str, str]
    variants: list[VariantPlan]
    sweeps: list[Sweep]
    cases: list[str]  # verified and timed
    checks: list[str]  # verified only
    sanitizer_cases: list[str]
    small: set[str]  # what emulation can verify
    config: dict[str, Any]
    files: dict[str, str] = field(default_factory=dict)
    reference: str | None = None

    def variant(self, name: str) -> VariantPlan:
        return next(each for each in self.variants if each.name == name)

    def cases_for(self, variant: VariantPlan, cases: list[str]) -> list[str]:
        return [case for case in cases if case not in variant.capped]

    def timed_for(self, variant: VariantPlan) -> list[str]:
        return [case for case in self.cases_for(variant, self.cases) if case not in variant.untimed]


@dataclass(frozen=True)
class Plan:
    project: Project
    machine: Machine
    card_id: str | None
    toolchain: Toolchain
    commit: str
    overrides: list[str]
    build: Build
    timing: Timing
    ncu: Ncu
    sanitize: bool
    timeout: float
    energy_seconds: float
    studies: dict[str, StudyPlan]  # with the ceilings, where there is a GPU
    reported: list[str]
    sustained_seconds: float = 0
    require_verified: bool = False
    python: str = ""

    @property
    def has_gpu(self) -> bool:
        return self.machine.card is not None

    @property
    def arch(self) -> str:
        return self.machine.card.arch if self.machine.card else self.build.arch

    @cached_property
    def conditions(self) -> str:
        """Results are reused only where this is the same."""
        tools = [tool and tool.version for tool in (self.toolchain.gxx, self.toolchain.nvcc)]
        # Stored results are filed under a hash of the released class name.
        machine = repr(self.machine).replace("card=Gpu(", "card=Card(")
        return f"{self.machine.name}-{digest(machine, self.card_id, tools)[:8]}"

    @property
    def run_target(self) -> str:
        return GPU if self.has_gpu else HOST

    def targets(self, variant: VariantPlan) -> list[str]:
        """Without a GPU, nvcc still gives a kernel's real registers, spills and SASS."""
        if variant.source.command:
            return []
        if self.has_gpu or variant.source.on_cpu or not self.toolchain.nvcc:
            return [self.run_target]
        if is_python(variant.source.path):
            return [self.run_target]
        return [KERNELS, HOST]

    def is_emulated(self, variant: VariantPlan) -> bool:
        return not (self.has_gpu or variant.source.on_cpu or variant.source.command)

    def digest(self) -> str:
        return digest(_CONVERTER.unstructure(self))

    def save(self) -> None:
        write_whole(self.project.results / "plan.json", _CONVERTER.dumps(self))

    @staticmethod
    def load(folder: Path) -> "Plan":
        return _CONVERTER.loads((Project(folder).results / "plan.json").read_bytes(), Plan)
