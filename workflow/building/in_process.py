"""Builds inside Snakemake's process: a Python for each build would cost half as much again."""

from pathlib import Path

from ..planning.plan import Plan
from ..system.errors import UserError
from ..system.files import write_whole
from .build import Builder
from .shared_objects import run_compile_job


def compiled(plan: Plan, target: str, unit: str, threads: int) -> bool:
    """If not, a job of its own meets the trouble again, and tells it as every job does."""
    try:
        run_compile_job(plan, target, unit, threads)
    except (UserError, OSError):
        return False
    return True


def built(plan: Plan, target: str, study: str, variant: str, log: str) -> bool:
    """The same. An error of the compiler's is met again too, since Ctrl-C may be its cause."""
    source = plan.studies[study].variant(variant).source
    try:
        outcome = Builder.for_plan(plan, target, study).build(source)
        write_whole(Path(log), outcome.log)
    except (UserError, OSError):
        return False
    return outcome.ok
