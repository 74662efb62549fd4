"""Tables, as cells of text that also know the numbers behind them."""

import math
from dataclasses import dataclass
from functools import cached_property

from ..derived import formatting
from ..derived.trust import MEANINGS

# Beyond this share, an interval is too lopsided for one "±".
_WIDEST_MARGIN = 0.2

MARGIN_NOTE = "± is the 95% interval"


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    kind: str = ""  # its CSS classes
    span: int = 1
    hint: str = ""
    value: float | None = None  # unrounded, for sorting and for CSV
    interval: tuple[float, float] | None = None  # of the value, at 95%
    flags: tuple[str, ...] = ()  # phrases of trust.MEANINGS
    words: str = ""  # what a page shows in place of identifiers; downloads keep those

    @property
    def is_label(self) -> bool:
        return "label" in self.kind.split()

    @property
    def is_verdict(self) -> bool:
        """Words such as "no measurable change" stand in place of the value."""
        return "verdict" in self.kind.split()

    @property
    def margin(self) -> str:
        """The interval in brief: its longer side, rounded up."""
        if not self.interval or not self.value or self.is_verdict:
            return ""
        share = max(abs(end / self.value - 1) for end in self.interval)
        if not share <= _WIDEST_MARGIN:
            return "({}–{})".format(*map(formatting.number, self.interval))
        tenths = max(1, math.ceil(round(1000 * share, 6)))
        return f"±{tenths / 10:.1f}%" if tenths < 100 else f"±{math.ceil(tenths / 10)}%"

    @property
    def ends(self) -> str:
        """The interval in full, with enough digits to tell its ends apart."""
        if not self.interval:
            return ""
        low, high = self.interval
        decimals = max(0, 1 - math.floor(math.log10(high - low))) if 0 < high - low < 1e99 else 0
        return f"95% interval {low:,.{decimals}f} to {high:,.{decimals}f}"

    @property
    def marks(self) -> str:
        return ",".join(map(mark, self.flags))


def mark(flag: str) -> str:
    """A flag has the same letter in every table."""
    return chr(ord("a") + list(MEANINGS).index(flag)) if flag in MEANINGS else "*"


@dataclass(frozen=True)
class Grid:
    header: list[list[Cell]]
    body: list[list[Cell]]

    @staticmethod
    def plain(header: list[str], lines: list[list[str]], labels: tuple[int, ...] = (0,)) -> "Grid":
        """The columns `labels` hold words, and the others numbers."""

        def cells(texts: list[str]) -> list[Cell]:
            return [Cell(text, "label" if i in labels else "") for i, text in enumerate(texts)]

        return Grid([cells(header)], [cells(line) for line in lines])

    @property
    def titles(self) -> list[str]:
        """One for each column, made of all the headings above it."""
        levels = [[cell.text for cell in line for _ in range(cell.span)] for line in self.header]
        return [", ".join(filter(None, texts)) for texts in zip(*levels, strict=True)]

    @cached_property
    def spread_out(self) -> list[list[Cell]]:
        """The body with one cell for each column, for formats that have no spans."""
        width, blank = len(self.titles), Cell("")
        lines = [
            [c for cell in line for c in [cell, *[blank] * (cell.span - 1)]] for line in self.body
        ]
        return [line + [blank] * (width - len(line)) for line in lines]

    @property
    def left_aligned(self) -> list[bool]:
        return [cell.is_label for cell in self.header[-1] for _ in range(cell.span)]

    @cached_property
    def has_margins(self) -> bool:
        return any(cell.margin for line in self.body for cell in line)

    @cached_property
    def footnotes(self) -> list[tuple[str, str]]:
        """The flags in use, each after its letter."""
        flags = {flag for line in self.body for cell in line for flag in cell.flags}
        return sorted((mark(flag), flag) for flag in flags)
