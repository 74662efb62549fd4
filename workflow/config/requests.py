"""Which builds of which variants a list of products asks to run which cases."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..system.errors import UserError, nearest
from .cases import VARIANTS, Case, CaseSpace, case_text
from .ranges import MAX_CASES
from .schema import Product
from .variant import Variant, macro

MAX_BUILDS = 1000
MAX_ROWS = 5_000_000


def _refuse_above(most: int, count: int, what: str) -> None:
    if count > most:
        raise UserError(f"{count:,} {what} are more than {most:,}. Split the sweep.")


@dataclass(frozen=True)
class Request:
    """One product, less what is excluded."""

    cases: dict[str, Case]  # by their text
    builds: list[Variant]
    excluded: set[tuple[str, str]]  # of a build's name and a case's text

    def pairs(self) -> Iterator[tuple[str, str]]:
        for build in self.builds:
            yield from (
                (build.name, text) for text in self.cases if (build.name, text) not in self.excluded
            )


@dataclass(frozen=True)
class Requests:
    space: CaseSpace
    variants: list[Variant]
    reads: dict[str, list[str]]  # the build parameters that each variant's sources mention

    def of(self, products: Sequence[Product], exclude: Sequence[Product] = ()) -> list[Request]:
        self.space.refuse_too_many(products)
        builds, names = [], set[str]()
        for product in products:
            builds.append(self._builds(product))
            names.update(build.name for build in builds[-1])
            _refuse_above(MAX_BUILDS, len(names), "builds")
        expanded = self.space.expand(products)
        rows = sum(len(cases) * len(own) for cases, own in zip(expanded, builds, strict=True))
        _refuse_above(MAX_ROWS, rows, "pairs of a build and a case")
        listed = (self.space.length(n, each[n]) for each in exclude for n in each if n != VARIANTS)
        _refuse_above(MAX_CASES, sum(listed), "values in `exclude`")
        comparisons = len(exclude) * sum(map(len, expanded))
        _refuse_above(MAX_ROWS, comparisons, "pairs of an exclusion and a case")
        patterns = [self._pattern(product) for product in exclude]
        return [
            self._without({case_text(case): case for case in cases}, own, patterns)
            for cases, own in zip(expanded, builds, strict=True)
        ]

    def named(self, product: Product) -> list[Variant] | None:
        """The variants to which the product is restricted, if it is."""
        if not (given := product.get(VARIANTS)):
            return None
        by_name = {variant.name: variant for variant in self.variants}
        names = [str(name) for name in (given if isinstance(given, list) else [given])]
        for name in names:
            if name not in by_name:
                raise UserError(f'there is no variant "{name}". {nearest(name, by_name)}')
        return [by_name[name] for name in names]

    def _builds(self, product: Product) -> list[Variant]:
        chosen = self.named(product) or [v for v in self.variants if v.role != "experiment"]
        defaults = self.space.build_defaults()
        lengths = [self.space.length(name, product[name]) for name in defaults if name in product]
        _refuse_above(MAX_BUILDS, math.prod(lengths), "builds")
        axes = {name: product[name] for name in defaults if name in product}
        combinations = self.space.combinations(axes, defaults)
        for name in axes:
            if not any(name in self.reads[variant.name] for variant in chosen):
                raise UserError(
                    f"{name}: no variant of this product uses the macro {macro(name)}. "
                    "Use it in a variant's source, or leave the parameter out."
                )
        builds = []
        for variant in chosen:
            own = [name for name in self.reads[variant.name] if name in axes]
            for values in dict.fromkeys(tuple(each[n] for n in own) for each in combinations):
                given = zip(own, values, strict=True)
                builds.append(variant.built_with({n: str(v) for n, v in given if v != defaults[n]}))
        return builds

    def _pattern(self, product: Product) -> dict[str, set[str]]:
        if not product:
            raise UserError(
                "exclude: {} would exclude everything. Name a parameter and its values."
            )
        pattern = {
            name: set(map(str, self.space.axis(name, given)))
            for name, given in product.items()
            if name != VARIANTS
        }
        named = self.named(product)
        return pattern | ({VARIANTS: {variant.name for variant in named}} if named else {})

    def _without(
        self, cases: dict[str, Case], builds: list[Variant], patterns: list[dict[str, set[str]]]
    ) -> Request:
        if not patterns:
            return Request(cases, builds, set())
        defaults = self.space.build_defaults()
        excluded: set[tuple[str, str]] = set()
        for pattern in patterns:
            of_case = [name for name in pattern if name != VARIANTS and name not in defaults]
            texts = [
                text
                for text, case in cases.items()
                if all(str(case.get(name)) in pattern[name] for name in of_case)
            ]
            for build in builds if texts else []:
                facts = {name: str(defaults[name]) for name in self.reads[build.stem]}
                facts |= {**build.build, VARIANTS: build.stem}
                if all(facts.get(name) in pattern[name] for name in pattern.keys() - of_case):
                    excluded.update((build.name, text) for text in texts)
        asked = list(Request(cases, builds, excluded).pairs())
        names, left = {name for name, _ in asked}, {text for _, text in asked}
        return Request(
            {text: case for text, case in cases.items() if text in left},
            [build for build in builds if build.name in names],
            excluded,
        )
