"""A table as a file for a spreadsheet, a README or a paper."""

from collections.abc import Callable

from ..figures import RenderedFigure
from ..figures.grid import Grid
from . import latex, markdown, spreadsheet

# By suffix.
FORMATS: dict[str, Callable[[Grid, RenderedFigure], str]] = {
    "csv": spreadsheet.table,
    "md": markdown.table,
    "tex": latex.table,
}
