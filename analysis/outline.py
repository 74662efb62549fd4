"""What a study declares for its page. These are also structured configs for Hydra."""

from dataclasses import dataclass, field
from typing import Any

KINDS = ("table", "bars", "lines", "heatmap", "timeline")


@dataclass
class Figure:
    """A view of the tidy table. docs/report.md explains each field."""

    kind: str = "table"
    title: str = ""
    caption: str = ""
    filter: dict[str, Any] = field(default_factory=dict)
    x: list[str] = field(default_factory=lambda: ["variant"])
    y: list[str] = field(default_factory=lambda: ["rate"])
    series: list[str] = field(default_factory=list)
    panels: list[str] = field(default_factory=list)
    relative_to: dict[str, Any] = field(default_factory=dict)
    published: list[str] = field(default_factory=list)
    stacked: bool = False
    log: bool = False


@dataclass
class PublishedTable:
    machine: str = ""
    citation: str = ""
    printed_in: str = ""  # a unit other than the column's, and the factor that converts it
    scale: float = 1
    rows: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class Publication:
    citation: str = ""
    tables: dict[str, PublishedTable] = field(default_factory=dict)


@dataclass
class Outline:
    title: str
    description: str
    parameters: dict[str, str]  # each with its type: choice, integer, bytes or real
    headline: list[str]
    crossover: str | None
    figures: list[Figure]
    published: dict[str, PublishedTable]
    metrics: list[str]  # ncu metrics that become columns
    contenders: dict[str, list[str]] = field(default_factory=dict)
