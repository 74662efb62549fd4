"""Reads the GPU's clocks, throttle reasons and energy through NVML while a program runs."""

import bisect
import itertools
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

import pynvml

_PERIOD_SECONDS = 0.01


def _handle(gpu_id: str) -> Any:
    pynvml.nvmlInit()
    return pynvml.nvmlDeviceGetHandleByUUID(gpu_id)


def _board(handle: Any) -> Any:
    """Clocks and the power limit belong to the whole GPU, also for a MIG instance of it."""
    with suppress(pynvml.NVMLError):
        if pynvml.nvmlDeviceIsMigDeviceHandle(handle):
            return pynvml.nvmlDeviceGetDeviceHandleFromMigDeviceHandle(handle)
    return handle


def driver_settings(card_id: str) -> tuple[str, float | None]:
    """The driver's version and the power limit in watts, as far as NVML tells."""
    version, watts = "unknown", None
    with suppress(pynvml.NVMLError):
        pynvml.nvmlInit()
        version = pynvml.nvmlSystemGetDriverVersion()
        watts = pynvml.nvmlDeviceGetEnforcedPowerLimit(_board(_handle(card_id))) / 1000
    return version, watts


def other_processes(card_id: str | None) -> int | None:
    """Compute processes on the GPU. Asked between programs, when none of them is ours.

    Those that also draw do not count: a desktop is no reason to measure again.
    """
    if card_id is None:
        return None
    with suppress(pynvml.NVMLError):
        handle = _handle(card_id)
        computing = pynvml.nvmlDeviceGetComputeRunningProcesses(handle)
        drawing = pynvml.nvmlDeviceGetGraphicsRunningProcesses(handle) if computing else []
        return sum(all(each.pid != other.pid for other in drawing) for each in computing)
    return None


def drives_display(card_id: str) -> bool:
    with suppress(pynvml.NVMLError):
        return bool(pynvml.nvmlDeviceGetDisplayActive(_handle(card_id)))
    return False


def read_clocks(handle: Any) -> tuple[int, ...]:
    board = _board(handle)
    try:
        reasons = pynvml.nvmlDeviceGetCurrentClocksEventReasons(board)
    except pynvml.NVMLError_FunctionNotFound:  # its name before driver 535
        reasons = pynvml.nvmlDeviceGetCurrentClocksThrottleReasons(board)
    return pynvml.nvmlDeviceGetClockInfo(board, pynvml.NVML_CLOCK_SM), reasons


def why_no_clocks(gpu_id: str) -> str:
    """NVML's error, or nothing if it tells the clock and the reasons for throttling."""
    try:
        read_clocks(_handle(gpu_id))
    except pynvml.NVMLError as error:
        return str(error)
    return ""


def read_millijoules(handle: Any) -> tuple[int, ...]:
    """A MIG instance has no counter, and the whole GPU's would count its neighbours' work."""
    return (pynvml.nvmlDeviceGetTotalEnergyConsumption(handle),)


class Monitor:
    """Polls in the background. With no GPU, or one that does not answer, it has no readings."""

    def __init__(self, card_id: str | None, read: Callable[[Any], tuple[int, ...]]) -> None:
        self.readings: list[tuple[float, tuple[int, ...]]] = []
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._poll, args=(card_id, read), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    def _poll(self, gpu_id: str | None, read: Callable[[Any], tuple[int, ...]]) -> None:
        if gpu_id is None:
            return
        with suppress(pynvml.NVMLError):
            handle = _handle(gpu_id)
            while not self._stop.wait(_PERIOD_SECONDS):
                values = read(handle)
                self.readings.append((time.monotonic(), values))

    def between(self, began: float, ended: float) -> list[tuple[float, tuple[int, ...]]]:
        """The readings of that window, or the last before it if it fell between two."""
        first, end = (
            bisect.bisect(self.readings, moment, key=lambda reading: reading[0])
            for moment in (began, ended)
        )
        return self.readings[first:end] or self.readings[max(first - 1, 0) : first]


def watts(readings: list[tuple[float, tuple[int, ...]]]) -> float | None:
    """Mean power between the first and the last moment at which the energy counter moved."""
    moves = [now for before, now in itertools.pairwise(readings) if now[1] != before[1]]
    # The first move still counts time from before the work began.
    if len(moves) < 3:
        return None
    (start, (first,)), (end, (last,)) = moves[1], moves[-1]
    return (last - first) / 1000 / (end - start)
