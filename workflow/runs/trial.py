"""Builds and measures a few variants on a few cases, without Snakemake's overhead."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from io import StringIO

from ...analysis.model.run import StudyRun
from ..building.build import Builder, CompileError
from ..building.shared_objects import shared_units
from ..config.cases import VARIANTS
from ..config.project import Project
from ..measuring.stages import profile, timing, verify
from ..measuring.stamps import build_stamp, measuring_stamps
from ..measuring.store import VariantStore
from ..planning.plan import Plan, StudyPlan, VariantPlan
from ..system.locks import holding_folder
from .collect import study_runs
from .variant_request import VariantRequest

# After this, a stored time is taken again: a GPU drifts, and a ratio should not span that.
_FRESH_SECONDS = 1800


def plan_trial(
    project: Project, study: str, variant: str, words: list[str], profiled: bool
) -> Plan:
    """The plan's one study has the variant first, then its parent if it has one."""
    request = VariantRequest.find(project, study, variant, words)
    space = request.space
    given = {name: space.value(name, text) for name, text in request.values.items()}
    case = {name: value for name, value in given.items() if name not in space.build_defaults()}
    relatives = [name for name in (variant, request.variant.parent) if name]
    plan = request.plan([{**given, VARIANTS: variant}, {**case, VARIANTS: relatives}], profiled)
    builds = plan.studies[study].variants
    own = [each for each in builds if each.source.stem == variant][-1]
    return with_variants(plan, [own, *(each for each in builds if each.name == own.source.parent)])


def with_variants(plan: Plan, variants: list[VariantPlan], cases: list[str] | None = None) -> Plan:
    (study,) = plan.studies.values()
    narrowed = replace(study, variants=variants, cases=cases or study.cases)
    return replace(plan, studies={study.name: narrowed})


def run_trial(plan: Plan, fresh: bool = False) -> StudyRun:
    """Unless `fresh`, a recent time of the same code is used again."""
    (study,) = plan.studies.values()
    with holding_folder(plan.project.results):
        _build(plan, study)
        _forget_what_may_have_changed(plan, study, -1 if fresh else _FRESH_SECONDS)
        # The stages write for a log. The caller tells the outcome.
        with redirect_stdout(StringIO()):
            for variant in study.variants:
                verify.verify(plan, variant)
            timing.time_study(plan, study)
            for variant in study.variants if plan.toolchain.ncu else []:
                profile.profile(plan, variant)
        return study_runs(plan)[0]


def _build(plan: Plan, study: StudyPlan) -> None:
    jobs = [(target, each) for each in study.variants for target in plan.targets(each)]
    builders = {target: Builder.for_plan(plan, target, study.name) for target, _ in jobs}
    units = {(t, path) for t, each in jobs for path in shared_units(plan, t, each).values()}
    with ThreadPoolExecutor(plan.machine.cores) as pool:
        for compiling in [pool.submit(builders[target].compile, path) for target, path in units]:
            # Each variant that needs the object meets the error again, and reports it.
            with suppress(CompileError):
                compiling.result()
        list(pool.map(lambda job: builders[job[0]].build(job[1].source), jobs))
    # The programs may now differ from those that a run's stamps stand for.
    for target, each in jobs:
        (plan.project.folder / build_stamp(target, each)).unlink(missing_ok=True)


def _forget_what_may_have_changed(plan: Plan, study: StudyPlan, seconds: float) -> None:
    """Old times and any setback. A later `ladder run` then looks at what the store lacks."""
    stamps = plan.project.folder / measuring_stamps(plan) / study.name
    for variant in study.variants:
        verdicts, times = VariantStore(plan, variant, "verify"), timing.time_stores(plan, variant)
        for store in [verdicts, *times, profile.profile_store(plan, variant)]:
            for case in [*study.checks, *study.cases]:
                if not (answer := store.get(case)):
                    continue
                age = time.time() - store.path(case).stat().st_mtime
                if answer["status"] == "failed" or (store in times and age > seconds):
                    for stamp in [stamps / "timed", *stamps.glob(f"{variant.name}.*")]:
                        stamp.unlink(missing_ok=True)
                    store.path(case).unlink()
