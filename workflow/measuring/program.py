"""Runs a variant's program over a list of cases, and survives whatever it does."""

import json
import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..system.processes import log_tail, supervised, timeout_reason
from ..system.progress import Progress

Answer = dict[str, Any]

_POLL_SECONDS = 0.5
_LOG_BYTES = 6000


def run_cases(
    program: Path,
    mode: str,
    cases: Sequence[str],
    environment: Mapping[str, str],
    timeout: float | None,
    options: Mapping[str, object] | None = None,
    notes: Mapping[str, str] | None = None,
) -> Iterator[tuple[str, Answer]]:
    """Each case's answer as it comes. A crash or a hang fails one case, and the rest go on."""
    command: list[str | Path] = [program, mode, "-"]
    command += [f"{key}={value}" for key, value in (options or {}).items()]
    with Progress(f"{mode} {program.parent.name}", len(cases)) as progress:
        for answered in _restarting(command, cases, notes or {}, environment, timeout):
            progress.advance()
            yield answered


def case_lines(cases: Sequence[str], notes: Mapping[str, str]) -> str:
    """A program's input: a case on each line, with any notes on it after a tab."""
    return "".join(f"{case}\t{notes[case]}\n" if notes.get(case) else f"{case}\n" for case in cases)


def _restarting(
    command: list[str | Path],
    cases: Sequence[str],
    notes: Mapping[str, str],
    environment: Mapping[str, str],
    timeout: float | None,
) -> Iterator[tuple[str, Answer]]:
    done = 0
    while done < len(cases):
        stdin = case_lines(cases[done:], notes)
        with (
            tempfile.TemporaryFile() as log,
            supervised(command, environment, stdin, log, pipe=True) as process,
        ):
            for answer in _answers(process, len(cases) - done, timeout):
                done += 1
                if answer["status"] == "failed":
                    answer["log"] = log_tail(log, _LOG_BYTES)
                yield cases[done - 1], answer
                if answer["status"] == "failed":
                    break


def _answers(
    process: subprocess.Popen[bytes], count: int, timeout: float | None
) -> Iterator[Answer]:
    assert process.stdout
    pending = b""
    while count > 0:
        # Any line is a sign of progress: a slow reference sends an empty one after each run.
        deadline = time.monotonic() + (timeout or 1e9)
        while b"\n" not in pending:
            code = process.poll()
            # A child of the program may keep the pipe open, so silence alone proves nothing.
            is_ready = select.select([process.stdout], [], [], _POLL_SECONDS * (code is None))[0]
            if is_ready and (received := os.read(process.stdout.fileno(), 1 << 16)):
                pending += received
            elif code is not None:
                yield {"status": "failed", "reason": _ending(code)}
                return
            elif time.monotonic() > deadline:
                yield {"status": "failed", "reason": timeout_reason(timeout), "timed_out": True}
                return
            elif is_ready:  # closed, and about to end
                time.sleep(0.01)
        line, _, pending = pending.partition(b"\n")
        if line.startswith(b'{"'):
            count -= 1
            yield json.loads(line.decode(errors="replace"))


def _ending(code: int) -> str:
    if code == -signal.SIGKILL:
        return "the program was killed, most likely because the host ran out of memory"
    if code < 0:
        return f"the program crashed: {signal.strsignal(-code)}"
    return f"the program ended early, with exit status {code}"
