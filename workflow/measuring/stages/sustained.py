"""Measures the rate that a study's fastest variants keep up once the GPU is at its power cap."""

from collections import defaultdict

from ....analysis.derived.statistics import median_time
from ...config.composition import CEILINGS
from ...hardware.telemetry import Monitor, read_millijoules, watts
from ...planning.plan import Plan, StudyPlan, VariantPlan
from ...system.locks import measuring_on
from ..calling import run_verified_cases
from ..store import VariantStore
from ..times import stored_timings
from .verify import verdicts

# After the steady work, the rate is taken over this share of its length.
_COUNTED_SHARE = 1 / 6
# A study that names no headline is shown on its last cases.
_LAST_CASES = 4


def sustained_store(plan: Plan, variant: VariantPlan) -> VariantStore:
    return VariantStore(plan, variant, "sustained", plan.sustained_seconds)


def fastest_cases(plan: Plan, study: StudyPlan) -> dict[str, list[str]]:
    """By variant, the headline cases on which it is the GPU's fastest step, or fastest of all."""
    times: defaultdict[str, list[tuple[float, str, str]]] = defaultdict(list)
    for variant in (each for each in study.variants if not each.source.on_cpu):
        for case, verdict in verdicts(plan, variant).items():
            if verdict["status"] == "ok" and (timings := stored_timings(plan, variant, case)):
                times[case].append((median_time(timings), variant.name, variant.source.role))
    timed = [case for case in study.cases if case in times]
    chosen: defaultdict[str, list[str]] = defaultdict(list)
    for case in [each for each in study.outline.headline if each in timed] or timed[-_LAST_CASES:]:
        ranked = sorted(times[case])
        steps = [name for _, name, role in ranked if role == "step"]
        for name in dict.fromkeys([*steps[:1], ranked[0][1]]):
            chosen[name].append(case)
    return chosen


def measure_sustained(plan: Plan, study: StudyPlan) -> None:
    """Throttling is what this is meant to meet, so nothing counts as a disturbance."""
    if not plan.has_gpu or plan.sustained_seconds <= 0 or study.name == CEILINGS:
        return
    seconds = plan.sustained_seconds
    options = {"warm_up": seconds, "seconds": seconds * _COUNTED_SHARE}
    for name, cases in fastest_cases(plan, study).items():
        variant = study.variant(name)
        store = sustained_store(plan, variant)
        if not (missing := store.missing(cases)):
            continue
        print(f"sustained: {name}, {len(missing)} cases", flush=True)
        with measuring_on(plan.card_id), Monitor(plan.card_id, read_millijoules) as monitor:
            for case, answer in run_verified_cases(plan, variant, "sustained", missing, options):
                if answer["status"] == "ok":
                    readings = monitor.between(answer.pop("began"), answer.pop("ended"))
                    answer["watts"] = watts(readings)
                store.put(case, answer)
