"""Net times: a row's time less that of a part, such as set-up, which a publication left out."""

from dataclasses import replace
from itertools import cycle
from statistics import median

from ..derived.statistics import time_interval
from ..figures.readings import POWER_OF_TIME, Row
from ..model.run import Result


def net_result(whole: Result, part: Result) -> Result:
    """Without timings if a sample is no longer than the part.

    Each process is paired with one of the part's, so the spread of both enters the interval.
    """
    timings = [
        replace(each, samples_ms=[ms - taken for ms in each.samples_ms])
        for each, taken in zip(whole.timings, cycle(median(t.samples_ms) for t in part.timings))
    ]
    is_left = all(min(each.samples_ms) > 0 for each in timings)
    return replace(whole, timings=timings if is_left else [])


def net_row(row: Row, net: Result) -> Row:
    """The tidy table's row, with its times and rates made from the net time."""
    time = time_interval(net.timings)
    share = time.value / row["median_ms"]
    scaled = {name: row[name] * share**power for name, power in POWER_OF_TIME.items() if row[name]}
    return {**row, **scaled, "median_low_ms": time.low, "median_high_ms": time.high}
