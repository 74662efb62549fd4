"""ladder bundle: one archive that runs the studies on a GPU node without network or conda."""

import argparse
import io
import os
import re
import shlex
import tarfile
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from kernel_ladder import ROOT

from ..config.composition import CEILINGS, Composition, compose
from ..config.project import Project
from ..config.schema import Config
from ..remote.project_files import (
    SOURCES,
    Files,
    files_under,
    library_files,
    program_files,
    referenced_files,
)
from ..remote.wheels import PIPELINE, Interpreter, make_wheels, packages_for
from ..system.errors import UserError
from ..system.files import replacing

TOP = "kernel-ladder-bundle"

_SCRIPTS = {"run": "workflow/run_on_node.sh", "bin/ladder": "workflow/remote/ladder_on_node.sh"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="OVERRIDE", help="what the node runs, as in studies=NAME"
    )
    parser.add_argument(
        "--prebuilt", metavar="ARCH", help="build the programs here, for a GPU such as sm_90"
    )
    parser.add_argument("--out", dest="output", type=Path, default=Path(f"{TOP}.tar.gz"))
    parser.add_argument(
        "--shipped", action="store_true", help="pack the shipped studies beside this folder's own"
    )
    parser.add_argument("--python", metavar="3.N", help="the node's Python (default: this one)")


def main(
    project: Project,
    output: Path,
    shipped: bool,
    python: str | None = None,
    prebuilt: str | None = None,
    words: Sequence[str] = (),
) -> None:
    if output.is_dir():
        raise UserError(f"--out {output}: this is a folder. Name a file, as in {TOP}.tar.gz.")
    interpreter, compositions = _interpreter(python), compose(project, words)
    chosen = list(dict.fromkeys(name for each in compositions for name in each.studies))
    members = _members(project, compositions, shipped, chosen if words else None)
    if prebuilt and shipped and not any(word.startswith("studies=") for word in words):
        # The node cannot tell the folder's own studies from the shipped ones, and would run all.
        words = [*words, f"studies=[{','.join(chosen)}]"]
    notes = {"COMMIT": f"{project.commit()}\n", "wheels/PYTHON": f"{interpreter.release}\n"}
    notes["OVERRIDES"] = "".join(f"{word}\0" for word in words)
    with tempfile.TemporaryDirectory() as scratch:
        members |= {f"wheels/{wheel.name}": wheel for wheel in _wheels(interpreter, Path(scratch))}
        if prebuilt is not None:
            members |= _programs(project, words, prebuilt, Path(scratch))
        _write_archive(output, members, notes)
    print(
        f"Wrote {output} ({output.stat().st_size / 2**20:.0f} MiB). On the node:\n"
        f"  tar xf {shlex.quote(output.name)} && {TOP}/run [OVERRIDE ...]\n"
        "Bring kernel-ladder-run.tar.gz back, for `ladder record` or `ladder render`."
    )


def _programs(project: Project, words: Sequence[str], arch: str, scratch: Path) -> Files:
    # Only this part of bundling needs Linux.
    from ..building.prebuilding import prebuild

    prebuild(project, words, arch, scratch / "prebuilt")
    return files_under(scratch, ["prebuilt"])


def _interpreter(release: str | None) -> Interpreter:
    own = Interpreter.like_this_one()
    if release is None or release == own.release:
        return own
    if not re.fullmatch(r"3\.(1[1-9]|[2-9]\d)", release, re.ASCII):
        raise UserError(f"--python {release}: give the node's version, 3.11 or later, as in 3.12.")
    return replace(own, version=f"{release}.0", abi_flags="")


def _members(
    project: Project, compositions: list[Composition], shipped: bool, chosen: list[str] | None
) -> Files:
    """Where studies are `chosen`, only they bring their data and libraries."""
    paths = compositions[0].files["study"]
    left_out = _shipped_configs(project, compositions[0])
    if shipped or any(paths[name] in left_out for name in chosen or []):
        left_out = set()
    own = program_files() | {name: ROOT / path for name, path in _SCRIPTS.items()}
    members = dict(own)
    for root in reversed(project.roots):
        members |= files_under(root, SOURCES)
    for config in (each.config for each in compositions):
        for name in chosen or [each for each in config.study if paths[each] not in left_out]:
            study = config.study[name]
            referenced = referenced_files(project, name, study, config.build)
            _check_names(name, referenced, own)
            members |= referenced
            members |= {f"libraries/{each}": path for each, path in library_files(study).items()}
            _check_data(config, name, members)
    return {name: path for name, path in members.items() if name not in left_out}


def _shipped_configs(project: Project, composition: Composition) -> set[str]:
    """What a folder with studies of its own leaves out: on the node, they would run by default."""
    studies, published = composition.files["study"], composition.files["published"]
    if not any((project.folder / path).exists() for path in studies.values()):
        return set()
    paths = {*studies.values(), *published.values()} - {studies[CEILINGS]}
    return {path for path in paths if not (project.folder / path).exists()}


def _check_names(study: str, referenced: Files, own: Files) -> None:
    """The node's one folder holds both the project and `ladder`."""
    for name in referenced:
        if taken := [
            each for each in (name, *map(str, PurePosixPath(name).parents)) if each in own
        ]:
            raise UserError(
                f"study {study} uses {name}, but a bundle needs the name {taken[0]} for itself. "
                "Rename it."
            )


def _check_data(config: Config, study: str, members: Files) -> None:
    """A missing input should not come to light only on the node."""
    for name, path in config.study[study].files.items():
        if Path(os.path.normpath(path)).as_posix() not in members:
            raise UserError(
                f'study {study}, files.{name}: "{path}" cannot be bundled. Give the path of a file '
                "inside the project's folder, from that folder. A link to the file will do."
            )


def _wheels(python: Interpreter, folder: Path) -> list[Path]:
    """A node without pandas, SciPy and matplotlib measures all the same, so they stay here."""
    return make_wheels(packages_for(PIPELINE, python), python, folder)


def _write_archive(output: Path, members: Files, notes: dict[str, str]) -> None:
    libraries: dict[Path, str] = {}
    with replacing(output) as partial, tarfile.open(partial, "w:gz", compresslevel=6) as archive:
        for name, path in sorted(members.items()):
            entry = tarfile.TarInfo(f"{TOP}/{name}")
            entry.mode = 0o755 if name in _SCRIPTS or os.access(path, os.X_OK) else 0o644
            # A shared library has several names, and one copy is enough.
            if ".so" in path.suffixes:
                first = libraries.setdefault(path.resolve(), entry.name)
                if first != entry.name:
                    entry.type, entry.linkname = tarfile.LNKTYPE, first
                    archive.addfile(entry)
                    continue
            entry.size = path.stat().st_size
            with path.open("rb") as file:
                archive.addfile(entry, file)
        for name, text in notes.items():
            entry, content = tarfile.TarInfo(f"{TOP}/{name}"), os.fsencode(text)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
