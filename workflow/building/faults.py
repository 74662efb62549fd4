"""Tells a failed build that is not the variant's fault, which must never become its verdict."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..system.errors import UserError

_MACHINE = re.compile(
    r"^.*(Killed signal|terminated with signal|died due to signal|out of memory allocating"
    r"|virtual memory exhausted|cannot execute '|(?:\.o|\.cubin): file (?:not recognized|truncated)"
    r"|(?:PCH|precompiled header) file|undefined reference to `ladder::emulation::).*",
    re.MULTILINE,
)
_FIRST_ERROR = re.compile(r"^(.*?):\d+:\d+: (?:fatal )?error", re.MULTILINE)
_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff")
_SHOWN_LINES = 12


class BuildFault(UserError):
    """Of the harness, the compiler or build/."""


def harness_fault(name: str, log: str) -> BuildFault:
    lines = [
        line for line in log.splitlines() if re.search("error|fatal|warning", line, re.IGNORECASE)
    ]
    shown = "\n".join((lines or log.splitlines())[:_SHOWN_LINES])
    return BuildFault(
        f"{shown}\n{name} is part of the harness, and does not compile, so no variant can be "
        "verified. Check build.nvcc_flags, build.host_flags, build.host_compiler and any file of "
        "your own that replaces one of the harness, or run `ladder doctor`."
    )


def refuse_machine_fault(tool: str, status: int, log: str) -> None:
    if status < 0 or (found := _MACHINE.search(log)):
        said = f"it was ended by signal {-status}" if status < 0 else found and found[0].strip()
        raise BuildFault(
            f"{tool} failed, and the variant is not the cause: {said}. Give the same command "
            "again. If that does not help, free some memory, or delete build/."
        )


def file_of_first_error(log: str) -> Path | None:
    found = _FIRST_ERROR.search(log)
    return Path(found[1]) if found else None


def saved_as_utf16(files: Sequence[Path]) -> list[Path]:
    """Compilers call such a file a thousand stray characters."""
    starts = {path: path.read_bytes()[:2] for path in files}
    return [path for path, start in starts.items() if start in _WIDE_MARKS or 0 in start]
