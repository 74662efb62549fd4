"""Takes a variant's registers and SASS from a recorded run of the same code, in place of nvcc."""

import gzip
import json
import zlib
from contextlib import suppress
from glob import escape

import cattrs

from ...analysis.model.run import Kernel
from ...analysis.model.run_limits import MAX_STUDY_BYTES
from ..planning.plan import Plan, VariantPlan

# Whatever shows the recorded run says what is wrong with it.
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, RecursionError)


def recorded_kernels(plan: Plan, variant: VariantPlan) -> tuple[list[Kernel], str] | None:
    """With the version of the nvcc that made them."""
    for path in plan.project.glob(f"reports/recorded/*/{escape(variant.study)}.json.gz"):
        with suppress(*_DAMAGE, cattrs.BaseValidationError), gzip.open(path) as file:
            # Reading the run as a whole would take as long as nvcc.
            run = json.loads(file.read(MAX_STUDY_BYTES))
            made = run["provenance"]
            for each in run["variants"] if made["arch"] == plan.arch and made["nvcc"] else []:
                code = (each["name"], each["fingerprint"], each.get("build", {}))
                # A variant that did not compile has no kernels.
                if code == (variant.name, variant.fingerprint, variant.build) and each["kernels"]:
                    return cattrs.structure(each["kernels"], list[Kernel]), str(made["nvcc"])
    return None
