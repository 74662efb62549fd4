"""A study's rows, from the store: each case's verdict, with all that was measured of it."""

import shlex
from dataclasses import replace

import cattrs

from ...analysis.model import run
from ..building.build import Builder
from ..building.emulation_gaps import left_out_note
from ..measuring.program import Answer
from ..measuring.stages.energy import energy_store
from ..measuring.stages.profile import profile_store, profiled_cases
from ..measuring.stages.sustained import fastest_cases, sustained_store
from ..measuring.stages.timeline import timeline_cases, timeline_store
from ..measuring.stages.verify import measurable, verdicts
from ..measuring.store import VariantStore
from ..measuring.times import time_answers
from ..planning.plan import HOST, Plan, StudyPlan, VariantPlan
from .anonymity import anonymous, anonymous_log


def problem_warnings(plan: Plan, study: StudyPlan) -> list[str]:
    """What verification found amiss in the problem, each once."""
    stores = [VariantStore(plan, variant, "verify") for variant in study.variants]
    answers = (store.get(case) or {} for store in stores for case in [*study.checks, *study.cases])
    return list(dict.fromkeys(each for answer in answers for each in answer.get("warnings", [])))


def left_out_warnings(plan: Plan, study: StudyPlan) -> list[str]:
    builder = Builder.for_plan(plan, HOST, study.name)
    return [
        f"{variant.name}: {note}."
        for variant in study.variants
        if HOST in plan.targets(variant)
        and (note := left_out_note(builder.outcome(variant.source)))
    ]


def reference_notes(study: StudyPlan) -> list[str]:
    if study.reference is None:
        return []
    return [
        f"The reference is the variant {study.reference}. The others are verified against its "
        "output, and nothing independent checks that."
    ]


def study_rows(plan: Plan, study: StudyPlan) -> list[run.Result]:
    results = []
    timed = set(study.cases)
    fastest = fastest_cases(plan, study) if plan.has_gpu and plan.sustained_seconds else {}
    for variant in study.variants:
        standing, measured = verdicts(plan, variant), set(measurable(plan, variant))
        profiled, traced = profiled_cases(plan, variant), set(timeline_cases(plan, variant))
        for case in dict.fromkeys([*study.cases, *standing]):
            if case not in standing and not variant.capped.get(case):
                continue
            verdict = standing.get(case) or {"status": "skipped", "reason": variant.capped[case]}
            is_timed = case in timed and case not in variant.untimed
            result = _result(plan, variant, case, is_timed, verdict)
            if case in measured:
                result = _with_times(plan, variant, result)
            if case in fastest.get(variant.name, []):
                result = _with_sustained(plan, variant, result)
            if result.status != "failed" and case in profiled:
                result = _with_profile(plan, variant, result)
            if case in traced and (taken := timeline_store(plan, variant).get(case)):
                spans = cattrs.structure(taken.get("spans", []), list[run.Span])
                result = replace(result, timeline=spans)
            results.append(result)
    return results


def _result(plan: Plan, variant: VariantPlan, case: str, timed: bool, answer: Answer) -> run.Result:
    status: str = answer["status"]
    return run.Result(
        variant=variant.name,
        case=case,
        timed=timed,
        status={"wrong": "failed", "invalid": "skipped"}.get(status, status),
        reason=anonymous(plan, answer.get("reason", "")),
        log=anonymous_log(plan, answer.get("log", "")),
        passed_itself=answer.get("passed_itself", False),
        work=answer.get("work"),
        unit=answer.get("unit"),
        demands=answer.get("demands", {}),
        error_share=answer.get("error_share"),
        commit=_earlier_commit(plan, answer),
        varied=bool(answer["varied"]) if "varied" in answer else None,
        buffer_bytes=answer.get("buffer_bytes"),
    )


def _earlier_commit(plan: Plan, answer: Answer) -> str:
    commit: str = answer.get("commit", "")
    return "" if commit == plan.commit else commit


def _with_times(plan: Plan, variant: VariantPlan, result: run.Result) -> run.Result:
    answers = time_answers(plan, variant, result.case)
    if failure := next((answer for answer in answers if answer["status"] != "ok"), None):
        return _result(plan, variant, result.case, True, failure)
    commit = _earlier_commit(plan, answers[0]) if answers else result.commit
    return replace(result, timings=cattrs.structure(answers, list[run.Timing]), commit=commit)


def _with_sustained(plan: Plan, variant: VariantPlan, result: run.Result) -> run.Result:
    answer = sustained_store(plan, variant).get(result.case)
    if not answer or answer["status"] != "ok":
        return result
    return replace(result, sustained=cattrs.structure(answer, run.Sustained))


def _with_profile(plan: Plan, variant: VariantPlan, result: run.Result) -> run.Result:
    energy = energy_store(plan, variant).get(result.case)
    if energy and energy.get("watts"):
        result = replace(result, energy=cattrs.structure(energy, run.Energy))
    store = profile_store(plan, variant)
    if profile := store.get(result.case):
        report = store.folder / profile.get("report", "")
        profile["report"] = plan.project.relative(report) if report.is_file() else ""
        profile["command"] = _command(plan, variant, result.case)
        profile["reason"] = anonymous_log(plan, profile.get("reason", ""))
        result = replace(result, profile=cattrs.structure(profile, run.Profile))
    return result


def _command(plan: Plan, variant: VariantPlan, case: str) -> str:
    """What profiles this case again, with the settings that shaped this run."""
    shaping = ("build.", "ncu.", "ncu=", "timing.", f"study.{variant.study}.flags")
    settings = [each for each in plan.overrides if each.lstrip("+~").startswith(shaping)]
    values = [f"{name}={value}" for name, value in variant.source.build.items()]
    words = [variant.study, variant.source.stem, *case.split(), *values, *settings]
    return shlex.join(["ladder", "try", *anonymous(plan, words), "--profile"])
