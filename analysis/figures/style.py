"""The one style of all charts, on a screen and in a paper's column."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from .colours import COLOURS as COLOURS
from .colours import FAINT
from .colours import GREYS as GREYS
from .colours import INK as INK
from .layout import MARGIN, X_TICK, Box, Cells, tick_texts
from .type_metrics import FONT, LINE_EMS, height, width, wrapped

MARKERS = "osD^vP<>X*"
# Of a panel on a screen: its type is still legible where it fills the width of a phone.
PANEL_POINTS = 330
WIDTH_INCHES = 2 * PANEL_POINTS / 72
# Of a panel's height on a screen, about what its title and axis take.
FRAME_INCHES = 0.6

_SCREEN_POINTS, _PAPER_POINTS = 9, 7
_PAPER_HEIGHT = 0.75  # of the screen's, about as the type shrinks
_NARROWEST_PANEL_INCHES = 3
_TALLEST_INCHES = 8.5  # leaves a page room for a caption
_TALLEST_PANELS_INCHES = 7.3  # and for the legend and the source
_LETTER_EMS = 0.6  # a little over the mean of DejaVu Sans
_HANDLE_EMS, _LEGEND_GAP_EMS = 1.8, 0.6
_NO_METADATA = {"svg": ("Creator", "Date", "Format", "Type"), "pdf": ("Creator", "Producer")}

_RC: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": [FONT, "Verdana"],
    "text.color": INK,
    "text.hinting": "no_hinting",
    "axes.edgecolor": FAINT,
    "axes.facecolor": "none",
    "axes.linewidth": 0.6,
    "axes.titlesize": "medium",
    "axes.titleweight": "bold",
    "axes.titley": 1.0,  # saves a search for a free place at every draw
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "legend.columnspacing": _LEGEND_GAP_EMS,
    "legend.handlelength": _HANDLE_EMS,
    "legend.handletextpad": _LEGEND_GAP_EMS,
    "legend.labelspacing": 0.3,
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "svg.fonttype": "none",
    "svg.hashsalt": "kernel-ladder",  # the same run renders to the same bytes
    "text.parse_math": False,  # a dollar sign in a label is a dollar sign
}


@dataclass(frozen=True)
class LegendEntry:
    label: str
    colour: str
    marker: str = ""  # matplotlib's letter
    line: str = ""  # its style, as in "--"; empty for an area


class Picture(str):
    """A chart's SVG, which also says where its panels are and what its legend holds."""

    cells: Sequence[Box] = ()
    legend: Sequence[LegendEntry] = ()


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
    plot_heights: list[float] = field(default_factory=list)  # in points, without the text
    right: float = 0  # points kept free beside each panel, for labels
    least_share: float = 1  # of the plots' heights, should the chart be too tall for a page

    @property
    def cell_width(self) -> float:
        return self.figure.get_figwidth() * 72 / self.columns

    @property
    def letters(self) -> int:
        """About how many fit across one panel, with its labels."""
        return int(self.cell_width / (text_points() * _LETTER_EMS))

    def is_lowest(self, index: int) -> bool:
        """Whether the panel names its x axis. On a screen, any panel may end a column."""
        return not _PAPER.get() or index + self.columns >= len(self.panels)

    def close_up(self, least_inches: float) -> None:
        """Fits a stack on a paper's page, if its panels need no more. They share the x axis."""
        plots = sum(self.plot_heights)
        inches = plots / 72 + FRAME_INCHES * _PAPER_HEIGHT * len(self.panels)
        if _PAPER.get() and self.columns == 1 and inches > _TALLEST_PANELS_INCHES:
            self.least_share = min(1, 72 * least_inches / plots)
            for axes in self.panels[:-1]:
                for text in tick_texts(axes, X_TICK):
                    text.set_visible(False)
            for axes in self.panels[1:]:
                axes.set_ylabel("")

    def svg(self, source: str) -> str:
        """With one legend for all panels, and the run's label, which goes where the file goes."""
        entries = dict(self.legend)
        for panel in self.panels:
            handles, labels = panel.get_legend_handles_labels()
            entries.update(zip(labels, handles, strict=True))
        cells = self._lay_out(entries, source)
        picture = Picture(self._saved("svg").decode())
        picture.cells = cells
        picture.legend = [_described(label, artist) for label, artist in entries.items()]
        if paper := _PAPER.get():
            paper.prints[picture] = Print(self._saved("pdf"), self.figure.get_figheight())
        return picture

    def _lay_out(self, legend: dict[str, Artist], source: str) -> list[Box]:
        across, size = self.cell_width * self.columns, text_points()
        room, beside = across - 2 * MARGIN, (_HANDLE_EMS + 2 * _LEGEND_GAP_EMS) * size
        labels = [wrapped(label, room - beside, size, 1) for label in legend]
        widest = max((width(label, size) for label in labels), default=0) + beside
        columns = max(1, min(len(labels), int(room / widest)))
        above = -(-len(labels) // columns) * (LINE_EMS + 0.2) * size + MARGIN * bool(labels)
        footer = wrapped(source, room, 0.85 * size)

        cells, plots = Cells(self.panels, self.cell_width, self.right), self.plot_heights
        left = 72 * _TALLEST_INCHES - above - cells.text_height - height(footer, size)
        plots = [each * min(1, max(self.least_share, left / sum(plots))) for each in plots]
        boxes = cells.boxes(plots, self.columns, round(above, 2))
        down = max(top + tall for _, top, _, tall in boxes) + height(footer, 0.85 * size) + MARGIN
        self.figure.set_figheight(down / 72)
        cells.place(self.figure, boxes)
        edge = MARGIN / across
        self.figure.text(edge, MARGIN / down, footer, va="bottom", size=0.85 * size, color=FAINT)
        if labels:
            drawn = self.figure.legend(
                list(legend.values()),
                ["-"] * len(labels),
                loc="upper left",
                bbox_to_anchor=(edge, 1 - MARGIN / down),
                ncols=columns,
            )
            for text, label in zip(drawn.get_texts(), labels, strict=True):
                text.set_text(label)
        return boxes

    def _saved(self, kind: str) -> bytes:
        undated = {"CreationDate": None} if kind == "pdf" else {}
        file = io.BytesIO()
        self.figure.savefig(file, format=kind, metadata=dict.fromkeys(_NO_METADATA[kind]) | undated)
        return file.getvalue()


def _described(label: str, artist: Artist) -> LegendEntry:
    if isinstance(artist, Patch):
        return LegendEntry(label, to_hex(artist.get_facecolor()))
    assert isinstance(artist, Line2D)
    marker = str(artist.get_marker()).replace("None", "")
    return LegendEntry(label, to_hex(artist.get_color()), marker, str(artist.get_linestyle()))


def text_points() -> float:
    return float(matplotlib.rcParams["font.size"])


def cell_points() -> tuple[float, float]:
    """Before a chart is begun: the least width of a panel with its text, and the type's size."""
    if paper := _PAPER.get():
        return 72 * paper.width_inches / _most_columns(paper), _PAPER_POINTS
    return PANEL_POINTS, _SCREEN_POINTS


def _most_columns(paper: Paper) -> int:
    return max(1, min(2, int(paper.width_inches // _NARROWEST_PANEL_INCHES)))


def value_points() -> float:
    """The size of numbers that stand on the marks."""
    return text_points() - 0.5


def shortened(text: str, letters: int) -> str:
    """Names differ at their ends, so the middle goes."""
    half = max(3, (letters - 1) // 2)
    return text if len(text) <= max(letters, 2 * half + 1) else f"{text[:half]}…{text[-half:]}"


@contextmanager
def canvas(
    count: int, panel_inches: float | Sequence[float], most_columns: int
) -> Iterator[Canvas]:
    """The height is of every panel, or of each."""
    paper = _PAPER.get()
    columns = min(count, most_columns, _most_columns(paper) if paper else 2)
    across = paper.width_inches if paper else columns * PANEL_POINTS / 72
    each = panel_inches if isinstance(panel_inches, Sequence) else [panel_inches] * count
    scale = 72 * (_PAPER_HEIGHT if paper else 1)
    plots = [scale * max(0.2, inches - FRAME_INCHES) for inches in each]
    points = _PAPER_POINTS if paper else _SCREEN_POINTS
    # "default" keeps the user's matplotlibrc out.
    style = matplotlib.style.context(["default", _RC, {"font.size": points}])
    with style, warnings.catch_warnings():
        if not paper:  # a browser has its own fonts
            warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure((across, 1))
        panels = [figure.add_axes((0, 0, 1, 1), gid=f"panel-{i}") for i in range(count)]
        yield Canvas(figure, panels, columns, plot_heights=plots)
