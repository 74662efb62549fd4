"""A run's columns of raw metrics, and its notes on the metrics that ncu did not give."""

from ...analysis.derived.counters import standard_counters
from ...analysis.model.run import Result
from ..ncu.requests import without_value
from ..planning.plan import Plan, StudyPlan
from .stages.profile import profile_store, profiled_cases, why_no_counters


def metric_columns(plan: Plan, study: StudyPlan) -> list[str]:
    """The metrics that were named, and those that an added section or a pattern stands for."""
    names = list(plan.ncu.metrics)
    for variant in study.variants:
        store = profile_store(plan, variant)
        for case in profiled_cases(plan, variant):
            names += (store.get(case) or {}).get("columns", [])
    return list(dict.fromkeys(names))


def counter_notes(plan: Plan, results: list[Result]) -> list[str]:
    notes = [f"This run has no counters. {each}" for each in [why_no_counters(plan)] if each]
    profiles = [each.profile for each in results if each.profile and each.profile.launches]
    collected = {
        name for each in profiles for one in each.launches for name in standard_counters(one)
    }
    if profiles and (absent := without_value(plan.ncu.metrics, collected)):
        replays = sorted({each.replay for each in profiles})
        how = "" if "kernel" in replays else f" with ncu.replay={replays[0]}"
        notes.append(
            f"ncu gives no number on this GPU{how} for {', '.join(absent)}. "
            "What needs one is left out, and all else stands."
        )
    return notes
