"""The output of `ladder try`: an attempt against its parent and against earlier attempts."""

from dataclasses import dataclass

from ..derived import formatting
from ..derived.rates import median_ms, rate, rate_interval, rate_unit
from ..derived.statistics import (
    FASTER,
    SLOWER,
    change,
    is_too_wide,
    smallest_effect_of,
    speedup_interval,
)
from ..derived.trust import HOST_TIME, NOT_CONVERGED
from ..explain.changes import moves
from ..explain.findings import counter_findings
from ..explain.kernel_changes import compared_kernels, kernel_changes
from ..explain.readings import profile_readings
from ..explain.signals import Readings
from ..model.run import Result, StudyRun, Variant

_MOST_MOVES = 4


@dataclass(frozen=True)
class Attempt:
    """One variant of a run that has one case."""

    label: str
    run: StudyRun
    variant: Variant

    @property
    def case(self) -> str:
        return self.run.sweeps[0].products[0][0]

    @property
    def results(self) -> list[Result]:
        return [each for each in self.run.results if each.variant == self.variant.name]

    @property
    def result(self) -> Result:
        return next(each for each in self.results if each.case == self.case)

    @property
    def failure(self) -> Result | None:
        return next((each for each in self.results if each.failed_itself), None)


def describe_attempt(attempt: Attempt, earlier: list[Attempt]) -> list[tuple[str, str]]:
    """Lines of a topic and a text. Only attempts on the same machine and case are compared."""
    if failure := attempt.failure:
        return [("FAILED", f"{failure.reason} ({failure.case})")]
    lines = [("verified", _verified(attempt))]
    if attempt.result.timings:
        lines.append(("time", _time(attempt.result, smallest_effect_of(attempt.run))))
    if attempt.variant.kernels:
        lines.append(("compiled", _compiled(attempt.variant)))

    parents = [Attempt(each.name, attempt.run, each) for each in attempt.run.variants[1:]]
    alike = [e for e in earlier if (e.run.machine, e.case) == (attempt.run.machine, attempt.case)]
    timed = [each for each in alike if each.result.timings and each.result.status == "ok"]
    best = sorted(timed, key=lambda each: median_ms(each.result) or 0)
    for topic, others in [("parent", parents), ("previous", alike[-1:]), ("best", best[:1])]:
        lines += [(topic, f"{other.label}: {_against(attempt, other)}") for other in others]
    return lines + _profile(attempt, parents)


def _verified(attempt: Attempt) -> str:
    right = sum(each.status == "ok" for each in attempt.results)
    text = f"{right} cases {formatting.PLACES[attempt.variant.runs_on]}" if right else "nothing"
    if attempt.result.status != "ok":
        text += f"; this case is {attempt.result.status}: {attempt.result.reason}"
    return text


def _time(result: Result, smallest_effect: float) -> str:
    text = f"{formatting.number(median_ms(result))} ms"
    if rate(result):
        speed = rate_interval(result)
        known = {"rate": speed.value, "rate_low": speed.low, "rate_high": speed.high}
        text += f", {formatting.rate({**known, 'unit': rate_unit(result)})}"
    if any(timing.disturbed for timing in result.timings):
        text += "; disturbed by throttling or another process"
    if any(timing.host_time for timing in result.timings):
        text += f"; {HOST_TIME}"
    if is_too_wide(result.timings, smallest_effect):
        text += f"; {NOT_CONVERGED}"
    return text


def _compiled(variant: Variant) -> str:
    kernels = variant.kernels
    spilled = sum(kernel.spill_bytes for kernel in kernels)
    text = (
        f"{max(kernel.registers for kernel in kernels)} registers, "
        f"{f'{spilled:,} B spilled' if spilled else 'no spills'}, "
        f"{sum(sum(kernel.opcodes.values()) for kernel in kernels):,} instructions"
    )
    return f"{text} in {len(kernels)} kernels" if len(kernels) > 1 else text


def _against(attempt: Attempt, other: Attempt) -> str:
    if other.failure:
        return "it failed"
    if not (attempt.result.timings and other.result.timings):
        return _compiled(other.variant) if other.variant.kernels else "no times to compare"
    theirs = f"{formatting.number(median_ms(other.result))} ms"
    if attempt.result.timings == other.result.timings:
        return f"{theirs}, the same code and the same measurement"
    if not attempt.result.status == other.result.status == "ok":
        return f"{theirs}, but an unverified time has no speed-up"
    effect = smallest_effect_of(attempt.run)
    gain = speedup_interval(other.result.timings, attempt.result.timings, effect)
    if (verdict := change(gain)) not in (FASTER, SLOWER):
        return f"{theirs}, {verdict}"
    if verdict == SLOWER:
        gain = speedup_interval(attempt.result.timings, other.result.timings)
    spread = formatting.ends(gain.low, gain.high)
    return f"{theirs}, so this is {formatting.number(gain.value)}× {verdict} ({spread})"


def _readings(attempt: Attempt) -> Readings | None:
    result = attempt.result
    return profile_readings(result, attempt.variant.kernels) if result.launches else None


def _profile(attempt: Attempt, parents: list[Attempt]) -> list[tuple[str, str]]:
    if not (profile := attempt.result.profile):
        return []
    if (readings := _readings(attempt)) is None:
        return [("profile", profile.reason)]
    lines = [
        ("finding", f"{each.title}. {each.evidence} {each.rule.advice}")
        for each in counter_findings(readings)
    ]
    for parent in parents:
        if before := _readings(parent):
            sides = parent.result.launches, attempt.result.launches
            changed = [*kernel_changes(*sides), compared_kernels(*sides)]
            lines += [("kernel", each) for each in changed if each]
            lines += [("moved", str(each)) for each in moves(before, readings)[:_MOST_MOVES]]
    return [*lines, ("profile", profile.report)]
