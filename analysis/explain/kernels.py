"""The kernels of a profile, each with its launches and its findings."""

import re
from dataclasses import dataclass

from ..derived.columns import DURATION
from ..derived.counters import longest_launch
from ..model.run import Kernel, Launch, Result
from .findings import Finding, counter_findings
from .readings import launch_readings

# How demanglers spell an unnamed namespace. Some versions of ncu drop the first bracket.
_UNNAMED = re.compile(r"(?:<?unnamed>|\(anonymous namespace\))::")


@dataclass(frozen=True)
class KernelSummary:
    name: str  # bare, and numbered if several kernels share it
    full_name: str
    launches: int
    duration_ms: float | None  # of its longest launch, which the findings are about
    helper: bool
    shown: bool  # the row's counters are this kernel's
    findings: list[Finding]


def bare_name(name: str) -> str:
    """Without return type, namespaces, template arguments and parameters."""
    qualified = re.split(r"[<(\[]", _UNNAMED.sub("", name), maxsplit=1)[0]
    return qualified.strip().removeprefix("void ").rpartition("::")[2] or name


def kernel_names(launches: list[Launch]) -> dict[str, str]:
    """The short name for each full one, in order of first launch: `scale`, `scale (2)`, …"""
    names, uses = {}, dict[str, int]()
    for full in dict.fromkeys(launch.name for launch in launches):
        bare = bare_name(full)
        uses[bare] = uses.get(bare, 0) + 1
        names[full] = bare if uses[bare] == 1 else f"{bare} ({uses[bare]})"
    return names


def kernel_summaries(result: Result, kernels: list[Kernel]) -> list[KernelSummary]:
    """In order of first launch. `kernels` are the variant's, as compiled."""
    return summaries_of(result.launches, kernels)


def summaries_of(launches: list[Launch], kernels: list[Kernel]) -> list[KernelSummary]:
    if not launches:
        return []
    by_kernel: dict[str, list[Launch]] = {}
    for launch in launches:
        by_kernel.setdefault(launch.name, []).append(launch)
    shown, summaries = longest_launch(launches).name, []
    for full, name in kernel_names(launches).items():
        launch = longest_launch(by_kernel[full])
        duration = launch.counters.get(DURATION)
        summaries.append(
            KernelSummary(
                name=name,
                full_name=full,
                launches=len(by_kernel[full]),
                duration_ms=duration / 1e6 if duration else None,
                helper=launch.helper,
                shown=full == shown,
                findings=counter_findings(launch_readings(launch, kernels)),
            )
        )
    return summaries
