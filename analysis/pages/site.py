"""A set of pages, and the files that they link to."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from ..derived.formatting import slug
from ..downloads import FORMATS
from ..figures import RenderedFigure
from ..figures.crossovers import crossovers
from ..figures.grid import MARGIN_NOTE, Grid
from ..summaries import conclusions, run_tables
from ..summaries.flag_summary import flag_summary
from ..summaries.problems import problems_of
from .glossary import Glossary
from .side_by_side import side_by_side

# A page stays under 3 MB: any table may take the first of these, and large ones share the last.
_SMALL_TABLE_BYTES, _LARGE_TABLE_BYTES, _LARGE_TABLES_BYTES = 12_000, 250_000, 1_000_000
_MARKUP_BYTES, _INTERVAL_BYTES = 40, 100  # of a cell
_MOST_EMBEDDED_BYTES = 40_000
_MEDIA = {"csv": "text/csv", "md": "text/markdown", "tex": "text/x-tex", "svg": "image/svg+xml"}


@dataclass(frozen=True)
class PageFigure:
    """A table or a chart, as its page shows it."""

    name: str
    links: dict[str, str]  # by suffix
    lines: int = 0  # how many of a table's fit on the page


class Site:
    """Collects file names and their contents, for the caller to write.

    Outside a report, a page links to no other and holds its small downloads itself.
    """

    def __init__(self, template_folders: list[Path], in_report: bool = False) -> None:
        self.files: dict[str, str] = {}
        self.in_report = in_report
        self.header_links: dict[str, str] = {}  # file names, each with its text
        self.exhibits: dict[str, RenderedFigure] = {}  # by name
        self._page = ""
        self._room = 0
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
            conclusions=conclusions,
            crossovers=crossovers,
            flag_summary=flag_summary,
            side_by_side=side_by_side,
            tables=run_tables,
            problems_of=problems_of,
            glossary=Glossary(template_folders),
            margin_note=MARGIN_NOTE,
        )
        self._templates.filters["pretty_json"] = lambda value: json.dumps(value, indent=1)

    def page(self, name: str, template: str, **context: Any) -> None:
        self._page, self._room = Path(name).stem, _LARGE_TABLES_BYTES
        self.files[name] = self._templates.get_template(template).render(**context)

    def table(self, grid: Grid, title: str, source: str) -> PageFigure:
        return self.exhibit(RenderedFigure(title, "", [source], grid))

    def exhibit(self, drawn: RenderedFigure) -> PageFigure:
        """Keeps a table or a chart of the page in hand, with its downloads."""
        name = self._unused(f"{self._page}-{slug(drawn.name or drawn.title) or 'figure'}")
        self.exhibits[name] = drawn = replace(drawn, name=name)
        return PageFigure(name, self._keep(drawn), self._lines(drawn.grid) if drawn.grid else 0)

    def _unused(self, name: str) -> str:
        unused = name
        while unused in self.exhibits:
            self._uses[name] += 1
            unused = f"{name}-{self._uses[name] + 1}"
        return unused

    def _keep(self, drawn: RenderedFigure) -> dict[str, str]:
        if drawn.grid is None:
            return {"svg": self._link("figures", drawn.name, "svg", drawn.picture())}
        return {
            suffix: self._link("tables", drawn.name, suffix, write(drawn.grid, drawn))
            for suffix, write in FORMATS.items()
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
                size += _INTERVAL_BYTES * bool(cell.interval)
            lines += 1
        self._room -= max(0, size - _SMALL_TABLE_BYTES)
        return lines
