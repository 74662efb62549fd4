"""The answers that open a page, computed from one run."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from . import formatting
from .figures.grid import Grid
from .table import ceiling_rates
from .view import View


@dataclass(frozen=True)
class Headline:
    case: str
    variant: str
    rate: str
    share: str
    over_first: str
    over_baseline: str


def headlines(view: View, rows: pd.DataFrame) -> list[Headline]:
    """The fastest step of each headline case; if the run has none of those, of its last cases."""
    timed = rows[rows["rate"].notna()]
    cases = list(timed[timed["role"] == "step"]["case"].unique())
    found = []
    for case in [case for case in view.outline.headline if case in cases] or cases[-4:]:
        same = timed[timed["case"] == case].sort_values("rate", ascending=False, kind="stable")
        best = same[same["role"] == "step"].iloc[0]
        # A kernel on device data is no rival of a step that starts on the host.
        comparable = (same["runs_on"] == "cpu") | (same["clock"] == best["clock"])
        share = f"{best['limit_pct']:.0f}% of the {best['limited_by']} limit"
        found.append(
            Headline(
                case=formatting.setting("case", case, view.outline.parameters),
                variant=best["variant"],
                rate=f"{formatting.number(best['rate'])} {best['unit']}",
                share=share if pd.notna(best["limit"]) else "–",
                over_first=_ratio(best, same[same["rung"] == "first"]),
                over_baseline=_ratio(best, same[(same["role"] == "baseline") & comparable]),
            )
        )
    return found


def _ratio(best: "pd.Series[Any]", others: pd.DataFrame) -> str:
    if others.empty:
        return "–"
    other = others.iloc[0]
    return f"{formatting.number(best['rate'] / other['rate'])}× {other['variant']}"


def host_data_caveat(view: View, rows: pd.DataFrame) -> str:
    """What the link to the host leaves of rates that were measured on the device."""
    link = ceiling_rates(view.run).get("pcie-both")
    rows = rows[rows["headline"] & (rows["unit"] == "GB/s")]
    on_cpu = rows[(rows["runs_on"] == "cpu") & rows["rate"].notna()]
    on_device = ((rows["clock"] == "events") & (rows["role"] == "step")).any()
    if not link or on_cpu.empty or not on_device:
        return ""
    best = on_cpu.sort_values("rate", kind="stable").iloc[-1]
    lead = formatting.number(link / best["rate"])
    winner = "the CPU wins" if best["rate"] > link else f"that leaves the GPU about {lead}× the CPU"
    return (
        "These rates are for data that is already on the card. Data that starts and ends on the "
        f"host crosses PCIe, which carried {formatting.number(link)} GB/s each way in this run, "
        f"while {best['variant']} ({view.run.machine.cores} cores available) reached up to "
        f"{formatting.number(best['rate'])} GB/s on these cases. For such data, {winner}."
    )


def crossovers(view: View, rows: pd.DataFrame) -> Grid | None:
    """From which value on the fastest step beats each CPU baseline, at every larger value too."""
    axis, parameters = view.outline.crossover, view.outline.parameters
    if axis is None:
        return None
    timed = rows[rows["rate"].notna()].assign(everything="")
    others = [name for name in parameters if name != axis and timed[name].nunique() > 1]
    baselines = list(timed[timed["runs_on"] == "cpu"]["variant"].unique())
    steps = [variant.name for variant in view.run.variants if variant.role == "step"]
    lines = []
    for key, group in timed.groupby(others or ["everything"], sort=False):
        case = formatting.settings(zip(others, key, strict=False), parameters) or "all cases"
        on_cpu = [group[group["variant"] == name].groupby(axis)["rate"].max() for name in baselines]
        for label, names in (view.outline.contenders or {"the fastest step": steps}).items():
            on_gpu = group[group["variant"].isin(names)].groupby(axis)["rate"].max()
            ratios = [(on_gpu / rates).dropna().sort_index() for rates in on_cpu]
            if any(len(each) > 2 for each in ratios):
                lines.append(
                    [f"{case}: {label}", *(_crossover(r, axis, parameters) for r in ratios)]
                )
    return Grid.plain(["case", *baselines], lines) if lines else None


def _crossover(ratios: "pd.Series[float]", axis: str, parameters: dict[str, str]) -> str:
    if ratios.empty:
        return "–"
    values = [formatting.settings([(axis, value)], parameters) for value in ratios.index]
    losses = [i for i, ratio in enumerate(ratios) if ratio <= 1]
    if not losses:
        return f"always, from {values[0]}"
    if losses[-1] == len(values) - 1:
        return f"{'never,' if len(losses) == len(values) else 'not for good,'} up to {values[-1]}"
    return f"from {values[losses[-1] + 1]}"
