"""From CuPy: NVRTC compiles the same kernel, and Python launches it.

Events leave the launch out, so the time should not change.
"""

from pathlib import Path

import cupy

SOURCE = Path(__file__).parent / "../../kernels/lcg/advance.cuh"
advance = cupy.RawKernel(SOURCE.read_text(), "advance")


def run(seeds: cupy.ndarray, states: cupy.ndarray, n: int, steps: int, multiplier: int) -> None:
    numbers = map(cupy.uint32, (n, steps, multiplier))
    advance(((n + 255) // 256,), (256,), (seeds, states, *numbers))
