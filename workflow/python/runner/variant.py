"""A .py variant: its `skip`, `prepare` and `run`, with the buffers as arrays."""

import gc
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from . import arrays, libraries
from .arrays import CUPY, NUMPY, TORCH
from .autotuning import remembering_trials
from .failures import CaseEnded
from .harness import Buffer, Harness
from .returned import collect
from .settings import CaseFile, Settings, Value
from .user_code import Function, import_variant

_ANNOTATIONS = {CUPY: r"cupy|\bcp\.", TORCH: r"torch|Tensor", NUMPY: r"numpy|\bnp\.|NDArray"}


class Variant:
    """At one case."""

    def __init__(self, settings: Settings, values: dict[str, Value], harness: Harness) -> None:
        self._settings, self._harness = settings, harness
        self._trials = CaseFile(settings.autotuning, values)
        self._values: dict[str, Any] = {**harness.keys(), **values}
        module = import_variant(Path(str(settings.variant)))
        self._skip, self._prepare, self._run = (
            Function(module, name, settings.roots) for name in ("skip", "prepare", "run")
        )
        self._has_gpu = not (settings.on_cpu or harness.is_emulated)
        self._buffers = harness.buffers()
        self._call: Callable[[], Any] = lambda: None
        self._returned: Any = None
        self._is_first_call = True

    def skip(self, is_declared: bool) -> str:
        """A Python problem does not declare a case that is too large to emulate."""
        known = [*self._buffers, *self._values]
        for function in (self._run, self._prepare, self._skip) if is_declared else ():
            if function.exists or function is self._run:
                function.check_arguments(known, "buffer or parameter")
        if not self._skip.exists or not (is_declared or self._skip.arguments.keys() <= set(known)):
            return ""
        shapes = {
            name: arrays.placeholder(self._library(self._skip, name), buffer)
            for name, buffer in self._buffers.items()
            if name in self._skip.arguments
        }
        reason = self._skip.bound(self._values | shapes)()
        return "" if not reason else reason if isinstance(reason, str) else "its skip() says so"

    def prepare(self) -> None:
        self._buffers = self._harness.buffers()
        self._call, self._is_first_call = self._bound(self._run), True
        if self._prepare.exists:
            with remembering_trials(self._trials, self._has_gpu):
                self._bound(self._prepare)()

    def run(self, stream: int) -> None:
        self._returned = None  # so that the allocator hands out the same memory in each call
        if not self._is_first_call:
            self._returned = self._call()
            return
        self._is_first_call = False
        if self._has_gpu:
            libraries.make_current(stream)
        with remembering_trials(self._trials, self._has_gpu):
            self._returned = self._call()
        if self._has_gpu:
            libraries.make_current(stream)  # for a library that `run` itself imported
        _freeze_garbage_collector()

    def collect(self, stream: int) -> None:
        on_gpu = {name: self._is_on_gpu(buffer) for name, buffer in self._buffers.items()}
        collect(self._returned, self._run, self._buffers, on_gpu, self._harness, stream)
        self._returned = None

    def _is_on_gpu(self, buffer: Buffer) -> bool:
        return buffer.in_device_memory and self._has_gpu

    def _bound(self, function: Function) -> Callable[[], Any]:
        views = {
            name: self._view(function, buffer)
            for name, buffer in self._buffers.items()
            if name in function.arguments
        }
        return function.bound(self._values | views)

    def _view(self, function: Function, buffer: Buffer) -> Any:
        library = self._library(function, buffer.name)
        if library == NUMPY and buffer.in_device_memory:
            raise function.mistake(
                f'asks for "{buffer.name}" as a NumPy array, but it is on the GPU. Annotate it as '
                "torch.Tensor or cupy.ndarray, or start the file's name with cpu_."
            )
        if library == CUPY and not buffer.in_device_memory:
            raise function.mistake(
                f'asks for "{buffer.name}" as a CuPy array, but it is on the host. Annotate it as '
                "numpy.ndarray or torch.Tensor."
            )
        if library == CUPY and not self._has_gpu:
            raise CaseEnded("unverified", "needs a GPU: CuPy runs on nothing else")
        return arrays.view(library, buffer, buffer.address, self._is_on_gpu(buffer))

    def _library(self, function: Function, name: str) -> str:
        annotation = function.arguments[name].annotation
        text = repr(annotation)
        if isinstance(annotation, str):  # its first word may be an alias
            first = vars(function.module).get(re.split(r"\W", annotation)[0])
            text += f" {getattr(first, '__module__', '')} {getattr(first, '__name__', '')}"
        named = [library for library, pattern in _ANNOTATIONS.items() if re.search(pattern, text)]
        return named[0] if named else NUMPY if self._settings.on_cpu else TORCH


@cache
def _freeze_garbage_collector() -> None:
    """A full collection of what PyTorch imports takes longer than the stream is held."""
    gc.freeze()
