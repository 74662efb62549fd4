"""Tells CUDA that the emulation lacks from code that does not compile."""

import re
from dataclasses import replace

from ..config.variant import Variant
from ..planning.plan import GPU, HOST
from .build import Builder, BuildResult

_TOOLKIT_HEADER = re.compile(
    r"error: ((?:cu(?:blas|fft|rand|solver|sparse|dnn|tensor|Complex|da_|da/|b/)|thrust/"
    r"|cooperative_groups|mma\.h|nccl|npp|nvrtc)\S*): No such file"
)
_ASSEMBLY = re.compile(r"Assembler messages|'asm'|constraint|no such instruction")
_UNKNOWN_NAME = re.compile(
    r"error: (?:there are no arguments to )?'([\w:]+)' (?:was not declared|has not been declared"
    r"|does not name|is not a|that depend)|undefined reference to `([\w:]+)"
)


def emulation_gap(host: BuildResult, device: BuildResult | None) -> str | None:
    """Why a variant that is no failure cannot run without a GPU, from g++'s and nvcc's builds.

    Where nvcc did not build it, only a header of the toolkit's excuses g++.
    """
    header = _TOOLKIT_HEADER.search(host.log)
    if host.ok or not (device.ok if device else header):
        return None
    errors = [line for line in host.log.splitlines() if re.search("[Ee]rror|undefined", line)]
    first = errors[0] if errors else ""
    if header:
        lacking = header[1]
    elif name := _UNKNOWN_NAME.search(first):
        lacking = name[1] or name[2]
    elif _ASSEMBLY.search(first) or "Assembler messages" in host.log:
        lacking = "inline PTX"
    else:
        said = re.sub(r"^.*?([^/]*:\d+):\d+: (?:fatal )?error", r"\1", first)
        return f"needs a GPU: g++ cannot compile it for emulation ({said[:160]})"
    return f"needs a GPU: the emulation lacks {lacking}"


def find_emulation_gap(builder: Builder, variant: Variant) -> str | None:
    """The same, for a caller that has not made both builds."""
    host = replace(builder, target=HOST).build(variant)
    asks_nvcc = builder.toolchain.nvcc and not (host.ok or variant.on_cpu)
    return emulation_gap(host, replace(builder, target=GPU).build(variant) if asks_nvcc else None)
