"""A selection as a table, with published values beside ours."""

from dataclasses import replace

from ..derived import formatting
from ..derived.columns import describe
from ..derived.statistics import NO_CHANGE, SPREAD_UNKNOWN
from ..model.page_spec import PublishedTable
from .grid import Cell, Grid
from .readings import Reading, Row
from .selection import Selection, comparable, grouped

_ABSENT = Cell("–", "absent")


def table(selection: Selection, published: dict[str, PublishedTable]) -> Grid:
    """A line for each x; for each y, a column for each series and each published machine."""
    series = selection.groups(selection.rows, selection.series)
    place = {id(row): name for name, rows in series.items() for row in rows}
    sources = [published[name] for name in selection.figure.published if name in published]
    quoted = {
        y: [each for each in sources if any(y in row for row in each.rows)] for y in selection.y
    }

    labels = [Cell(name, "label", words=selection.heading(name)) for name in selection.x]
    top = [
        Cell(
            selection.heading(y, in_words=False),
            span=len(series) + len(quoted[y]),
            words=selection.heading(y),
        )
        for y in selection.y
    ]
    header = [labels + top]
    if selection.series or sources:
        second = [
            cell
            for y in selection.y
            for cell in [
                *(
                    Cell(name or "ours", words=selection.words(rows[0], selection.series) or "Ours")
                    for name, rows in series.items()
                ),
                *(Cell(each.machine, "published") for each in quoted[y]),
            ]
        ]
        header = [[Cell("", "label", len(labels)), *top], labels + second]

    body = []
    above: list[str] = []
    for line in grouped(selection.rows, selection.x):
        texts = [
            formatting.setting(name, line[0][name], selection.parameters) for name in selection.x
        ]
        cells = [
            Cell(
                texts[i],
                "label repeated" if texts[: i + 1] == above[: i + 1] else "label",
                words=selection.value(name, line[0][name]),
            )
            for i, name in enumerate(selection.x)
        ]
        above = texts
        rows = {place[id(row)]: row for row in reversed(line)}
        for y in selection.y:
            cells += [_measured(selection, rows.get(name), y) for name in series]
            cells += [_published(each, line[0], selection.x, y) for each in quoted[y]]
        body.append(cells)
    return Grid(header, body)


def _measured(selection: Selection, row: Row | None, column: str) -> Cell:
    if row is None:
        return _ABSENT
    reading = selection.read(row, column)
    if reading.value is None and not reading.change:
        return _why_absent(row)
    if column == "status" and (reading.value, row["runs_on"]) == ("ok", "emulation"):
        return Cell("ok", words="verified")
    if column == "status":
        return Cell(reading.value, hint=row["reason"] or "")
    if column == "limited_by":
        return Cell(reading.value, "ceiling")
    cell = _cell_of(reading)
    if describe(column).unit in ("%", "cycles") and cell.value and 0 < cell.value < 0.01:
        return replace(cell, text="<0.01", hint=cell.text)
    return cell


def _cell_of(reading: Reading) -> Cell:
    """A ratio that its interval does not bear out gives way to the verdict."""
    text = formatting.number(reading.value)
    if reading.change == SPREAD_UNKNOWN:
        return Cell(SPREAD_UNKNOWN, "verdict", flags=reading.flags)
    if isinstance(reading.value, str | bool):
        return Cell(text)
    cell = Cell(text, value=reading.value, interval=reading.interval, flags=reading.flags)
    if reading.change == NO_CHANGE:
        return replace(cell, text=NO_CHANGE, kind="verdict", hint=f"{text}×")
    return cell


def _why_absent(row: Row) -> Cell:
    if row["profiled"]:
        return _ABSENT
    if row["status"] != "ok":
        return Cell(row["status"], "absent", hint=row["reason"] or "")
    return _ABSENT


def _published(source: PublishedTable, ours: Row, x: list[str], y: str) -> Cell:
    """The published value, as printed or converted, of the row that agrees with ours."""
    for row in source.rows:
        keys = [name for name in x if name in row]
        if y in row and keys and all(comparable(row[k]) == comparable(ours[k]) for k in keys):
            if source.scale == 1:
                return Cell(str(row[y]), "published")
            converted = float(row[y]) * source.scale
            hint = f"printed as {row[y]} {source.printed_in}"
            return Cell(formatting.number(converted), "published", hint=hint, value=converted)
    return Cell("–", "published")
