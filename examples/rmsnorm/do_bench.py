"""Times the Triton step with triton.testing.do_bench, for comparison: `python do_bench.py`."""

import sys
from importlib import import_module
from pathlib import Path

import torch
import triton

HERE = Path(__file__).parent
ROWS, COLUMNS, EPSILON = 32768, 4096, 1e-6

sys.path += [str(HERE / "kernels/rmsnorm"), str(HERE / "variants/rmsnorm")]
inputs = import_module("problem").inputs(ROWS, COLUMNS)
run = import_module("02_triton").run
y = torch.empty_like(inputs["x"])

print(f"{torch.cuda.get_device_name()}, Triton {triton.__version__}, {ROWS} by {COLUMNS}")
for _ in range(3):
    ms = triton.testing.do_bench(lambda: run(**inputs, y=y, epsilon=EPSILON), return_mode="median")
    print(f"median {ms:.4f} ms")
