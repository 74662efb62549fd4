"""Triton: a program for each row, which stays in registers between the sum and the scaling.

Each element is loaded once. Autotuning picks the number of warps.
"""

import torch
import triton
import triton.language as tl


@triton.autotune([triton.Config({}, num_warps=warps) for warps in (4, 8, 16)], key=["columns"])
@triton.jit
def rmsnorm(x, weight, y, columns, epsilon, BLOCK: tl.constexpr):
    start, at = tl.program_id(0).to(tl.int64) * columns, tl.arange(0, BLOCK)
    inside = at < columns
    row = tl.load(x + start + at, inside, other=0.0).to(tl.float32)
    scale = tl.rsqrt(tl.sum(row * row) / columns + epsilon)
    weights = tl.load(weight + at, inside).to(tl.float32)
    tl.store(y + start + at, row * scale * weights, inside)


def run(x: torch.Tensor, weight: torch.Tensor, y: torch.Tensor, epsilon: float) -> None:
    rows, columns = x.shape
    rmsnorm[(rows,)](x, weight, y, columns, epsilon, BLOCK=triton.next_power_of_2(columns))
