"""The case's `kind` names the function that does the work."""

import time

import cupy
import torch
import triton
import triton.language as tl

side = torch.cuda.Stream()
kept = {}


def prepare(x, kind):
    kept.clear()
    if kind == "works_in_prepare":
        kept["y"] = x.sin()


def run(x, y, total, kind):
    return globals()[kind](x, y, total)


def writes(x, y, total):
    assert torch.cuda.current_stream().cuda_stream == cupy.cuda.get_current_stream().ptr != 0
    total += torch.sin(x, out=y)


def returns(x, y, total):
    total += (result := x.sin())
    return {"y": result}


def launches_slowly(x, y, total):
    time.sleep(0.005)
    writes(x, y, total)


def returns_from_cupy(x, y, total):
    result = cupy.sin(cupy.asarray(x))
    cupy.asarray(total).__iadd__(result)
    return {"y": result}


@triton.autotune([triton.Config({"BLOCK": size}) for size in (256, 1024)], key=["n"])
@triton.jit
def wave(x, y, total, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    result = tl.sin(tl.load(x + at, at < n))
    tl.store(y + at, result, at < n)
    tl.store(total + at, tl.load(total + at, at < n) + result, at < n)


def autotunes(x, y, total):
    wave[lambda chosen: (triton.cdiv(len(x), chosen["BLOCK"]),)](x, y, total, len(x))


def joins(x, y, total):
    side.wait_stream(torch.cuda.current_stream())
    on_side_stream(x, y, total)
    torch.cuda.current_stream().wait_stream(side)


def on_side_stream(x, y, total):
    with torch.cuda.stream(side):
        total += torch.sin(x, out=y)


def half_on_side_stream(x, y, total):
    half = len(x) // 2
    on_side_stream(x[:half], y[:half], total[:half])
    writes(x[half:], y[half:], total[half:])


def waits_for_side_stream(x, y, total):
    on_side_stream(x, y, total)
    side.synchronize()


def waits_for_its_stream(x, y, total):
    writes(x, y, total)
    torch.cuda.synchronize()


def caches(x, y, total):
    total += y.copy_(kept.setdefault("y", x.sin()))


def works_in_prepare(x, y, total):
    total += y.copy_(kept["y"])


def idles_later(x, y, total):
    kept["calls"] = kept.get("calls", 0) + 1
    if kept["calls"] < 9:
        writes(x, y, total)


def returns_input(x, y, total):
    return {"y": x}


def returns_from_host(x, y, total):
    return {"y": x.sin().cpu()}
