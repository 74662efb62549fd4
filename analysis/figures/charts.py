"""Bars, lines and heat maps."""

from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, NullLocator

from .. import formatting
from ..columns import describe
from .selection import Selection
from .style import COLOURS, GREYS, INK, MARKERS, canvas

_MOST_PANELS = 12
_MOST_STACKED = 8
_PLAIN = FuncFormatter(lambda value, _: f"{value:,.10g}")


def _panels(selection: Selection) -> list[tuple[str, pd.DataFrame]]:
    panels = list(selection.groups(selection.rows, selection.panels))
    if len(panels) > _MOST_PANELS:
        title, rows = panels[_MOST_PANELS - 1]
        panels[_MOST_PANELS - 1 :] = [
            (f"{title} ({len(panels) - _MOST_PANELS} more not drawn)", rows)
        ]
    return panels


def _value_label(selection: Selection) -> str:
    if len(selection.y) == 1:
        return selection.heading(selection.y[0])
    return " or ".join(dict.fromkeys(selection.unit(name) for name in selection.y))


def _shows_limit(selection: Selection, rows: pd.DataFrame) -> bool:
    plain_rate = selection.y == ["rate"] and not selection.figure.relative_to
    return plain_rate and bool(rows["limit"].notna().any())


def bars(selection: Selection, source: str) -> str:
    """Horizontal, so that names need no rotating. Several y are stacked, or else stand in rows."""
    panels = [(title, rows, _bar_values(selection, rows)) for title, rows in _panels(selection)]
    parts = list(dict.fromkeys(part for _, _, values in panels for part in values.columns))
    stacked = selection.figure.stacked
    tallest = max(len(values) * (1 if stacked else len(values.columns)) for _, _, values in panels)
    places = max(len(values) for _, _, values in panels)
    with canvas(len(panels), 0.21 * tallest + 0.85, 2, share_x=True) as page:
        for axes, (title, rows, values) in zip(page.panels, panels, strict=True):
            colours = [
                GREYS[0] if p == "other" else COLOURS[parts.index(p) % 10] for p in values.columns
            ]
            if stacked:
                _stack(axes, values, colours)
            else:
                _side_by_side(axes, selection, rows, values, colours)
            axes.set_yticks(range(len(values)), values.index)
            axes.set_ylim(places - 0.4, -0.6)  # bars are equally thick in every panel
            axes.set(title=title, xlabel=_value_label(selection))
            axes.xaxis.set_major_formatter(_PLAIN)
            axes.tick_params(axis="y", length=0)
            axes.grid(axis="x")
        return page.svg(source)


def _bar_values(selection: Selection, rows: pd.DataFrame) -> pd.DataFrame:
    """A line for each place on the axis, and a column for each colour."""
    if len(selection.y) == 1:
        cells = {
            label: {
                name: own[selection.y[0]].iloc[0]
                for name, own in selection.groups(line, selection.series)
            }
            for label, line in selection.groups(rows, selection.x)
        }
        return pd.DataFrame.from_dict(cells, orient="index").reindex(list(cells)).astype(float)
    lines = selection.groups(rows, [*selection.x, *selection.series])
    values = pd.DataFrame({label: line[selection.y].iloc[0] for label, line in lines}).T.astype(
        float
    )
    if selection.figure.stacked and len(selection.y) > _MOST_STACKED:
        largest = selection.rows[selection.y].astype(float).max().nlargest(_MOST_STACKED).index
        values = values[largest].assign(other=values.drop(columns=largest).sum(axis="columns"))
    values = values.rename(columns=lambda name: describe(name).label)
    return values if selection.figure.stacked else values.T


def _stack(axes: Axes, values: pd.DataFrame, colours: list[str]) -> None:
    left = np.zeros(len(values))
    for part, colour in zip(values, colours, strict=True):
        widths = values[part].fillna(0).to_numpy()
        axes.barh(range(len(values)), widths, 0.75, left, color=colour, label=part)
        left = left + widths


def _side_by_side(
    axes: Axes, selection: Selection, rows: pd.DataFrame, values: pd.DataFrame, colours: list[str]
) -> None:
    height = 0.78 / len(values.columns)
    single = list(values.columns) == [""]
    lines = [line for _, line in selection.groups(rows, selection.x)] if single else []
    if selection.figure.log:
        axes.set_xscale("log")
    for index, part in enumerate(values):
        places = np.arange(len(values)) + (index + 0.5) * height - 0.39
        by_role = [GREYS[0] if line["role"].iloc[0] == "baseline" else COLOURS[0] for line in lines]
        drawn = axes.barh(places, values[part], height, color=by_role or colours[index], label=part)
        texts = ["" if pd.isna(value) else formatting.number(value) for value in values[part]]
        # A long bar carries its label inside, clear of the limit's line.
        widest = selection.rows[selection.y].astype(float).max().max()
        inside = list(values[part] > 0.4 * widest) if single else [False] * len(values)
        outer = ["" if within else text for text, within in zip(texts, inside, strict=True)]
        axes.bar_label(drawn, outer, padding=3, fontsize=8)
        for place, value, text in compress(zip(places, values[part], texts, strict=True), inside):
            axes.text(
                value,
                place,
                f"{text}\N{NO-BREAK SPACE}",
                ha="right",
                va="center_baseline",
                size=8,
                color="white",
            )
    if single and _shows_limit(selection, rows):
        limits = np.array([line["limit"].iloc[0] for line in lines], dtype=float)
        places = np.arange(len(lines))
        axes.vlines(limits, places - 0.5, places + 0.5, COLOURS[5], lw=1.6, label="limit")
    axes.margins(x=0.12)


def lines(selection: Selection, source: str) -> str:
    panels = _panels(selection)
    x = selection.x[0]
    names = [name for name, _ in selection.groups(selection.rows, selection.series)]
    with canvas(len(panels), 3.3, 3, share_y=True) as page:
        for index, (axes, (title, rows)) in enumerate(zip(page.panels, panels, strict=True)):
            for name, own in selection.groups(rows, selection.series):
                own = own.sort_values(x)
                for offset, y in enumerate(selection.y):
                    label = name if len(selection.y) == 1 else f"{name} {describe(y).label}"
                    style = _line_style(selection, own, name, names, offset)
                    axes.plot(own[x], own[y], lw=1.4, ms=3.5, label=label or None, **style)
            if _shows_limit(selection, rows):
                limits = rows.groupby(x)["limit"].max().dropna()
                axes.plot(limits.index, limits, ":", color=INK, lw=1.2, label="limit")
            _x_axis(axes, selection, sorted(rows[x].unique()), 12 // page.columns + 1)
            if selection.figure.log:
                axes.set_yscale("log")
            axes.yaxis.set_major_formatter(_PLAIN)
            axes.yaxis.set_minor_locator(NullLocator())
            axes.set(title=title, xlabel=selection.heading(x))
            axes.set_ylabel(_value_label(selection) if index % page.columns == 0 else "")
            axes.grid()
        if not selection.figure.log:
            page.panels[0].set_ylim(bottom=0)
        return page.svg(source)


def _line_style(
    selection: Selection, rows: pd.DataFrame, name: str, names: list[str], offset: int
) -> dict[str, Any]:
    """A variant looks the same in every figure; baselines are grey and dashed."""
    is_variant = name in selection.variants
    index = (selection.variants if is_variant else names).index(name) + offset
    if is_variant and rows["role"].iloc[0] == "baseline":
        return {"color": GREYS[index % len(GREYS)], "marker": MARKERS[index % 10], "ls": "--"}
    return {"color": COLOURS[index % 10], "marker": MARKERS[(index + index // 10) % 10]}


def _x_axis(axes: Axes, selection: Selection, values: list[Any], most_ticks: int) -> None:
    if not isinstance(values[0], str) and values[0] > 0 and values[-1] >= 8 * values[0]:
        axes.set_xscale("log", base=2)
    # Preferably with a tick at each end.
    least = -(-len(values) // most_ticks)
    step = next((n for n in range(least, least + 3) if (len(values) - 1) % n == 0), least)
    ticks = values[::-step][::-1]
    name = selection.x[0]
    axes.set_xticks(ticks, [formatting.setting(name, tick, selection.parameters) for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())


def heatmap(selection: Selection, source: str) -> str:
    """x runs across and series down. The best cell of each column is in bold."""
    panels = _panels(selection)
    y = selection.y[0]
    top = selection.rows[y].max()
    grids = [_bar_values(replace(selection, y=[y]), rows).T for _, rows in panels]
    most_columns = 1 if max(len(grid.columns) for grid in grids) > 8 else 2
    with canvas(len(panels), 0.3 * max(map(len, grids)) + 1, most_columns) as page:
        for axes, (title, _), grid in zip(page.panels, panels, grids, strict=True):
            values = grid.to_numpy()
            mesh = axes.pcolormesh(values, cmap="viridis", vmin=0, vmax=top)
            for (row, column), value in np.ndenumerate(values):
                if not np.isnan(value):
                    axes.text(
                        column + 0.5,
                        row + 0.5,
                        formatting.number(value),
                        ha="center",
                        va="center",
                        size=8,
                        color="white" if value < 0.6 * top else INK,
                        weight="bold" if value == np.nanmax(values[:, column]) else "normal",
                    )
            axes.set_xticks(np.arange(len(grid.columns)) + 0.5, grid.columns, size=7.5)
            axes.set_yticks(np.arange(len(grid)) + 0.5, grid.index)
            axes.set(title=title, xlabel=", ".join(selection.x))
        colour_bar = page.figure.colorbar(
            mesh, ax=page.panels, label=selection.heading(y), pad=0.02
        )
        if colour_bar.solids:
            colour_bar.solids.set_rasterized(False)
        return page.svg(source)
