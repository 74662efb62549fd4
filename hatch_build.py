"""Moves three loose files into the wheel's package. Hatch itself moves only folders."""

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LooseFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        # In an editable install, copies would hide the checkout.
        if version == "standard":
            build_data["force_include"] |= {
                "kernel_ladder.py": "kernel_ladder/__init__.py",
                "Snakefile": "kernel_ladder/Snakefile",
                "workflow/notebook/py.typed": "kernel_ladder/py.typed",
            }
