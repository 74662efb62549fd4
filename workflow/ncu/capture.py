"""What one file from Nsight Compute holds, whatever its form."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...analysis.model.run import Launch

DURATION = "gpu__time_duration.sum"
ATTRIBUTE = "device__attribute_"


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
            multiprocessors=number("multiprocessor_count")
            or int(values.get("launch__sm_count", 0)),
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
