"""ladder run: the main job, from any folder."""

import argparse
import sys
from dataclasses import asdict

import yaml

from ..config.composition import compose
from ..config.project import Project
from ..hardware.gpu_choice import pick_gpu
from ..measuring.store import forget_failures, forget_times
from ..planning.plan import Plan
from ..planning.planner import make_plan
from ..runs.estimate import estimate
from ..scheduling.cluster import UNKNOWN_NODE, Submission, slurm_arguments, surveyed
from ..scheduling.engine import local_arguments, run_snakemake
from ..scheduling.pipeline import Pipeline, hold_for_local_run
from ..system.errors import UserError
from ..system.progress import say

# Each option for a cluster, with its help and the rules and the resource that it sets.
_SLURM = {
    "account": ("the account to charge", ("build", "measure"), "slurm_account"),
    "partition": ("the partition with the GPUs", ("measure",), "slurm_partition"),
    "build_partition": ("the partition that compiles", ("build",), "slurm_partition"),
    "constraint": ("the features of the GPU node", ("measure",), "constraint"),
    "minutes": ("the time limit for measuring", ("measure",), "runtime"),
}


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "words",
        nargs="*",
        metavar="OVERRIDE",
        help="as in sweep=quick, n=1024,4096 or +experiment=NAME",
    )
    add("-m", "--multirun", action="store_true", help="as in Hydra; lists of values need no flag")
    add("-c", "--cfg", choices=["job"], help="print the composed config, and do nothing")
    add("--dry-run", action="store_true", help="list the cases, estimate the time, do nothing")
    add("--cores", type=int, help="jobs side by side (default: every core)")
    add("--gpu", help="the GPU to measure on: its number in nvidia-smi, or its UUID")
    add("--retry", action="store_true", help="try again what failed or was skipped")
    add("--remeasure", action="store_true", help="time the chosen studies afresh")
    add("--verbose", action="store_true", help="show all of Snakemake's messages")
    cluster = parser.add_argument_group("on a cluster")
    cluster.add_argument("--slurm", action="store_true", help="build and measure in SLURM jobs")
    for name, (summary, *_) in _SLURM.items():
        cluster.add_argument(_flag(name), help=summary, type=int if name == "minutes" else str)


def main(
    project: Project,
    words: list[str],
    dry_run: bool,
    cores: int | None,
    gpu: str | None,
    retry: bool,
    remeasure: bool,
    verbose: bool,
    slurm: bool,
    multirun: bool = False,
    cfg: str | None = None,
    **placing: str | int | None,
) -> None:
    if cfg:
        print(_composed(project, words), end="")
        return
    for name, number in {"cores": cores, "minutes": placing.get("minutes")}.items():
        if isinstance(number, int) and number < 1:
            raise UserError(f"--{name} {number}: give 1 or more.")
    given = {name: value for name, value in placing.items() if value is not None}
    if given and not slurm:
        raise UserError(f"{_flag(next(iter(given)))} is for a cluster. Add --slurm.")
    if gpu is not None:
        if slurm:
            raise UserError("--gpu: with --slurm, SLURM picks the GPU. Narrow it by --constraint.")
        pick_gpu(gpu)

    if dry_run:
        plan = make_plan(project, words, (surveyed(project) or UNKNOWN_NODE) if slurm else None)
        print(_listing(plan))
        print(estimate(plan, cores, remeasure))
        return
    if slurm:
        arguments = slurm_arguments(project, _resources(given, cores))
        Submission.prepare(project, words, remeasure)
        say("The jobs write their progress to results/logs/cluster/.")
    else:
        plan, arguments = make_plan(project, words), local_arguments("report", cores)
        hold_for_local_run(project)
        if remeasure:
            forget_times(plan)
        Pipeline.prepare(plan)
    if retry:
        forget_failures(project)
    if not run_snakemake(project, arguments, verbose):
        sys.exit(1)


def _resources(given: dict[str, str | int], cores: int | None) -> dict[str, dict[str, str | int]]:
    resources: dict[str, dict[str, str | int]] = {
        rule: {"cpus_per_task": cores} if cores else {} for rule in ("build", "measure")
    }
    for name, value in given.items():
        _, rules, resource = _SLURM[name]
        for rule in rules:
            resources[rule][resource] = value
    return resources


def _composed(project: Project, words: list[str]) -> str:
    """A YAML document for each sweep, with the chosen studies and the claims about them."""
    documents = []
    for composition in compose(project, words):
        config, studies = composition.config, composition.studies
        config.study = {name: config.study[name] for name in studies}
        config.published = {
            name: publication
            for name, publication in config.published.items()
            if any(claim.study in studies for claim in publication.claims.values())
        }
        documents.append(asdict(config))
    return yaml.safe_dump_all(documents, sort_keys=False, allow_unicode=True)


def _listing(plan: Plan) -> str:
    lines = []
    for name in plan.reported:
        study = plan.studies[name]
        lines.append(
            f"{name} on {plan.machine.name}: {len(study.variants)} variants, "
            f"{len(study.cases)} cases, {len(study.checks)} checks"
        )
        lines.append(f"  variants: {', '.join(variant.name for variant in study.variants)}")
        lines += [f"  {case}" for case in study.cases]
    return "\n".join(lines)
