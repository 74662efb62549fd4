"""Attempts: each run of `ladder try` is kept with its sources, and set against the earlier ones."""

import sys
import textwrap
from contextlib import suppress
from pathlib import Path

from ...analysis.model.run import StudyRun, UnreadableRun, read_run
from ...analysis.summaries.attempts import Attempt, describe_attempt
from ..config.project import Project
from .freezing import keep_with_sources


def keep_attempt(project: Project, run: StudyRun) -> Path:
    """The caller has results/ to itself."""
    folder = project.results / "attempts" / run.study / run.variants[0].stem
    kept = folder / f"{max(_numbers(folder), default=0) + 1:03}"
    keep_with_sources(kept, [run], project.relative(folder))
    return kept


def print_attempt(project: Project, kept: Path, run: StudyRun, notes: list[str]) -> bool:
    """Returns whether the variant passed. If it did not, the notes would only distract."""
    attempt = Attempt(f"attempt {int(kept.name)}", run, run.variants[0])
    lines = describe_attempt(attempt, _earlier(kept))
    if not attempt.failure:
        lines += [("note", note) for note in notes]
    print(
        f"{run.study} {attempt.variant.name}, {attempt.case}, on {run.machine.name}: "
        f"{attempt.label}"
    )
    for topic, text in [*lines, ("kept in", project.relative(kept))]:
        wrapped = textwrap.wrap(text, 89, break_long_words=False, break_on_hyphens=False)
        print(f"  {topic:<9}" + f"\n{'':11}".join(wrapped))
    if attempt.failure:
        print(attempt.failure.log, end="", file=sys.stderr)
    return not attempt.failure


def _numbers(folder: Path) -> list[int]:
    return sorted(int(path.name) for path in folder.glob("*") if path.name.isdecimal())


def _earlier(kept: Path) -> list[Attempt]:
    attempts = []
    for number in [each for each in _numbers(kept.parent) if each < int(kept.name)]:
        # One that was damaged or half deleted should not stop the next.
        with suppress(UnreadableRun):
            run = read_run(kept.parent / f"{number:03}")[0]
            values = "".join(f" {name}={value}" for name, value in run.variants[0].build.items())
            attempts.append(Attempt(f"attempt {number}{values}", run, run.variants[0]))
    return attempts
