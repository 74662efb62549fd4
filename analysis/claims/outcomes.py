"""Tries a claim on one GPU's run."""

import math
from dataclasses import dataclass, field, replace

import pandas as pd

from ..derived import claim_rules as rules
from ..derived.columns import describe
from ..derived.displayed_run import DisplayedRun
from ..derived.statistics import margin, smallest_effect_of
from ..derived.table import timed_results
from ..figures.labels import labels_of
from ..figures.ratios import Ratios
from ..figures.readings import POWER_OF_TIME, TIMED, Reading, Row, read
from ..figures.selection import records
from ..model.page_spec import Claim, ClaimRows
from ..model.run import StudyRun
from .net_times import net_result, net_row


@dataclass(frozen=True)
class Comparison:
    row: Row
    reading: Reading
    ratio: Reading  # of the claim's own row over this one; infinite over zero
    judgement: rules.Judgement
    margin: float = 0  # the smallest effect that counts, for a ratio with an interval


@dataclass(frozen=True)
class Outcome:
    verdict: str
    reason: str = ""  # why it is not measured
    row: Row = field(default_factory=dict)
    reading: Reading | None = None
    comparisons: list[Comparison] = field(default_factory=list)  # the least favourable first

    @property
    def decisive(self) -> Comparison | None:
        return self.comparisons[0] if self.comparisons else None

    def answer(self, claim: Claim) -> str:
        """One of rules.ANSWERS, or nothing without a comparison. A tie with the best is `so`."""
        if not self.decisive:
            return ""
        if claim.expect in ("highest", "lowest"):
            return rules.SO if self.decisive.judgement.holds else rules.OPPOSITE
        return self.decisive.judgement.answer


class ClaimEvaluator:
    """One run's rows, by variant and case."""

    def __init__(self, view: DisplayedRun, rows: pd.DataFrame) -> None:
        self.view = view
        self._rows = {(row["variant"], row["case"]): row for row in records(rows, rows.columns)}
        self._results = timed_results(view.run)

    def outcome(self, claim: Claim, trial: ClaimRows) -> Outcome:
        other = claim.against_column or claim.column
        needed = [(trial.of, claim.column), *((each, other) for each in trial.against)]
        for name, column in [*needed, *((each, "median_ms") for each in trial.less)]:
            if reason := self._lack(name, column, trial):
                return Outcome(rules.UNMEASURED, reason)
        names = [trial.of, *trial.against]
        if not trial.less:
            return self._judged(claim, [self._rows[name] for name in names], self.view.run)
        net = [
            net_result(self._results[name], self._results[part])
            for name, part in zip(names, trial.less, strict=True)
        ]
        if not all(each.timings for each in net):
            return Outcome(rules.UNMEASURED, _NOTHING_LEFT)
        rows = [net_row(self._rows[name], each) for name, each in zip(names, net, strict=True)]
        return self._judged(claim, rows, replace(self.view.run, results=net))

    def _judged(self, claim: Claim, rows: list[Row], run: StudyRun) -> Outcome:
        row, *rivals = rows
        reading = read(row, claim.column)
        if not rivals:
            return Outcome(rules.NO_VERDICT, row=row, reading=reading)
        comparisons = []
        for rival in rivals:
            theirs = read(rival, claim.against_column or claim.column)
            if claim.column in POWER_OF_TIME:
                ratio = Ratios(run, [rival], []).read(row, claim.column)
            else:
                ratio = _ratio(reading, theirs)
            least = 0.0
            if ratio.interval:
                effect = smallest_effect_of(run)
                least = max(margin(e["clock"], e["median_ms"], effect) for e in (row, rival))
                sign = rules.sign_of_interval(*ratio.interval, least)
            elif claim.column in TIMED:
                return Outcome(rules.UNMEASURED, _NO_SPREAD)
            else:
                is_share = describe(claim.column).unit == "%"
                sign = rules.sign_of_counters(reading.value, theirs.value, is_share)
            comparisons.append(
                Comparison(rival, theirs, ratio, rules.judge(claim, sign, ratio.value), least)
            )
        comparisons.sort(key=lambda each: _favour(claim, each))
        verdict = rules.HOLDS if comparisons[0].judgement.holds else rules.FAILS
        return Outcome(verdict, "", row, reading, comparisons)

    def _lack(self, name: tuple[str, str], column: str, trial: ClaimRows) -> str:
        row, variant = self._rows.get(name), name[0]
        if row and row["status"] == "unverified" and self.view.has_gpu:
            return f"{variant} is unverified, so it decides nothing: {row['reason']}"
        if row and row.get(column) is not None:
            return ""
        if row and row["status"] == "failed":
            return f"{variant} failed: {row['reason']}"
        how = remedy(self.view.run.study, trial)
        if not self.view.has_gpu:
            return f"This run had no GPU. {how}"
        if row and row["status"] != "ok":
            return f"{variant} was {row['status']}: {row['reason']}"
        if row and column in TIMED:
            return f"This run cannot give {column} for {variant}."
        if row and row["profiled"]:
            return f"The profile of {variant} lacks {column}. Check the name, and `ncu.sections`."
        if row and self.view.run.notes:
            return f"This run has no counters. {' '.join(self.view.run.notes)}"
        what = "time" if column in TIMED else "profile"
        case = labels_of(self.view).case(name[1])
        return f"This run has no {what} of {variant}{case and f' for {case}'}. {how}"


_NO_SPREAD = (
    "The spread of a time is unknown, so no difference can be told from noise. "
    "Raise `timing.processes` or `timing.budget`."
)
_NOTHING_LEFT = "What is to be taken off takes as long as the whole. Measure a larger case."


def _ratio(ours: Reading, theirs: Reading) -> Reading:
    """Of two counters or two speed-ups."""
    value = ours.value / theirs.value if theirs.value else math.inf if ours.value else 1
    interval = None
    if ours.interval and theirs.interval:
        # Two speed-ups may share a row, so only the ends are safe. This errs on the wide side.
        interval = ours.interval[0] / theirs.interval[1], ours.interval[1] / theirs.interval[0]
    return Reading(value, interval, flags=tuple(dict.fromkeys([*ours.flags, *theirs.flags])))


def remedy(study: str, trial: ClaimRows) -> str:
    if not trial.sweeps:
        return f"None of the sweeps of {study} has these rows: add them to one."
    return f"`ladder run sweep={','.join(trial.sweeps)} studies={study}` measures it on a GPU."


def _favour(claim: Claim, comparison: Comparison) -> tuple[bool, int, float]:
    judgement = comparison.judgement
    rank = [rules.OPPOSITE, rules.NOISE, rules.SO].index(judgement.answer)
    return judgement.holds, rank, rules.upwards(claim) * comparison.ratio.value
