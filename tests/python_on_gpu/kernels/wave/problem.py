import torch


def inputs(n):
    return {"x": torch.randn(n, device="cuda"), "total": torch.randn(n, device="cuda")}


def reference(x, total):
    y = x.double().sin()
    return {"y": y.float(), "total": (total + y).float()}


def work(n):
    return 16 * n, "B"
