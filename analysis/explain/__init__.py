"""What each step changed, whether that is real, and what holds it back."""

from dataclasses import dataclass

import pandas as pd

from ..derived.displayed_run import DisplayedRun
from ..figures import RenderedFigure
from ..figures.grid import Grid
from .cases import ranked_results
from .roofline import rooflines
from .roofline_chart import draw_rooflines
from .sources import Listing, listings
from .step_summaries import StepSummaries, StepSummary
from .summary import summary


@dataclass(frozen=True)
class Explanation:
    summary: Grid | None  # a line for each step that was measured
    roofline: RenderedFigure | None
    cards: list[StepSummary]
    builds_left_out: int
    files: dict[str, Listing]


def explain(view: DisplayedRun, rows: pd.DataFrame) -> Explanation:
    ranked = ranked_results(view)
    cards = StepSummaries(view, rows, ranked).all()
    roofline = draw_rooflines(rooflines(view, ranked), view)
    left_out = len(view.run.variants) - len(cards)
    return Explanation(summary(cards), roofline, cards, left_out, listings(view.run))
