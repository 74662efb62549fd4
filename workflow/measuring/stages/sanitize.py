"""Runs a variant's edge cases under compute-sanitizer, or emulated under ASan and UBSan."""

import json
import threading
from pathlib import Path

from ...building.build import Builder
from ...building.emulation_gaps import find_emulation_gap
from ...hardware.toolchain import locate
from ...planning.plan import SANITIZED, Plan, StudyPlan, VariantPlan
from ...system.errors import UserError
from ...system.processes import run_to_end
from ..calling import study_options
from ..program import Answer
from ..store import VariantStore
from .verify import build_reference

_HOST_TOOLS = "address+undefined"
# Variants are sanitized side by side, and their builds have objects in common.
_BUILDING = threading.Lock()


def sanitizer_target(plan: Plan) -> str:
    return plan.run_target if plan.has_gpu else SANITIZED


def unsanitized_warnings(plan: Plan, study: StudyPlan) -> list[str]:
    """So that a run which asked for the sanitizers does not pass for a clean one."""
    names = dict.fromkeys(each.source.stem for each in study.variants if _is_left_out(plan, each))
    if not (plan.sanitize and names):
        return []
    return [f"Not sanitized, as Python is checked only where it runs on a GPU: {', '.join(names)}."]


def _is_left_out(plan: Plan, variant: VariantPlan) -> bool:
    return variant.source.path.suffix == ".py" and (variant.source.on_cpu or not plan.has_gpu)


def _cases_by_tool(plan: Plan, variant: VariantPlan) -> dict[str, list[str]]:
    if variant.source.command or _is_left_out(plan, variant):
        return {}
    study = plan.studies[variant.study]
    cases = study.cases_for(variant, study.sanitizer_cases)
    small = [case for case in cases if case in study.small]
    if not plan.has_gpu:
        return {_HOST_TOOLS: small}
    # racecheck is nearly as slow as emulation.
    return {} if variant.source.on_cpu else {"memcheck": cases, "racecheck": small}


def findings(plan: Plan, variant: VariantPlan) -> dict[str, Answer]:
    """The stored outcome of each tool that has run."""
    stored = {
        tool: VariantStore(plan, variant, "sanitize", cases).get(tool)
        for tool, cases in _cases_by_tool(plan, variant).items()
    }
    return {tool: answer for tool, answer in stored.items() if answer}


def is_unsanitized(plan: Plan, variant: VariantPlan) -> bool:
    """Whether a tool has cases to try, and no stored outcome."""
    due = {tool for tool, cases in _cases_by_tool(plan, variant).items() if cases}
    return bool(due - findings(plan, variant).keys())


def sanitize(plan: Plan, variant: VariantPlan) -> None:
    builder = Builder.for_plan(plan, sanitizer_target(plan), variant.study)
    study = plan.studies[variant.study]
    options = study_options(plan, study)
    for tool, cases in _cases_by_tool(plan, variant).items():
        store = VariantStore(plan, variant, "sanitize", cases)
        if not cases or store.get(tool):
            continue
        built = builder.outcome(variant.source)
        if not (built.ok or plan.has_gpu):
            with _BUILDING:
                reason = find_emulation_gap(builder, variant.source)
            if reason:
                print(f"{variant.name} is not sanitized, since it {reason}")
                continue
        ok, log = built.ok, built.log
        if ok:
            with _BUILDING:
                build_reference(plan, study)
            command = [
                *_wrapper(tool),
                builder.program(variant.source),
                "verify",
                "-",
                "sanitized=1",
                *(f"{key}={value}" for key, value in options.items()),
            ]
            stdin = "".join(f"{case}\n" for case in cases)
            ok, log = run_to_end(command, plan.toolchain.environment(), stdin, plan.timeout * 5)
        answers = [json.loads(line) for line in log.splitlines() if line.startswith('{"')]
        wrong = [each["reason"] for each in answers if each["status"] in ("wrong", "failed")]
        said = "\n".join(
            [*wrong, *(line for line in log.splitlines() if not line.startswith('{"'))]
        )
        clean = ok and not wrong and len(answers) == len(cases)
        ran = sum(each["status"] == "ok" for each in answers)
        print(f"{variant.name} under {tool}: {'clean' if clean else said}")
        status = {"status": "ok"} if clean else {"status": "failed", "log": said[:6000]}
        store.put(tool, {**status, "cases": ran})


def _wrapper(tool: str) -> list[str | Path]:
    if tool == _HOST_TOOLS:
        return []
    if (sanitizer := locate("compute-sanitizer")) is None:
        raise UserError("compute-sanitizer was not found. Put the CUDA toolkit's bin/ on the PATH.")
    return [sanitizer, f"--tool={tool}", "--error-exitcode=1"]
