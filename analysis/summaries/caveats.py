"""What a study's figures take for granted, which its page says beside them."""

from collections.abc import Sequence
from statistics import median

import pandas as pd

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..derived.rates import best_ceilings, rate, rate_interval
from ..derived.statistics import smallest_effect_of
from ..derived.table import ranked
from ..derived.trust import SLOW_LAUNCH
from ..explain.speed import Row
from ..figures.labels import labels_of
from ..figures.run_table import RunTable
from ..model.run import Result, StudyRun
from .unverified import unverified_variants

_LINK = "pcie-both"
_REFERENCE = "The reference is "  # starts the one note of a run that is no warning
_LINKS_APART = 0.1
_MOST_NAMED = 6


def assumptions(view: DisplayedRun, rows: pd.DataFrame) -> list[str]:
    found = [view.outline.assumes, host_data_caveat(view, rows) or _link_in_use(view, rows)]
    found += [*(note for note in view.run.notes if note.startswith(_REFERENCE)), _unvaried(view)]
    return [each for each in found if each]


def host_data_caveat(view: DisplayedRun, rows: pd.DataFrame) -> str:
    """What the link to the host leaves of rates that were measured on the device."""
    probe = best_ceilings(view.run).get(_LINK)
    rows = ranked(rows[rows["headline"] & (rows["unit"] == "GB/s")])
    on_cpu = rows[(rows["runs_on"] == "cpu") & (rows["role"] == "baseline")]
    on_device = rows[(rows["clock"] == "events") & (rows["role"] == "step")]
    # Where the headline has steps by the wall clock, it shows what the link leaves.
    if not probe or len(on_device) < (rows["role"] == "step").sum():
        return ""
    link = rate_interval(probe)
    # Where the kernel is slower than the link, the link takes nothing from it.
    on_cpu = on_cpu[on_cpu["case"].isin(on_device[on_device["rate"] > link.value]["case"])]
    if on_cpu.empty:
        return ""
    best = on_cpu.sort_values("rate", kind="stable").iloc[-1]
    low, high = best[["rate_low", "rate_high"]].astype(float)
    if link.high and low > link.high:
        winner = "the CPU wins"
    elif link.low and high < link.low:
        lead = formatting.number(link.value / best["rate"])
        winner = f"that leaves the GPU about {lead}× the CPU"
    else:
        winner = "this run cannot tell which wins"
    labels = labels_of(view)
    return (
        "These rates are for data that is already on the GPU. For data that starts and ends on the "
        "host there is only an estimate, which assumes pinned memory and copies that hide the "
        f"kernel. PCIe carried {formatting.number(link.value)} GB/s each way in this run, and "
        f"{labels.variant(best['variant'])} reached {formatting.number(best['rate'])} GB/s for "
        f"{labels.case(best['case'])}. With that link and {view.run.machine.cores} cores, {winner}."
    )


def _link_in_use(view: DisplayedRun, rows: pd.DataFrame) -> str:
    """A GPU's lead on host data rests on the link, which differs from host to host."""
    probe = best_ceilings(view.run).get(_LINK)
    steps = ranked(rows[(rows["role"] == "step") & (rows["runs_on"] == "gpu")])
    if not probe or not (steps["clock"] == "wall").any():
        return ""
    return (
        "Whether the GPU wins on host data depends on the host. In this run PCIe carried "
        f"{formatting.number(rate_interval(probe).value)} GB/s each way, and the CPU had "
        f"{view.run.machine.cores} cores."
    )


def host_with_another_link(
    source: RunTable, others: Sequence[RunTable]
) -> tuple[RunTable, str] | None:
    """If the page judges by the link: the run on such a GPU whose link differed most, and its rate.

    Two pages may then name different winners, and both be right.
    """
    view = source.view
    if not (host_data_caveat(view, source.rows) or _link_in_use(view, source.rows)):
        return None
    rates = {
        each: rate(probe) or 0
        for each in [source, *others]
        if each.view.run.machine.name == view.run.machine.name
        and (probe := best_ceilings(each.view.run).get(_LINK))
    }
    furthest = max(rates, key=lambda each: abs(rates[each] - rates[source]))
    differs = abs(rates[furthest] - rates[source]) > _LINKS_APART * rates[source]
    return (furthest, formatting.number(rates[furthest])) if differs else None


def where_the_data_is(rows: pd.DataFrame) -> str:
    """What a win of the GPU over the CPU assumes."""
    steps = ranked(rows[(rows["role"] == "step") & (rows["runs_on"] == "gpu")])
    if set(steps["clock"]) == {"events"}:
        return "This assumes that the data is on the GPU already, and stays there."
    return (
        "Times for data on the host include the copies over PCIe, at this run's rate."
        if len(steps)
        else ""
    )


def rule(run: StudyRun) -> str:
    clause = formatting.rule_for_faster(smallest_effect_of(run))
    return f"A difference counts only if {clause}; else it reads “no measurable change”."


def warnings(run: StudyRun) -> list[str]:
    return [note for note in run.notes if not note.startswith(_REFERENCE)]


def _unvaried(view: DisplayedRun) -> str:
    cases = list(dict.fromkeys(e.case for e in view.run.results if e.timings and e.varied is False))
    if not cases:
        return ""
    every = {each.case for each in view.run.results if each.timings}
    labels = labels_of(view)
    where = "" if len(cases) == len(every) else f" for {_listed([*map(labels.case, cases)], '; ')}"
    return (
        f"No input changes between calls{where}, so a variant that handed back a stored result "
        "would go unnoticed."
    )


def unverified(view: DisplayedRun) -> dict[str, list[str]]:
    """The variants under each reason. An import says once for all that nothing was verified."""
    found: dict[str, list[str]] = {}
    for variant, reason in ({} if view.imported_files else unverified_variants(view.run)).items():
        found.setdefault(reason, []).append(variant)
    return found


def stale_variants(view: DisplayedRun) -> list[str]:
    return [e.name for e in view.run.variants if e.name == e.stem and view.is_stale(e)]


def staleness(view: DisplayedRun, most_named: int = 3) -> str:
    if not (stale := stale_variants(view)):
        return ""
    which = "; ".join(map(labels_of(view).variant, stale))
    every = sum(each.name == each.stem for each in view.run.variants)
    if 1 < len(stale) == every:
        which = "every variant"
    elif len(stale) > most_named:
        which = f"{len(stale)} of {every} variants"
    return f"Stale, as the source or the flags have changed since: {which}."


def row_notes(result: Result, row: Row, run: StudyRun) -> list[str]:
    """What a step's summary says of one row, besides its speed."""
    notes = []
    if "sustained_rate" in row:
        notes.append(f"It sustains {formatting.number(row['sustained_rate'])} {row['unit']}.")
    if result.error_share:
        share = formatting.number(100 * result.error_share)
        notes.append(f"Its worst error is {share}% of the tolerance.")
    if SLOW_LAUNCH in row.get("flags", ""):
        launch = median(each.launch_ms for each in result.timings if each.launch_ms)
        notes.append(
            f"A call takes the host {formatting.number(launch)} ms, which is longer than the GPU "
            "works on it, and is not in this time."
        )
    if result.commit and result.commit != run.provenance.commit:
        notes.append(f"Measured at commit {result.commit}.")
    return notes


def _listed(names: list[str], separator: str) -> str:
    more = [f"and {len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
    return separator.join([*names[:_MOST_NAMED], *more])
