"""ladder new: a working study to start from."""

import argparse
import os
import re
import shutil
from importlib.util import find_spec
from pathlib import Path

from kernel_ladder import ROOT

from ..building.python_glue import CPP_KEYWORDS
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
_PYTHON_FILES = {
    "python/problem.py.in": "kernels/NAME/problem.py",
    "python/00_eager.py.in": "variants/NAME/00_eager.py",
    "python/01_triton.py.in": "variants/NAME/01_triton.py",
    "python/study.yaml": "configs/study/NAME.yaml",
}
# The owner of the harness's objects, pages of the report, and Hydra's own words.
_RESERVED = {"all", "index", "claims", "compare", "null"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the study's name, as in my_kernel")
    parser.add_argument(
        "--python", action="store_true", help="in PyTorch and Triton, instead of C++ and CUDA"
    )


def main(project: Project, name: str, python: bool = False) -> None:
    _check_name(name)
    files, step = (_PYTHON_FILES, "01_triton") if python else (_FILES, "01_tiled")
    own = [f"kernels/{name}", f"variants/{name}", f"configs/study/{name}.yaml"]
    for path in [*own, f"configs/study/{name}.yml"]:
        if os.path.lexists(project.folder / path):
            raise UserError(f"{path} exists, and is never overwritten. Choose another name.")
    try:
        for source, target in files.items():
            text = (_SCAFFOLD / source).read_text().replace("NAME", name)
            _create(project.folder / target.replace("NAME", name), text)
    except OSError:
        for folder in own[:2]:
            shutil.rmtree(project.folder / folder, ignore_errors=True)
        raise
    for target in files.values():
        print(f"Wrote {target.replace('NAME', name)}")
    if python and (missing := [each for each in ("torch", "triton") if not find_spec(each)]):
        print(
            f"Its steps need {' and '.join(missing)}, which this Python lacks. Use `pip install "
            f"{' '.join(missing)}`, or add python=PATH to the commands below for another Python."
        )
    print(f"Next: `ladder try {name} {step}` for one step, or `ladder run` for the report.")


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
        (CPP_KEYWORDS, "a C++ keyword"),
        (shipped, "a study that comes with Kernel Ladder"),
        (_RESERVED | folders, "a name that Kernel Ladder uses itself"),
    ]:
        if name.lower() in taken:
            raise UserError(f'"{name}" is {what}. Choose another name, such as my_{name}.')


def _create(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x") as file:
        file.write(text)
