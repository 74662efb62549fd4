"""Draws rooflines. Names stand in a column beside each panel, where none can overlap."""

import math
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..derived.displayed_run import DisplayedRun
from ..figures import RenderedFigure
from ..figures.axes import set_ticks, value_ticks
from ..figures.axes import spread as spread
from ..figures.colours import FAINT, GREYS, INK, variant_colours
from ..figures.labels import labels_of
from ..figures.style import FRAME_INCHES, canvas, cell_points, value_points
from ..figures.type_metrics import width, wrapped
from .roofline import Point, Roofline

_LABEL_INCHES = 0.17
_NAME_SHARE = 0.33  # of a panel's width
_DASHES = ["-", "--", ":", "-."]


def draw_rooflines(rooflines: list[Roofline], view: DisplayedRun) -> RenderedFigure | None:
    if not rooflines:
        return None
    caption = (
        "The roofs are this run's measured ceilings. A point under a slope can gain by moving "
        "fewer bytes, and one under a flat roof cannot; a point far below both is held back by "
        "something else, which its step summary names. Every variant counts the least work that "
        "the problem needs, so height is speed."
    )
    plot = partial(_chart, rooflines, view)
    return RenderedFigure("Roofline", caption, [*_notes(rooflines), view.label], plot=plot)


def _chart(rooflines: list[Roofline], view: DisplayedRun) -> str:
    roofs = dict.fromkeys(name for each in rooflines for name in [*each.slopes, *each.flats])
    styles = {
        name: {"color": FAINT if i // 4 % 2 else INK, "ls": _DASHES[i % 4], "lw": 1}
        for i, name in enumerate(roofs)
    }
    labels = labels_of(view)
    colours = variant_colours((each.name, each.role) for each in view.run.variants)
    across, size = cell_points()
    variants = {point.variant for each in rooflines for point in each.points}
    names = {
        name: wrapped(labels.variant(name), _NAME_SHARE * across, size, 2) for name in variants
    }
    gap = _LABEL_INCHES * (1.8 if any("\n" in name for name in names.values()) else 1)
    inches = max(3.2, 1 + gap * max(len(each.points) for each in rooflines))
    with canvas(len(rooflines), inches, 2) as page:
        page.right = 10 + max((width(name, value_points()) for name in names.values()), default=0)
        for axes, roofline in zip(page.panels, rooflines, strict=True):
            _roofs(axes, roofline, styles)
            axes.set_title(labels.reworded(roofline.case))
            _points(axes, roofline.points, names, colours, gap / (inches - FRAME_INCHES))
        return page.svg(view.label)


def _notes(rooflines: list[Roofline]) -> list[str]:
    counted = {point.counted for each in rooflines for point in each.points}
    notes = []
    if True in counted:
        notes.append("Filled points: bytes as ncu counted them")
    if False in counted:
        notes.append("Hollow points: the least bytes that the variant must move")
    if left_out := dict.fromkeys(name for each in rooflines for name in each.left_out):
        notes.append(f"Left out, with no known bytes on this path: {', '.join(left_out)}")
    return notes


def _roofs(axes: Axes, roofline: Roofline, styles: dict[str, dict[str, Any]]) -> None:
    points, slopes, flats = roofline.points, roofline.slopes, roofline.flats
    ridges = [max(flats.values()) / slope for slope in slopes.values()] if flats else []
    across = [*(point.intensity for point in points), *ridges]
    left, right = min(across) / 4, max(across) * 3
    top = max(flats.values()) if flats else right * max(slopes.values())
    rates = [*(point.rate for point in points), *flats.values(), top]
    low, high = min(min(rates) / 1.6, top / 8), max(rates) * 1.6

    for name, slope in slopes.items():
        end = min(right, top / slope)
        axes.plot([left, end], [left * slope, end * slope], label=name, **styles[name])
    for name, flat in flats.items():
        start = max(left, flat / max(slopes.values())) if slopes else left
        axes.plot([start, right], [flat, flat], label=name, **styles[name])

    operation = "payload bytes" if roofline.operation == "B" else f"{roofline.operation}s"
    path = "over PCIe" if roofline.over_link else "of device memory"
    axes.set(xscale="log", yscale="log", xlim=(left, right), ylim=(low, high))
    axes.set_xlabel(f"{operation[0].upper()}{operation[1:]} a byte {path}")
    axes.set_ylabel(f"Throughput (G{roofline.operation}/s)")
    set_ticks(axes.xaxis, value_ticks(left, right, 4, log=True))
    set_ticks(axes.yaxis, value_ticks(low, high, 7, log=True))


def _points(
    axes: Axes, points: list[Point], names: dict[str, str], colours: dict[str, str], gap: float
) -> None:
    """A thin line leads from each to its name."""
    (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
    points = sorted(points, key=lambda point: point.rate)
    heights = [math.log(point.rate / low, high / low) for point in points]
    leads = []
    for point, height, moved in zip(points, heights, spread(heights, gap), strict=True):
        colour = colours.get(point.variant, GREYS[1])
        axes.plot(
            point.intensity,
            point.rate,
            marker="o" if point.is_step else "s",
            markersize=5.5,
            color=colour,
            markerfacecolor=colour if point.counted else "none",
            zorder=4,
        )
        name = names[point.variant]
        axes.text(1.03, moved, name, transform=axes.transAxes, va="center", size=value_points())
        leads.append([(math.log(point.intensity / left, right / left), height), (1.02, moved)])
    lines = LineCollection(leads, colors=GREYS[0], lw=0.4, transform=axes.transAxes, clip_on=False)
    axes.add_collection(lines, autolim=False)
