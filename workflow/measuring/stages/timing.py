"""Times a study's verified variants, in several processes each, interleaved across the ladder."""

from dataclasses import asdict

import cattrs

from ....analysis.model.run import Timing
from ...hardware.telemetry import Monitor, other_processes, read_clocks
from ...planning.plan import Plan, StudyPlan, VariantPlan
from ...system.progress import Progress
from ..program import Answer, run_cases
from ..store import VariantStore
from .timeline import take_timelines
from .verify import measurable, program_of


def _options(plan: Plan) -> dict[str, object]:
    """What the program is told, and so what a stored time depends on."""
    settings = asdict(plan.timing)
    return {name: settings[name] for name in settings if name not in ("processes", "attempts")}


def time_stores(plan: Plan, variant: VariantPlan) -> list[VariantStore]:
    """One for each process."""
    return [
        VariantStore(plan, variant, f"time{i}", _options(plan))
        for i in range(plan.timing.processes)
    ]


def time_study(plan: Plan, study: StudyPlan) -> None:
    cases = {variant.name: measurable(plan, variant) for variant in study.variants}
    # Interleaving spreads any drift of the machine over all variants alike.
    turns = [
        (process, variant, stores, stores[process].missing(cases[variant.name]))
        for process in range(plan.timing.processes)
        for variant in study.variants
        for stores in [time_stores(plan, variant)]
    ]
    total = sum(len(missing) for *_, missing in turns)
    with Progress(f"time {study.name}", total, "cases × processes") as progress:
        for process, variant, stores, missing in turns:
            alive = [
                case
                for case in missing
                if all((store.get(case) or {}).get("status") == "ok" for store in stores[:process])
            ]
            progress.advance(len(missing) - len(alive))
            if alive:
                print(f"process {process + 1}: {variant.name}, {len(alive)} cases", flush=True)
                _time_until_undisturbed(plan, variant, alive, stores[process], progress)
    for variant in study.variants:
        take_timelines(plan, variant)


def _time_until_undisturbed(
    plan: Plan, variant: VariantPlan, cases: list[str], store: VariantStore, progress: Progress
) -> None:
    """The last attempt stands, and the report flags it if it was disturbed too."""
    for attempt in range(1, plan.timing.attempts + 1):
        answers = _time_in_one_process(plan, variant, cases, store, attempt, progress)
        if not (cases := [case for case in cases if _was_disturbed(answers[case])]):
            return
        print(f"{variant.name}: {len(cases)} cases were disturbed in attempt {attempt}", flush=True)


def _was_disturbed(answer: Answer) -> bool:
    return answer["status"] == "ok" and cattrs.structure({"at": "", **answer}, Timing).disturbed


def _time_in_one_process(
    plan: Plan,
    variant: VariantPlan,
    cases: list[str],
    store: VariantStore,
    attempt: int,
    progress: Progress,
) -> dict[str, Answer]:
    gpu_id = None if variant.source.on_cpu else plan.card_id
    others = other_processes(gpu_id)
    program, environment = program_of(plan, variant), plan.toolchain.environment()
    answers = {}
    with Monitor(gpu_id, read_clocks) as monitor:
        for case, answer in run_cases(
            program, "time", cases, environment, plan.timeout, _options(plan)
        ):
            if answer["status"] == "ok":
                readings = monitor.between(answer.pop("began"), answer.pop("ended"))
                answer["sm_mhz"] = [values[0] for _, values in readings]
                answer["throttle_reasons"] = [values[1] for _, values in readings]
                answer |= {"other_processes": others, "attempts": attempt}
            store.put(case, answer)
            answers[case] = answer
            progress.advance(attempt == 1)
    # Asking NVML for processes during the samples would itself disturb them.
    if not others and (newcomers := other_processes(gpu_id)):
        for case, answer in answers.items():
            answer["other_processes"] = newcomers
            store.put(case, answer)
    return answers
