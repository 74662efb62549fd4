"""Turns the composed config into a plan. Every mistake in it is found here, before any job."""

from collections.abc import Sequence
from dataclasses import replace

from ...analysis.model.run import Machine
from ..config.composition import CEILINGS, Composition, compose
from ..config.project import Project
from ..config.reading import read_text
from ..config.schema import Ncu, Sweep
from ..config.tuned import apply_tuning
from ..hardware.gpu_choice import announce_gpu
from ..hardware.machine import detect
from ..hardware.toolkit_fit import toolchain_for
from ..ncu.catalogue import Catalogue
from ..ncu.requests import check_names
from ..studies.requirements import unmet_requirement
from ..system.errors import UserError
from .plan import Plan, StudyPlan
from .study_planning import plan_study, sweep_for


def make_plan(project: Project, overrides: Sequence[str], machine: Machine | None = None) -> Plan:
    """For this machine, or for another that is only to be built for."""
    return plan_composed(project, overrides, compose(project, overrides), elsewhere=machine)


def plan_composed(
    project: Project,
    overrides: Sequence[str],
    compositions: list[Composition],
    ceilings: bool = True,
    elsewhere: Machine | None = None,
) -> Plan:
    config = compositions[0].config
    machine, gpu_id = (elsewhere, None) if elsewhere else detect()
    if not elsewhere:
        announce_gpu(machine.card.name if machine.card else None)

    asked: dict[str, list[Composition]] = {}
    for composition in compositions:
        apply_tuning(project, composition, machine.name)
        for name in composition.studies:
            asked.setdefault(name, []).append(composition)
    reported = list(asked)
    build = config.build
    toolchain = toolchain_for(machine.card, build.arch, build.host_compiler, is_here=not elsewhere)
    arch = machine.card.arch if machine.card else build.arch
    origins = _add_counters_of_sweeps(config.ncu, asked)
    check_names(
        Catalogue(project, toolchain),
        config.ncu,
        arch,
        lambda name: _origin(project, name, overrides, origins),
    )
    if ceilings and machine.card and CEILINGS not in asked:
        preset = replace(config, sweep=Sweep(preset="default"))
        asked[CEILINGS] = [replace(compositions[0], sweep="default", config=preset, case_words=[])]
    studies = {name: plan_study(project, name, each, machine.card) for name, each in asked.items()}

    if machine.card and not toolchain.nvcc:
        raise UserError(
            "nvcc was not found. Put the CUDA toolkit on the PATH, or run "
            "`pip install 'kernel-ladder[cuda]'`."
        )
    return Plan(
        project=project,
        machine=machine,
        card_id=gpu_id,
        toolchain=toolchain,
        commit=project.commit(),
        overrides=list(overrides),
        build=config.build,
        timing=config.timing,
        ncu=config.ncu,
        sanitize=config.sanitize,
        timeout=config.timeout,
        energy_seconds=config.energy_seconds,
        studies={
            name: _skipping_unmet(each, toolchain.nvcc_version, arch)
            for name, each in studies.items()
        },
        reported=reported,
        sustained_seconds=config.sustained_seconds,
        require_verified=config.require_verified,
        python=config.python,
    )


def _skipping_unmet(study: StudyPlan, nvcc_version: str | None, arch: str) -> StudyPlan:
    """A variant that requires a newer toolkit or another GPU skips all its cases."""
    variants = []
    for each in study.variants:
        if reason := unmet_requirement(each.source.requires, nvcc_version, arch):
            asked = study.cases_for(each, [*study.cases, *study.checks])
            each = replace(each, capped=each.capped | dict.fromkeys(asked, reason), profile=[])
        variants.append(each)
    return replace(study, variants=variants)


def _add_counters_of_sweeps(ncu: Ncu, asked: dict[str, list[Composition]]) -> dict[str, str]:
    """They count for the whole run. Returns where each is written."""
    origins: dict[str, str] = {}
    for name, compositions in asked.items():
        for sweep, where in (sweep_for(name, each) for each in compositions):
            ncu.sections = list(dict.fromkeys([*ncu.sections, *sweep.sections]))
            ncu.metrics = list(dict.fromkeys([*ncu.metrics, *sweep.metrics]))
            origins |= dict.fromkeys([*sweep.sections, *sweep.metrics], where)
    for composition in (each for compositions in asked.values() for each in compositions):
        composition.config.ncu = ncu
    return origins


def _origin(
    project: Project, name: str, overrides: Sequence[str], of_sweeps: dict[str, str]
) -> str:
    files = [project.relative(p) for p in project.glob("configs/ncu/*") if name in read_text(p)]
    given = [each for each in overrides if name in each.partition("=")[2]]
    return given[0] if given else of_sweeps.get(name) or " or ".join(files) or "ncu"
