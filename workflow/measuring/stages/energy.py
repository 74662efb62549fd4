"""Measures the GPU's power while a case runs again and again."""

from ...hardware.telemetry import Monitor, read_millijoules, watts
from ...planning.plan import Plan, VariantPlan
from ..program import run_cases
from ..store import VariantStore
from .verify import program_of


def energy_store(plan: Plan, variant: VariantPlan) -> VariantStore:
    return VariantStore(plan, variant, "energy", plan.energy_seconds)


def measure_energy(plan: Plan, variant: VariantPlan, cases: list[str]) -> None:
    store = energy_store(plan, variant)
    if plan.energy_seconds <= 0 or not (missing := store.missing(cases)):
        return
    program, environment = program_of(plan, variant), plan.toolchain.environment()
    options = {"seconds": plan.energy_seconds}
    with Monitor(plan.card_id, read_millijoules) as monitor:
        for case, answer in run_cases(
            program, "energy", missing, environment, plan.timeout, options
        ):
            if answer["status"] == "ok":
                began, ended = answer.pop("began"), answer.pop("ended")
                answer |= {"seconds": ended - began, "watts": watts(monitor.between(began, ended))}
            store.put(case, answer)
