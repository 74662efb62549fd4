"""Runs jobs on all cores, in forked processes that inherit their data instead of a pickled copy."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

from ..hardware.cores import usable_cores

_Job = Callable[[], dict[str, str]]
_jobs: list[_Job] = []  # in a worker


def side_by_side(jobs: list[_Job]) -> list[dict[str, str]]:
    """Their results, in order. Only on Linux is forking safe."""
    workers = min(len(jobs), usable_cores()) if sys.platform == "linux" else 1
    if workers < 2:
        return [job() for job in jobs]
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _adopt, (jobs,)) as pool:
        return list(pool.map(_run, range(len(jobs))))


def _adopt(jobs: list[_Job]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the parent reports a Ctrl-C
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _jobs[:] = jobs


def _end_with_parent() -> None:
    """A worker that outlived a killed parent would wait for ever, and hold its locks."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(index: int) -> dict[str, str]:
    return _jobs[index]()
