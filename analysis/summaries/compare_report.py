"""A comparison of two runs in words and tables, which the terminal and the page share."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ..derived import compare, formatting
from ..derived.compare import Difference, differences, tally
from ..derived.displayed_run import DisplayedRun
from ..derived.statistics import (
    FASTER,
    NO_CHANGE,
    SLOWER,
    SPREAD_UNKNOWN,
    median_time,
    smallest_effect_of,
)
from ..derived.trust import disturbances
from ..figures import RenderedFigure
from ..figures.grid import Cell, Grid
from ..figures.labels import Labels
from ..model.case import parse_case
from ..model.run import Result, StudyRun

_LARGE_BYTES = 64 * 2**20
_ORDER = [compare.FAILS, SLOWER, FASTER, compare.VANISHED, compare.APPEARED, compare.STILL_FAILS]
_UNJUDGED = [compare.UNVERIFIED, compare.INCOMPARABLE, SPREAD_UNKNOWN]


@dataclass
class StudyComparison:
    before: DisplayedRun
    after: DisplayedRun

    @cached_property
    def rows(self) -> list[Difference]:
        return differences(self.before.run, self.after.run)

    @cached_property
    def words(self) -> Labels:
        return Labels(self.after.outline, [*self.before.run.variants, *self.after.run.variants])

    @property
    def labels(self) -> list[str]:
        return [f"A: {self.before.label}", f"B: {self.after.label}"]

    @property
    def caveats(self) -> list[str]:
        old, new = self.before.run, self.after.run
        found = []
        if _hardware(old) != _hardware(new):
            found.append(
                f"Different machines: A is {_hardware(old)}; B is {_hardware(new)}. These ratios "
                "compare the machines as well as the code."
            )
        elif ceilings := compare.changed_ceilings(old, new):
            found.append(
                f"These ceilings differ between the runs: {', '.join(ceilings)}. A row that "
                "depends on them may have changed with the machine, and not with the code."
            )
        if any(row.is_control and row.is_change for row in self.rows) or any(
            row.host_drift for row in self.rows
        ):
            found.append(
                "Wall-clock rows with the same code, tools and settings moved by up to "
                f"{compare.host_drift(self.rows):.1%}. That is the host's drift: it is no "
                "regression, and is added to the threshold of other wall-clock rows."
            )
        facts = _settings(old), _settings(new)
        return found + [
            f"The {name} differs: {facts[0][name]} in A, {facts[1][name]} in B."
            for name in facts[0]
            if name in facts[1] and facts[0][name] != facts[1][name]
        ]

    def changes(self) -> RenderedFigure | None:
        rows = [row for verdict in _ORDER for row in self.rows if row.verdict == verdict]
        return self._table("Changes", rows)

    def others(self) -> RenderedFigure | None:
        rows = [row for row in self.rows if row.verdict in (NO_CHANGE, *_UNJUDGED)]
        return self._table("The other rows", rows)

    def is_large(self, row: Difference) -> bool:
        kinds = self.after.outline.parameters
        sizes = [v for name, v in parse_case(row.case).items() if kinds.get(name) == "bytes"]
        return any(isinstance(size, int) and size >= _LARGE_BYTES for size in sizes)

    def case(self, row: Difference) -> str:
        return formatting.setting("case", row.case, self.after.outline.parameters)

    def _table(self, title: str, rows: list[Difference]) -> RenderedFigure | None:
        if not rows:
            return None
        header = [
            *(
                Cell(name, "label", words=name.capitalize())
                for name in ("variant", "case", "Verdict")
            ),
            *map(Cell, ("A (ms)", "B (ms)", "Time change (%)", "95% interval")),
            Cell("Notes", "label"),
        ]
        body = [
            [
                Cell(row.variant, "label", words=self.words.variant(row.variant)),
                Cell(self.case(row), "label", words=self.words.case(row.case)),
                Cell(row.verdict, "label"),
                *(_time(row.before), _time(row.after), *_growth(row)),
                Cell("; ".join(self._notes(row)), "label"),
            ]
            for row in rows
        ]
        return RenderedFigure(
            title=title,
            caption="",
            notes=self.labels,
            grid=Grid([header], body),
            name=f"{self.after.run.study} {title}",
        )

    def _notes(self, row: Difference) -> list[str]:
        notes = []
        if row.before and row.after:
            if not row.same_code:
                notes.append("code changed")
            elif row.is_change:
                notes.append("same code: the host's drift" if row.is_control else "same code")
            pace = 1 / compare.host_speedup(row.before.timings, row.after.timings) - 1
            if abs(pace) > compare.DRIFT["wall"]:
                notes.append(f"the host's own time changed by {pace:+.0%}")
        for side, result, view in [("A", row.before, self.before), ("B", row.after, self.after)]:
            if result is None:
                continue
            found = [result.reason.partition("\n")[0]] if result.reason else []
            if row.verdict == compare.INCOMPARABLE:
                found.append(f"{result.timings[0].clock}, {result.timings[0].cache} cache")
            if gpu := view.run.machine.card:
                found += disturbances(gpu, result.timings)
            notes += [f"{side}: {each}" for each in found]
        return notes


class Comparison:
    """Of the studies that both runs hold."""

    def __init__(
        self,
        before: list[DisplayedRun],
        after: list[DisplayedRun],
        names: tuple[str, str] = ("A", "B"),
    ) -> None:
        self.names = names  # as the user gave them
        old, new = ({view.run.study: view for view in views} for views in (before, after))
        self.studies = [StudyComparison(old[name], new[name]) for name in old if name in new]
        self.unmatched = [
            f"Only {side} has the study {name}."
            for side, ours, theirs in [("A", old, new), ("B", new, old)]
            for name in ours
            if name not in theirs
        ]

    @property
    def rows(self) -> list[Difference]:
        return [row for study in self.studies for row in study.rows]

    @property
    def conclusion(self) -> str:
        counts = Counter(row.verdict for row in self.rows)
        kinds = [kind for kind in [*_ORDER, NO_CHANGE, *_UNJUDGED] if counts[kind]]
        listed = ", ".join(f"{kind}: {counts[kind]:,}" for kind in kinds)
        return f"Rows of B against A. {listed.capitalize() or 'There are none'}."

    @property
    def answer(self) -> str:
        """The conclusion as a sentence, for the page."""
        counts = Counter(row.verdict for row in self.rows)
        judged = sum(row.is_judged for row in self.rows)
        text = "No row has a time with a known spread in both runs."
        if judged:
            slower, faster = (
                f"{counts[way]:,}" if counts[way] else "none" for way in (SLOWER, FASTER)
            )
            text = f"Of {judged:,} times, {slower} got measurably slower and {faster} faster."
        rest = [
            f"{counts[kind]:,} {kind}"
            for kind in [*_ORDER, *_UNJUDGED]
            if counts[kind] and kind not in (SLOWER, FASTER)
        ]
        return f"{text} Other rows: {', '.join(rest)}." if rest else text

    @property
    def rule(self) -> str:
        effect = smallest_effect_of(*(v.run for s in self.studies for v in (s.before, s.after)))
        return f"A row is called slower or faster only if {formatting.rule_for_faster(effect)}."

    def tallies(self) -> RenderedFigure:
        scopes: dict[str, Callable[[StudyComparison, Difference], bool]] = {
            "all": lambda study, row: True,
            "GPU": lambda study, row: row.on_gpu,
            f"GPU, {formatting.size(_LARGE_BYTES)} and above": (
                lambda study, row: row.on_gpu and study.is_large(row)
            ),
        }
        by_name = {study.after.run.study: study for study in self.studies}
        body = []
        for scope, includes in scopes.items():
            found = tally([row for row in self.rows if includes(by_name[row.study], row)])
            if row := found.largest:
                counts = f"{found.compared:,}", f"{found.changed:,}"
                study = by_name[row.study]
                where = f"{row.study} {row.variant}, {study.case(row)}"
                words = f"{study.words.variant(row.variant)}, {study.words.case(row.case)}"
                cells = *map(Cell, counts), _growth(row)[0], Cell(where, "label", words=words)
                body.append([Cell(scope, "label"), *cells])
        figures = "Compared", "Called a change", "Largest difference (%)"
        header = [Cell("Rows", "label"), *map(Cell, figures), Cell("Where", "label")]
        labels = sorted({label for study in self.studies for label in study.labels})
        return RenderedFigure(title="In sum", caption="", notes=labels, grid=Grid([header], body))


def _hardware(run: StudyRun) -> str:
    gpu = run.machine.card
    return f"{gpu.name if gpu else 'no GPU'} with {run.machine.cores} cores of {run.machine.cpu}"


def _settings(run: StudyRun) -> dict[str, object]:
    made, gpu = run.provenance, run.machine.card
    return {
        "method of measuring": made.method,
        "driver": gpu.driver if gpu else "none",
        "version of nvcc": made.nvcc or "none",
        "version of g++": made.gxx or "none",
        **{f"version of {name}": version for name, version in run.libraries.items()},
    }


def _time(result: Result | None) -> Cell:
    if not (result and result.timings):
        return Cell(result.status if result else "–", "absent")
    time = median_time(result.timings)
    return Cell(formatting.number(time), value=time)


def _growth(row: Difference) -> tuple[Cell, Cell]:
    if not (row.speedup and row.speedup.low and row.speedup.high):
        return Cell("–"), Cell("–")
    low, high = 1 / row.speedup.high - 1, 1 / row.speedup.low - 1
    return Cell(f"{row.growth:+.1%}", value=100 * row.growth), Cell(f"{low:+.1%} to {high:+.1%}")
