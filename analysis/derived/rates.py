"""A result's time and rate, and the limit that the run's ceilings set it."""

from ..model.case import parse_case
from ..model.run import Result, StudyRun
from .statistics import Interval, median_time, time_interval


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


def rate_unit(result: Result) -> str | None:
    return f"G{result.unit}/s" if result.unit else None


def best_ceilings(run: StudyRun) -> dict[str, Result]:
    """The fastest probe of each ceiling."""
    probes = sorted(filter(rate, run.ceilings), key=lambda result: rate(result) or 0)
    return {parse_case(result.case)["ceiling"]: result for result in probes}


def ceiling_rates(run: StudyRun) -> dict[str, float]:
    return {name: rate(probe) or 0 for name, probe in best_ceilings(run).items()}


def limit(result: Result, ceilings: dict[str, float]) -> tuple[float, str] | None:
    """The rate that the tightest ceiling allows, and its name. Unknown unless all are known."""
    demands = {name: amount for name, amount in result.demands.items() if amount > 0}
    if not result.work or not demands or not demands.keys() <= ceilings.keys():
        return None
    return min((result.work * ceilings[name] / amount, name) for name, amount in demands.items())
