"""Runs Snakemake in this process, and shows of its messages only progress and real news."""

import logging
import os
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from typing import Any

from kernel_ladder import ROOT

from ..config.project import Project
from ..system.disk import COMPLAINT
from ..system.errors import MAKE_ROOM
from ..system.progress import Status, erase_status, say

# What follows any job's failure, whose cause the job has told already.
_AFTER_FAILURE = ("Exiting because a job", "At least one job did not", "Shutting down, this might")
_SLURM_ASIDES = re.compile("sbatch call:|Detailed failure reason|For further error")
_LOG_LINES = 8
_TOLD_ITSELF = ("exit status 2", "exit status 130", "SIGINT")


class _Console(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._status, self._counted, self._rule = Status(), "", ""

    def filter(self, record: logging.LogRecord) -> bool:
        facts: dict[str, Any] = vars(record)
        event, message = str(facts.get("event") or ""), record.getMessage()
        if event == "progress":
            self._counted = f"{facts['done']} of {facts['total']} jobs done. "
        elif event == "job_info":
            self._rule, names = facts["rule_name"], " ".join(dict(facts["wildcards"]).values())
            self._status.show(f"{self._counted}Now: {self._rule} {names}".rstrip(), True)
        elif event == "job_error":
            _tell_failure(facts)
        elif submitted := re.search(r"submitted with SLURM jobid (\d+)", message):
            say(f"{self._rule}: submitted as SLURM job {submitted[1]}")
        elif message.startswith("Nothing to be done"):
            say("Nothing to be done: the report is up to date.")
        elif complaint := COMPLAINT.search(message):
            say(f"Snakemake could not write its files: {complaint[0]}. {MAKE_ROOM}")
        elif record.levelno >= logging.ERROR and not _is_aftermath(message):
            say(message)
        return False


def _tell_failure(facts: dict[str, Any]) -> None:
    """A local job has printed its error. One on a node could only write it down."""
    message = facts.get("rule_msg") or ""
    if on_node := "SLURM" in message:
        say(f"{facts['rule_name']}: {_SLURM_ASIDES.split(message)[0].strip()}")
    logs = [log for log in map(Path, facts.get("log") or []) if log.is_file()]
    for log in [log for log in logs if log.stat().st_size][:1]:
        lines = log.read_text(errors="replace").splitlines()[-_LOG_LINES:]
        say("\n".join([*lines * on_node, f"The job's log is {log}"]))


def _is_aftermath(message: str) -> bool:
    own_words = "CalledProcessError" in message and any(each in message for each in _TOLD_ITSELF)
    return own_words or any(each in message for each in _AFTER_FAILURE)


def run_snakemake(project: Project, arguments: Sequence[str], verbose: bool = False) -> bool:
    """Whether every job ended well."""
    # Snakemake and matplotlib would otherwise keep caches in the home folder.
    os.environ["XDG_CACHE_HOME"] = str(project.cache)
    os.environ["MPLCONFIGDIR"] = str(project.cache / "matplotlib")
    from snakemake.cli import args_to_api, parse_args  # type: ignore[import-untyped]
    from snakemake.exceptions import print_exception  # type: ignore[import-untyped]
    from snakemake.logging import logger  # type: ignore[import-untyped]

    if not verbose:
        logger.addFilter(_Console())
    try:
        with redirect_stderr(said := StringIO()):  # it names the profiles
            parser, options = parse_args(list(arguments))
    except BaseException:
        print(said.getvalue(), file=sys.stderr)
        raise
    try:
        return bool(args_to_api(options, parser))
    except OSError:
        raise
    except Exception as error:
        print_exception(error)
        return False
    finally:
        erase_status()


def local_arguments(target: str, cores: int | None) -> list[str]:
    """A profile that the user's environment names must not send these jobs elsewhere."""
    return [
        *(target, "--snakefile", str(ROOT / "Snakefile"), "--profile", "none"),
        *("--workflow-profile", str(ROOT / "profiles" / "default")),
        *("--cores", str(cores or len(os.sched_getaffinity(0)))),
    ]
