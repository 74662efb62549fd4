"""Turns one study and its sweeps into the cases that each of its builds runs."""

from collections import defaultdict
from dataclasses import asdict, replace

from ...analysis.model import run
from ..config.cases import Case, CaseSpace, Limits, case_text
from ..config.composition import Composition
from ..config.page_specs import checked_figures, page_spec_of
from ..config.project import Project
from ..config.requests import Requests
from ..config.schema import Cap, Sweep
from ..config.variant import Variant
from ..hardware.machine import EMULATED_MULTIPROCESSORS
from ..python.interpreter import library_versions
from ..studies.fingerprint import fingerprint
from ..studies.sources import find_variants, mentioned, study_files
from ..system.errors import UserError, located, nearest
from .plan import StudyPlan, VariantPlan

_RECORDED_SETTINGS = ("build", "timing", "ncu", "timeout", "energy_seconds", "sanitize")

_Caps = dict[str, tuple[list[str], Limits]]


def plan_study(
    project: Project, name: str, compositions: list[Composition], card: run.Gpu | None
) -> StudyPlan:
    config = compositions[0].config
    study = config.study[name]
    space = CaseSpace(name, study, card.multiprocessors if card else EMULATED_MULTIPROCESSORS)
    variants = find_variants(project, name)
    for variant in variants:
        with located(project.relative(variant.path)):
            if variant.command:
                variant.command.check_placeholders(list(study.parameters))
    with located(compositions[0].source("study", name)):
        outline = page_spec_of(space, config, variants)
        defaults = {key: str(value) for key, value in space.build_defaults().items()}
        files = {v.name: study_files(project, v.path, study.flags) for v in variants}
        reads = {v.name: mentioned(defaults, files[v.name]) for v in variants}
        requests = Requests(space, variants, reads)
        edge_cases = [
            (requests.named(product) or variants, {case_text(case): case for case in cases})
            for product, cases in zip(study.checks, space.expand(study.checks), strict=True)
        ]
        emulable = space.bounds(study.emulate_up_to)
        study_caps = _caps(space, study.caps, variants, card)

    cases: dict[str, Case] = {}
    checks = {text: case for _, own in edge_cases for text, case in own.items()}
    sanitizer_cases = list(checks)
    builds = {variant.name: variant for variant in variants if variant.role != "experiment"}
    # For each build, the cases that are asked of it, each with the reason if it is capped.
    asked: defaultdict[str, dict[str, str]] = defaultdict(dict)
    to_time: defaultdict[str, set[str]] = defaultdict(set)
    profile: defaultdict[str, list[str]] = defaultdict(list)
    sweeps: list[run.Sweep] = []
    resolved: dict[str, object] = {}
    for composition in compositions:
        sweep, where = sweep_for(name, composition)
        if (plain := asdict(sweep)) in resolved.values():
            continue  # two presets that the study lacks, and so its default twice
        with located(where):
            timed = requests.of(sweep.cases, sweep.exclude)
            if not any(each.cases for each in timed):
                raise UserError("`exclude` leaves no case. Exclude less.")
            profiled = requests.of(sweep.profile or [], sweep.exclude)
            verified = requests.of(sweep.checks)
            caps = study_caps | _caps(space, sweep.caps, variants, card)
            figures = checked_figures(sweep.figures, space, config, variants)
        cases |= {text: case for each in [*timed, *profiled] for text, case in each.cases.items()}
        checks |= {text: case for each in verified for text, case in each.cases.items()}
        for request in [*timed, *profiled, *verified]:
            builds |= {build.name: build for build in request.builds}
            own_caps = {build.name: _caps_of(caps, build) for build in request.builds}
            for build, text in request.pairs():
                _ask(asked[build], text, _cap_reason(own_caps[build], request.cases[text]))
        for build, text in (pair for each in [*timed, *profiled] for pair in each.pairs()):
            to_time[build].add(text)
        for build, each in builds.items():
            for named, own in edge_cases:
                if any(variant.name == each.stem for variant in named):
                    for text, case in own.items():
                        _ask(asked[build], text, _cap_reason(_caps_of(caps, each), case))
        pairs = [
            pair for each in (timed if sweep.profile is None else profiled) for pair in each.pairs()
        ]
        for build, text in reversed(pairs) if sweep.profile is None else pairs:
            profile[build].append(text)
        texts = [list(each.cases) for each in timed if each.cases]
        sweeps.append(run.Sweep(composition.sweep, sweep.description, texts, figures))
        resolved[composition.sweep] = plain

    order = [variant.name for variant in variants]
    prints = {v.name: fingerprint(project, v.path, config.build, study) for v in variants}
    settings = asdict(replace(config, sweep=Sweep(), study={}, published={}))
    return StudyPlan(
        name=name,
        outline=outline,
        flags=study.flags,
        files=study.files,
        reference=study.reference,
        libraries=list(study.libraries),
        build_defaults=defaults,
        variants=[
            VariantPlan(
                study=name,
                source=build,
                fingerprint=prints[build.stem],
                capped=_not_run(asked[build.name], [*cases, *checks]),
                untimed=(cases.keys() & checks.keys()) - to_time[build.name],
                profile=list(dict.fromkeys(profile[build.name])),
                build={key: defaults[key] for key in reads[build.stem]} | build.build,
                libraries=library_versions(project, config.python, name, files[build.stem]),
            )
            for build in sorted(builds.values(), key=lambda b: (order.index(b.stem), bool(b.build)))
        ],
        sweeps=sweeps,
        cases=list(cases),
        checks=list(checks),
        sanitizer_cases=sanitizer_cases or list(cases),
        small={text for text, case in (cases | checks).items() if not emulable.exceeded(case)},
        config={
            **{key: settings[key] for key in _RECORDED_SETTINGS},
            "sweeps": resolved,
            "study": asdict(study),
        },
    )


def _ask(asked: dict[str, str], case: str, cap_reason: str) -> None:
    """A case that one sweep caps and another does not is run."""
    asked[case] = cap_reason and asked.get(case, cap_reason)


def _not_run(asked: dict[str, str], cases: list[str]) -> dict[str, str]:
    return {case: asked.get(case, "") for case in cases if asked.get(case) != ""}


def sweep_for(name: str, composition: Composition) -> tuple[Sweep, str]:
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
        exclude=[*own.exclude, *sweep.exclude],
        checks=[*own.checks, *sweep.checks],
        metrics=[*own.metrics, *sweep.metrics],
        sections=[*own.sections, *sweep.sections],
        caps=own.caps | sweep.caps,
        figures=[*own.figures, *sweep.figures],
    )
    where = composition.source("study", name)
    if added != own:
        where += f" and {composition.source('sweep', composition.sweep)}"
    return added, where


def _caps(
    space: CaseSpace, caps: dict[str, Cap], variants: list[Variant], gpu: run.Gpu | None
) -> _Caps:
    names = [variant.name for variant in variants]
    for label, cap in caps.items():
        for name in cap.variants:
            if name not in names:
                raise UserError(f'caps.{label}: no variant "{name}". {nearest(name, names)}')
    return {
        label: (cap.variants, space.bounds(cap.up_to))
        for label, cap in caps.items()
        if not (cap.without_gpu and gpu)
    }


def _caps_of(caps: _Caps, variant: Variant) -> dict[str, Limits]:
    return {label: limits for label, (names, limits) in caps.items() if variant.stem in names}


def _cap_reason(caps: dict[str, Limits], case: Case) -> str:
    for label, limits in caps.items():
        if bound := limits.exceeded(case):
            return f"too slow for {bound} (caps.{label})"
    return ""
