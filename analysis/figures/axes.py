"""What the kinds of chart share: panels, labels, and ticks that leave each other room."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, NullLocator
from matplotlib.transforms import ScaledTranslation

from .colours import RULE
from .layout import X_TICK, Y_TICK
from .marks import strokes, write
from .readings import Row
from .selection import Selection
from .style import Canvas, shortened, text_points
from .type_metrics import width

MOST_PANELS = 12
FLAG = "†"
_TICK_GAP_INCHES = 0.05


def panels_of(selection: Selection, by: Sequence[str] | None = None) -> dict[str, list[Row]]:
    panels = selection.groups(selection.rows, selection.panels if by is None else by)
    shown = dict(list(panels.items())[:MOST_PANELS])
    if len(panels) > MOST_PANELS:
        title, rows = shown.popitem()
        shown[f"{title} ({len(panels) - MOST_PANELS:,} more not drawn)"] = rows
    return shown


def value_label(selection: Selection) -> str:
    if len(selection.y) == 1:
        return selection.heading(selection.y[0])
    units = " or ".join(dict.fromkeys(filter(None, map(selection.unit, selection.y))))
    if all(name.startswith("stall_") for name in selection.y) and not selection.figure.relative_to:
        return f"Time between instructions ({units})"
    return units


def shows_limit(selection: Selection) -> bool:
    return selection.y == ["rate"] and not selection.figure.relative_to


def set_title(axes: Axes, title: str, letters: int) -> None:
    """The layout breaks it into at most three lines. Far more letters than those hold are cut."""
    axes.title.set_text(shortened(title, 10 * max(12, letters)))


def room_beside(page: Canvas, labels: Sequence[str]) -> int:
    """The letters that fit across a panel to the right of these labels."""
    taken = max((width(label, text_points()) for label in labels), default=0)
    return max(12, int(page.letters * (1 - taken / page.cell_width)) - 5)


def value_ticks(low: float, high: float, most: int, log: bool) -> list[float]:
    if not log:
        ticks = MaxNLocator(max(1, most - 1), steps=[1, 2, 2.5, 5, 10]).tick_values(low, high)
        return [float(tick) for tick in ticks if low <= tick <= high]
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for leads in ([1], [1, 2, 5]):
        ticks = [lead * 10.0**power for power in powers for lead in leads]
        if len(inside := [tick for tick in ticks if low <= tick <= high]) > 2:
            return inside[:: -(-len(inside) // most)]
    return value_ticks(low, high, most, log=False)


def plain(value: float) -> str:
    return f"{value:,.10g}"


def set_ticks(
    axis: Axis,
    ticks: Sequence[float],
    labels: Sequence[str] | None = None,
    grid: bool = False,
    upright: bool = False,
) -> None:
    """As plain texts and lines: matplotlib's own ticks take a third of a chart's time."""
    axes, is_x = axis.axes, axis is axis.axes.xaxis
    axis.set_major_locator(NullLocator())
    axis.set_minor_locator(NullLocator())
    along = axes.get_xaxis_transform() if is_x else axes.get_yaxis_transform()
    x, y = (0, -_TICK_GAP_INCHES) if is_x else (-_TICK_GAP_INCHES, 0)
    beside = along + ScaledTranslation(x, y, axes.figure.dpi_scale_trans)
    style: dict[str, Any] = {"ha": "right", "va": "center_baseline", "label": Y_TICK}
    if is_x:
        style = {"ha": "center", "va": "top", "label": X_TICK, "rotation": 90 if upright else 0}
    lines = [[(at, 0), (at, 1)] if is_x else [(0, at), (1, at)] for at in ticks]
    for (start, _), label in zip(
        lines, map(plain, ticks) if labels is None else labels, strict=True
    ):
        text = write(axes, start[0], start[1], label, transform=beside, **style)
        if "\n" in label and not is_x:
            text.set_verticalalignment("center")
    if grid:
        strokes(axes, lines, color=RULE, lw=0.6, transform=along, zorder=0.5)


def ticks_that_fit(low: float, high: float, letters: int, log: bool) -> list[float]:
    """For a horizontal axis of that many letters."""
    longest = max(map(len, map(plain, value_ticks(low, high, 6, log))), default=1)
    return value_ticks(low, high, max(2, min(7, letters // (longest + 2))), log)


def spaced(places: Sequence[float], labels: Sequence[str], letters: int) -> list[int]:
    """Which of the labels, at places from 0 to 1, to keep. Preferably one at each end."""
    gap = (max(map(len, labels)) + 1.5) / letters
    steps = range(max(1, int(gap * (len(places) - 1))), len(places) + 1)

    def fits(kept: range) -> bool:
        return all(places[a] - places[b] >= gap for a, b in pairwise(kept))

    least = next(step for step in steps if fits(range(len(places) - 1, -1, -step))) if steps else 1
    step = next((n for n in range(least, least + 2) if (len(places) - 1) % n == 0), least)
    kept = range(len(places) - 1, -1, -step)
    return sorted(kept if fits(kept) else range(len(places) - 1, -1, -least))


def spread(heights: list[float], gap: float) -> list[float]:
    """Ascending heights between 0 and 1, moved as little as it takes to be `gap` apart."""
    clusters: list[list[float]] = []  # of heights less their share of the gaps

    def base(cluster: list[float]) -> float:
        return min(max(sum(cluster) / len(cluster), 0), 1 - gap * (len(heights) - 1))

    for index, height in enumerate(heights):
        clusters.append([height - index * gap])
        while len(clusters) > 1 and base(clusters[-2]) > base(clusters[-1]):
            clusters[-2:] = [clusters[-2] + clusters[-1]]
    bases = [base(cluster) for cluster in clusters for _ in cluster]
    return [each + index * gap for index, each in enumerate(bases)]
