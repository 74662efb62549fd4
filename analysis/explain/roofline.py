"""A roofline's numbers: the axis that matters to a problem, its roofs, and its points."""

from dataclasses import dataclass

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..derived.rates import MEMORY_TRAFFIC, ceiling_rates, median_ms
from ..model.run import Result
from .readings import dram_bytes
from .signals import CEILING_NAMES

# The ceilings that can be the vertical axis, and what each counts.
_OPERATIONS = {
    **{"lookups": "lookup", "alu": "op", "issue": "instruction", "tensor-int8": "op"},
    **dict.fromkeys(["fp32", "fp64"], "FLOP"),
    **{f"tensor-{name}": "FLOP" for name in ("fp64", "tf32", "fp16", "bf16", "fp8")},
}
# The bytes that move for each byte of demand: a copy counts its payload once, and moves it twice.
_LINK = {"pcie-both": 2, "pcie-up": 1, "pcie-down": 1}
_MOST_PANELS = 2
# Less than this is mostly code, constants and what L2 happened to write back.
_LEAST_COUNTED_BYTES = 4e6


@dataclass(frozen=True)
class Point:
    variant: str
    is_step: bool
    intensity: float  # operations a byte
    rate: float  # giga-operations a second
    counted: bool  # its bytes are ncu's, not the problem's demand


@dataclass(frozen=True)
class Roofline:
    case: str
    operation: str
    over_link: bool
    slopes: dict[str, float]  # GB/s, by label
    flats: dict[str, float]  # giga-operations a second, by label
    points: list[Point]
    left_out: list[str]


def rooflines(view: DisplayedRun, ranked: dict[str, list[Result]]) -> list[Roofline]:
    """For the cases that the steps' GPUs lead with, and then for those that they rank next."""
    variants = {each.name: each for each in view.run.variants if each.runs_on == "gpu"}
    steps = [name for name, each in variants.items() if each.role == "step"]
    shown = [*steps, *(name for name, each in variants.items() if each.role == "baseline")]
    cases = [each.case for name in steps for each in ranked[name][:1]]
    cases += [
        each.case
        for name in steps
        for each in ranked[name]
        if each.launches or each.case in view.outline.headline
    ]
    ceilings, found = ceiling_rates(view.run), []
    for case in list(dict.fromkeys(cases))[:_MOST_PANELS]:
        results = [r for name in shown for r in ranked[name] if r.case == case and median_ms(r)]
        label = formatting.setting("case", case, view.outline.parameters)
        if results and (roofline := _roofline(label, results, steps, ceilings)):
            found.append(roofline)
    return found


def _roofline(
    label: str, results: list[Result], steps: list[str], ceilings: dict[str, float]
) -> Roofline | None:
    """Every variant is credited with the first one's operations, so that height is speed."""
    first = results[0]
    over_link = any(first.demands.get(name) for name in _LINK)
    traffic = _LINK if over_link else MEMORY_TRAFFIC
    axis, operations = _axis(first, ceilings, over_link)
    if not operations:
        return None

    points, left_out, slopes = [], [], {}
    for result in results:
        demanded = {name: result.demands[name] for name in traffic if result.demands.get(name)}
        least = sum(traffic[name] * amount for name, amount in demanded.items())
        counted = None if over_link else dram_bytes(result.launches)
        if least and counted and counted < _LEAST_COUNTED_BYTES:
            counted = None
        if not (moved := counted or least):
            left_out.append(result.variant)
            continue
        rate = operations / (median_ms(result) or 0) / 1e6
        is_step = result.variant in steps
        points.append(Point(result.variant, is_step, operations / moved, rate, bool(counted)))
        if demanded and demanded.keys() <= ceilings.keys():
            bandwidth = least / max(amount / ceilings[name] for name, amount in demanded.items())
            slopes[_slope_label(list(demanded), bandwidth)] = bandwidth
    if not slopes and not over_link and "copy" in ceilings:
        slopes[_slope_label(["copy"], 2 * ceilings["copy"])] = 2 * ceilings["copy"]

    operation = _OPERATIONS[axis] if axis else first.unit or "unit"
    flats = _flats(first, axis, operations, ceilings, traffic)
    if not points or not (slopes or flats):
        return None
    return Roofline(label, operation, over_link, slopes, flats, points, left_out)


def _axis(result: Result, ceilings: dict[str, float], over_link: bool) -> tuple[str | None, float]:
    """The pipe that the problem needs for longest, and its operations. Else its work."""
    needed = {name: result.demands.get(name, 0) for name in _OPERATIONS if name in ceilings}
    if any(needed.values()) and not over_link:
        axis = max(needed, key=lambda name: needed[name] / ceilings[name])
        return axis, needed[axis]
    in_flops = result.unit == "FLOP" and "fp32" in ceilings
    return "fp32" if in_flops else None, result.work or 0


def _name(ceiling: str) -> str:
    return CEILING_NAMES.get(ceiling, ceiling).removeprefix("the ")


def _slope_label(names: list[str], bandwidth: float) -> str:
    resources = " and ".join(map(_name, names))
    return f"{resources}: {formatting.number(bandwidth)} GB/s"


def _flats(
    result: Result,
    axis: str | None,
    operations: float,
    ceilings: dict[str, float],
    traffic: dict[str, int],
) -> dict[str, float]:
    """The axis's own roof, and the tightest other demand if it binds sooner, in the axis's unit."""
    flats = {}
    if axis:
        rate = f"{formatting.number(ceilings[axis])} G{_OPERATIONS[axis]}/s"
        flats[f"{_name(axis)}: {rate}"] = ceilings[axis]
    others = [
        (operations * ceilings[name] / amount, name)
        for name, amount in result.demands.items()
        if amount > 0 and name in ceilings and name != axis and name not in traffic
    ]
    for allowed, name in sorted(others)[:1]:
        if not axis or allowed < ceilings[axis]:
            flats[_name(name)] = allowed
    return flats
