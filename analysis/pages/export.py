"""What a paper can include: the report's tables and charts, each run's methods, and a document."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from ..claims.tables import verdict_tables
from ..derived.displayed_run import DisplayedRun
from ..derived.formatting import slug
from ..derived.table import headline_cases
from ..downloads import FORMATS, latex, latex_document, markdown
from ..figures import RenderedFigure
from ..figures.grid import Cell, Grid
from ..figures.labels import Labels, labels_of
from ..figures.run_table import RunTable
from ..figures.style import Paper, Print
from ..model.page_spec import Figure
from ..summaries.methods import methods
from .claims import claims_page
from .report import sources_of, studies_of, study_pages
from .site import Site


@dataclass(frozen=True)
class Item:
    name: str  # the same as in the report
    title: str
    files: dict[str, Callable[[], str | Print]]  # by suffix; a file is made only if it is chosen
    # Files that go with the one of a suffix, by name: a table's later parts, a document's inputs.
    companions: dict[str, Callable[[], dict[str, str]]] = field(default_factory=dict)

    def contents(self) -> Iterator[tuple[str, str | Print]]:
        """Makes its files and their companions, each with its name."""
        for suffix, make in self.files.items():
            yield f"{self.name}.{suffix}", make()
            if suffix in self.companions:
                yield from self.companions[suffix]().items()


class _Catalogue(Site):
    """Lays out the pages only to learn what they show."""

    def __init__(self, template_folders: list[Path]) -> None:
        super().__init__(template_folders, in_report=True)
        self.labels: dict[str, Labels] = {}  # of the study that each exhibit is about

    def _keep(self, drawn: RenderedFigure) -> dict[str, str]:
        if self.links:
            self.labels[drawn.name] = self.links.labels
        return dict.fromkeys(["svg", *FORMATS], "")


@dataclass
class _Table:
    drawn: RenderedFigure
    grid: Grid
    labels: Labels | None
    in_one_column: bool

    @cached_property
    def parts(self) -> dict[str, str]:
        """In LaTeX, by file name."""
        grid = _in_words(self.grid, self.labels) if self.labels else self.grid
        name, parts = self.drawn.name, latex.parts(grid, self.drawn, self.in_one_column)
        return {
            f"{name}.part{number}.tex" if number > 1 else f"{name}.tex": part
            for number, part in enumerate(parts, 1)
        }

    def item(self) -> Item:
        files = {suffix: partial(write, self.grid, self.drawn) for suffix, write in FORMATS.items()}
        return Item(
            self.drawn.name,
            self.drawn.title,
            {**files, "tex": lambda: self.parts[f"{self.drawn.name}.tex"]},
            {"tex": lambda: dict(list(self.parts.items())[1:])},
        )


@dataclass
class _Section:
    """Of the document."""

    title: str
    methods: Item | None
    tables: list[_Table]


def items(views: list[DisplayedRun], template_folders: list[Path], paper: Paper) -> Iterator[Item]:
    """To be used inside `style.on_paper`, which gives the `paper`."""
    sources = sources_of(views)
    site = _Catalogue(template_folders)
    shown = []
    for study in studies_of(sources):
        study_pages(site, study)
        shown += study.cards
    claims_page(site, sources)
    sections = [_study_section(source, site.exhibits) for source in shown]
    if verdicts := _in_one_column(verdict_tables(sources), None):
        sections.append(_Section("Published claims", None, verdicts))
    yield from (section.methods for section in sections if section.methods)
    wanted = {table.drawn.name: table for section in sections for table in section.tables}
    for name, drawn in site.exhibits.items():
        if not drawn.grid:
            yield Item(name, drawn.title, {"pdf": partial(_printed, drawn, paper)})
        elif name not in wanted:
            yield _Table(drawn, drawn.grid, site.labels.get(name), in_one_column=False).item()
    yield from (table.item() for table in wanted.values())
    yield Item(
        "document",
        "A two-column document with the methods and the main tables",
        {"tex": partial(_document, sections)},
        {"tex": partial(_inputs, sections)},
    )


def _study_section(source: RunTable, exhibits: dict[str, RenderedFigure]) -> _Section:
    """What a paper would want: the steps on the main case, and the tables with published values."""
    page, view = source.page.removesuffix(".html"), source.view
    tables = []
    if steps := _steps(source):
        tables.append(replace(steps, name=f"{page}.steps"))
    for figure in view.outline.figures:
        if figure.published and (drawn := exhibits.get(f"{page}-{slug(figure.title)}")):
            tables.append(drawn)
    wanted = _in_one_column(tables, labels_of(view))
    return _Section(view.outline.title, _methods(page, view), wanted)


def _steps(source: RunTable) -> RenderedFigure | None:
    if not (cases := headline_cases(source.view, source.rows)):
        return None
    chosen = {"case": cases[:1], "role": ["step", "baseline"], "status": ["ok", "unverified"]}
    title = f"Each step: {labels_of(source.view).case(cases[0])}"
    return source.draw(Figure(title=title, filter=chosen, y=["rate", "speedup", "limit_pct"]))


def _in_one_column(figures: list[RenderedFigure], labels: Labels | None) -> list[_Table]:
    return [_Table(each, each.grid, labels, in_one_column=True) for each in figures if each.grid]


def _in_words(grid: Grid, labels: Labels) -> Grid:
    """As the pages show it: a paper is for reading, where the CSV keeps the identifiers."""

    def worded(cell: Cell) -> Cell:
        words = cell.words or labels.variant(labels.reworded(cell.text))
        return cell if words == cell.text else replace(cell, text=words)

    return Grid(*([[*map(worded, line)] for line in lines] for lines in (grid.header, grid.body)))


def _document(sections: list[_Section]) -> str:
    return latex_document.document(
        [
            latex_document.Section(
                section.title,
                f"{section.methods.name}.tex" if section.methods else "",
                [
                    latex_document.Table(list(each.parts), each.drawn.title, each.drawn.notes)
                    for each in section.tables
                ],
            )
            for section in sections
        ]
    )


def _inputs(sections: list[_Section]) -> dict[str, str]:
    files = {}
    for section in sections:
        if section.methods:
            files[f"{section.methods.name}.tex"] = str(section.methods.files["tex"]())
        for table in section.tables:
            files |= table.parts
    return files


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
