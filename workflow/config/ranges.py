"""Ranges of values, whose length is known before any value is made."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..system.errors import UserError
from .values import parse_number

MAX_CASES = 100_000

_FORMS = ({"from", "to", "times"}, {"from", "to", "step"}, {"around", "by"})
_LARGEST = 10**300


@dataclass(frozen=True)
class Range:
    start: Fraction
    times: Fraction
    step: Fraction
    count: int
    is_real: bool

    def values(self) -> list[int | float]:
        factor = self.times if self.times.denominator == 1 else float(self.times)
        rising = [self.start * factor**i + self.step * i for i in range(self.count)]
        return [float(each) if self.is_real else round(each) for each in rising]


def read_range(given: dict[str, Any], kind: str, multiprocessors: int) -> Range:
    keys = set(given) - {"per_sm"}
    if keys not in _FORMS:
        raise UserError(
            f"{given} is not a range. Write {{from, to, times}}, {{from, to, step}} or "
            "{around, by}."
        )
    per_sm = str(given.get("per_sm", False)).lower()
    if per_sm not in ("true", "yes", "false", "no"):
        raise UserError(f'per_sm: "{per_sm}" is not true or false.')
    scale = multiprocessors if per_sm in ("true", "yes") else 1
    number = {key: parse_number(given[key], kind) for key in keys}
    if any(abs(each) > _LARGEST for each in number.values()):
        raise UserError(f"{given} holds a number that is too large.")
    if "around" in keys:
        first = number["around"] * scale - number["by"]
        return Range(first, Fraction(1), number["by"], 3, kind == "real")
    start, end = number["from"] * scale, number["to"] * scale
    times, step = number.get("times", Fraction(1)), number.get("step", Fraction(0))
    if end < start or start * times + step <= start or times < 1:
        raise UserError(f'{given} never gets from "from" to "to". Make it rise.')
    steps = (end - start) / step if step else _log(end / start) / math.log1p(times - 1)
    if steps > MAX_CASES:
        raise UserError(f"{given} has over {MAX_CASES:,} values. Take larger steps.")
    return Range(start, times, step, int(steps + 1e-9) + 1, kind == "real")


def _log(ratio: Fraction) -> float:
    return math.log(ratio.numerator) - math.log(ratio.denominator)
