"""Arrays of PyTorch, CuPy and NumPy over the harness's memory, and what is in a user's array."""

import ctypes
import sys
from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from .failures import CaseEnded
from .harness import Buffer

TORCH, CUPY, NUMPY = "torch", "cupy", "numpy"
CLASS_NAMES = {TORCH: "Tensor", CUPY: "ndarray", NUMPY: "ndarray"}
_ML_DTYPES = ("bfloat16", "float8_e4m3fn", "float8_e5m2")
FLOATS = ("float16", "float32", "float64", *_ML_DTYPES)
DTYPES = (*FLOATS, "bool", *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)))


@dataclass(frozen=True)
class Layout:
    library: str
    dtype: str
    shape: tuple[int, ...]
    on_gpu: bool


def library_of(value: object) -> str | None:
    """The library whose array this is, or None."""
    for library, name in CLASS_NAMES.items():
        if (module := sys.modules.get(library)) and isinstance(value, getattr(module, name)):
            return library
    return None


def as_array(value: Any) -> Any:
    """NumPy's reductions give a scalar in place of an array without dimensions."""
    numpy = sys.modules.get(NUMPY)
    return numpy.asarray(value) if numpy and isinstance(value, numpy.generic) else value


def layout_of(array: Any) -> Layout:
    library = library_of(array)
    assert library
    on_gpu = array.is_cuda if library == TORCH else library == CUPY
    return Layout(library, str(array.dtype).removeprefix("torch."), tuple(array.shape), on_gpu)


def address_of(array: Any) -> int:
    library = library_of(array)
    if library == TORCH:
        return int(array.data_ptr())
    return int(array.data.ptr if library == CUPY else array.ctypes.data)


def is_row_major(array: Any) -> bool:
    if library_of(array) == TORCH:
        return bool(array.is_contiguous() and not array.is_neg())
    return bool(array.flags.c_contiguous)


def view(library: str, buffer: Buffer, address: int, on_gpu: bool) -> Any:
    """An array of the buffer's type and shape over the memory at `address`."""
    module = import_module(library)
    if library == TORCH:
        return _tensor(module, buffer, address, on_gpu)
    dtype = _numpy_dtype(buffer.dtype)
    if buffer.nbytes == 0:
        return module.empty(buffer.shape, dtype)
    if library == NUMPY:
        return module.ndarray(buffer.shape, dtype, _host_bytes(address, buffer.nbytes))
    memory = module.cuda.UnownedMemory(address, buffer.nbytes, None)
    return module.ndarray(buffer.shape, dtype, module.cuda.MemoryPointer(memory, 0))


def placeholder(library: str, buffer: Buffer) -> Any:
    """An array with the buffer's type and shape, and no content."""
    if library == TORCH:
        torch = import_module(TORCH)
        return torch.empty(buffer.shape, dtype=getattr(torch, buffer.dtype), device="meta")
    numpy = import_module(NUMPY)
    return numpy.broadcast_to(numpy.zeros((), _numpy_dtype(buffer.dtype)), buffer.shape)


def copy_from_host(layout: Layout, buffer: Buffer, address: int) -> Any:
    if layout.library == TORCH:
        device = "cuda" if layout.on_gpu else "cpu"
        return view(TORCH, buffer, address, on_gpu=False).to(device, copy=True)
    return import_module(layout.library).array(view(NUMPY, buffer, address, on_gpu=False))


def copy_to_host(array: Any, buffer: Buffer, address: int) -> None:
    library = library_of(array)
    if library == TORCH:
        view(TORCH, buffer, address, on_gpu=False).copy_(array.detach())
    else:
        view(NUMPY, buffer, address, on_gpu=False)[...] = array.get() if library == CUPY else array


def _tensor(torch: Any, buffer: Buffer, address: int, on_gpu: bool) -> Any:
    if on_gpu and not torch.cuda.is_available():
        raise CaseEnded(
            "unverified",
            f"PyTorch {torch.__version__} in {sys.executable} cannot use this GPU: install a "
            "build of torch for this driver's CUDA, or name another interpreter with python=PATH",
        )
    dtype, device = getattr(torch, buffer.dtype), "cuda" if on_gpu else "cpu"
    if buffer.nbytes == 0:
        return torch.empty(buffer.shape, dtype=dtype, device=device)
    if on_gpu:
        interface = {"shape": (buffer.nbytes,), "typestr": "|u1", "data": (address, False)}
        memory = SimpleNamespace(__cuda_array_interface__=interface | {"version": 2})
        raw = torch.as_tensor(memory, device=device)
    else:
        raw = torch.frombuffer(_host_bytes(address, buffer.nbytes), dtype=torch.uint8)
    # Unlike a view of the bytes, this is an ordinary tensor to torch.compile.
    return torch.empty(0, dtype=dtype, device=device).set_(raw.untyped_storage(), 0, buffer.shape)


def _host_bytes(address: int, count: int) -> Any:
    return (ctypes.c_uint8 * count).from_address(address)


def _numpy_dtype(name: str) -> Any:
    return getattr(import_module("ml_dtypes"), name) if name in _ML_DTYPES else name
