"""ladder record: keep a GPU's run with the project, for readers who have none, or for a paper."""

import argparse
import re
from pathlib import Path

from ...analysis.derived.displayed_run import DisplayedRun
from ...analysis.model.run import StudyRun, read_run
from ...analysis.summaries.problems import problems_of
from ..config.project import Project
from ..runs.freezing import compressed, freeze
from ..runs.named_runs import FROZEN, RECORDED, read_named
from ..system.errors import UserError
from ..system.files import write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "run",
        nargs="?",
        type=Path,
        help="a folder, or the file from a bundle (default: results/run)",
    )
    parser.add_argument(
        "--name", help=f"freeze the run in {FROZEN}/NAME/, with its sources and its config"
    )


def main(project: Project, run: Path | None, name: str | None) -> None:
    source = run or project.run.relative_to(project.folder)
    if name is None:
        _record(project, source)
        return
    studies = read_named(project, str(source))
    _check_names(source, studies)
    freeze(project, name, studies, str(source))
    for each in studies:
        _tell(f"Froze {FROZEN}/{name}/{each.study}.json.gz", each)
    print(f"Its report: ladder render {FROZEN}/{name}")


def _record(project: Project, source: Path) -> None:
    studies = read_run(source)
    if any(DisplayedRun(each, "recorded").imported_files for each in studies):
        raise UserError(
            f"{source}: this run was imported from ncu's files, so nothing in it is verified or "
            "timed, and it cannot stand in for a GPU. To keep it all the same, add --name NAME."
        )
    if any(each.machine.card is None for each in studies):
        raise UserError(
            f"{source}: this run had no GPU, and a recorded run stands in for one. "
            "Record a run from a GPU; `ladder bundle` helps with an offline node."
        )
    _check_names(source, studies)
    for each in studies:
        name = f"{RECORDED}/{each.machine.name}/{each.study}.json.gz"
        verb = "Replaced" if (project.folder / name).exists() else "Wrote"
        write_whole(project.folder / name, compressed(each))
        _tell(f"{verb} {name}", each)


def _check_names(source: Path, studies: list[StudyRun]) -> None:
    for each in studies:
        if not all(re.fullmatch(r"\w[\w-]*", name) for name in (each.study, each.machine.name)):
            raise UserError(f"{source}: the run is damaged: a name in it is no file name.")


def _tell(what: str, study: StudyRun) -> None:
    timed = sum(bool(result.timings) for result in study.results)
    sweeps = ", ".join(each.name for each in study.sweeps)
    print(f"{what}: {timed} timed rows{f' of sweep {sweeps}' if sweeps else ''}")
    for problem in problems_of(study):
        print(f"  {problem.variant}: {problem.summary}")
