"""`relative_to`: each row over the one that differs from it only as the figure says."""

from collections.abc import Sequence

from ..derived.statistics import (
    SPREAD_UNKNOWN,
    Interval,
    change,
    margin,
    smallest_effect_of,
    speedup_interval,
)
from ..derived.table import timed_results
from ..derived.trust import HOURS_APART, MEANINGS, hours_apart
from ..model.run import StudyRun, Timing
from .readings import POWER_OF_TIME, Reading, Row, read, scaled


class Ratios:
    def __init__(self, run: StudyRun, divisors: list[Row], keys: Sequence[str]) -> None:
        """A row's divisor is the first that agrees with it in the `keys`."""
        self._study, self._results, self._keys = run.study, timed_results(run), keys
        self._effect = smallest_effect_of(run)
        self._divisors = {self._key(row): row for row in reversed(divisors)}
        self._known: dict[tuple[str, ...], Reading] = {}

    def _key(self, row: Row) -> tuple[object, ...]:
        return tuple(row[name] for name in self._keys)

    def value(self, row: Row, column: str) -> float | None:
        divisor = self._divisors.get(self._key(row))
        if not divisor or not divisor[column] or row[column] is None:
            return None
        if column in POWER_OF_TIME and "unverified" in (row["status"], divisor["status"]):
            return None
        return None if isinstance(row[column], str) else float(row[column] / divisor[column])

    def read(self, row: Row, column: str) -> Reading:
        key = row["study"], row["variant"], row["case"], column
        if key not in self._known:
            self._known[key] = self._ratio(row, column)
        return self._known[key]

    def _ratio(self, row: Row, column: str) -> Reading:
        value = self.value(row, column)
        if value is None:
            return Reading(None)
        divisor = self._divisors[self._key(row)]
        if all(row[name] == divisor[name] for name in ("study", "variant", "case")):
            return Reading(value)
        found = {*read(row, column).flags, *read(divisor, column).flags}
        ours, theirs = self._timings(row), self._timings(divisor)
        if column in POWER_OF_TIME and ours and theirs and hours_apart(ours, theirs):
            found.add(HOURS_APART)
        flags = tuple(flag for flag in MEANINGS if flag in found)
        if column not in POWER_OF_TIME:
            return Reading(value, flags=flags)
        if ours and theirs:
            times = speedup_interval(ours, theirs, self._effect)
        else:
            times = _from_ends(row, divisor, self._effect)
        if times.low is None or times.high is None:
            return Reading(value, None, SPREAD_UNKNOWN, flags)
        interval = scaled(value, [times.low / times.value, times.high / times.value], column)
        return Reading(value, interval, change(Interval(value, *interval, times.margin)), flags)

    def _timings(self, row: Row) -> list[Timing]:
        result = self._results.get((row["variant"], row["case"]))
        return result.timings if result and row["study"] == self._study else []


def _from_ends(row: Row, divisor: Row, smallest_effect: float) -> Interval:
    """For another study, whose samples are not at hand. This errs on the wide side."""
    value = row["median_ms"] / divisor["median_ms"]
    if row["median_low_ms"] is None or divisor["median_low_ms"] is None:
        return Interval(value)
    low = row["median_low_ms"] / divisor["median_high_ms"]
    least = max(
        margin(each["clock"], each["median_ms"], smallest_effect) for each in (row, divisor)
    )
    return Interval(value, low, row["median_high_ms"] / divisor["median_low_ms"], least)
