"""Shortens Snakemake's messages to progress, warnings and errors."""

import logging
import re
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ..system import interrupts
from ..system.disk import COMPLAINT
from ..system.errors import MAKE_ROOM
from ..system.progress import Progress, say

# What follows any job's failure, whose cause the job has told already.
_AFTER_FAILURE = ("Exiting because a job", "At least one job did not", "Shutting down, this might")
# The preview writes the report's pages ahead of their rule.
_AFTER_PREVIEW = "output files of rule render were not present"
_SLURM_ASIDES = re.compile("sbatch call:|Detailed failure reason|For further error")
_LOG_LINES = 8
_TOLD_ITSELF = ("exit status 2", "exit status 130", "SIGINT")


class Console(logging.Filter):
    """As a filter on Snakemake's logger, it lets nothing through and prints for itself."""

    def __init__(self) -> None:
        super().__init__()
        self._rule, self._now, self._done = "", "", 0
        self._progress: Progress | None = None
        self._open = ExitStack()

    @staticmethod
    def install() -> "Console":
        from snakemake.logging import logger  # type: ignore[import-untyped]

        installed = [each for each in logger.filters if isinstance(each, Console)]
        logger.addFilter(console := installed[0] if installed else Console())
        return console

    def close(self) -> None:
        self._open.close()
        self._progress, self._done = None, 0

    def filter(self, record: logging.LogRecord) -> bool:
        facts: dict[str, Any] = vars(record)
        event, message = str(facts.get("event") or ""), record.getMessage()
        if interrupts.pressed.is_set():
            self.close()
        elif event == "progress":
            self._count(facts["done"], facts["total"])
        elif event == "job_info":
            self._rule = facts["rule_name"]
            self._now = " ".join(["now", self._rule, *dict(facts["wildcards"]).values()])
            if self._progress:
                self._progress.advance(0, self._now)
        elif event == "job_error":
            _tell_failure(facts)
        elif submitted := re.search(r"submitted with SLURM jobid (\d+)", message):
            say(f"{self._rule}: submitted as SLURM job {submitted[1]}")
        elif message.startswith("Nothing to be done"):
            say("Nothing to be done: the report is up to date.")
        elif complaint := COMPLAINT.search(message):
            say(f"Snakemake could not write its files: {complaint[0]}. {MAKE_ROOM}")
        elif record.levelno >= logging.WARNING and not _is_aftermath(message):
            say(message if record.levelno > logging.WARNING else f"Snakemake warns: {message}")
        return False

    def _count(self, done: int, total: int) -> None:
        if self._progress is None:
            self._progress = self._open.enter_context(Progress("run", total, "jobs"))
        self._progress.advance(done - self._done, self._now)
        self._done = done
        if done == total:
            self.close()


def _tell_failure(facts: dict[str, Any]) -> None:
    """A local job has printed its error. One on a node could only write it down."""
    message = facts.get("rule_msg") or ""
    if on_node := "SLURM" in message:
        say(f"{facts['rule_name']}: {_SLURM_ASIDES.split(message)[0].strip()}")
    logs = [log for log in map(Path, facts.get("log") or []) if log.is_file()]
    for log in [log for log in logs if log.stat().st_size][:1]:
        lines = log.read_text(errors="replace").splitlines()[-_LOG_LINES:] if on_node else []
        say("\n".join([*lines, f"The job's log is {log}"]))


def _is_aftermath(message: str) -> bool:
    own_words = "CalledProcessError" in message and any(each in message for each in _TOLD_ITSELF)
    return own_words or any(each in message for each in (*_AFTER_FAILURE, _AFTER_PREVIEW))
