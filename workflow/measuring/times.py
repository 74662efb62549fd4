"""Where a row's times are stored: one result for each process that timed it."""

from dataclasses import asdict

import cattrs

from ...analysis.model.run import Timing
from ..planning.plan import Plan, VariantPlan
from .program import Answer
from .store import VariantStore

# A row whose interval is too wide gets up to this many times `timing.processes` more. A host's
# noise is seldom overcome that way, so its rows get fewer.
_EXTRA_ON_GPU, _EXTRA_ON_CPU = 3, 1


def timing_options(plan: Plan) -> dict[str, object]:
    """What the program is told, and so what a stored time depends on."""
    options = asdict(plan.timing)
    options["precision"] = min(options["precision"], options.pop("smallest_effect") / 2)
    return {name: options[name] for name in options if name not in ("processes", "attempts")}


def time_stores(plan: Plan, variant: VariantPlan) -> list[VariantStore]:
    """One for each process that every row gets."""
    options = timing_options(plan)
    return [VariantStore(plan, variant, f"time{i}", options) for i in range(plan.timing.processes)]


def extra_time_stores(plan: Plan, variant: VariantPlan) -> list[VariantStore]:
    """Those of further processes. Who asks for a single process gets no more."""
    processes, options = plan.timing.processes, timing_options(plan)
    factor = _EXTRA_ON_CPU if variant.source.on_cpu else _EXTRA_ON_GPU
    extra = range(factor * processes if processes > 1 else 0)
    return [VariantStore(plan, variant, f"time{processes}+{i}", options) for i in extra]


def time_answers(plan: Plan, variant: VariantPlan, case: str) -> list[Answer]:
    answers = [found for store in time_stores(plan, variant) if (found := store.get(case))]
    for store in extra_time_stores(plan, variant):
        if not (found := store.get(case)):
            break
        answers.append(found)
    return answers


def stored_timings(plan: Plan, variant: VariantPlan, case: str) -> list[Timing]:
    """Empty if any process failed."""
    answers = time_answers(plan, variant, case)
    if any(answer["status"] != "ok" for answer in answers):
        return []
    return cattrs.structure(answers, list[Timing])
