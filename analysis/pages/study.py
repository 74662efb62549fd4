"""A study's pages: the ladder and its steps, then its results, sweeps, run and source."""

from dataclasses import dataclass, field, replace
from typing import Any

from ..derived.displayed_run import DisplayedRun
from ..derived.formatting import slug
from ..derived.table import tidy
from ..explain import explain
from ..figures import RenderedFigure
from ..figures.labels import labels_of
from ..figures.run_table import RunTable
from ..model.page_spec import Figure
from ..model.run import StudyRun, Sweep
from ..summaries.ladders import ladders
from ..summaries.sweep_answers import sweep_answer
from ..summaries.tuning import space_figures
from .site import Site
from .sweep_figures import sweep_figures


@dataclass
class SweepSection:
    sweep: Sweep
    figures: list[RenderedFigure]
    answer: list[str] = field(default_factory=list)
    source: RunTable | None = None
    recorded: list[RenderedFigure] = field(default_factory=list)  # of a local sweep's cases


@dataclass(frozen=True)
class SubPage:
    name: str
    anchor: str  # of its link on the study's page
    title: str
    summary: str
    template: str
    section: SweepSection | None = None


def write_study_pages(
    site: Site, source: RunTable, gpus: list[RunTable], local: RunTable | None
) -> None:
    """`gpus` are all that ran the study. `local` is a machine without one."""
    view = source.view
    explanation = explain(view, source.rows)
    figures = _drawn(view.outline.figures, source, "")
    sweeps = [_sweep(each, source, "") for each in view.run.sweeps]
    local_sweeps = [_local(each, local, source) for each in local.view.run.sweeps] if local else []
    tunings = [
        _tuning(run, source) for each in (source, local) if each for run in each.view.tunings
    ]

    pages: dict[str, SubPage] = {}

    def add(
        anchor: str, title: str, summary: str, template: str, of: SweepSection | None = None
    ) -> None:
        name = f"{source.page.removesuffix('.html')}.{slug(anchor)}"
        while f"{name}.html" in pages:
            name += "-2"
        pages[f"{name}.html"] = SubPage(f"{name}.html", anchor, title, summary, template, of)

    published = [each for each in figures if each.spec and each.spec.published]
    others = [each for each in figures if not (each.spec and each.spec.published)]
    # An import has few figures and no sweeps, so one page holds it all.
    if not view.imported_files and (others or explanation.summary or len(gpus) > 1):
        titles = "; ".join([each.title for each in others if each.title][:4])
        add("results", "All results", titles or "Each step's bottleneck.", "results.html")
    for prefix, sections in [("sweep", sweeps), ("local", local_sweeps)]:
        for each in sections:
            if each.figures or each.recorded:
                title = f"Sweep “{each.sweep.name}”{' here' if prefix == 'local' else ''}"
                add(
                    f"{prefix}-{each.sweep.name}",
                    title,
                    each.sweep.description or each.answer[0],
                    "sweep.html",
                    each,
                )
    if tunings:
        add(
            "tuning",
            "Tuning",
            "The searches of build parameters, and what they found.",
            "tuning.html",
        )
    add("run", "The run", "What was checked, how far to trust it, and the machine.", "run.html")
    if explanation.files:
        add("source", "Source", "Every file, as it was when measured.", "source.html")

    context: dict[str, Any] = {
        "source": source,
        "local": local,
        "cards": gpus,
        "explanation": explanation,
        "pages": {page.anchor: page for page in pages.values()},
        "figures": others,
        "tunings": tunings,
    }
    shown = ladders(view, source.rows, explanation.cards)
    site.page(source.page, "study.html", ladders=shown, published=published, **context)
    for page in pages.values():
        site.page(page.name, page.template, part_of=source.page, page=page, **context)


def _tuning(run: StudyRun, source: RunTable) -> SweepSection:
    # A candidate that does not build fails every check, and one line says that.
    view = DisplayedRun(replace(run, results=[each for each in run.results if each.timed]), "tuned")
    today = source.view.outline
    view.outline = replace(view.outline, labels=today.labels, defaults=today.defaults)
    searched = RunTable(view, tidy(view), source.page)
    figures = _drawn(space_figures(run), searched, f"tuning {run.machine.name}")
    return SweepSection(run.sweeps[0], figures, source=searched)


def _local(sweep: Sweep, local: RunTable, gpu: RunTable) -> SweepSection:
    section = _sweep(sweep, local, "local")
    # A sweep that the GPU never ran still shows those of its cases that the GPU did.
    if all(sweep.products != each.products for each in gpu.view.run.sweeps):
        section.recorded = _sweep(sweep, gpu, "recorded").figures
    return section


def _sweep(sweep: Sweep, source: RunTable, where: str) -> SweepSection:
    view = source.view
    titles = [each.title for each in sweep_figures(sweep, view, labels_of(view))]
    figures = _drawn(sweep_figures(sweep, view), source, f"{where} sweep {sweep.name}", titles)
    return SweepSection(sweep, figures, sweep_answer(sweep, view, source.rows), source)


def _drawn(
    figures: list[Figure], source: RunTable, section: str, titles: list[str] | None = None
) -> list[RenderedFigure]:
    """A sweep's chart and table have one title, so their names differ in the kind."""
    found = []
    for index, figure in enumerate(figures):
        if drawn := source.draw(replace(figure, title=titles[index]) if titles else figure):
            is_twin = section and figure.kind == "table"
            drawn.name = f"{section} {figure.title or figure.kind}{' table' if is_twin else ''}"
            found.append(drawn)
    return found
