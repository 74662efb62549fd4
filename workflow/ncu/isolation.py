"""Calls of ncu's Python module, made in a process of their own.

The module is native code. That of 2024.1 aborts once pandas is loaded, and any may crash on a
damaged report, which must not end the run.
"""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from ..system.errors import UserError
from .report import report_module

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_CHILD = f"import sys; sys.path[:] = sys.argv[3:]; from {__name__} import _answer; _answer()"


@dataclass(frozen=True)
class ReportModule:
    """Stands for the module among the arguments of an isolated call."""

    ncu: Path | None

    def load_report(self, path: str) -> Any:
        return report_module(self.ncu).load_report(path)


def isolated(
    ncu: Path | None,
    function: Callable[_Arguments, _Result],
    *arguments: _Arguments.args,
    **keywords: _Arguments.kwargs,
) -> _Result:
    """The function's result or its exception. A crash becomes a UserError."""
    with tempfile.NamedTemporaryFile() as answer:
        done = subprocess.run(
            [sys.executable, "-P", "-c", _CHILD, str(ncu or ""), answer.name, *sys.path],
            input=pickle.dumps((function, arguments, keywords)),
            capture_output=True,
        )
        if done.returncode:
            last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise UserError(
                f"ncu's Python module crashed ({last_words or f'status {done.returncode}'}). "
                "The report may be damaged, or need a newer ncu."
            )
        error, result = pickle.load(answer)
    if error:
        raise error
    returned: _Result = result
    return returned


def _answer() -> None:
    ncu, path = sys.argv[1:3]
    answer: tuple[Exception | None, object]
    try:
        report_module(Path(ncu) if ncu else None)  # before unpickling imports anything else
        function, arguments, keywords = pickle.load(sys.stdin.buffer)
        answer = None, function(*arguments, **keywords)
    except Exception as error:
        answer = error, None
    Path(path).write_bytes(pickle.dumps(answer))
