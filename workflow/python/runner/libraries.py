"""The state of PyTorch, Triton and CuPy: their caches, their current stream, their memory."""

import os
import sys
import warnings
from pathlib import Path
from typing import Any

from .arrays import CUPY, TORCH
from .autotuning import forget_choices


def configure(cache: Path, has_gpu: bool) -> None:
    """Before any of them is imported."""
    for name, folder in [("TRITON", "triton"), ("TORCHINDUCTOR", "inductor"), ("CUPY", "cupy")]:
        os.environ.setdefault(f"{name}_CACHE_DIR", str(cache / folder))
    # Its pool of compiling processes would be starting while the first samples are taken.
    os.environ.setdefault("TORCHINDUCTOR_COMPILE_THREADS", "1")
    os.environ["TRITON_INTERPRET"] = "0" if has_gpu else "1"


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


def make_current(stream: int) -> None:
    if (torch := sys.modules.get(TORCH)) and torch.cuda.is_available():
        torch.cuda.set_stream(torch.cuda.ExternalStream(stream))
    if cupy := sys.modules.get(CUPY):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # its successor needs CuPy 14
            _cupy_streams.setdefault(stream, cupy.cuda.ExternalStream(stream)).use()


# CuPy may refer to its current stream only weakly.
_cupy_streams: dict[int, Any] = {}
