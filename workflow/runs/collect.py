"""Gathers the plan's results from the store into a run."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ...analysis.model import run
from ..building.build import Builder, BuildResult
from ..building.edits import measured_sources
from ..config.composition import CEILINGS
from ..hardware.machine import cpu_mhz
from ..hardware.telemetry import drives_display
from ..measuring.counter_outcome import counter_notes, metric_columns
from ..measuring.needed_ceilings import demand_warnings, with_needed_ceilings
from ..measuring.stages.sanitize import findings, unsanitized_warnings
from ..planning.plan import Plan, StudyPlan, VariantPlan
from ..studies.fingerprint import METHOD
from ..system.files import link_or_copy, replacing_folder, write_whole
from ..system.progress import say
from .anonymity import anonymous, anonymous_log
from .rows import left_out_warnings, problem_warnings, reference_notes, study_rows


def collect(plan: Plan) -> None:
    runs = study_runs(plan)
    # Half of a run must not read as a run of fewer studies.
    with replacing_folder(plan.project.run) as folder:
        for each in runs:
            write_whole(
                folder / f"{each.study}.json", run.encode(_with_reports(plan, each, folder))
            )


def study_runs(plan: Plan) -> list[run.StudyRun]:
    plan = with_needed_ceilings(plan)
    ceilings = study_rows(plan, plan.studies[CEILINGS]) if CEILINGS in plan.studies else []
    return [_study_run(plan, plan.studies[name], ceilings) for name in plan.reported]


def _with_reports(plan: Plan, study: run.StudyRun, folder: Path) -> run.StudyRun:
    """Links ncu's reports into the run, under names that a reader can find."""
    links: defaultdict[str, dict[str, Path]] = defaultdict(dict)
    results = []
    for result in study.results:
        if result.profile and (stored := result.profile.report):
            own = links[result.variant]
            if stored not in own:
                name = f"{result.variant}{f'.{len(own) + 1}' if own else ''}.ncu-rep"
                own[stored] = plan.project.run / study.study / name
                link_or_copy(plan.project.folder / stored, folder / study.study / name)
            report = plan.project.relative(own[stored])
            result = replace(result, profile=replace(result.profile, report=report))
        results.append(result)
    return replace(study, results=results)


def _study_run(plan: Plan, study: StudyPlan, ceilings: list[run.Result]) -> run.StudyRun:
    results = study_rows(plan, study)
    moments = [timing.at for result in results for timing in result.timings]
    tools = plan.toolchain
    sources = {variant.name: measured_sources(plan, variant) for variant in study.variants}
    builds = {variant.name: _first_build(plan, variant) for variant in study.variants}
    warnings = [*demand_warnings(plan, results, ceilings), *problem_warnings(plan, study)]
    warnings += [*left_out_warnings(plan, study), *unsanitized_warnings(plan, study)]
    notes = [*counter_notes(plan, results), *warnings, *reference_notes(study)]
    notes += _compiler_notes(plan, builds.values())
    for warning in warnings:
        say(f"{study.name}: {warning}")
    return run.StudyRun(
        format=run.FORMAT,
        study=study.name,
        machine=plan.machine,
        provenance=run.Provenance(
            date=max(moments, default=datetime.now(UTC).isoformat())[:10],
            commit=plan.commit,
            method=METHOD,
            nvcc=tools.nvcc.version if tools.nvcc else None,
            gxx=tools.gxx.version,
            ncu=tools.ncu.version if tools.ncu and plan.has_gpu else None,
            arch=plan.arch,
            flags=anonymous(plan, [*plan.build.nvcc_flags, *plan.build.host_flags, *study.flags]),
            overrides=anonymous(plan, plan.overrides),
            config=anonymous(plan, study.config),
            cpu_mhz=cpu_mhz(),
            drives_display=bool(plan.card_id and drives_display(plan.card_id)),
        ),
        outline=replace(study.outline, metrics=metric_columns(plan, study)),
        sweeps=study.sweeps,
        variants=[_variant(plan, v, sources[v.name], builds[v.name]) for v in study.variants],
        ceilings=[each for each in ceilings if each.timed],
        results=results,
        notes=[anonymous(plan, note) for note in notes],
        sources={name: text for own in sources.values() for name, text in [*own.items()][1:]},
    )


def _first_build(plan: Plan, variant: VariantPlan) -> BuildResult | None:
    """The one that has its kernels, if any has."""
    builders = (Builder.for_plan(plan, target, variant.study) for target in plan.targets(variant))
    return next((builder.outcome(variant.source) for builder in builders), None)


def _compiler_notes(plan: Plan, builds: Iterable[BuildResult | None]) -> list[str]:
    versions = {each.recorded_with for each in builds if each} - {"", plan.toolchain.nvcc_version}
    return [
        f"Registers and SASS are from a recorded run of the same code, built by nvcc {version}."
        for version in sorted(versions)
    ]


def _variant(
    plan: Plan, variant: VariantPlan, sources: dict[str, str], built: BuildResult | None
) -> run.Variant:
    source = variant.source
    file, *uses = sources
    return run.Variant(
        name=source.name,
        role=source.role,
        runs_on="cpu" if source.on_cpu else "emulation" if plan.is_emulated(variant) else "gpu",
        title=source.title,
        description=source.description,
        parent=source.parent,
        file=file,
        source=sources[file],
        fingerprint=variant.fingerprint,
        kernels=built.kernels if built else [],
        sanitizers={
            tool: run.Sanitized(
                found["status"], found["cases"], anonymous_log(plan, found.get("log", ""))
            )
            for tool, found in findings(plan, variant).items()
        },
        uses=uses,
        build=variant.build,
        libraries=variant.libraries,
    )
