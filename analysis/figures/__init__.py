"""Draws a declared figure from the tidy table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import pandas as pd

from ..derived.displayed_run import DisplayedRun
from ..derived.trust import MEANINGS
from ..model.page_spec import Figure
from .axes import FLAG
from .bars import bars
from .grid import Grid
from .heatmap import heatmap
from .lines import lines
from .readings import TIMED, UNVERIFIED
from .selection import Selection, distinct, grouped, select
from .tables import table
from .timeline import timeline

_CHARTS = {"bars": bars, "lines": lines, "heatmap": heatmap, "timeline": timeline}
PUBLISHED_NOTE = "Published"
STALE_NOTE = "Stale, as the source has changed since: "
_CLOCKS = {"events": "CUDA events", "wall": "wall clock"}


@dataclass
class RenderedFigure:
    """A table, or a chart that `plot` draws once it is needed."""

    title: str
    caption: str
    notes: list[str]  # what the figure holds fixed, how it was measured, and last of all where
    grid: Grid | None = None
    plot: Callable[[], str] | None = None
    name: str = ""  # for its files, if the title alone would not tell it from others
    key: list[str] = field(default_factory=list)  # words in the chart that a page can explain
    spec: Figure | None = None  # as declared

    def picture(self) -> str:
        return self.plot() if self.plot else ""


def draw(figure: Figure, view: DisplayedRun, rows: pd.DataFrame) -> RenderedFigure | None:
    """None if the run has nothing to show in it."""
    selection = select(figure, view, rows)
    if selection is None:
        return None
    drawn = RenderedFigure(figure.title, figure.caption, _notes(selection, view), spec=figure)
    if selection.y == ["status"] != figure.y:  # it has no times to show
        drawn.title = figure.title.replace("Throughput", "What was verified")
    if figure.kind == "table":
        drawn.grid = table(selection, view.outline.published)
    else:
        flags = _flags(selection)
        # The file goes where the page does not, so it says what it holds fixed.
        footer = " · ".join(filter(None, [selection.constants, flags]))
        drawn.plot = partial(_CHARTS[figure.kind], selection, f"{footer}\n{view.label}".strip())
        drawn.key = [words for words in (_whiskers(selection), flags) if words]
    return drawn


def _whiskers(selection: Selection) -> str:
    has_ends = selection.figure.kind in ("bars", "lines") and not selection.figure.stacked
    readings = (selection.read(row, name) for row in selection.rows for name in selection.y)
    has_ends = has_ends and any(each.interval for each in readings)
    return "Whiskers span the 95% interval" if has_ends else ""


def _flags(selection: Selection) -> str:
    timed = [name for name in selection.y if name in TIMED and not selection.figure.stacked]
    found = {
        flag for name in timed for row in selection.rows for flag in selection.read(row, name).flags
    }
    flags = ", ".join(flag for flag in [UNVERIFIED, *MEANINGS] if flag in found)
    return flags and f"{'Some points:' if selection.figure.kind == 'lines' else FLAG} {flags}"


def _notes(selection: Selection, view: DisplayedRun) -> list[str]:
    rows, figure = selection.rows, selection.figure
    notes = [selection.constants]
    if TIMED & set(selection.y):
        methods = [group[0] for group in grouped(rows, ["runs_on", "clock", "cache"])]
        notes.append(
            "; ".join(
                f"{row['runs_on'].upper()}: {_CLOCKS[row['clock']]}, {row['cache']} cache"
                for row in methods
                if row["clock"]
            )
        )
    if "serialised" in distinct(rows, "replay") and set(selection.y) - TIMED:
        notes.append("Counters are of the longest launch; ncu serialised the launches")
    if stale := distinct((row for row in rows if row["stale"]), "variant"):
        names = ", ".join(stale) if len(stale) <= 4 else f"{len(stale)} of these variants"
        notes.append(f"{STALE_NOTE}{names}")
    published = [view.outline.published[n] for n in figure.published if n in view.outline.published]
    for each in published:
        converted = f", converted from {each.printed_in}" if each.scale != 1 else ""
        notes.append(f"{PUBLISHED_NOTE}{converted}: {each.citation}")
    return [note for note in dict.fromkeys([*notes, view.label]) if note]
