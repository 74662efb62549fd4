"""A set of pages, and the files that they link to."""

import base64
import json
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup, escape

from ..claims.overview import PublicationVerdict
from ..derived.formatting import slug
from ..downloads import FORMATS, latex
from ..figures import PUBLISHED_NOTE, STALE_NOTE, RenderedFigure
from ..figures.crossovers import crossovers
from ..figures.grid import MARGIN_NOTE, Cell, Grid
from ..figures.run_table import RunTable
from ..figures.style import Picture
from ..summaries import caveats, conclusions, run_tables
from ..summaries.code_changes import code_changes
from ..summaries.flag_summary import flag_summary
from ..summaries.imported_kernels import imported_kernels
from ..summaries.problems import failures_of, problems_of
from .glossary import Glossary
from .inline_charts import InlineChart, inline_chart
from .links import Links
from .markup import headings, quiet_intervals
from .side_by_side import side_by_side
from .table_markup import line_markup

# A page stays under 3 MB: any table may take the first of these, and large ones share the last.
_SMALL_TABLE_BYTES, _LARGE_TABLE_BYTES, _LARGE_TABLES_BYTES = 12_000, 250_000, 1_000_000
_MARKUP_BYTES, _INTERVAL_BYTES, _LINK_BYTES = 40, 100, 80  # of a cell
_INLINE_CHARTS_BYTES = 1_000_000  # further charts are images
_MOST_EMBEDDED_BYTES = 40_000
_FORMATS = FORMATS | {"tex": latex.numbered}  # which a page can sort and filter
_MEDIA = {"csv": "text/csv", "md": "text/markdown", "tex": "text/x-tex", "svg": "image/svg+xml"}


@dataclass(frozen=True)
class PageFigure:
    """A table or a chart, as its page shows it."""

    name: str
    links: dict[str, str]  # by suffix
    lines: int = 0  # how many of a table's fit on the page
    chart: InlineChart | None = None
    packed: str = ""  # a table's downloads, for the page to sort and filter


class Site:
    """Collects file names and their contents, for the caller to write.

    Outside a report, a page links to no other and holds its small downloads itself.
    """

    def __init__(self, template_folders: list[Path], in_report: bool = False) -> None:
        self.files: dict[str, str] = {}
        self.in_report = in_report
        self.header_links: dict[str, str] = {}  # file names, each with its text
        self.exhibits: dict[str, RenderedFigure] = {}  # by name
        self.sources: list[RunTable] = []  # all that have a page
        self.studies: dict[str, str] = {}  # each study's page, with its title
        self.publications: list[PublicationVerdict] = []
        self.here = ""  # the page in hand
        self.links: Links | None = None  # to the variants that it is about
        self._prefix = ""
        self._room = self._chart_room = 0
        self._stated: set[str] = set()
        self._cited: set[str] = set()
        self._contents: dict[str, str] = {}  # of the files that `_keep` has just made
        self._uses: Counter[str] = Counter()
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(template_folders),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals.update(
            site=self,
            caveats=caveats,
            code_changes=code_changes,
            conclusions=conclusions,
            crossovers=crossovers,
            flag_summary=flag_summary,
            imported_kernels=imported_kernels,
            side_by_side=side_by_side,
            tables=run_tables,
            problems_of=problems_of,
            glossary=Glossary(template_folders),
            margin_note=MARGIN_NOTE,
        )
        self._templates.filters.update(
            pretty_json=lambda value: json.dumps(value, indent=1),
            failures=failures_of,
            headings=headings,
            quiet_intervals=quiet_intervals,
            linked=lambda text, own="": self.links.linked(text, own) if self.links else text,
        )

    def page(self, name: str, template: str, *, part_of: str = "", **context: Any) -> None:
        """Its files are named after it, or after the page that it is `part_of`."""
        self.here, self._prefix = name, Path(part_of or name).stem
        self._room, self._chart_room = _LARGE_TABLES_BYTES, _INLINE_CHARTS_BYTES
        self.links, self._stated, self._cited = None, set(), set()
        self.files[name] = self._templates.get_template(template).render(**context)

    def names_of(self, source: RunTable) -> Links:
        return Links(source, self.here)

    def about(self, source: RunTable) -> str:
        """What follows on the page links to this run's variants."""
        self.links = self.names_of(source)
        return ""

    def state(self, *notes: str) -> str:
        """The page says these itself, so the figures that follow leave them out."""
        self._stated = set(notes)
        return ""

    def unstated(self, notes: list[str]) -> list[str]:
        """Of a figure's notes. The last is its provenance, which then holds until another's."""
        fresh = [each for each in notes if each not in self._stated | self._cited]
        self._cited |= {each for each in notes if each.startswith(PUBLISHED_NOTE)}
        fresh = [each for each in fresh if not each.startswith(STALE_NOTE)]  # the byline says it
        if notes and notes[-1] not in self._stated:
            self._stated = {notes[-1]}
        return fresh

    def publications_of(self, study: str) -> list[PublicationVerdict]:
        return [each for each in self.publications if study in each.studies]

    def lines_of(self, grid: Grid, shown: PageFigure) -> list[Markup]:
        return [line_markup(line, self.cell) for line in grid.body[: shown.lines]]

    def cell(self, cell: Cell, is_heading: bool = False) -> Markup:
        return self.links.cell(cell, is_heading) if self.links else escape(cell.words or cell.text)

    def table(self, grid: Grid, title: str, source: str) -> PageFigure:
        return self.exhibit(RenderedFigure(title, "", [source], grid))

    def exhibit(self, drawn: RenderedFigure) -> PageFigure:
        """Keeps a table or a chart of the page in hand, with its downloads."""
        name = self._unused(f"{self._prefix}-{slug(drawn.name or drawn.title) or 'figure'}")
        self.exhibits[name] = drawn = replace(drawn, name=name)
        self._contents = {}
        links = self._keep(drawn)
        if drawn.grid is None:
            return PageFigure(name, links, chart=self._inline(self._contents.get("svg")))
        lines = self._lines(drawn.grid)
        is_whole = 1 < lines == len(drawn.grid.body)
        return PageFigure(name, links, lines, packed=self._packed() if is_whole else "")

    def _inline(self, picture: str | None) -> InlineChart | None:
        if not isinstance(picture, Picture) or len(picture) > self._chart_room:
            return None
        self._chart_room -= len(picture)
        return inline_chart(picture, f"c{self._chart_room}-", self.links)

    def _packed(self) -> str:
        """A page that is opened from a file may not read its neighbours, so it holds a copy."""
        return base64.b64encode(zlib.compress(json.dumps(self._contents).encode())).decode()

    def _unused(self, name: str) -> str:
        unused = name
        while unused in self.exhibits:
            self._uses[name] += 1
            unused = f"{name}-{self._uses[name] + 1}"
        return unused

    def _keep(self, drawn: RenderedFigure) -> dict[str, str]:
        if drawn.grid is None:
            folder, self._contents = "figures", {"svg": drawn.picture()}
        else:
            folder = "tables"
            self._contents = {
                suffix: write(drawn.grid, drawn) for suffix, write in _FORMATS.items()
            }
        return {
            suffix: self._link(folder, drawn.name, suffix, content)
            for suffix, content in self._contents.items()
        }

    def _link(self, folder: str, name: str, suffix: str, content: str) -> str:
        if not self.in_report and len(content) < _MOST_EMBEDDED_BYTES:
            return f"data:{_MEDIA[suffix]};charset=utf-8,{quote(content)}"
        self.files[f"{folder}/{name}.{suffix}"] = content
        return quote(f"{folder}/{name}.{suffix}")

    def _lines(self, grid: Grid) -> int:
        allowed = max(_SMALL_TABLE_BYTES, min(_LARGE_TABLE_BYTES, self._room))
        size = lines = 0
        while lines < len(grid.body) and size < allowed:
            for cell in grid.body[lines]:
                size += len(cell.text) + len(cell.hint) + _MARKUP_BYTES * (1 + len(cell.flags))
                size += _INTERVAL_BYTES * bool(cell.interval) + _LINK_BYTES * bool(cell.words)
            lines += 1
        self._room -= max(0, size - _SMALL_TABLE_BYTES)
        return lines
