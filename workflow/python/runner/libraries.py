"""The state of PyTorch, Triton and CuPy: their caches, their current stream, their memory."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .arrays import CUPY, TORCH
from .autotuning import forget_choices

# The getter of each setting that a variant may change for the whole process, by its setter.
_TORCH_SETTINGS = {
    "set_default_dtype": "get_default_dtype",
    "set_grad_enabled": "is_grad_enabled",
    "set_float32_matmul_precision": "get_float32_matmul_precision",
}
# CuPy may refer to its current stream only weakly.
_cupy_streams: dict[int, Any] = {}


def configure(cache: Path, has_gpu: bool) -> None:
    """Before any of them is imported."""
    for name, folder in [("TRITON", "triton"), ("TORCHINDUCTOR", "inductor"), ("CUPY", "cupy")]:
        os.environ.setdefault(f"{name}_CACHE_DIR", str(cache / folder))
    # Its pool of compiling processes would be starting while the first samples are taken.
    os.environ.setdefault("TORCHINDUCTOR_COMPILE_THREADS", "1")
    os.environ["TRITON_INTERPRET"] = "0" if has_gpu else "1"


def cache_bytecode(cache: Path) -> None:
    """Where PyTorch is installed without bytecode, every process would spend seconds making it."""
    spec = find_spec(TORCH)
    if spec and spec.cached and not (sys.pycache_prefix or Path(spec.cached).exists()):
        sys.pycache_prefix, sys.dont_write_bytecode = str(cache / "bytecode"), False


def begin_case() -> None:
    """So that a case's code and memory do not depend on the cases before it."""
    forget_choices()
    # After a second shape, torch.compile makes slower code for any shape. After eight it gives up.
    if dynamo := sys.modules.get("torch._dynamo"):
        dynamo.reset()
    if (torch := sys.modules.get(TORCH)) and torch.cuda.is_initialized():
        torch.cuda.empty_cache()
    if (cupy := sys.modules.get(CUPY)) and cupy.cuda.is_available():
        cupy.get_default_memory_pool().free_all_blocks()


def torch_settings() -> dict[str, Any]:
    found = {}
    for setter, getter in _TORCH_SETTINGS.items() if TORCH in sys.modules else []:
        with suppress(RuntimeError):  # once the precision was set through fp32_precision
            found[setter] = getattr(sys.modules[TORCH], getter)()
    return found


@contextmanager
def using_torch_settings(wanted: dict[str, Any]) -> Iterator[None]:
    now = torch_settings()
    changed = [setter for setter in wanted if now.get(setter, wanted[setter]) != wanted[setter]]
    for setter in changed:
        getattr(sys.modules[TORCH], setter)(wanted[setter])
    try:
        yield
    finally:
        for setter in changed:
            getattr(sys.modules[TORCH], setter)(now[setter])


def make_current(stream: int) -> None:
    if (torch := sys.modules.get(TORCH)) and torch.cuda.is_available():
        torch.cuda.set_stream(torch.cuda.ExternalStream(stream))
    if cupy := sys.modules.get(CUPY):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # its successor needs CuPy 14
            _cupy_streams.setdefault(stream, cupy.cuda.ExternalStream(stream)).use()
