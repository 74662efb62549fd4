"""A case's text, as in "n=2 size=4096", taken apart."""

from typing import Any


def parse_case(case: str) -> dict[str, Any]:
    pairs = (pair.partition("=") for pair in case.split())
    return {name: typed(value) for name, _, value in pairs}


def typed(value: str) -> int | float | str:
    if value.removeprefix("-").isdecimal() and str(int(value)) == value:
        return int(value)
    try:
        return float(value) if repr(float(value)) == value else value
    except ValueError:
        return value
