"""Tables in LaTeX that need only booktabs, and fit a two-column paper without scaling.

A table that is too wide becomes several blocks of columns, and one that is too long several parts.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from ..figures import RenderedFigure
from ..figures.grid import MARGIN_NOTE, Cell, Grid
from .latex_columns import NORMAL, SMALL, Columns, TypeSize, count_keys, tail_width
from .latex_text import escape as escape
from .latex_text import wrapped

# In points: LaTeX's own two-column article, which is smaller than IEEE's, ACM's and USENIX's pages.
# The height leaves room for a caption of three lines.
COLUMN_WIDTH, PAGE_WIDTH, PAGE_HEIGHT = 229, 469, 500

_RULE_HEIGHT = 6  # with the space around it
_ROW_GAP = 2
_SQUEEZE = 0.7  # more wrapping reads better than a second block
_ITALIC_WIDENING = 1.1
_NOTE_SIZE, _LEAST_NOTE_WIDTH = 8, 150
_MOST_LINES_OF_ROW = 15  # a taller one goes on in further rows
_MOST_LETTERS_OF_HEADING = 120
_PART_NOTE = "Part {} of {}"


def table(grid: Grid, about: RenderedFigure) -> str:
    """All its parts in one file, with a blank line after each."""
    return "\n".join(parts(grid, about))


def numbered(grid: Grid, about: RenderedFigure) -> str:
    """For a page to sort and filter: each row stands alone, and a comment says which it is."""
    return "\n".join(_files(_fitted(grid, False, is_numbered=True), about))


def parts(grid: Grid, about: RenderedFigure, in_one_column: bool = False) -> list[str]:
    """Each is bare, as the float and its caption are the paper's. Comments say what it shows."""
    return _files(_fitted(grid, in_one_column), about)


@dataclass
class _Tabular:
    widths: dict[int, float]
    head: list[str]
    height: float
    rows: list[str] = field(default_factory=list)


class _Layout:
    """A table at one width and type size."""

    def __init__(
        self, grid: Grid, points: int, size: TypeSize, folded: int = 0, is_numbered: bool = False
    ) -> None:
        """The first `folded` columns become headings above their groups of rows."""
        self.points, self.size, self.is_numbered = points, size, is_numbered
        self._groups = [_group_heading(grid, line[:folded]) for line in grid.spread_out]
        self.grid = _without(grid, folded) if folded else grid
        keys = count_keys(grid) - folded
        self.columns = Columns(self.grid, keys, size)
        self.blocks = self.columns.blocks(points)
        if len(self.blocks) == 2 and size is SMALL:
            squeezed = Columns(self.grid, keys, size, _SQUEEZE).blocks(points)
            self.blocks = min(self.blocks, squeezed, key=len)

    def pages(self) -> list[list[_Tabular]]:
        """As many tabulars as fit above each other, with the notes below."""
        notes = _notes(self.grid, _LEAST_NOTE_WIDTH, _PART_NOTE)
        room = PAGE_HEIGHT - len(notes) * self.size.line
        pages: list[list[_Tabular]] = []
        for number, widths in enumerate(self.blocks, 1):
            for tabular in self._tabulars(number, widths, room):
                above = sum(each.height + self.size.line for each in pages[-1]) if pages else room
                if self.is_numbered or above + tabular.height > room:
                    pages.append([])
                pages[-1].append(tabular)
        return pages

    def _tabulars(self, number: int, widths: dict[int, float], room: float) -> list[_Tabular]:
        head, height = self._head(widths)
        tabulars = [_Tabular(widths, head, height)]
        rows = [self._wrapped(line, widths) for line in self.grid.spread_out]
        gap = _ROW_GAP if any(len(lines) > 1 for row in rows for lines in row) else 0
        above, across = "", self.width_of(widths) / _ITALIC_WIDENING
        for index, (line, row) in enumerate(zip(self.grid.spread_out, rows, strict=True)):
            cells, group = [line[column] for column in widths], self._groups[index]
            heading = wrapped(group, across, self.size.points) if group else []
            for piece, is_last in _pieces(row):
                height = max(map(len, piece)) * self.size.line + gap
                lead = len(heading) * self.size.line + _RULE_HEIGHT if heading else 0
                last = tabulars[-1]
                if last.rows and last.height + height + (lead if group != above else 0) > room:
                    tabulars.append(last := _Tabular(widths, head, self._head(widths)[1]))
                is_first = not last.rows
                if heading and (is_first or group != above):
                    text = rf"\itshape {_stacked(heading, 'l', 't')}"
                    last.rows += [] if is_first else [r"\addlinespace"]
                    last.rows.append(rf"\multicolumn{{{len(widths)}}}{{l}}{{{text}}} \\")
                    last.height += lead
                source = self._row(cells, piece, is_last, is_first or self.is_numbered)
                source += rf" \addlinespace[{gap}pt]" if gap else ""
                source += f" % line {index + 1} of block {number}" if self.is_numbered else ""
                last.rows.append(source)
                last.height += height
                above = group
        return tabulars

    def width_of(self, widths: dict[int, float]) -> float:
        return sum(widths.values()) + (len(widths) - 1) * self.size.gap

    def _wrapped(self, line: list[Cell], widths: dict[int, float]) -> list[list[str]]:
        return [
            wrapped(cell.text, points - tail_width(cell, cell.margin), self.size.points)
            for index, points in widths.items()
            for cell in [line[index]]
        ]

    def _row(self, cells: list[Cell], row: list[list[str]], is_last: bool, in_full: bool) -> str:
        texts = [
            ""
            if not in_full and "repeated" in cell.kind.split()
            else _stacked(lines, "l" if cell.is_label else "r", "t", _tail(cell) if is_last else "")
            for cell, lines in zip(cells, row, strict=True)
        ]
        return _line(texts)

    def _head(self, widths: dict[int, float]) -> tuple[list[str], float]:
        """Its source and its height, with all three rules."""
        sides = "".join("l" if self.grid.left_aligned[index] else "r" for index in widths)
        source, height = [rf"\begin{{tabular}}{{{sides}}}", r"\toprule"], 3.0 * _RULE_HEIGHT
        for line in self.grid.header:
            places = [place for place, cell in enumerate(line) for _ in range(cell.span)]
            texts, rules, first, tallest = [], [], 1, 1
            for place, run in groupby(widths, places.__getitem__):
                cell, spanned = line[place], {index: widths[index] for index in run}
                lines = wrapped(_cut(cell.text), self.width_of(spanned), self.size.points)
                if len(spanned) > 1:
                    texts.append(rf"\multicolumn{{{len(spanned)}}}{{c}}{{{_stacked(lines, 'c')}}}")
                else:
                    texts.append(_stacked(lines, "l" if cell.is_label else "r"))
                if cell.text and line is not self.grid.header[-1]:
                    rules.append(rf"\cmidrule(lr){{{first}-{first + len(spanned) - 1}}}")
                first, tallest = first + len(spanned), max(tallest, len(lines))
            source += filter(None, [_line(texts), " ".join(rules)])
            height += tallest * self.size.line + (_RULE_HEIGHT if rules else 0)
        return [*source, r"\midrule"], height


def _fitted(grid: Grid, in_one_column: bool, is_numbered: bool = False) -> _Layout:
    """The first that fits of: the paper's type size, smaller type, both columns, several blocks."""
    if len(grid.body) * NORMAL.line < PAGE_HEIGHT:
        plain = _Layout(grid, COLUMN_WIDTH, NORMAL, is_numbered=is_numbered)
        if plain.columns.natural <= COLUMN_WIDTH and len(plain.pages()) == 1:
            return plain
    points = COLUMN_WIDTH if in_one_column else PAGE_WIDTH
    layout = _Layout(grid, points, SMALL, is_numbered=is_numbered)
    if layout.columns.natural <= COLUMN_WIDTH:
        layout.points = COLUMN_WIDTH
    folded = count_keys(grid) - 1
    if is_numbered or folded < 1 or layout.columns.natural <= points:
        return layout
    groups = groupby(grid.spread_out, lambda line: [cell.text for cell in line[:folded]])
    if layout.columns.keys_fit(points) and 2 * len(list(groups)) > len(grid.body):
        return layout
    return _Layout(grid, points, SMALL, folded)


def _files(layout: _Layout, about: RenderedFigure) -> list[str]:
    place = "one column" if layout.points == COLUMN_WIDTH else "both columns, as in table*"
    comments = [about.title, about.caption, *about.notes]
    comments.append(f"Needs the package booktabs. Fits {place}.")
    files, pages = [], layout.pages()
    for number, page in enumerate(pages, 1):
        blocks = [[*each.head, *each.rows, r"\bottomrule", r"\end{tabular}"] for each in page]
        is_counted = len(pages) > 1 and not layout.is_numbered
        points = max(_LEAST_NOTE_WIDTH, layout.width_of(page[-1].widths))
        notes = _notes(
            layout.grid, points, _PART_NOTE.format(number, len(pages)) if is_counted else ""
        )
        blocks[-1][-1:-1] = [
            rf"\multicolumn{{{len(page[-1].widths)}}}{{l}}{{\footnotesize {note}}} \\"
            for note in notes
        ]
        lines = blocks[0]
        if len(blocks) > 1:
            between = [line for block in blocks[1:] for line in [r"\\ \addlinespace", *block]]
            lines = [r"\begin{tabular}{@{}l@{}}", *lines, *between, r"\end{tabular}"]
        if layout.size.commands:
            lines = [f"{{{layout.size.commands}{lines[0]}", *lines[1:-1], f"{lines[-1]}}}"]
        files.append("\n".join([*(f"% {escape(each)}" for each in comments if each), *lines, ""]))
    return files


def _notes(grid: Grid, points: float, part: str) -> list[str]:
    notes = [escape(MARGIN_NOTE)] if grid.has_margins else []
    for letter, flag in grid.footnotes:
        first, *rest = map(escape, wrapped(flag, points - _NOTE_SIZE, _NOTE_SIZE))
        notes += [rf"\textsuperscript{{{letter}}}{first}", *rest]
    return [*notes, part] if part else notes


def _without(grid: Grid, count: int) -> Grid:
    """Without its first columns."""

    def rest(line: list[Cell]) -> Iterator[Cell]:
        first = 0
        for cell in line:
            if (span := min(cell.span, first + cell.span - count)) > 0:
                yield replace(cell, span=span)
            first += cell.span

    return Grid([[*rest(line)] for line in grid.header], [line[count:] for line in grid.spread_out])


def _group_heading(grid: Grid, cells: list[Cell]) -> str:
    """A bare number keeps its column's title."""
    texts = (
        f"{grid.titles[index]} {cell.text}" if cell.text.replace(",", "").isdigit() else cell.text
        for index, cell in enumerate(cells)
    )
    return _cut(", ".join(texts))


def _cut(heading: str) -> str:
    most = _MOST_LETTERS_OF_HEADING
    return heading if len(heading) <= most else f"{heading[:most]}…"


def _pieces(row: list[list[str]]) -> Iterator[tuple[list[list[str]], bool]]:
    """With whether each is the last."""
    tallest = max(map(len, row))
    for first in range(0, tallest, _MOST_LINES_OF_ROW):
        end = first + _MOST_LINES_OF_ROW
        yield [lines[first:end] or [""] for lines in row], end >= tallest


def _tail(cell: Cell) -> str:
    text = rf"\,{{\scriptsize {escape(margin)}}}" if (margin := cell.margin) else ""
    return rf"{text}\textsuperscript{{{cell.marks}}}" if cell.flags else text


def _stacked(lines: list[str], side: str, anchor: str = "b", tail: str = "") -> str:
    text = r"\\".join(map(escape, lines)) + tail
    if len(lines) < 2:
        return text
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{text}\end{{tabular}}"


def _line(texts: list[str]) -> str:
    # After a rule, a bracket would start its trimming.
    return " & ".join(f"{{}}{text}" if text.startswith("(") else text for text in texts) + r" \\"
