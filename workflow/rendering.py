"""Writes the report for some runs, in the light of today's sources and configs."""

from pathlib import Path

from ..analysis.outline import Outline
from ..analysis.report import render_report
from ..analysis.run import read_run, read_study
from ..analysis.view import View
from .config.cases import CaseSpace
from .config.composition import compose
from .config.outlines import outline_of
from .errors import located
from .files import write_whole
from .fingerprint import fingerprint
from .project import Project
from .sources import find_variants


def recorded_files(project: Project) -> list[Path]:
    return project.glob("reports/recorded/*/*.json.gz")


def render_plan(project: Project, studies: list[str], overrides: list[str]) -> None:
    """The run that the pipeline has just made, beside the recorded runs of its studies."""
    views = [View(each, "measured") for each in read_run(project.run)]
    for path in recorded_files(project):
        if path.name.removesuffix(".json.gz") in studies:
            views.append(View(read_study(path), "recorded"))
    write_report(project, views, overrides)


def write_report(project: Project, views: list[View], overrides: list[str]) -> None:
    today = _today(project, {view.run.study for view in views}, overrides)
    for view in views:
        if view.run.study in today:
            view.outline, view.fingerprints = today[view.run.study]
    templates = [root / "reports" / "templates" for root in project.roots]
    files = render_report(views, templates)
    for old in [*project.html.glob("figures/*.svg"), *project.html.glob("*.html")]:
        if old.relative_to(project.html).as_posix() not in files:
            old.unlink()
    for name, content in files.items():
        write_whole(project.html / name, content)


def _today(
    project: Project, studies: set[str], overrides: list[str]
) -> dict[str, tuple[Outline, dict[str, str]]]:
    """Outlines and fingerprints for those studies whose sources are here."""
    composition = compose(project, overrides)[0]
    config = composition.config
    today = {}
    for name in studies & set(config.study):
        study, variants = config.study[name], find_variants(project, name)
        with located(composition.source("study", name)):
            outline = outline_of(CaseSpace(name, study), config, variants)
        prints = {
            each.name: fingerprint(project, each.path, config.build, study) for each in variants
        }
        today[name] = (outline, prints)
    return today
