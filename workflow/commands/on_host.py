"""`--on HOST`: runs a command there, and keeps and reports its results here.

Nothing on this path may need Linux or a compiler, so the host parses the command's options.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from ..config.case_words import is_case_word
from ..config.composition import Composition, compose, compose_for
from ..config.project import Project
from ..remote.host import Host
from ..remote.results import RUN, fetch_run, fetch_trial, holding_results
from ..remote.ssh import connect
from ..remote.trials import TRIAL
from ..remote.wheels import MEASURING, PIPELINE
from ..remote.workspace import workspace_files, workspace_libraries
from ..system.errors import UserError
from ..system.progress import say

_MEASURE_NOTHING = ("--dry-run", "--cfg", "-c")


def main(project: Project, host_name: str, command: str, words: list[str]) -> None:
    if "--slurm" in words:
        raise UserError(
            "--on and --slurm do not go together. Log in to the cluster, and run --slurm there."
        )
    with connect(host_name) as connection:
        compositions = _compose(project, command, words)  # while ssh connects
        files = workspace_files(project, compositions)
        host = Host(connection)
        host.set_up(project.folder, PIPELINE if command == "run" else MEASURING)
        with tempfile.TemporaryDirectory() as scratch:
            (commit := Path(scratch, "COMMIT")).write_text(project.commit())
            files |= workspace_libraries(compositions, host.python)
            host.update(files | {"project/COMMIT": commit})
        host.start([command, *words], RUN if command == "run" else TRIAL)
        if command == "run":
            status = _finish_run(project, host, words)
        elif command == "try":
            status = _finish_try(project, host)
        else:
            status = host.wait()
    if status:
        sys.exit(status)


def _overrides(words: list[str]) -> list[str]:
    """No option's value looks like one."""
    return [word for word in words if word[:1] == "~" or ("=" in word and word[0] != "-")]


def _compose(project: Project, command: str, words: list[str]) -> list[Composition]:
    """To learn which files the studies need. A mistake in a config costs no call on the host."""
    if command == "run":
        return compose(project, _overrides(words))
    names = [word for word in words if word[:1] != "-" and word not in _overrides(words)]
    if command == "try" and names:
        settings = [word for word in _overrides(words) if not is_case_word(word)]
        return [compose_for(project, Path(names[0]).name, settings)]
    with suppress(UserError):  # for `doctor`, one of its findings
        return compose(project, [])
    return []


def _finish_run(project: Project, host: Host, words: list[str]) -> int:
    # Slow to import, so it is done while the host works.
    from ..runs.rendering import render_plan

    status = host.wait()
    if any(word.partition("=")[0] in _MEASURE_NOTHING for word in words):
        return status
    with holding_results(project):
        runs = fetch_run(host, project)
        host.leave()  # before rendering forks this process and its threads
        if runs:
            render_plan(project, [each.study for each in runs], _overrides(words))
            say("The report is reports/html/index.html")
    return status


def _finish_try(project: Project, host: Host) -> int:
    from ..runs.attempts import keep_attempt, print_attempt

    if status := host.wait():
        return status
    with holding_results(project):
        run, notes = fetch_trial(host, project)
        kept = keep_attempt(project, run)
    return 0 if print_attempt(project, kept, run, notes) else 1
