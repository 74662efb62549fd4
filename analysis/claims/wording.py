"""A claim's values and its outcome in words. Nothing here presumes how it came out."""

import math
from collections.abc import Callable, Iterable, Mapping

from ..derived import claim_rules as rules
from ..derived import formatting
from ..derived.columns import describe, unit_of
from ..figures.labels import Labels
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


def compared(
    claim: Claim, trial: ClaimRows, parameters: Mapping[str, str], labels: Labels | None = None
) -> str:
    """As in "Time of 01 Tiled against 00 Naive (64 MiB)"."""
    words = _describer(parameters, labels)
    sides = [_facts(trial.of), *map(_facts, trial.against)]
    varying = [name for name in sides[0] if any(side[name] != sides[0][name] for side in sides)]
    apart = varying or ["variant"]
    own, *rivals = (words((n, side[n]) for n in apart) for side in sides)
    text = f"{describe(claim.column).label} of {own}"
    if claim.against_column:
        text += f" against {describe(claim.against_column).label}"
        text += f" of {_listed(rivals)}" if varying else ""
    elif rivals:
        text += f" against {_listed(rivals)}"
    if fixed := words((n, v) for n, v in sides[0].items() if n not in apart):
        text += f" ({fixed})"
    if trial.less:
        part = words((n, v) for n, v in _facts(trial.less[0]).items() if n in claim.less)
        text += f", less the time for {part}"
    return text


def _describer(
    parameters: Mapping[str, str], labels: Labels | None
) -> Callable[[Iterable[tuple[str, object]]], str]:
    return labels.settings if labels else lambda pairs: formatting.settings(pairs, parameters)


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
    # An interval that leaves out 1 would not look like noise to a reader.
    low, high = comparison.ratio.interval or (1, 1)
    if comparison.judgement.direction == rules.NOISE and not low <= 1 <= high:
        return f"not counted (this run asks for a difference beyond {100 * comparison.margin:.3g}%)"
    return _DIRECTIONS.get(comparison.judgement.direction, "")


def size(outcome: Outcome) -> str:
    return _SIZES.get(outcome.decisive.judgement.size, "") if outcome.decisive else ""


def aspects(claim: Claim, outcome: Outcome) -> str:
    parts = {"direction": direction(claim, outcome), "size": size(outcome)}
    if claim.expect in ("highest", "lowest"):
        return parts["direction"]
    return ", ".join(f"{name} {words}" for name, words in parts.items() if words)


def rivals(
    claim: Claim, outcome: Outcome, parameters: Mapping[str, str], labels: Labels | None = None
) -> str:
    """Among several: the one whose values are shown, and those that the claim does not outdo."""
    if len(outcome.comparisons) < 2:
        return ""

    def name(comparison: Comparison) -> str:
        facts = ((n, comparison.row[n]) for n in ["variant", *parameters])
        return _describer(parameters, labels)((n, v) for n, v in facts if v != outcome.row[n])

    first, *others = outcome.comparisons
    sentences = [f"That is against its strongest rival, {name(first)}."]
    ahead = "Others that are " + ("lower" if rules.upwards(claim) < 0 else "higher")
    for kind, words in [(rules.OPPOSITE, ahead), (rules.NOISE, "Others inside the noise")]:
        if found := [name(each) for each in others if each.judgement.direction == kind]:
            sentences.append(f"{words}: {_listed(found)}.")
    return " ".join(sentences)


def doubts(outcome: Outcome) -> list[str]:
    reading = outcome.decisive.ratio if outcome.decisive else outcome.reading
    found = list(reading.flags if reading else ())
    if any(row.get("stale") for row in [outcome.row, *(e.row for e in outcome.comparisons)]):
        found.append("stale")
    return found


def theirs_in_brief(claim: Claim) -> str:
    """The claimed ratio, or else the printed ones, or else the printed value."""
    if claim.times:
        return unprinted(claim)
    if ratios := list(filter(None, map(rules.printed_ratio, claim.published))):
        return ", ".join(map(times, ratios))
    return ", ".join(map(printed, claim.published))


def ours_in_brief(claim: Claim, outcome: Outcome) -> str:
    if outcome.decisive and 0 < outcome.decisive.ratio.value < math.inf:
        return f"{amount(outcome.decisive.ratio.value)}×"
    if not outcome.reading:
        return ""
    values = [outcome.reading, *(each.reading for each in outcome.comparisons[:1])]
    return _with_unit(" against ".join(amount(each.value) for each in values), unit(claim, outcome))


def ground(claim: Claim, outcome: Outcome, standing: str) -> str:
    """How a claim came out, under the main conclusion that rests on it."""
    if not (outcome.reading and outcome.decisive):
        return "Not measured."
    values = f"{amount(outcome.reading.value)} against {amount(outcome.decisive.reading.value)}"
    text = f"Here {_with_unit(values, unit(claim, outcome))}"
    return f"{text}." if standing == rules.HOLDS else f"{text}: {standing}."


def answer(claim: Claim, outcome: Outcome) -> str:
    return claim.answer.get(outcome.answer(claim), "")


def contradiction(claim: Claim) -> str:
    """Why a claim is called wrong."""
    ratios = filter(None, map(rules.printed_ratio, claim.published))
    return f"Its own values give {' and '.join(map(times, ratios))}, not {unprinted(claim)}."


def differs_in_size_alone(outcome: Outcome) -> bool:
    return outcome.verdict == rules.FAILS and all(
        each.judgement.direction == rules.SO for each in outcome.comparisons
    )


def own_tally(standings: list[str], in_size_alone: int = 0) -> str:
    """As in "Of its 9 tested claims, 6 hold here, 2 are different on this GPU, and 1 is wrong"."""
    held, different, wrong = map(standings.count, (rules.HOLDS, rules.DIFFERENT, rules.WRONG))
    if not (tested := held + different + wrong):
        return "None of its claims could be tested."
    parts = [f"{_counted(held, 'holds', 'hold')} here"]
    if different:
        in_size = f" ({in_size_alone} only in size)" if in_size_alone else ""
        parts.append(f"{_counted(different, 'is', 'are')} different on this GPU{in_size}")
    if wrong:
        parts.append(f"{_counted(wrong, 'is', 'are')} wrong by its own figures")
    listed = f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else parts[0]
    text = f"Of its {_counted(tested, 'tested claim', 'tested claims')}, {listed}."
    if unmeasured := standings.count(rules.UNMEASURED):
        text += f" Another {_counted(unmeasured, 'is', 'are')} not measured."
    return text


def derived_tally(verdicts: list[str]) -> str:
    held, failed = map(verdicts.count, (rules.HOLDS, rules.FAILS))
    return f"{held} of {held + failed} came out as expected" if held + failed else "none measured"


def _counted(count: int, one: str, several: str) -> str:
    return f"{count} {one if count == 1 else several}"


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
