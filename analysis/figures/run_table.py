"""A run with its tidy table: what a page is made from."""

from dataclasses import dataclass, field

import pandas as pd

from ..derived.displayed_run import View
from ..model.page_spec import Figure
from . import Drawn, draw


@dataclass(eq=False)
class Source:
    """One machine's run of one study. Rows of two machines never meet in a figure."""

    view: View
    rows: pd.DataFrame
    page: str = ""
    # Its own rows and those of the other studies on the same machine.
    neighbourhood: pd.DataFrame = field(default_factory=pd.DataFrame)

    def draw(self, figure: Figure) -> Drawn | None:
        rows = self.neighbourhood if "study" in figure.filter else self.rows
        return draw(figure, self.view, rows)
