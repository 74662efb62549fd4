"""Nsight Compute, and the permission to read counters."""

import re
from pathlib import Path

from ...measuring.stages.profile import FORBIDDEN
from ...ncu.report import report_module
from ...system.errors import UserError
from .probe_build import FAILED, OK, Finding, Outcome, ProbeBuild

_METRIC = "sm__cycles_elapsed.max"
_REMEDIES = {
    "ERR_NVGPUCTRPERM": FORBIDDEN,
    r"not supported|unsupported": (
        "This ncu does not support the GPU. Put a version that does first on the PATH: "
        "`ncu --list-chips` names the chips of each."
    ),
    r"resource (was |is )?unavailable|ResourceUnavailable": (
        "Another profiler holds the counters. End it; for DCGM, `dcgmi profile --pause`."
    ),
    r"driver": "Upgrade the driver, or use the ncu of the CUDA version that the driver runs.",
}


def check_module(ncu: Path) -> Finding:
    try:
        module = report_module(ncu)
    except UserError as error:
        return Finding("ncu module", FAILED, "ncu_report cannot be imported", str(error))
    return Finding("ncu module", OK, str(module.__file__))


def check_counters(bench: ProbeBuild, ncu: Path, program: Path) -> Finding:
    """Tried for real: only that shows whether ncu supports the GPU, and this user may."""
    options = ["--config-file=off", "--clock-control=none", f"--metrics={_METRIC}"]
    tried = bench.call(ncu, *options, program, seconds=60)
    # ncu can report an error, and still exit with 0 and print a normal-looking table.
    errors = "\n".join(re.findall(r".*(?:==ERROR==|ERR_NVGPU).*", tried.log))
    if not errors and tried.find(rf"{_METRIC}\s+\w+\s+(\d)"):
        return Finding("counters", OK, "ncu supports the GPU, and may read its counters")
    if errors or not tried.ok:
        cause = Outcome(False, errors or tried.log).complaint
    else:
        cause = "it printed no counter"
    fitting = (
        remedy
        for pattern, remedy in _REMEDIES.items()
        if re.search(pattern, errors or tried.log, re.IGNORECASE)
    )
    remedy = next(fitting, "Run ncu by hand on any CUDA program, and mend what it reports.")
    return Finding("counters", FAILED, f"ncu reads no counters: {cause}", remedy)
