"""Applies the rules: what holds a case back, on what evidence, and what usually helps."""

from dataclasses import dataclass

from ..figures.timeline import Interval, lanes
from ..model.run import Span
from .conditions import Rule
from .rules import COUNTER_RULES
from .signals import CEILING_NAMES, Reading, Readings, evidence
from .timing_rules import TIMING_RULES

# A traced run within this factor of the median time stands for the timed ones.
_FAITHFUL_TRACE = 1.25


@dataclass(frozen=True)
class Finding:
    rule: Rule
    title: str
    evidence: str


def counter_findings(readings: Readings, limit: tuple[float, str] | None = None) -> list[Finding]:
    """What holds it back, then what else shows. `limit` is its share of that, and the ceiling."""
    if limit and limit[1].endswith("-chain"):
        readings = readings | {"chain": _share(*limit)}
    return _apply(COUNTER_RULES, readings)


def timing_findings(
    limit: tuple[float, str] | None, timeline: list[Span], timed_ms: float | None = None
) -> list[Finding]:
    """From the share of the limit with its ceiling, and a timeline. Empty if neither is known."""
    readings = _activities(timeline, timed_ms)
    if limit:
        readings["limit"] = _share(*limit)
    return _apply(TIMING_RULES, readings)


def _share(share: float, ceiling: str) -> Reading:
    return Reading(share, CEILING_NAMES.get(ceiling, ceiling))


def _apply(rules: list[Rule], readings: Readings) -> list[Finding]:
    shown = [rule for rule in rules if all(each.holds(readings) for each in rule.symptom)]
    named = [rule for rule in shown if all(each.holds(readings) for each in rule.decisive)][:1]
    for rule in shown:
        covered = any({rule.name, "*"} & set(each.covers) for each in named)
        if rule.symptom and rule not in named and not covered:
            named.append(rule)
    return [_finding(rule, readings) for rule in named]


def _finding(rule: Rule, readings: Readings) -> Finding:
    known = [name for name in rule.evidence if name in readings]
    text = "; ".join(evidence(name, readings[name]) for name in known)
    title = rule.title.format(subject=readings[known[0]].subject if known else "")
    return Finding(rule, title, text and f"{text[0].upper()}{text[1:]}.")


def _activities(timeline: list[Span], timed_ms: float | None) -> Readings:
    """A host activity counts by the mean of its threads: one busy thread does not fill it."""
    length = max((span.ms[1] for span in timeline), default=0)
    if length <= 0:
        return {}
    busy = {
        activity: sum(map(_duration, threads.values())) / len(threads) / length
        for activity, threads in lanes(timeline).items()
    }
    top = max(busy, key=lambda activity: busy[activity])
    readings = {
        "activity": Reading(100 * busy[top], f"“{top}”"),
        "overlap": Reading(sum(busy.values())),
    }
    if timed_ms and not 1 / _FAITHFUL_TRACE <= length / timed_ms <= _FAITHFUL_TRACE:
        readings["traced"] = Reading(length / timed_ms)
    return readings


def _duration(intervals: list[Interval]) -> float:
    return sum(ended - began for began, ended in intervals)
