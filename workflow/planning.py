"""Turns the composed config into a plan. Every mistake in it is found here, before any job."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace

from ..analysis import run
from .config.cases import VARIANTS, Case, CaseSpace, Limits, case_text
from .config.composition import CEILINGS, Composition, compose
from .config.outlines import checked_figures, outline_of
from .config.schema import Cap, Product, Sweep
from .errors import UserError, located, nearest
from .fingerprint import fingerprint
from .machine import EMULATED_MULTIPROCESSORS, detect
from .plan import Plan, StudyPlan, VariantPlan
from .project import Project
from .sources import Variant, find_variants
from .toolchain import find_toolchain


def make_plan(project: Project, overrides: Sequence[str]) -> Plan:
    compositions = compose(project, overrides)
    config = compositions[0].config
    machine, card_id = detect()

    asked: dict[str, list[Composition]] = {}
    for composition in compositions:
        for name in _chosen_studies(project, composition):
            asked.setdefault(name, []).append(composition)
    reported = list(asked)
    if machine.card and CEILINGS not in asked:
        settings = [each for each in overrides if not each.lstrip("+~").startswith("sweep")]
        asked[CEILINGS] = compose(project, settings)
    studies = {name: _plan_study(project, name, each, machine.card) for name, each in asked.items()}

    toolchain = find_toolchain()
    if machine.card and not toolchain.nvcc:
        raise UserError("nvcc was not found. Run `make env`, or put the CUDA toolkit on the PATH.")
    return Plan(
        project=project,
        machine=machine,
        card_id=card_id,
        toolchain=toolchain,
        commit=project.commit(),
        overrides=list(overrides),
        build=config.build,
        timing=config.timing,
        ncu=config.ncu,
        sanitize=config.sanitize,
        timeout=config.timeout,
        energy_seconds=config.energy_seconds,
        studies=studies,
        reported=reported,
    )


def _chosen_studies(project: Project, composition: Composition) -> list[str]:
    config = composition.config
    names = config.studies or config.sweep.studies
    for name in names:
        if name not in config.study:
            where = composition.source("sweep", composition.sweep)
            raise UserError(f'{where}: there is no study "{name}". {nearest(name, config.study)}')
    every = [name for name in config.study if name != CEILINGS]
    own = [name for name in every if (project.folder / composition.files["study"][name]).exists()]
    return list(dict.fromkeys(names or own or every))


def _sweep_for(name: str, composition: Composition) -> tuple[Sweep, str]:
    """The sweep as it applies to one study, and where it is written."""
    sweep, study = composition.config.sweep, composition.config.study[name]
    if sweep.cases:
        return sweep, composition.source("sweep", composition.sweep)
    if sweep.preset is None:
        raise UserError(
            f"{composition.source('sweep', composition.sweep)}: the sweep has no cases. "
            "Add a list such as `cases: [{size: [1KiB, 4KiB]}]`."
        )
    own = study.sweeps.get(sweep.preset) or study.sweeps.get("default") or Sweep(cases=[{}])
    added = replace(
        own,
        description=sweep.description or own.description,
        profile=own.profile if sweep.profile is None else sweep.profile,
        checks=[*own.checks, *sweep.checks],
        caps=own.caps | sweep.caps,
        figures=[*own.figures, *sweep.figures],
    )
    where = composition.source("study", name)
    if added != own:
        where += f" and {composition.source('sweep', composition.sweep)}"
    return added, where


def _plan_study(
    project: Project, name: str, compositions: list[Composition], card: run.Card | None
) -> StudyPlan:
    config = compositions[0].config
    study = config.study[name]
    space = CaseSpace(name, study, card.multiprocessors if card else EMULATED_MULTIPROCESSORS)
    variants = find_variants(project, name)
    with located(compositions[0].source("study", name)):
        outline = outline_of(space, config, variants)
        edge_cases = _by_text(space.flat(study.checks))
        emulable = space.bounds(study.emulate_up_to)
        study_caps = _caps(space, study.caps, variants, card)

    cases: dict[str, Case] = {}
    checks = dict(edge_cases)
    profile: list[str] = []
    sweeps, resolved = [], {}
    capped: dict[str, dict[str, str]] = {variant.name: {} for variant in variants}
    wanted: set[tuple[str, str]] = set()
    for composition in compositions:
        sweep, where = _sweep_for(name, composition)
        with located(where):
            products = space.expand(sweep.cases)
            profiled = _by_text(space.flat(sweep.profile or []))
            timed = _by_text(case for product in products for case in product) | profiled
            verified = _by_text(space.flat(sweep.checks))
            restricted = _restricted(space, sweep, study.checks, variants)
            caps = study_caps | _caps(space, sweep.caps, variants, card)
            figures = checked_figures(sweep.figures, space, config, variants)
        cases |= timed
        checks |= verified
        profile += reversed(timed) if sweep.profile is None else profiled
        texts = [[case_text(case) for case in product] for product in products]
        sweeps.append(run.Sweep(composition.sweep, sweep.description, texts, figures))
        resolved[composition.sweep] = asdict(sweep)
        for variant in variants:
            for text, case in (timed | verified | edge_cases).items():
                if variant.name not in restricted.get(text, [variant.name]):
                    capped[variant.name].setdefault(text, "")
                elif reason := _cap_reason(caps, variant, case):
                    capped[variant.name][text] = reason
                else:
                    wanted.add((variant.name, text))
    for variant_name, text in wanted:
        capped[variant_name].pop(text, None)

    settings = {key: value for key, value in asdict(config).items() if key in _RECORDED_SETTINGS}
    return StudyPlan(
        name=name,
        outline=outline,
        flags=study.flags,
        libraries=list(study.libraries),
        variants=[
            VariantPlan(
                name, each, fingerprint(project, each.path, config.build, study), capped[each.name]
            )
            for each in variants
        ],
        sweeps=sweeps,
        cases=list(cases),
        checks=list(checks),
        sanitizer_cases=list(edge_cases or cases),
        small={text for text, case in (cases | checks).items() if not emulable.exceeded(case)},
        profile=list(dict.fromkeys(profile)),
        config={**settings, "sweeps": resolved, "study": asdict(study)},
    )


_RECORDED_SETTINGS = ("build", "timing", "ncu", "timeout", "energy_seconds", "sanitize")

_Caps = dict[str, tuple[list[str], Limits]]


def _by_text(cases: Iterable[Case]) -> dict[str, Case]:
    return {case_text(case): case for case in cases}


def _restricted(
    space: CaseSpace, sweep: Sweep, checks: list[Product], variants: list[Variant]
) -> dict[str, set[str]]:
    """The variants of each case, if any product names some."""
    products = [*sweep.cases, *sweep.checks, *checks, *(sweep.profile or [])]
    if not any(VARIANTS in product for product in products):
        return {}
    names = [variant.name for variant in variants]
    asked: dict[str, set[str]] = {}
    for product, cases in zip(products, space.expand(products), strict=True):
        named = product.get(VARIANTS) or names
        chosen = [str(name) for name in (named if isinstance(named, list) else [named])]
        for name in chosen:
            if name not in names:
                raise UserError(f'there is no variant "{name}". {nearest(name, names)}')
        for case in cases:
            asked.setdefault(case_text(case), set()).update(chosen)
    return asked


def _caps(
    space: CaseSpace, caps: dict[str, Cap], variants: list[Variant], card: run.Card | None
) -> _Caps:
    names = [variant.name for variant in variants]
    for label, cap in caps.items():
        for name in cap.variants:
            if name not in names:
                raise UserError(f'caps.{label}: no variant "{name}". {nearest(name, names)}')
    return {
        label: (cap.variants, space.bounds(cap.up_to))
        for label, cap in caps.items()
        if not (cap.without_gpu and card)
    }


def _cap_reason(caps: _Caps, variant: Variant, case: Case) -> str:
    for label, (names, limits) in caps.items():
        if variant.name in names and (bound := limits.exceeded(case)):
            return f"too slow for {bound} (caps.{label})"
    return ""
