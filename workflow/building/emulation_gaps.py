"""Decides whether a failed host build is the variant's error or a gap in the emulation."""

import re
from dataclasses import replace
from typing import Any

from ..config.variant import Variant
from ..planning.plan import GPU, HOST
from .build import Builder, BuildResult
from .emulated_source import LEFT_OUT, NO_FALLBACK, TOOLKIT_HEADER

_MISSING_HEADER = re.compile(rf"error: ({TOOLKIT_HEADER}): No such file")
_ASSEMBLY = re.compile(r"Assembler messages|'asm'|constraint|no such instruction")
_UNKNOWN_NAME = re.compile(
    r"error: (?:there are no arguments to )?'([\w:]+)' (?:was not declared|has not been declared"
    r"|does not name|is not a|in namespace|that depend)|undefined reference to `([\w:]+)"
)
# What only the toolkit's libraries declare, and what the emulation declares but does not define.
_LIBRARY_NAME = re.compile(
    r"[`'](?:cu(?:blas|fft|rand|solver|sparse|dnn|tensor|[A-Z])|CU|nccl|npp|nvrtc|nvml"
    r"|(?:thrust|cub|cuda|nvcuda|cooperative_groups|cg)\b)|undefined reference to `cuda[A-Z]"
)


def emulation_gap(host: BuildResult, device: BuildResult | None) -> str | None:
    """Why a variant that is no failure cannot run without a GPU, from g++'s and nvcc's builds.

    Where nvcc did not build it, only the use of one of the toolkit's libraries excuses g++.
    """
    if host.ok or not (device.ok if device else _uses_library(host.log)):
        return None
    return f"needs a GPU: {_cause(host.log)}"


def find_emulation_gap(builder: Builder, variant: Variant) -> str | None:
    """The same, for a caller that has not made both builds."""
    host = replace(builder, target=HOST).build(variant)
    asks_nvcc = builder.toolchain.nvcc and not (host.ok or variant.on_cpu)
    return emulation_gap(host, replace(builder, target=GPU).build(variant) if asks_nvcc else None)


def left_out_note(host: BuildResult) -> str | None:
    """Says so if the emulated program lacks the variant's code under __CUDA_ARCH__."""
    if not host.ok or LEFT_OUT not in host.log:
        return None
    cause = _cause(host.log.partition(LEFT_OUT)[2])
    return f"its code under __CUDA_ARCH__ was left out, and needs a GPU: {cause}"


def with_left_out_note(answer: dict[str, Any], host: BuildResult) -> dict[str, Any]:
    """A wrong result counts against the variant only if other code stood in for what is missing."""
    if not (note := left_out_note(host)) or answer["status"] not in ("ok", "wrong", "failed"):
        return answer
    if answer["status"] == "ok":
        return answer | {"reason": note}
    if NO_FALLBACK in host.log:
        return {"status": "unverified", "reason": note}
    return answer | {"reason": f"{answer.get('reason', '')} ({note})"}


def _first_error(log: str) -> str:
    lines = (line for line in log.splitlines() if re.search("[Ee]rror: |undefined ref", line))
    return next(lines, "")


def _uses_library(log: str) -> bool:
    said = _first_error(log).partition("; did you mean")[0]
    return bool(_MISSING_HEADER.search(log) or _LIBRARY_NAME.search(said))


def _cause(log: str) -> str:
    first = _first_error(log)
    if header := _MISSING_HEADER.search(log):
        return f"the emulation lacks {header[1]}"
    if name := _UNKNOWN_NAME.search(first):
        return f"the emulation lacks {name[1] or name[2]}"
    if _ASSEMBLY.search(first) or "Assembler messages" in log:
        return "the emulation lacks inline PTX"
    said = re.sub(r"^.*?([^/]*:\d+):\d+: (?:fatal )?error", r"\1", first)
    return f"g++ cannot compile it for emulation ({said[:160]})"
