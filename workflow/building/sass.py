"""What the compiler made of each kernel: registers, spills, shared memory and instructions."""

import ctypes
import re
from collections import Counter

from ...analysis.model.run import Kernel

_ENTRY = re.compile(r"Compiling entry function '(\w+)'(.*?Used \d+ registers[^\n]*)", re.DOTALL)
_FUNCTION = re.compile(r"^\s*Function : (\w+)$", re.MULTILINE)
_INSTRUCTION = re.compile(r"^\s*/\*[0-9a-f]+\*/\s+(?:@!?\w+\s+)?([A-Z][\w.]*)", re.MULTILINE)


def read_kernels(ptxas_log: str, disassembly: str) -> list[Kernel]:
    """From `nvcc -Xptxas -v` and `cuobjdump -sass`."""
    parts = _FUNCTION.split(disassembly)[1:]
    listings = dict(zip(parts[::2], parts[1::2], strict=True))
    kernels = []
    for symbol, report in _ENTRY.findall(ptxas_log):
        opcodes = Counter(_INSTRUCTION.findall(listings.get(symbol, "")))
        del opcodes["NOP"]
        kernels.append(
            Kernel(
                symbol=symbol,
                name=demangled(symbol),
                registers=_number_before("registers", report),
                spill_bytes=_number_before("bytes spill stores", report),
                stack_bytes=_number_before("bytes stack frame", report),
                shared_bytes=_number_before("bytes smem", report),
                opcodes=dict(opcodes.most_common()),
            )
        )
    return sorted(kernels, key=lambda kernel: kernel.name)


def demangled(symbol: str) -> str:
    """The name without its parameters. c++filt has no fixed name under conda; this has."""
    demangle = ctypes.CDLL("libstdc++.so.6")["__cxa_demangle"]
    demangle.restype = ctypes.c_char_p
    name = (demangle(symbol.encode(), None, None, None) or symbol.encode()).decode()
    return re.sub(r"^void |\((?:[^()]|\([^()]*\))*\)$", "", name)


def _number_before(words: str, report: str) -> int:
    match = re.search(rf"(\d+) {words}", report)
    return int(match[1]) if match else 0
