"""Runs a variant's program over a list of cases, and survives whatever it does."""

import ctypes
import json
import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

Answer = dict[str, Any]

_LOG_BYTES = 6000
_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None)


@contextmanager
def supervised(
    command: Sequence[str | Path],
    environment: Mapping[str, str],
    stdin: str,
    log: IO[bytes],
    pipe: bool,
) -> Iterator[subprocess.Popen[bytes]]:
    """A process in a group of its own, which does not outlive the block, or this process."""
    with tempfile.TemporaryFile() as given:
        given.write(stdin.encode())
        given.seek(0)
        process = subprocess.Popen(
            command,
            stdin=given,
            stdout=subprocess.PIPE if pipe else log,
            stderr=log,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL),
        )
    with process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def run_to_end(
    command: Sequence[str | Path], environment: Mapping[str, str], stdin: str, timeout: float
) -> tuple[bool, str]:
    """Whether a tool that wraps a program ended well, and all that the two printed."""
    with tempfile.TemporaryFile() as log:
        with supervised(command, environment, stdin, log, pipe=False) as process:
            try:
                ok, note = process.wait(timeout) == 0, ""
            except subprocess.TimeoutExpired:
                ok, note = False, f"\n{_too_slow(timeout)}"
        log.seek(0)
        return ok, log.read().decode(errors="replace") + note


def run_cases(
    program: Path,
    mode: str,
    cases: Sequence[str],
    environment: Mapping[str, str],
    timeout: float | None,
    options: Mapping[str, object] | None = None,
) -> Iterator[tuple[str, Answer]]:
    """Each case's answer as it comes. A crash or a hang fails one case, and the rest go on."""
    command: list[str | Path] = [program, mode, "-"]
    command += [f"{key}={value}" for key, value in (options or {}).items()]
    done = 0
    while done < len(cases):
        stdin = "".join(f"{case}\n" for case in cases[done:])
        with (
            tempfile.TemporaryFile() as log,
            supervised(command, environment, stdin, log, pipe=True) as process,
        ):
            for answer in _answers(process, len(cases) - done, timeout):
                done += 1
                if answer["status"] == "failed":
                    log.seek(max(0, log.seek(0, os.SEEK_END) - _LOG_BYTES))
                    answer["log"] = log.read().decode(errors="replace")
                yield cases[done - 1], answer
                if answer["status"] == "failed":
                    break


def _answers(
    process: subprocess.Popen[bytes], count: int, timeout: float | None
) -> Iterator[Answer]:
    assert process.stdout
    pending = b""
    while count > 0:
        deadline = time.monotonic() + (timeout or 1e9)
        while b"\n" not in pending:
            if not select.select([process.stdout], [], [], max(0, deadline - time.monotonic()))[0]:
                yield {"status": "failed", "reason": _too_slow(timeout), "timed_out": True}
                return
            if not (received := os.read(process.stdout.fileno(), 1 << 16)):
                yield {"status": "failed", "reason": _ending(process.wait())}
                return
            pending += received
        line, _, pending = pending.partition(b"\n")
        if line.startswith(b'{"'):
            count -= 1
            yield json.loads(line.decode(errors="replace"))


def _too_slow(timeout: float | None) -> str:
    return f"no answer within {timeout:g} s: it hangs, or needs a larger `timeout`"


def _ending(code: int) -> str:
    if code < 0:
        return f"the program crashed: {signal.strsignal(-code)}"
    return f"the program ended early, with exit status {code}"
