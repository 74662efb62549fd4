"""Brings a host's results into results/, under the name of the machine that measured them.

The host's store stays there: a machine of the same model must not take its times for its own.
"""

import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from ...analysis.model.run import StudyRun, read_run
from ..config.project import Project
from ..system.errors import UserError
from ..system.files import link_or_copy, replacing_folder
from .host import Host, Listing, is_plain_name
from .trials import TRIAL, TRIAL_FILES, read_trial

RUN = "run"
_STORE, _LOGS, _MACHINES = "store", "logs", "machines"


def holding_results(project: Project) -> FileLock:
    """The lock of `locks.hold_folder`, in a form that any system has."""
    return FileLock(project.results / ".lock")


def fetch_run(host: Host, project: Project) -> list[StudyRun]:
    """Empty if the command ended before it had a run. Its logs come back all the same."""
    listing = host.list_results([RUN, _LOGS])
    logs, files = _within(_LOGS, listing), _within(RUN, listing)
    _refresh(host, project, logs, listing)
    if not files:
        return []
    with replacing_folder(project.run) as folder:
        targets = {name: folder / name.removeprefix(f"{RUN}/") for name in files}
        # Reports of ncu are large, and most are those of the last time.
        for name in [each for each in files if _is_current(project, each, listing)]:
            link_or_copy(project.results / name, targets.pop(name))
        host.fetch(targets, listing)
        runs = read_run(folder)
        _check_names(host, runs)
        # Or a later local run would take these results for its own, and find nothing to do.
        for stamps in project.results.glob(f"{_STORE}/*/.done"):
            shutil.rmtree(stamps)
        project.rendered.unlink(missing_ok=True)
    with replacing_folder(project.results / _MACHINES / runs[0].machine.name) as folder:
        for name in files:
            link_or_copy(project.results / name, folder / name)
        for name in logs:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(project.results / name, folder / name)
    return runs


def fetch_trial(host: Host, project: Project) -> tuple[StudyRun, list[str]]:
    """The run and its notes. ncu's reports land where the run says that they are."""
    listing = host.list_results([TRIAL, _STORE])
    if not listing.keys() >= set(TRIAL_FILES):
        raise UserError(f"{host.name}: `ladder try` left no result. Give the command again.")
    with tempfile.TemporaryDirectory() as scratch:
        host.fetch({name: Path(scratch, name) for name in TRIAL_FILES}, listing)
        run, notes = read_trial(Path(scratch))
    _check_names(host, [run])
    named = {each.profile.report.removeprefix("results/") for each in run.results if each.profile}
    reports = [
        name for name in _within(_STORE, listing) if name in named and name.endswith(".ncu-rep")
    ]
    _refresh(host, project, reports, listing)
    return run, notes


def _within(folder: str, listing: Listing) -> list[str]:
    return [name for name in listing if name.startswith(f"{folder}/")]


def _refresh(host: Host, project: Project, names: Iterable[str], listing: Listing) -> None:
    changed = [name for name in names if not _is_current(project, name, listing)]
    host.fetch({name: project.results / name for name in changed}, listing)


def _is_current(project: Project, name: str, listing: Listing) -> bool:
    try:
        facts = (project.results / name).stat()
    except OSError:
        return False
    size, nanoseconds = listing[name]
    # Windows keeps times to 100 ns.
    return facts.st_size == size and abs(facts.st_mtime_ns - nanoseconds) < 1000


def _check_names(host: Host, runs: list[StudyRun]) -> None:
    """These become files and folders."""
    for run in runs:
        for name in [run.study, run.machine.name, *(each.stem for each in run.variants)]:
            if not is_plain_name(name):
                raise UserError(
                    f"{host.name}: its run has the name {name!r}, which is no plain name for a "
                    "file. The run was not taken."
                )
