"""Builds a variant that is in Python, or whose problem is.

The harness and any C++ become a shared library. The program is a script that starts the runner in
the user's interpreter, which loads that library. So it takes the commands of any other program.
"""

import json
import shlex
import subprocess
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypeVar

from ..config.cases import CaseSpace, case_text
from ..config.reading import read_text
from ..config.schema import Parameter, Study
from ..config.variant import Variant
from ..planning.plan import KERNELS, SANITIZED
from ..python import syntax
from ..python.interpreter import RUNNER, find_interpreter, library_versions, module_path_for
from ..python.runner.problem import Declaration
from ..python.runner.program import DECLARE
from ..python.runner.settings import Settings
from ..python.sources import import_folders, is_python, is_readable, python_files, python_problem
from ..studies.sources import study_files
from ..studies.tokens import tokens
from ..system.files import digest, replacing, write_whole
from .artifacts import checksums, locked
from .build import Builder, BuildResult
from .compiler import CompileError
from .edits import keep_sources
from .python_glue import problem_class, problem_header, variant_source

_Kind = TypeVar("_Kind", bound=Builder)
_DECLARING_SECONDS = 600


@dataclass(frozen=True)
class _LibraryBuilder(Builder):
    def _compile_flags(self, source: Path) -> list[str]:
        flags = super()._compile_flags(source)
        position_independent = "-fPIC" if self._emulates else "-Xcompiler=-fPIC"
        return flags if position_independent in flags else [position_independent, *flags]

    def sources(self, variant: Variant) -> list[Path]:
        interface = self.project.glob("kernels/python/*.cpp") if self.target != KERNELS else []
        return list(dict.fromkeys([*super().sources(variant), *interface]))

    def _link_flags(self) -> list[str]:
        # Its own CUDA runtime, real or emulated, must not give way to PyTorch's.
        return ["-shared", "-Xlinker", "-Bsymbolic", *super()._link_flags()]


@dataclass(frozen=True)
class PythonBuilder(Builder):
    """For a study with Python in it. A variant that has none is built as in any other."""

    python: str = ""  # the setting
    declared: Study = field(default_factory=Study)  # of which the parameters count

    @staticmethod
    def extending(builder: Builder, python: str, study: Study) -> "PythonBuilder":
        return replace(_as(PythonBuilder, builder), python=python, declared=study)

    def needs_python(self, variant: Variant) -> bool:
        return any(map(is_python, self._files_of(variant)))

    def digest(self, variant: Variant) -> str:
        if not self.needs_python(variant):
            return super().digest(variant)
        planned = self._planned(variant)
        return digest(
            self.harness_digest(),
            checksums([*self._files_of(variant), *self.project.glob("kernels/python/*")]),
            [self.toolchain, self.settings, self.arch, self.flags, self.libraries],
            self._script(Path()),
            self._settings(variant),
            planned and planned.fingerprint,
        )

    def build(self, variant: Variant) -> BuildResult:
        if not self.needs_python(variant):
            return super().build(variant)
        program, wanted = self.program(variant), self.digest(variant)
        with locked(program.parent):
            if self.plan and (planned := self._planned(variant)):
                keep_sources(self.plan, planned)
            try:
                built, needs = self._write_program(variant)
            except CompileError as error:
                built, needs = BuildResult("", False, str(error), []), []
            if not built.ok:
                program.unlink(missing_ok=True)
            self._keep(variant, replace(built, digest=wanted), needs)
            return self.outcome(variant)

    def _write_program(self, variant: Variant) -> tuple[BuildResult, list[Path]]:
        """With the files that the program needs."""
        built, settings = self._build_library(variant)
        program = self.program(variant)
        write_whole(file := program.with_name("settings.json"), json.dumps(asdict(settings)))
        with replacing(program) as partial:
            partial.write_text(self._script(file))
            partial.chmod(0o755)
        return built, [file, Path(settings.library)] if settings.library else [file]

    def _build_library(self, variant: Variant) -> tuple[BuildResult, Settings]:
        # Saving it anew leaves the fingerprint as it is, so this must not become a stored verdict.
        for path in filter(is_python, self._files_of(variant)):
            if not is_readable(path):
                name = self.project.relative(path)
                raise CompileError(
                    f"{name}: error: Python cannot read its encoding. Save it as UTF-8."
                )
        settings = self._settings(variant)
        if not is_python(variant.path):
            settings = replace(settings, unverifiable=self._write_problem_header())
        if settings.unverifiable and self.target == KERNELS:
            return BuildResult("", True, "", []), settings
        builder = replace(
            _as(_LibraryBuilder, self), flags=[*self.flags, f"-I{self._spelled(self._generated)}"]
        )
        if is_python(variant.path) or settings.unverifiable:
            # One library serves them all, so editing a .py file compiles nothing.
            with locked(self._generated):
                unit = Variant("_python", self._write_variant_source(), "", "", None)
            unit = unit.built_with({} if settings.problem else variant.build)
            built = replace(builder.build(unit), kernels=[])
        else:
            built = builder.build(unit := replace(variant, name=f"{variant.name}/library"))
        return built, replace(settings, library=str(builder.program(unit)))

    @property
    def _generated(self) -> Path:
        return self.folder / "generated" / self.study

    def _write_variant_source(self) -> Path:
        name = f"{self.study}/problem.hpp"
        if python_problem(self.project, self.study):
            source, text = (
                "python_variant.cpp",
                ("python/python_problem.hpp", "ladder::PythonProblem"),
            )
        elif (header := self.project.find(f"kernels/{name}")) is None:
            raise CompileError(
                f"kernels/{self.study}/ has neither problem.py nor problem.hpp. Write one.\n"
            )
        elif (problem := problem_class(tokens(read_text(header)))) is None:
            raise CompileError(
                f"kernels/{name}: no class here derives from a Problem. For Python variants, end "
                "the file with one, whose base has Problem in its name.\n"
            )
        else:
            source, text = "python_variant.cu", (name, problem)
        _write_if_changed(self._generated / source, variant_source(*text))
        return self._generated / source

    def _write_problem_header(self) -> str:
        """Returns why that cannot be done on this machine, or ""."""
        settings, file = self._problem_settings(), self._generated / "settings.json"
        case = case_text(CaseSpace(self.study, self.declared).defaults())
        with locked(self._generated):
            write_whole(file, json.dumps(asdict(settings)))
            answer, log = self._declare(file, case)
            if answer.get("status") == "unverified":
                return str(answer["reason"])
            if "status" in answer:
                raise CompileError(f"{log}error: in the default case, {answer['reason']}\n")
            types = _python_types(self.declared.parameters)
            header = problem_header(self.study, Declaration.from_json(answer), types)
            _write_if_changed(self._generated / self.study / "problem.hpp", header)
        return ""

    def _declare(self, settings: Path, case: str) -> tuple[dict[str, Any], str]:
        try:
            done = subprocess.run(
                ["/bin/sh", "-c", self._script(settings, preloads=False), "program", DECLARE, case],
                cwd=self.project.folder,
                env=self.toolchain.environment(),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_DECLARING_SECONDS,
            )
        except subprocess.TimeoutExpired:
            reason = f"problem.py took over {_DECLARING_SECONDS} s. Make that case smaller."
            return {"status": "failed", "reason": reason}, ""
        crashed = {
            "status": "failed",
            "reason": f"problem.py crashed, with status {done.returncode}",
        }
        answer = json.loads(done.stdout) if done.stdout.endswith(b"}") else crashed
        return answer, done.stderr.decode(errors="replace")

    def _files_of(self, variant: Variant) -> list[Path]:
        return study_files(self.project, variant.path, self._search_flags())

    def _cache(self, files: list[Path], *more: object) -> str:
        """A folder for what holds as long as these files and their libraries do."""
        code = [syntax.tokens(read_text(f)) if is_python(f) else f.read_bytes() for f in files]
        runner = [path.read_bytes() for path in sorted(RUNNER.glob("*.py"))]
        versions = library_versions(self.project, self.python, self.study, files)
        return str(self.folder / "python" / "cases" / digest(code, runner, versions, more))

    def _problem_settings(self) -> Settings:
        problem = python_problem(self.project, self.study)
        types = _python_types(self.declared.parameters)
        files = python_files(self.project, self.study, problem) if problem else []
        return Settings(
            roots=[str(root) for root in self.project.roots],
            import_folders=[str(folder) for folder in import_folders(self.project, self.study)],
            parameter_types=types,
            problem=str(problem) if problem else None,
            declarations=self._cache(files, types),
            compiled=str(self.folder / "python" / "compiled"),
        )

    def _settings(self, variant: Variant) -> Settings:
        settings = replace(self._problem_settings(), on_cpu=variant.on_cpu)
        if not is_python(variant.path):
            return settings
        return replace(
            settings,
            variant=str(variant.path),
            parameter_types=_python_types(
                self.declared.parameters | self.declared.build_parameters
            ),
            build_values={**self.build_values, **variant.build},
            autotuning=self._cache(self._files_of(variant), self.arch),
        )

    def _script(self, settings: Path, preloads: bool = True) -> str:
        interpreter = find_interpreter(self.python, self.project.folder)
        exports = {} if (path := module_path_for(interpreter)) is None else {"PYTHONPATH": path}
        if self.target == SANITIZED and preloads:
            # ASan must be loaded first, and needs libstdc++ at once. Python never frees everything.
            asked = [f"-print-file-name={name}" for name in ("libasan.so", "libstdc++.so")]
            found = [self._call([self.toolchain.gxx.path, each]).strip() for each in asked]
            exports |= {"LD_PRELOAD": " ".join(found), "ASAN_OPTIONS": "detect_leaks=0"}
        command = [str(interpreter), "-u", str(RUNNER / "__main__.py"), str(settings)]
        lines = [f"export {name}={shlex.quote(value)}" for name, value in exports.items()]
        return "\n".join(["#!/bin/sh", *lines, f'exec {shlex.join(command)} "$@"\n'])


def _as(kind: type[_Kind], builder: Builder) -> _Kind:
    return kind(**{each.name: getattr(builder, each.name) for each in fields(Builder)})


def _python_types(parameters: dict[str, Parameter]) -> dict[str, str]:
    def kind(parameter: Parameter) -> str:
        if not all(choice.removeprefix("-").isdecimal() for choice in parameter.choices):
            return "str"
        return "float" if parameter.type == "real" and not parameter.choices else "int"

    return {name: kind(parameter) for name, parameter in parameters.items()}


def _write_if_changed(path: Path, text: str) -> None:
    if not (path.is_file() and path.read_text() == text):
        write_whole(path, text)
