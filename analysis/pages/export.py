"""What a paper can include: the report's tables and charts, and each run's methods."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..derived.displayed_run import DisplayedRun
from ..downloads import FORMATS, latex, markdown
from ..figures import RenderedFigure
from ..figures.style import Paper, Print
from ..summaries.methods import methods
from .claims import claims_page
from .report import sources_of, studies_of, study_pages
from .site import Site


@dataclass(frozen=True)
class Item:
    name: str  # the same as in the report
    title: str
    files: dict[str, Callable[[], str | Print]]  # by suffix; a file is made only if it is chosen


class _Catalogue(Site):
    """Lays out the pages only to learn what they show."""

    def _keep(self, drawn: RenderedFigure) -> dict[str, str]:
        return dict.fromkeys(["svg", *FORMATS], "")


def items(views: list[DisplayedRun], template_folders: list[Path], paper: Paper) -> Iterator[Item]:
    """To be used inside `style.on_paper`, which gives the `paper`."""
    sources = sources_of(views)
    site = _Catalogue(template_folders, in_report=True)
    for study in studies_of(sources):
        study_pages(site, study)
        for source in study.cards:
            yield _methods(source.page.removesuffix(".html"), source.view)
    claims_page(site, sources)
    for name, drawn in site.exhibits.items():
        if drawn.grid:
            files = {suffix: partial(write, drawn.grid, drawn) for suffix, write in FORMATS.items()}
            yield Item(name, drawn.title, {**files})
        else:
            yield Item(name, drawn.title, {"pdf": partial(_printed, drawn, paper)})


def _printed(drawn: RenderedFigure, paper: Paper) -> Print:
    return paper.prints[drawn.picture()]


def _methods(page: str, view: DisplayedRun) -> Item:
    def as_latex() -> str:
        lines = textwrap.wrap(
            latex.escape(methods(view)), 100, break_long_words=False, break_on_hyphens=False
        )
        return "\n".join(lines) + "\n"

    files = {"md": lambda: markdown.paragraph(methods(view)) + "\n", "tex": as_latex}
    return Item(f"{page}-methods", f"How the run was measured: {view.label}", {**files})
