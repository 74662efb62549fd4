"""ladder try: the inner loop. Every attempt is kept as a run of its own, with its sources."""

import argparse
import sys
import textwrap
from contextlib import suppress
from pathlib import Path

from ...analysis.model.run import UnreadableRun, read_run
from ...analysis.summaries.attempts import Attempt, describe_attempt
from ..config.project import Project
from ..runs.freezing import keep_with_sources
from ..runs.trial import plan_trial, run_trial
from ..system.locks import holding_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study")
    parser.add_argument("variant", help="a file's stem")
    parser.add_argument(
        "words",
        nargs="*",
        metavar="name=value",
        help="a parameter (default: the study's), or a setting such as timing.budget=0.5",
    )
    parser.add_argument("--profile", action="store_true", help="also say what holds it back")


def main(project: Project, study: str, variant: str, words: list[str], profile: bool) -> None:
    # A shell completes a name to its file.
    study, variant = Path(study).name, Path(variant).stem
    plan = plan_trial(project, study, variant, words, profile)
    run = run_trial(plan)
    folder = project.results / "attempts" / study / variant
    with holding_folder(project.results):
        numbers = sorted(int(path.name) for path in folder.glob("*") if path.name.isdecimal())
        number = max(numbers, default=0) + 1
        keep_with_sources(folder / f"{number:03}", [run], project.relative(folder))
    attempt = Attempt(f"attempt {number}", run, run.variants[0])

    lines = describe_attempt(attempt, _earlier(folder, numbers))
    if plan.is_emulated(plan.studies[study].variants[0]) and not attempt.failure:
        lines.append(
            ("note", "there is no GPU here, so there is no time" + " or profile" * profile)
        )
    elif profile and not plan.toolchain.ncu:
        lines.append(("note", "ncu was not found, so there is no profile. Run `ladder doctor`."))
    print(f"{study} {attempt.variant.name}, {attempt.case}, on {run.machine.name}: {attempt.label}")
    for topic, text in [*lines, ("kept in", project.relative(folder / f"{number:03}"))]:
        print(
            f"  {topic:<9}"
            + f"\n{'':11}".join(
                textwrap.wrap(text, 89, break_long_words=False, break_on_hyphens=False)
            )
        )
    if attempt.failure:
        print(attempt.failure.log, end="", file=sys.stderr)
        sys.exit(1)


def _earlier(folder: Path, numbers: list[int]) -> list[Attempt]:
    attempts = []
    for number in numbers:
        # One that was damaged or half deleted should not stop the next.
        with suppress(UnreadableRun):
            run = read_run(folder / f"{number:03}")[0]
            values = "".join(f" {name}={value}" for name, value in run.variants[0].build.items())
            attempts.append(Attempt(f"attempt {number}{values}", run, run.variants[0]))
    return attempts
