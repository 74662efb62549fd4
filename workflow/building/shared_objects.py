"""The sources that several variants link, each of which one job compiles for them all."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ..planning.plan import KERNELS, Plan, VariantPlan
from ..studies.flags import all_flags
from ..studies.sources import is_framework
from .artifacts import drop_unused
from .build import Builder, CompileError, linked_for

HARNESS = "harness"


def shared_units(plan: Plan, target: str, variant: VariantPlan) -> dict[str, Path]:
    """What a variant links besides its own file, under names that variants have in common."""
    # A build of the kernels alone often needs no compiler, and a prebuilt program never does.
    if target == KERNELS or plan.toolchain.prebuilt:
        return {}
    flags = all_flags(plan.build, plan.studies[variant.study].flags)
    return {
        f"{'all' if is_framework(plan.project, source) else variant.study}"
        f"-{source.parent.name}-{source.name}": source
        for source in linked_for(plan.project, variant.source.path, target, flags)
    }


def find_unit(plan: Plan, target: str, unit: str) -> tuple[Builder, Path]:
    return next(
        (Builder.for_plan(plan, target, study.name), units[unit])
        for study in plan.studies.values()
        if unit.startswith(("all-", f"{study.name}-"))
        for variant in study.variants
        if unit in (units := shared_units(plan, target, variant))
    )


def compile_jobs(plan: Plan, target: str, variant: VariantPlan) -> list[str]:
    """The harness is one job: it is mostly in the user's cache, and a job takes time to start."""
    units = shared_units(plan, target, variant).items()
    names = (HARNESS if is_framework(plan.project, source) else unit for unit, source in units)
    return list(dict.fromkeys(names))


def compile_job_digest(plan: Plan, target: str, job: str) -> str:
    builder, sources = _sources_of(plan, target, job)
    return builder.harness_digest() if job == HARNESS else builder.object_digest(sources[0])


def run_compile_job(plan: Plan, target: str, job: str, threads: int) -> None:
    compile_all(*_sources_of(plan, target, job), threads)
    drop_unused()


def compile_all(builder: Builder, sources: list[Path], threads: int) -> None:
    def compile_one(source: Path) -> None:
        # Each variant that needs the object meets the error again, and reports it.
        with suppress(CompileError):
            builder.compile(source)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(compile_one, sources))


def _sources_of(plan: Plan, target: str, job: str) -> tuple[Builder, list[Path]]:
    if job != HARNESS:
        builder, source = find_unit(plan, target, job)
        return builder, [source]
    builder = Builder.for_plan(plan, target, next(iter(plan.studies)))
    return builder, builder.harness_sources()
