"""Kernel Ladder: verify, time, profile and report each step of a CUDA kernel's optimisation."""

from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent

# The wheel installs this file as the package's __init__.py. In a checkout, this line makes the
# folders beside it the package's contents all the same.
__path__ = [str(ROOT)]

import_module(f"{__name__}.workflow.released_names").install()
