"""Fits a table's columns to a width: how wide each is, and which stand together in a block."""

from dataclasses import dataclass, replace

from ..figures.grid import Cell, Grid
from .latex_text import width

MARGIN_SIZE = 7  # of an interval, or a flag's letter, after a value

_THIN_SPACE = 2
_HEADING_POINTS = 60  # a heading takes more lines rather than make its column wider than this
_UNBROKEN_KEY_POINTS, _UNBROKEN_POINTS = 85, 55  # a shorter cell stays on one line
_MOST_LINES = 4  # to which a cell is squeezed for the sake of other columns
_MOST_KEYS = 6
_KEY_SHARE = 0.5  # of the width


@dataclass(frozen=True)
class TypeSize:
    points: int
    gap: float  # between two columns
    line: float  # its height, with room for a superscript
    commands: str


NORMAL = TypeSize(10, 12, 12.5, "")
SMALL = TypeSize(8, 6, 10, r"\footnotesize\frenchspacing\setlength{\tabcolsep}{3pt}")


@dataclass(frozen=True)
class Column:
    index: int
    least: float  # with its text wrapped
    natural: float


def tail_width(cell: Cell, margin: str) -> float:
    """Of what follows a value."""
    tail = margin + cell.marks if cell.flags else margin
    return _THIN_SPACE + width(tail, MARGIN_SIZE) if tail else 0


def count_keys(grid: Grid) -> int:
    """How many of the first columns it takes to tell the rows apart. Each block repeats them."""
    labels = [*grid.left_aligned[1:-1], False].index(False) + 1
    for count in range(1, labels):
        names = {tuple(cell.text for cell in line[:count]) for line in grid.spread_out}
        if len(names) == len(grid.body):
            return count
    return labels if len(grid.titles) > 1 else 0


class Columns:
    def __init__(self, grid: Grid, keys: int, size: TypeSize, squeeze: float = 1) -> None:
        """With `squeeze` below 1, shorter cells may be wrapped."""
        self._size, self._keys, self._squeeze = size, min(keys, _MOST_KEYS), squeeze
        # For each column, the headings above it.
        self._above = list(
            zip(*([c for c in line for _ in range(c.span)] for line in grid.header), strict=True)
        )
        self._columns = [
            self._measured(index, {(c.text, tail_width(c, c.margin)) for c in cells})
            for index in range(len(self._above))
            for cells in [[line[index] for line in grid.spread_out]]
        ]

    @property
    def natural(self) -> float:
        """The table's width if only headings are wrapped."""
        return sum(column.natural + self._size.gap for column in self._columns)

    def keys_fit(self, points: float) -> bool:
        return self._least(self._columns[: self._keys]) <= _KEY_SHARE * points

    def blocks(self, points: float) -> list[dict[int, float]]:
        """Each with its columns' widths, by index."""
        keys = self._columns[: self._keys]
        if not self.keys_fit(points):
            gaps = len(keys) * self._size.gap
            share = (_KEY_SHARE * points - gaps) / (self._least(keys) - gaps)
            keys = [replace(key, least=key.least * share) for key in keys]
        room = points - self._least(keys)
        blocks: list[list[Column]] = [[]]
        for group in self._groups(room):
            if blocks[-1] and self._least(blocks[-1] + group) > room:
                blocks.append([])
            blocks[-1] += group
        return [self._widths(keys + block, points) for block in blocks]

    def _measured(self, index: int, cells: set[tuple[str, float]]) -> Column:
        size, gap = self._size.points, self._size.gap
        natural = max((width(text, size) + tail for text, tail in cells), default=0)
        unbroken = _UNBROKEN_KEY_POINTS if index < self._keys else _UNBROKEN_POINTS
        least = min(natural, max(self._squeeze * unbroken, natural / _MOST_LINES))
        if least < natural:
            least = max(least, *(self._longest_word(text) + tail for text, tail in cells))
        for heading in self._above[index]:
            whole = min(width(heading.text, size), _HEADING_POINTS * heading.span)
            least = max(least, (self._longest_word(heading.text) + gap) / heading.span - gap)
            natural = max(natural, least, (whole + gap) / heading.span - gap)
        return Column(index, least, natural)

    def _longest_word(self, text: str) -> float:
        return max((width(word, self._size.points) for word in text.split()), default=0)

    def _least(self, columns: list[Column]) -> float:
        return sum(column.least + self._size.gap for column in columns)

    def _groups(self, room: float) -> list[list[Column]]:
        """Columns under one heading stay together, if a block can hold them."""
        groups, first = [], self._keys
        while first < len(self._columns):
            heading = self._above[first][0]
            group = self._columns[first : first + heading.span]
            group = [each for each in group if self._above[each.index][0] is heading]
            first += len(group)
            if self._least(group) <= room:
                groups.append(group)
                continue
            for column in group:
                least = max(column.least, self._longest_word(heading.text))
                least = min(least, room - self._size.gap)
                groups.append([Column(column.index, least, max(least, column.natural))])
        return groups

    def _widths(self, columns: list[Column], points: float) -> dict[int, float]:
        """The spare width goes first to the columns that need least of it to be unbroken."""
        spare, widths = points - self._least(columns), {}
        wanting = sorted(columns, key=lambda column: column.natural - column.least)
        for place, column in enumerate(wanting):
            more = min(column.natural - column.least, spare / (len(wanting) - place))
            widths[column.index] = column.least + more
            spare -= more
        return dict(sorted(widths.items()))
