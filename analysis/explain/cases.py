"""Which of a study's cases explain a variant best."""

from collections import Counter

from ..derived.displayed_run import DisplayedRun
from ..model.run import Result


def ranked_results(view: DisplayedRun) -> dict[str, list[Result]]:
    """Each variant's measured cases, the most telling first.

    That is one with counters or a timeline, then a headline case, then one that many steps ran, so
    that most step summaries speak of the same case.
    """
    roles = {variant.name: variant.role for variant in view.run.variants}
    measured = [each for each in view.run.results if each.timings or each.launches]
    steps = Counter(each.case for each in measured if roles[each.variant] == "step")
    detailed = Counter(each.case for each in measured if each.launches or each.timeline)
    headline = {case: place for place, case in enumerate(view.outline.headline)}

    def rank(result: Result) -> tuple[float, ...]:
        case = result.case
        return (
            not (result.launches or result.timeline),
            case not in detailed,
            case not in headline,
            -steps[case],
            headline.get(case, 0),
            -(result.work or 0),
        )

    ranked: dict[str, list[Result]] = {name: [] for name in roles}
    for result in sorted(measured, key=rank):
        ranked[result.variant].append(result)
    return ranked
