"""Eager PyTorch: the formula as models write it.

Every operation is a kernel of its own, and most of them read and write the whole matrix in float32.
"""

import torch


def run(x: torch.Tensor, weight: torch.Tensor, epsilon: float) -> torch.Tensor:
    wide = x.float()
    scale = torch.rsqrt(wide.square().mean(-1, keepdim=True) + epsilon)
    return (wide * scale * weight).to(x.dtype)
