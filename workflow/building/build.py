"""Links a variant's objects into its program, and keeps the outcome."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..config.cases import CaseSpace
from ..config.project import Project
from ..config.schema import Config, Study
from ..config.variant import Variant
from ..hardware.toolchain import Toolchain
from ..planning.plan import GPU, KERNELS, SANITIZED, Plan, VariantPlan
from ..studies import flags as nvcc_flags
from ..studies.includes import framework_files, included_files, is_framework, is_outside
from ..studies.requirements import unmet_requirement
from ..studies.sources import harness_sources, linked_sources, mentioned
from ..system.files import digest, replacing, write_whole
from . import edits
from .artifacts import checksums, locked
from .compiler import SANITIZERS, CompileError, Compiler
from .faults import BuildFault
from .outcomes import OUTCOME, BuildResult, is_whole, read_outcome, write_outcome
from .recorded_kernels import recorded_kernels

__all__ = ["BuildResult", "Builder", "CompileError", "is_whole", "linked_for"]

# The harness starts at __wrap_main, so a main in an included file is never called, and is dropped.
_WITHOUT_OTHER_MAINS = ["-Xlinker", "--wrap=main", "-Xlinker", "--gc-sections"]
_NOT_PREBUILT = (
    "error: this bundle's programs are prebuilt, and none is of this code, these flags and these "
    "build parameters. Make the bundle with the words that you give here, or delete its prebuilt/ "
    "to use this machine's compilers."
)


@dataclass(frozen=True)
class Builder(Compiler):
    """Builds one study's variants for one target."""

    plan: Plan | None = field(default=None, compare=False, repr=False)
    export: Path | None = None  # gets a copy of each program, made to run on another machine

    @staticmethod
    def for_plan(plan: Plan, target: str, study: str) -> "Builder":
        own = plan.studies[study]
        where = (plan.project, plan.toolchain, plan.build, plan.arch, plan.project.build)
        builder = Builder(*where, target, study, own.flags, own.libraries, own.build_defaults, plan)
        if builder._has_python():
            return builder._with_python(plan.python, edits.study_config(own))
        return builder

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
        builder = Builder(*where, target, study, own.flags, list(own.libraries), values)
        return builder._with_python(config.python, own) if builder._has_python() else builder

    def _has_python(self) -> bool:
        return any(self.project.glob(f"{top}/{self.study}/*.py") for top in ("kernels", "variants"))

    def _with_python(self, interpreter: str, study: Study) -> "Builder":
        from .python_build import PythonBuilder

        return PythonBuilder.extending(self, interpreter, study)

    def _for(self, variant: Variant) -> "Builder":
        return replace(self, build_values={**self.build_values, **variant.build})

    def _planned(self, variant: Variant) -> VariantPlan | None:
        variants = self.plan.studies[self.study].variants if self.plan else []
        return next((each for each in variants if each.source == variant), None)

    def program(self, variant: Variant) -> Path:
        return self.folder / self.target / self.study / variant.name / "program"

    def outcome(self, variant: Variant) -> BuildResult:
        if built := read_outcome(folder := self.program(variant).parent):
            return built
        raise BuildFault(f"{folder} is gone or damaged. Give the same command again.")

    def is_built(self, variant: Variant) -> bool:
        """Whether its outcome, good or bad, is that of today's sources."""
        return self._holds(variant, self.digest(variant))

    def _holds(self, variant: Variant, wanted: str) -> bool:
        known = read_outcome(folder := self.program(variant).parent)
        return bool(known and known.digest == wanted and is_whole(folder))

    def sources(self, variant: Variant) -> list[Path]:
        flags = self._for(variant)._search_flags()
        linked = linked_for(self.project, variant.path, self.target, flags)
        if self.target == KERNELS and variant.path.suffix != ".cu":
            return linked
        return [variant.path, *linked]

    def digest(self, variant: Variant) -> str:
        own = [each for each in self.sources(variant) if not is_framework(self.project, each)]
        planned = self._planned(variant)
        return digest(
            [self._for(variant).object_digest(each) for each in own],
            self.harness_digest() if self.target != KERNELS else None,
            self._link_flags(),
            # A build checks that its sources are the planned ones, so another plan needs another.
            planned and planned.fingerprint,
            [variant.requires, self.settings.strict],
        )

    def harness_sources(self) -> list[Path]:
        return harness_sources(self.project, self._emulates)

    def harness_digest(self) -> str:
        """Changes whenever one of the harness's objects does, and is quicker to find."""
        first = self.harness_sources()[0]
        return digest(self.object_digest(first), checksums(self._harness_files()))

    def build(self, variant: Variant) -> BuildResult:
        """A variant's failure is an outcome like any other: it belongs in the report."""
        program, planned = self.program(variant), self._planned(variant)
        with locked(program.parent):
            wanted = self.digest(variant)
            if self.plan and planned:
                edits.keep_sources(self.plan, planned)
            if not (program.exists() and self._holds(variant, wanted)):
                self._build_anew(variant, wanted)
            if self.export and program.exists():
                for file in (program, self._outcome_file(variant)):
                    _copy(file, self.export / self._portable_digest(variant) / file.name)
            return self.outcome(variant)

    def _build_anew(self, variant: Variant, wanted: str) -> None:
        self._outcome_file(variant).unlink(missing_ok=True)
        try:
            built = replace(self._made(variant), digest=wanted)
        except CompileError as error:
            self.program(variant).unlink(missing_ok=True)
            built = BuildResult(wanted, False, str(error), [])
        if self.digest(variant) != wanted:
            name = self.project.relative(variant.path)
            raise edits.EditedDuringRun(f"{name}, or a file that it uses,")
        self._keep(variant, built)

    def _made(self, variant: Variant) -> BuildResult:
        program, planned = self.program(variant), self._planned(variant)
        if unmet := unmet_requirement(variant.requires, self.toolchain.nvcc_version, self.arch):
            raise CompileError(f"error: {self.project.relative(variant.path)} {unmet}")
        if self.toolchain.prebuilt:
            return self._prebuilt(variant, self.toolchain.prebuilt)
        may_reuse = self.target == KERNELS and not self.settings.strict
        if may_reuse and self.plan and planned and (known := recorded_kernels(self.plan, planned)):
            write_whole(program, "recorded\n")
            return BuildResult("", True, "", *known)
        # The harness first, so that a fault of its own is not met in the variant.
        sources = sorted(self.sources(variant), key=lambda p: not is_framework(self.project, p))
        objects = {source: self._for(variant).compile(source) for source in sources}
        own = [path for source, path in objects.items() if not is_framework(self.project, source)]
        with replacing(program) as partial:
            self._link([*own, *(path for path in objects.values() if path not in own)], partial)
        kernels = [] if variant.on_cpu else [each for path in own for each in self.kernels(path)]
        return BuildResult("", True, "".join(map(self.log, own)), kernels)

    def _keep(self, variant: Variant, built: BuildResult, needs: Sequence[Path] = ()) -> None:
        """`needs` are the files in build/ that the program reads when it runs."""
        program = self.program(variant)
        write_outcome(program.parent, built, [program, *needs] if built.ok else [])

    def _prebuilt(self, variant: Variant, programs: Path) -> BuildResult:
        folder = programs / self._portable_digest(variant)
        if not folder.exists():
            raise CompileError(_NOT_PREBUILT)
        if not ((built := read_outcome(folder)) and is_whole(folder)):
            raise BuildFault(f"{folder} is damaged. Unpack the bundle again.")
        _copy(folder / "program", self.program(variant))
        return built

    def _portable_digest(self, variant: Variant) -> str:
        """The same on any machine that has these sources, with or without a compiler."""
        flags = self._for(variant)._search_flags()
        units = [variant.path, *linked_sources(self.project, variant.path, True, flags, False)]
        files = {
            path
            for unit in units
            if not is_framework(self.project, unit)
            for path in included_files(self.project, unit, flags, preprocess=False)
            if path.is_relative_to(self.folder) or not is_outside(self.project, path, flags)
        }
        values = self._for(variant).build_values
        return digest(
            sorted(checksums([*files, *self._harness_files()])),
            checksums([variant.path]),
            {name: values[name] for name in mentioned(values, list(files))},
            [self.settings.nvcc_flags, self.settings.host_flags, self.libraries],
            [flag.replace(str(self.folder), "") for flag in self.flags],
        )

    def _harness_files(self) -> list[Path]:
        folders = ["harness", "device", *(["emulation"] if self._emulates else [])]
        return [
            path for each in folders for path in framework_files(self.project, f"{each}/*.[ch]*")
        ]

    def _link(self, objects: list[Path], program: Path) -> None:
        if self.target == KERNELS:  # in place of a program, the list of its cubins
            program.write_text("".join(f"{each.name}\n" for each in objects))
        else:
            self._call([*self._driver(), *objects, *self._link_flags(), "-o", program])

    def _outcome_file(self, variant: Variant) -> Path:
        return self.program(variant).with_name(OUTCOME)

    def _link_flags(self) -> list[str]:
        flags = [*self.flags, *(f"-l{name}" for name in [*self.libraries, "pthread", "dl"])]
        folders = nvcc_flags.folders("-L", flags, self.project.folder)
        if self.toolchain.libraries:
            folders.append(self.toolchain.libraries / "lib")
        if self.target == GPU and nvcc_flags.links_toolkit_library(flags):
            # nvcc finds these when it links, but the loader may not know of the toolkit.
            folders += self.toolchain.cuda_libraries
        words = [word for each in folders for word in (f"-L{each}", "-Xlinker", f"-rpath={each}")]
        words += _WITHOUT_OTHER_MAINS
        if self.target != GPU:
            sanitizers = SANITIZERS if self.target == SANITIZED else []
            return [*sanitizers, *words, *nvcc_flags.for_gxx_linking(flags)]
        if self.export:
            # The other machine's C++ library may be older than this compiler's.
            words.append("-Xcompiler=-static-libstdc++,-static-libgcc")
            # Libraries' debug sections can triple a program. Kernels keep their line tables.
            words += ["-Xlinker", "--strip-debug"]
        linking = nvcc_flags.for_nvcc_linking(flags, self.toolchain.library_flag)
        return [*words, *self._targeted(linking)]


def linked_for(project: Project, variant: Path, target: str, flags: Sequence[str]) -> list[Path]:
    linked = linked_sources(project, variant, target not in (GPU, KERNELS), flags)
    if target != KERNELS:
        return linked
    return [path for path in linked if path.suffix == ".cu" and not is_framework(project, path)]


def _copy(file: Path, to: Path) -> None:
    with replacing(to) as partial:
        shutil.copy(file, partial)
