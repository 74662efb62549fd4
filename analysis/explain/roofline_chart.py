"""Draws rooflines. Names stand in a column beside each panel, where none can overlap."""

import math
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from ..derived.displayed_run import DisplayedRun
from ..figures import RenderedFigure
from ..figures.style import COLOURS, GREYS, INK, canvas, shortened, value_points
from .roofline import Point, Roofline

_LABEL_INCHES = 0.17


def draw_rooflines(rooflines: list[Roofline], view: DisplayedRun) -> RenderedFigure | None:
    if not rooflines:
        return None
    caption = (
        "The roofs are this run's measured ceilings. A point under a slope can gain by moving "
        "fewer bytes, and one under a flat roof cannot; a point far below both is held back by "
        "something else, which its step summary names. Every variant counts the least work that the "
        "problem needs, so height is speed."
    )
    plot = partial(_chart, rooflines, view.label)
    return RenderedFigure("Roofline", caption, [*_notes(rooflines), view.label], plot=plot)


def _chart(rooflines: list[Roofline], source: str) -> str:
    roofs = list(dict.fromkeys(name for each in rooflines for name in [*each.slopes, *each.flats]))
    colours = {name: COLOURS[(i + 1) % len(COLOURS)] for i, name in enumerate(roofs)}
    inches = max(3.6, 1 + _LABEL_INCHES * max(len(each.points) for each in rooflines))
    with canvas(len(rooflines), inches, 2) as page:
        for axes, roofline in zip(page.panels, rooflines, strict=True):
            _panel(axes, roofline, colours, _LABEL_INCHES / (inches - 0.9), page.letters // 3)
        return page.svg(source)


def _notes(rooflines: list[Roofline]) -> list[str]:
    counted = {point.counted for each in rooflines for point in each.points}
    notes = ["Filled points: bytes as ncu counted them"] * (True in counted)
    notes += ["Hollow points: the least bytes that the variant must move"] * (False in counted)
    if left_out := dict.fromkeys(name for each in rooflines for name in each.left_out):
        notes.append(f"Left out, with no known bytes on this path: {', '.join(left_out)}")
    return notes


def _panel(
    axes: Axes, roofline: Roofline, colours: dict[str, str], gap: float, letters: int
) -> None:
    points, slopes, flats = roofline.points, roofline.slopes, roofline.flats
    ridges = [max(flats.values()) / slope for slope in slopes.values()] if flats else []
    across = [*(point.intensity for point in points), *ridges]
    left, right = min(across) / 4, max(across) * 3
    top = max(flats.values()) if flats else right * max(slopes.values())
    rates = [*(point.rate for point in points), *flats.values(), top]
    low, high = min(min(rates) / 1.6, top / 8), max(rates) * 1.6

    for name, slope in slopes.items():
        end = min(right, top / slope)
        axes.plot([left, end], [left * slope, end * slope], color=colours[name], label=name)
    for name, flat in flats.items():
        start = max(left, flat / max(slopes.values())) if slopes else left
        axes.plot([start, right], [flat, flat], color=colours[name], label=name)

    points = sorted(points, key=lambda point: point.rate)
    heights = [math.log(point.rate / low) / math.log(high / low) for point in points]
    for point, height in zip(points, spread(heights, gap), strict=True):
        _mark(axes, point, height, letters)

    operation = "payload bytes" if roofline.operation == "B" else f"{roofline.operation}s"
    path = "over PCIe" if roofline.over_link else "of device memory"
    axes.set(xscale="log", yscale="log", xlim=(left, right), ylim=(low, high), title=roofline.case)
    axes.set_xlabel(f"{operation[0].upper()}{operation[1:]} a byte {path}")
    axes.set_ylabel(f"Throughput (G{roofline.operation}/s)")
    for axis, span in [(axes.xaxis, right / left), (axes.yaxis, high / low)]:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if span < 300 else (1,)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        axis.set_minor_formatter(NullFormatter())


def _mark(axes: Axes, point: Point, height: float, letters: int) -> None:
    colour = COLOURS[0] if point.is_step else GREYS[1]
    axes.plot(
        point.intensity,
        point.rate,
        marker="o" if point.is_step else "s",
        markersize=5.5,
        color=colour,
        markerfacecolor=colour if point.counted else "white",
        zorder=4,
    )
    axes.annotate(
        shortened(point.variant, letters),
        (point.intensity, point.rate),
        xytext=(1.03, height),
        textcoords="axes fraction",
        va="center",
        fontsize=value_points(),
        color=INK,
        arrowprops={"arrowstyle": "-", "color": GREYS[0], "linewidth": 0.5, "relpos": (0, 0.5)},
    )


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
