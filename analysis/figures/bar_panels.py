"""Which bars a chart has: its panels, the places on their axes, and the bars at each place."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..derived.columns import describe
from . import axes as chart
from .readings import Reading, Row, is_number
from .selection import Selection

_MOST_STACKED = 8
_MOST_BARS = 48  # in a panel


@dataclass(frozen=True)
class Bar:
    row: Row
    reading: Reading


# For each place on the axis, a bar for each colour.
Panel = dict[str, dict[str, Bar]]


def bar_panels(selection: Selection) -> Iterator[tuple[str, Panel]]:
    for title, rows in chart.panels_of(selection).items():
        panel = _panel(selection, rows)
        most = max(1, _MOST_BARS // (1 if selection.figure.stacked else len(parts_of(panel))))
        if len(panel) > most:
            title += f" ({len(panel) - most:,} more bars not drawn)"
        places = list(panel.items())[:most]
        yield title, {name if own else f"{name} (missing)": own for name, own in places}


def parts_of(panel: Panel) -> list[str]:
    return list(dict.fromkeys(part for own in panel.values() for part in own)) or [""]


def _panel(selection: Selection, rows: list[Row]) -> Panel:
    def filled(marks: dict[str, tuple[Row, str]]) -> dict[str, Bar]:
        found = {part: Bar(row, selection.read(row, y)) for part, (row, y) in marks.items()}
        return {part: bar for part, bar in found.items() if is_number(bar.reading.value)}

    if len(selection.y) == 1:
        (y,) = selection.y
        return {
            name: filled(
                {p: (own[0], y) for p, own in selection.groups(line, selection.series).items()}
            )
            for name, line in selection.groups(rows, selection.x).items()
        }
    lines = selection.groups(rows, [*selection.x, *selection.series])
    if not selection.figure.stacked:
        return {
            describe(y).label: filled({name: (line[0], y) for name, line in lines.items()})
            for y in selection.y
        }
    shown, panel = largest_parts(selection), {}
    for name, line in lines.items():
        panel[name] = filled({describe(y).label: (line[0], y) for y in shown})
        if rest := filled({y: (line[0], y) for y in selection.y if y not in shown}):
            panel[name]["other"] = Bar(
                line[0], Reading(sum(b.reading.value for b in rest.values()))
            )
    return panel


def largest_parts(selection: Selection) -> list[str]:
    """The columns that a stack tells apart."""
    if len(selection.y) <= _MOST_STACKED:
        return selection.y

    def largest(y: str) -> float:
        return max((row[y] for row in selection.rows if is_number(row[y])), default=0.0)

    return sorted(selection.y, key=largest, reverse=True)[:_MOST_STACKED]
