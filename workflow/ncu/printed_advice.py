"""The advice that ncu prints for a report, for what its Python module does not give."""

import math
import os
import tempfile
from dataclasses import replace
from pathlib import Path

from ...analysis.model.run import Launch, RuleResult
from ..system.errors import UserError
from ..system.processes import run_to_end
from .capture import DEBUG_BUILD, DURATION
from .exports import read_export

_SECONDS = 120


def with_printed_advice(launches: list[Launch], ncu: Path, report: Path) -> list[Launch]:
    """The launches as they are, if ncu prints nothing usable."""
    printed = _printed_launches(ncu, report)
    completed = []
    for launch in launches:
        # ncu prints in order of launch, and its module goes stream by stream.
        twin = next((i for i, each in enumerate(printed) if _same(launch, each)), None)
        rules = [] if twin is None else printed.pop(twin).rules
        completed.append(replace(launch, rules=_merged(launch.rules, rules)))
    return completed


def _printed_launches(ncu: Path, report: Path) -> list[Launch]:
    options = ["--config-file=off", "--print-units=base", "--print-kernel-base=mangled"]
    try:
        # ncu copies its sections into a home that lacks them.
        with tempfile.TemporaryDirectory() as home:
            environment = {**os.environ, "LC_ALL": "C", "HOME": home}
            command: list[str | Path] = [ncu, *options, "--import", report.absolute()]
            ok, text = run_to_end(command, environment, "", _SECONDS)
        return [each.launch for each in read_export(text.encode(), "point")] if ok else []
    except (OSError, UserError):
        return []


def _same(launch: Launch, printed: Launch) -> bool:
    durations = (each.counters.get(DURATION, 0) for each in (launch, printed))
    return launch.symbol == printed.symbol and math.isclose(*durations, rel_tol=1e-6)


def _merged(own: list[RuleResult], printed: list[RuleResult]) -> list[RuleResult]:
    """The module's own advice has better titles."""
    return [*own, *(each for each in printed if not own or each == DEBUG_BUILD)]
