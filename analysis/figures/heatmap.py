"""Heat maps: x runs across, and series upwards."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize, to_hex
from matplotlib.patches import Patch

from ..derived import formatting
from . import axes as chart
from .colours import text_on
from .marks import write
from .readings import Reading, Row, is_number
from .selection import Selection, grouped
from .style import FRAME_INCHES, canvas, shortened, value_points

_MOST_ACROSS, _MOST_DOWN = 64, 48
_SHADES = colormaps["YlGnBu"]


def heatmap(selection: Selection, source: str) -> str:
    panels = chart.panels_of(selection)
    y = selection.y[0]
    across = _axis(selection, selection.x)
    down = _axis(selection, selection.series)
    omitted = len(across) > _MOST_ACROSS or len(down) > _MOST_DOWN
    across, down = across[:_MOST_ACROSS], down[:_MOST_DOWN]
    cells = [_cells(selection, rows, across, down) for rows in panels.values()]
    values = [reading.value for own in cells for reading in own.values()]
    colours = Normalize(min([0, *values]), max(values, default=1))
    with canvas(len(panels), 0.28 * len(down) + FRAME_INCHES, 2) as page:
        names = [shortened(name, page.letters // 3) for name in down]
        letters = chart.room_beside(page, names)
        for index, (axes, title, own) in enumerate(zip(page.panels, panels, cells, strict=True)):
            grid = np.full((len(down), len(across)), np.nan)
            for place, reading in own.items():
                grid[place] = reading.value
            axes.pcolormesh(grid, cmap=_SHADES, norm=colours)
            _write_values(axes, own, grid, colours, letters / len(across))
            labels, upright = _column_labels(across, letters / len(across))
            step = -(-2 * len(across) // letters)
            chart.set_ticks(
                axes.xaxis,
                list(np.arange(len(across))[::step] + 0.5),
                labels[::step],
                upright=upright,
            )
            chart.set_ticks(axes.yaxis, list(np.arange(len(down)) + 0.5), names)
            axes.spines[:].set_visible(False)
            heading = ": ".join(filter(None, [title, selection.heading(y)]))
            chart.set_title(axes, f"{heading} (cut short)" if omitted else heading, letters)
            if page.is_lowest(index):
                axes.set_xlabel(", ".join(map(selection.heading, selection.x)))
            axes.set_ylabel(", ".join(map(selection.heading, selection.series)))
        if (low := min([0, *values])) < (high := max(values, default=1)):
            marks = chart.value_ticks(low, high, 6, log=False)
            page.legend = {chart.plain(v): Patch(color=_shade(colours, v)) for v in marks}
        return page.svg(source)


def _shade(colours: Normalize, value: float) -> str:
    return to_hex(_SHADES(float(colours(value))))


def _column_labels(names: list[str], letters: float) -> tuple[list[str], bool]:
    """On one line, else a word on each, else upright."""
    for labels in (names, [name.replace(" ", "\n") for name in names]):
        if max(map(len, "\n".join(labels).split("\n"))) + 0.5 <= letters:
            return labels, False
    return [shortened(name, 14) for name in names], True


def _axis(selection: Selection, by: list[str]) -> list[str]:
    return [_name(selection, group[0], by) for group in grouped(selection.rows, by)]


def _name(selection: Selection, row: Row, by: list[str]) -> str:
    if len(by) == 1:  # the axis names the column
        return selection.value(by[0], row[by[0]])
    return selection.label(row, by)


def _cells(
    selection: Selection, rows: list[Row], across: list[str], down: list[str]
) -> dict[tuple[int, int], Reading]:
    cells = {}
    for row in rows:
        line, column = _name(selection, row, selection.series), _name(selection, row, selection.x)
        reading = selection.read(row, selection.y[0])
        if line in down and column in across and is_number(reading.value):
            cells[down.index(line), across.index(column)] = reading
    return cells


def _write_values(
    axes: Axes, cells: dict[tuple[int, int], Reading], grid: Any, colours: Normalize, letters: float
) -> None:
    """If they fit. The largest of each column is in bold."""
    texts = {
        place: formatting.number(reading.value) + (chart.FLAG if reading.flags else "")
        for place, reading in cells.items()
    }
    if max(map(len, texts.values()), default=0) * 0.95 > letters:
        return
    for (line, column), text in texts.items():
        value = grid[line, column]
        write(
            axes,
            column + 0.5,
            line + 0.5,
            text,
            ha="center",
            va="center_baseline",
            size=value_points(),
            color=text_on(_shade(colours, value)),
            weight="bold" if value == np.nanmax(grid[:, column]) else "normal",
        )
