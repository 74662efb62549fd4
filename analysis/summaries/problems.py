"""What went wrong in a run, with one entry for each variant and cause."""

from dataclasses import dataclass

from ..model.run import Result, StudyRun


@dataclass(frozen=True)
class Problem:
    variant: str
    summary: str
    log: str = ""
    is_failure: bool = True  # false if only counters are missing


def problems_of(run: StudyRun) -> list[Problem]:
    failed: dict[str, list[Result]] = {}
    unprofiled: dict[str, str] = {}
    for result in [*run.ceilings, *run.results]:
        if result.failed_itself:
            failed.setdefault(result.variant, []).append(result)
        if result.profile and result.profile.status != "ok":
            unprofiled[result.variant] = result.profile.reason
    problems = [
        Problem(name, _summary(results), results[0].log) for name, results in failed.items()
    ]
    problems += [
        Problem(variant.name, f"{tool} found errors", found.log)
        for variant in run.variants
        for tool, found in variant.sanitizers.items()
        if found.status != "ok"
    ]
    return problems + [
        Problem(name, f"has no counters: {reason}", is_failure=False)
        for name, reason in unprofiled.items()
    ]


def failures_of(run: StudyRun) -> int:
    """How many variants failed."""
    return len({each.variant for each in problems_of(run) if each.is_failure})


def _summary(results: list[Result]) -> str:
    more = len(results) - 1
    others = {0: "", 1: ", and 1 more case fails"}.get(more, f", and {more} more cases fail")
    return f"{results[0].reason} ({results[0].case}{others})"
