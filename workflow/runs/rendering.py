"""Writes the report for some runs, in the light of today's sources and configs."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from glob import escape
from pathlib import Path

import cattrs

from ...analysis.derived.displayed_run import DisplayedRun
from ...analysis.downloads import FORMATS
from ...analysis.explain.sources import without_opening_comment
from ...analysis.model.page_spec import PageSpec
from ...analysis.model.run import StudyRun, read_run, read_study
from ...analysis.model.run import Variant as StoredVariant
from ...analysis.pages.report import render_report
from ...analysis.summaries.tuning import marked_stale
from ..config.cases import CaseSpace
from ..config.composition import compose
from ..config.page_specs import page_spec_of
from ..config.project import Project
from ..config.reading import read_text
from ..config.schema import Build, Parameter, Study
from ..config.tuned import apply_tuning
from ..config.variant import Variant
from ..studies.fingerprint import fingerprint_today
from ..studies.sources import find_variants
from ..system.errors import UserError, located
from ..system.files import write_whole
from .forked_jobs import side_by_side
from .named_runs import RECORDED, TUNING, origin_of, read_named, recorded_files

RUN_HELP = (
    "a run's folder, file or archive, a recorded GPU or a frozen run (default: all recorded runs)"
)
_GENERATED = ["*.html", "figures/*.svg", *(f"tables/*.{suffix}" for suffix in FORMATS)]


def displayed_runs(project: Project, run: str | None) -> list[DisplayedRun]:
    """Of the run that the command line names."""
    if run is None:
        # A folder with recordings of its own is about those, not the shipped ones.
        every = recorded_files(project)
        own = [path for path in every if path.is_relative_to(project.folder / "reports")]
        if not (paths := own or every):
            raise UserError(f"{RECORDED}/ holds no run. Name one, such as results/run.")
        return [DisplayedRun(read_study(path), "recorded") for path in paths]
    path = Path(run)
    # A folder of runs may hold a study once for each GPU.
    runs = read_run(path) if run and path.exists() else read_named(project, run)
    return [DisplayedRun(each, origin_of(project, run)) for each in runs]


def render_plan(project: Project, studies: list[str], overrides: list[str]) -> None:
    """The run that the pipeline has just made, beside the recorded runs of its studies."""
    views = [DisplayedRun(each, "measured") for each in read_run(project.run)]
    for path in recorded_files(project):
        if path.name.removesuffix(".json.gz") in studies:
            views.append(DisplayedRun(read_study(path), "recorded"))
    write_report(project, views, overrides)


def write_report(project: Project, views: list[DisplayedRun], overrides: list[str]) -> None:
    bring_up_to_date(project, views, overrides)
    files = render_report(views, project.templates, side_by_side)
    for name, content in files.items():
        write_whole(project.html / name, content)
    for old in [path for pattern in _GENERATED for path in project.html.glob(pattern)]:
        if old.relative_to(project.html).as_posix() not in files:
            old.unlink()


def bring_up_to_date(project: Project, views: list[DisplayedRun], overrides: list[str]) -> None:
    """Gives each view its searches, and today's outline and fingerprints if its study is here."""
    for machine in {view.run.machine.name for view in views}:
        own = [view for view in views if view.run.machine.name == machine]
        today = _today(project, {view.run.study for view in own}, overrides, machine)
        for view in own:
            searches = f"{TUNING}/{escape(machine)}/{escape(view.run.study)}/*.json.gz"
            view.tunings = [read_study(path) for path in project.glob(searches)]
            if study := today.get(view.run.study):
                view.outline, view.fingerprints = study.outline, study.fingerprints(view.run)
                view.run = replace(view.run, variants=list(map(study.described, view.run.variants)))
                view.tunings = [
                    each if study.is_current(each) else marked_stale(each) for each in view.tunings
                ]


def with_todays_labels(project: Project, views: list[DisplayedRun]) -> list[DisplayedRun]:
    """For a command that needs no config, and so must not fail on a broken one."""
    with suppress(UserError):
        today = _today(project, {view.run.study for view in views}, [], views[0].run.machine.name)
        for view in views:
            if study := today.get(view.run.study):
                labels, defaults = study.outline.labels, study.outline.defaults
                view.outline = replace(view.outline, labels=labels, defaults=defaults)
    return views


@dataclass(frozen=True)
class _Today:
    """A study as its files are now."""

    project: Project
    build: Build
    study: Study
    variants: dict[str, Variant]
    outline: PageSpec

    def fingerprints(self, run: StudyRun, study: Study | None = None) -> dict[str, str]:
        """By variant. The run's own lists of files stand in for a compiler."""
        then = {each.stem: each.fingerprint for each in run.variants}
        stored = {each.stem: each.uses for each in run.variants}
        config = (self.build, study or self.study)
        return {
            name: fingerprint_today(self.project, each.path, *config, then.get(name, ""), stored)
            for name, each in self.variants.items()
        }

    def described(self, stored: StoredVariant) -> StoredVariant:
        """With today's opening comment, if that is all that has changed in its file."""
        today = self.variants.get(stored.stem)
        if not today or not stored.source:
            return stored
        then, now = map(without_opening_comment, (stored.source, read_text(today.path)))
        return (
            replace(stored, title=today.title, description=today.description)
            if then == now
            else stored
        )

    def is_current(self, search: StudyRun) -> bool:
        """What a search varied counts with the default that it started from, which it may move."""
        varied = {name for each in search.variants for name in re.findall(r"@(\w+)=", each.name)}
        then = search.provenance.config["study"]["build_parameters"]
        parameters = {
            name: cattrs.structure(then[name], Parameter) if name in varied else parameter
            for name, parameter in self.study.build_parameters.items()
        }
        study, tuned = replace(self.study, build_parameters=parameters), search.variants[0]
        return self.fingerprints(search, study).get(tuned.stem) == tuned.fingerprint


def _today(
    project: Project, studies: set[str], overrides: list[str], machine: str
) -> dict[str, _Today]:
    if not any(project.glob(f"configs/study/{escape(name)}.y*ml") for name in studies):
        return {}
    composition = compose(project, overrides)[0]
    apply_tuning(project, composition, machine)
    config = composition.config
    today = {}
    for name in studies & set(config.study):
        study, variants = config.study[name], find_variants(project, name)
        with located(composition.source("study", name)):
            outline = page_spec_of(CaseSpace(name, study), config, variants)
        by_name = {each.name: each for each in variants}
        today[name] = _Today(project, config.build, study, by_name, outline)
    return today
