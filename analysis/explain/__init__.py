"""What each step changed, whether that is real, and what holds it back."""

from dataclasses import dataclass

import pandas as pd

from ..derived.displayed_run import View
from ..figures import Drawn
from ..figures.grid import Grid
from .cases import ranked_results
from .roofline import rooflines
from .roofline_chart import draw_rooflines
from .sources import Listing, listings
from .step_summaries import Card, Cards
from .summary import summary


@dataclass(frozen=True)
class Explanation:
    summary: Grid | None  # a line for each step that was measured
    roofline: Drawn | None
    cards: list[Card]
    builds_left_out: int
    files: dict[str, Listing]


def explain(view: View, rows: pd.DataFrame) -> Explanation:
    ranked = ranked_results(view)
    cards = Cards(view, rows, ranked).all()
    roofline = draw_rooflines(rooflines(view, ranked), view)
    left_out = len(view.run.variants) - len(cards)
    return Explanation(summary(cards), roofline, cards, left_out, listings(view.run))
