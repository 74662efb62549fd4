"""Describes this machine and its GPU."""

import ctypes
import os
import platform
import re
import sys
import uuid
from pathlib import Path

from ...analysis.model.run import Gpu, Machine
from ..system.errors import UserError
from .cores import usable_cores

EMULATED_MULTIPROCESSORS = 2  # as in kernels/emulation/runtime_api.hpp
# Set by `--on HOST`, to that name, for the `ladder` that runs there.
HOST_VARIABLE = "LADDER_ON"
NEEDS_LINUX = "Measuring needs Linux. `ladder run`, `try` and `doctor` take --on HOST, over ssh."

# From CUdevice_attribute in cuda.h.
_ATTRIBUTES = {"sm_khz": 13, "sms": 16, "memory_khz": 36, "l2": 38, "major": 75, "minor": 76}


def detect() -> tuple[Machine, str | None]:
    """The machine, and its GPU's UUID, which identifies the host and so stays out of runs."""
    if sys.platform != "linux":
        raise UserError(NEEDS_LINUX)
    cpu = _cpu_model()
    gpu, gpu_id = _first_gpu() or (None, None)
    name = _gpu_slug(gpu.name) if gpu else f"cpu-{_slug(cpu)}"
    return Machine(name, cpu, usable_cores(), gpu), gpu_id


def name_as_host() -> str:
    """What another machine calls this one, if it has this one measure, and reports by itself."""
    return os.environ.get(HOST_VARIABLE, "")


def _cpu_model() -> str:
    match = re.search(r"^model name\s*:\s*(.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return " ".join(match[1].split()) if match else platform.machine()


def cpu_mhz() -> float | None:
    """As Linux reports it just now. It moves, so it is no part of a Machine."""
    seen = re.findall(r"^cpu MHz\s*:\s*([\d.]+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return max(map(float, seen), default=None)


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", re.sub(r"\((r|tm)\)|@.*", "", name.lower())))


def _gpu_slug(name: str) -> str:
    return _slug(re.sub(r"NVIDIA|GeForce|Tesla|\b\d+GB|HBM\w*", "", name))


def _driver() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL("libcuda.so.1")
    except OSError:
        return None


def driver_status() -> int | None:
    """What the driver answers when it is started, if there is one."""
    return int(driver.cuInit(0)) if (driver := _driver()) else None


def visible_gpus() -> int:
    count = ctypes.c_int()
    if (driver := _driver()) and not driver.cuInit(0):
        driver.cuDeviceGetCount(ctypes.byref(count))
    return count.value


def _first_gpu() -> tuple[Gpu, str] | None:
    """Asks the driver, not NVML, so that CUDA_VISIBLE_DEVICES picks the GPU as it will later."""
    driver, device = _driver(), ctypes.c_int()
    if not driver or driver.cuInit(0) or driver.cuDeviceGet(ctypes.byref(device), 0):
        return None
    memory, value = ctypes.c_size_t(), ctypes.c_int()
    driver.cuDeviceTotalMem_v2(ctypes.byref(memory), device)
    facts = {}
    for fact, attribute in _ATTRIBUTES.items():
        driver.cuDeviceGetAttribute(ctypes.byref(value), attribute, device)
        facts[fact] = value.value

    from .telemetry import driver_settings

    name, gpu_id = _identity(driver, device)
    version, power_limit = driver_settings(gpu_id)
    gpu = Gpu(
        name=name,
        arch=f"sm_{facts['major']}{facts['minor']}",
        multiprocessors=facts["sms"],
        memory_bytes=memory.value,
        l2_bytes=facts["l2"],
        sm_mhz=facts["sm_khz"] // 1000,
        memory_mhz=facts["memory_khz"] // 1000,
        driver=version,
        power_limit_w=power_limit,
    )
    return gpu, gpu_id


def _identity(driver: ctypes.CDLL, device: ctypes.c_int) -> tuple[str, str]:
    """The name, and the UUID as `nvidia-smi -L` writes it."""
    raw_name = ctypes.create_string_buffer(256)
    driver.cuDeviceGetName(raw_name, len(raw_name), device)
    name = raw_name.value.decode()
    # The first version of this call names the whole GPU, and the second a MIG instance of it.
    board, own = ctypes.create_string_buffer(16), ctypes.create_string_buffer(16)
    driver.cuDeviceGetUuid(board, device)
    getattr(driver, "cuDeviceGetUuid_v2", driver.cuDeviceGetUuid)(own, device)
    if own.raw != board.raw and "MIG" not in name.split():
        name += " MIG"  # or its results would be filed as the whole GPU's
    return name, f"{'MIG' if 'MIG' in name.split() else 'GPU'}-{uuid.UUID(bytes=own.raw)}"
