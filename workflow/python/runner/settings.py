"""What the build tells the runner, through a JSON file beside the program."""

import hashlib
import json
import keyword
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

Value = int | float | str

_PARSERS = {"int": int, "float": float, "str": str}


def argument_name(name: str) -> str:
    """The name by which a function asks for a buffer or a parameter: `in` is `in_`."""
    return re.sub(r"\W", "_", name) + ("_" if keyword.iskeyword(name) else "")


@dataclass(frozen=True)
class Settings:
    roots: list[str]  # the project's folder first
    import_folders: list[str]
    parameter_types: dict[str, str]  # int, float or str
    problem: str | None  # problem.py, unless the problem is in C++
    declarations: str  # a folder for what the problem's cases declare
    compiled: str  # a folder for the caches of Triton, torch.compile and CuPy
    library: str = ""
    variant: str | None = None  # its .py file, unless it is compiled into the library
    on_cpu: bool = False
    build_values: dict[str, str] = field(default_factory=dict)
    autotuning: str = ""  # a folder for this variant's trials
    unverifiable: str = ""  # why no case can run, if the build knows

    def values(self, case: str) -> dict[str, Value]:
        """The case's parameters and the build parameters, each in its type."""
        pairs = (pair.partition("=") for pair in case.split())
        texts = {name: unquote(text) for name, _, text in pairs} | self.build_values
        return {
            argument_name(name): _PARSERS[kind](texts[name])
            for name, kind in self.parameter_types.items()
            if name in texts
        }


@dataclass(frozen=True)
class CaseFile:
    """What one process found out about a case, kept for those that follow."""

    folder: str
    values: dict[str, Value]

    @property
    def _path(self) -> Path:
        name = hashlib.sha256(repr(sorted(self.values.items())).encode()).hexdigest()[:16]
        return Path(self.folder, f"{name}.json")

    def read(self) -> Any:
        try:
            return json.loads(self._path.read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def write(self, content: object) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        partial = self._path.with_suffix(f".{os.getpid()}")
        partial.write_text(json.dumps(content))
        partial.replace(self._path)
