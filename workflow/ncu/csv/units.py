"""From the units that ncu prints to those that it stores: ns, bytes, and rates a second."""

import re
from decimal import Decimal
from functools import cache

# Powers of ten. ncu's Kbyte is 1000 bytes.
_PREFIXES = {"": 0, "K": 3, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15}
_FRACTIONS = {
    "": 0,
    "m": -3,
    "u": -6,
    "\N{MICRO SIGN}": -6,
    "\N{GREEK SMALL LETTER MU}": -6,
    "n": -9,
}
_TIME = re.compile(rf"([{''.join(_FRACTIONS)}]?)(?:s|sec|seconds?)")
_AMOUNT = re.compile(
    rf"([{''.join(_PREFIXES)}]?)(byte|[hH]z|cycle|inst|sector|request|warp|thread|block|register"
    r"|branch|pass|sample|issue|cluster|wavefront|packet|SM|TPC|%)(?:e?s)?"
)
# What a metric's name says of its unit. The first match counts.
_EXPECTED = {
    r"^gpu__time_duration\.(sum|avg|min|max)$": ("ns",),
    r"[._]pct($|_of_)": ("%",),
    r"^(dram|lts|l1tex)__\w*bytes\w*\.sum\.per_second$": ("byte/s",),
    r"^(dram|lts|l1tex)__\w*bytes\w*\.sum$": ("byte",),
    r"^launch__shared_mem_per_block": ("byte/block", "byte"),
}


@cache
def base_unit(unit: str) -> tuple[str, Decimal] | None:
    """The base unit, and the factor that leads to it. None if the unit is unknown."""
    if not unit:
        return "", Decimal(1)
    names, power = [], 0
    for index, word in enumerate(unit.split("/")):
        if time := _TIME.fullmatch(word):
            names.append("s" if index else "ns")
            own = _FRACTIONS[time[1]] + (0 if index else 9)
        elif amount := _AMOUNT.fullmatch(word):
            names.append(amount[2].lower().replace("hz", "cycle/s"))
            own = _PREFIXES[amount[1]]
        else:
            return None
        power += -own if index else own
    return "/".join(names), Decimal(10) ** power


@cache
def suits(metric: str, base: str) -> bool:
    expected = (units for pattern, units in _EXPECTED.items() if re.search(pattern, metric))
    return base in next(expected, (base,))
