"""Child processes that cannot outlive their parent or their timeout."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

_TOOL_LOG_BYTES = 64 << 20
# Leads the group, and ends it when its input closes: so also after `kill -9` of this process.
_GUARD = ["/bin/sh", "-c", "read -r line; kill -s KILL 0"]


@contextmanager
def supervised(
    command: Sequence[str | Path],
    environment: Mapping[str, str],
    stdin: str,
    log: IO[bytes],
    pipe: bool,
) -> Iterator[subprocess.Popen[bytes]]:
    """A process in a group of its own, which does not outlive the block, or this process."""
    with subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0) as guard:
        with tempfile.TemporaryFile() as given:
            given.write(stdin.encode())
            given.seek(0)
            process = subprocess.Popen(
                command,
                stdin=given,
                stdout=subprocess.PIPE if pipe else log,
                stderr=log,
                env=environment,
                process_group=guard.pid,
            )
        with process:
            try:
                yield process
            finally:
                os.killpg(guard.pid, signal.SIGKILL)
                process.kill()  # in case it left the group


def run_to_end(
    command: Sequence[str | Path], environment: Mapping[str, str], stdin: str, timeout: float
) -> tuple[bool, str]:
    """Whether a tool that wraps a program ended well, and all that the two printed."""
    with tempfile.TemporaryFile() as log:
        with supervised(command, environment, stdin, log, pipe=False) as process:
            try:
                ok, note = process.wait(timeout) == 0, ""
            except subprocess.TimeoutExpired:
                ok, note = False, f"\n{timeout_reason(timeout)}"
        return ok, log_tail(log, _TOOL_LOG_BYTES) + note


def log_tail(log: IO[bytes], most: int) -> str:
    size = os.fstat(log.fileno()).st_size
    return os.pread(log.fileno(), min(size, most), max(0, size - most)).decode(errors="replace")


def timeout_reason(timeout: float | None) -> str:
    return f"no answer within {timeout:g} s: it hangs, or needs a larger `timeout`"
