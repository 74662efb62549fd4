"""The answers that open a page, computed from one run. None claims a ratio inside the noise."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..derived.statistics import FASTER, NO_CHANGE, SPREAD_UNKNOWN
from ..derived.table import headline_cases
from ..explain.step_summaries import Case, ladder_cases
from ..figures.labels import Labels, labels_of
from .caveats import host_data_caveat as host_data_caveat
from .standings import Row, Standing, flagged, flags_of, quoted_rate, standings, sustained

_WORTH_A_MENTION = 1.05  # another case's rate over that of the first


@dataclass(frozen=True)
class Headline:
    """A line of the table of fastest steps, in identifiers."""

    case: str
    variant: str
    rate: str
    share: str
    over_first: str
    over_baseline: str
    sustained: str = "–"
    share_in_words: str = ""


@dataclass(frozen=True)
class Highlight:
    """A case's fastest step in brief, for the index."""

    variant: str
    rate: str
    unit: str
    sustained: str
    flags: list[str]
    share: float | None
    limit_set_by: str
    gains: list[tuple[str, str]]  # over the first step and the best baseline: words, and variant
    peak: tuple[str, str] | None  # a higher rate on another headline case, and that case


@dataclass(frozen=True)
class Answer:
    lead: list[str] = field(default_factory=list)  # at most two sentences
    doubts: list[str] = field(default_factory=list)
    more: list[str] = field(default_factory=list)


def headlines(view: DisplayedRun, rows: pd.DataFrame) -> list[Headline]:
    """The fastest step of each headline case."""
    return [
        Headline(
            case=formatting.setting("case", each.case, view.outline.parameters),
            variant=each.best["variant"],
            rate=", ".join([formatting.rate(each.best), *flags_of(each.best)]),
            share=_share_cell(each),
            over_first=_cell(each, each.first),
            over_baseline=_cell(each, each.baseline),
            sustained=sustained(each.best) or "–",
            share_in_words=f"{each.share:.0f}%, set by {each.limit_set_by}" if each.share else "",
        )
        for each in standings(view, rows, headline_cases(view, rows))
    ]


def _share_cell(standing: Standing) -> str:
    if standing.share is None:
        return "–"
    return f"{standing.share:.0f}% of the {standing.best['limited_by']} limit"


def _cell(standing: Standing, other: Row | None) -> str:
    if other is None:
        return "–"
    ratio = standing.against(other)
    if ratio.verdict in (NO_CHANGE, SPREAD_UNKNOWN):
        return f"{ratio.verdict} against {other['variant']}"
    return f"{ratio.text} {other['variant']} {ratio.qualifiers}"


def highlight(view: DisplayedRun, rows: pd.DataFrame, case: str) -> Highlight | None:
    if not (found := standings(view, rows, [case])):
        return None
    standing, gains = found[0], []
    for other in filter(None, [standing.first, standing.baseline]):
        ratio = standing.against(other)
        wordings = {NO_CHANGE: "level with", SPREAD_UNKNOWN: "spread unknown against"}
        gains.append((wordings.get(ratio.verdict, ratio.text), other["variant"]))
    best = standing.best
    return Highlight(
        variant=best["variant"],
        rate=formatting.number(best["rate"]),
        unit=best["unit"],
        sustained=sustained(best),
        flags=flags_of(best),
        share=standing.share,
        limit_set_by=standing.limit_set_by,
        gains=gains,
        peak=_peak(view, rows, best),
    )


def _peak(view: DisplayedRun, rows: pd.DataFrame, best: Row) -> tuple[str, str] | None:
    others = [each.best for each in standings(view, rows, headline_cases(view, rows))]
    top = max(
        [best, *(row for row in others if row["unit"] == best["unit"])], key=lambda row: row["rate"]
    )
    if top["rate"] < _WORTH_A_MENTION * best["rate"] or flags_of(top):
        return None
    steady = f" ({sustained(top)} sustained)" if sustained(top) else ""
    return f"{formatting.number(top['rate'])} {top['unit']}{steady}", labels_of(view).case(
        top["case"]
    )


def opening(view: DisplayedRun, rows: pd.DataFrame) -> list[str]:
    """The answer for the first headline case, or else for the last case."""
    if not headline_cases(view, rows):
        return []
    found = answer(view, rows, ladder_cases(view, rows)[0], {})
    return [*found.lead, *found.doubts, *found.more]


def answer(view: DisplayedRun, rows: pd.DataFrame, case: str, steps: Mapping[str, Case]) -> Answer:
    """`steps` has each variant's summary of this case."""
    labels = labels_of(view)
    if not (found := standings(view, rows, [case])):
        return Answer(_unranked(view, rows[rows["case"] == case], steps, labels))
    standing = found[0]
    more = [_tie(standing, labels), _largest_gain(standing, labels)]
    if standing.ladder[0]["rung"] != "first":
        more.append(_whole_ladder(standings(view, rows, headline_cases(view, rows)), labels))
    return Answer(
        [each for each in (_fastest(standing, labels), _gains(standing, labels)) if each],
        [each for each in [flagged(standing.best)] if each],
        [each for each in more if each],
    )


def _fastest(standing: Standing, labels: Labels) -> str:
    name, rivals = labels.variant(standing.best["variant"]), standing.steps[1:2]
    is_ranked = rivals and standing.against(rivals[0]).verdict != SPREAD_UNKNOWN
    text = f"the fastest step is {name}, at" if is_ranked else f"{name} reaches"
    text += f" {quoted_rate(standing.best)}"
    if standing.share is not None:
        text += f": {standing.share:.0f}% of the limit set by {standing.limit_set_by}"
    if case := labels.case(standing.case):
        return f"For {case}, {text}."
    return f"{text[0].upper()}{text[1:]}." if is_ranked else f"{text}."


def _tie(standing: Standing, labels: Labels) -> str:
    tied = [row for row in standing.steps[1:2] if standing.against(row).verdict == NO_CHANGE]
    return (
        f"{labels.variant(tied[0]['variant'])} is within the noise of the fastest step."
        if tied
        else ""
    )


def _gains(standing: Standing, labels: Labels) -> str:
    is_first = standing.ladder[0]["rung"] == "first"
    first = "the first step" if is_first else "the first step that ran this case"
    clauses: list[str] = []
    for other, title in [(standing.first, first), (standing.baseline, "the best baseline")]:
        if other:
            ratio, name = standing.against(other), f"{title}, {labels.variant(other['variant'])}"
            size = f"{ratio.text} {ratio.qualifiers}"
            is_second = clauses and clauses[0].startswith("runs")
            wordings = {
                NO_CHANGE: f"shows no measurable change against {name}",
                SPREAD_UNKNOWN: f"has too few distinct samples to compare with {name}",
            }
            measured = (
                f"{size} that of {name}" if is_second else f"runs at {size} the speed of {name}"
            )
            clauses.append(wordings.get(ratio.verdict, measured))
    return f"It {', and '.join(clauses)}." if clauses else ""


def _largest_gain(standing: Standing, labels: Labels) -> str:
    """Over the best step before it: a recovery from a step that lost is no gain."""
    gains, record = [], standing.ladder[0]
    for row in standing.ladder[1:]:
        if (ratio := standing.against(record, row)).verdict == FASTER:
            gains.append((ratio, row, record))
        record = max(record, row, key=lambda each: each["rate"])
    # With two steps, the sentence before has said it.
    if not gains or len(standing.ladder) < 3:
        return ""
    ratio, row, before = max(gains, key=lambda each: each[0].value)
    return (
        f"The step that gained most is {labels.variant(row['variant'])}: {ratio.text} "
        f"{ratio.qualifiers} over the best before it, {labels.variant(before['variant'])}."
    )


def _whole_ladder(found: list[Standing], labels: Labels) -> str:
    """On the first case that the first step ran."""
    for standing in found:
        first = standing.first
        if (
            first
            and first["rung"] == "first"
            and (ratio := standing.against(first)).verdict == FASTER
        ):
            return (
                f"From {labels.variant(first['variant'])} on, the ladder gains {ratio.text} "
                f"{ratio.qualifiers} for {labels.case(standing.case)}."
            )
    return ""


def _unranked(
    view: DisplayedRun, rows: pd.DataFrame, cases: Mapping[str, Case], labels: Labels
) -> list[str]:
    """For a case on which no step has both a rate and a verified result."""
    roles = {each.name: each.role for each in view.run.variants}
    steps = {labels.variant(name): case for name, case in cases.items() if roles[name] == "step"}
    timed = rows[(rows["role"] == "step") & rows["median_ms"].notna()]
    if not timed.empty:
        if (timed["status"] == "ok").any():
            return ["The problem states no work, so its steps have times and no rates."]
        return ["No step that was timed could be verified, so none is called the fastest."]
    durations = [
        f"{name} takes {formatting.number(case.speed.row['ncu_ms'])} ms"
        for name, case in steps.items()
        if "ncu_ms" in case.speed.row
    ]
    ends = ", and ".join(dict.fromkeys(durations[:1] + durations[-1:]))
    sentences = [f"Under the profiler, {ends}." if ends else "The profiles hold no durations."]
    if diagnosed := [(name, case.findings[0]) for name, case in steps.items() if case.findings]:
        name, finding = diagnosed[-1]
        whose = f"The bottleneck of {name}" if len(steps) > 1 else "Its bottleneck"
        sentences.append(f"{whose}: {finding.title}.")
    return sentences


def verification_answer(view: DisplayedRun) -> list[str]:
    """For a run in which no step was measured."""
    run = view.run
    statuses: dict[str, set[str]] = {each.name: set() for each in run.variants}
    for result in run.results:
        statuses[result.variant].add(result.status)
    right = sum("ok" in each and "failed" not in each for each in statuses.values())
    failed = sum("failed" in each for each in statuses.values())
    text = (
        f"{right} of {len(statuses)} variants gave the right result in every case that was checked"
    )
    text += f", and {failed} failed." if failed else "."
    if view.has_gpu:
        return [text, "No step was timed."]
    return [text, "This machine has no GPU, so kernels ran under emulation, which yields no times."]
