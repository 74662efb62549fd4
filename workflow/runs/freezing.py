"""Keeps a run under a name, with the sources and the config that it measured."""

import gzip
import json
import os
import re
import shutil
from pathlib import Path, PurePosixPath

from ...analysis.model.run import StudyRun, encode
from ..config.project import Project
from ..system.errors import UserError
from .named_runs import FROZEN


def compressed(run: StudyRun) -> bytes:
    return gzip.compress(encode(run).encode(), mtime=0)


def freeze(project: Project, name: str, runs: list[StudyRun], source: str) -> None:
    """Writes the whole folder or nothing, and never over another."""
    if not re.fullmatch(r"\w([\w.-]{0,98}\w)?", name, re.ASCII):
        raise UserError(
            f'--name: "{name}" is no name for a folder. Use up to 100 letters and digits, with '
            "any of . - _ between them, as in paper-2."
        )
    folder = project.folder / FROZEN / name
    if os.path.lexists(folder):
        raise UserError(
            f"{FROZEN}/{name} exists, and a frozen run is never replaced. "
            "Choose another name, or delete that folder."
        )
    keep_with_sources(folder, runs, source)


def keep_with_sources(folder: Path, runs: list[StudyRun], source: str) -> None:
    files = {path: content for run in runs for path, content in _files(run, source).items()}
    # Beside the kept runs, not among them: what a kill leaves behind must not read as one.
    partial = folder.parent.with_name(f".{os.getpid()}.{folder.name}")
    try:
        for path, content in files.items():
            (partial / path).parent.mkdir(parents=True, exist_ok=True)
            (partial / path).write_bytes(content)
        folder.parent.mkdir(exist_ok=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _files(run: StudyRun, source: str) -> dict[str, bytes]:
    """Each study has its own sources, since two may come from different commits."""
    # An imported step has no source.
    texts = run.sources | {each.file: each.source for each in run.variants if each.source}
    folders = {str(parent) for path in texts for parent in PurePosixPath(path).parents}
    for path in texts:
        if path in folders or not _stays_inside(path):
            raise UserError(
                f'{source}: the study {run.study} has a source file "{path}", which is no plain '
                "path inside a project. Move the file into the project, and run again."
            )
    config = json.dumps(run.provenance.config, indent=1) + "\n"
    return {
        f"{run.study}.json.gz": compressed(run),
        f"configs/{run.study}.json": config.encode(),
        **{f"sources/{run.study}/{path}": text.encode() for path, text in texts.items()},
    }


def _stays_inside(path: str) -> bool:
    """On any system, and without making the folder a repository."""
    odd_part = any(part.lower() in ("", ".", "..", ".git") for part in path.split("/"))
    return not odd_part and not re.search(r"[\\:\x00-\x1f]", path)
