"""Places a chart's panels in a grid of cells, each of which holds all of its panel's text.

A page shows the cells one by one, so that they stand side by side on a wide screen and one above
the other on a phone. matplotlib's own layout would take longer than all the drawing.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from .colours import FAINT
from .type_metrics import height, width, wrapped

Box = tuple[float, float, float, float]  # left, top, width and height, in points from the top left

X_TICK, Y_TICK = "_x tick", "_y tick"  # the labels of those texts
MARGIN = 4
_TICK_ROOM = 5  # between an axis and its labels
_BOLD = 1.14  # the width of bold type over that of regular


@dataclass(frozen=True)
class _Frame:
    """The room that a panel's text takes around it."""

    title: float
    top: float
    tick_labels: float
    bottom: float


class Cells:
    """Measures the panels as they are now, and wraps their text to fit a cell."""

    def __init__(self, panels: list[Axes], cell_width: float, right: float) -> None:
        self._panels, self._width = panels, cell_width
        self._size = size = float(matplotlib.rcParams["font.size"])
        names = [name for axes in panels for name in _labels(axes, Y_TICK)]
        ticks = [name for axes in panels for name in _labels(axes, X_TICK)]
        overhang = max((width(name, size) for name in ticks), default=0) / 2
        widest = max((width(name, size) for name in names), default=0)
        self._left = MARGIN + max(widest + _TICK_ROOM, overhang)
        self._right = MARGIN + max(right, overhang)
        self._frames = [self._frame(axes) for axes in panels]

    def _frame(self, axes: Axes) -> _Frame:
        room, size = self._width - 2 * MARGIN, self._size
        axes.title.set_text(wrapped(axes.get_title(), room, size * _BOLD, 3))
        for axis in (axes.xaxis, axes.yaxis):
            axis.label.set_text(wrapped(axis.label.get_text(), room, size, 3))
        title = height(axes.get_title(), size)
        above = height(axes.get_ylabel(), size)
        extent = width if any(each.get_rotation() for each in tick_texts(axes, X_TICK)) else height
        below = _TICK_ROOM + max((extent(name, size) for name in _labels(axes, X_TICK)), default=0)
        bottom = below + height(axes.get_xlabel(), size) + 2 * MARGIN
        if not _labels(axes, X_TICK) and not axes.get_xlabel():
            bottom = 0
        return _Frame(title, MARGIN + title + (above + 0.6 * size if above else 2), below, bottom)

    @property
    def text_height(self) -> float:
        """Of all panels, were they one above the other."""
        return sum(frame.top + frame.bottom for frame in self._frames)

    def boxes(self, plot_heights: Sequence[float], columns: int, top: float) -> list[Box]:
        found: list[Box] = []
        for index, (frame, plot) in enumerate(zip(self._frames, plot_heights, strict=True)):
            if found and index % columns == 0:
                top += max(box[3] for box in found[-columns:])
            left = index % columns * self._width
            found.append((left, top, self._width, round(frame.top + plot + frame.bottom, 2)))
        return found

    def place(self, figure: Figure, boxes: list[Box]) -> None:
        across, down = (72 * inches for inches in figure.get_size_inches())
        for axes, frame, (left, top, wide, tall) in zip(
            self._panels, self._frames, boxes, strict=True
        ):
            plot_width = max(1, wide - self._left - self._right)
            floor = top + tall - frame.bottom
            plot_height = floor - top - frame.top
            axes.set_position(
                (
                    (left + self._left) / across,
                    1 - floor / down,
                    plot_width / across,
                    plot_height / down,
                )
            )
            half = width(axes.get_xlabel(), self._size) / 2
            middle = min(left + self._left + plot_width / 2, left + wide - MARGIN - half)
            edge = (left + MARGIN) / across
            axes.title.set(
                position=(edge, 1 - (top + MARGIN) / down),
                transform=figure.transFigure,
                ha="left",
                va="top",
            )
            # The value axis is named above it, where its words read level and take no width.
            axes.yaxis.set_label_coords(
                edge, 1 - (top + MARGIN + frame.title) / down, figure.transFigure
            )
            axes.yaxis.label.set(rotation=0, ha="left", va="top", color=FAINT)
            axes.xaxis.set_label_coords(
                middle / across, 1 - (floor + frame.tick_labels + 2) / down, figure.transFigure
            )
            axes.xaxis.label.set_color(FAINT)


def tick_texts(axes: Axes, kind: str) -> list[Text]:
    """Those of `set_ticks` that show."""
    return [text for text in axes.texts if text.get_label() == kind and text.get_visible()]


def _labels(axes: Axes, kind: str) -> list[str]:
    return [text.get_text() for text in tick_texts(axes, kind)]
