"""Fingerprints: a hash of a variant's sources, flags and data, by which results are cached."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from glob import escape
from pathlib import Path

from ..config.cases import CaseSpace
from ..config.commands import read_command
from ..config.project import Project
from ..config.reading import read_text
from ..config.schema import Build, Study
from ..config.variant import macro
from ..python import syntax
from ..python.sources import is_python
from ..system.errors import UserError, located, nearest
from ..system.files import digest
from .flags import all_flags
from .includes import is_outside, needs_preprocessor, outside_folders, source_text
from .sources import files_and_outside_headers, is_command, mentioned, variant_paths
from .tokens import stringified, tokens

__all__ = ["METHOD", "StoredFiles", "fingerprint", "fingerprint_today", "tokens", "variant_files"]

# The harness counts only through this number. Raise it when measuring changes.
METHOD = 2
# A command variant runs without the harness.
_COMMAND_METHOD = 1

_ALWAYS_READ_BYTES = 1 << 20

# The files that a run lists for each of its variants.
StoredFiles = Mapping[str, Sequence[str]]


def fingerprint(
    project: Project,
    variant: Path,
    build: Build,
    study: Study,
    stored: StoredFiles | None = None,
) -> str:
    """Given the files that a run `stored`, it starts no compiler.

    The headers of -I folders outside the project are a second part, after a hyphen.
    """
    if is_command(variant):
        return _of_command(project, variant)
    flags = all_flags(build, study.flags)
    every = _every_file(project, variant, build, study, stored)
    outside = [path for path in every if is_outside(project, path, flags)]
    files = [path for path in every if path not in outside]
    defaults = CaseSpace("", study).build_defaults()
    with located(_config_file(project, variant)):
        data = {name: _of_data(project, name, path) for name, path in study.files.items()}
        reference = _of_reference(project, variant, build, study, stored)
    own = digest(
        METHOD,
        [build.nvcc_flags, build.host_flags, study.flags, list(study.libraries)],
        {name: defaults[name] for name in mentioned(defaults, files)},
        # A copy of a variant under another name is the same code.
        sorted((path.name if path != variant else "", _code(path)) for path in files),
        stringified([source_text(path) for path in files if not is_python(path)]),
        data,
        reference,
    )
    return f"{own}-{digest(sorted(map(_content, outside)))[:8]}" if outside else own


def fingerprint_today(
    project: Project, variant: Path, build: Build, study: Study, then: str, stored: StoredFiles
) -> str:
    """It equals `then` unless something is known to have changed. This needs Python alone."""
    try:
        now = fingerprint(project, variant, build, study, stored)
    except UserError:  # its data or its reference is gone
        return ""
    if now == then or now.partition("-")[0] != then.partition("-")[0]:
        return now
    flags = all_flags(build, study.flags)
    sees_the_same_headers = (
        "-" in then
        and all(folder.is_dir() for folder in outside_folders(project, flags))
        and not needs_preprocessor(project, _every_file(project, variant, build, study, {}), flags)
    )
    return now if sees_the_same_headers else then


def variant_files(project: Project, variant: Path, build: Build, study: Study) -> list[Path]:
    """The variant, then the files that a run stores with it."""
    flags = all_flags(build, study.flags)
    every = _every_file(project, variant, build, study, None)
    return [path for path in every if not is_outside(project, path, flags)]


def _every_file(
    project: Project, variant: Path, build: Build, study: Study, stored: StoredFiles | None
) -> list[Path]:
    flags = all_flags(build, study.flags)
    files = files_and_outside_headers(project, variant, flags, preprocess=False)
    if is_command(variant) or not needs_preprocessor(project, files, flags):
        return files
    if stored is not None:
        return list(
            dict.fromkeys([*files, *filter(None, map(project.find, stored.get(variant.stem, [])))])
        )
    # All builds of a file share a fingerprint, and each may take another header.
    defaults = CaseSpace("", study).build_defaults()
    others = [
        defaults | {name: value}
        for name in mentioned(defaults, files)
        for value in [*study.build_parameters[name].choices, *study.build_parameters[name].tune]
    ]
    for values in [defaults, *others]:
        macros = [f"-D{macro(name)}={value}" for name, value in values.items()]
        files += files_and_outside_headers(project, variant, [*flags, *macros])
    return list(dict.fromkeys(files))


def _code(path: Path) -> str:
    if is_python(path):
        return digest(syntax.tokens(read_text(path)))
    return _of_tokens(source_text(path))


@cache
def _of_tokens(text: str) -> str:
    return digest(tokens(text))


def _config_file(project: Project, variant: Path) -> str:
    files = project.glob(f"configs/study/{escape(variant.parent.name)}.y*ml")
    return project.relative(files[0]) if files else f"study {variant.parent.name}"


def _of_data(project: Project, name: str, relative: str) -> str:
    if not (path := project.find(relative)):
        raise UserError(
            f'files.{name}: there is no file "{relative}". Give it from the project\'s folder.'
        )
    return _content(path)


def _of_reference(
    project: Project, variant: Path, build: Build, study: Study, stored: StoredFiles | None
) -> str | None:
    """A verdict also belongs to the variant that gave the expected output."""
    if study.reference in (None, variant.stem):
        return study.reference
    paths = {path.stem: path for path in variant_paths(project, variant.parent.name)}
    if study.reference not in paths:
        raise UserError(
            f'reference: there is no variant "{study.reference}". {nearest(study.reference, paths)}'
        )
    alone = replace(study, reference=None, files={})
    return fingerprint(project, paths[study.reference], build, alone, stored).partition("-")[0]


def _of_command(project: Project, variant: Path) -> str:
    with located(project.relative(variant)):
        command = read_command(variant)
        contents = [_content(path) for path in command.inputs(project.folder)]
    # Results are stored under the text that a Command had before it could name a range.
    return digest(_COMMAND_METHOD, repr(command).replace(", nvtx='')", ")"), contents)


def _content(path: Path) -> str:
    """A large file is read again only once its times have changed."""
    status = path.stat()
    if status.st_size <= _ALWAYS_READ_BYTES:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    return _large_content(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@cache
def _large_content(path: Path, *_status: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
