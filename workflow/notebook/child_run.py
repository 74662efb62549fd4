"""Runs `ladder run` as a child process, and draws its progress in this one.

Snakemake, the signal handlers and the folder's lock all expect a process of their own.
"""

import json
import os
import signal
import subprocess
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kernel_ladder import ROOT

from ..system.progress import REPORT_MARK, REPORT_VARIABLE

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # that a notebook without ipywidgets gets a bar of text
    from tqdm.auto import tqdm

_BAR_FORMAT = "{desc}: {percentage:3.0f}%|{bar}| {n} of {total} jobs, {elapsed}{postfix}"


def run_in_child(folder: Path, words: Sequence[str]) -> tuple[int, list[str]]:
    """Its exit status, and the lines that it printed."""
    environment = os.environ | {REPORT_VARIABLE: "1"}
    if (ROOT / "kernel_ladder.py").exists():  # a checkout need not be installed
        paths = [str(ROOT), os.environ.get("PYTHONPATH", "")]
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    display = _Display()
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "kernel_ladder.workflow", "run", *words],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as child:
        assert child.stdout
        try:
            for line in child.stdout:
                display.show(line.rstrip("\n"))
        except BaseException:
            child.send_signal(signal.SIGINT)
            child.communicate()
            raise
        finally:
            display.close()
    return child.returncode, display.lines


class _Display:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._bar: tqdm[Any] | None = None

    def show(self, line: str) -> None:
        # Jobs share the pipe, so a report may follow another job's unfinished line.
        text, _, report = line.partition(REPORT_MARK)
        if text:
            self.lines.append(text)
            tqdm.write(text, file=sys.stderr)
        if report:
            self._advance(*json.loads(report))

    def _advance(self, label: str, done: int, total: int, unit: str, now: str) -> None:
        if unit == "jobs" and self._bar is None:
            self._bar = tqdm(desc=label, total=total, bar_format=_BAR_FORMAT, miniters=0)
        if self._bar is not None:
            within = now if unit == "jobs" else f"{label}, {done} of {total} {unit}"
            self._bar.set_postfix_str(within, refresh=False)
            self._bar.update(done - self._bar.n if unit == "jobs" else 0)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.set_postfix_str("", refresh=False)
            self._bar.close()
