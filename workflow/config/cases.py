"""Expands products of values into cases."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...analysis.derived.columns import is_column
from ..system.errors import UserError, located, nearest
from .ranges import MAX_CASES, Range, read_range
from .schema import Bounds, Parameter, Product, Study
from .values import TYPES, Value, parse_hex, parse_number, parse_value

VARIANTS = "variants"  # in a product: only these run its cases
SAME_AS = "same_as"
_OF_THE_LAUNCH = ("threads", "registers", "shared_kib")

Case = dict[str, Value]


def case_text(case: Mapping[str, Value]) -> str:
    return " ".join(f"{name}={case[name]}" for name in sorted(case))


def case_values(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


def _check_name(name: str) -> None:
    """A parameter is a column of summary.csv. One that shapes a launch may stand for ncu's."""
    if not re.fullmatch(r"\w[\w-]*", name):
        raise UserError(f'"{name}" is no name for a parameter. Use letters, digits and _.')
    if name in (VARIANTS, "timeline") or (is_column(name) and name not in _OF_THE_LAUNCH):
        raise UserError(
            f'the parameter "{name}" has a name that summary.csv or a sweep uses for something '
            f'else. Rename it, as to "my_{name.replace("__", "_")}".'
        )


def _is_numeric(parameter: Parameter) -> bool:
    return all(choice.removeprefix("-").isdecimal() for choice in parameter.choices)


def _is_tied(given: Any) -> bool:
    return isinstance(given, dict) and list(given) == [SAME_AS]


def _leader(name: str, product: Product, peers: Case) -> str:
    """The parameter with values of its own at which a chain of ties ends."""
    chain = [name]
    while _is_tied(product.get(chain[-1])):
        leader = str(product[chain[-1]][SAME_AS])
        if leader in chain:
            raise UserError(f"{name}: its ties go in a circle. Give {leader} values of its own.")
        if leader not in peers:
            others = [each for each in peers if each != name]
            raise UserError(
                f'{name}: it cannot be the same as "{leader}". {nearest(leader, others)}'
            )
        chain.append(leader)
    return chain[-1]


@dataclass(frozen=True)
class CaseSpace:
    """A study's parameters, on a GPU with so many multiprocessors."""

    name: str
    study: Study
    multiprocessors: int = 1

    def defaults(self) -> Case:
        return self._defaults(self.study.parameters)

    def build_defaults(self) -> Case:
        for name, parameter in self.study.build_parameters.items():
            if name in self.study.parameters:
                raise UserError(f"{name} is in parameters and in build_parameters. Keep one.")
            for word in [name, *parameter.choices]:
                if not re.fullmatch(r"\w+" if word is name else r"\w+|-\d+", word, re.ASCII):
                    raise UserError(f'"{word}" cannot go into a macro. Use letters, digits and _.')
        return self._defaults(self.study.build_parameters)

    def _defaults(self, parameters: dict[str, Parameter]) -> Case:
        for name, parameter in parameters.items():
            _check_name(name)
            if parameter.type not in TYPES:
                raise UserError(
                    f'{name}: there is no type "{parameter.type}". {nearest(parameter.type, TYPES)}'
                )
            for choice in parameter.choices:
                if not re.fullmatch(r"[^\s=]+", choice):
                    raise UserError(
                        f'{name}: "{choice}" cannot go into a case. Write a choice as one word '
                        "without =, as in row-major."
                    )
        return {name: self.value(name, each.default) for name, each in parameters.items()}

    def parameter(self, name: str) -> Parameter:
        declared = self.study.parameters | self.study.build_parameters
        if name not in declared:
            known = [*declared, *self.study.inputs, VARIANTS]
            raise UserError(f'study {self.name} has no parameter "{name}". {nearest(name, known)}')
        return declared[name]

    def value(self, name: str, typed: object) -> Value:
        parameter = None if name in self.study.inputs else self.parameter(name)
        if typed is None:
            raise UserError(f"{name} has an empty value. Fill it in.")
        with located(name):
            return parse_value(typed, parameter) if parameter else parse_hex(typed)

    def expand(self, products: Sequence[Product]) -> list[list[Case]]:
        """The cases of each product, with defaults for the parameters that it leaves out."""
        self.refuse_too_many(products)
        defaults = self.defaults()
        return [self.combinations(self._of_cases(product), defaults) for product in products]

    def _of_cases(self, product: Product) -> Product:
        apart = {VARIANTS, *self.study.build_parameters}
        return {name: given for name, given in product.items() if name not in apart}

    def combinations(self, product: Product, defaults: Case) -> list[Case]:
        """Every combination of the values. A tied parameter follows the one that it names."""
        ties = {
            name: _leader(name, product, defaults) for name in product if _is_tied(product[name])
        }
        axes = {name: self.axis(name, given) for name, given in product.items() if name not in ties}
        cases = [
            defaults | dict(zip(axes, values, strict=True))
            for values in itertools.product(*axes.values())
        ]
        for case in cases if ties else []:
            case.update({name: self.value(name, case[leader]) for name, leader in ties.items()})
        return cases

    def refuse_too_many(self, products: Sequence[Product]) -> None:
        """Counts without expanding, and so a value that is given twice counts twice."""
        count = sum(
            math.prod(self.length(name, given) for name, given in self._of_cases(each).items())
            for each in products
        )
        if count > MAX_CASES:
            raise UserError(f"{count:,} cases are more than {MAX_CASES:,}. Split the sweep.")

    def length(self, name: str, given: Any) -> int:
        if name not in self.study.inputs:
            self.parameter(name)
        if given is None or given == []:
            raise UserError(f"{name} has no value. Give one, or leave it out for the default.")
        if _is_tied(given):
            return 1
        items = given if isinstance(given, list) else [given]
        count = sum(
            self._range(name, item).count if isinstance(item, dict) else 1 for item in items
        )
        if count > MAX_CASES:
            raise UserError(f"{name} has more than {MAX_CASES:,} values. Split the sweep.")
        return count

    def flat(self, products: Sequence[Product]) -> list[Case]:
        return [case for product in self.expand(products) for case in product]

    def axis(self, name: str, given: Any) -> list[Value]:
        self.length(name, given)
        values: dict[Value, None] = {}
        for item in given if isinstance(given, list) else [given]:
            typed = self._range(name, item).values() if isinstance(item, dict) else [item]
            values.update(dict.fromkeys(self.value(name, each) for each in typed))
        return list(values)

    def _range(self, name: str, given: dict[str, Any]) -> Range:
        if SAME_AS in given:
            raise UserError(
                f"{name}: {SAME_AS} stands alone, and only where cases are listed, as in "
                "{m: [1, 2], n: {same_as: m}}."
            )
        kind = self.parameter(name).type
        with located(name):
            return read_range(given, kind, self.multiprocessors)

    def bounds(self, given: Bounds) -> "Limits":
        largest = {}
        for key, typed in given.items():
            names = tuple(name.strip() for name in key.split("*"))
            kinds = [self.parameter(name).type for name in names]
            if any(not _is_numeric(self.parameter(name)) for name in names):
                raise UserError(f"{key}: only a number takes a bound. Use `exclude`.")
            if any(name in self.study.build_parameters for name in names):
                raise UserError(f"{key}: a build parameter takes no bound. Use `exclude`.")
            with located(key):
                number = parse_number(typed, "bytes" if "bytes" in kinds else "integer")
            largest[names] = (float(number), f"{key} above {typed}")
        return Limits(largest)


@dataclass(frozen=True)
class Limits:
    largest: dict[tuple[str, ...], tuple[float, str]]

    def exceeded(self, case: Case) -> str:
        """The first bound that the case is above, in words, or ""."""
        for names, (bound, words) in self.largest.items():
            if math.prod(float(case[name]) for name in names) > bound:
                return words
        return ""
