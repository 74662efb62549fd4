"""Old drivers and MIG, with stand-ins for libcuda and for the functions of libnvidia-ml."""

import ctypes
from types import SimpleNamespace

import pynvml
import pytest

from kernel_ladder.workflow.hardware import machine
from kernel_ladder.workflow.hardware.telemetry import (
    Monitor,
    other_processes,
    read_clocks,
    why_no_clocks,
)

BOARD = "GPU-aaaaaaaa-aaaa-aaaa-aaaa-aaaaaaaaaaaa"
INSTANCE = "MIG-bbbbbbbb-bbbb-bbbb-bbbb-bbbbbbbbbbbb"
HANDLES = {BOARD: 1, INSTANCE: 2}
HEAT = 0x20


def address(handle):
    return ctypes.cast(handle, ctypes.c_void_p).value


def put(pointer, value):
    ctypes.memmove(pointer, value.to_bytes(8, "little"), ctypes.sizeof(pointer._obj))
    return pynvml.NVML_SUCCESS


def of_the_board(value):
    def answer(handle, *arguments):
        is_board = address(handle) == HANDLES[BOARD]
        return put(arguments[-1], value) if is_board else pynvml.NVML_ERROR_INVALID_ARGUMENT

    return answer


@pytest.fixture
def nvml(monkeypatch):
    """As driver 525 has it."""

    def by_uuid(uuid, handle):
        found = HANDLES.get(uuid.value.decode())
        return put(handle, found) if found else pynvml.NVML_ERROR_NOT_FOUND

    library = SimpleNamespace(
        nvmlInitWithFlags=lambda _: 0,
        nvmlSystemGetDriverVersion=lambda text, _: setattr(text, "value", b"525.60") or 0,
        nvmlDeviceGetHandleByUUID=by_uuid,
        nvmlDeviceIsMigDeviceHandle=lambda handle, out: put(out, address(handle) - 1),
        nvmlDeviceGetDeviceHandleFromMigDeviceHandle=lambda _, out: put(out, HANDLES[BOARD]),
        nvmlDeviceGetClockInfo=of_the_board(1200),
        nvmlDeviceGetCurrentClocksThrottleReasons=of_the_board(HEAT),
        nvmlDeviceGetEnforcedPowerLimit=of_the_board(400_000),
        nvmlDeviceGetComputeRunningProcesses_v3=lambda *_: 0,
    )
    monkeypatch.setattr(pynvml, "nvmlLib", library)
    monkeypatch.setattr(pynvml, "_nvmlGetFunctionPointer_cache", {})
    return library


def detect(monkeypatch, name, byte):
    driver = SimpleNamespace(
        **dict.fromkeys(["cuInit", "cuDeviceGet", "cuDeviceTotalMem_v2"], lambda *_: 0),
        cuDeviceGetAttribute=lambda out, *_: put(out, 8),
        cuDeviceGetName=lambda text, *_: setattr(text, "value", name.encode()),
        cuDeviceGetUuid=lambda raw, _: setattr(raw, "raw", b"\xaa" * 16),
        cuDeviceGetUuid_v2=lambda raw, _: setattr(raw, "raw", byte * 16),
    )
    monkeypatch.setattr(machine, "_driver", lambda: driver)
    return machine.detect()


@pytest.mark.parametrize(
    ("name", "byte", "filed_as", "gpu_id"),
    [
        ("NVIDIA A100-SXM4-40GB", b"\xaa", "a100-sxm4", BOARD),
        ("NVIDIA A100-SXM4-40GB MIG 1g.5gb", b"\xbb", "a100-sxm4-mig-1g-5gb", INSTANCE),
        ("NVIDIA A100-SXM4-40GB", b"\xbb", "a100-sxm4-mig", INSTANCE),
    ],
)
def test_throttling_is_seen_by_an_old_driver_and_on_a_mig_instance(
    nvml, monkeypatch, name, byte, filed_as, gpu_id
):
    found, found_id = detect(monkeypatch, name, byte)
    assert (found.name, found_id) == (filed_as, gpu_id)
    assert (found.card.driver, found.card.power_limit_w) == ("525.60", 400)
    assert (other_processes(gpu_id), why_no_clocks(gpu_id)) == (0, "")
    with Monitor(gpu_id, read_clocks) as monitor:
        while not monitor.readings:
            assert monitor._thread.is_alive()
    assert monitor.readings[0][1] == (1200, HEAT)


def test_a_driver_that_tells_no_throttling_is_found_out(nvml):
    del nvml.nvmlDeviceGetCurrentClocksThrottleReasons
    assert why_no_clocks(BOARD) == "Function Not Found"
