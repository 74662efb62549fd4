"""Times a study's verified variants, in several processes each, interleaved across the ladder."""

from itertools import count

import cattrs

from ....analysis.derived.statistics import is_too_wide
from ....analysis.model.run import Timing
from ...hardware.telemetry import Monitor, other_processes, read_clocks
from ...planning.plan import Plan, StudyPlan, VariantPlan
from ...system.locks import measuring_on
from ...system.progress import Progress
from ..calling import run_verified_cases
from ..program import Answer
from ..store import VariantStore
from ..times import extra_time_stores, stored_timings, timing_options
from ..times import time_stores as time_stores
from .sustained import measure_sustained
from .timeline import take_timelines
from .verify import measurable

# A row gets no further process once its samples add up to this many times `timing.budget`. On the
# host, refills take longer than the samples, and more processes seldom overcome the noise.
_MOST_BUDGETS_ON_GPU, _MOST_BUDGETS_ON_CPU = 30, 0.5


def time_study(plan: Plan, study: StudyPlan) -> None:
    cases = {variant.name: measurable(plan, variant) for variant in study.variants}
    # Interleaving spreads any drift of the machine over all variants alike.
    turns = [
        (process, variant, missing)
        for process in range(plan.timing.processes)
        for variant in study.variants
        if (missing := time_stores(plan, variant)[process].missing(cases[variant.name]))
    ]
    if turns:
        with measuring_on(plan.card_id):
            _take_turns(plan, study, turns)
    _narrow_intervals(plan, study)
    for variant in study.variants:
        take_timelines(plan, variant)
    measure_sustained(plan, study)


def _take_turns(
    plan: Plan, study: StudyPlan, turns: list[tuple[int, VariantPlan, list[str]]]
) -> None:
    total = sum(len(missing) for *_, missing in turns)
    wrong: set[str] = set()
    with Progress(f"time {study.name}", total, "cases × processes") as progress:
        for process, variant, missing in turns:
            stores = time_stores(plan, variant)
            alive = [
                case
                for case in ([] if variant.name in wrong else missing)
                if all((store.get(case) or {}).get("status") == "ok" for store in stores[:process])
            ]
            progress.advance(len(missing) - len(alive))
            if not alive:
                continue
            # Further processes belonged to the times that these replace.
            for store in extra_time_stores(plan, variant):
                for case in alive:
                    store.path(case).unlink(missing_ok=True)
            print(f"process {process + 1}: {variant.name}, {len(alive)} cases", flush=True)
            _time_until_undisturbed(plan, variant, alive, stores[process], progress)
            if any((stores[process].get(case) or {}).get("status") == "wrong" for case in alive):
                wrong.add(variant.name)


def _narrow_intervals(plan: Plan, study: StudyPlan) -> None:
    """Gives one more process at a time to each row whose interval is too wide."""
    wide = {variant.name: measurable(plan, variant) for variant in study.variants}
    for extra in count():
        for variant in study.variants:
            stores = extra_time_stores(plan, variant)
            cases = wide[variant.name] if extra < len(stores) else []
            wide[variant.name] = cases = [
                each for each in cases if _needs_more(plan, variant, each)
            ]
            if not (cases and (missing := stores[extra].missing(cases))):
                continue
            print(f"a further process: {variant.name}, {len(missing)} cases", flush=True)
            progress = Progress(f"time {study.name} further", len(missing))
            with measuring_on(plan.card_id), progress:
                _time_until_undisturbed(plan, variant, missing, stores[extra], progress)
        if not any(wide.values()):
            return


def _needs_more(plan: Plan, variant: VariantPlan, case: str) -> bool:
    timings = stored_timings(plan, variant, case)
    seconds = sum(sum(each.samples_ms) for each in timings) / 1e3
    budgets = _MOST_BUDGETS_ON_CPU if variant.source.on_cpu else _MOST_BUDGETS_ON_GPU
    is_affordable = seconds < budgets * plan.timing.budget
    return bool(timings) and is_affordable and is_too_wide(timings, plan.timing.smallest_effect)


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
    answers = {}
    with Monitor(gpu_id, read_clocks) as monitor:
        for case, answer in run_verified_cases(plan, variant, "time", cases, timing_options(plan)):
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
