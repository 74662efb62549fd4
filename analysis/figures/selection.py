"""Picks and groups the rows of a figure."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

import pandas as pd

from ..derived import formatting
from ..derived.columns import describe, unit_of
from ..derived.displayed_run import DisplayedRun
from ..model.page_spec import Figure
from .ratios import Ratios
from .readings import COLUMNS_READ, Reading, Row, is_number, read

_ALWAYS_READ = ["machine", "study", "variant", "stem", "case", "role", "status", "reason", "stale"]
_ALWAYS_READ += ["runs_on", "clock", "cache", "replay", "unit", "limit", "profiled", *COLUMNS_READ]


@dataclass
class Selection:
    """Each row is one mark: x, series and panels together tell the rows apart."""

    figure: Figure
    rows: list[Row]
    x: list[str]
    y: list[str]
    series: list[str]
    panels: list[str]
    parameters: dict[str, str]
    builds: list[str]  # the build parameters
    variants: list[str]  # all of the study, so that a variant keeps its colour
    read: Callable[[Row, str], Reading]

    @property
    def constants(self) -> str:
        """The parameters that no axis shows."""
        shown = {*self.x, *self.series, *self.panels}
        if "case" in shown:
            return ""
        return self.label(self.rows[0], [name for name in self.parameters if name not in shown])

    def label(self, row: Row, columns: Sequence[str]) -> str:
        pairs = ((name, row[name]) for name in columns if row[name] is not None)
        return formatting.settings(pairs, self.parameters)

    def groups(self, rows: list[Row], by: Sequence[str]) -> dict[str, list[Row]]:
        """Each under its label."""
        found: dict[str, list[Row]] = {}
        for group in grouped(rows, by):
            found.setdefault(self.label(group[0], by), []).extend(group)
        return found

    @cached_property
    def _rate_units(self) -> list[str]:
        return distinct(self.rows, "unit")

    def unit(self, column: str) -> str:
        return "×" if self.figure.relative_to else unit_of(column, self._rate_units)

    def heading(self, column: str) -> str:
        if column in self.parameters or column in self.builds:
            return column
        label, unit = describe(column).label, self.unit(column)
        if self.figure.relative_to:
            base = ((name, values[0]) for name, values in self.figure.relative_to.items())
            label += f" relative to {formatting.settings(base, self.parameters)}"
        return f"{label} ({unit})" if unit else label


def grouped(rows: list[Row], by: Sequence[str]) -> list[list[Row]]:
    """Numbers ascend and words keep their order. Groups that share their first values meet."""
    if not by:
        return [rows] if rows else []
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[by[0]], []).append(row)
    values = sorted(groups) if all(map(is_number, groups)) else groups
    return [group for value in values for group in grouped(groups[value], by[1:])]


def distinct(rows: Iterable[Row], column: str) -> list[Any]:
    return [value for value in dict.fromkeys(row[column] for row in rows) if value is not None]


def select(figure: Figure, view: DisplayedRun, table: pd.DataFrame) -> Selection | None:
    parameters, builds = view.outline.parameters, view.build_parameters
    own = matching(table, {"study": figure.filter.get("study", [view.run.study])})
    y = [name for pattern in figure.y for name in _columns(pattern, own)]
    if figure.kind == "timeline":
        y = ["timeline"]
    chosen = matching(own, figure.filter)
    named = [*figure.x, *figure.series, *figure.panels]
    if not {*named, *figure.filter} & {"stem", "role", *builds} and "variant" not in figure.filter:
        chosen = chosen[chosen["role"] != "experiment"]
    if chosen.empty or not y or not set(named) <= set(chosen.columns):
        return None
    columns = [*_ALWAYS_READ, *parameters, *builds, *named, *y]
    rows, reader = records(chosen, columns), read
    has_value: Callable[[Row, str], Any] = _own_value
    if figure.relative_to:
        divisors = records(matching(own, figure.relative_to), columns)
        ratios = Ratios(view.run, divisors, _shared_with_divisor(figure, view))
        reader, has_value = ratios.read, ratios.value
    filled = [row for row in rows if any(has_value(row, name) is not None for name in y)]
    # A sweep's table also says why its cases have no values.
    if not filled and (figure.kind != "table" or "case" not in figure.filter):
        return None
    rows = rows if figure.kind == "table" else filled

    free = _on_no_axis(rows, named, list(parameters), builds)
    x, panels = figure.x, figure.panels + free
    if figure.kind == "table":
        x, panels = figure.panels + figure.x + free, []
    variants = [variant.name for variant in view.run.variants if variant.name == variant.stem]
    return Selection(
        figure, rows, x, y, figure.series, panels, parameters, builds, variants, reader
    )


def _own_value(row: Row, column: str) -> Any:
    return row[column]


def _on_no_axis(
    rows: list[Row], named: list[str], parameters: list[str], builds: list[str]
) -> list[str]:
    """What still varies goes on an axis too: a mark never stands for two rows."""
    candidates = parameters * ("case" not in named) + builds * ("stem" in named)
    free = [name for name in candidates if name not in named and len(distinct(rows, name)) > 1]
    if len(grouped(rows, [*named, *free])) < len(rows):
        free.append("variant" if "variant" not in named else "case")
    return free


def _shared_with_divisor(figure: Figure, view: DisplayedRun) -> list[str]:
    base, builds = figure.relative_to, view.build_parameters
    keys = ["machine", *(name for name in view.outline.parameters if name not in base)]
    if base.keys() <= set(view.outline.parameters):
        return [*keys, "study", "variant"]
    if base.keys() <= {*view.outline.parameters, *builds}:
        return [*keys, "study", "stem", *(name for name in builds if name not in base)]
    return keys


def records(table: pd.DataFrame, columns: Iterable[str]) -> list[Row]:
    """Plain dictionaries: pandas takes a hundred times as long to hand out one cell."""
    part = table.reindex(columns=list(dict.fromkeys(columns)))
    values = part.to_numpy(dtype=object, copy=True)
    values[part.isna().to_numpy()] = None
    names = list(part.columns)
    return [dict(zip(names, line, strict=True)) for line in values.tolist()]


def matching(table: pd.DataFrame, wanted: dict[str, Any]) -> pd.DataFrame:
    for column, values in wanted.items():
        if column not in table:
            return table.iloc[:0]
        allowed = {comparable(value) for value in values}
        present = [value for value in table[column].unique() if comparable(value) in allowed]
        table = table[table[column].isin(present)]
    return table


def comparable(value: Any) -> str:
    """YAML gives text where the table has numbers and booleans."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).lower()


def _columns(pattern: str, table: pd.DataFrame) -> list[str]:
    if "*" not in pattern:
        return [pattern]
    return [name for name in table.columns if fnmatchcase(name, pattern)]
