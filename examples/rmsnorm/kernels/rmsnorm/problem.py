"""RMSNorm, as in a transformer: each row over its root mean square, times a weight."""

import torch

CONSTANT = ["weight"]
# Large inputs and their reference take seconds on a CPU.
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def inputs(rows: int, columns: int) -> dict[str, torch.Tensor]:
    # With rows of one scale, a kernel that took the wrong row's mean would be nearly right.
    scales = torch.randn(rows, 1, device=DEVICE).exp()
    x = scales * torch.randn(rows, columns, device=DEVICE)
    weight = 0.5 + torch.rand(columns, device=DEVICE)
    return {"x": x.bfloat16(), "weight": weight.bfloat16()}


def reference(x: torch.Tensor, weight: torch.Tensor, epsilon: float) -> dict[str, torch.Tensor]:
    y = torch.nn.functional.rms_norm(x.double(), weight.shape, weight.double(), epsilon)
    return {"y": y.to(x.dtype)}


def work(x: torch.Tensor) -> tuple[int, str]:
    return 2 * x.nbytes, "B"  # read and written


def demands(x: torch.Tensor) -> dict[str, int]:
    return {"copy": x.nbytes}
