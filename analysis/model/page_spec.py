"""What a study declares for its page. These are also structured configs for Hydra."""

import re
from dataclasses import dataclass, field
from typing import Any

KINDS = ("table", "bars", "lines", "heatmap", "timeline")
EXPECTATIONS = ("higher", "lower", "highest", "lowest", "similar")
LABEL_FIELD = re.compile(r"\{(\w+)\}")  # a parameter in the label of a case


@dataclass
class Figure:
    """A view of the tidy table. docs/reference/report.md explains each field."""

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
class PublishedValues:
    """A publication's own values for a claim, as text so that they keep their digits."""

    of: str = ""
    against: str = ""
    unit: str = ""
    machine: str = ""


@dataclass
class Inference:
    """What follows if each of the named claims comes out in the given way."""

    when: dict[str, str] = field(default_factory=dict)
    says: str = ""


@dataclass
class Claim:
    """docs/reference/claims.md explains each field."""

    says: str = ""
    where: str = ""
    topic: str = ""
    note: str = ""
    study: str = ""
    filter: dict[str, Any] = field(default_factory=dict)
    of: dict[str, Any] = field(default_factory=dict)
    against: dict[str, Any] = field(default_factory=dict)
    column: str = "rate"
    against_column: str = ""
    expect: str = ""
    times: list[float] = field(default_factory=list)
    tolerance: float = 1.25
    published: list[PublishedValues] = field(default_factory=list)
    unmeasured: str = ""
    follows: str = ""
    answer: dict[str, str] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)
    derived: bool = False  # we drew it from the publication, whose authors do not state it
    less: dict[str, Any] = field(default_factory=dict)  # a case whose time is taken off each row's
    concludes: list[Inference] = field(default_factory=list)


@dataclass
class MainConclusion:
    says: str = ""
    where: str = ""
    rests_on: list[str] = field(default_factory=list)  # names of claims


@dataclass
class Departure:
    """A way in which our code differs from the publication's, and the rows that it touches."""

    title: str = ""
    says: str = ""
    filter: dict[str, Any] = field(default_factory=dict)


@dataclass
class Publication:
    citation: str = ""
    tables: dict[str, PublishedTable] = field(default_factory=dict)
    title: str = ""
    machine: str = ""
    claims: dict[str, Claim] = field(default_factory=dict)
    disagreements: list[str] = field(default_factory=list)  # with itself
    conclusion: MainConclusion = field(default_factory=MainConclusion)
    departures: list[Departure] = field(default_factory=list)


@dataclass
class ClaimRows:
    """The rows that decide a claim, each as its variant and case."""

    of: tuple[str, str]
    against: list[tuple[str, str]]
    sweeps: list[str]  # of the study, which together measure them all; empty if none do
    figures: list[Figure]
    less: list[tuple[str, str]] = field(default_factory=list)  # for `of`, then for each rival


@dataclass
class LabelSpec:
    """The words that pages show in place of identifiers. See docs/reference/report.md."""

    case: str = ""
    parameters: dict[str, str] = field(default_factory=dict)
    choices: dict[str, dict[Any, str]] = field(default_factory=dict)
    phrases: dict[str, str] = field(default_factory=dict)
    variants: dict[str, str] = field(default_factory=dict)


@dataclass
class PageSpec:
    title: str
    description: str
    parameters: dict[str, str]  # each with its type: choice, integer, bytes or real
    headline: list[str]
    crossover: str | None
    figures: list[Figure]
    published: dict[str, PublishedTable]
    metrics: list[str]  # ncu metrics that become columns
    contenders: dict[str, list[str]] = field(default_factory=dict)
    # Those with a claim about this study, and by "publication.claim" the trials of those claims.
    publications: dict[str, Publication] = field(default_factory=dict)
    trials: dict[str, ClaimRows] = field(default_factory=dict)
    labels: LabelSpec = field(default_factory=LabelSpec)
    defaults: dict[str, str] = field(default_factory=dict)  # of the parameters
    assumes: str = ""  # what the study's times take for granted
