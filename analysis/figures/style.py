"""The one style of all charts, and their way to SVG."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's palette for colour-blind readers, then three of Paul Tol's.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288"]
COLOURS += ["#999933", "#882255", "#44aa99"]
GREYS = ["#aaaaaa", "#6f6f6f", "#222222", "#8c8c8c"]
MARKERS = "osD^vP<>X*"
INK = "#222222"
WIDTH_INCHES = 10.5

_RC: dict[Any, Any] = {
    "font.size": 9,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "kernel-ladder",  # the same run renders to the same bytes
    "text.parse_math": False,  # a dollar sign in a label is a dollar sign
}


@dataclass
class Canvas:
    figure: Figure
    panels: list[Axes]
    columns: int

    def svg(self, source: str) -> str:
        """With one legend for all panels, and the run's label, which goes where the file goes."""
        entries: dict[str, Artist] = {}
        for panel in self.panels:
            handles, labels = panel.get_legend_handles_labels()
            entries.update(zip(labels, handles, strict=True))
        if entries:
            columns = min(len(entries), max(1, 135 // (max(map(len, entries)) + 8)))
            self.figure.legend(
                list(entries.values()), list(entries), loc="outside upper center", ncols=columns
            )
        self.figure.supxlabel(source, x=0.995, ha="right", fontsize=7, color=GREYS[1])
        text = io.StringIO()
        self.figure.savefig(text, format="svg", metadata=dict.fromkeys(_METADATA))
        return text.getvalue()


_METADATA = ("Creator", "Date", "Format", "Type")


@contextmanager
def canvas(
    count: int, panel_inches: float, most_columns: int, share_x: bool = False, share_y: bool = False
) -> Iterator[Canvas]:
    columns = 2 if count == 4 and most_columns == 3 else min(count, most_columns)
    rows = -(-count // columns)
    with matplotlib.rc_context(_RC):
        figure = Figure((WIDTH_INCHES, rows * panel_inches + 0.7), layout="constrained")
        panels = [figure.add_subplot(rows, columns, 1)]
        for index in range(1, count):
            first = panels[0]
            panels.append(
                figure.add_subplot(
                    rows,
                    columns,
                    index + 1,
                    sharex=first if share_x else None,
                    sharey=first if share_y else None,
                )
            )
        yield Canvas(figure, panels, columns)
