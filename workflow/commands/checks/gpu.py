"""The driver and the GPU."""

import ctypes
import os
from collections.abc import Iterator

from ....analysis.model.run import Gpu
from ...hardware.telemetry import other_processes, why_no_clocks
from ...hardware.toolchain import locate
from .probe_build import FAILED, OK, SKIPPED, WARNING, Finding, ProbeBuild

_ELSEWHERE = (
    "Measure on another machine with --on HOST. On a cluster, run this in a job that has a GPU; "
    "in a container, pass `--gpus all`."
)
# From CUresult in cuda.h.
_NO_DEVICE = 100
_INIT_REMEDIES = {
    34: "libcuda.so.1 is the toolkit's stub. Take its stubs/ folder out of LD_LIBRARY_PATH.",
    802: "Start the nvidia-fabricmanager service, in the driver's own version.",
    803: "The driver's library and its kernel module differ in version. Reboot.",
}


def ask_driver() -> tuple[tuple[int, int], int] | None:
    """The newest CUDA version that the driver runs, and what it answers when it is started."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return None
    version = ctypes.c_int()
    driver.cuDriverGetVersion(ctypes.byref(version))
    return (version.value // 1000, version.value % 1000 // 10), driver.cuInit(0)


def check_driver(nvcc_version: str) -> Finding:
    answer = ask_driver()
    if answer is None:
        remedy = "If this machine has an NVIDIA GPU, install its driver."
        return Finding("driver", FAILED, "libcuda.so.1 was not found", remedy)
    (major, minor), status = answer
    if status not in (0, _NO_DEVICE):
        remedy = _INIT_REMEDIES.get(status, "See what nvidia-smi says; reinstall or reboot.")
        return Finding("driver", FAILED, f"it does not start: CUDA error {status}", remedy)
    text = f"runs CUDA up to {major}.{minor}"
    # Within a major version, a program runs on an older driver if it is built for the very GPU.
    needed = nvcc_version.partition(".")[0]
    if needed.isdecimal() and int(needed) > major:
        remedy = f"Upgrade the driver, or put the nvcc of CUDA {major} first on the PATH."
        return Finding(
            "driver", FAILED, f"{text}, which is too old for nvcc {nvcc_version}", remedy
        )
    return Finding("driver", OK, text)


def check_gpu(bench: ProbeBuild, card: Gpu | None, card_id: str | None) -> Iterator[Finding]:
    listed = _query(bench, "--query-gpu=index,uuid,name", 3) or []
    gpus = "; ".join(f"{index}: {name}" for index, _, name in listed)
    chosen = os.environ.get("CUDA_VISIBLE_DEVICES")
    if card is None:
        yield Finding("card", FAILED, *_why_no_gpu(gpus, chosen))
        return
    text = f"{card.name}, {card.arch}, {card.memory_bytes / 2**30:.0f} GiB, driver {card.driver}"
    if chosen is not None:
        text += f", the first of CUDA_VISIBLE_DEVICES={chosen}"
    yield Finding("card", OK, text)
    if len(listed) > 1:
        marked = [f"{i}: {name}{' (used)' * (uuid == card_id)}" for i, uuid, name in listed]
        pick = "To pick another, use `ladder run --gpu NUMBER`."
        yield Finding("all GPUs", OK, "; ".join(marked), pick)
    if card_id and (cause := why_no_clocks(card_id)):
        remedy = "Install the driver's libnvidia-ml; a container needs the capability `utility`."
        yield Finding("clocks", WARNING, f"NVML tells no throttling: {cause}", remedy)
    if card_id and card_id.startswith("MIG-"):
        yield _check_instance(card_id)
    else:
        yield _check_idle(bench, card_id)


def _check_instance(gpu_id: str) -> Finding:
    """nvidia-smi lists processes by the whole GPU."""
    if count := other_processes(gpu_id):
        text = f"other processes compute on this MIG instance: {count}"
        return Finding("idle", WARNING, text, "They disturb timing. Wait, or pick another GPU.")
    text = "a MIG instance shares its clocks and power with the others, and has no energy counter"
    return Finding("MIG", WARNING, text, "Compare only with runs on an instance of the same size.")


def _why_no_gpu(gpus: str, chosen: str | None) -> tuple[str, str]:
    present = f" (nvidia-smi lists {gpus})" if gpus else ""
    if chosen is not None and (gpus or ask_driver()):
        effect = "names no GPU that CUDA can use" if chosen else "hides every GPU"
        return (
            f'CUDA_VISIBLE_DEVICES="{chosen}" {effect}{present}',
            "Unset it, or set it to a number or UUID that `nvidia-smi -L` lists.",
        )
    if gpus:
        return f"CUDA sees no GPU{present}", "Mend the driver, and allow access to /dev/nvidia*."
    return "no GPU is visible", _ELSEWHERE


def _check_idle(bench: ProbeBuild, gpu_id: str | None) -> Finding:
    running = _query(bench, "--query-compute-apps=gpu_uuid,pid,process_name", 3)
    if running is None:
        return Finding("idle", SKIPPED, "nvidia-smi is missing, or does not answer")
    if others := [f"{name} ({pid})" for uuid, pid, name in running if uuid == gpu_id]:
        text = f"other processes compute on the GPU: {', '.join(others)}"
        return Finding("idle", WARNING, text, "They disturb timing. Wait, or pick another GPU.")
    return Finding("idle", OK, "no other process computes on the GPU")


def _query(bench: ProbeBuild, question: str, width: int) -> list[list[str]] | None:
    smi = locate("nvidia-smi")
    answer = bench.call(smi, question, "--format=csv,noheader", seconds=10) if smi else None
    if not answer or not answer.ok:
        return None
    rows = [line.split(", ", width - 1) for line in answer.log.splitlines()]
    return [row for row in rows if len(row) == width]
