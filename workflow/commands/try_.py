"""ladder try: the inner loop. Every attempt is kept as a run of its own, with its sources."""

import argparse
import sys
from pathlib import Path

from ..config.project import Project
from ..hardware.machine import name_as_host
from ..planning.plan import Plan
from ..remote.trials import leave_trial
from ..runs.trial import plan_trial, run_trial
from ..system.locks import holding_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study")
    parser.add_argument("variant", help="a file's stem")
    parser.add_argument(
        "words",
        nargs="*",
        default=[],
        metavar="name=value",
        help="a parameter (default: the study's), or a setting such as timing.budget=0.5",
    )
    parser.add_argument("--profile", action="store_true", help="also say what holds it back")


def main(project: Project, study: str, variant: str, words: list[str], profile: bool) -> None:
    # A shell completes a name to its file.
    study, variant = Path(study).name, Path(variant).stem
    plan = plan_trial(project, study, variant, words, profile)
    run = run_trial(plan)
    notes = _notes(plan, study, profile)
    if name_as_host():
        leave_trial(project.results, run, notes)
        return
    # A host may lack what this imports, such as SciPy.
    from ..runs.attempts import keep_attempt, print_attempt

    with holding_folder(project.results):
        kept = keep_attempt(project, run)
    if not print_attempt(project, kept, run, notes):
        sys.exit(1)


def _notes(plan: Plan, study: str, profile: bool) -> list[str]:
    if plan.is_emulated(plan.studies[study].variants[0]):
        where = f"on {name_as_host()}" if name_as_host() else "here"
        return [f"there is no GPU {where}, so there is no time{' or profile' if profile else ''}"]
    if profile and not plan.toolchain.ncu:
        return ["ncu was not found, so there is no profile. Run `ladder doctor`."]
    return []
