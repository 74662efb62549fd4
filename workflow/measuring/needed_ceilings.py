"""Chooses the ceilings that a run measures, by the demands that its variants state."""

from collections.abc import Iterator
from dataclasses import replace

from ...analysis.derived.rates import MEMORY_TRAFFIC
from ...analysis.model.run import Result
from ..config.cases import case_values
from ..config.composition import CEILINGS
from ..config.reading import read_config
from ..config.schema import Study
from ..planning.plan import Plan
from ..system.errors import nearest
from .store import VariantStore


def with_needed_ceilings(plan: Plan) -> Plan:
    """The plan without the other probes. It is complete once the studies have been verified."""
    if CEILINGS not in plan.studies or CEILINGS in plan.reported:
        return plan
    study, needed = plan.studies[CEILINGS], {"copy", *_needs(plan)}  # every roofline shows copy
    cases, checks = (
        [case for case in each if _ceiling_of(case) in needed]
        for each in (study.cases, study.checks)
    )
    narrowed = replace(study, cases=cases, checks=checks)
    return replace(plan, studies=plan.studies | {CEILINGS: narrowed})


def _needs(plan: Plan) -> Iterator[str]:
    for study in (plan.studies[name] for name in plan.reported):
        for variant in (each for each in study.variants if not each.source.on_cpu):
            store = VariantStore(plan, variant, "verify")
            for answer in filter(None, map(store.get, study.timed_for(variant))):
                if "work" in answer:
                    yield from answer.get("demands") or MEMORY_TRAFFIC
                if answer.get("unit") == "FLOP" and not answer.get("demands"):
                    yield "fp32"  # its roofline's axis


def _ceiling_of(case: str) -> str:
    return case_values(case)["ceiling"]


def demand_warnings(plan: Plan, results: list[Result], ceilings: list[Result]) -> list[str]:
    """One for each demanded ceiling that does not exist, or that this GPU lacks."""
    demanded = dict.fromkeys(name for result in results for name in result.demands)
    if not demanded or not (path := plan.project.find(f"configs/study/{CEILINGS}.yaml")):
        return []
    known = read_config(path, Study)["parameters"]["ceiling"]["choices"]
    lacking = {_ceiling_of(each.case): each.reason for each in ceilings if each.status == "skipped"}
    warnings = []
    for name in demanded:
        if name not in known:
            warnings.append(
                f'The problem\'s demands name the ceiling "{name}", which does not exist, so its '
                f"rows have no limit. {nearest(name, known)}"
            )
        elif name in lacking:
            warnings.append(f'Rows that demand "{name}" have no limit: {lacking[name]}.')
    return warnings
