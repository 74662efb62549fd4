"""Merges a source's two preprocessed texts: with __CUDA_ARCH__, for kernels, and without.

nvcc compiles both. Here one program holds both bodies of each function that differs, and chooses
as it runs. So a reference keeps its host code, even where it shares a function with a kernel.
"""

import re
from collections import Counter
from collections.abc import Iterator

from .cuda_syntax import code_only, function_bodies, on_one_line

_CONDITION = re.compile(r"\b__CUDA_ARCH__\b(?!\s*(?:#\s*pragma\b.*\s*)+#\s*endif)")
_ON_DEVICE = "::ladder::emulation::on_device()"
_GIVES_UP = re.compile(r"\b(__trap|__assert_fail|abort|printf)\b")


def has_device_code(source: str) -> bool:
    """Whether __CUDA_ARCH__ selects more than pragmas."""
    return bool(_CONDITION.search(source))


def merged(device: str, host: str) -> str:
    """The device's text, with every line where it was."""
    pieces, done = [], 0
    for inside, other in _differing_bodies(device, host):
        both = f" if ({_ON_DEVICE}) {{{device[inside]}}} else {{{on_one_line(other)}}} "
        pieces += [device[done : inside.start], both]
        done = inside.stop
    return "".join([*pieces, device[done:]])


def has_fallbacks(device: str, host: str) -> bool:
    """Whether each function that differs does its work some other way without __CUDA_ARCH__."""
    for inside, other in _differing_bodies(device, host):
        added = _lines(other) - _lines(device[inside])
        if not added or any(map(_GIVES_UP.search, added)):
            return False
    return True


def _lines(body: str) -> set[str]:
    return {line.strip() for line in body.splitlines() if line.strip() and line[0] != "#"}


def _differing_bodies(device: str, host: str) -> Iterator[tuple[slice, str]]:
    """Where each is in the device's text, and the host's form of it."""
    host_bodies = _bodies(host)
    for key, inside in _bodies(device).items():
        body, other = device[inside], host[host_bodies[key]] if key in host_bodies else None
        if other is not None and on_one_line(body).split() != on_one_line(other).split():
            yield inside, other


def _bodies(text: str) -> dict[tuple[str, int], slice]:
    """By the function's head, and its number among those with that head."""
    seen: Counter[str] = Counter()
    bodies = {}
    for head, inside in function_bodies(code_only(text)):
        seen[head] += 1
        bodies[head, seen[head]] = inside
    return bodies
