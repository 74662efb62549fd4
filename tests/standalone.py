"""Programs with a `main` of their own, which g++ builds against the emulation."""

import subprocess

import pytest

from kernel_ladder import ROOT
from kernel_ladder.workflow.hardware.toolchain import find_toolchain

KERNELS = ROOT / "kernels"
EMULATION = ["emulation/fibres.cpp", "emulation/stream_order.cpp"]
_FLAGS = ["-std=c++17", "-O1", "-pthread", "-Wall", "-Wextra", "-Wno-unknown-pragmas", "-Werror"]


def compiled(folder, sources, *flags):
    """A relative source starts at kernels/."""
    toolchain, program = find_toolchain(), folder / "program"
    command = [toolchain.gxx.path, *_FLAGS, f"-I{KERNELS}", f"-I{KERNELS}/emulation"]
    if prefix := toolchain.libraries:
        command += [f"-isystem{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib"]
    command += [*(KERNELS / each for each in sources), *flags, "-o", program]
    subprocess.run(command, check=True)
    return program


def skip_if_tsan_cannot_start(printed):
    if "ThreadSanitizer: unexpected memory mapping" in printed:
        pytest.skip("this ThreadSanitizer needs vm.mmap_rnd_bits of at most 28")
