"""Tables, as cells of text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from .. import formatting
from ..columns import describe
from ..outline import PublishedTable
from .selection import Selection, matching


@dataclass(frozen=True)
class Cell:
    text: str
    kind: str = ""  # its CSS classes
    span: int = 1
    hint: str = ""


@dataclass(frozen=True)
class Grid:
    header: list[list[Cell]]
    body: list[list[Cell]]

    @staticmethod
    def plain(header: list[str], lines: list[list[str]]) -> "Grid":
        def cells(texts: list[str]) -> list[Cell]:
            return [Cell(text, "label" if i == 0 else "") for i, text in enumerate(texts)]

        return Grid([cells(header)], [cells(line) for line in lines])


def table(selection: Selection, published: dict[str, PublishedTable]) -> Grid:
    """A line for each x; for each y, a column for each series and each published machine."""
    series = dict(selection.groups(selection.rows, selection.series))
    sources = [published[name] for name in selection.figure.published if name in published]
    quoted = {
        y: [each for each in sources if any(y in row for row in each.rows)] for y in selection.y
    }

    labels = [Cell(name, "label") for name in selection.x]
    top = [Cell(selection.heading(y), span=len(series) + len(quoted[y])) for y in selection.y]
    header = [labels + top]
    if selection.series or sources:
        second = [
            cell
            for y in selection.y
            for cell in [
                *(Cell(name or "ours") for name in series),
                *(Cell(each.machine, "published") for each in quoted[y]),
            ]
        ]
        header = [[Cell("", "label", len(labels)), *top], labels + second]

    body = []
    above: list[str] = []
    for line in _nested(selection, selection.rows, selection.x):
        first = line.iloc[0]
        texts = [
            formatting.setting(name, first[name], selection.parameters) for name in selection.x
        ]
        cells = [
            Cell(text, "label repeated" if texts[: i + 1] == above[: i + 1] else "label")
            for i, text in enumerate(texts)
        ]
        above = texts
        for y in selection.y:
            cells += [_measured(line[line.index.isin(rows.index)], y) for rows in series.values()]
            cells += [_published(each, line, selection, y) for each in quoted[y]]
        body.append(cells)
    return Grid(header, body)


def _nested(selection: Selection, rows: pd.DataFrame, by: list[str]) -> Iterator[pd.DataFrame]:
    """Groups in order of appearance, with those that share their first labels together."""
    for _, group in selection.groups(rows, by[:1]):
        yield from _nested(selection, group, by[1:]) if by[1:] else [group]


def _measured(rows: pd.DataFrame, column: str) -> Cell:
    if rows.empty:
        return Cell("–", "absent")
    row = rows.iloc[0]
    if pd.notna(row[column]):
        if describe(column).unit in ("%", "cycles") and 0 < row[column] < 0.01:
            return Cell("<0.01", hint=formatting.number(row[column]))
        return Cell(formatting.number(row[column]))
    if row["status"] != "ok":
        return Cell(row["status"], "absent", hint=row["reason"])
    if row["runs_on"] == "emulation":
        return Cell("verified", "absent", hint="under emulation, which never yields a time")
    return Cell("–", "absent")


def _published(source: PublishedTable, line: pd.DataFrame, selection: Selection, y: str) -> Cell:
    """The published value, as printed or converted, of the row that agrees with this line."""
    for row in source.rows:
        keys: dict[str, Any] = {name: [value] for name, value in row.items() if name in selection.x}
        if y in row and keys and not matching(line, keys).empty:
            if source.scale == 1:
                return Cell(str(row[y]), "published")
            converted = formatting.number(float(row[y]) * source.scale)
            return Cell(converted, "published", hint=f"printed as {row[y]} {source.printed_in}")
    return Cell("–", "published")
