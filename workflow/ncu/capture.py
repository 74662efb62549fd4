"""A launch and its GPU, as read from any form of Nsight Compute's output."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ...analysis.model.run import Launch, RuleResult

DURATION = "gpu__time_duration.sum"
ATTRIBUTE = "device__attribute_"
SM_COUNT = "launch__sm_count"

# No metric tells of nvcc's -G. ncu only prints a warning, which is kept among the launch's advice.
DEBUG_WARNING = "This kernel was compiled in debug mode."
DEBUG_BUILD = RuleResult("DebugBuild", "Debug build", DEBUG_WARNING, None)

# Facts about the GPU and the profiler, which are the same in every launch, and the kernel's name.
_NOT_COUNTERS = re.compile(
    r"device__|profiler__|nvl|numa__|c2clink|breakdown:|group:|.*_pcs$|launch__kernel_name$"
)


def is_counter(metric: str) -> bool:
    return not _NOT_COUNTERS.match(metric)


@dataclass(frozen=True)
class Device:
    """Most exports tell only some of this. The rest stays empty or 0."""

    name: str = ""
    arch: str = ""
    multiprocessors: int = 0
    memory_bytes: int = 0
    l2_bytes: int = 0
    sm_mhz: int = 0
    memory_mhz: int = 0

    @staticmethod
    def from_attributes(name: str, values: Mapping[str, float]) -> "Device":
        def number(attribute: str) -> int:
            return int(values.get(ATTRIBUTE + attribute, 0))

        major, minor = number("compute_capability_major"), number("compute_capability_minor")
        return Device(
            name=name,
            arch=f"sm_{major}{minor}" if major else "",
            multiprocessors=number("multiprocessor_count") or int(values.get(SM_COUNT, 0)),
            memory_bytes=number("total_memory"),
            l2_bytes=number("l2_cache_size"),
            sm_mhz=number("clock_rate") // 1000,
            memory_mhz=number("memory_clock_rate") // 1000,
        )


@dataclass(frozen=True)
class Capture:
    """One launch, with where and when it ran."""

    launch: Launch
    device: Device
    date: str = ""
    missing: list[str] = field(default_factory=list)  # metrics that it names without a value
