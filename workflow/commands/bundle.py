"""ladder bundle: one archive that runs the studies on a GPU node without network or conda."""

import argparse
import io
import os
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

from kernel_ladder import ROOT

from ..config.composition import CEILINGS, Composition, compose
from ..config.project import Project
from ..config.schema import Study
from ..hardware.toolchain import library_prefix
from ..studies.flags import folders
from ..studies.sources import find_variants, study_files
from ..system.errors import UserError
from ..system.files import replacing

TOP = "kernel-ladder-bundle"

# A node is expected to have pandas, SciPy, matplotlib and Jinja2. It measures even if it has not.
_PACKAGES = ("snakemake", "hydra-core", "cattrs", "nvidia-ml-py")
_SOURCES = ("kernels", "variants", "configs", "reports/templates")
_PROGRAM = ("workflow", "analysis", "profiles")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", dest="output", type=Path, default=Path(f"{TOP}.tar.gz"))
    parser.add_argument(
        "--shipped", action="store_true", help="pack the shipped studies beside this folder's own"
    )


def main(project: Project, output: Path, shipped: bool) -> None:
    if output.is_dir():
        raise UserError(f"--out {output}: this is a folder. Name a file, as in {TOP}.tar.gz.")
    composition = compose(project, [])[0]
    configs = composition.files["study"]
    left_out = set() if shipped else _shipped_configs(project, composition)
    studies = {
        name: study
        for name, study in composition.config.study.items()
        if configs[name] not in left_out
    }
    members = {
        "kernel_ladder.py": Path(str(sys.modules["kernel_ladder"].__file__)),
        "Snakefile": ROOT / "Snakefile",
        "run": ROOT / "workflow" / "run_on_node.sh",
        **_libraries(list(studies.values())),
    }
    sources = [path for folder in _SOURCES for path in project.glob(f"{folder}/**/*")]
    sources += [
        path for folder in _PROGRAM for path in (ROOT / folder).rglob("*") if path.is_file()
    ]
    sources += [path for each in studies.items() for path in _other_files(project, *each)]
    members |= {project.relative(path): path for path in sources if path.suffix != ".pyc"}
    members = {name: path for name, path in members.items() if name not in left_out}
    notes = {"COMMIT": project.commit(), "wheels/PYTHON": "{}.{}".format(*sys.version_info)}

    with tempfile.TemporaryDirectory() as scratch, replacing(output) as partial:
        members |= {f"wheels/{wheel.name}": wheel for wheel in _wheels(Path(scratch))}
        with tarfile.open(partial, "w:gz", compresslevel=6) as archive:
            for name, path in sorted(members.items()):
                _add(archive, name, path.read_bytes(), name == "run" or os.access(path, os.X_OK))
            for name, text in notes.items():
                _add(archive, name, f"{text}\n".encode(), False)
    print(
        f"Wrote {output} ({output.stat().st_size / 2**20:.0f} MiB). On the node:\n"
        f"  tar xf {output.name} && {TOP}/run [OVERRIDE ...]\n"
        "Bring kernel-ladder-run.tar.gz back, for `ladder record` or `ladder render`."
    )


def _add(archive: tarfile.TarFile, name: str, content: bytes, executable: bool) -> None:
    entry = tarfile.TarInfo(f"{TOP}/{name}")
    entry.size, entry.mode = len(content), 0o755 if executable else 0o644
    archive.addfile(entry, io.BytesIO(content))


def _shipped_configs(project: Project, composition: Composition) -> set[str]:
    """What a folder with studies of its own leaves out: on the node, they would run by default."""
    studies, published = composition.files["study"], composition.files["published"]
    if not any((project.folder / path).exists() for path in studies.values()):
        return set()
    paths = {*studies.values(), *published.values()} - {studies[CEILINGS]}
    return {path for path in paths if not (project.folder / path).exists()}


def _other_files(project: Project, name: str, study: Study) -> list[Path]:
    """The headers, libraries and commands that a study takes from anywhere in the project."""
    paths = [
        path
        for folder in folders("-L", study.flags, project.folder)
        for path in [*folder.glob("lib*.so*"), *folder.glob("lib*.a")]
    ]
    for variant in find_variants(project, name):
        paths += study_files(project, variant.path, study.flags)
        paths += variant.command.inputs(project.folder) if variant.command else []
    plain = [Path(os.path.normpath(path)) for path in paths]
    return [path for path in plain if path.is_relative_to(project.folder)]


def _wheels(folder: Path) -> list[Path]:
    pins = [f"{name}=={version(name)}" for name in _PACKAGES]
    command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", str(folder), *pins]
    if subprocess.run(command).returncode != 0:
        raise UserError(
            "pip could not fetch the wheels. Make the bundle on a machine with network."
        )
    return list(folder.glob("*.whl"))


def _libraries(studies: list[Study]) -> dict[str, Path]:
    libraries = {name: each for study in studies for name, each in study.libraries.items()}
    # One without headers comes with the node's toolkit.
    packed = {name: library for name, library in libraries.items() if library.headers}
    prefix = library_prefix()
    files: dict[str, Path] = {}
    for name, library in packed.items():
        found = [*prefix.glob(f"lib/lib{name}.so*")] if prefix else []
        found = found or ([*prefix.glob(f"lib/lib{name}.a")] if prefix else [])
        if prefix is None or not found:
            raise UserError(
                f"lib{name} was not found. Make the bundle in a conda environment that has it, or "
                "set LADDER_LIBRARIES to the folder with its lib/ and include/."
            )
        for header in (prefix / "include" / each for each in library.headers):
            found += [path for path in [header, *header.rglob("*")] if path.is_file()]
        files |= {f"libraries/{path.relative_to(prefix)}": path for path in found}
    return files
