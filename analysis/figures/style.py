"""The one style of all charts, on a screen and in a paper's column."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

# Okabe and Ito's palette for colour-blind readers, then three of Paul Tol's.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288"]
COLOURS += ["#999933", "#882255", "#44aa99"]
GREYS = ["#aaaaaa", "#6f6f6f", "#222222", "#8c8c8c"]
MARKERS = "osD^vP<>X*"
INK = "#222222"
WIDTH_INCHES = 10.5
# Of a panel's height on a screen, what its title and axis take.
FRAME_INCHES = 0.6

_SCREEN_POINTS, _PAPER_POINTS = 9, 7
_PAPER_HEIGHT = 0.75  # of the screen's, about as the type shrinks
_NARROWEST_PANEL_INCHES = 3
_TALLEST_PANELS_INCHES = 7.8  # leaves a page room for the legend, the source and a caption
_LETTER_EMS = 0.6  # a little over the mean of DejaVu Sans
_NO_METADATA = {"svg": ("Creator", "Date", "Format", "Type"), "pdf": ("Creator", "Producer")}

_RC: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.titlesize": "medium",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # saves a search for a free place at every draw
    "axes.titlepad": 4,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "svg.fonttype": "none",
    "svg.hashsalt": "kernel-ladder",  # the same run renders to the same bytes
    "text.parse_math": False,  # a dollar sign in a label is a dollar sign
}


@dataclass(frozen=True)
class Print:
    pdf: bytes
    height_inches: float


@dataclass(frozen=True)
class Paper:
    width_inches: float
    prints: dict[str, Print] = field(default_factory=dict)  # by the SVG of the same chart


_PAPER: ContextVar[Paper | None] = ContextVar("paper", default=None)


@contextmanager
def on_paper(width_inches: float) -> Iterator[Paper]:
    """Every chart drawn inside is laid out for a column of that width, and kept as a PDF too."""
    paper = Paper(width_inches)
    token = _PAPER.set(paper)
    try:
        yield paper
    finally:
        _PAPER.reset(token)


@dataclass
class Canvas:
    figure: Figure
    panels: list[Axes]
    columns: int
    # Entries besides the panels' labels, among which matplotlib ignores any that starts with "_".
    legend: dict[str, Artist] = field(default_factory=dict)

    @property
    def letters(self) -> int:
        """About how many fit across one panel, with its labels."""
        points = self.figure.get_figwidth() * 72 / self.columns
        return int(points / (matplotlib.rcParams["font.size"] * _LETTER_EMS))

    def is_lowest(self, index: int) -> bool:
        return index + self.columns >= len(self.panels)

    def close_up(self, least_inches: float) -> None:
        """Fits a stack on a paper's page, if that height allows. Its panels share the x axis."""
        height = self.figure.get_figheight()
        if _PAPER.get() and self.columns == 1 and height > _TALLEST_PANELS_INCHES:
            self.figure.set_figheight(min(height, max(least_inches, _TALLEST_PANELS_INCHES)))
            for axes in self.panels[:-1]:
                axes.tick_params(axis="x", length=0, labelbottom=False)

    def svg(self, source: str) -> str:
        """With one legend for all panels, and the run's label, which goes where the file goes."""
        self._add_legend()
        across = int(1.2 * self.letters * self.columns)
        footer = [line for each in source.splitlines() for line in textwrap.wrap(each, across)]
        self.figure.supxlabel("\n".join(footer), x=0.995, ha="right", size="small", color=GREYS[1])
        self._grow(len(footer))
        # Left to savefig, the layout would draw everything once more.
        ConstrainedLayoutEngine().execute(self.figure)
        self.figure.set_layout_engine(None)
        # The solver's last digits vary from run to run, and an SVG's ids are hashes of them.
        # The first rounding keeps them from deciding a tie in the second.
        for axes in self.figure.axes:
            bounds = axes.get_position(original=True).bounds
            left, bottom, width, height = (round(round(each, 10), 5) for each in bounds)
            axes.set_position((left, bottom, width, height))
        svg = self._saved("svg").decode()
        if paper := _PAPER.get():
            paper.prints[svg] = Print(self._saved("pdf"), self.figure.get_figheight())
        return svg

    def _saved(self, kind: str) -> bytes:
        undated = {"CreationDate": None} if kind == "pdf" else {}
        file = io.BytesIO()
        self.figure.savefig(file, format=kind, metadata=dict.fromkeys(_NO_METADATA[kind]) | undated)
        return file.getvalue()

    def _add_legend(self) -> None:
        entries = dict(self.legend)
        for panel in self.panels:
            handles, labels = panel.get_legend_handles_labels()
            entries.update(zip(labels, handles, strict=True))
        if not entries:
            return
        across = self.letters * self.columns
        labels = [shortened(label, across - 8) for label in entries]
        columns = min(len(labels), max(1, across // (max(map(len, labels)) + 6)))
        legend = self.figure.legend(
            list(entries.values()), ["-"] * len(labels), loc="outside upper center", ncols=columns
        )
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)
        self._grow(1.5 * -(-len(labels) // columns))

    def _grow(self, lines: float) -> None:
        inches = lines * matplotlib.rcParams["font.size"] / 72
        self.figure.set_figheight(self.figure.get_figheight() + inches)


def value_points() -> float:
    """The size of numbers that stand on the marks."""
    return float(matplotlib.rcParams["font.size"]) - 0.5


def shortened(text: str, letters: int) -> str:
    """Names differ at their ends, so the middle goes."""
    half = max(3, (letters - 1) // 2)
    return text if len(text) <= max(letters, 2 * half + 1) else f"{text[:half]}…{text[-half:]}"


@contextmanager
def canvas(
    count: int, panel_inches: float | Sequence[float], most_columns: int
) -> Iterator[Canvas]:
    """The height is of every panel, or of each. A row is as tall as its tallest."""
    paper = _PAPER.get()
    width = paper.width_inches if paper else WIDTH_INCHES
    most_columns = max(1, min(most_columns, int(width // _NARROWEST_PANEL_INCHES)))
    columns = 2 if count == 4 and most_columns == 3 else min(count, most_columns)
    each = panel_inches if isinstance(panel_inches, Sequence) else [panel_inches] * count
    rows = [max(each[first : first + columns]) for first in range(0, count, columns)]
    height = (sum(rows) + 0.4) * (_PAPER_HEIGHT if paper else 1)
    points = _PAPER_POINTS if paper else _SCREEN_POINTS
    # "default" keeps the user's matplotlibrc out.
    style = matplotlib.style.context(["default", _RC, {"font.size": points}])
    with style, warnings.catch_warnings():
        if not paper:  # a browser has its own fonts
            warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure((width, height), layout="constrained")
        ratios = [max(0.2, inches - FRAME_INCHES) for inches in rows]
        cells = figure.add_gridspec(len(rows), columns, height_ratios=ratios)
        yield Canvas(figure, [figure.add_subplot(cells[index]) for index in range(count)], columns)
