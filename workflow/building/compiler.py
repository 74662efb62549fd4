"""Compiles one source for one target. Objects are named by content, so none is compiled twice."""

import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...analysis.model.run import Kernel
from ..config.project import Project
from ..config.schema import Build
from ..config.variant import macro
from ..hardware.architectures import architecture_flag, with_own_features
from ..hardware.toolchain import Toolchain
from ..planning.plan import GPU, KERNELS, SANITIZED
from ..studies import flags as nvcc_flags
from ..studies.includes import framework_files, included_files, is_framework, source_text
from ..studies.sources import mentioned
from ..system.disk import stop_if_full
from ..system.files import digest
from . import faults, hidden_members
from .artifacts import checksums, log_of, made_once, user_cache
from .edits import EditedDuringRun
from .emulated_source import EmulatedSource, needs_rewriting
from .sass import read_kernels

_WARNINGS = ["-Wall", "-Wextra", "-Wno-unknown-pragmas"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g1", "-O1"]
# The harness's objects also go into the library that a Python variant loads.
_FOR_LIBRARIES = ["-fPIC", "-fno-semantic-interposition"]
# So that the linker drops an included file's main, with the library calls in it.
_SECTIONS = ["-ffunction-sections", "-fdata-sections"]
_WARNING = re.compile(r"\bwarning( #[\w-]+)? *:", re.IGNORECASE)
_PRELUDE = "ladder_prelude.hpp"
# Ahead of a standard header, these may change what it means.
_DIRECTIVE = re.compile(r"#\s*(define|undef|pragma\s+GCC)\b|\b_Pragma\b")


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
        files = self._files(source)
        if self._emulates:
            files += self._emulation_headers()
        flags = self._compile_flags(source)
        if self._emulates and not is_framework(self.project, source):
            flags.append(self.arch)  # it sets __CUDA_ARCH__
        return digest(self._compilers(), self.target, flags, checksums(files))

    def compile(self, source: Path) -> Path:
        """Raises CompileError for a study's source, and BuildFault for one of the harness."""
        files = self._files(source)
        before = _edit_times(files)
        is_harness = is_framework(self.project, source)
        folder = self._shared_folder() if is_harness else self.folder / "objects"
        compiled = folder / f"{source.stem}-{self.object_digest(source)}.o"

        def make(partial: Path) -> str:
            log = self._compile_to(partial, source)
            if _edit_times(files) != before:
                raise EditedDuringRun(f"{self.project.relative(source)}, or a header of it,")
            return log

        try:
            log = made_once(compiled, make)
            # With -Werror, a strict build could share no object with another.
            if self.settings.strict and _WARNING.search(log):
                raise CompileError(f"{log}error: with build.strict, a warning is an error\n")
        except CompileError as error:
            if is_harness:
                raise faults.harness_fault(self.project.relative(source), str(error)) from None
            self._refuse_broken_header(str(error))
            raise
        return compiled

    def log(self, compiled: Path) -> str:
        return log_of(compiled)

    def kernels(self, compiled: Path) -> list[Kernel]:
        if "Compiling entry function" not in (log := self.log(compiled)):
            return []

        def disassemble(partial: Path) -> str:
            partial.write_text(self._call(["cuobjdump", "-sass", compiled]))
            return ""

        made_once(listing := compiled.with_suffix(".sass"), disassemble)
        return read_kernels(log, listing.read_text())

    def _compile_to(self, compiled: Path, source: Path) -> str:
        if wide := faults.saved_as_utf16(self._files(source)):
            name = self.project.relative(wide[0])
            raise CompileError(f"{name}: error: no compiler reads UTF-16. Save it as UTF-8.")
        command = [*self._driver(), *self._compile_flags(source), *self._include_flags()]
        renaming = self._renaming(source)
        prelude, log = self._prelude(source) if self._emulates else ([], "")
        if self._emulates and any(map(needs_rewriting, texts := self._own_texts(source))):
            # Rewritten text is preprocessed twice, and so would a user's macros be.
            has_macros = any(re.match("-D(?!LADDER_)|-include", str(word)) for word in command)
            usable = prelude if _PRELUDE in prelude and not has_macros else []
            how = (self.arch, command, renaming, self._call, CompileError)
            return EmulatedSource(source, texts, *how, prelude=usable).compile(compiled) + log
        phase = "-cubin" if self.target == KERNELS else "-c"
        return self._call([*command, *prelude, *renaming, phase, source, "-o", compiled]) + log

    def _prelude(self, source: Path) -> tuple[list[str], str]:
        """Flags that include CUDA's header, precompiled where that cannot change the source.

        With them come the warnings that precompiling it drew.
        """
        # The harness has so few units that precompiling for them would cost more than it saves.
        if is_framework(self.project, source) or not self._gets_prelude_anyway(source):
            return ["-include", "cuda_runtime.h"], ""
        flags = replace(self, build_values={})._compile_flags(source)
        headers = self._emulation_headers()
        name = digest(self.toolchain.gxx, flags, checksums(headers))
        precompiled = self._shared_folder() / f"prelude-{name}" / f"{_PRELUDE}.gch"
        (header,) = [path for path in headers if path.name == _PRELUDE]
        command = [*self._driver(), *flags, *self._include_flags(), "-x", "c++-header"]
        # Where the file is missing or does not fit, g++ reads the header itself.
        log = ""
        with suppress(CompileError):
            log = made_once(precompiled, lambda to: self._call([*command, "-c", header, "-o", to]))
        return ["-iquote", self._spelled(precompiled.parent), "-include", _PRELUDE], log

    def _gets_prelude_anyway(self, source: Path) -> bool:
        return (
            any(path.match("kernels/harness/problem.hpp") for path in self._files(source))
            and not nvcc_flags.for_gxx(self.flags)
            and not any(map(_DIRECTIVE.search, self._own_texts(source)))
        )

    def _renaming(self, source: Path) -> list[str | Path]:
        """Flags that keep Problem's members from hiding the source's own names."""
        if not (names := hidden_members.names_to_free(self._own_texts(source))):
            return []
        included = {self.project.relative(path): path for path in self._files(source)}
        headers = {
            name: source_text(included[f"kernels/{name}"])
            for name in hidden_members.HEADERS
            if f"kernels/{name}" in included
        }
        text = hidden_members.renaming_header(names, headers)
        header = self.folder / "objects" / f"renaming-{digest(text)}.hpp"
        made_once(header, lambda partial: str(partial.write_text(text)))
        return ["-include", header]

    def _refuse_broken_header(self, log: str) -> None:
        """An error in a header of the harness is the variant's, unless it is there anyway."""
        header = faults.file_of_first_error(log)
        if not (self._emulates and header and is_framework(self.project, header)):
            return
        command = [*self._driver(), *self._compile_flags(header), *self._include_flags()]
        command += ["-fsyntax-only", "-include", "cuda_runtime.h", "-include", header, os.devnull]
        try:
            self._call(command)
        except CompileError as error:
            raise faults.harness_fault(self.project.relative(header), str(error)) from None

    def _shared_folder(self) -> Path:
        """For what is the same in every project."""
        return user_cache() or self.folder / "objects"

    def _search_flags(self) -> list[str]:
        macros = [f"-D{macro(name)}={value}" for name, value in self.build_values.items()]
        return nvcc_flags.all_flags(self.settings, [*self.flags, *macros])

    def _files(self, source: Path) -> list[Path]:
        is_harness = is_framework(self.project, source)
        flags = nvcc_flags.all_flags(self.settings) if is_harness else self._search_flags()
        return included_files(self.project, source, flags, preprocess=not is_harness)

    def _emulation_headers(self) -> list[Path]:
        return [p for p in framework_files(self.project, "emulation/**/*") if p.suffix != ".cpp"]

    def _own_texts(self, source: Path) -> list[str]:
        """Without the headers that were written for emulation."""
        texts = {
            path: source_text(path)
            for path in self._files(source)
            if not is_framework(self.project, path)
        }
        return [
            text
            for path, text in texts.items()
            if not (path.match("kernels/device/*") and "LADDER_EMULATION" in text)
        ]

    def _compilers(self) -> object:
        return self.toolchain.gxx, None if self._emulates else self.toolchain.nvcc

    def _driver(self) -> list[str | Path]:
        if not self._emulates and self.toolchain.nvcc:
            return [self.toolchain.nvcc.path, "-ccbin", self.toolchain.gxx.path]
        return [self.toolchain.gxx.path]

    def _compile_flags(self, source: Path) -> list[str]:
        host = [*self.settings.host_flags, *_WARNINGS, *_SECTIONS]
        own = []
        if is_harness := is_framework(self.project, source):
            host += _FOR_LIBRARIES
        else:
            read = mentioned(self.build_values, self._files(source) if self.build_values else [])
            own = [*self.flags, *(f"-D{macro(name)}={self.build_values[name]}" for name in read)]
        # Under nvcc, the harness may find NVTX there.
        if self.toolchain.libraries and not (is_harness and self._emulates):
            own += ["-isystem", str(self.toolchain.libraries / "include")]
        if not self._emulates:
            device = [*self.settings.nvcc_flags, "-Xptxas=-v"]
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
            stop_if_full(self.project.folder, output)
            faults.refuse_machine_fault(Path(tool).name, done.returncode, output)
            raise CompileError(output)
        return output


def _edit_times(files: Sequence[Path]) -> list[int]:
    return [path.stat().st_ctime_ns for path in files]
