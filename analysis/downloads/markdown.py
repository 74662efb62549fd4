"""Markdown, with tables as GitHub and Pandoc read them."""

import re

from ..figures import RenderedFigure
from ..figures.grid import MARGIN_NOTE, Cell, Grid

# An underscore inside a word is plain, and names are full of them.
_MARKUP = re.compile(r"[\\`*\[\]|~$^#@{}]|(?<![^\W_])_|_(?![^\W_])|:(?=//)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)


def paragraph(text: str) -> str:
    """At the start of a line, more is markup: a list, or a rule."""
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escape(text))


def table(grid: Grid, about: RenderedFigure) -> str:
    # Markdown has one line of headings. One that spans all the others goes above the table.
    spanning = [cell.text for line in grid.header[:-1] for cell in line if cell.text]
    above = spanning[0] if len(spanning) == 1 else ""
    titles = Grid(grid.header[-1:], []).titles if above else grid.titles
    lines = [
        [escape(title) for title in titles],
        [":--" if left else "--:" for left in grid.left_aligned],
        *([_cell(cell) for cell in line] for line in grid.spread_out),
    ]
    notes = [MARGIN_NOTE] * grid.has_margins + [f"({m}) {flag}" for m, flag in grid.footnotes]
    blocks = [
        f"**{escape(about.title)}**" if about.title.strip() else "",
        paragraph(about.caption),
        paragraph(above),
        "\n".join(f"| {' | '.join(line)} |" for line in lines),
        paragraph(" · ".join([*notes, *about.notes])),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _cell(cell: Cell) -> str:
    words = [escape(cell.text), cell.margin, f"({cell.marks})" if cell.flags else ""]
    return " ".join(filter(None, words))
