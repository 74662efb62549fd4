"""The sources that several variants link, each of which one job compiles for them all."""

from pathlib import Path

from ..planning.plan import Plan, VariantPlan
from ..studies.sources import is_framework
from .build import Builder, linked_for


def shared_units(plan: Plan, target: str, variant: VariantPlan) -> dict[str, Path]:
    """What a variant links besides its own file, under names that variants have in common."""
    flags = plan.studies[variant.study].flags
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
