"""Step summaries: what each variant changed, whether that is real, and what holds it back."""

from dataclasses import dataclass, field

import pandas as pd

from ..derived import formatting
from ..derived.counters import longest_launch
from ..derived.displayed_run import DisplayedRun
from ..derived.table import headline_cases
from ..figures.grid import Grid
from ..model.case import parse_case
from ..model.run import Result, RuleResult, Variant
from . import instructions, sources
from .changes import CounterChange, moves, moves_grid
from .findings import Finding, counter_findings, timing_findings
from .kernel_changes import compared_kernels, kernel_changes
from .kernels import KernelSummary, kernel_summaries
from .load import Load, loads
from .readings import profile_readings
from .signals import Readings
from .speed import Row, Speed, share_of_limit, speed

# The tables of a profile take about 15 kB, and a page should stay under 3 MB.
MOST_DETAILED = 60
MOST_BUILDS = 24
_MOST_UNPROFILED = 3
_CAUSE_UNKNOWN = "below"  # the rule that a time alone falls back on
_MOST_LADDERS = 12
_ROLES = ("step", "experiment", "baseline")
_ROW = [
    *("variant", "parent", "case", "runs_on", "median_ms", "ncu_ms", "rate", "unit", "flags"),
    *("limit_pct", "limited_by", "speedup", "speedup_low", "speedup_high", "change"),
    *("sustained_rate", "clock"),
]


@dataclass(frozen=True)
class Details:
    counters: Grid | None
    mix: Grid | None
    lines: Grid | None
    ncu_advice: list[RuleResult]


@dataclass
class Case:
    label: str  # in identifiers, which name its downloads
    speed: Speed
    findings: list[Finding] = field(default_factory=list)  # the bottleneck first
    moves: list[CounterChange] | None = None  # None unless the parent was profiled on this case too
    loads: list[Load] = field(default_factory=list)
    launch: str = ""
    which_launch: str = ""  # if there are several
    command: str = ""
    report: str = ""
    profile_failure: str = ""
    details: Details | None = None
    result: Result | None = None
    kernels: list[KernelSummary] = field(default_factory=list)  # if it launches several
    nearest: "Case | None" = None  # without counters of its own: the most alike that has some
    kernel_changes: list[str] = field(default_factory=list)  # against the parent
    compared_kernels: str = ""

    @property
    def is_telling(self) -> bool:
        """Whether it has more to show than a time."""
        return bool(self.findings or self.speed.verdict or self.speed.flags or self.profile_failure)

    @property
    def counted(self) -> "Case | None":
        """The case whose counters speak for this one."""
        return self if self.launch else self.nearest

    @property
    def diagnosed(self) -> "Case | None":
        """The case that names its bottleneck: itself, unless only another's counters can."""
        is_known = self.findings and self.findings[0].rule.name != _CAUSE_UNKNOWN
        return self if is_known else self.nearest or (self if self.findings else None)


@dataclass(frozen=True)
class StepSummary:
    variant: Variant
    failure: str | None
    cases: list[Case]  # the most telling first
    diff: sources.Diff | None
    static_mix: Grid | None  # if no case has executed instructions
    by_case: dict[str, Case] = field(default_factory=dict)  # each of `ladder_cases` that it has


def ladder_cases(view: DisplayedRun, rows: pd.DataFrame) -> list[str]:
    """Those that a reader can choose among, the one that opens the page first."""
    steps = rows[rows["role"] == "step"]
    measured = steps[steps["median_ms"].notna() | steps["profiled"].astype(bool)]
    cases = headline_cases(view, rows) or list(measured["case"].unique())[-4:]
    is_declared = cases and cases[0] in view.outline.headline
    return (cases if is_declared else cases[::-1])[:_MOST_LADDERS]


class StepSummaries:
    def __init__(
        self, view: DisplayedRun, rows: pd.DataFrame, ranked: dict[str, list[Result]]
    ) -> None:
        self._view, self._ranked = view, ranked
        self._variants = {variant.name: variant for variant in view.run.variants}
        self._results = {(each.variant, each.case): each for each in view.run.results}
        self._rows: dict[tuple[str, str], Row] = {
            (row["variant"], row["case"]): {str(k): v for k, v in row.items() if pd.notna(v)}
            for row in rows.reindex(columns=_ROW).to_dict("records")
        }
        self._failures = {
            each.variant: each.reason for each in reversed(view.run.results) if each.failed_itself
        }
        self._room = MOST_DETAILED
        self._ladder_cases = ladder_cases(view, rows)

    def all(self) -> list[StepSummary]:
        """Steps first, so that they get their details however many experiments follow."""
        variants = sorted(self._variants.values(), key=lambda each: _ROLES.index(each.role))
        builds = sorted((each for each in variants if each.name != each.stem), key=self._gain)
        kept = {each.name for each in builds[-MOST_BUILDS:]}
        return [self._summary(each) for each in variants if each.name in kept | {each.stem}]

    def _gain(self, build: Variant) -> float:
        """Over the default build, on its most telling case."""
        rows = [self._rows.get((build.name, each.case), {}) for each in self._ranked[build.name]]
        return float(rows[0].get("speedup", 0)) if rows else 0

    def _summary(self, variant: Variant) -> StepSummary:
        parent = self._variants.get(variant.parent or "")
        ranked = self._ranked[variant.name]
        results = [each for each in ranked if each.profile] or [
            each
            for each in ranked[: _MOST_UNPROFILED if variant.role == "step" else 1]
            if each is ranked[0] or each.timeline or each.case in self._view.outline.headline
        ]
        static = None
        is_build = variant.name != variant.stem
        if not is_build and not any(one.opcodes for each in results for one in each.launches):
            static = instructions.mix(
                instructions.static_opcodes(variant.kernels),
                instructions.static_opcodes(parent.kernels if parent else []),
            )
        cases = [self._case(variant, result) for result in results]
        diff = sources.diff(parent, variant) if parent else None
        failure, by_case = self._failures.get(variant.name), self._by_case(variant, cases)
        return StepSummary(variant, failure, cases, diff, static, by_case)

    def _by_case(self, variant: Variant, known: list[Case]) -> dict[str, Case]:
        found = {}
        for name in self._ladder_cases:
            if result := self._results.get((variant.name, name)):
                same = (each for each in known if each.result is result)
                found[name] = case = next(same, None) or self._case(variant, result)
                if (result.timings or result.status == "skipped") and not case.launch:
                    case.nearest = self._nearest(case, known)
        return found

    def _nearest(self, case: Case, known: list[Case]) -> Case | None:
        """Counters of a kernel say little about a time that includes the host's work."""
        row, kinds = case.speed.row, self._view.outline.parameters
        ours, clock = parse_case(row.get("case", "")).items(), row.get("clock")

        def likeness(other: Case) -> int:
            shared = ours & parse_case(other.speed.row.get("case", "")).items()
            return sum(2 if kinds.get(name) == "choice" else 1 for name, _ in shared)

        alike = [e for e in known if e.launch and clock in (None, e.speed.row.get("clock"))]
        return max(alike, key=likeness, default=None)

    def _case(self, variant: Variant, result: Result) -> Case:
        row = self._rows.get((variant.name, result.case), {})
        parent = row.get("parent", "")
        label = formatting.setting("case", result.case, self._view.outline.parameters)
        case = Case(label, speed(row, self._rows.get((parent, result.case), {})), result=result)
        profile = result.profile
        if not profile or not profile.launches:
            timed_ms = row.get("median_ms")
            case.findings = timing_findings(share_of_limit(row), result.timeline, timed_ms)
            case.profile_failure = profile.reason if profile else ""
            return case

        launch, readings = longest_launch(result.launches), self._readings(result)
        case.findings = counter_findings(readings, share_of_limit(row))
        case.launch, case.loads = launch.name, loads(readings)
        if len(profile.launches) > 1:
            which = "longest" if "duration" in readings else "first"
            if any(each.helper for each in profile.launches):
                which += ", helpers apart,"
            case.which_launch = f"the {which} of {len(profile.launches)} launches"
        if len({each.name for each in profile.launches}) > 1:
            case.kernels = kernel_summaries(result, variant.kernels)
        case.command = profile.command
        case.report = profile.report if self._view.origin == "measured" else ""
        before = self._results.get((parent, result.case))
        parent_opcodes = {}
        if before and before.launches:
            case.moves = moves(self._readings(before), readings)
            case.kernel_changes = kernel_changes(before.launches, result.launches)
            case.compared_kernels = compared_kernels(before.launches, result.launches)
            parent_opcodes = longest_launch(before.launches).opcodes
        if self._room:
            self._room -= 1
            case.details = Details(
                moves_grid(case.moves or []),
                instructions.mix(launch.opcodes, parent_opcodes),
                instructions.stalled_lines(launch),
                instructions.ncu_advice(launch),
            )
        return case

    def _readings(self, result: Result) -> Readings:
        return profile_readings(result, self._variants[result.variant].kernels)
