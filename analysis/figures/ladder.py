"""A study's ladder as an ordinary matplotlib Figure, for a notebook."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..derived import formatting
from .colours import INK, RULE, variant_colours
from .readings import Row
from .selection import records

_COLUMNS = ["variant", "role", "status", "case", "rate", "rate_low", "rate_high", "limit", "unit"]
_MOST_PANELS = 8


def ladder_figure(table: pd.DataFrame, study: str) -> Figure:
    """From a table with summary.csv's columns: a panel for each headline case.

    Of several machines, it shows the first that timed a step. A ValueError says why there is
    nothing to show.
    """
    needed = ["machine", "origin", "study", "variant", "role", "case", "rate"]
    if missing := [name for name in needed if name not in table]:
        raise ValueError(f"this table lacks summary.csv's columns {', '.join(missing)}.")
    rows = table[table["study"] == study]
    if rows.empty:
        known = ", ".join(map(str, table["study"].unique())) or "none"
        raise ValueError(f'this table has no study "{study}". It has: {known}.')
    colours = variant_colours(zip(rows["variant"], rows["role"], strict=True))
    rows = rows[rows["rate"].notna() & (rows["role"] != "experiment")]
    if rows.empty:
        raise ValueError(f'no variant of "{study}" has a time. Timing a kernel takes a GPU.')
    first = rows.sort_values("role", ascending=False, kind="stable").iloc[0]
    rows = rows[(rows["machine"] == first["machine"]) & (rows["origin"] == first["origin"])]
    if "headline" in rows and rows["headline"].any():
        rows = rows[rows["headline"].astype(bool)]

    panels: dict[str, list[Row]] = {}
    for row in records(rows, _COLUMNS):
        panels.setdefault(row["case"], []).append(row)
    shown = list(panels.items())[-_MOST_PANELS:]
    inches = [0.9 + 0.26 * len(own) for _, own in shown]
    figure = Figure((7.5, sum(inches) + 0.3), layout="constrained")
    every = figure.subplots(len(shown), squeeze=False, height_ratios=inches)
    for axes, (case, own) in zip(every.flat, shown, strict=True):
        _panel(axes, own, colours)
        axes.set_title(case or "", loc="left", size="medium", parse_math=False)
    figure.suptitle(f"{study} on {first['machine']}, {first['origin']}", parse_math=False)
    return figure


def _panel(axes: Axes, rows: list[Row], colours: dict[str, str]) -> None:
    places = range(len(rows))
    fills = [colours.get(row["variant"], RULE) for row in rows]
    axes.barh(places, [row["rate"] for row in rows], 0.7, color=fills)
    for place, row in enumerate(rows):
        if row["rate_low"]:
            axes.hlines(place, row["rate_low"], row["rate_high"], INK, lw=1)
        doubt = " (unverified)" if row["status"] == "unverified" else ""
        text = f" {formatting.number(row['rate'])}{doubt}"
        axes.text(row["rate_high"] or row["rate"], place, text, va="center_baseline", size="small")
    if limits := [(place, row["limit"]) for place, row in enumerate(rows) if row["limit"]]:
        at, rates = zip(*limits, strict=True)
        axes.plot(rates, at, "|", color=INK, ms=13, label="limit")
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), frameon=False, borderaxespad=0)
    axes.set_yticks(places, [row["variant"] for row in rows], parse_math=False)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.margins(x=0.12)
    axes.set_xlabel(f"Throughput ({rows[0]['unit']})", parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
