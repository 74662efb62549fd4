"""Reads nvcc's flags: their equivalents for g++, and the folders that they name."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from ..config.schema import Build

_LONG_NAMES = {
    "--define-macro": "-D",
    "--undefine-macro": "-U",
    "--include-path": "-I",
    "--library-path": "-L",
    "--library": "-l",
    "--system-include": "-isystem",
    "--pre-include": "-include",
    "--std": "-std",
    "--gpu-architecture": "-arch",
    "--generate-code": "-gencode",
    "--compiler-bindir": "-ccbin",
    "--compiler-options": "-Xcompiler",
    "--linker-options": "-Xlinker",
}
_JOINED = re.compile(r"(-[DUIL]|-l(?!(?:ineinfo|to|ink|ib|dir)\b))([^\s=].*)", re.DOTALL)
_TAKES_VALUE = re.compile(
    r"-[DUILl]|-X\w+|--[\w-]+-options|-isystem|-include|-std|-arch|-gencode|-ccbin"
)
_TOOLKIT_LIBRARY = re.compile(
    r"cuda|cudart\w*|cudadevrt|(cublas|cufft|curand|cusolver|cusparse|cudnn|cutensor|cufile"
    r"|nccl|npp|nvjpeg|nvrtc|nvJitLink)\w*"
)


def _options(flags: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each option's short name and its value, however the two are joined."""
    words = iter(flags)
    for word in words:
        if joined := _JOINED.fullmatch(word):
            yield joined[1], joined[2]
            continue
        name, *value = re.split(r"=|\s+", word, maxsplit=1)
        name = _LONG_NAMES.get(name, name)
        if not value and _TAKES_VALUE.fullmatch(name):
            value = [next(words, "")]
        yield name, "".join(value)


def all_flags(build: Build, flags: Iterable[str] = ()) -> list[str]:
    """The settings and a study's flags, as one list of nvcc's."""
    chosen = [f"-ccbin={build.host_compiler}"] if build.host_compiler else []
    return [*chosen, *build.nvcc_flags, *(f"-Xcompiler={f}" for f in build.host_flags), *flags]


def for_nvcc(flags: Iterable[str]) -> list[str]:
    """People write an option and its value as one item, as on a command line."""
    return [
        word
        for flag in flags
        for word in ([flag] if _JOINED.fullmatch(flag) else flag.split(maxsplit=1))
    ]


def without(names: Collection[str], flags: Iterable[str]) -> list[str]:
    """nvcc's words, less the options of these short names and their values."""
    words, kept = iter(for_nvcc(flags)), []
    for word in words:
        name, equals, _ = word.partition("=")
        if _LONG_NAMES.get(name, name) not in names:
            kept.append(word)
        elif not equals:
            next(words, "")
    return kept


def values(option: str, flags: Iterable[str]) -> list[str]:
    return [value for name, value in _options(flags) if name == option]


def for_nvcc_linking(flags: Iterable[str], library_flag: Callable[[str], str]) -> list[str]:
    """With each of the toolkit's libraries as `library_flag` spells it."""
    words, spelled = iter(for_nvcc(flags)), []
    for word in words:
        if word in ("-l", "--library"):
            word = f"-l{next(words, '')}"
        named = re.fullmatch(r"(?:-l=?|--library=)(\w+)", word)
        is_toolkits = named and _TOOLKIT_LIBRARY.fullmatch(named[1])
        spelled.append(library_flag(named[1]) if named and is_toolkits else word)
    return spelled


def for_gxx(flags: Iterable[str]) -> list[str]:
    """Those that shape the source or are meant for the host compiler."""
    words = []
    for name, value in _options(flags):
        if name in ("-I", "-isystem", "-include"):
            words += [name + each for each in _listed(value)]
        elif name in ("-D", "-U"):
            words.append(name + value)
        elif name == "-std":
            words.append(f"-std={value}")
        elif name == "-Xcompiler":
            words += re.split(r"[,\s]+", value.strip("\"'"))
    return words


def _listed(value: str) -> list[str]:
    """nvcc takes several files or folders in one option."""
    return [each.strip('"') for each in re.findall(r'"[^"]*"|[^,]+', value)]


def for_gxx_linking(flags: Iterable[str]) -> list[str]:
    """Without the toolkit's libraries, which an emulated program cannot call."""
    words = []
    for name, value in _options(flags):
        if name == "-L" or (name == "-l" and not _TOOLKIT_LIBRARY.fullmatch(value)):
            words.append(name + value)
        elif name == "-Xlinker":
            words.append(f"-Wl,{value}")
        elif name == "-Xcompiler":
            words += for_gxx([name, value])
    return words


def links_toolkit_library(flags: Iterable[str]) -> bool:
    return any(_TOOLKIT_LIBRARY.fullmatch(value) for name, value in _options(flags) if name == "-l")


def folders(option: str, flags: Iterable[str], project_folder: Path) -> list[Path]:
    """Those of -I or -L. A relative one starts at the project's folder."""
    names = [name for value in values(option, flags) for name in _listed(value)]
    return [(project_folder / name).resolve() for name in names]
