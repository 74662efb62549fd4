"""Bars. They are horizontal, so that names need no rotating."""

import math
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..derived import formatting
from ..derived.statistics import NO_CHANGE, SPREAD_UNKNOWN
from . import axes as chart
from .bar_panels import Bar, Panel, bar_panels, parts_of
from .colours import COLOURS, GREYS, INK, text_on
from .marks import strokes, write
from .readings import Reading
from .selection import Selection
from .style import FRAME_INCHES, canvas, cell_points, value_points
from .type_metrics import wrapped

_BAR_INCHES, _TWO_LINE_INCHES = 0.2, 0.34
_LEAST_BAR_INCHES = 0.095  # on paper, where a line of type is 0.097
_LONGEST_BASELINE = 4  # times the longest step; a longer one runs off the axis
_NAME_SHARE = 0.46  # of a panel's width


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    log: bool

    def share(self, value: float) -> float:
        if self.log:
            return math.log(max(value, self.low) / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


def bars(selection: Selection, source: str) -> str:
    """Several y are stacked, or else stand in rows."""
    stacked = selection.figure.stacked
    panels = dict(bar_panels(selection))
    colours = _part_colours(selection, list(panels.values()))
    across, size = cell_points()
    names = {
        name: wrapped(name, _NAME_SHARE * across, size, 2)
        for panel in panels.values()
        for name in panel
    }
    heights, counts = [], []
    for panel in panels.values():
        thickness = 1 if stacked else len(parts_of(panel))
        least = _TWO_LINE_INCHES if any("\n" in names[name] for name in panel) else 0
        heights.append(len(panel) * max(least, _BAR_INCHES * thickness) + FRAME_INCHES)
        counts.append(len(panel) * max(2 if least else 1, thickness))
    with canvas(len(panels), heights, 2) as page:
        letters = chart.room_beside(page, list(names.values()))
        scale = _scale(selection, list(panels.values()), letters)
        ticks = chart.ticks_that_fit(scale.low, scale.high, letters, scale.log)
        for index, (axes, (title, panel)) in enumerate(
            zip(page.panels, panels.items(), strict=True)
        ):
            if scale.log:
                axes.set_xscale("log")
            if stacked:
                _stack(axes, panel, colours, scale, letters)
            else:
                _side_by_side(axes, selection, panel, colours, scale, letters)
            chart.set_ticks(axes.xaxis, ticks, grid=True)
            chart.set_ticks(axes.yaxis, range(len(panel)), [names[name] for name in panel])
            axes.set(xlim=(scale.low, scale.high), ylim=(len(panel) - 0.4, -0.6))
            axes.spines["bottom"].set_visible(False)
            chart.set_title(axes, title, letters)
            if page.is_lowest(index):
                axes.set_xlabel(chart.value_label(selection))
        drawn = [bar for panel in panels.values() for own in panel.values() for bar in own.values()]
        page.legend = {part: Patch(color=colour) for part, colour in colours.items() if part}
        if not stacked and any(_limit(selection, bar) for bar in drawn):
            page.legend["limit"] = Line2D([], [], color=INK, ls="", marker="|", ms=9, mew=1.4)
        page.close_up(_LEAST_BAR_INCHES * sum(counts))
        return page.svg(source)


def _part_colours(selection: Selection, panels: list[Panel]) -> dict[str, str]:
    """Of the bars that share a place. Where each is a variant of its own, it has that colour."""
    stems: dict[str, set[str]] = {}
    for part, bar in (each for panel in panels for own in panel.values() for each in own.items()):
        stems.setdefault(part, set()).add(bar.row["stem"])
    own = {part: selection.colours.get(min(each)) for part, each in stems.items() if len(each) == 1}
    if len(set(filter(None, own.values()))) == len(stems) and not selection.figure.stacked:
        return {part: str(colour) for part, colour in own.items()}
    return {
        part: GREYS[0] if part == "other" else COLOURS[index % len(COLOURS)]
        for index, part in enumerate(stems)
    }


def _limit(selection: Selection, bar: Bar) -> float | None:
    return bar.row["limit"] if chart.shows_limit(selection) else None


def _text(reading: Reading) -> str:
    text = formatting.number(reading.value) + (chart.FLAG if reading.flags else "")
    return f"{text} ({reading.change})" if reading.change in (NO_CHANGE, SPREAD_UNKNOWN) else text


def _end(reading: Reading) -> float:
    """A wild interval is cut off, or it would flatten every bar."""
    return float(min(reading.interval[1], 2 * reading.value) if reading.interval else reading.value)


def _scale(selection: Selection, panels: list[Panel], letters: int) -> Scale:
    places = [own.values() for panel in panels for own in panel.values()]
    if selection.figure.stacked:
        longest = max(sum(bar.reading.value for bar in own) for own in places)
        return Scale(0, 1.02 * longest or 1, False)
    drawn = [bar for own in places for bar in own]
    ends = [max(_end(bar.reading), _limit(selection, bar) or 0) for bar in drawn]
    steps = [end for end, bar in zip(ends, drawn, strict=True) if bar.row["role"] == "step"]
    if steps and selection.y == ["rate"] and not selection.figure.log:
        ends = [end for end in ends if end <= _LONGEST_BASELINE * max(steps)]
    # What is left of the axis beside the longest label.
    free = max(
        0.4, 1 - (max((len(_text(bar.reading)) for bar in drawn), default=0) + 1.5) / letters
    )
    positive = [bar.reading.value for bar in drawn if bar.reading.value > 0]
    if selection.figure.log and positive:
        low = min(min(positive) / 2, max(positive) / 20)
        return Scale(low, low * (max(ends) / low) ** (1 / free), True)
    low = min([0, *(bar.reading.value for bar in drawn)])
    return Scale(low, low + ((max([0, *ends]) - low) / free or 1), False)


def _box(left: float, right: float, y: float, height: float) -> list[tuple[float, float]]:
    low, high = y - height / 2, y + height / 2
    return [(left, low), (right, low), (right, high), (left, high)]


def _stack(axes: Axes, panel: Panel, colours: dict[str, str], scale: Scale, letters: int) -> None:
    boxes, fills = [], []
    for place, own in enumerate(panel.values()):
        left = 0.0
        for part, bar in own.items():
            boxes.append(_box(left, left + bar.reading.value, place, 0.75))
            fills.append(colours[part])
            value = bar.reading.value
            text = f"{value:,.0f}" if scale.high > 50 else formatting.number(value)
            if scale.share(value) * letters > len(text) + 0.5:
                style: dict[str, Any] = {"ha": "center", "va": "center_baseline"}
                style |= {"size": value_points() - 1, "color": text_on(colours[part])}
                write(axes, left + value / 2, place, text, **style)
            left += value
    axes.add_collection(PolyCollection(boxes, facecolors=fills), autolim=False)


def _side_by_side(
    axes: Axes,
    selection: Selection,
    panel: Panel,
    colours: dict[str, str],
    scale: Scale,
    letters: int,
) -> None:
    parts = parts_of(panel)
    height = 0.8 / len(parts)
    boxes, fills, whiskers, limits = [], [], [], []
    for place, own in enumerate(panel.values()):
        for part, bar in own.items():
            y, reading = place - 0.4 + (parts.index(part) + 0.5) * height, bar.reading
            start = scale.low if scale.log else 0
            value, end = (max(each, scale.low) for each in (reading.value, _end(reading)))
            boxes.append(_box(start, min(value, scale.high), y, 0.9 * height))
            fills.append(
                colours[part] if part else selection.colours.get(bar.row["stem"], GREYS[0])
            )
            if reading.interval:
                low, high = reading.interval
                whiskers.append([(low, y), (end, y)])
                # Caps on an interval too short to see would pass for the limit's mark.
                if scale.share(end) - scale.share(low) > 0.02:
                    caps = [low, high] if high <= end else [low]
                    whiskers += [[(x, y - height / 5), (x, y + height / 5)] for x in caps]
            if limit := _limit(selection, bar):
                limits.append([(limit, y - height / 1.6), (limit, y + height / 1.6)])
            _label(axes, reading, y, limit, scale, letters, fills[-1])
    axes.add_collection(PolyCollection(boxes, facecolors=fills), autolim=False)
    strokes(axes, whiskers, color=INK, lw=0.8, gid="whiskers")
    strokes(axes, limits, color=INK, lw=1.4)


def _label(
    axes: Axes,
    reading: Reading,
    y: float,
    limit: float | None,
    scale: Scale,
    letters: int,
    fill: str,
) -> None:
    """After the whisker, or inside the bar if the limit's line or the axis' end would cross it."""
    text = f"\N{NO-BREAK SPACE}{_text(reading)}\N{NO-BREAK SPACE}"
    end = max(_end(reading), scale.low if scale.log else 0)
    begin = reading.interval[0] if reading.interval else reading.value
    style: dict[str, Any] = {"va": "center_baseline", "size": value_points()}
    inside: dict[str, Any] = style | {
        "ha": "right",
        "color": text_on(fill),
    }
    width = 0.85 * (len(text) - 1) / letters
    is_crossed = limit and 0 < scale.share(limit) - scale.share(end) < width
    if scale.share(end) + width > 1.05:
        write(axes, min(begin, scale.high), y, f"{text}→" if begin > scale.high else text, **inside)
    elif is_crossed and scale.share(begin) > width:
        write(axes, begin, y, text, **inside)
    else:
        write(axes, limit if limit and is_crossed else end, y, text, **style)
