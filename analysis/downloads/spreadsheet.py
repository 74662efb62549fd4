"""CSV: numbers that a program can read, and text that a spreadsheet does not run."""

import csv
import io
import re
from dataclasses import replace

from ..figures import RenderedFigure
from ..figures.grid import Cell, Grid

_DIGITS = r"[-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?\d+)?"
_NUMBER = re.compile(f"{_DIGITS}%?", re.ASCII)
# As in "522 GB/s (518 to 525)", which a table made of text alone may hold.
_WITH_INTERVAL = re.compile(rf"({_DIGITS})(.*?) \(({_DIGITS}) to ({_DIGITS})(.*)\)(.*)", re.ASCII)
_SIZE = re.compile(r"([\d,]+) (B|KiB|MiB|GiB|TiB)")
_SIZE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB"]


def table(grid: Grid, about: RenderedFigure) -> str:
    """A column's intervals and notes, if it has any, get columns of their own."""
    columns = []
    for index, title in enumerate(grid.titles):
        cells = [_parsed(line[index]) for line in grid.spread_out]
        columns.append([safe_text(title), *map(_value, cells)])
        if any(cell.interval for cell in cells):
            for end, name in enumerate(["low", "high"]):
                ends = [_number(cell.interval[end]) if cell.interval else "" for cell in cells]
                columns.append([safe_text(f"{title}, {name}"), *ends])
        if any(notes := [_note(cell) for cell in cells]):
            columns.append(list(map(safe_text, [f"{title}, note", *notes])))
    if about.notes:
        columns.append(["source", *[safe_text(about.notes[-1])] * len(grid.body)])
    file = io.StringIO()
    csv.writer(file, lineterminator="\r\n").writerows(zip(*columns, strict=True))
    return file.getvalue()


def safe_text(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    is_formula = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


def _parsed(cell: Cell) -> Cell:
    if cell.is_label or not (found := _WITH_INTERVAL.fullmatch(cell.text)):
        return cell
    value, low, high = (float(found[i].replace(",", "")) for i in (1, 3, 4))
    words = [each.strip(", ") for each in (*found.group(2, 5, 6), cell.hint)]
    return replace(cell, value=value, interval=(low, high), hint="; ".join(filter(None, words)))


def _number(value: float) -> str:
    return str(int(value)) if float(value).is_integer() else f"{value:.6g}"


def _stands_in(cell: Cell) -> bool:
    return cell.is_verdict or "absent" in cell.kind.split()


def _value(cell: Cell) -> str:
    if cell.value is not None:
        return _number(cell.value)
    if cell.text == "–" or _stands_in(cell):
        return ""
    if _NUMBER.fullmatch(cell.text):
        return cell.text.replace(",", "").removeprefix("+")
    if size := _SIZE.fullmatch(cell.text):
        return str(int(size[1].replace(",", "") or 0) << 10 * _SIZE_UNITS.index(size[2]))
    return safe_text(cell.text)


def _note(cell: Cell) -> str:
    words = [cell.text] if _stands_in(cell) and cell.text != "–" else []
    if cell.hint and not cell.is_verdict and not _NUMBER.fullmatch(cell.hint):
        words.append(cell.hint)
    return "; ".join(dict.fromkeys([*words, *cell.flags]))
