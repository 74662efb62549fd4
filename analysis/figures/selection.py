"""Picks and groups the rows of a figure."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

import pandas as pd

from ..derived import formatting
from ..derived.columns import describe, unit_of
from ..derived.displayed_run import DisplayedRun
from ..model.page_spec import Figure
from .colours import variant_colours
from .labels import Labels, labels_of
from .ratios import Ratios
from .readings import COLUMNS_READ, TIMED, Reading, Row, is_number, read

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
    labels: Labels | None = None  # without them, identifiers stand
    colours: dict[str, str] = field(default_factory=dict)  # by a variant's stem

    @property
    def constants(self) -> str:
        """The parameters that no axis shows."""
        shown = {*self.x, *self.series, *self.panels}
        if "case" in shown:
            return ""
        return self.words(self.rows[0], [name for name in self.parameters if name not in shown])

    def label(self, row: Row, columns: Sequence[str]) -> str:
        """A table keeps the identifiers, which name the columns of its downloads."""
        if self.figure.kind != "table":
            return self.words(row, columns)
        return formatting.settings(_pairs(row, columns), self.parameters)

    def words(self, row: Row, columns: Sequence[str]) -> str:
        return self._worded(_pairs(row, columns))

    def _worded(self, pairs: Iterable[tuple[str, Any]]) -> str:
        if self.labels:
            return self.labels.settings(pairs)
        return formatting.settings(pairs, self.parameters)

    def value(self, column: str, value: Any) -> str:
        """In words, where a heading names the column."""
        if self.labels:
            return self.labels.value(column, value)
        return formatting.setting(column, value, self.parameters)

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

    def heading(self, column: str, in_words: bool = True) -> str:
        is_parameter = column in self.parameters or column in self.builds
        label = column if is_parameter else describe(column).label
        if in_words and self.labels:
            label = self.labels.heading(column)
        if is_parameter:
            return label
        if base := [(name, values[0]) for name, values in self.figure.relative_to.items()]:
            named = self._worded(base) if in_words else formatting.settings(base, self.parameters)
            label += f" relative to {named}"
        return f"{label} ({unit})" if (unit := self.unit(column)) else label


def _pairs(row: Row, columns: Sequence[str]) -> list[tuple[str, Any]]:
    return [(name, row[name]) for name in columns if row[name] is not None]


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
    if TIMED & set(y):
        # Emulation never yields a time. With nothing else to show, a sweep says what was verified.
        if timeable := [row for row in rows if row["runs_on"] != "emulation"]:
            rows = timeable
        elif "case" in figure.filter:
            y, reader = ["status"], read
        else:
            return None

    free = _on_no_axis(rows, named, list(parameters), builds)
    x, panels = figure.x, figure.panels + free
    if figure.kind == "table":
        x, panels = figure.panels + figure.x + free, []
    variants = [variant.name for variant in view.run.variants if variant.name == variant.stem]
    colours = variant_colours((variant.name, variant.role) for variant in view.run.variants)
    axes = x, y, figure.series, panels
    return Selection(
        figure, rows, *axes, parameters, builds, variants, reader, labels_of(view), colours
    )


def _own_value(row: Row, column: str) -> Any:
    return row[column]


def _on_no_axis(
    rows: list[Row], named: list[str], parameters: list[str], builds: list[str]
) -> list[str]:
    """What still varies goes on an axis too: a mark never stands for two rows."""
    candidates = [] if "case" in named else list(parameters)
    if "stem" in named:
        candidates += builds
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
    kept = pd.Series(True, index=table.index).to_numpy()
    for column, values in wanted.items():
        if column not in table:
            return table.iloc[:0]
        allowed = {comparable(value) for value in values}
        present = [value for value in table[column].unique() if comparable(value) in allowed]
        kept = kept & table[column].isin(present).to_numpy()
    return table if kept.all() else table[kept]


def comparable(value: Any) -> str:
    """YAML gives text where the table has numbers and booleans."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).lower()


def _columns(pattern: str, table: pd.DataFrame) -> list[str]:
    if "*" not in pattern:
        return [pattern]
    return [name for name in table.columns if fnmatchcase(name, pattern)]
