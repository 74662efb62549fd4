"""A claim's values and its outcome in words. Nothing here presumes how it came out."""

import math
from collections.abc import Mapping

from ..derived import claim_rules as rules
from ..derived import formatting
from ..derived.columns import describe, unit_of
from ..figures.readings import Reading
from ..model.case import parse_case
from ..model.page_spec import Claim, ClaimRows, Publication, PublishedValues
from .outcomes import Comparison, Outcome

_DIRECTIONS = {rules.SO: "as claimed", rules.OPPOSITE: "reversed", rules.NOISE: "inside the noise"}
_SIZES = {
    rules.WITHIN: "within tolerance",
    rules.ABOVE: "above the claim",
    rules.BELOW: "below the claim",
}
_MOST_NAMED = 8


def times(ratio: float) -> str:
    return f"{formatting.number(ratio)}×"


def claimed(claim: Claim) -> str:
    """What must be true of the two values."""
    if wanted := rules.claimed_ratios(claim):
        return f"{' to '.join(map(times, wanted))}, within a factor of {claim.tolerance:g}"
    return {"highest": "none higher", "lowest": "none lower"}.get(claim.expect, claim.expect)


def printed(values: PublishedValues) -> str:
    text = " against ".join(filter(None, [values.of, values.against]))
    ratio = rules.printed_ratio(values)
    return _with_unit(text, values.unit) + (f": {times(ratio)}" if ratio else "")


def _with_unit(text: str, unit: str) -> str:
    return text + unit if unit in ("", "%", "×") else f"{text} {unit}"


def unprinted(claim: Claim) -> str:
    """What stands for a publication's values where it gives none."""
    return " to ".join(map(times, sorted(claim.times))) or "Its text gives no values."


def machines(claim: Claim, publication: Publication) -> list[str]:
    named = [each.machine or publication.machine for each in claim.published]
    return list(filter(None, dict.fromkeys(named or [publication.machine])))


def compared(claim: Claim, trial: ClaimRows, parameters: Mapping[str, str]) -> str:
    """As in "Time of 01_b against 00_a; 64 MiB"."""
    sides = [_facts(trial.of), *map(_facts, trial.against)]
    varying = [name for name in sides[0] if any(side[name] != sides[0][name] for side in sides)]
    apart = varying or ["variant"]
    own, *rivals = (
        formatting.settings(((n, side[n]) for n in apart), parameters) for side in sides
    )
    text = f"{describe(claim.column).label} of {own}"
    if claim.against_column:
        text += f" against {describe(claim.against_column).label}"
        text += f" of {_listed(rivals)}" if varying else ""
    elif rivals:
        text += f" against {_listed(rivals)}"
    fixed = formatting.settings(((n, v) for n, v in sides[0].items() if n not in apart), parameters)
    return f"{text} ({fixed})" if fixed else text


def _facts(row: tuple[str, str]) -> dict[str, object]:
    return {"variant": row[0], **parse_case(row[1])}


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return "; ".join(names[:_MOST_NAMED]) + more


def unit(claim: Claim, outcome: Outcome) -> str:
    return unit_of(claim.column, filter(None, [outcome.row.get("unit")]))


def amount(value: float) -> str:
    return "<0.001" if 0 < value < 0.001 else formatting.number(value)


def ours(claim: Claim, outcome: Outcome) -> str:
    if not outcome.reading:
        return ""
    value, comparison = amount(outcome.reading.value), outcome.decisive
    if not comparison:
        return _with_unit(value, unit(claim, outcome)) + _interval(outcome.reading)
    text = _with_unit(f"{value} against {amount(comparison.reading.value)}", unit(claim, outcome))
    ratio = comparison.ratio
    return text + (
        f": {amount(ratio.value)}×{_interval(ratio)}" if 0 < ratio.value < math.inf else ""
    )


def _interval(reading: Reading) -> str:
    return f" ({formatting.ends(*reading.interval)})" if reading.interval else ""


def direction(claim: Claim, outcome: Outcome) -> str:
    if not (comparison := outcome.decisive):
        return ""
    if claim.expect in ("highest", "lowest"):
        words = {
            rules.SO: "ahead of all",
            rules.NOISE: "level with the best",
            rules.OPPOSITE: "beaten",
        }
        return words[comparison.judgement.direction]
    return _DIRECTIONS.get(comparison.judgement.direction, "")


def size(outcome: Outcome) -> str:
    return _SIZES.get(outcome.decisive.judgement.size, "") if outcome.decisive else ""


def aspects(claim: Claim, outcome: Outcome) -> str:
    parts = {"direction": direction(claim, outcome), "size": size(outcome)}
    if claim.expect in ("highest", "lowest"):
        return parts["direction"]
    return ", ".join(f"{name} {words}" for name, words in parts.items() if words)


def rivals(claim: Claim, outcome: Outcome, parameters: Mapping[str, str]) -> str:
    """Among several: the one whose values are shown, and those that the claim does not outdo."""
    if len(outcome.comparisons) < 2:
        return ""

    def name(comparison: Comparison) -> str:
        facts = ((n, comparison.row[n]) for n in ["variant", *parameters])
        return formatting.settings(((n, v) for n, v in facts if v != outcome.row[n]), parameters)

    first, *others = outcome.comparisons
    sentences = [f"That is against its strongest rival, {name(first)}."]
    ahead = "Others that are " + ("lower" if rules.upwards(claim) < 0 else "higher")
    for kind, words in [(rules.OPPOSITE, ahead), (rules.NOISE, "Others inside the noise")]:
        if found := [name(each) for each in others if each.judgement.direction == kind]:
            sentences.append(f"{words}: {_listed(found)}.")
    return " ".join(sentences)


def doubts(outcome: Outcome) -> list[str]:
    reading = outcome.decisive.ratio if outcome.decisive else outcome.reading
    rows = [outcome.row, *(each.row for each in outcome.comparisons)]
    return [*(reading.flags if reading else ()), *["stale"] * any(row.get("stale") for row in rows)]


def answer(claim: Claim, outcome: Outcome) -> str:
    if not (comparison := outcome.decisive):
        return ""
    if claim.expect in ("highest", "lowest"):
        return claim.answer.get(rules.SO if comparison.judgement.holds else rules.OPPOSITE, "")
    return claim.answer.get(comparison.judgement.answer, "")


def tally(verdicts: list[str]) -> str:
    """As in "3 of 5 tested claims hold, and 2 do not. Another 1 is not measured"."""
    held, failed, unmeasured = map(verdicts.count, (rules.HOLDS, rules.FAILS, rules.UNMEASURED))
    if not held + failed:
        return "no claim could be tested."
    text = f"{held} of {held + failed} tested {'claim' if held + failed == 1 else 'claims'} "
    text += "holds" if held == 1 else "hold"
    text += f", and {failed} {'does' if failed == 1 else 'do'} not." if failed else "."
    if unmeasured:
        text += f" Another {unmeasured} {'is' if unmeasured == 1 else 'are'} not measured."
    return text
