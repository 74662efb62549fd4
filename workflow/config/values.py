"""Parameter values as people type them."""

import re
from fractions import Fraction

from ..system.errors import UserError, nearest
from .schema import Parameter

Value = int | float | str

_NUMBER = re.compile(
    r"(?:(?P<base>\d{1,9})\s*(?:\^|\*\*)\s*(?P<power>\d{1,2})"
    r"|0x(?P<hex>[0-9a-f]{1,20})"
    r"|(?P<decimal>[+-]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[+-]?\d{1,2})?))"
    r"\s*(?:(?P<prefix>[kmgt])(?P<binary>i)?)?(?P<bytes>b|bytes?)?"
)
TYPES = ("integer", "bytes", "real")


def parse_number(value: object, kind: str) -> Fraction:
    """`64MiB`, `64 MB`, `64M`, `1e6`, `2^20`. A bare K, M, G or T is binary only in a size."""
    match = _NUMBER.fullmatch(str(value).strip().lower().replace("_", ""))
    if not match:
        example = "4096, 64MiB or 2^20" if kind == "bytes" else "4096, 1e6 or 2^20"
        raise UserError(f'"{value}" is not a number. Write it like {example}.')
    if match["base"]:
        number = Fraction(int(match["base"]) ** int(match["power"]))
    else:
        number = Fraction(int(match["hex"], 16)) if match["hex"] else Fraction(match["decimal"])
    if match["prefix"]:
        binary = match["binary"] or (kind == "bytes" and not match["bytes"])
        number *= (1024 if binary else 1000) ** ("kmgt".index(match["prefix"]) + 1)
    return number


def parse_value(value: object, parameter: Parameter) -> Value:
    if parameter.choices:
        for choice in sorted(parameter.choices, key=lambda each: each != str(value)):
            if _folded(choice) == _folded(value):
                return int(choice) if choice.isdecimal() else choice
        raise UserError(f'"{value}" is not a valid value. {nearest(value, parameter.choices)}')
    number = parse_number(value, parameter.type)
    if parameter.type == "real":
        if abs(number) > 1e300:
            raise UserError(f'"{value}" is too large.')
        return float(number)
    if number.denominator != 1 or not parameter.minimum <= number < 2**64:
        raise UserError(f'"{value}" is not a whole number from {parameter.minimum} to 2^64 - 1.')
    return int(number)


def parse_hex(value: object) -> str:
    digits = re.sub(r"^0x|[\s:]", "", str(value).lower())
    if not re.fullmatch(r"(?:[0-9a-f]{2})*", digits):
        raise UserError("the value is not hex. Give two of 0-9 and a-f for each byte.")
    return digits


def _folded(value: object) -> str:
    """Without case and separators. A sign is no separator."""
    return re.sub(r"[\s_]|(?<=\w)-", "", str(value).lower())
