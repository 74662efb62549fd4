"""How busy the units of the GPU are during one launch, side by side."""

from dataclasses import dataclass

from ..derived.columns import COLUMNS
from ..derived.units import SINGLE_UNITS
from .signals import Readings, figure, unit_name

# The units that have a column always show. The others, which few kernels use, from this share on.
_RARE_FROM = 20
_USUAL = {column.busy: column.label for column in COLUMNS.values() if column.busy}


@dataclass(frozen=True)
class Load:
    unit: str
    share: float

    @property
    def text(self) -> str:
        return f"{figure(self.share, '%')}%"


def loads(readings: Readings) -> list[Load]:
    """In one order on every GPU, so that steps can be compared at a glance."""
    usual = [Load(_USUAL[name], readings[name].value) for name in _USUAL if name in readings]
    return usual + [
        Load(unit_name(name), readings[name].value)
        for name in SINGLE_UNITS
        if name in readings and name not in _USUAL and readings[name].value >= _RARE_FROM
    ]
