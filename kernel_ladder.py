"""Kernel Ladder: verify, time, profile and report each step of a CUDA kernel's optimisation.

`run`, `load`, `compare` and `chart` are for notebooks and scripts. A mistake raises `UserError`.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

__all__ = ["ROOT", "UserError", "chart", "compare", "load", "run"]

ROOT = Path(__file__).resolve().parent

# The wheel installs this file as the package's __init__.py. In a checkout, this line makes the
# folders beside it the package's contents all the same.
__path__ = [str(ROOT)]

import_module(f"{__name__}.workflow.released_names").install()

if TYPE_CHECKING:
    from .workflow.notebook.functions import chart, compare, load, run
    from .workflow.system.errors import UserError
else:

    def __getattr__(name: str) -> object:
        """pandas and matplotlib take a second to import, and every job imports this file."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "system.errors" if name == "UserError" else "notebook.functions"
        return getattr(import_module(f"{__name__}.workflow.{home}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
