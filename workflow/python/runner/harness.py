"""The harness's library, as kernels/python/interface.hpp declares it."""

import ctypes
import json
import math
import os
from collections.abc import Callable, Sequence
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from .settings import argument_name

Event = IntEnum("Event", "DECLARE GENERATE REFERENCE SKIP PREPARE RUN COLLECT", start=0)
Role = IntEnum("Role", "INPUT CONSTANT OUTPUT INOUT ZEROED", start=0)

_HOOK = ctypes.CFUNCTYPE(None, c_int, c_uint64)
# Each function's result, then its arguments.
_SIGNATURES: dict[str, list[Any]] = {
    "serve": [c_int, c_int, POINTER(c_char_p), _HOOK, c_bool],
    "is_emulated": [c_bool],
    "case": [c_char_p],
    "buffers": [c_char_p],
    "host": [c_void_p, c_int],
    "writable": [c_void_p, c_int],
    "declare": [None, c_char_p, c_int, c_char_p, POINTER(c_size_t), c_int, c_double, c_double],
    "state_work": [None, c_double, c_char_p],
    "state_demand": [None, c_char_p, c_double],
    "copy_to_output": [None, c_int, c_void_p, c_void_p],
    "poison": [None, c_int, c_void_p, c_void_p],
    "skip": [None, c_char_p],
    "end_case": [None, c_char_p, c_char_p],
}


@dataclass(frozen=True)
class Buffer:
    index: int
    name: str
    role: Role
    dtype: str  # by PyTorch's name
    shape: tuple[int, ...]
    nbytes: int
    in_device_memory: bool  # which is the host's under emulation
    address: int

    @property
    def is_output(self) -> bool:
        return self.role not in (Role.INPUT, Role.CONSTANT)


class Harness:
    def __init__(self, library: str) -> None:
        loaded = ctypes.CDLL(library)
        self._functions = {name: loaded[f"ladder_{name}"] for name in _SIGNATURES}
        for name, function in self._functions.items():
            function.restype, *arguments = _SIGNATURES[name]
            function.argtypes = arguments
        self.is_emulated: bool = self.call("is_emulated")

    def call(self, name: str, *arguments: object) -> Any:
        encoded = (a.encode(errors="replace") if isinstance(a, str) else a for a in arguments)
        return self._functions[name](*encoded)

    def serve(self, words: Sequence[str], hook: Callable[[int, int], None], on_cpu: bool) -> int:
        argv = (c_char_p * (len(words) + 1))(b"program", *map(os.fsencode, words))
        status: int = self.call("serve", len(argv), argv, _HOOK(hook), on_cpu)
        return status

    def case(self) -> str:
        return os.fsdecode(self.call("case"))

    def buffers(self) -> dict[str, Buffer]:
        found = {}
        for index, each in enumerate(json.loads(self.call("buffers"))["buffers"]):
            shape, width = tuple(map(int, each["shape"])), int(each["element_bytes"])
            name = argument_name(each["name"])
            found[name] = Buffer(
                index=index,
                name=name,
                role=Role(each["role"]),
                # A struct is a last dimension of bytes.
                dtype=each["type"] or "uint8",
                shape=shape if each["type"] else (*shape, width),
                nbytes=math.prod(shape) * width,
                in_device_memory=each["on_device"],
                address=int(each["address"]),
            )
        return found

    def keys(self) -> dict[str, bytes]:
        """What a C++ problem took from `bytes()`."""
        listed = json.loads(self.call("buffers"))["keys"]
        return {argument_name(name): bytes(map(int, content)) for name, content in listed.items()}

    def declare(
        self, name: str, role: int, dtype: str, shape: Sequence[int], tolerance: Sequence[float]
    ) -> None:
        extents = (c_size_t * len(shape))(*shape)
        self.call("declare", name, role, dtype, extents, len(shape), *tolerance)
