"""Numbers and cases as a reader wants them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..model.case import parse_case
from .statistics import EVENT_RESOLUTION_MS, SPREAD_UNKNOWN, WALL_CLOCK_FACTOR

PLACES = {"gpu": "on the GPU", "cpu": "on the CPU", "emulation": "under emulation"}


def number(value: Any) -> str:
    """Three significant digits, and every digit before the point. Absent is a dash."""
    if pd.isna(value):
        return "–"
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    if value == int(value):
        return f"{int(value):,}"
    # Rounding may carry into a new digit, as from 99.96 to 100.
    return f"{value:,.{_decimals(round(value, _decimals(value)))}f}"


def _decimals(value: float) -> int:
    return max(0, 2 - math.floor(math.log10(abs(value)))) if value else 0


def ends(low: Any, high: Any) -> str:
    """An interval, rounded outwards so that it holds its rounded value. Unknown is a dash."""
    if pd.isna(low) or pd.isna(high):
        return "–"
    return f"{below(low, _decimals(low))} to {above(high, _decimals(high))}"


def below(value: float, decimals: int) -> str:
    return f"{math.floor(round(value * 10**decimals, 9)) / 10**decimals:,.{decimals}f}"


def above(value: float, decimals: int) -> str:
    return f"{math.ceil(round(value * 10**decimals, 9)) / 10**decimals:,.{decimals}f}"


def span(values: Iterable[int]) -> str:
    """From the least to the most, or the one value."""
    ordered = sorted(values)
    return "–".join(dict.fromkeys(f"{each:,}" for each in (ordered[0], ordered[-1])))


def rate(row: Mapping[str, Any]) -> str:
    """Of a row of the tidy table, with its unit and its interval."""
    known = pd.notna(row["rate_low"])
    spread = ends(row["rate_low"], row["rate_high"]) if known else SPREAD_UNKNOWN
    return f"{number(row['rate'])} {row['unit']} ({spread})"


def rule_for_faster(smallest_effect: float) -> str:
    """A clause that follows "a difference counts only if"."""
    return (
        f"its whole 95% interval lies beyond {100 * smallest_effect:g}% (and "
        f"{1000 * EVENT_RESOLUTION_MS:g} µs) for CUDA events, or "
        f"{100 * WALL_CLOCK_FACTOR * smallest_effect:g}% for the wall clock"
    )


def size(count: float) -> str:
    """In the largest binary unit that is exact."""
    for power, unit in [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")]:
        if count >= 2**power and count % 2**power == 0:
            return f"{int(count) >> power:,} {unit}"
    return f"{int(count):,} B"


def setting(name: str, value: Any, parameters: Mapping[str, str]) -> str:
    """One column's value, without the column's name."""
    if name == "case":
        return settings(parse_case(value).items(), parameters)
    if parameters.get(name) == "bytes" and not pd.isna(value):
        return size(value)
    return f"{value:g}" if isinstance(value, float) and value % 1 else number(value)


def settings(pairs: Iterable[tuple[str, Any]], parameters: Mapping[str, str]) -> str:
    """Several values. A bare number says nothing, so it keeps its name."""
    words = []
    for name, value in pairs:
        text = setting(name, value, parameters)
        words.append(f"{name} {text}" if text.replace(",", "").replace(".", "").isdigit() else text)
    return ", ".join(words)


def slug(title: str) -> str:
    """Safe in a file's name, a URL and LaTeX."""
    letters = re.sub(r"[\u0300-\u036f']", "", unicodedata.normalize("NFKD", title).casefold())
    return "-".join(re.findall(r"[a-z0-9_]+", letters))[:90].rstrip("-")
