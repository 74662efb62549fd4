"""Finds the rows that a claim compares, and the sweeps that measure them."""

from typing import Any

from ...analysis.derived.claim_rules import is_comparable
from ...analysis.model.page_spec import Claim
from ..system.errors import UserError, located, nearest
from .cases import CaseSpace, case_text, case_values
from .requests import Requests
from .variant import Variant

_MOST_RIVALS = 1000

RowName = tuple[str, str]  # a variant's name and a case's text


def rows_of(
    claim: Claim, space: CaseSpace, variants: list[Variant]
) -> tuple[RowName, list[RowName]]:
    """`against` differs from `of` only in what it names."""
    own = claim.filter | claim.of
    with located("filter and of"):
        first, *more = _rows(own, space, variants)
        if more:
            raise UserError(f"these select {1 + len(more)} rows. Give one value for each name.")
    if not claim.expect:
        return first, []
    with located("against"):
        rivals = _rows(own | claim.against, space, variants)
        rivals = [each for each in rivals if each != first or claim.against_column]
        if not rivals:
            raise UserError("this is the same row as `of`. Name what differs, such as the variant.")
    return first, rivals


def rows_taken_off(claim: Claim, space: CaseSpace, variants: list[Variant]) -> list[RowName]:
    """For each row of `rows_of`, the one that differs from it as `less` says."""
    if not claim.less:
        return []
    of, against = rows_of(claim, space, variants)
    with located("less"):
        [(_, case), *more] = _rows(claim.filter | claim.of | claim.less, space, variants)
        if more or not claim.less.keys() <= space.study.parameters.keys():
            raise UserError("this must name parameters of a case, with one value for each.")
        changed = {name: value for name, value in case_values(case).items() if name in claim.less}
        rows = [(name, case_text(case_values(own) | changed)) for name, own in [of, *against]]
        if set(rows) & {of, *against}:
            raise UserError("this is a row that the claim compares. Name the case to take off it.")
    return rows


def _rows(given: dict[str, Any], space: CaseSpace, variants: list[Variant]) -> list[RowName]:
    known = ["variant", *space.study.parameters, *space.study.build_parameters]
    for name in given:
        if name not in known:
            raise UserError(
                f'"{name}" is neither "variant" nor a parameter. {nearest(name, known)}'
            )
    if not given.get("variant"):
        raise UserError(f"name a `variant`. {nearest('', [each.name for each in variants])}")
    product = {("variants" if name == "variant" else name): each for name, each in given.items()}
    builds = [name for name in space.study.build_parameters if name in given]
    [request] = Requests(space, variants, {each.name: builds for each in variants}).of([product])
    if (count := len(request.builds) * len(request.cases)) > _MOST_RIVALS:
        raise UserError(f"{count:,} rows are more than {_MOST_RIVALS:,}. Name fewer values.")
    return list(dict.fromkeys(request.pairs()))


class Coverage:
    """What each of a study's own sweeps times and profiles."""

    def __init__(self, space: CaseSpace, variants: list[Variant]) -> None:
        builds = list(space.study.build_parameters)
        requests = Requests(space, variants, {each.name: builds for each in variants})
        self._timed: dict[str, set[RowName]] = {}
        self._profiled: dict[str, set[RowName]] = {}
        for name, sweep in space.study.sweeps.items():
            try:
                timed, profiled = (
                    {pair for each in requests.of(products, sweep.exclude) for pair in each.pairs()}
                    for products in (sweep.cases, sweep.profile or [])
                )
            except UserError:
                continue  # a sweep's mistake matters only once it is chosen
            self._timed[name] = timed | profiled
            self._profiled[name] = timed if sweep.profile is None else profiled

    def sweeps(self, rows: list[RowName], column: str) -> list[str]:
        """For each row the first that has it, with the default first. Empty if a row is in none."""
        have = self._profiled if is_comparable(column, counters_only=True) else self._timed
        names = sorted(have, key=lambda name: name != "default")
        found = {next((name for name in names if row in have[name]), None) for row in rows}
        return [] if None in found else [name for name in names if name in found]
