"""torch.compile: the same formula, fused into one kernel.

The float32 matrices are gone, so device memory should see little more than x and y.
"""

import torch


@torch.compile
def run(x: torch.Tensor, weight: torch.Tensor, epsilon: float) -> torch.Tensor:
    wide = x.float()
    scale = torch.rsqrt(wide.square().mean(-1, keepdim=True) + epsilon)
    return (wide * scale * weight).to(x.dtype)
