"""Compiles and links variants. Objects are kept by content, so nothing is compiled twice."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path

import cattrs

from ..analysis.run import Kernel
from . import flags as nvcc_flags
from .config.cases import CaseSpace
from .config.reading import read_text
from .config.schema import Build, Config
from .cuda_syntax import needs_rewriting, rewritten
from .files import digest, replacing, write_whole
from .plan import GPU, KERNELS, SANITIZED, Plan
from .project import Project
from .sass import read_kernels
from .sources import Variant, included_files, is_framework, linked_sources, macro, mentioned
from .toolchain import Toolchain

_WARNINGS = ["-Wall", "-Wextra", "-Wno-unknown-pragmas"]
_SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g1", "-O1"]
_PRELUDE = "ladder_prelude.hpp"


class CompileError(Exception):
    """Carries the compiler's output."""


@dataclass(frozen=True)
class Built:
    digest: str
    ok: bool
    log: str
    kernels: list[Kernel]


@dataclass(frozen=True)
class Builder:
    """Builds one study's variants for one target."""

    project: Project
    toolchain: Toolchain
    settings: Build
    arch: str
    folder: Path
    target: str
    study: str
    flags: Sequence[str] = ()
    libraries: Sequence[str] = ()
    build_values: Mapping[str, str] = field(default_factory=dict)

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

    @property
    def _emulates(self) -> bool:
        return self.target not in (GPU, KERNELS)

    def _for(self, variant: Variant) -> "Builder":
        return replace(self, build_values={**self.build_values, **variant.build})

    def program(self, variant: Variant) -> Path:
        return self.folder / self.target / self.study / variant.name / "program"

    def outcome(self, variant: Variant) -> Built:
        return cattrs.structure(json.loads(self._outcome_file(variant).read_bytes()), Built)

    def sources(self, variant: Variant) -> list[Path]:
        own = [variant.path] * (self.target != KERNELS or variant.path.suffix == ".cu")
        return [*own, *linked_for(self.project, variant.path, self.target, self.flags)]

    def digest(self, variant: Variant) -> str:
        return digest(
            [self._for(variant).object_digest(each) for each in self.sources(variant)],
            self._link_flags(),
        )

    def build(self, variant: Variant) -> Built:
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
                for kernel in self._kernels(compiled)
            ]
            built = Built(wanted, True, "", kernels)
        except CompileError as error:
            program.unlink(missing_ok=True)
            built = Built(wanted, False, str(error), [])
        write_whole(self._outcome_file(variant), json.dumps(asdict(built), indent=1))
        return built

    def _link(self, objects: list[Path], program: Path) -> None:
        if self.target == KERNELS:  # in place of a program, the list of its cubins
            program.write_text("".join(f"{each.name}\n" for each in objects))
        else:
            self._call([*self._driver(), *objects, *self._link_flags(), "-o", program])

    def compile(self, source: Path) -> Path:
        compiled = self.folder / "objects" / f"{source.stem}-{self.object_digest(source)}.o"
        if not compiled.exists():
            command = [*self._driver(), *self._compile_flags(source), *self._include_flags()]
            with replacing(compiled) as partial:
                if self._has_cuda_syntax(source):
                    log = self._compile_rewritten(command, source, partial)
                else:
                    prelude = self._prelude(source) if self._emulates else []
                    phase = "-cubin" if self.target == KERNELS else "-c"
                    log = self._call([*command, *prelude, phase, source, "-o", partial])
                write_whole(compiled.with_suffix(".log"), log)
        return compiled

    def _prelude(self, source: Path) -> list[str]:
        """Flags that include CUDA's header, precompiled where that cannot change the source."""
        files = included_files(self.project, source, self.flags)
        gets_it_anyway = any(path.match("kernels/harness/problem.hpp") for path in files)
        is_plain = gets_it_anyway and not nvcc_flags.for_gxx(self.flags)
        if not (is_plain or is_framework(self.project, source)):
            return ["-include", "cuda_runtime.h"]
        flags = replace(self, build_values={})._compile_flags(source)
        headers = _emulation_headers(self.project)
        name = digest(self.toolchain.gxx, flags, [path.read_bytes() for path in headers])
        precompiled = self.folder / "objects" / f"prelude-{name}" / f"{_PRELUDE}.gch"
        if not precompiled.exists():
            (header,) = [path for path in headers if path.name == _PRELUDE]
            command = [*self._driver(), *flags, *self._include_flags(), "-x", "c++-header"]
            # Where this is missing or does not fit, g++ reads the header itself.
            with suppress(CompileError), replacing(precompiled) as partial:
                self._call([*command, "-c", header, "-o", partial])
        return ["-iquote", self._spelled(precompiled.parent), "-include", _PRELUDE]

    def _has_cuda_syntax(self, source: Path) -> bool:
        return self._emulates and any(
            needs_rewriting(read_text(path))
            for path in included_files(self.project, source, self.flags)
            if not is_framework(self.project, path)
        )

    def _compile_rewritten(self, command: list[str | Path], source: Path, compiled: Path) -> str:
        with tempfile.TemporaryDirectory() as scratch:
            text = Path(scratch) / "rewritten.cpp"
            first = ["-D__shared__=__shared__", "-include", "cuda_runtime.h", "-E"]
            log = self._call([*command, *first, source, "-o", text])
            # Latin-1 leaves every byte as it is.
            text.write_text(rewritten(text.read_text("latin-1")), "latin-1")
            # The text has the user's macros and headers in it already.
            second = [word for word in command if not str(word).startswith(("-D", "-include"))]
            second += ["-include", "shared_storage.hpp"]
            return log + self._call([*second, "-c", text, "-o", compiled])

    def _outcome_file(self, variant: Variant) -> Path:
        return self.program(variant).with_name("outcome.json")

    def object_digest(self, source: Path) -> str:
        files = included_files(self.project, source, self.flags)
        if self._emulates:
            files += _emulation_headers(self.project)
        compilers = (self.toolchain.gxx, None if self._emulates else self.toolchain.nvcc)
        texts = [path.read_bytes() for path in files]
        return digest(compilers, self.target, self._compile_flags(source), texts)

    def _driver(self) -> list[str | Path]:
        if not self._emulates and self.toolchain.nvcc:
            return [self.toolchain.nvcc.path, "-ccbin", self.toolchain.gxx.path]
        return [self.toolchain.gxx.path]

    def _compile_flags(self, source: Path) -> list[str]:
        own = [] if is_framework(self.project, source) else list(self.flags)
        if self.build_values:
            read = mentioned(self.build_values, included_files(self.project, source, self.flags))
            own += [f"-D{macro(name)}={self.build_values[name]}" for name in read]
        if self.toolchain.libraries:
            own += ["-isystem", str(self.toolchain.libraries / "include")]
        host = [*self.settings.host_flags, *_WARNINGS, *["-Werror"] * self.settings.strict]
        if not self._emulates:
            strict = ["--Werror=all-warnings"] * self.settings.strict
            device = [*self.settings.nvcc_flags, f"-arch={self.arch}", "-Xptxas=-v", *strict]
            return [*device, *(f"-Xcompiler={flag}" for flag in host), *nvcc_flags.for_nvcc(own)]
        if self.target == SANITIZED:
            host += _SANITIZERS
        elif source.suffix == ".cu" and not source.name.startswith("cpu_"):
            host.append("-O1")  # emulation is never timed, and this builds twice as fast
        standard = nvcc_flags.for_gxx(self.settings.nvcc_flags)
        return [*standard, *host, *nvcc_flags.for_gxx(own), "-x", "c++"]

    def _include_flags(self) -> list[str]:
        folders = [root / "kernels" for root in self.project.roots]
        if self._emulates:
            folders += [folder / "emulation" for folder in folders]
        return [f"-I{self._spelled(folder)}" for folder in folders]

    def _link_flags(self) -> list[str]:
        flags = [*self.flags, *(f"-l{name}" for name in [*self.libraries, "pthread", "dl"])]
        folders = nvcc_flags.folders("-L", flags, self.project.folder)
        if self.toolchain.libraries:
            folders.append(self.toolchain.libraries / "lib")
        nvcc = self.toolchain.nvcc
        if self.target == GPU and nvcc and nvcc_flags.links_toolkit_library(flags):
            # nvcc finds these when it links, but the loader may not know of the toolkit.
            folders += nvcc.path.resolve().parent.parent.glob("lib64")
        paths = [word for each in folders for word in (f"-L{each}", "-Xlinker", f"-rpath={each}")]
        if self.target == GPU:
            return [f"-arch={self.arch}", *paths, *nvcc_flags.for_nvcc(flags)]
        sanitizers = _SANITIZERS * (self.target == SANITIZED)
        return [*sanitizers, *paths, *nvcc_flags.for_gxx_linking(flags)]

    def _kernels(self, compiled: Path) -> list[Kernel]:
        log = compiled.with_suffix(".log").read_text()
        if "Compiling entry function" not in log:
            return []
        if not (listing := compiled.with_suffix(".sass")).exists():
            write_whole(listing, self._call(["cuobjdump", "-sass", compiled]))
        return read_kernels(log, listing.read_text())

    def _spelled(self, path: Path) -> str:
        """nvcc hands its paths to a shell, and splits lists of them at commas."""
        is_awkward = re.search(r'[$`",\\]', str(path))
        return os.path.relpath(path, self.project.folder) if is_awkward else str(path)

    def _call(self, command: Sequence[str | Path]) -> str:
        tool, *words = command
        done = subprocess.run(
            [tool, *(self._spelled(word) if isinstance(word, Path) else word for word in words)],
            cwd=self.project.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self.toolchain.environment(),
        )
        output = done.stdout.decode(errors="replace")
        if done.returncode != 0:
            raise CompileError(output)
        return output


@cache
def _emulation_headers(project: Project) -> list[Path]:
    return project.glob("kernels/emulation/**/*.h*")


def linked_for(project: Project, variant: Path, target: str, flags: Sequence[str]) -> list[Path]:
    linked = linked_sources(project, variant, target not in (GPU, KERNELS), flags)
    if target != KERNELS:
        return linked
    return [path for path in linked if path.suffix == ".cu" and not is_framework(project, path)]
