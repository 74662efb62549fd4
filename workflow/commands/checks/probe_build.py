"""What every check has: a way to try a command, and a form for what it found."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...system.processes import run_to_end

OK, WARNING, FAILED, SKIPPED = "ok", "warning", "FAILED", "skipped"


@dataclass(frozen=True)
class Finding:
    check: str
    verdict: str
    text: str
    remedy: str = ""


@dataclass(frozen=True)
class Outcome:
    ok: bool
    log: str

    @property
    def complaint(self) -> str:
        """The line that most likely names the cause."""
        lines = [line.strip() for line in self.log.splitlines() if line.strip()]
        errors = [line for line in lines if re.search("error|fatal|fail", line, re.IGNORECASE)]
        return (errors or lines[-1:] or ["it failed, and printed nothing"])[0][:240]

    def find(self, pattern: str) -> str:
        match = re.search(pattern, self.log) if self.ok else None
        return match[1] if match else ""


@dataclass(frozen=True)
class ProbeBuild:
    scratch: Path
    environment: Mapping[str, str]

    def call(self, *command: str | Path, seconds: float = 20) -> Outcome:
        # ncu, nvcc and the driver all leave files in one of these.
        elsewhere = dict.fromkeys(("HOME", "TMPDIR", "CUDA_CACHE_PATH"), str(self.scratch))
        try:
            ok, log = run_to_end(command, {**self.environment, **elsewhere}, "", seconds)
        except OSError as error:
            return Outcome(False, f"{command[0]}: {error.strerror}")
        # No setting lengthens these waits.
        return Outcome(ok, log.replace(": it hangs, or needs a larger `timeout`", ""))

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text)
        return self.scratch / name
