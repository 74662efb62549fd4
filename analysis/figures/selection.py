"""Picks and groups the rows of a figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import pandas as pd

from .. import formatting
from ..columns import describe
from ..outline import Figure
from ..view import View


@dataclass
class Selection:
    """Each row is one mark: x, series and panels together tell the rows apart."""

    figure: Figure
    rows: pd.DataFrame
    x: list[str]
    y: list[str]
    series: list[str]
    panels: list[str]
    parameters: dict[str, str]
    variants: list[str]  # all of the study, so that a variant keeps its colour

    @property
    def has_values(self) -> bool:
        return bool(self.rows[self.y].notna().to_numpy().any())

    @property
    def constants(self) -> str:
        """The parameters that no axis shows."""
        shown = {*self.x, *self.series, *self.panels}
        if "case" in shown:
            return ""
        fixed = [name for name in self.parameters if name not in shown]
        return formatting.settings(
            ((name, self.rows[name].iloc[0]) for name in fixed), self.parameters
        )

    def groups(self, rows: pd.DataFrame, by: Sequence[str]) -> Iterator[tuple[str, pd.DataFrame]]:
        """In order of appearance, each with its label."""
        if not by:
            yield "", rows
            return
        for key, group in rows.groupby(list(by), sort=False, dropna=False):
            yield formatting.settings(zip(by, key, strict=True), self.parameters), group

    def unit(self, column: str) -> str:
        if self.figure.relative_to:
            return "×"
        unit = describe(column).unit
        return " or ".join(self.rows["unit"].dropna().unique()) if unit == "rate" else unit

    def heading(self, column: str) -> str:
        label, unit = describe(column).label, self.unit(column)
        if self.figure.relative_to:
            base = ((name, values[0]) for name, values in self.figure.relative_to.items())
            return f"{label} relative to {formatting.settings(base, self.parameters)}"
        return f"{label} ({unit})" if unit else label


def select(figure: Figure, view: View, table: pd.DataFrame) -> Selection | None:
    parameters = view.outline.parameters
    own = matching(table, {"study": figure.filter.get("study", [view.run.study])})
    y = [name for pattern in figure.y for name in _columns(pattern, own)]
    if figure.kind == "timeline":
        y = ["timeline"]
    rows = matching(own, figure.filter)
    named = {*figure.x, *figure.series, *figure.panels}
    if rows.empty or not y or not named <= set(rows.columns):
        return None
    rows = rows.reindex(columns=list(dict.fromkeys([*rows.columns, *y])))
    if figure.relative_to:
        rows = _relative(rows, own, y, figure.relative_to, list(parameters))
    if figure.kind != "table":
        rows = rows[rows[y].notna().any(axis="columns")]
    if rows.empty:
        return None

    # What still varies, and is on no axis, goes on one: a mark never stands for two rows.
    free = (
        []
        if "case" in named
        else [p for p in parameters if p not in named and rows[p].nunique() > 1]
    )
    if rows.duplicated([*named, *free]).any():
        free.append("variant" if "variant" not in named else "case")
    x, panels = (
        (figure.x + free, []) if figure.kind == "table" else (figure.x, figure.panels + free)
    )
    if figure.kind == "table":
        x = figure.panels + x
    variants = [variant.name for variant in view.run.variants]
    selection = Selection(figure, rows, x, y, figure.series, panels, parameters, variants)
    is_sweep = "case" in figure.filter
    return selection if selection.has_values or is_sweep else None


def matching(table: pd.DataFrame, wanted: dict[str, Any]) -> pd.DataFrame:
    for column, values in wanted.items():
        if column not in table:
            return table.iloc[:0]
        allowed = {_comparable(value) for value in values}
        table = table[table[column].map(_comparable).isin(allowed)]
    return table


def _comparable(value: Any) -> str:
    """YAML gives text where the table has numbers and booleans."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).lower()


def _columns(pattern: str, table: pd.DataFrame) -> list[str]:
    return (
        [name for name in table.columns if fnmatchcase(name, pattern)]
        if "*" in pattern
        else [pattern]
    )


def _relative(
    rows: pd.DataFrame,
    table: pd.DataFrame,
    y: list[str],
    base: dict[str, Any],
    parameters: list[str],
) -> pd.DataFrame:
    """Divide each row by the one that differs from it only as `base` says."""
    picks_variant = not base.keys() <= set(parameters)
    keys = ["machine", *(["study", "variant"] * (not picks_variant))]
    keys += [name for name in parameters if name not in base]
    divisors = matching(table, base).drop_duplicates(keys).reindex(columns=[*keys, *y])
    aligned = rows[keys].merge(divisors, on=keys, how="left").set_axis(rows.index)
    return rows.assign(**{name: rows[name] / aligned[name] for name in y})
