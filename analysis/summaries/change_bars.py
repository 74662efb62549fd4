"""The chart that opens a comparison: the rows whose times changed most."""

import math
from dataclasses import dataclass

from ..derived.compare import Difference
from .compare_report import Comparison, StudyComparison

_MOST_CHANGES, _MOST_UNCHANGED = 16, 8
_LEAST_REACH = math.log(1.1)  # so that a difference of a thousandth looks like one


@dataclass(frozen=True)
class ChangeBar:
    """Places are percentages of a logarithmic scale, on which 50 is no change."""

    study: str
    variant: str
    where: str
    verdict: str
    same_code: bool  # though it changed
    text: str
    end: float
    ends: tuple[float, float]


def change_bars(comparison: Comparison) -> list[ChangeBar]:
    """The slowest first. If nothing changed, the largest differences show how little that is."""
    judged = [(study, row) for study in comparison.studies for row in study.rows if row.is_judged]
    judged.sort(key=lambda each: -abs(math.log1p(each[1].growth)))
    shown = [each for each in judged if each[1].is_change][:_MOST_CHANGES] or judged[
        :_MOST_UNCHANGED
    ]
    reach = 1.1 * max([_LEAST_REACH, *(abs(math.log1p(row.growth)) for _, row in shown)])
    shown.sort(key=lambda each: -each[1].growth)
    return [_bar(study, row, reach, len(comparison.studies) > 1) for study, row in shown]


def _bar(study: StudyComparison, row: Difference, reach: float, names_study: bool) -> ChangeBar:
    def place(speedup: float | None) -> float:
        return round(min(100, max(0, 50 - 50 * math.log(speedup or 1) / reach)), 2)

    assert row.speedup
    where = [study.words.case(row.case), study.after.outline.title if names_study else ""]
    return ChangeBar(
        study=row.study,
        variant=study.words.variant(row.variant),
        where=" · ".join(filter(None, where)),
        verdict=row.verdict,
        same_code=row.is_change and row.same_code,
        text=f"{row.growth:+.1%}",
        end=place(row.speedup.value),
        ends=(place(row.speedup.high), place(row.speedup.low)),
    )
