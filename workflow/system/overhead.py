"""Settings that spare a process work that it does not need. Imports nothing slow, to come first."""

import atexit
import gc
import os

# Python's own threshold is 700 or 2000. Imports and reports make millions of objects that stay.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_garbage_seldom() -> None:
    """And not at the exit, where it would walk every module only to free what the system frees."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def start_no_blas_threads() -> None:
    """NumPy and SciPy each start a thread a core, which spins, and charts multiply nothing large.

    Children inherit this, so it is not for a process that measures.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
