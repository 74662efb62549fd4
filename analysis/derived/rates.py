"""A result's time and rate, and the limit that the run's ceilings set it."""

from ..model.case import parse_case
from ..model.run import Result, StudyRun
from .statistics import Interval, median_time, time_interval

# What a limit is said to be set by, if the problem states no demands.
BUFFERS = "buffers"
# The bytes that move to or from device memory for each byte of a ceiling's rate.
MEMORY_TRAFFIC = {"copy": 2, "read": 1, "store": 1}


def median_ms(result: Result) -> float | None:
    return median_time(result.timings) if result.timings else None


def rate(result: Result) -> float | None:
    return rate_at(result, median_ms(result))


def rate_at(result: Result, time: float | None) -> float | None:
    """Work a nanosecond, which is giga-units a second."""
    return result.work / time / 1e6 if time and result.work else None


def rate_interval(result: Result) -> Interval:
    """Of a result that has a rate."""
    time = time_interval(result.timings)
    ends = rate_at(result, time.high), rate_at(result, time.low)
    return Interval(rate_at(result, time.value) or 0, *ends)


def peak_rate(result: Result) -> float | None:
    """That of the fastest sample."""
    samples = (ms for timing in result.timings for ms in timing.samples_ms if ms > 0)
    return rate_at(result, min(samples, default=None))


def rate_unit(result: Result) -> str | None:
    return f"G{result.unit}/s" if result.unit else None


def best_ceilings(run: StudyRun) -> dict[str, Result]:
    """The fastest probe of each ceiling."""
    probes = sorted(filter(rate, run.ceilings), key=lambda result: rate(result) or 0)
    return {parse_case(result.case)["ceiling"]: result for result in probes}


def ceiling_rates(run: StudyRun) -> dict[str, float]:
    """Noise only slows a probe, and a row as good as the probe would beat its median by chance."""
    return {name: peak_rate(probe) or 0 for name, probe in best_ceilings(run).items()}


def limit(result: Result, ceilings: dict[str, float]) -> tuple[float, str] | None:
    """The rate that the tightest ceiling allows, and its name. Unknown unless all are known.

    It takes the demands as they stand. `limits.Limits` allows for caches first.
    """
    demands = {name: amount for name, amount in result.demands.items() if amount > 0}
    if not result.work or not demands.keys() <= ceilings.keys():
        return None
    if not demands:
        return _limit_from_buffers(result, result.work, ceilings)
    return min((result.work * ceilings[name] / amount, name) for name, amount in demands.items())


def _limit_from_buffers(
    result: Result, work: float, ceilings: dict[str, float]
) -> tuple[float, str] | None:
    """As if each buffer moved once, at the highest rate that device memory has shown."""
    rates = [times * ceilings[name] for name, times in MEMORY_TRAFFIC.items() if name in ceilings]
    all_on_device = all(timing.clock == "events" for timing in result.timings)
    if not (rates and result.buffer_bytes and all_on_device):
        return None
    return work * max(rates) / result.buffer_bytes, BUFFERS
