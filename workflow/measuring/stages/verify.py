"""Verifies a variant: on the GPU at every size that is timed, else emulated on small cases."""

from collections.abc import Container
from contextlib import nullcontext

from ...building.build import Builder, BuildResult
from ...building.emulation_gaps import emulation_gap, find_emulation_gap, with_left_out_note
from ...planning.plan import GPU, HOST, KERNELS, Plan, StudyPlan, VariantPlan
from ...system.locks import measuring_on
from ..calling import program_of as program_of
from ..calling import records, reference_variant, study_options
from ..own_problem import replaces_problem
from ..program import Answer, run_cases
from ..store import VariantStore
from .command import command_verdicts, start_each_case


def _outcomes(plan: Plan, variant: VariantPlan) -> dict[str, BuildResult]:
    return {
        target: Builder.for_plan(plan, target, variant.study).outcome(variant.source)
        for target in plan.targets(variant)
    }


def build_log(plan: Plan, variant: VariantPlan) -> str | None:
    """The compiler's output, if a build failed."""
    return next((each.log for each in _outcomes(plan, variant).values() if not each.ok), None)


def _without_program(plan: Plan, variant: VariantPlan, log: str) -> Answer:
    outcomes = _outcomes(plan, variant)
    device = outcomes.get(KERNELS)
    if device and device.ok:
        # Only a whole program shows that nvcc takes what g++ refused.
        device = Builder.for_plan(plan, GPU, variant.study).build(variant.source)
        log = device.log
    if HOST in outcomes and (reason := emulation_gap(outcomes[HOST], device)):
        return {"status": "unverified", "reason": reason}
    return {"status": "failed", "reason": "does not compile", "log": log}


def checks_for(plan: Plan, variant: VariantPlan) -> list[str]:
    study = plan.studies[variant.study]
    checks = study.cases_for(variant, study.checks)
    return [case for case in checks if plan.has_gpu or case in study.small]


def _modes(plan: Plan, variant: VariantPlan) -> dict[str, str]:
    """A case too large to emulate is only described, to learn whether the variant skips it."""
    study = plan.studies[variant.study]
    reference = reference_variant(plan, study)
    is_emulated = plan.is_emulated(variant) or (
        reference is not None and not (plan.has_gpu or reference.on_cpu)
    )
    return {
        case: "describe" if is_emulated and case not in study.small else "verify"
        for case in [*checks_for(plan, variant), *study.timed_for(variant)]
    }


def verify(plan: Plan, variant: VariantPlan) -> None:
    if variant.source.command:
        with measuring_on(plan.card_id) if plan.has_gpu else nullcontext():
            start_each_case(plan, variant)
        return
    if build_log(plan, variant) is not None:
        return
    modes, checks = _modes(plan, variant), checks_for(plan, variant)
    # A hang on a check fails every case, so waiting for more of them would only waste time.
    if any(
        (VariantStore(plan, variant, "verify").get(case) or {}).get("timed_out") for case in checks
    ):
        return
    study = plan.studies[variant.study]
    timed = set(study.timed_for(variant))
    program, environment = program_of(plan, variant), plan.toolchain.environment()
    for mode in ("verify", "describe"):
        store = VariantStore(plan, variant, mode)
        cases = [case for case in modes if modes[case] == mode and _is_due(store, case, timed)]
        if not cases:
            continue
        if mode == "verify" and (refusal := build_reference(plan, study)):
            for case in cases:
                store.put(case, refusal)
            continue
        options = study_options(plan, study)
        peers = _peer_records(plan, study, cases) if mode == "verify" else {}
        notes = {case: peers.get(case, "") for case in cases}
        notes |= {case: f"timed=1 {notes[case]}".strip() for case in cases if case in timed}
        with measuring_on(plan.card_id) if plan.has_gpu else nullcontext():
            for case, answer in run_cases(
                program, mode, cases, environment, plan.timeout, options, notes
            ):
                store.put(case, answer | {"timed": case in timed})
                if answer["status"] != "ok":
                    print(f"{variant.name} {case}: {answer['status']} {answer.get('reason', '')}")
                if answer.get("timed_out") and case in checks:
                    return


def _peer_records(plan: Plan, study: StudyPlan, cases: list[str]) -> dict[str, str]:
    """What other variants' verification found right, which saves running the reference again."""
    found: dict[str, str] = {}
    for variant in study.variants:
        lacking = [case for case in cases if not found.get(case)]
        found |= records(plan, variant, lacking)
    return found


def _is_due(store: VariantStore, case: str, timed: Container[str]) -> bool:
    """A case that passed as a check is verified again, and further, once it is to be timed."""
    answer = store.get(case)
    return answer is None or ("record" in answer and case in timed and not answer.get("timed"))


def build_reference(plan: Plan, study: StudyPlan) -> Answer | None:
    """The verdict of every case, if the variant that is the reference has no program."""
    if not (reference := reference_variant(plan, study)):
        return None
    builder = Builder.for_plan(plan, plan.run_target, study.name)
    if (built := builder.build(reference)).ok:
        return None
    if not plan.has_gpu and (gap := find_emulation_gap(builder, reference)):
        return {"status": "unverified", "reason": f"its reference, {reference.name}, {gap}"}
    reason = f"its reference, {reference.name}, does not compile"
    return {"status": "failed", "reason": reason, "log": built.log}


def verdicts(plan: Plan, variant: VariantPlan) -> dict[str, Answer]:
    """Each case's standing: ok, failed, skipped or unverified.

    A wrong result anywhere, or a failure on one of the checks, fails every case. A crash on a
    case of the sweep fails that case alone.
    """
    if variant.source.command:
        return command_verdicts(plan, variant)
    modes = _modes(plan, variant)
    if (log := build_log(plan, variant)) is not None:
        return dict.fromkeys(modes, _without_program(plan, variant, log))
    lost = {"status": "failed", "reason": "its result is gone from the store: use --retry"}
    answers = {
        case: VariantStore(plan, variant, mode).get(case) or lost for case, mode in modes.items()
    }
    if host := _outcomes(plan, variant).get(HOST):
        answers = {case: with_left_out_note(answer, host) for case, answer in answers.items()}
    timed, replaced = set(plan.studies[variant.study].timed_for(variant)), replaces_problem(variant)
    for case, answer in answers.items():
        doubt = replaced or (answer.get("too_lax") if case in timed else None)
        if doubt and answer["status"] == "ok":
            answers[case] = answer | {"status": "unverified", "reason": doubt}
    checks = set(checks_for(plan, variant))
    culprits = [
        case
        for case, answer in answers.items()
        if answer["status"] == "wrong"
        or (answer["status"] == "failed" and case in checks and answer is not lost)
    ]
    culprits = culprits or [case for case in answers if case in checks and answers[case] is lost]
    renamed = {"wrong": "failed", "invalid": "skipped"}
    for case, answer in answers.items():
        is_blameless = answer["status"] in ("ok", "unverified") or answer is lost
        if culprits and is_blameless and case not in culprits:
            reason = f"not timed, since it fails {culprits[0]}"
            answers[case] = {"status": "failed", "reason": reason, "passed_itself": True}
        else:
            answers[case] = answer | {"status": renamed.get(answer["status"], answer["status"])}
    return answers


def measurable(plan: Plan, variant: VariantPlan) -> list[str]:
    """The cases that may be timed: those that passed, even if a doubt leaves them unverified."""
    if plan.is_emulated(variant) or variant.source.command:
        return []
    standing = verdicts(plan, variant)
    cases = plan.studies[variant.study].timed_for(variant)
    passed = {case for case, it in standing.items() if it["status"] == "ok" or "record" in it}
    return [case for case in cases if case in passed]
