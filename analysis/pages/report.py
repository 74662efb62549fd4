"""Assembles the report: file names and their contents, for the caller to write."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from ..derived.displayed_run import DisplayedRun
from ..derived.table import tidy
from ..figures.run_table import RunTable
from ..summaries.csv_files import ceilings_csv, summary_csv
from .claims import claims_page
from .index import index_page
from .site import Site
from .study import SweepSection as SweepSection
from .study import write_study_pages

Job = Callable[[], dict[str, str]]  # makes some of the files


@dataclass
class Study:
    cards: list[RunTable]  # each has a page
    local: RunTable | None  # a machine without a GPU, for which the first GPU stands in


def render_report(
    views: list[DisplayedRun],
    template_folders: list[Path],
    run_all: Callable[[list[Job]], Iterable[dict[str, str]]] | None = None,
) -> dict[str, str]:
    """`run_all` may make the studies' pages side by side. It gives their files in order."""
    sources = sources_of(views)
    studies = studies_of(sources)
    site = Site(template_folders, in_report=True)
    site.header_links |= {name: name for name in ("summary.csv", "ceilings.csv")}
    site.sources = [source for study in studies for source in study.cards]
    site.studies = {study.cards[0].page: study.cards[0].view.outline.title for study in studies}
    claims_page(site, sources)  # first, since it adds itself to the others' header
    files = site.files
    jobs: list[Job] = [partial(_pages_of, site, each) for each in _batches(studies)]
    jobs.append(partial(_overview, site, sources))
    for made in run_all(jobs) if run_all else [job() for job in jobs]:
        files |= made
    return files


def _batches(studies: list[Study]) -> list[list[Study]]:
    """The largest first. Studies `a` and `a-b` share one, as their files' names may meet."""
    batches: dict[str, list[Study]] = {}
    for study in sorted(studies, key=lambda each: -sum(len(gpu.rows) for gpu in each.cards)):
        batches.setdefault(study.cards[0].view.run.study.partition("-")[0], []).append(study)
    return list(batches.values())


def _overview(site: Site, sources: list[RunTable]) -> dict[str, str]:
    site.files = {
        "summary.csv": summary_csv([source.rows for source in sources]),
        "ceilings.csv": ceilings_csv([source.view for source in sources]),
    }
    index_page(
        site, site.sources, [each for each in sources if each.page and each not in site.sources]
    )
    return site.files


def _pages_of(site: Site, studies: list[Study]) -> dict[str, str]:
    site.files = {}
    for study in studies:
        study_pages(site, study)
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
    """Also gives each source the name of its page."""
    studies = []
    for name in sorted({source.view.run.study for source in sources}):
        own = [source for source in sources if source.view.run.study == name]
        gpus = [source for source in own if source.view.has_gpu] or own[:1]
        for source in gpus:
            suffix = "" if source is gpus[0] else "." + "-".join(_place(source))
            source.page = f"{name}{suffix}.html"
        if local := next((each for each in own if each not in gpus), None):
            local.page = gpus[0].page
        studies.append(Study(gpus, local))
    return studies


def _place(source: RunTable) -> tuple[str, str]:
    return source.view.run.machine.name, source.view.origin


def study_pages(site: Site, study: Study) -> None:
    for source in study.cards:
        write_study_pages(
            site, source, study.cards, study.local if source is study.cards[0] else None
        )
