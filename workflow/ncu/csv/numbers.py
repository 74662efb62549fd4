"""Numbers as ncu writes them in any locale. One decimal mark holds for a whole file."""

import re
from collections.abc import Iterable
from decimal import Decimal

from ...system.errors import UserError
from .forms import Reading

MARKS = {"point": ".", "comma": ","}

_SPACES = (
    "'\N{RIGHT SINGLE QUOTATION MARK} \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"
)


def _grammar(mark: str, other: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}(?:[{other}{_SPACES}]\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}}"
    whole = rf"\d+|{thousands}|{lakhs}"
    return re.compile(rf"[+-]?(?:{whole})(?:[{mark}]\d+)?(?:[eE][+-]?\d\d?)?", re.ASCII)


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
# A metric with instances gives its total first: `27770 {929}`, `64 (32; 32)`.
_INSTANCES = re.compile(r"\s*(\{.*\}|\(.*\))$", re.DOTALL)


def parse(text: str, mark: str) -> Decimal | None:
    text = _INSTANCES.sub("", text.removeprefix("(!) "))
    if len(text) > 60 or not _GRAMMARS[mark].fullmatch(text):
        return None
    return Decimal(re.sub(rf"[^\d{mark}eE+-]", "", text).replace(mark, "."))


def decimal_mark(readings: Iterable[Reading], fallback: str | None) -> str:
    """Told by the values that only one mark explains, such as `65,77` or `27.595.520`."""
    proofs: dict[str, Reading] = {}
    doubtful = None
    for reading in readings:
        if reading.may_be_cut or not ("." in reading.value or "," in reading.value):
            continue
        fitting = [mark for mark in _GRAMMARS if parse(reading.value, mark) is not None]
        if len(fitting) == 1:
            proofs.setdefault(fitting[0], reading)
        elif fitting:
            doubtful = doubtful or reading
    if len(proofs) > 1:
        raise UserError(
            f"the file mixes number formats: {_quoted(proofs['.'])} needs a decimal point, and "
            f"{_quoted(proofs[','])} a decimal comma. Export it again with LC_ALL=C set, and do "
            "not save it from a spreadsheet."
        )
    if proofs or not doubtful:
        return next(iter(proofs), ".")
    if fallback:
        return MARKS[fallback]
    point, comma = (parse(doubtful.value, mark) for mark in MARKS.values())
    raise UserError(
        f"the number format is ambiguous: {_quoted(doubtful)} is {point} with a decimal point and "
        f"{comma} with a decimal comma, and no other value tells which. Give --decimal point or "
        "--decimal comma, or export it again with LC_ALL=C set."
    )


def _quoted(reading: Reading) -> str:
    return f'"{reading.value[:60]}" ({reading.name}, line {reading.line})'
