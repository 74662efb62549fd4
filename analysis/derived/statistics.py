"""95% intervals of times and of their ratios, and the one rule for "faster".

Intervals cover the spread between processes. A difference counts only if its whole interval lies
beyond the smallest effect.
"""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean, median

from ..model.run import StudyRun, Timing

FASTER, SLOWER = "faster", "slower"
NO_CHANGE, SPREAD_UNKNOWN = "no measurable change", "spread unknown"

CONFIDENCE = 0.95
SMALLEST_EFFECT = 0.02  # for a run that was stored without `timing.smallest_effect`
# A host is shared with other work, so its times repeat less well than a GPU's: 5% by default.
WALL_CLOCK_FACTOR = 2.5
# CUDA documents events as good to about half a microsecond, which tells on the shortest kernels.
EVENT_RESOLUTION_MS = 0.0005
# Of n normal samples, the median has this many interquartile ranges over √n as its standard error.
_MEDIAN_ERROR = math.sqrt(math.pi / 2) / 1.349


@dataclass(frozen=True)
class Interval:
    value: float
    low: float | None = None  # both None if the spread is unknown
    high: float | None = None
    margin: float = 0  # of a ratio: the smallest effect that counts for its two rows

    def scaled(self, factor: float) -> "Interval":
        low, high = (end and end * factor for end in (self.low, self.high))
        return Interval(self.value * factor, low, high, self.margin)


@dataclass(frozen=True)
class _Estimate:
    """Of the logarithm of a time: noise multiplies, and a ratio becomes a difference."""

    mean: float
    variance: float
    freedom: float
    stray: float = 0  # the variance among its processes


def median_time(timings: list[Timing]) -> float:
    """The median of the processes' medians, so that a process with more samples counts no more."""
    return median(median(each.samples_ms) for each in timings)


def time_interval(timings: list[Timing]) -> Interval:
    """In milliseconds, by Student's t over the processes."""
    return _around(median_time(timings), _estimate(timings))


def smallest_effect_of(*runs: StudyRun) -> float:
    """The setting `timing.smallest_effect`; of several runs, the largest."""
    settings = (run.provenance.config.get("timing", {}) for run in runs)
    return max(float(each.get("smallest_effect", SMALLEST_EFFECT)) for each in settings)


def margin(clock: str, ms: float, smallest_effect: float) -> float:
    """The smallest effect that counts for one row, as a share of its time."""
    if clock == "wall":
        return WALL_CLOCK_FACTOR * smallest_effect
    return max(smallest_effect, EVENT_RESOLUTION_MS / ms if ms > 0 else 0)


def _margin_of(timings: list[Timing], smallest_effect: float) -> float:
    return margin(timings[0].clock, median_time(timings), smallest_effect)


def is_too_wide(timings: list[Timing], smallest_effect: float = SMALLEST_EFFECT) -> bool:
    """Whether the time's interval reaches further to either side than the smallest effect.

    False if the spread is unknown. It needs no SciPy, which a measuring node may lack.
    """
    if (estimate := _estimate(timings)) is None:
        return False
    t = math.log1p(_margin_of(timings, smallest_effect)) / math.sqrt(estimate.variance)
    return _share_within(t, int(estimate.freedom)) < CONFIDENCE


def speedup_interval(
    before: list[Timing], after: list[Timing], smallest_effect: float = SMALLEST_EFFECT
) -> Interval:
    """The time before over the time after, by Welch's t. Above 1 is faster."""
    time = median_time(after)
    value = median_time(before) / time if time else math.nan
    old, new = _estimate(before), _estimate(after)
    if old is None or new is None:
        return Interval(value)
    variance = old.variance + new.variance
    freedom = variance**2 / (old.variance**2 / old.freedom + new.variance**2 / new.freedom)
    # One process cannot show how processes differ, so it is taken to stray as the other side's do.
    if 1 in (len(before), len(after)):
        alone, other = (old, new) if len(before) == 1 else (new, old)
        if other.stray > alone.variance:
            variance, freedom = other.stray + other.variance, other.freedom
    interval = _around(value, _Estimate(old.mean - new.mean, variance, freedom))
    return replace(interval, margin=max(_margin_of(s, smallest_effect) for s in (before, after)))


def change(interval: Interval) -> str:
    """The verdict on a speed-up: a change only if its whole interval lies beyond its margin."""
    if interval.low is None or interval.high is None:
        return SPREAD_UNKNOWN
    if interval.low > 1 + interval.margin:
        return FASTER
    return SLOWER if interval.high < 1 / (1 + interval.margin) else NO_CHANGE


def _estimate(timings: list[Timing]) -> _Estimate | None:
    processes = [sorted(each.samples_ms) for each in timings]
    distinct = sorted({sample for samples in processes for sample in samples})
    count = sum(map(len, processes))
    if count < 3 or len(distinct) < 2 or distinct[0] <= 0:
        return None
    logs = [math.log(median(samples)) for samples in processes]
    mean, n = fmean(logs), len(logs)
    stray = sum((each - mean) ** 2 for each in logs) / (n - 1) if n > 1 else 0
    # A few medians can agree by luck, or by falling on one tick of the timer. So the variance is
    # no less than sampling and rounding alone would cause. No tick is longer than the least gap.
    within = fmean(map(_variance_of_median, processes)) / n
    tick = min(later - earlier for earlier, later in pairwise(distinct)) / math.exp(mean)
    return _Estimate(mean, max(stray / n, within, tick**2 / 12), (n if n > 1 else count) - 1, stray)


def _variance_of_median(ordered: list[float]) -> float:
    quarter = len(ordered) // 4
    spread = math.log(ordered[-1 - quarter] / ordered[quarter])
    return (_MEDIAN_ERROR * spread) ** 2 / len(ordered)


def _share_within(t: float, freedom: int) -> float:
    """Of Student's distribution, between -t and t (Abramowitz and Stegun, 26.7.3 and 26.7.4)."""
    angle, odd = math.atan(t / math.sqrt(freedom)), freedom % 2
    total, term = 0.0, math.cos(angle) ** odd
    for k in range(1 + odd, freedom, 2):
        total += term
        term *= math.cos(angle) ** 2 * k / (k + 1)
    series = math.sin(angle) * total
    return 2 / math.pi * (angle + series) if odd else series


def _around(value: float, estimate: _Estimate | None) -> Interval:
    if estimate is None:
        return Interval(value)
    # Loading SciPy takes a quarter of a second, which planning and measuring need not pay.
    from scipy.special import stdtrit

    reach = float(stdtrit(estimate.freedom, (1 + CONFIDENCE) / 2)) * math.sqrt(estimate.variance)
    low, high = (math.exp(min(estimate.mean + side * reach, 700)) for side in (-1, 1))
    # The interval is centred on the mean, and the value is a median.
    return Interval(value, min(low, value), max(high, value))
