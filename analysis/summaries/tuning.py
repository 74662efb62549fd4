"""What `ladder tune` found, in words and as figures of the space that it searched."""

from dataclasses import replace

from ..derived import formatting
from ..derived.statistics import FASTER, Interval, change
from ..model.case import parse_case
from ..model.page_spec import Figure
from ..model.run import StudyRun

_STALE = "Stale, because the source or the flags have changed since this search."


def verdict(run: StudyRun, builds: int, default: str, best: str, gain: Interval | None) -> str:
    timed = sum(bool(result.timings) and result.status == "ok" for result in run.results)
    failed = len({result.variant for result in run.results if result.status == "failed"})
    text = (
        f"Builds tried: {len(run.variants)} of {builds}. Candidates verified and timed: {timed}. "
    )
    if failed:
        text += f"Builds that failed: {failed}. "
    if best == default:
        return f"{text}None beat the starting point, {default}, which stays."
    if gain is None:
        return f"{text}The best, {best}, failed when it was measured again, so {default} stays."
    ratio = f"{gain.value:.3f}× (95% interval {formatting.ends(gain.low, gain.high)})"
    if change(gain) == FASTER:
        return f"{text}The winner is {best}: measured afresh, it has {ratio} the rate of {default}."
    return (
        f"{text}Measured afresh, the best, {best}, has {ratio} the rate of {default}. That is no "
        "measurable gain, so the latter stays."
    )


def marked_stale(run: StudyRun) -> StudyRun:
    """Its verdict and its figures then say so."""
    sweeps = [replace(each, description=f"{_STALE} {each.description}") for each in run.sweeps]
    return replace(run, sweeps=sweeps, notes=[*run.notes, _STALE])


def space_figures(run: StudyRun) -> list[Figure]:
    """A plot over the parameters with the most values, and a table of every candidate."""
    builds = {variant.name: variant.build for variant in run.variants}
    points = [builds[each.variant] | parse_case(each.case) for each in run.results if each.timed]
    counts = {name: len({point[name] for point in points}) for name in points[0]}
    varied = sorted((name for name in counts if counts[name] > 1), key=lambda name: -counts[name])
    title = f"The space of {run.variants[0].stem}"
    caption = _STALE if _STALE in run.notes else ""
    table = Figure(title=title, caption=caption, x=varied or ["variant"], y=["median_ms", "rate"])
    plot = replace(table, kind="lines", x=varied[:1], y=["rate"])
    if len(varied) > 1:
        plot = replace(plot, kind="heatmap", series=varied[1:2], panels=varied[2:])
    return [plot, table] if varied else [table]
