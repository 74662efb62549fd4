"""Links a variant's objects into its program, and keeps the outcome."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import cattrs

from ...analysis.model.run import Kernel
from ..config.cases import CaseSpace
from ..config.project import Project
from ..config.schema import Config
from ..config.variant import Variant
from ..hardware.toolchain import Toolchain
from ..planning.plan import GPU, KERNELS, SANITIZED, Plan
from ..studies import flags as nvcc_flags
from ..studies.sources import is_framework, linked_sources
from ..system.files import digest, replacing, write_whole
from .compiler import SANITIZERS, CompileError, Compiler

__all__ = ["BuildResult", "Builder", "CompileError", "linked_for"]


@dataclass(frozen=True)
class BuildResult:
    digest: str
    ok: bool
    log: str
    kernels: list[Kernel]


class Builder(Compiler):
    """Builds one study's variants for one target."""

    @staticmethod
    def for_plan(plan: Plan, target: str, study: str) -> "Builder":
        own = plan.studies[study]
        where = (plan.project, plan.toolchain, plan.build, plan.arch, plan.project.build)
        return Builder(*where, target, study, own.flags, own.libraries, own.build_defaults)

    @staticmethod
    def for_config(
        project: Project,
        toolchain: Toolchain,
        config: Config,
        arch: str,
        folder: Path,
        target: str,
        study: str,
    ) -> "Builder":
        own = config.study[study]
        values = {name: str(each) for name, each in CaseSpace(study, own).build_defaults().items()}
        where = (project, toolchain, config.build, arch, folder)
        return Builder(*where, target, study, own.flags, list(own.libraries), values)

    def _for(self, variant: Variant) -> "Builder":
        return replace(self, build_values={**self.build_values, **variant.build})

    def program(self, variant: Variant) -> Path:
        return self.folder / self.target / self.study / variant.name / "program"

    def outcome(self, variant: Variant) -> BuildResult:
        return cattrs.structure(json.loads(self._outcome_file(variant).read_bytes()), BuildResult)

    def sources(self, variant: Variant) -> list[Path]:
        own = [variant.path] * (self.target != KERNELS or variant.path.suffix == ".cu")
        return [*own, *linked_for(self.project, variant.path, self.target, self.flags)]

    def digest(self, variant: Variant) -> str:
        return digest(
            [self._for(variant).object_digest(each) for each in self.sources(variant)],
            self._link_flags(),
        )

    def build(self, variant: Variant) -> BuildResult:
        """A failure is an outcome like any other: it belongs in the report."""
        wanted, program = self.digest(variant), self.program(variant)
        exists = program.exists() and self._outcome_file(variant).exists()
        if exists and (known := self.outcome(variant)).digest == wanted:
            return known
        try:
            objects = {
                source: self._for(variant).compile(source) for source in self.sources(variant)
            }
            with replacing(program) as partial:
                self._link(list(objects.values()), partial)
            kernels = [
                kernel
                for source, compiled in objects.items()
                if not variant.on_cpu and not is_framework(self.project, source)
                for kernel in self.kernels(compiled)
            ]
            built = BuildResult(wanted, True, "", kernels)
        except CompileError as error:
            program.unlink(missing_ok=True)
            built = BuildResult(wanted, False, str(error), [])
        write_whole(self._outcome_file(variant), json.dumps(asdict(built), indent=1))
        return built

    def _link(self, objects: list[Path], program: Path) -> None:
        if self.target == KERNELS:  # in place of a program, the list of its cubins
            program.write_text("".join(f"{each.name}\n" for each in objects))
        else:
            self._call([*self._driver(), *objects, *self._link_flags(), "-o", program])

    def _outcome_file(self, variant: Variant) -> Path:
        return self.program(variant).with_name("outcome.json")

    def _link_flags(self) -> list[str]:
        flags = [*self.flags, *(f"-l{name}" for name in [*self.libraries, "pthread", "dl"])]
        folders = nvcc_flags.folders("-L", flags, self.project.folder)
        if self.toolchain.libraries:
            folders.append(self.toolchain.libraries / "lib")
        if self.target == GPU and nvcc_flags.links_toolkit_library(flags):
            # nvcc finds these when it links, but the loader may not know of the toolkit.
            folders += self.toolchain.cuda_libraries
        paths = [word for each in folders for word in (f"-L{each}", "-Xlinker", f"-rpath={each}")]
        if self.target == GPU:
            words = nvcc_flags.for_nvcc_linking(flags, self.toolchain.library_flag)
            return [*paths, *self._targeted(words)]
        sanitizers = SANITIZERS * (self.target == SANITIZED)
        return [*sanitizers, *paths, *nvcc_flags.for_gxx_linking(flags)]


def linked_for(project: Project, variant: Path, target: str, flags: Sequence[str]) -> list[Path]:
    linked = linked_sources(project, variant, target not in (GPU, KERNELS), flags)
    if target != KERNELS:
        return linked
    return [path for path in linked if path.suffix == ".cu" and not is_framework(project, path)]
