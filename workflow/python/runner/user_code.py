"""Imports the user's files, and calls their functions with the arguments that they name."""

import inspect
import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, partial
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from .failures import CaseEnded, nearest, relative

_VARIANTS = "ladder_variants"


class _FromSource(SourceFileLoader):
    """Cached bytecode misses an edit that keeps a file's size, within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def _spec(name: str, path: Path) -> ModuleSpec:
    spec = spec_from_file_location(name, path, loader=_FromSource(name, str(path)))
    assert spec
    return spec


@dataclass(frozen=True)
class _HelperFinder:
    """The variants' folder is not on the path, since a baseline may be called torch.py."""

    folder: Path

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        files = [self.folder / f"{name}.py", self.folder / name / "__init__.py"]
        found = [file for file in files if name.startswith("_") and file.is_file()]
        return _spec(name, found[0]) if found else None


def import_variant(path: Path) -> ModuleType:
    if _VARIANTS not in sys.modules:
        sys.modules[_VARIANTS] = package = ModuleType(_VARIANTS)
        package.__path__ = [str(path.parent)]
        sys.meta_path.append(_HelperFinder(path.parent))
    return import_file(f"{_VARIANTS}.{path.stem.replace('-', '_')}", path)


def import_file(name: str, path: Path) -> ModuleType:
    if name not in sys.modules:
        spec = _spec(name, path)
        assert spec.loader
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


@dataclass(frozen=True)
class Function:
    """One of the functions that a variant or a problem defines."""

    module: ModuleType
    name: str
    roots: list[str]

    @property
    def exists(self) -> bool:
        return callable(getattr(self.module, self.name, None))

    @cached_property
    def arguments(self) -> dict[str, inspect.Parameter]:
        if not self.exists:
            names = [name for name, value in vars(self.module).items() if inspect.isfunction(value)]
            close = get_close_matches(self.name, names, n=1)
            remedy = f"Is {close[0]}() meant to be it?" if close else "Define it."
            raise self.mistake(f"is missing. {remedy}")
        every = inspect.signature(getattr(self.module, self.name)).parameters
        return {n: p for n, p in every.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}

    def mistake(self, complaint: str) -> CaseEnded:
        """Its reason starts with the file, the line and the function's name."""
        file, line = str(self.module.__file__), ""
        function = getattr(self.module, self.name, None)
        if code := getattr(function and inspect.unwrap(function), "__code__", None):
            file, line = code.co_filename, f":{code.co_firstlineno}"
        where = relative(file, self.roots) or Path(file).name
        return CaseEnded("wrong", f"{where}{line}: {self.name}() {complaint}")

    def check_arguments(self, known: Collection[str], kind: str) -> None:
        for name, argument in self.arguments.items():
            if name not in known and argument.default is argument.empty:
                raise self.mistake(f'asks for "{name}", which is no {kind}. {nearest(name, known)}')

    def bound(self, values: Mapping[str, Any]) -> Callable[[], Any]:
        wanted = self.arguments.items()
        by_place = [values.get(n, p.default) for n, p in wanted if p.kind is p.POSITIONAL_ONLY]
        by_name = {n: values[n] for n, p in wanted if n in values and p.kind != p.POSITIONAL_ONLY}
        return partial(getattr(self.module, self.name), *by_place, **by_name)
