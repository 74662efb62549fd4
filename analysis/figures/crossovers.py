"""From which value of a parameter on the GPU beats a CPU baseline by more than the noise."""

from collections import defaultdict
from itertools import takewhile
from typing import Any

import pandas as pd

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..derived.statistics import (
    FASTER,
    NO_CHANGE,
    SPREAD_UNKNOWN,
    change,
    median_time,
    smallest_effect_of,
    speedup_interval,
)
from ..derived.table import ranked, timed_results
from ..model.case import parse_case
from ..model.run import Result
from .grid import Cell, Grid
from .labels import labels_of


def crossovers(view: DisplayedRun, rows: pd.DataFrame) -> Grid | None:
    """From which value on the fastest step beats each CPU baseline, at every larger value too."""
    axis, parameters = view.outline.crossover, view.outline.parameters
    if axis is None:
        return None
    timed = ranked(rows)
    others = [name for name in parameters if name != axis and timed[name].nunique() > 1]
    on_cpu = (timed["runs_on"] == "cpu") & (timed["role"] == "baseline")
    baselines = list(timed[on_cpu]["variant"].unique())
    steps = [variant.name for variant in view.run.variants if variant.role == "step"]
    effect, labels, lines = smallest_effect_of(view.run), labels_of(view), []
    for key, series in _series(view, timed, axis, others).items():
        pairs = list(zip(others, key, strict=True))
        case = formatting.settings(pairs, parameters) or "all cases"
        for label, names in (view.outline.contenders or {"the fastest step": steps}).items():
            duels = [_duels(series, names, baseline, effect) for baseline in baselines]
            if any(len(each) > 2 for each in duels):
                words = ": ".join(
                    filter(None, [labels.settings(pairs), label if view.outline.contenders else ""])
                )
                first = Cell(f"{case}: {label}", "label", words=words or "All cases")
                lines.append([first, *(Cell(_crossover(d, axis, view)) for d in duels)])
    return Grid([[Cell("case", "label"), *map(Cell, baselines)]], lines) if lines else None


_Series = dict[Any, dict[str, Result]]  # by the axis's value, then by variant


def _series(
    view: DisplayedRun, timed: pd.DataFrame, axis: str, others: list[str]
) -> dict[tuple[Any, ...], _Series]:
    results = timed_results(view.run)
    found: dict[tuple[Any, ...], _Series] = defaultdict(lambda: defaultdict(dict))
    for variant, case in zip(timed["variant"], timed["case"], strict=True):
        values = parse_case(case)
        if axis in values:
            key = tuple(values.get(name) for name in others)
            found[key][values[axis]][variant] = results[variant, case]
    return found


def _duels(series: _Series, names: list[str], baseline: str, effect: float) -> dict[Any, str]:
    """At each value, in order: how the fastest of these variants compares with the baseline."""
    verdicts = {}
    for value, results in sorted(series.items()):
        rivals = [results[name].timings for name in names if name in results]
        if rivals and baseline in results:
            gain = speedup_interval(results[baseline].timings, min(rivals, key=median_time), effect)
            verdicts[value] = change(gain)
    return verdicts


def _crossover(duels: dict[Any, str], axis: str, view: DisplayedRun) -> str:
    known = {value: verdict for value, verdict in duels.items() if verdict != SPREAD_UNKNOWN}
    if not known:
        return SPREAD_UNKNOWN if duels else "–"
    values = [formatting.settings([(axis, value)], view.outline.parameters) for value in known]
    verdicts = list(known.values())
    winning = len(verdicts) - _streak(verdicts, FASTER)
    if winning == 0:
        return f"always, from {values[0]}"
    if winning == len(verdicts):
        never = "never measurably" if NO_CHANGE in verdicts else "never"
        return f"{'not for good' if FASTER in verdicts else never}, up to {values[-1]}"
    level = winning - _streak(verdicts[:winning], NO_CHANGE)
    return f"from {values[winning]}" + (f" (level from {values[level]})" if level < winning else "")


def _streak(verdicts: list[str], verdict: str) -> int:
    """How many at the end are this one."""
    return len(list(takewhile(verdict.__eq__, reversed(verdicts))))
