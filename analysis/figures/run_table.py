"""A run with its tidy table: what a page is made from."""

from dataclasses import dataclass, field

import pandas as pd

from ..derived.displayed_run import DisplayedRun
from ..model.page_spec import Figure
from . import RenderedFigure, draw


@dataclass(eq=False)
class RunTable:
    """One machine's run of one study. Rows of two machines never meet in a figure."""

    view: DisplayedRun
    rows: pd.DataFrame
    page: str = ""
    # Its own rows and those of the other studies on the same machine.
    neighbourhood: pd.DataFrame = field(default_factory=pd.DataFrame)

    def draw(self, figure: Figure) -> RenderedFigure | None:
        rows = self.neighbourhood if "study" in figure.filter else self.rows
        return draw(figure, self.view, rows)
