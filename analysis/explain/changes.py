"""The counters that moved most between a parent and a step."""

import math
from dataclasses import dataclass

from ..derived.columns import STALL_SHARE
from ..derived.units import SINGLE_UNITS
from ..figures.grid import Grid
from .findings import counter_findings
from .signals import Readings, figure, signal

# Amounts of work, each with the unit that does it. One counts only if that unit is at least
# _RELEVANT% busy on one side.
_AMOUNTS = {
    "instructions": None,
    "shared_wavefronts": "shared",
    "wavefronts": "shared",
    "l2_mb": "l2",
    "sectors": "global_path",
    "dram_mb": "dram",
    "lanes": None,
}
_RESOURCES = ("registers", "spill_bytes")
_SHARES = (*SINGLE_UNITS, "occupancy", "local")
_RELEVANT = 20
LEAST_RATIO, LEAST_POINTS = 1.05, 5
_SHOWN = 10


@dataclass(frozen=True)
class CounterChange:
    name: str
    before: float
    after: float

    @property
    def weight(self) -> float:
        """Halving an amount weighs as much as 50 points of a share."""
        if signal(self.name).unit == "%":
            # Stalls add up to one, so each change shows twice among them.
            points = abs(self.after - self.before)
            return points / 2 if self.name.startswith(STALL_SHARE) else points
        low, high = sorted((self.before, self.after))
        doublings = min(math.log2(high / low), 3) if low > 0 else 3
        return doublings * (10 if self.name in _RESOURCES else 50)

    @property
    def figures(self) -> list[str]:
        return [figure(value, signal(self.name).unit) for value in (self.before, self.after)]

    @property
    def change(self) -> str:
        way = "up" if self.after > self.before else "down"
        if signal(self.name).unit == "%":
            return f"{way} {abs(self.after - self.before):.0f} points"
        low, high = sorted((self.before, self.after))
        if high > 1000 * low:
            return "new" if way == "up" else "gone"
        return f"{way} {figure(high / low, '×')}×"

    def __str__(self) -> str:
        about = signal(self.name)
        unit = about.unit if about.unit in ("", "%", "×") else f" {about.unit}"
        return f"{about.label} {' → '.join(self.figures)}{unit}"


def moves(before: Readings, after: Readings) -> list[CounterChange]:
    """The most telling first, of the signals that both sides have."""
    found = [
        CounterChange(name, before[name].value, after[name].value)
        for name in after
        if name in before and _moved(name, before, after)
    ]
    # A step usually sets out to mend what held its parent back.
    target = counter_findings(before)[0].rule.evidence[:2]
    found.sort(key=lambda move: (-move.weight * (3 if move.name in target else 1), move.name))
    return found[:_SHOWN]


def _moved(name: str, before: Readings, after: Readings) -> bool:
    low, high = sorted((before[name].value, after[name].value))
    if name in _SHARES or name.startswith(STALL_SHARE):
        return high - low >= LEAST_POINTS
    if name not in _AMOUNTS and name not in _RESOURCES:
        return False
    unit = _AMOUNTS.get(name)
    busy = [side[unit].value for side in (before, after) if unit in side]
    return high > LEAST_RATIO * low and (not busy or max(busy) >= _RELEVANT)


def moves_grid(found: list[CounterChange]) -> Grid | None:
    def label(name: str) -> str:
        about = signal(name)
        return f"{about.label} ({about.unit})" if about.unit else about.label

    lines = [[label(m.name), *m.figures, m.change] for m in found]
    return Grid.plain(["Counter", "Parent", "This", "Change"], lines) if lines else None
