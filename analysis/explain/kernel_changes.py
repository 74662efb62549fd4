"""Which kernels gained or lost time between a parent and a step.

Counters are those of the longest launch, so they miss a step that changes another.
"""

from collections import defaultdict

from ..derived.columns import DURATION
from ..derived.counters import longest_launch
from ..derived.formatting import number
from ..model.run import Launch
from .changes import LEAST_RATIO
from .kernels import bare_name

_LEAST_SHARE = 0.02  # of the longer side's time in kernels
_SHOWN = 4


def kernel_changes(before: list[Launch], after: list[Launch]) -> list[str]:
    """The largest first. With one kernel on each side, the step's time says it all."""
    was, now = _milliseconds(before), _milliseconds(after)
    if not (was and now) or len(was) == len(now) == 1:
        return []
    least = _LEAST_SHARE * max(sum(was.values()), sum(now.values()))
    gaps = {}
    for name in now | was:
        low, high = sorted((was.get(name, 0), now.get(name, 0)))
        if high > LEAST_RATIO * low and high - low >= least:
            gaps[name] = high - low
    largest = sorted(gaps, key=lambda name: -gaps[name])[:_SHOWN]
    return [f"`{name}` {_change(was.get(name), now.get(name))}" for name in largest]


def compared_kernels(before: list[Launch], after: list[Launch]) -> str:
    """Names the two whose counters are compared, if they differ and a side has others too."""
    was, now = (bare_name(longest_launch(side).name) for side in (before, after))
    if was == now or max(len(_milliseconds(side)) for side in (before, after)) < 2:
        return ""
    return f"Counters compare the longest launches: `{now}` with the parent's `{was}`."


def _milliseconds(launches: list[Launch]) -> dict[str, float]:
    """By bare name, since a step often changes only a kernel's template arguments."""
    totals = defaultdict[str, float](float)
    for launch in launches:
        if not launch.helper and (nanoseconds := launch.counters.get(DURATION)):
            totals[bare_name(launch.name)] += nanoseconds / 1e6
    return totals


def _change(was: float | None, now: float | None) -> str:
    if was and now:
        return f"{number(was)} → {number(now)} ms"
    return f"is new, {number(now)} ms" if now else f"is gone, {number(was or 0)} ms"
