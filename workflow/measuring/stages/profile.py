"""Profiles a few cases of a variant under Nsight Compute."""

import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from ...config.commands import Command
from ...config.composition import CEILINGS
from ...config.schema import Ncu
from ...ncu.capture import DEBUG_BUILD, is_counter
from ...ncu.catalogue import Catalogue
from ...ncu.isolation import ReportModule, isolated
from ...ncu.report import read_launches
from ...ncu.requests import added, added_values, lacking, named_for
from ...planning.plan import Plan, VariantPlan
from ...system.disk import stop_if_full
from ...system.errors import UserError
from ...system.files import digest, write_whole
from ...system.locks import measuring_on
from ...system.processes import run_to_end
from ...system.progress import say
from ..calling import keep_wrong_answers, records, study_options
from ..program import Answer, case_lines
from ..store import VariantStore, store_folder
from .energy import measure_energy
from .verify import build_log, measurable, program_of, verdicts

_AFTERWARDS = "Then run `ladder run --retry`."
FORBIDDEN = (
    "The driver forbids this user to read the GPU's counters (ERR_NVGPUCTRPERM). Run as root, or "
    "have the nvidia module loaded with NVreg_RestrictProfilingToAdminUsers=0; a container also "
    f"needs --cap-add=SYS_ADMIN. {_AFTERWARDS}"
)


def profile_store(plan: Plan, variant: VariantPlan) -> VariantStore:
    settings = {key: value for key, value in asdict(plan.ncu).items() if key != "max_cases"}
    version = plan.toolchain.ncu and plan.toolchain.ncu.version
    return VariantStore(plan, variant, "profile", [settings, plan.timing.cache, version])


def profiled_cases(plan: Plan, variant: VariantPlan) -> list[str]:
    if variant.source.on_cpu:
        return []
    allowed = set(measurable(plan, variant))
    if variant.source.command and plan.has_gpu:
        allowed = {
            case for case, found in verdicts(plan, variant).items() if found["status"] != "failed"
        }
    return [case for case in variant.profile if case in allowed][: plan.ncu.max_cases]


def why_no_counters(plan: Plan) -> str:
    """Why the run has no counters, and the remedy; "" if nothing is in the way."""
    found = store_folder(plan) / "counters.txt"
    return found.read_text() if found.exists() else ""


def probe_counters(plan: Plan) -> None:
    """Try ncu once, so that the user hears of a problem before the sweep and not during it."""
    study = plan.studies[CEILINGS]
    reason = ""
    if plan.toolchain.ncu is None:
        reason = "ncu was not found. Run `make env`, or put Nsight Compute on the PATH."
    elif build_log(plan, study.variants[0]) is None:
        settings = Ncu(metrics=["sm__cycles_elapsed.max"])
        with tempfile.TemporaryDirectory() as scratch:
            report = Path(scratch) / "probe.ncu-rep"
            (answer,) = _run_ncu(plan, study.variants[0], study.checks[:1], settings, report)
        if answer.get("reason") == FORBIDDEN:
            reason = FORBIDDEN
        elif answer["status"] != "ok":
            reason = f"ncu does not work here: {answer['reason']} {_AFTERWARDS}"
    if reason:
        say(f"No counters in this run; timing goes on. {reason}")
    write_whole(store_folder(plan) / "counters.txt", reason)


def profile(plan: Plan, variant: VariantPlan) -> None:
    cases, store = profiled_cases(plan, variant), profile_store(plan, variant)
    if not variant.source.command:
        measure_energy(plan, variant, cases)
    if not (missing := store.missing(cases)) or why_no_counters(plan):
        return
    # A call of ncu costs seconds before it does anything, but a command runs one case.
    for batch in [[case] for case in missing] if variant.source.command else [missing]:
        report = store.folder / f"profile-{digest(batch, store.settings)}.ncu-rep"
        for case, answer in zip(
            batch, _run_ncu(plan, variant, batch, plan.ncu, report), strict=True
        ):
            store.put(case, answer | {"report": report.name} if report.exists() else answer)


@contextmanager
def _target(plan: Plan, variant: VariantPlan, cases: list[str]) -> Iterator[list[str | Path]]:
    """ncu's arguments for which launches to profile, and what to start."""
    if own := variant.source.command:
        yield [*own.launch_filter(), *own.words(*cases)]
        return
    with tempfile.NamedTemporaryFile("w", suffix=".cases") as listed:
        print(case_lines(cases, records(plan, variant, cases)), end="", file=listed, flush=True)
        ranges = [f"--nvtx-include=ladder-{index}" for index in range(len(cases))]
        options = study_options(plan, plan.studies[variant.study]).items()
        words = [f"{key}={value}" for key, value in options]
        yield ["--nvtx", *ranges, program_of(plan, variant), "profile", listed.name, *words]


def _without_patching(settings: Ncu) -> Ncu:
    """Range replay refuses every metric for which ncu would have to patch the kernel's code."""
    patching = ("SourceCounters", "InstructionStats")
    return replace(
        settings,
        sections=[section for section in settings.sections if section not in patching],
        metrics=[metric for metric in settings.metrics if "sass" not in metric],
    )


def _run_ncu(
    plan: Plan, variant: VariantPlan, cases: list[str], settings: Ncu, report: Path
) -> list[Answer]:
    assert plan.toolchain.ncu
    settings = replace(settings, metrics=named_for(plan.arch, settings.metrics))
    if variant.source.command:
        settings = replace(settings, replay="kernel")  # it marks no range
    if settings.replay != "kernel":
        settings = _without_patching(settings)
    report.parent.mkdir(parents=True, exist_ok=True)
    command: list[str | Path] = [plan.toolchain.ncu.path, "--config-file=off"]
    command += [f"--section={section}" for section in settings.sections]
    if settings.metrics:
        command.append(f"--metrics={','.join(settings.metrics)}")
    command += [
        "--target-processes=all",
        f"--replay-mode={settings.replay}",
        f"--clock-control={settings.clock_control}",
        f"--cache-control={'all' if plan.timing.cache == 'cold' else 'none'}",
        *("--force-overwrite", "--export", str(report).replace("%", "%%")),
    ]
    with measuring_on(plan.card_id), _target(plan, variant, cases) as target:
        command += target
        ok, log = run_to_end(command, plan.toolchain.environment(), "", plan.timeout * len(cases))
    print(log)
    if not variant.source.command:
        keep_wrong_answers(plan, variant, cases, log)

    # ncu can report an error, and still exit with 0 and write a normal-looking report.
    errors = [line for line in log.splitlines() if "==ERROR==" in line or "ERR_NVGPU" in line]
    catalogue = Catalogue(plan.project, plan.toolchain)
    if errors and (absent := lacking(catalogue, plan.arch, settings.metrics, "\n".join(errors))):
        rest = replace(settings, metrics=[each for each in settings.metrics if each not in absent])
        return _run_ncu(plan, variant, cases, rest, report)
    try:
        if "ERR_NVGPUCTRPERM" in log:
            raise UserError(FORBIDDEN)
        if errors or not ok:
            raise UserError((errors or log.strip().splitlines()[-1:] or ["ncu failed"])[0])
        return _answers(plan, variant, len(cases), settings, report)
    except UserError as error:
        report.unlink(missing_ok=True)
        reason = str(error)
        if "no kernel launch" in reason and (own := variant.source.command):
            reason += _filter_remedy(own)
    except Exception as error:  # whatever ncu's Python module raises costs only these counters
        reason = f"ncu's report could not be read ({type(error).__name__}: {error})."
        log += traceback.format_exc()
    stop_if_full(report.parent, log)
    return [{"status": "failed", "reason": reason, "log": log[-6000:]}] * len(cases)


def _filter_remedy(command: Command) -> str:
    given = {"nvtx": command.nvtx, "kernels": command.kernels, "skip": command.skip}
    filters = ", ".join(f"`{key}: {value}`" for key, value in given.items() if value)
    return f" Check that a launch gets past {filters}." if filters else ""


def _answers(
    plan: Plan, variant: VariantPlan, cases: int, settings: Ncu, report: Path
) -> list[Answer]:
    """The launches of each case, from the report."""
    assert plan.toolchain.ncu
    ncu = plan.toolchain.ncu.path
    by_case = isolated(ncu, read_launches, ncu, report, plan.project)
    launches = [launch for each in by_case.values() for launch in each]
    if variant.source.command:
        by_case = {0: launches}  # its ranges are its own
    values = {}
    if any(added(settings)):
        catalogue = Catalogue(plan.project, plan.toolchain)
        values = isolated(ncu, added_values, catalogue, settings, ReportModule(ncu), report)
    # Facts about the GPU are the same in every launch, and kept only if they are asked for.
    facts = {name: value for name, value in values.items() if not is_counter(name)}
    for launch in launches:
        launch.counters.update(facts)
        if _is_debug_build(plan, variant) and DEBUG_BUILD not in launch.rules:
            launch.rules.append(DEBUG_BUILD)
    return [
        {"status": "ok", "replay": settings.replay, "launches": own, "columns": list(values)}
        if (own := [asdict(launch) for launch in by_case.get(index, [])])
        else {"status": "failed", "reason": "ncu saw no kernel launch in this case."}
        for index in range(cases)
    ]


def _is_debug_build(plan: Plan, variant: VariantPlan) -> bool:
    flags = {*plan.build.nvcc_flags, *plan.studies[variant.study].flags}
    return variant.source.path.suffix == ".cu" and not flags.isdisjoint(["-G", "--device-debug"])
