"""Finds a study's variants, and the files that each is made of."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from ..config.commands import read_command
from ..config.project import Project
from ..config.reading import read_text
from ..config.variant import Variant, macro
from ..system.errors import UserError, located, nearest
from .flags import folders

_INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
_PARENT = re.compile(r"^Parent:\s*(\S+?)\.?\s*$", re.MULTILINE | re.IGNORECASE)
_OPENING_COMMENT = re.compile(
    r"\s*(?:/\*(?P<block>.*?)\*/|(?P<lines>(?:[ \t]*//[^\n]*\n?)+))", re.S
)
_COMPILED = (".cu", ".cpp")
_COMMANDS = (".yaml", ".yml")


def find_variants(project: Project, study: str) -> list[Variant]:
    """The steps in order, then the baselines."""
    paths = [
        path for path in project.glob(f"variants/{study}/*") if path.suffix in _COMPILED + _COMMANDS
    ]
    paths.sort(key=lambda path: (int(re.split(r"\D", path.stem)[0] or 10**9), path.stem))
    if not paths:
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
        comment = opening_comment(re.sub(r"(?m)^#", "//", text) if command else text)
        parent = variants[-1].name if variants and path.stem[0].isdigit() else None
        if named := _PARENT.search(comment):
            parent = Path(named[1]).stem
            if parent not in names:
                raise UserError(f'{where}: there is no parent "{parent}". {nearest(parent, names)}')
            if parent == path.stem:
                raise UserError(f"{where}: it names itself as its parent. Name another variant.")
        title, _, description = _PARENT.sub("", comment).strip().partition("\n\n")
        variants.append(
            Variant(
                path.stem, path, " ".join(title.split()), description.strip(), parent, {}, command
            )
        )
    return variants


def is_command(variant: Path) -> bool:
    return variant.suffix in _COMMANDS


def opening_comment(source: str) -> str:
    match = _OPENING_COMMENT.match(source)
    text = (match["block"] or match["lines"] or "") if match else ""
    return "\n".join(re.sub(r"^\s*(//+|\*)? ?", "", line).rstrip() for line in text.splitlines())


def included_files(project: Project, source: Path, flags: Sequence[str] = ()) -> list[Path]:
    """The source and the project's headers that it includes, directly or not."""
    # A folder elsewhere on the machine holds a library, whose headers are not followed.
    own = tuple(
        each for each in folders("-I", flags, project.folder) if each.is_relative_to(project.folder)
    )
    found = [source]
    for path in found:
        headers = _direct_includes(project, path, own, path.stat().st_mtime_ns)
        found += [header for header in dict.fromkeys(headers) if header not in found]
    return found


@cache
def _direct_includes(
    project: Project, path: Path, own: tuple[Path, ...], _edited: int
) -> list[Path]:
    """Planning asks this thousands of times."""
    headers = []
    for name in _INCLUDE.findall(read_text(path)):
        near = [folder / name for folder in [path.parent, *own] if (folder / name).is_file()]
        if header := near[0].resolve() if near else project.find(f"kernels/{name}"):
            headers.append(header)
    return headers


def mentioned(build_parameters: Iterable[str], files: list[Path]) -> list[str]:
    """Only these reach the compiler, so that another value leaves the other files alone."""
    return [
        name
        for name in build_parameters
        if any(re.search(rf"\b{macro(name)}\b", read_text(path)) for path in files)
    ]


@cache
def is_framework(project: Project, path: Path) -> bool:
    return project.relative(path).startswith(("kernels/harness/", "kernels/emulation/"))


def study_files(project: Project, variant: Path, flags: Sequence[str] = ()) -> list[Path]:
    """All that a variant takes from studies: its headers, and the sources named like them."""
    found = [variant]
    if is_command(variant):
        return found
    for path in found:
        siblings = [path.with_suffix(suffix) for suffix in _COMPILED if path != variant]
        # A header's includes came with the file that included it.
        is_unit = path == variant or path.suffix in _COMPILED
        for other in [*(included_files(project, path, flags) if is_unit else []), *siblings]:
            if other not in found and other.is_file() and not is_framework(project, other):
                found.append(other)
    return found


def linked_sources(
    project: Project, variant: Path, emulated: bool, flags: Sequence[str]
) -> list[Path]:
    """What is compiled apart and linked with the variant."""
    framework = project.glob("kernels/harness/*")
    if emulated:
        framework += project.glob("kernels/emulation/*")
    # A variant may include another variant's file, which then is no unit of its own.
    apart = set(study_files(project, variant, flags)) - set(included_files(project, variant, flags))
    return [path for path in [*framework, *sorted(apart)] if path.suffix in _COMPILED]
