"""Parses a case's text, such as "n=2 size=4096"."""

import math
from typing import Any


def parse_case(case: str) -> dict[str, Any]:
    pairs = (pair.partition("=") for pair in case.split())
    return {name: typed(value) for name, _, value in pairs}


def typed(value: str) -> int | float | str:
    if value.removeprefix("-").isdecimal() and str(int(value)) == value:
        return int(value)
    try:
        number = float(value)
        return number if repr(number) == value and math.isfinite(number) else value
    except ValueError:
        return value
