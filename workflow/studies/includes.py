"""The headers that a source includes.

A scan follows each `#include "name"`, whatever `#if` it stands under. So it finds all that any
compiler would, on every machine, and needs none. Where it cannot tell, as with `#include MACRO`,
the preprocessor lists the files.
"""

import os
import re
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..config.project import Project
from ..hardware.toolchain import find_toolchain
from ..system.errors import UserError
from .flags import for_gxx, values
from .tokens import spliced

_GAP = r"(?:[ \t]|/\*.*?\*/)*"
_INCLUDE = re.compile(
    rf'(?:^|\*/)[ \t]*#{_GAP}(?:include|import)(?:[ \t]*["<]([^">\n]+)[">]|(?:_next)?\b)', re.M
)
_DEFINITION = re.compile(r"^[ \t]*#[ \t]*define\b.*", re.MULTILINE)
_FILE_NAME = re.compile(r'["<]([^"<>\s\\]+\.\w+)\\?[">]')
_OTHER_SEARCH = re.compile(r"-i(?!system|nclude.)|--include|-Wp,|@|-I$")
_FRAMEWORK = ("kernels/harness/", "kernels/emulation/")
# These end up inside kernels.
_DEVICE_CODE = ("kernels/harness/launch.cuh", "kernels/harness/ptx.cuh")
_VIEWS = (["-DLADDER_EMULATION"], ["-D__CUDACC__", "-D__NVCC__", "-D__CUDA_ARCH__=900"])


def source_text(path: Path) -> str:
    """What a compiler reads, byte for byte. A reader gets `read_text`."""
    return _as_text(path.read_bytes())


@cache
def _as_text(raw: bytes) -> str:
    return raw.decode("utf-8-sig", "surrogateescape")


@cache
def is_framework(project: Project, path: Path) -> bool:
    name = project.relative(path)
    return name.startswith(_FRAMEWORK) and name not in _DEVICE_CODE


@cache
def framework_files(project: Project, pattern: str) -> list[Path]:
    """Under kernels/. One build asks this fifty times."""
    return project.glob(f"kernels/{pattern}")


@dataclass(frozen=True)
class _Search:
    """Where a set of flags makes the compiler look."""

    project: Project
    flags: tuple[str, ...]
    folders: tuple[Path, ...]
    first: tuple[str, ...]  # given to -include
    is_plain: bool

    def find(self, name: str, beside: Path) -> list[Path]:
        """A name that is both in an -I folder and under kernels/ counts as both files."""
        if (beside / name).is_file():
            return [(beside / name).resolve()]
        given = next((each / name for each in self.folders if (each / name).is_file()), None)
        shipped = self.project.find(f"kernels/{name}")
        found = [given and given.resolve(), shipped and Path(os.path.normpath(shipped))]
        return [path for path in found if path]


@cache
def _search(project: Project, flags: tuple[str, ...]) -> _Search:
    words = for_gxx(flags)
    first = [word.removeprefix("-include") for word in words if word.startswith("-include")]
    named = [word[2:] for word in words if word.startswith("-I")]
    return _Search(
        project,
        flags,
        folders=tuple((project.folder / name).resolve() for name in named if name),
        first=tuple(filter(None, first)),
        is_plain=not any(map(_OTHER_SEARCH.match, words)),
    )


def forget_includes() -> None:
    """Before a plan is made, since a header that was missing may have been written."""
    framework_files.cache_clear()
    _direct_includes.cache_clear()
    _preprocessors_list.cache_clear()


def included_files(
    project: Project, source: Path, flags: Sequence[str] = (), preprocess: bool = True
) -> list[Path]:
    """The source and the headers that it includes, directly or not. The system's are left out."""
    search = _search(project, tuple(flags))
    first = [path for name in search.first for path in search.find(name, project.folder)]
    found = _followed(search, [source, *first])
    if needs_preprocessor(project, found, flags):
        found = _followed(search, [*found, *_named_in_macros(search, found)])
        if preprocess:
            texts = tuple(map(source_text, found))
            found = _followed(search, [*found, *_preprocessors_list(search, source, texts)])
    return found


def needs_preprocessor(project: Project, files: Iterable[Path], flags: Sequence[str]) -> bool:
    is_computed = any("" in _include_names(source_text(p)) for p in files if p.suffix != ".py")
    return is_computed or not _search(project, tuple(flags)).is_plain


def outside_folders(project: Project, flags: Sequence[str]) -> list[Path]:
    """The -I folders elsewhere on this machine, whose headers are neither shown nor bundled."""
    return [each for each in _search(project, tuple(flags)).folders if not _is_own(project, each)]


def is_outside(project: Project, path: Path, flags: Sequence[str]) -> bool:
    below = any(path.is_relative_to(folder) for folder in outside_folders(project, flags))
    return below and not _is_own(project, path)


def _is_own(project: Project, path: Path) -> bool:
    return any(path.is_relative_to(root) for root in project.roots)


def _followed(search: _Search, files: list[Path]) -> list[Path]:
    found, seen = list(dict.fromkeys(files)), set(files)
    for path in found:
        new = [
            each for each in _direct_includes(search, path, source_text(path)) if each not in seen
        ]
        seen.update(new)
        found += new
    return found


@cache
def _include_names(text: str) -> list[str]:
    """A name that only the preprocessor can tell is empty."""
    return _INCLUDE.findall(spliced(text))


@cache
def _direct_includes(search: _Search, path: Path, text: str) -> list[Path]:
    """Planning asks this thousands of times."""
    names = filter(None, _include_names(text))
    return list(dict.fromkeys(each for name in names for each in search.find(name, path.parent)))


def _named_in_macros(search: _Search, files: list[Path]) -> list[Path]:
    """What `#include MACRO` may take under a condition that does not hold here."""
    texts = [spliced(source_text(path)) for path in files]
    definitions = [*values("-D", search.flags), *_DEFINITION.findall("\n".join(texts))]
    places = {path.parent: None for path, text in zip(files, texts, strict=True) if "#" in text}
    return [
        header
        for name in _FILE_NAME.findall("\n".join(definitions))
        for place in places
        for header in search.find(name, place)
        if header.suffix.lower().startswith((".h", ".c", ".i"))
    ]


@cache
def _preprocessors_list(search: _Search, source: Path, _texts: tuple[str, ...]) -> list[Path]:
    """As for emulation and as for a GPU. Empty on a machine that has no compiler."""
    project = search.project
    try:
        toolchain = find_toolchain("".join(values("-ccbin", search.flags)[-1:]))
    except UserError:
        return []
    # With -MG it passes over the system's headers, which it does not find, and so takes 10 ms.
    command = [str(toolchain.gxx.path), "-MM", "-MG", "-MT", "", "-nostdinc", "-x", "c++"]
    command += [*for_gxx(search.flags), *(f"-I{root / 'kernels'}" for root in project.roots)]
    rules = [
        subprocess.run([*command, *view, source], cwd=project.folder, capture_output=True).stdout
        for view in _VIEWS
    ]
    words = re.findall(r"(?:\\[ #]|\S)+", os.fsdecode(b"".join(rules)))
    names = [re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words]
    paths = [(project.folder / name).resolve() for name in dict.fromkeys(names)]
    return [path for path in paths if path.is_file() and path != source.resolve()]
