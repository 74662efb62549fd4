"""What a sweep found, in a few sentences. None claims a ratio inside the noise."""

from collections import Counter

import pandas as pd

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..derived.statistics import FASTER, SLOWER
from ..derived.table import ranked
from ..explain.speed import speed
from ..figures.labels import Labels, labels_of
from ..model.run import Sweep
from .standings import Standing, flagged, quoted_rate, standings

_MOST_NAMED = 3


def sweep_answer(sweep: Sweep, view: DisplayedRun, rows: pd.DataFrame) -> list[str]:
    """The first sentence is the answer."""
    cases = list(dict.fromkeys(case for product in sweep.products for case in product))
    own, labels = rows[rows["case"].isin(cases)], labels_of(view)
    timed = ranked(own)
    if timed.empty:
        right = int((own["status"] == "ok").sum())
        return [f"No verified variant was timed. Results that were right: {right} of {len(own)}."]
    steps = timed[timed["role"] == "step"]
    top = (timed if steps.empty else steps).sort_values("rate", kind="stable").iloc[-1].to_dict()
    case = f", for {labels.case(top['case'])}" if top["case"] else ""
    whose = "rate" if steps.empty else "rate of a step"
    found = standings(view, own, cases)
    highest = (
        f"The highest {whose} is {quoted_rate(top)}, by {labels.variant(top['variant'])}{case}."
    )
    sentences = [
        f"{highest} {flagged(top)}".strip(),
        _leaders(found, labels),
        _against_baselines(found),
    ]
    tried = timed[
        timed["variant"].isin(_ran_a_product(sweep, own)) & (timed["role"] == "experiment")
    ]
    # A sweep with experiments on most of its cases is about those.
    is_about_them = 2 * tried["case"].nunique() > len(cases)
    sentences.insert(0 if is_about_them else len(sentences), _experiments(tried, labels))
    return [each for each in sentences if each]


def _ran_a_product(sweep: Sweep, rows: pd.DataFrame) -> list[str]:
    """Another sweep's experiments may share some of this one's cases."""
    ran: dict[str, set[str]] = {}
    for variant, case in zip(rows["variant"], rows["case"], strict=True):
        ran.setdefault(variant, set()).add(case)
    return [name for name, cases in ran.items() if any(map(cases.issuperset, sweep.products))]


def _leaders(found: list[Standing], labels: Labels) -> str:
    contested = [each for each in found if len(each.steps) > 1]
    if len(contested) < 2:
        return ""
    clear = [each for each in contested if each.against(each.steps[1]).verdict == FASTER]
    if not clear:
        return f"In none of the {len(contested)} cases is one step measurably ahead of the rest."
    leaders = Counter(each.best["variant"] for each in clear).most_common(_MOST_NAMED)
    listed = ", ".join(f"{labels.variant(name)} in {count}" for name, count in leaders)
    return f"One step is measurably ahead in {len(clear)} of {len(contested)} cases: {listed}."


def _against_baselines(found: list[Standing]) -> str:
    verdicts = Counter(each.against(each.baseline).verdict for each in found if each.baseline)
    if verdicts.total() < 2:
        return ""
    return (
        f"The fastest step beats the best baseline in {verdicts[FASTER] or 'none'} of "
        f"{verdicts.total()} cases, and loses to it in {verdicts[SLOWER] or 'none'}."
    )


def _experiments(experiments: pd.DataFrame, labels: Labels) -> str:
    """On the case that has the most of them, the largest gain first."""
    tried = experiments[experiments["speedup"].notna()]
    if tried.empty:
        return ""
    case = Counter(tried["case"]).most_common(1)[0][0]
    rows = tried[tried["case"] == case].sort_values("speedup", ascending=False, kind="stable")
    clauses = []
    for row in rows.to_dict("records")[:_MOST_NAMED]:
        verdict = speed({str(k): v for k, v in row.items() if pd.notna(v)}, {}).verdict
        clauses.append(f"{labels.variant(row['variant'])}, {verdict}")
    more = (
        f"; and {formatting.number(len(rows) - _MOST_NAMED)} more"
        if rows[_MOST_NAMED:].size
        else ""
    )
    where = f" for {labels.case(case)}" if case else ""
    return f"Experiments against their parents{where}: {'; '.join(clauses)}{more}."
