"""A variant: one file of a study, with its role, its parent and its build parameters."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from .commands import Command


@dataclass(frozen=True)
class Variant:
    name: str
    path: Path
    title: str
    description: str
    parent: str | None
    build: dict[str, str] = field(default_factory=dict)  # build parameters not at their defaults
    command: Command | None = None  # if it is started instead of built
    requires: list[str] = field(default_factory=list)  # such as "CUDA 13.3" and "sm_80"

    @property
    def stem(self) -> str:
        return self.path.stem

    @property
    def role(self) -> str:
        if self.build or self.name.startswith("what_if_"):
            return "experiment"
        return "step" if self.name[0].isdigit() else "baseline"

    @property
    def is_step(self) -> bool:
        return self.role == "step"

    @property
    def on_cpu(self) -> bool:
        return self.name.startswith("cpu_")

    def built_with(self, values: dict[str, str]) -> "Variant":
        """A build of its own, which is compared with the default one."""
        if not values:
            return self
        name = "@".join([self.name, *(f"{key}={values[key]}" for key in sorted(values))])
        return replace(self, name=name, parent=self.name, build=values)


def macro(build_parameter: str) -> str:
    return f"LADDER_{build_parameter.upper()}"
