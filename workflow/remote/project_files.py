"""The files that another machine needs to run a project's studies, by their names there."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from kernel_ladder import ROOT

from ..config.project import Project
from ..config.schema import Build, Study
from ..hardware.toolchain import library_prefix
from ..studies.flags import all_flags, folders, for_gxx
from ..studies.sources import find_variants, study_files
from ..system.errors import UserError

Files = dict[str, Path]

SOURCES = ("kernels", "variants", "configs", "reports/templates")
_PROGRAM = ("workflow", "analysis", "profiles")
_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl", ".ipp", ".tpp", ".def")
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
    flags = all_flags(build, study.flags)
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
    for source in filter(Path.is_file, sources):
        paths += study_files(project, source, flags)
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
