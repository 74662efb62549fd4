"""Compiles one source for one target. Objects are kept by content, so none is compiled twice."""

import os
import re
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from ...analysis.model.run import Kernel
from ..config.project import Project
from ..config.reading import read_text
from ..config.schema import Build
from ..config.variant import macro
from ..hardware.architectures import architecture_flag, with_own_features
from ..hardware.toolchain import Toolchain
from ..planning.plan import GPU, KERNELS, SANITIZED
from ..studies import flags as nvcc_flags
from ..studies.sources import included_files, is_framework, mentioned
from ..system.files import digest, replacing, write_whole
from .cuda_syntax import needs_rewriting, rewritten
from .sass import read_kernels

_WARNINGS = ["-Wall", "-Wextra", "-Wno-unknown-pragmas"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g1", "-O1"]
_PRELUDE = "ladder_prelude.hpp"
# Ahead of a standard header, these may change what it means.
_DIRECTIVE = re.compile(r"#\s*(define|undef|pragma\s+GCC)\b|\b_Pragma\b")
# Threads share files that are made on first use, and `replacing` parts only processes.
_MAKING = threading.Lock()


class CompileError(Exception):
    """Carries the compiler's output."""


@dataclass(frozen=True)
class Compiler:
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

    @property
    def _emulates(self) -> bool:
        return self.target not in (GPU, KERNELS)

    def object_digest(self, source: Path) -> str:
        files = included_files(self.project, source, self.flags)
        if self._emulates:
            files += _emulation_headers(self.project)
        compilers = (self.toolchain.gxx, None if self._emulates else self.toolchain.nvcc)
        texts = [path.read_bytes() for path in files]
        return digest(compilers, self.target, self._compile_flags(source), texts)

    def compile(self, source: Path) -> Path:
        compiled = self.folder / "objects" / f"{source.stem}-{self.object_digest(source)}.o"
        if not compiled.exists():
            command = [*self._driver(), *self._compile_flags(source), *self._include_flags()]
            with replacing(compiled) as partial:
                if self._emulates and any(map(needs_rewriting, self._own_texts(source))):
                    log = self._compile_rewritten(command, source, partial)
                else:
                    prelude = self._prelude(source) if self._emulates else []
                    phase = "-cubin" if self.target == KERNELS else "-c"
                    log = self._call([*command, *prelude, phase, source, "-o", partial])
                write_whole(compiled.with_suffix(".log"), log)
        return compiled

    def kernels(self, compiled: Path) -> list[Kernel]:
        log = compiled.with_suffix(".log").read_text()
        if "Compiling entry function" not in log:
            return []
        if not (listing := compiled.with_suffix(".sass")).exists():
            disassembly = self._call(["cuobjdump", "-sass", compiled])
            with _MAKING:
                write_whole(listing, disassembly)
        return read_kernels(log, listing.read_text())

    def _prelude(self, source: Path) -> list[str]:
        """Flags that include CUDA's header, precompiled where that cannot change the source."""
        if not (is_framework(self.project, source) or self._gets_prelude_anyway(source)):
            return ["-include", "cuda_runtime.h"]
        flags = replace(self, build_values={})._compile_flags(source)
        headers = _emulation_headers(self.project)
        name = digest(self.toolchain.gxx, flags, [path.read_bytes() for path in headers])
        precompiled = self.folder / "objects" / f"prelude-{name}" / f"{_PRELUDE}.gch"
        (header,) = [path for path in headers if path.name == _PRELUDE]
        command = [*self._driver(), *flags, *self._include_flags(), "-x", "c++-header"]
        # Where the file is missing or does not fit, g++ reads the header itself.
        with _MAKING, suppress(CompileError):
            if not precompiled.exists():
                with replacing(precompiled) as partial:
                    self._call([*command, "-c", header, "-o", partial])
        return ["-iquote", self._spelled(precompiled.parent), "-include", _PRELUDE]

    def _gets_prelude_anyway(self, source: Path) -> bool:
        files = included_files(self.project, source, self.flags)
        return (
            any(path.match("kernels/harness/problem.hpp") for path in files)
            and not nvcc_flags.for_gxx(self.flags)
            and not any(map(_DIRECTIVE.search, self._own_texts(source)))
        )

    def _own_texts(self, source: Path) -> list[str]:
        files = included_files(self.project, source, self.flags)
        return [read_text(path) for path in files if not is_framework(self.project, path)]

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
            device = [*self.settings.nvcc_flags, "-Xptxas=-v", *strict]
            return self._targeted([*device, *(f"-Xcompiler={flag}" for flag in host), *own])
        if self.target == SANITIZED:
            host += SANITIZERS
        elif source.suffix == ".cu" and not source.name.startswith("cpu_"):
            host.append("-O1")  # emulation is never timed, and this builds twice as fast
        standard = nvcc_flags.for_gxx(self.settings.nvcc_flags)
        return [*standard, *host, *nvcc_flags.for_gxx(own), "-x", "c++"]

    def _targeted(self, flags: Sequence[str]) -> list[str]:
        """nvcc's words, for the architecture that the flags name, else for this build's."""
        named = nvcc_flags.values("-arch", flags)
        # A cubin holds one architecture.
        dropped = ("-arch", "-gencode") if self.target == KERNELS else ("-arch",)
        arch = named[-1] if named else with_own_features(self.arch)
        return [architecture_flag(arch), *nvcc_flags.without(dropped, flags)]

    def _include_flags(self) -> list[str]:
        folders = [root / "kernels" for root in self.project.roots]
        if self._emulates:
            folders += [folder / "emulation" for folder in folders]
        return [f"-I{self._spelled(folder)}" for folder in folders]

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
