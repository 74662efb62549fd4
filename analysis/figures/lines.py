"""Lines over one parameter."""

import math
from collections import Counter
from itertools import chain
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..derived import formatting
from ..derived.columns import describe
from . import axes as chart
from .colours import COLOURS, INK
from .marks import strokes, write
from .readings import Row, is_number
from .selection import Selection, distinct
from .style import MARKERS, Canvas, canvas, shortened, value_points
from .type_metrics import LINE_EMS, width

_MOST_LINES = 30
_LEAST_PANEL_INCHES = 0.8  # on paper, where the ticks and the last values then stand apart
_FARTHEST_LIMIT = 4  # times the best rate; a higher one would flatten the lines
_DASHES = ["-", "--", ":", "-."]
_MOST_MARKERS = 40  # on a line; a denser one has no whiskers either
_STUB = 0.05  # of the x axis

_End = tuple[float, float, str]  # of a line: its place, value and colour


def lines(selection: Selection, source: str) -> str:
    panels = chart.panels_of(selection)
    styles = _styles(selection)
    names = list(styles)
    x = selection.x[0]
    with canvas(len(panels), 3.0 if len(panels) < 3 else 2.6, 2) as page:
        places = _x_axes(page, selection, distinct(chain(*panels.values()), x))
        drawn: list[float] = []
        ends: list[list[_End]] = [[] for _ in panels]
        for index, (axes, title) in enumerate(zip(page.panels, panels, strict=True)):
            rows = [row for row in panels[title] if row[x] is not None]
            series = selection.groups(sorted(rows, key=lambda r: places[r[x]]), selection.series)
            for name in filter(series.__contains__, names[:_MOST_LINES]):
                for offset, y in enumerate(selection.y):
                    style = _varied(styles[name], offset, is_alone=len(names) == 1)
                    label = name if len(selection.y) == 1 else f"{name} {describe(y).label}"
                    points = _line(page, axes, selection, series[name], y, places, style, label)
                    drawn += [value for _, value in points]
                    ends[index] += [(*point, style["color"]) for point in points[-1:]]
            drawn += _reference(axes, selection, rows, places)
            if len(names) > _MOST_LINES:
                title += f" ({len(names) - _MOST_LINES:,} more lines not drawn)"
            chart.set_title(axes, title, page.letters - 12)
            if page.is_lowest(index):
                axes.set_xlabel(selection.heading(x))
            axes.set_ylabel(chart.value_label(selection))
            axes.spines["left"].set_visible(False)
        order = {name: i for i, name in enumerate(names)}
        page.legend = dict(sorted(page.legend.items(), key=lambda e: order.get(e[0], len(order))))
        _y_axes(page, drawn, selection.figure.log)
        page.close_up(_LEAST_PANEL_INCHES * len(panels))
        for axes, own, points_high in zip(page.panels, ends, page.plot_heights, strict=True):
            _write_last_values(page, axes, own, points_high * page.least_share)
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
) -> list[tuple[float, float]]:
    """Draws it, and gives its points."""
    readings = [(places[row[selection.x[0]]], selection.read(row, y)) for row in rows]
    points = [(x, each) for x, each in readings if is_number(each.value)]
    values = [each.value for _, each in points]
    if len(points) > _MOST_MARKERS:
        style = style | {"marker": ""}
    else:
        ends = [[(x, end) for end in each.interval] for x, each in points if each.interval]
        strokes(axes, ends, color=style["color"], lw=0.8)
    (line,) = axes.plot([x for x, _ in points], values, lw=1.3, ms=3.5, mew=0, **style)
    if label:
        page.legend[label.strip()] = line
    return [(x, each.value) for x, each in points]


def _write_last_values(page: Canvas, axes: Axes, ends: list[_End], points_high: float) -> None:
    """Beside the lines that reach furthest, each at the end of a stub in its line's colour."""
    gap, (low, high) = LINE_EMS * value_points() / points_high, axes.get_ylim()
    x = max((each[0] for each in ends), default=0)
    shown = sorted(each[1:] for each in ends if each[0] == x and low <= each[1] <= high)
    if not shown or len(shown) * gap > 1:
        return
    is_log = axes.get_yscale() == "log"
    shares = [
        math.log(value / low, high / low) if is_log else (value - low) / (high - low)
        for value, _ in shown
    ]
    heights = chart.spread([(share - gap / 2) / (1 - gap) for share in shares], gap / (1 - gap))
    across, stubs = axes.get_xaxis_transform(), []
    for (value, _), share, height in zip(shown, shares, heights, strict=True):
        text, y = f"\N{NO-BREAK SPACE}{formatting.number(value)}", gap / 2 + height * (1 - gap)
        page.right = max(page.right, width(text, value_points()) + _STUB * page.cell_width)
        write(axes, x + _STUB, y, text, transform=across, va="center_baseline", size=value_points())
        stubs.append([(x, share), (x + 0.6 * _STUB, y), (x + _STUB, y)])
    colours = [colour for _, colour in shown]
    drawn = LineCollection(stubs, colors=colours, lw=0.6, transform=across, clip_on=False)
    axes.add_collection(drawn, autolim=False)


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
    # Where a step has no limit, the others' do not bound it.
    for row in steps if limits else []:
        if row["rate"] and not row["limit"] and row["runs_on"] != "cpu":
            limits.pop(places[row[selection.x[0]]], None)
    fastest = max((row["rate"] or 0 for row in rows), default=0) if limits else 0
    if not selection.figure.log and min(limits.values(), default=0) > _FARTHEST_LIMIT * fastest:
        return []
    if limits:
        axes.plot(*zip(*sorted(limits.items()), strict=True), ":", color=INK, lw=1.2, label="limit")
    return list(limits.values())


def _styles(selection: Selection) -> dict[str, dict[str, Any]]:
    """By series. A variant looks the same in every figure, and a baseline is dashed."""
    series = selection.groups(selection.rows, selection.series)
    stems = {name: distinct(rows, "stem") for name, rows in series.items()}
    by_variant = len(series) == 1 or bool({"variant", "stem"} & set(selection.series))
    styles: dict[str, dict[str, Any]] = {}
    lines_of: Counter[str] = Counter()
    for index, (name, rows) in enumerate(series.items()):
        stem = stems[name][0]
        if by_variant and len(stems[name]) == 1 and stem in selection.variants:
            dash = lines_of[stem] + (rows[0]["role"] == "baseline")
            marker = selection.variants.index(stem) + lines_of[stem] // len(_DASHES)
            colour = selection.colours.get(stem, COLOURS[0])
            lines_of[stem] += 1
        else:
            colour, dash, marker = COLOURS[index % len(COLOURS)], index // len(COLOURS), index
        styles[name] = {
            "color": colour,
            "marker": MARKERS[marker % len(MARKERS)],
            "ls": _DASHES[dash % len(_DASHES)],
        }
    return styles


def _varied(style: dict[str, Any], column: int, is_alone: bool) -> dict[str, Any]:
    """For each further y of a series."""
    if column and is_alone:
        index = COLOURS.index(style["color"]) + column if style["color"] in COLOURS else column
        return style | {"color": COLOURS[index % len(COLOURS)]}
    return style | {"ls": _DASHES[(_DASHES.index(style["ls"]) + column) % len(_DASHES)]}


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
    labels = [shortened(selection.value(selection.x[0], value), 20) for value in values]
    kept = chart.spaced(places, labels, int(0.9 * (page.letters - 15)))
    for axes in page.panels:
        chart.set_ticks(axes.xaxis, [places[i] for i in kept], [labels[i] for i in kept])
        axes.set_xlim(-0.03, 1.02)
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
        chart.set_ticks(axes.yaxis, chart.value_ticks(low, high, 6, log), grid=True)
        axes.set_ylim(low, high)
