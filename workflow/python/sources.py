"""A study's .py files: which are variants, and what each of them imports from the project."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import decode_source
from pathlib import Path

from ..config.project import Project
from ..config.reading import read_text
from ..system.progress import say
from . import syntax

SUFFIX = ".py"
# A kernel's source that Python reads and compiles, as for CuPy's RawKernel.
_KERNEL_FILE = re.compile(r"[\w./-]{1,200}\.(cu|cuh|cpp|h|hpp|ptx)")
_CLAIMS_TO_BE_A_VARIANT = re.compile(r"\d|cpu_|what_if_")


def is_python(path: Path) -> bool:
    return path.suffix == SUFFIX


def is_variant(project: Project, path: Path, command_words: Iterable[str]) -> bool:
    """For a .py file in a study's folder. A command variant's script may be there too."""
    named = re.compile(rf"(?<![\w-]){re.escape(path.name)}\b")
    if path.name.startswith("_") or any(map(named.search, command_words)):
        return False
    if _CLAIMS_TO_BE_A_VARIANT.match(path.name) or syntax.may_define_run(read_text(path)):
        return True
    _tell_once(
        f"{project.relative(path)} has no run(), so it is no variant. If it is a helper, start "
        "its name with _."
    )
    return False


_tell_once = cache(say)


def is_readable(path: Path) -> bool:
    """Whether Python takes the file's encoding: UTF-8, or the one that it declares."""
    try:
        return "\0" not in decode_source(path.read_bytes())
    except (SyntaxError, UnicodeError):
        return False


def python_problem(project: Project, study: str) -> Path | None:
    """The study's problem.py, unless a problem.hpp stands beside it."""
    found = project.find(f"kernels/{study}/problem.py")
    return found if found and not found.with_suffix(".hpp").is_file() else None


def import_folders(project: Project, study: str) -> list[Path]:
    """Where `import` looks after the interpreter's own folders. Helpers are found apart."""
    inner = [root / name for root in project.roots for name in (f"kernels/{study}", "kernels")]
    return [*inner, project.folder, project.folder / "src"]


def python_files(project: Project, study: str, source: Path) -> list[Path]:
    """The file, and those of the project that it imports or names, directly or not."""
    found = [source]
    for path in found:
        if is_python(path):
            used = [*_imported(project, study, path), *_named(project, path)]
            found += [each for each in dict.fromkeys(used) if each not in found]
    return found


def problem_files(project: Project, variant: Path, compiled: Iterable[Path]) -> list[Path]:
    """problem.py and its imports, if the variant solves it. `compiled` are its C++ files."""
    study = variant.parent.name
    if (problem := python_problem(project, study)) is None:
        return []
    header = re.compile(rf'#\s*include\s*["<]{re.escape(study)}/problem\.hpp[">]')
    solves_it = is_python(variant) or any(header.search(read_text(path)) for path in compiled)
    return python_files(project, study, problem) if solves_it else []


def third_party_imports(project: Project, study: str, files: Iterable[Path]) -> set[str]:
    tops = {
        name.partition(".")[0]
        for path in filter(is_python, files)
        for dots, name in syntax.imports(read_text(path))
        if dots == 0
    }
    folders = import_folders(project, study)
    return {
        top
        for top in tops - sys.stdlib_module_names
        if not top.startswith("_") and not any(any(_module_files(f, top)) for f in folders)
    }


def _imported(project: Project, study: str, path: Path) -> Iterator[Path]:
    for dots, name in syntax.imports(read_text(path)):
        folders = list(path.parents[dots - 1 : dots]) if dots else import_folders(project, study)
        if not dots and name.startswith("_"):
            folders += [root / "variants" / study for root in project.roots]
        # In a checkout, `import kernel_ladder` is no part of a study.
        for folder in folders if name.partition(".")[0] != "kernel_ladder" else []:
            yield from _module_files(folder, name)


def _module_files(folder: Path, name: str) -> Iterator[Path]:
    """Importing a.b runs a's file too."""
    for part in name.split("."):
        folder /= part
        yield from filter(Path.is_file, [folder / "__init__.py", folder.parent / f"{part}.py"])


def _named(project: Project, path: Path) -> Iterator[Path]:
    for name in filter(_KERNEL_FILE.fullmatch, syntax.strings(read_text(path))):
        for folder in (path.parent, project.folder):
            file = (folder / name).resolve()
            if file.is_file() and any(map(file.is_relative_to, project.roots)):
                yield file
