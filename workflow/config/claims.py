"""Checks that a claim is complete and agrees with itself. Its rows are checked in claim_rows.py."""

import math
import re

from ...analysis.derived.claim_rules import (
    ANSWERS,
    NOISE,
    can_take_off,
    is_comparable,
    is_ours,
    printed_ratio,
    touches,
)
from ...analysis.derived.columns import describe, known_columns
from ...analysis.model.page_spec import EXPECTATIONS, Claim, Publication, PublishedValues
from ..system.errors import UserError, nearest

_PRINTED = re.compile(r"\d{1,30}(\.\d{1,30})?", re.ASCII)
_ORDERINGS = ("higher", "lower")


def check_claim(claim: Claim, publication: Publication, studies: list[str]) -> None:
    if not claim.says.strip():
        raise UserError("`says` is missing. State the claim in a sentence.")
    if claim.follows:
        leads = [name for name, each in publication.claims.items() if not each.follows]
        if claim.follows not in leads:
            raise UserError(
                f'follows: "{claim.follows}" is no claim of this file, or is a follow-up itself. '
                + nearest(claim.follows, leads)
            )
    if not claim.study and not claim.unmeasured:
        raise UserError("name the `study` that tests it, or say why none does in `unmeasured`.")
    if claim.study and claim.study not in studies:
        raise UserError(f'there is no study "{claim.study}". {nearest(claim.study, studies)}')
    for printed in claim.published:
        _check_printed(printed)
    if not claim.unmeasured:
        _check_columns(claim)
        _check_expectation(claim)
        _check_size(claim)
        _check_direction(claim)
        _check_answer(claim)
        _check_inferences(claim, publication)


def check_publication(publication: Publication) -> None:
    """Its main conclusion and our departures, which both point at its claims."""
    conclusion, claims = publication.conclusion, publication.claims
    if bool(conclusion.says.strip()) != bool(conclusion.rests_on):
        raise UserError("conclusion: give both `says` and the claims that it `rests_on`.")
    own = [name for name, each in claims.items() if each.expect and not is_ours(each)]
    for name in conclusion.rests_on:
        if name not in own:
            raise UserError(
                f'conclusion: "{name}" is none of the authors\' own claims with a verdict. '
                + nearest(name, own)
            )
    for departure in publication.departures:
        if not (departure.title.strip() and departure.says.strip()):
            raise UserError("departures: each needs a short `title`, and a sentence in `says`.")
        if not any(touches(departure, claim) for claim in claims.values()):
            raise UserError(
                f'departures: the filter of "{departure.title}" matches no claim. '
                "Write the study, variants and parameters as the claims do."
            )


def _check_inferences(claim: Claim, publication: Publication) -> None:
    judged = [name for name, each in publication.claims.items() if each.expect]
    for inference in claim.concludes:
        if not (inference.when and inference.says.strip()):
            raise UserError("concludes: each needs `when`, as in {tiling: so}, and `says`.")
        for name, answer in inference.when.items():
            if name not in judged:
                raise UserError(
                    f'concludes: "{name}" is no claim with a verdict. {nearest(name, judged)}'
                )
            if answer not in ANSWERS:
                raise UserError(f'concludes: "{answer}" is no outcome. {nearest(answer, ANSWERS)}')


def _check_printed(printed: PublishedValues) -> None:
    for value in [printed.of, *filter(None, [printed.against])]:
        if not _PRINTED.fullmatch(value):
            raise UserError(
                f'published: "{value}" is not a plain number. Write it like {{of: 1243.6, '
                "against: 659.2, unit: MB/s}, with a decimal point and no thousands separator."
            )


def _check_columns(claim: Claim) -> None:
    for name in [claim.column, *filter(None, [claim.against_column])]:
        if not is_comparable(name):
            known = filter(is_comparable, known_columns())
            raise UserError(f'"{name}" is no column of times or counters. {nearest(name, known)}')
    if claim.less and not can_take_off(claim.column):
        raise UserError(
            f'`less` takes off a time, so it needs a time or a rate, not "{claim.column}".'
        )
    if claim.against_column and not all(
        is_comparable(name, counters_only=True)
        and describe(name).unit == describe(claim.column).unit
        for name in (claim.column, claim.against_column)
    ):
        raise UserError(
            f'against_column: "{claim.against_column}" cannot be set against "{claim.column}". '
            "Name two counters that have one unit."
        )


def _check_expectation(claim: Claim) -> None:
    if claim.expect and claim.expect not in EXPECTATIONS:
        raise UserError(
            f'expect: "{claim.expect}" is not valid. {nearest(claim.expect, EXPECTATIONS)}'
        )
    if bool(claim.expect) != bool(claim.against or claim.against_column):
        raise UserError(
            f"a comparison needs both `against` and `expect` ({', '.join(EXPECTATIONS)}). "
            "Leave out both to show a value with no verdict."
        )


def _check_direction(claim: Claim) -> None:
    if claim.expect in _ORDERINGS:
        for ratio in [*claim.times, *filter(None, map(printed_ratio, claim.published))]:
            if ratio != 1 and (ratio > 1) != (claim.expect == "higher"):
                raise UserError(
                    f"expect is {claim.expect}, but `times` or `published` makes `of` {ratio:.3g} "
                    f"times `against`. Both must go the way of the column, {claim.column}."
                )


def _check_size(claim: Claim) -> None:
    if claim.times and claim.expect not in _ORDERINGS:
        raise UserError("`times` needs `expect: higher` or `expect: lower`.")
    if len(claim.times) > 2 or not all(0 < each < math.inf for each in claim.times):
        raise UserError(
            f"times: {claim.times} is no ratio. Give a number above 0, or a range's two ends."
        )
    if not 1 < claim.tolerance < math.inf:
        raise UserError(
            f"tolerance: {claim.tolerance} is not a factor above 1. For 25%, write 1.25."
        )


def _check_answer(claim: Claim) -> None:
    """An answer that covers one outcome only would presume the result."""
    if not claim.answer:
        return
    if not claim.expect:
        raise UserError("`answer` needs a comparison. Add `against` and `expect`.")
    needed = [key for key in ANSWERS if key != NOISE or claim.expect in _ORDERINGS]
    for key in claim.answer:
        if key not in needed:
            raise UserError(f'answer: this claim has no outcome "{key}". {nearest(key, needed)}')
    if missing := [key for key in needed if key not in claim.answer]:
        raise UserError(f"answer: add a sentence for {' and for '.join(missing)}.")
