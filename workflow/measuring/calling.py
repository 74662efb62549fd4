"""How the stages call a variant's program: its path, its options, and what verification found."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote

from ..building.build import Builder
from ..config.variant import Variant
from ..planning.plan import Plan, StudyPlan, VariantPlan
from ..studies.sources import find_variants
from .program import Answer, run_cases
from .store import VariantStore


def program_of(plan: Plan, variant: VariantPlan) -> Path:
    return Builder.for_plan(plan, plan.run_target, variant.study).program(variant.source)


def reference_variant(plan: Plan, study: StudyPlan) -> Variant | None:
    """The variant whose output is the expected one. A sweep may have left it out of the plan."""
    if study.reference is None:
        return None
    planned = [each.source for each in study.variants if each.name == study.reference]
    found = planned or find_variants(plan.project, study.name)
    return next(each for each in found if each.name == study.reference)


def study_options(plan: Plan, study: StudyPlan) -> dict[str, object]:
    program = None
    if reference := reference_variant(plan, study):
        program = Builder.for_plan(plan, plan.run_target, study.name).program(reference)
    return harness_options(plan.project.folder, study.files, program)


def harness_options(
    folder: Path, files: Mapping[str, str], reference: Path | None
) -> dict[str, object]:
    """A study's `files`, and the program of its `reference`, as the harness takes them."""
    paths = {f"npy.{name}": folder / path for name, path in files.items()}
    if reference:
        paths["reference"] = reference
    return {key: quote(str(path), errors="surrogateescape") for key, path in paths.items()}


def records(plan: Plan, variant: VariantPlan, cases: list[str]) -> dict[str, str]:
    """The digests of right outputs, by which a program checks its calls without the reference."""
    store = VariantStore(plan, variant, "verify")
    return {case: (store.get(case) or {}).get("record", "") for case in cases}


def _keep_if_wrong(plan: Plan, variant: VariantPlan, case: str, answer: Answer) -> None:
    """A wrong result in any stage replaces the case's verdict, and so fails the variant."""
    if answer["status"] == "wrong":
        print(f"{variant.name} {case}: wrong {answer['reason']}")
        VariantStore(plan, variant, "verify").put(case, answer)


def keep_wrong_answers(plan: Plan, variant: VariantPlan, cases: list[str], log: str) -> None:
    """Likewise for a program that ran under a tool, whose log holds its answers."""
    lines = re.findall(r'^\{"status":"\w+".*\}$', log, re.MULTILINE)
    if len(lines) == len(cases):
        for case, line in zip(cases, lines, strict=True):
            _keep_if_wrong(plan, variant, case, json.loads(line))


def run_verified_cases(
    plan: Plan,
    variant: VariantPlan,
    mode: str,
    cases: list[str],
    options: Mapping[str, object] | None = None,
) -> Iterator[tuple[str, Answer]]:
    program, environment = program_of(plan, variant), plan.toolchain.environment()
    options = {**study_options(plan, plan.studies[variant.study]), **(options or {})}
    notes = records(plan, variant, cases)
    for case, answer in run_cases(program, mode, cases, environment, plan.timeout, options, notes):
        _keep_if_wrong(plan, variant, case, answer)
        yield case, answer
