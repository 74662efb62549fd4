"""What a cluster's nodes run: `python -m kernel_ladder.workflow.scheduling.node_jobs JOB`.

Each plans afresh where it runs, so a result is filed under the GPU that gave it.
"""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from ...analysis.model.run import Machine
from ..config.project import Project
from ..hardware.machine import detect
from ..measuring.store import forget_times
from ..planning.planner import make_plan
from ..system.errors import UserError, plain_exit
from ..system.files import write_whole
from ..system.locks import hold_folder
from ..system.progress import say
from .cluster import REQUEST, run_mark, surveyed
from .engine import local_arguments, run_snakemake
from .pipeline import Pipeline


def survey(project: Project) -> Machine:
    machine, _ = detect()
    if not machine.card:
        raise UserError(
            "This job asked for a GPU, and CUDA sees none. Name a partition that has GPUs with "
            "--partition, or run `srun --gpus=1 ladder doctor` there."
        )
    write_whole(project.cluster / "node.json", json.dumps(asdict(machine)))
    say(f"This node has {machine.card.name} and {machine.cores} cores of {machine.cpu}.")
    return machine


def build(project: Project, overrides: list[str]) -> None:
    if not (node := surveyed(project)):
        raise UserError("The survey of the GPU node is gone. Give the same command again.")
    Pipeline.prepare(make_plan(project, overrides, node))
    _make(project, "programs")


def measure(project: Project, overrides: list[str], remeasure: bool) -> None:
    built_for, here = surveyed(project), survey(project)
    if built_for and built_for.card and here.card and built_for.card.arch != here.card.arch:
        say(f"The programs were built for {built_for.card.arch}, so they are built again here.")
    plan = make_plan(project, overrides)
    if remeasure:
        forget_times(plan)
    Pipeline.prepare(plan)
    _make(project, "measurements")
    write_whole(project.cluster / "run.mark", run_mark(project))


def _make(project: Project, target: str) -> None:
    if not run_snakemake(project, local_arguments(target, None)):
        sys.exit(1)


def main(job: str) -> None:
    project, request = Project(Path.cwd()), json.loads(os.environ[REQUEST])
    # The login node holds the folder. This lock keeps out the jobs of a command that was killed.
    hold_folder(project.cluster)
    if job == "survey":
        survey(project)
    elif job == "build":
        build(project, request["overrides"])
    else:
        measure(project, request["overrides"], request["remeasure"])


if __name__ == "__main__":
    with plain_exit():
        main(sys.argv[1])
