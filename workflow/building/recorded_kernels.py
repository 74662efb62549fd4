"""Takes a variant's registers and SASS from a recorded run of the same code, in place of nvcc."""

import gzip
import json
import zlib
from contextlib import suppress
from functools import cache
from glob import escape
from pathlib import Path
from typing import Any

import cattrs

from ...analysis.model.run import Kernel
from ...analysis.model.run_limits import MAX_STUDY_BYTES
from ..planning.plan import Plan, VariantPlan

# Whatever shows the recorded run says what is wrong with it.
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, RecursionError)


def recorded_kernels(plan: Plan, variant: VariantPlan) -> tuple[list[Kernel], str] | None:
    """With the version of the nvcc that made them."""
    for path in plan.project.glob(f"reports/recorded/*/{escape(variant.study)}.json.gz"):
        with suppress(*_DAMAGE, cattrs.BaseValidationError):
            made, variants = _provenance_and_variants(path, path.stat().st_mtime_ns)
            for each in variants if made["arch"] == plan.arch and made["nvcc"] else []:
                code = (each["name"], each["fingerprint"], each.get("build", {}))
                # A variant that did not compile has no kernels.
                if code == (variant.name, variant.fingerprint, variant.build) and each["kernels"]:
                    return cattrs.structure(each["kernels"], list[Kernel]), str(made["nvcc"])
    return None


@cache
def _provenance_and_variants(path: Path, _edited: int) -> tuple[Any, Any]:
    """As plain JSON: checking the whole run would take as long as nvcc."""
    with gzip.open(path) as file:
        run = json.loads(file.read(MAX_STUDY_BYTES))
    return run["provenance"], run["variants"]
