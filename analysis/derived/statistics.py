"""95% intervals of times and of their ratios, which cover the spread between processes."""

import math
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median

from ..model.run import Timing

FASTER, SLOWER = "faster", "slower"
NO_CHANGE, SPREAD_UNKNOWN = "no measurable change", "spread unknown"

CONFIDENCE = 0.95
# Of n normal samples, the median has this many interquartile ranges over √n as its standard error.
_MEDIAN_ERROR = math.sqrt(math.pi / 2) / 1.349


@dataclass(frozen=True)
class Interval:
    value: float
    low: float | None = None  # both None if the spread is unknown
    high: float | None = None


@dataclass(frozen=True)
class _Estimate:
    """Of the logarithm of a time: noise multiplies, and a ratio becomes a difference."""

    mean: float
    variance: float
    freedom: float


def median_time(timings: list[Timing]) -> float:
    """The median of the processes' medians, so that a process with more samples counts no more."""
    return median(median(each.samples_ms) for each in timings)


def time_interval(timings: list[Timing]) -> Interval:
    """In milliseconds, by Student's t over the processes."""
    return _around(median_time(timings), _estimate(timings))


def speedup_interval(before: list[Timing], after: list[Timing]) -> Interval:
    """The time before over the time after, by Welch's t. Above 1 is faster."""
    time = median_time(after)
    value = median_time(before) / time if time else math.nan
    old, new = _estimate(before), _estimate(after)
    if old is None or new is None:
        return Interval(value)
    variance = old.variance + new.variance
    freedom = variance**2 / (old.variance**2 / old.freedom + new.variance**2 / new.freedom)
    return _around(value, _Estimate(old.mean - new.mean, variance, freedom))


def change(interval: Interval) -> str:
    """What a speed-up's interval lets one say."""
    if interval.low is None or interval.high is None:
        return SPREAD_UNKNOWN
    return FASTER if interval.low > 1 else SLOWER if interval.high < 1 else NO_CHANGE


def _estimate(timings: list[Timing]) -> _Estimate | None:
    processes = [sorted(each.samples_ms) for each in timings]
    distinct = sorted({sample for samples in processes for sample in samples})
    count = sum(map(len, processes))
    if count < 3 or len(distinct) < 2 or distinct[0] <= 0:
        return None
    logs = [math.log(median(samples)) for samples in processes]
    mean, n = fmean(logs), len(logs)
    between = sum((each - mean) ** 2 for each in logs) / (n - 1) / n if n > 1 else 0
    # A few medians can agree by luck, or by falling on one tick of the timer. So the variance is
    # no less than sampling and rounding alone would cause. No tick is longer than the least gap.
    within = fmean(map(_variance_of_median, processes)) / n
    tick = min(later - earlier for earlier, later in pairwise(distinct)) / math.exp(mean)
    return _Estimate(mean, max(between, within, tick**2 / 12), (n if n > 1 else count) - 1)


def _variance_of_median(ordered: list[float]) -> float:
    quarter = len(ordered) // 4
    spread = math.log(ordered[-1 - quarter] / ordered[quarter])
    return (_MEDIAN_ERROR * spread) ** 2 / len(ordered)


def _around(value: float, estimate: _Estimate | None) -> Interval:
    if estimate is None:
        return Interval(value)
    # Loading SciPy takes a quarter of a second, which planning and measuring need not pay.
    from scipy.special import stdtrit

    reach = float(stdtrit(estimate.freedom, (1 + CONFIDENCE) / 2)) * math.sqrt(estimate.variance)
    low, high = (math.exp(min(estimate.mean + side * reach, 700)) for side in (-1, 1))
    # The interval is centred on the mean, and the value is a median.
    return Interval(value, min(low, value), max(high, value))
