"""Keeps a result from being stored under the fingerprint that a file had before it was edited."""

import json
from contextlib import suppress
from pathlib import Path

from ..config.reading import read_text
from ..config.schema import Library, Parameter, Study
from ..planning.plan import Plan, StudyPlan, VariantPlan
from ..studies.fingerprint import fingerprint, variant_files
from ..system.decoding import decoded
from ..system.errors import UserError
from ..system.files import write_whole


class EditedDuringRun(UserError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} was edited during the run. Give the same command again: what is finished "
            "is kept."
        )


def refuse_edited(plan: Plan, variant: VariantPlan) -> None:
    if _is_edited(plan, variant):
        name = plan.project.relative(variant.source.path)
        raise EditedDuringRun(f"{name}, or a file that it uses,")


def refuse_edited_while_running(plan: Plan, variant: VariantPlan) -> None:
    """Before a result is stored. A compiled program no longer depends on its sources."""
    study = plan.studies[variant.study]
    has_script = plan.project.find(f"kernels/{study.name}/problem.py")
    if study.files or has_script or variant.source.path.suffix not in (".cu", ".cpp"):
        refuse_edited(plan, variant)


def keep_sources(plan: Plan, variant: VariantPlan) -> None:
    """When the program is built, so that the run can show its code whatever is edited later."""
    refuse_edited(plan, variant)
    paths = _files(plan, variant)
    texts = {plan.project.relative(path): path.read_bytes().decode("latin-1") for path in paths}
    refuse_edited(plan, variant)
    write_whole(_kept(plan, variant), json.dumps(texts))


def measured_sources(plan: Plan, variant: VariantPlan) -> dict[str, str]:
    """The text of the variant's files by name, its own first."""
    if not _is_edited(plan, variant):
        return {plan.project.relative(path): read_text(path) for path in _files(plan, variant)}
    with suppress(FileNotFoundError, ValueError):
        texts = json.loads(_kept(plan, variant).read_bytes())
        return {name: decoded(text.encode("latin-1")) for name, text in texts.items()}
    raise EditedDuringRun(plan.project.relative(variant.source.path))


def _kept(plan: Plan, variant: VariantPlan) -> Path:
    name = f"{variant.name}-{variant.fingerprint}.json"
    return plan.project.build / "sources" / variant.study / name


def _files(plan: Plan, variant: VariantPlan) -> list[Path]:
    study = study_config(plan.studies[variant.study])
    return variant_files(plan.project, variant.source.path, plan.build, study)


def _is_edited(plan: Plan, variant: VariantPlan) -> bool:
    study = study_config(plan.studies[variant.study])
    try:
        now = fingerprint(plan.project, variant.source.path, plan.build, study)
    except (FileNotFoundError, UserError):
        return True
    return now != variant.fingerprint


def study_config(own: StudyPlan) -> Study:
    """As much of it as fingerprints and builds read."""
    parameters = {
        group: {name: Parameter(**each) for name, each in own.config["study"][group].items()}
        for group in ("parameters", "build_parameters")
    }
    return Study(
        parameters=parameters["parameters"],
        build_parameters=parameters["build_parameters"],
        libraries={name: Library() for name in own.libraries},
        flags=own.flags,
        files=own.files,
        reference=own.reference,
    )
