"""Lines over one parameter."""

import math
import textwrap
from itertools import chain
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..derived import formatting
from ..derived.columns import describe
from . import axes as chart
from .readings import Row, is_number
from .selection import Selection, distinct
from .style import COLOURS, GREYS, INK, MARKERS, Canvas, canvas

_MOST_LINES = 30
_LEAST_PANEL_INCHES = 1.1  # on paper, where the axis's label is about that long
_FARTHEST_LIMIT = 4  # times the best rate; a higher one would flatten the lines
_MOST_MARKERS = 40  # on a line; a denser one has no whiskers either


def lines(selection: Selection, source: str) -> str:
    panels = chart.panels_of(selection)
    names = list(selection.groups(selection.rows, selection.series))
    x = selection.x[0]
    with canvas(len(panels), 3.0 if len(panels) < 4 else 2.5, 3) as page:
        places = _x_axes(page, selection, distinct(chain(*panels.values()), x))
        drawn: list[float] = []
        for index, (axes, title) in enumerate(zip(page.panels, panels, strict=True)):
            rows = [row for row in panels[title] if row[x] is not None]
            series = selection.groups(sorted(rows, key=lambda r: places[r[x]]), selection.series)
            for name in filter(series.__contains__, names[:_MOST_LINES]):
                for offset, y in enumerate(selection.y):
                    style = _style(selection, series[name][0], name, names, offset)
                    label = name if len(selection.y) == 1 else f"{name} {describe(y).label}"
                    drawn += _line(page, axes, selection, series[name], y, places, style, label)
            drawn += _reference(axes, selection, rows, places)
            if len(names) > _MOST_LINES:
                title += f" ({len(names) - _MOST_LINES:,} more lines not drawn)"
            chart.set_title(axes, title, page.letters - 12)
            if page.is_lowest(index):
                axes.set_xlabel(selection.heading(x))
            if index % page.columns == 0:
                axes.set_ylabel(textwrap.fill(chart.value_label(selection), 30))
            axes.grid()
        order = {name: i for i, name in enumerate(names)}
        page.legend = dict(sorted(page.legend.items(), key=lambda e: order.get(e[0], len(order))))
        _y_axes(page, drawn, selection.figure.log)
        page.close_up(_LEAST_PANEL_INCHES * len(panels))
        return page.svg(source)


def _line(
    page: Canvas,
    axes: Axes,
    selection: Selection,
    rows: list[Row],
    y: str,
    places: dict[Any, float],
    style: dict[str, Any],
    label: str,
) -> list[float]:
    """Draws it, and gives its values."""
    readings = [(places[row[selection.x[0]]], selection.read(row, y)) for row in rows]
    points = [(x, each) for x, each in readings if is_number(each.value)]
    values = [each.value for _, each in points]
    if len(points) > _MOST_MARKERS:
        style = style | {"marker": ""}
    else:
        ends = [[(x, end) for end in each.interval] for x, each in points if each.interval]
        axes.add_collection(LineCollection(ends, colors=style["color"], lw=0.8), autolim=False)
    (line,) = axes.plot([x for x, _ in points], values, lw=1.3, ms=3.5, **style)
    if label:
        page.legend[label.strip()] = line
    return values


def _reference(
    axes: Axes, selection: Selection, rows: list[Row], places: dict[Any, float]
) -> list[float]:
    """The steps' highest limit for a rate, or parity for a ratio."""
    if selection.figure.relative_to or selection.y == ["speedup"]:
        axes.axhline(1, color=INK, lw=0.8, zorder=1.9)
        return [1]
    limits: dict[float, float] = {}
    steps = [row for row in rows if row["role"] != "baseline"] or rows
    for row in steps if chart.shows_limit(selection) else []:
        if row["limit"]:
            place = places[row[selection.x[0]]]
            limits[place] = max(row["limit"], limits.get(place, 0))
    fastest = max((row["rate"] or 0 for row in rows), default=0) if limits else 0
    if not selection.figure.log and min(limits.values(), default=0) > _FARTHEST_LIMIT * fastest:
        return []
    if limits:
        axes.plot(*zip(*sorted(limits.items()), strict=True), ":", color=INK, lw=1.2, label="limit")
    return list(limits.values())


def _style(
    selection: Selection, row: Row, name: str, names: list[str], offset: int
) -> dict[str, Any]:
    """A variant looks the same in every figure; baselines are grey and dashed."""
    is_variant = name in selection.variants
    index = (selection.variants if is_variant else names).index(name) + offset
    if is_variant and row["role"] == "baseline":
        return {"color": GREYS[index % len(GREYS)], "marker": MARKERS[index % 10], "ls": "--"}
    return {"color": COLOURS[index % 10], "marker": MARKERS[(index + index // 10) % 10]}


def _x_axes(page: Canvas, selection: Selection, values: list[Any]) -> dict[Any, float]:
    """Each value's place, from 0 to 1. Numbers that span a factor of 8 are placed by logarithm."""
    along: list[float] = list(range(len(values)))
    if values and all(map(is_number, values)):
        values = along = sorted(values)
        if values[0] > 0 and values[-1] >= 8 * values[0]:
            along = [math.log(value) for value in values]
    if not values:
        return {}
    span = along[-1] - along[0]
    places = [(each - along[0]) / span if span else 0.5 for each in along]
    labels = [formatting.setting(selection.x[0], value, selection.parameters) for value in values]
    kept = chart.spaced(places, labels, int(0.9 * (page.letters - 12)))
    for axes in page.panels:
        chart.set_ticks(axes.xaxis, [places[i] for i in kept], [labels[i] for i in kept])
        axes.set_xlim(-0.05, 1.05)
    return dict(zip(values, places, strict=True))


def _y_axes(page: Canvas, values: list[float], log: bool) -> None:
    positive = [value for value in values if value > 0]
    if log := log and bool(positive):
        margin = max(1.1, (max(positive) / min(positive)) ** 0.05)
        low, high = min(positive) / margin, max(positive) * margin
    else:
        low, high = 1.06 * min([0, *values]), 1.06 * max([0, *values]) or 1
    for axes in page.panels:
        if log:
            axes.set_yscale("log")
        chart.set_ticks(axes.yaxis, chart.value_ticks(low, high, 7, log))
        axes.set_ylim(low, high)
