"""The files that another machine needs to run a project's studies, by their names there."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from kernel_ladder import ROOT

from ..config.project import Project
from ..config.schema import Build, Study
from ..hardware.toolchain import library_prefix
from ..studies.flags import folders, for_gxx
from ..studies.sources import find_variants, study_files
from ..system.errors import UserError

Files = dict[str, Path]

SOURCES = ("kernels", "variants", "configs", "reports/templates")
_PROGRAM = ("workflow", "analysis", "profiles")
_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl", ".ipp", ".tpp", ".def")
_INCLUDED = (*_HEADERS, ".cu", ".cpp", ".cc", ".c")
_NAMED_FILE = re.compile(rb'"([^"\n\0]{1,200}\.\w{1,3})\\?"')
_OUTPUTS = ("build", "results", "reports")


def program_files() -> Files:
    """The running `ladder`, laid out as a checkout, wherever it is installed."""
    return {
        "kernel_ladder.py": Path(str(sys.modules["kernel_ladder"].__file__)),
        "Snakefile": ROOT / "Snakefile",
        **files_under(ROOT, _PROGRAM),
    }


def files_under(root: Path, names: Iterable[str]) -> Files:
    paths = [path for name in names for path in _walk(root / name)]
    return {path.relative_to(root).as_posix(): path for path in paths}


def referenced_files(project: Project, name: str, study: Study, build: Build) -> Files:
    """The headers, libraries, commands and data that a study takes from anywhere in the project."""
    flags = [*build.nvcc_flags, *build.host_flags, *study.flags]
    paths = [project.folder / path for path in study.files.values()]
    for folder in folders("-L", flags, project.folder):
        paths += [*folder.glob("lib*.so*"), *folder.glob("lib*.a")]
    sources = []
    for word in for_gxx(flags):
        if word.startswith("-include"):
            sources.append(project.folder / word.removeprefix("-include"))
        elif word.startswith(("-I", "-isystem")):
            paths += _headers(project, word.removeprefix("-I").removeprefix("-isystem"))
    for variant in find_variants(project, name):
        sources.append(variant.path)
        paths += variant.command.inputs(project.folder) if variant.command else []
    paths += _with_all_they_may_include(project, sources, flags)
    plain = [Path(os.path.normpath(path)) for path in paths]
    return {
        path.relative_to(project.folder).as_posix(): path
        for path in plain
        if path.is_relative_to(project.folder) and path.is_file()
    }


def library_files(study: Study) -> Files:
    """As in a prefix, with lib/ and include/. A library without headers comes with the toolkit."""
    prefix = library_prefix()
    files: Files = {}
    for name, library in study.libraries.items():
        if not library.headers:
            continue
        found = [*prefix.glob(f"lib/lib{name}.so*")] if prefix else []
        found = found or ([*prefix.glob(f"lib/lib{name}.a")] if prefix else [])
        if prefix is None or not found:
            raise UserError(
                f"lib{name} was not found. Make the bundle in a conda environment that has it, or "
                "set LADDER_LIBRARIES to the folder with its lib/ and include/."
            )
        for header in (prefix / "include" / each for each in library.headers):
            found += [header] if header.is_file() else _walk(header)
        files |= {path.relative_to(prefix).as_posix(): path for path in found}
    return files


def _with_all_they_may_include(
    project: Project, sources: list[Path], flags: list[str]
) -> list[Path]:
    """Only a compiler can tell which header `#include MACRO` takes, so each that is named goes."""
    found: dict[Path, None] = {}
    pending, macros = list(sources), os.fsencode(" ".join(flags))
    for source in pending:
        if source in found or not source.is_file():
            continue
        for path in [each for each in study_files(project, source, flags) if each not in found]:
            found[path] = None
            if path.suffix in _INCLUDED and path.is_relative_to(project.folder):
                names = map(os.fsdecode, _NAMED_FILE.findall(path.read_bytes() + b"\n" + macros))
                named = [Path(os.path.normpath(path.parent / name)) for name in names]
                pending += [each for each in named if each.suffix in _INCLUDED]
    return list(found)


def _headers(project: Project, name: str) -> list[Path]:
    """All of a -I folder. One outside the project is a library that the other machine must have."""
    folder = Path(os.path.normpath(project.folder / name))
    if not folder.is_relative_to(project.folder):
        return []
    outputs = [project.folder / each for each in _OUTPUTS]
    return [path for path in _walk(folder, outputs) if path.suffix in _HEADERS]


def _walk(top: Path, skipped: Iterable[Path] = ()) -> list[Path]:
    """Without hidden files, bytecode and environments. It follows links, but not in a circle."""
    paths: list[Path] = []
    pending: list[tuple[Path, tuple[Path, ...]]] = [(top, tuple(skipped))] if top.is_dir() else []
    for folder, above in pending:
        real, entries = folder.resolve(), list(os.scandir(folder))
        if real in above or any(each.name in ("pyvenv.cfg", "conda-meta") for each in entries):
            continue
        for entry in entries:
            if entry.name.startswith(".") or entry.name == "__pycache__":
                continue
            if entry.is_dir():
                pending.append((folder / entry.name, (*above, real)))
            elif entry.is_file():
                paths.append(folder / entry.name)
    return paths
