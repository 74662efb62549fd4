"""Takes the spans of a separate run, for the cases that a figure of kind `timeline` shows."""

from typing import Any

from ...config.cases import case_values
from ...planning.plan import Plan, StudyPlan, VariantPlan
from ...system.locks import measuring_on
from ..calling import run_verified_cases
from ..store import VariantStore
from .verify import measurable


def timeline_store(plan: Plan, variant: VariantPlan) -> VariantStore:
    return VariantStore(plan, variant, "timeline")


def timeline_filters(study: StudyPlan) -> list[dict[str, Any]]:
    figures = [*study.outline.figures, *(each for sweep in study.sweeps for each in sweep.figures)]
    return [figure.filter for figure in figures if figure.kind == "timeline"]


def timeline_cases(plan: Plan, variant: VariantPlan) -> list[str]:
    filters = timeline_filters(plan.studies[variant.study])
    if not filters:
        return []

    def is_shown(case: str) -> bool:
        facts = {"variant": variant.name, **case_values(case)}
        return any(
            all(facts[name] in map(str, wanted[name]) for name in wanted.keys() & facts.keys())
            for wanted in filters
        )

    return [case for case in measurable(plan, variant) if is_shown(case)]


def take_timelines(plan: Plan, variant: VariantPlan) -> None:
    store = timeline_store(plan, variant)
    if not (cases := store.missing(timeline_cases(plan, variant))):
        return
    with measuring_on(plan.card_id):
        for case, answer in run_verified_cases(plan, variant, "timeline", cases):
            store.put(case, answer)
