"""From a launch's readings to numbers in base units."""

import math
import re

from ...system.errors import UserError
from ..capture import DURATION
from .forms import Reading
from .names import is_shown
from .numbers import parse
from .tables import EXPORT_AGAIN, damaged
from .units import base_unit, suits

Metrics = list[tuple[str, Reading]]

_NO_VALUE = re.compile(r"(\(!\) )?(|-|#?n/?a|-?nan|-?inf|no data|null|none)", re.IGNORECASE)


def values_of(metrics: Metrics, mark: str) -> tuple[dict[str, float], list[str]]:
    """The values by metric, and the names of the readings that should have had one."""
    values: dict[str, float] = {}
    missing = {}
    for metric, reading in metrics:
        if reading.may_be_cut and metric == DURATION:
            raise UserError(f"{damaged(reading.line)} If it is whole, end it with a line break.")
        if reading.may_be_cut or _NO_VALUE.fullmatch(reading.value):
            missing[metric] = reading.name
            continue
        try:
            value = _value(metric, reading, mark)
        except UserError:
            # A full set has a thousand metrics. An odd one among them need not cost the file.
            if is_shown(metric):
                raise
            missing[metric] = f"{reading.name} ({reading.value[:30]} {reading.unit})"
            continue
        if value is not None:
            first = values.setdefault(metric, value)
            if metric == DURATION and not math.isclose(first, value, rel_tol=0.01):
                raise UserError(
                    f"line {reading.line}: a second, different duration for one launch. "
                    "Keep each export in a file of its own."
                )
    return values, [name for metric, name in missing.items() if metric not in values]


def _value(metric: str, reading: Reading, mark: str) -> float | None:
    """None for what is text by nature, or a list with no total."""
    number, unit = parse(reading.value, mark), reading.unit
    where = f"line {reading.line}: {reading.name}"
    if number is None and not is_shown(metric) and (not unit or ";" in reading.value):
        return None
    if number is None or (number < 0 and is_shown(metric)):
        raise UserError(f'{where} is "{reading.value[:60]}", no valid number. {EXPORT_AGAIN}')
    base, factor = base_unit(unit) or (None, 0)
    if base is None or not suits(metric, base):
        cause = f'has the unknown or unfitting unit "{unit}"' if unit else "has no unit"
        raise UserError(
            f"{where} {cause}. Export it again with `ncu --import REPORT --csv --print-units base`."
        )
    value = number * factor
    # No launch takes no time: the export rounded it away.
    if metric == DURATION and not value:
        return None
    return int(value) if value == int(value) else float(value)
