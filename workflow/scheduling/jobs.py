"""What the rules run: `python -m kernel_ladder.workflow.scheduling.jobs JOB ARGUMENT ...`.

Hundreds of jobs build and verify, each in a new Python. So the others import what they alone need.
"""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from ...analysis.model.run import read_run
from ..building.build import Builder
from ..building.shared_objects import run_compile_job
from ..config.composition import CEILINGS
from ..hardware.machine import name_as_host
from ..hardware.toolchain import missing_for_report
from ..measuring.stages import verify
from ..planning.plan import Plan
from ..runs.judging import RETRY, judge
from ..system.disk import stop_if_full
from ..system.errors import UserError, plain_exit
from ..system.interrupts import ending_on_ctrl_c
from ..system.locks import measuring_on
from ..system.overhead import collect_garbage_seldom, start_no_blas_threads
from ..system.progress import say


def compile_shared(plan: Plan, target: str, unit: str, threads: str = "1") -> None:
    run_compile_job(plan, target, unit, int(threads))


def build(plan: Plan, target: str, study: str, variant: str) -> None:
    source = plan.studies[study].variant(variant).source
    built = Builder.for_plan(plan, target, study).build(source)
    if not built.ok:
        stop_if_full(plan.project.build, built.log)
    print(built.log)


def _narrowed(plan: Plan, study: str) -> Plan:
    if study != CEILINGS:
        return plan
    from ..measuring.needed_ceilings import with_needed_ceilings

    return with_needed_ceilings(plan)


def verify_variant(plan: Plan, study: str, variant: str) -> None:
    plan = _narrowed(plan, study)
    verify.verify(plan, plan.studies[study].variant(variant))


def sanitize_study(plan: Plan, study: str, threads: str) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from ..measuring.stages import sanitize

    lock = measuring_on(plan.card_id) if plan.has_gpu else nullcontext()
    with lock, ThreadPoolExecutor(int(threads)) as pool:
        list(pool.map(partial(sanitize.sanitize, plan), plan.studies[study].variants))


def time_study(plan: Plan, study: str) -> None:
    from ..measuring.stages import timing

    plan = _narrowed(plan, study)
    timing.time_study(plan, plan.studies[study])


def probe_counters(plan: Plan) -> None:
    from ..measuring.stages import profile

    with measuring_on(plan.card_id):
        profile.probe_counters(plan)


def profile_variant(plan: Plan, study: str, variant: str) -> None:
    from ..measuring.stages import profile

    profile.profile(plan, plan.studies[study].variant(variant))


def collect_run(plan: Plan) -> None:
    from ..runs.collect import collect

    collect(plan)


def render(plan: Plan) -> None:
    start_no_blas_threads()
    from ..runs.rendering import render_plan

    render_plan(plan.project, plan.reported, plan.overrides)


def judge_run(plan: Plan) -> None:
    runs = read_run(plan.project.run)
    where = "The report is reports/html/index.html"
    if missing := missing_for_report():
        where = (
            f"The run is in results/run. This Python lacks {', '.join(missing)}, so make the "
            "report elsewhere, with `ladder render`."
        )
    if not name_as_host():  # else the machine that asked makes the report
        say(where)
    judge(runs, plan.require_verified)


def judge_sanitizers(plan: Plan) -> None:
    from ..measuring.stages import sanitize

    failures = [
        f"{study}/{variant.name} under {tool}:\n{found['log']}"
        for study in plan.reported
        for variant in plan.studies[study].variants
        for tool, found in sanitize.findings(plan, variant).items()
        if found["status"] != "ok"
    ]
    if failures:
        raise UserError("\n".join([*failures, f"The sanitizers found errors. {RETRY}"]))


JOBS: dict[str, Callable[..., None]] = {
    "compile": compile_shared,
    "build": build,
    "verify": verify_variant,
    "sanitize": sanitize_study,
    "time": time_study,
    "probe": probe_counters,
    "profile": profile_variant,
    "collect": collect_run,
    "render": render,
    "judge-run": judge_run,
    "judge-sanitizers": judge_sanitizers,
}

if __name__ == "__main__":
    with ending_on_ctrl_c(), plain_exit():
        collect_garbage_seldom()
        JOBS[sys.argv[1]](Plan.load(Path.cwd()), *sys.argv[2:])
