"""Measures the GPU's power while a case runs again and again."""

from ...hardware.telemetry import Monitor, read_millijoules, watts
from ...planning.plan import Plan, VariantPlan
from ...system.locks import measuring_on
from ..calling import run_verified_cases
from ..store import VariantStore


def energy_store(plan: Plan, variant: VariantPlan) -> VariantStore:
    return VariantStore(plan, variant, "energy", plan.energy_seconds)


def measure_energy(plan: Plan, variant: VariantPlan, cases: list[str]) -> None:
    store = energy_store(plan, variant)
    if plan.energy_seconds <= 0 or not (missing := store.missing(cases)):
        return
    options = {"seconds": plan.energy_seconds}
    with measuring_on(plan.card_id), Monitor(plan.card_id, read_millijoules) as monitor:
        for case, answer in run_verified_cases(plan, variant, "energy", missing, options):
            if answer["status"] == "ok":
                began, ended = answer.pop("began"), answer.pop("ended")
                answer.setdefault("seconds", ended - began)
                answer["watts"] = watts(monitor.between(began, ended))
            store.put(case, answer)
