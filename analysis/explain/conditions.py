"""A rule and its conditions. One on a missing signal never holds, so `Unless` it always does."""

from dataclasses import dataclass

from ..derived.columns import STALL_SHARE
from ..derived.units import UNITS
from .signals import Readings, signal

# Two units this many points apart are both the bottleneck, and the order of the rules picks one.
TIE = 5


def _amount(name: str, value: float) -> str:
    unit = signal(name).unit
    return f"{value:g}{unit}" if unit in ("", "%", "×") else f"{value:g} {unit}"


@dataclass(frozen=True)
class AtLeast:
    name: str
    threshold: float

    def holds(self, readings: Readings) -> bool:
        return self.name in readings and readings[self.name].value >= self.threshold

    def __str__(self) -> str:
        return f"{signal(self.name).label} ≥ {_amount(self.name, self.threshold)}"


@dataclass(frozen=True)
class Below:
    name: str
    threshold: float

    def holds(self, readings: Readings) -> bool:
        return self.name in readings and readings[self.name].value < self.threshold

    def __str__(self) -> str:
        return f"{signal(self.name).label} < {_amount(self.name, self.threshold)}"


@dataclass(frozen=True)
class Leads:
    """No other unit is clearly busier; or, for a stall, no other stall is clearly larger."""

    name: str

    def holds(self, readings: Readings) -> bool:
        if self.name not in readings:
            return False
        stalls = [name for name in readings if name.startswith(STALL_SHARE)]
        rivals = UNITS if self.name in UNITS else [*stalls, "dependent"]
        most = max(readings[name].value for name in rivals if name in readings)
        return readings[self.name].value + TIE >= most

    def __str__(self) -> str:
        return "it leads"


@dataclass(frozen=True)
class Serial:
    """A problem whose limit is a dependent chain has no more parallel work to offer."""

    wanted: bool

    def holds(self, readings: Readings) -> bool:
        return ("chain" in readings) == self.wanted

    def __str__(self) -> str:
        return f"the problem is {'' if self.wanted else 'not '}serial"


@dataclass(frozen=True)
class Known:
    name: str

    def holds(self, readings: Readings) -> bool:
        return self.name in readings

    def __str__(self) -> str:
        return f"{signal(self.name).label} known"


@dataclass(frozen=True)
class Unless:
    """For evidence against a rule that not every profile has."""

    condition: "Condition"

    def holds(self, readings: Readings) -> bool:
        return not self.condition.holds(readings)

    def __str__(self) -> str:
        return f"not {self.condition}"


@dataclass(frozen=True)
class Either:
    first: "Condition"
    second: "Condition"

    def holds(self, readings: Readings) -> bool:
        return self.first.holds(readings) or self.second.holds(readings)

    def __str__(self) -> str:
        return f"{self.first} or {self.second}"


Condition = AtLeast | Below | Leads | Serial | Known | Unless | Either


@dataclass(frozen=True)
class Rule:
    """The first rule whose `symptom` and `decisive` both hold names the bottleneck. Any other
    whose `symptom` holds is listed beside it, unless a rule that is already named `covers` it."""

    name: str
    title: str  # may hold the {subject} of its first evidence
    meaning: str
    advice: str
    evidence: tuple[str, ...]
    symptom: tuple[Condition, ...] = ()
    decisive: tuple[Condition, ...] = ()
    covers: tuple[str, ...] = ()
