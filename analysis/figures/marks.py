"""Texts and straight lines at the least cost: a report draws thousands of each."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text


class _UnclippedText(Text):
    def set_clip_path(self, *_: Any, **__: Any) -> None:
        """Working out a clip that is never used takes as long as making the text."""


def write(axes: Axes, x: float, y: float, text: str, **style: Any) -> Text:
    written = _UnclippedText(x, y, text, clip_on=False, **style)
    axes.add_artist(written)
    return written


def strokes(axes: Axes, lines: Iterable[Sequence[tuple[float, float]]], **style: Any) -> None:
    """As one path with gaps, where a collection would write each line by itself."""
    if points := [point for line in lines for point in [*line, (math.nan, math.nan)]]:
        x, y = zip(*points, strict=True)
        axes.add_artist(Line2D(x, y, solid_capstyle="butt", **style))
