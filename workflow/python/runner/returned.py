"""Checks the arrays that `run` returned, and copies them to the outputs, outside the timer."""

import sys
from collections.abc import Mapping
from typing import Any

from . import arrays
from .failures import nearest
from .harness import Buffer, Harness
from .settings import argument_name
from .user_code import Function


def collect(
    returned: Any,
    run: Function,
    buffers: dict[str, Buffer],
    on_gpu: dict[str, bool],
    harness: Harness,
    stream: int,
) -> None:
    elsewhere = {}
    for name, array in _by_name(returned, run, buffers).items():
        _check(array, buffers[name], buffers, on_gpu[name], run)
        if buffers[name].nbytes and arrays.address_of(array) != buffers[name].address:
            elsewhere[buffers[name].index] = array
    for index, array in elsewhere.items():
        harness.call("copy_to_output", index, arrays.address_of(array), stream)
    # The allocator hands this memory out again, and a later call must not find its answer there.
    for index, array in elsewhere.items():
        if arrays.library_of(array) != arrays.NUMPY or array.flags.writeable:
            harness.call("poison", index, arrays.address_of(array), stream)


def _by_name(returned: Any, run: Function, buffers: dict[str, Buffer]) -> dict[str, Any]:
    outputs = [name for name, buffer in buffers.items() if buffer.is_output]
    untaken = [name for name in outputs if name not in run.arguments]
    named = {}
    if isinstance(returned, Mapping):
        named = {argument_name(str(key)): arrays.as_array(each) for key, each in returned.items()}
    elif arrays.library_of(array := arrays.as_array(returned)):
        if len(candidates := untaken or outputs) != 1:
            raise run.mistake(
                f"returned one array, but the outputs are {', '.join(outputs)}. Return a dict."
            )
        named = {candidates[0]: array}
    elif returned is not None and untaken:
        raise run.mistake(
            f"returned a {type(returned).__name__}. Return one array, or a dict of arrays by name."
        )
    for name in named:
        if name not in outputs:
            raise run.mistake(f'returned "{name}", which is no output. {nearest(name, outputs)}')
    for name in untaken:
        if name not in named:
            raise run.mistake(
                f'leaves out "{name}". Take it as an argument to write, or return it.'
            )
    return named


def _check(
    array: Any, own: Buffer, buffers: dict[str, Buffer], on_gpu: bool, run: Function
) -> None:
    library = arrays.library_of(array)
    # A subclass could put its work off until it is read.
    if not library or type(array) is not getattr(sys.modules[library], arrays.CLASS_NAMES[library]):
        raise run.mistake(
            f'returned a {type(array).__name__} as "{own.name}". Return a plain array.'
        )
    layout = arrays.layout_of(array)
    if layout.dtype != own.dtype:
        raise run.mistake(f'returned "{own.name}" as {layout.dtype}. It must be {own.dtype}.')
    if layout.shape != own.shape:
        raise run.mistake(
            f'returned "{own.name}" with the shape {layout.shape}. It must have {own.shape}.'
        )
    if own.nbytes == 0:
        return
    start = arrays.address_of(array)
    if layout.on_gpu != on_gpu or start == 0:
        raise run.mistake(f'must return "{own.name}" on the {"GPU" if on_gpu else "host"}.')
    is_row_major = arrays.is_row_major(array)
    end = start + (own.nbytes if is_row_major else 1)
    for other in buffers.values():
        overlaps = start < other.address + other.nbytes and other.address < end
        if overlaps and (other is not own or start != own.address):
            kind = "output" if other.is_output else "input"
            raise run.mistake(
                f'returned the {kind} "{other.name}", or a view of it, as "{own.name}". Compute '
                "the result into memory of its own."
            )
    if not is_row_major:
        raise run.mistake(
            f'returned "{own.name}" in another order than row-major. Make it contiguous, which is '
            "part of the work."
        )
