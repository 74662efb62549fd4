"""Finds a study's variants, and the files that each is made of."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..config.commands import read_command
from ..config.project import Project
from ..config.reading import read_text
from ..config.variant import Variant, macro
from ..python import syntax
from ..python.sources import is_python, is_variant, problem_files, python_files
from ..system.errors import UserError, located, nearest
from .comments import opening_comment as opening_comment
from .includes import forget_includes, framework_files, is_outside, source_text
from .includes import included_files as included_files
from .includes import is_framework as is_framework
from .requirements import read_requirements

_PARENT = re.compile(r"^Parent:\s*(\S+?)\.?\s*$", re.MULTILINE | re.IGNORECASE)
# Prose that happens to begin with the word is left alone.
_REQUIRES = re.compile(r"^Requires:[ \t]*((?:cuda|sm_?\d).*)$", re.MULTILINE | re.IGNORECASE)
_COMPILED = (".cu", ".cpp")
_COMMANDS = (".yaml", ".yml")


def find_variants(project: Project, study: str) -> list[Variant]:
    """The steps in order, then the baselines."""
    forget_includes()
    if not (paths := variant_paths(project, study)):
        raise UserError(f"variants/{study}/ holds no variant. Add one, such as 00_naive.cu.")
    names = [path.stem for path in paths]
    variants: list[Variant] = []
    for path in paths:
        where = project.relative(path)
        if not re.fullmatch(r"\w[\w-]*", path.stem) or names.count(path.stem) > 1:
            raise UserError(f"{where}: give it a name of its own, in letters, digits, _ and -.")
        text = read_text(path)
        with located(where):
            command = read_command(path) if is_command(path) else None
        if is_python(path):
            comment = syntax.docstring(text)
        else:
            comment = opening_comment(re.sub(r"(?m)^#", "//", text) if command else text)
        parent = variants[-1].name if variants and path.stem[0].isdigit() else None
        if named := _PARENT.search(comment):
            parent = Path(named[1]).stem
            if parent not in names:
                raise UserError(f'{where}: there is no parent "{parent}". {nearest(parent, names)}')
            if parent == path.stem:
                raise UserError(f"{where}: it names itself as its parent. Name another variant.")
        with located(where):
            requires = [r for line in _REQUIRES.findall(comment) for r in read_requirements(line)]
        prose = _REQUIRES.sub("", _PARENT.sub("", comment))
        title, _, description = prose.strip().partition("\n\n")
        title, description = " ".join(title.split()), description.strip()
        variants.append(Variant(path.stem, path, title, description, parent, {}, command, requires))
    return variants


def variant_paths(project: Project, study: str) -> list[Path]:
    files = project.glob(f"variants/{study}/*")
    paths = [path for path in files if path.suffix in _COMPILED + _COMMANDS]
    if scripts := list(filter(is_python, files)):
        commands = [read_text(path) for path in paths if is_command(path)]
        paths += [path for path in scripts if is_variant(project, path, commands)]
    return sorted(paths, key=lambda path: (int(re.split(r"\D", path.stem)[0] or 10**9), path.stem))


def is_command(variant: Path) -> bool:
    return variant.suffix in _COMMANDS


def mentioned(build_parameters: Iterable[str], files: list[Path]) -> list[str]:
    """Only these reach the compiler, so that another value leaves the other files alone."""
    return [name for name in build_parameters if any(_reads(path, name) for path in files)]


def _reads(path: Path, build_parameter: str) -> bool:
    if is_python(path):
        return build_parameter in syntax.argument_names(read_text(path))
    text, word = source_text(path), macro(build_parameter)
    return word in text and bool(re.search(rf"\b{word}\b", text))


def study_files(project: Project, variant: Path, flags: Sequence[str] = ()) -> list[Path]:
    """The variant, the project's headers that it includes, and the sources named like them."""
    every = files_and_outside_headers(project, variant, flags)
    return [path for path in every if path == variant or not is_outside(project, path, flags)]


def files_and_outside_headers(
    project: Project, variant: Path, flags: Sequence[str], preprocess: bool = True
) -> list[Path]:
    if is_command(variant):
        return [variant]
    if is_python(variant):
        header = project.find(f"kernels/{variant.parent.name}/problem.hpp")
        found = python_files(project, variant.parent.name, variant)
        compiled = _cpp_files(project, header, flags, preprocess) if header else []
    else:
        found, compiled = [], _cpp_files(project, variant, flags, preprocess)
    return list(dict.fromkeys([*found, *compiled, *problem_files(project, variant, compiled)]))


def _cpp_files(project: Project, first: Path, flags: Sequence[str], preprocess: bool) -> list[Path]:
    found = [first]
    for path in found:
        if path != first and is_outside(project, path, flags):
            continue
        # A variant's namesake is another variant.
        is_own_file = path == first and path.suffix in _COMPILED
        siblings = [] if is_own_file else [path.with_suffix(suffix) for suffix in _COMPILED]
        # A header's includes came with the file that included it.
        is_unit = path == first or path.suffix in _COMPILED
        included = included_files(project, path, flags, preprocess) if is_unit else []
        for other in [*included, *siblings]:
            if other not in found and not is_framework(project, other) and other.is_file():
                found.append(other)
    return found


def linked_sources(
    project: Project, variant: Path, emulated: bool, flags: Sequence[str], preprocess: bool = True
) -> list[Path]:
    """What is compiled apart and linked with the variant."""
    harness = harness_sources(project, emulated)
    if variant.suffix not in _COMPILED:
        return harness
    # A variant may include another variant's file, which then is no unit of its own.
    apart = set(_cpp_files(project, variant, flags, preprocess))
    apart -= set(included_files(project, variant, flags, preprocess))
    units = [p for p in apart if p.suffix in _COMPILED and not is_outside(project, p, flags)]
    return [*harness, *sorted(units)]


def harness_sources(project: Project, emulated: bool) -> list[Path]:
    folders = ["harness", "emulation"] if emulated else ["harness"]
    files = [path for folder in folders for path in framework_files(project, f"{folder}/*.c*")]
    units = [path for path in files if path.suffix in _COMPILED]
    whole = [path for path in units if path.name == "whole_harness.cpp"]
    within = {part for path in whole for part in included_files(project, path, (), False)[1:]}
    return [path for path in units if path not in within]
