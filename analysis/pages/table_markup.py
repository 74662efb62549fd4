"""A table's lines as HTML. A template's loop takes several times as long over a report's cells."""

from collections.abc import Callable
from html import escape

from markupsafe import Markup

from ..figures.grid import Cell

_LONGEST_UNWRAPPED = 60  # letters


def line_markup(cells: list[Cell], content: Callable[[Cell], str]) -> Markup:
    """`content` gives a cell's own HTML."""
    return Markup(
        "".join(f"<td{_attributes(each)}>{content(each)}{_small(each)}</td>" for each in cells)
    )


def _attributes(cell: Cell) -> str:
    is_long = len(cell.words or cell.text) > _LONGEST_UNWRAPPED
    attributes = {
        "class": f"{cell.kind} long".strip() if is_long else cell.kind,
        "colspan": str(cell.span) if cell.span > 1 else "",
        "data-value": "" if cell.value is None else f"{cell.value:.6g}",
        "title": ", ".join(filter(None, [cell.hint, cell.ends])),
        "tabindex": "0" if cell.hint else "",
    }
    return "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value)


def _small(cell: Cell) -> str:
    """The interval and the flags."""
    margin, marks = cell.margin, ""
    if cell.flags:
        marks = f'<sup data-flags="{escape("|".join(cell.flags))}">{cell.marks}</sup>'
    if not margin:
        return marks and f'<small class="bare"> {marks}</small>'
    return f"<small> {margin}{marks}</small>"
