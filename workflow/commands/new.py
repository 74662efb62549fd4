"""ladder new: a working study to start from."""

import argparse
import os
import re
import shutil
from pathlib import Path

from kernel_ladder import ROOT

from ..config.project import Project
from ..system.errors import UserError

_SCAFFOLD = ROOT / "workflow" / "commands" / "scaffold"
# The config comes last: without it, the other files are no study yet.
_FILES = {
    "problem.hpp": "kernels/NAME/problem.hpp",
    "00_naive.cu": "variants/NAME/00_naive.cu",
    "01_tiled.cu": "variants/NAME/01_tiled.cu",
    "study.yaml": "configs/study/NAME.yaml",
}
# The owner of the harness's objects, pages of the report, and Hydra's own words.
_RESERVED = {"all", "index", "claims", "compare", "null"}
_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class compl concept const consteval constexpr constinit const_cast continue co_await
    co_return co_yield decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires return
    short signed sizeof static static_assert static_cast struct switch template this thread_local
    throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t while
    xor xor_eq
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the study's name, as in my_kernel")


def main(project: Project, name: str) -> None:
    _check_name(name)
    own = [f"kernels/{name}", f"variants/{name}", f"configs/study/{name}.yaml"]
    for path in [*own, f"configs/study/{name}.yml"]:
        if os.path.lexists(project.folder / path):
            raise UserError(f"{path} exists, and is never overwritten. Choose another name.")
    try:
        for source, target in _FILES.items():
            text = (_SCAFFOLD / source).read_text().replace("NAME", name)
            _create(project.folder / target.replace("NAME", name), text)
    except OSError:
        for folder in own[:2]:
            shutil.rmtree(project.folder / folder, ignore_errors=True)
        raise
    for target in _FILES.values():
        print(f"Wrote {target.replace('NAME', name)}")
    print(f"Next: `ladder try {name} 01_tiled` for one step, or `ladder run` for the report.")


def _check_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", name):
        raise UserError(
            f'"{name}" is no name for a study. Start with a letter, and use up to 64 of a-z, A-Z, '
            "0-9, _ and -, as in my_kernel. The study is made in the current folder."
        )
    shipped = {path.stem for path in ROOT.glob("configs/study/*.yaml")}
    # A user's kernels/NAME/problem.hpp would hide a shipped one.
    folders = {path.name for path in ROOT.glob("kernels/*")}
    for taken, what in [
        (_KEYWORDS.split(), "a C++ keyword"),
        (shipped, "a study that comes with Kernel Ladder"),
        (_RESERVED | folders, "a name that Kernel Ladder uses itself"),
    ]:
        if name.lower() in taken:
            raise UserError(f'"{name}" is {what}. Choose another name, such as my_{name}.')


def _create(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x") as file:
        file.write(text)
