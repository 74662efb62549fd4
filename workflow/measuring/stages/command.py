"""Starts a variant that is a command. The harness sees none of its data, so only ncu times it."""

from ...planning.plan import Plan, VariantPlan
from ...system.processes import run_to_end
from ..program import Answer
from ..store import VariantStore

_LOG_CHARACTERS = 6000


def _cases(plan: Plan, variant: VariantPlan) -> list[str]:
    return plan.studies[variant.study].timed_for(variant)


def start_each_case(plan: Plan, variant: VariantPlan) -> None:
    store = VariantStore(plan, variant, "verify")
    for case in store.missing(_cases(plan, variant)):
        store.put(case, _start(plan, variant, case))


def command_verdicts(plan: Plan, variant: VariantPlan) -> dict[str, Answer]:
    store = VariantStore(plan, variant, "verify")
    return {case: found for case in _cases(plan, variant) if (found := store.get(case))}


def _start(plan: Plan, variant: VariantPlan, case: str) -> Answer:
    command = variant.source.command
    assert command
    if not plan.has_gpu:
        return {"status": "unverified", "reason": "a command needs a GPU"}
    words = command.words(case)
    try:
        ok, log = run_to_end(words, plan.toolchain.environment(), "", plan.timeout)
    except OSError as error:
        reason = (
            f'"{words[0]}" does not start: {error.strerror}. Name it as from the project\'s folder'
        )
        return {"status": "failed", "reason": reason}
    if not ok:
        last = "".join(log.strip().splitlines()[-1:])[:200]
        reason = f"the command failed{': ' if last else ''}{last}"
        return {"status": "failed", "reason": reason, "log": log[-_LOG_CHARACTERS:]}
    if command.checks_itself:
        return {"status": "ok"}
    return {"status": "unverified", "reason": "a command that does not check its own result"}
