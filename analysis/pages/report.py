"""Assembles the report: file names and their contents, for the caller to write."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from ..derived.displayed_run import DisplayedRun
from ..derived.table import tidy
from ..explain import explain
from ..figures import RenderedFigure
from ..figures.run_table import RunTable
from ..model.page_spec import Figure
from ..model.run import StudyRun, Sweep
from ..summaries.csv_files import ceilings_csv, summary_csv
from ..summaries.tuning import space_figures
from .claims import claims_page
from .site import Site
from .sweep_figures import sweep_figures


@dataclass
class Study:
    cards: list[RunTable]  # each has a page
    local: RunTable | None  # a machine without a GPU, for which the first GPU stands in


@dataclass
class SweepSection:
    sweep: Sweep
    figures: list[RenderedFigure]


def render_report(views: list[DisplayedRun], template_folders: list[Path]) -> dict[str, str]:
    sources = sources_of(views)
    studies = studies_of(sources)
    site = Site(template_folders, in_report=True)
    site.files |= {
        "summary.csv": summary_csv([source.rows for source in sources]),
        "ceilings.csv": ceilings_csv([source.view for source in sources]),
    }
    site.header_links |= {name: name for name in site.files}
    claims_page(site, sources)  # first, since it adds itself to the others' header
    for study in studies:
        study_pages(site, study)
    site.page("index.html", "index.html", studies=studies)
    return site.files


def sources_of(views: list[DisplayedRun]) -> list[RunTable]:
    """What was just measured comes first, then the newest recording."""
    ordered = sorted(views, key=lambda view: (view.run.study, view.run.machine.name))
    ordered.sort(key=lambda v: (v.origin == "measured", v.run.provenance.date), reverse=True)
    sources = [RunTable(view, tidy(view)) for view in ordered]
    for place in dict.fromkeys(map(_place, sources)):
        same = [source for source in sources if _place(source) == place]
        rows = pd.concat([source.rows for source in same], ignore_index=True)
        for source in same:
            source.neighbourhood = rows
    return sources


def studies_of(sources: list[RunTable]) -> list[Study]:
    """Also gives each GPU's source the name of its page."""
    studies = []
    for name in sorted({source.view.run.study for source in sources}):
        own = [source for source in sources if source.view.run.study == name]
        gpus = [source for source in own if source.view.has_gpu] or own[:1]
        for source in gpus:
            suffix = "" if source is gpus[0] else "." + "-".join(_place(source))
            source.page = f"{name}{suffix}.html"
        studies.append(Study(gpus, next((each for each in own if each not in gpus), None)))
    return studies


def _place(source: RunTable) -> tuple[str, str]:
    return source.view.run.machine.name, source.view.origin


def study_pages(site: Site, study: Study) -> None:
    for source in study.cards:
        local = study.local if source is study.cards[0] else None
        site.page(
            source.page,
            "study.html",
            explanation=explain(source.view, source.rows),
            source=source,
            local=local,
            cards=study.cards,
            figures=_drawn(source.view.outline.figures, source, ""),
            sweeps=[
                SweepSection(each, _swept(each, source, "")) for each in source.view.run.sweeps
            ],
            tunings=[_tuning(run) for each in (source, local) if each for run in each.view.tunings],
            local_sweeps=_local_sweeps(local, source) if local else [],
        )


def _tuning(run: StudyRun) -> SweepSection:
    # A candidate that does not build fails every check, and one line says that.
    view = DisplayedRun(replace(run, results=[each for each in run.results if each.timed]), "tuned")
    figures = _drawn(space_figures(run), RunTable(view, tidy(view)), f"tuning {run.machine.name}")
    return SweepSection(run.sweeps[0], figures)


def _local_sweeps(local: RunTable, gpu: RunTable) -> list[SweepSection]:
    sections = []
    for sweep in local.view.run.sweeps:
        figures = _swept(sweep, local, "local")
        # A sweep that the GPU never ran still shows those of its cases that the GPU did.
        if all(sweep.products != each.products for each in gpu.view.run.sweeps):
            figures += _swept(sweep, gpu, "recorded")
        sections.append(SweepSection(sweep, figures))
    return sections


def _swept(sweep: Sweep, source: RunTable, where: str) -> list[RenderedFigure]:
    return _drawn(sweep_figures(sweep, source.view), source, f"{where} sweep {sweep.name}")


def _drawn(figures: list[Figure], source: RunTable, section: str) -> list[RenderedFigure]:
    """A sweep's chart and table have one title, so their names differ in the kind."""
    found = []
    for figure in figures:
        if drawn := source.draw(figure):
            is_twin = section and figure.kind == "table"
            drawn.name = f"{section} {figure.title or figure.kind}{' table' if is_twin else ''}"
            found.append(drawn)
    return found
