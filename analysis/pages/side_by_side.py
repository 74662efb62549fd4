"""One study on several GPUs: rates next to each other, and no ratio between them."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from ..derived import formatting
from ..derived.columns import unit_of
from ..derived.table import headline_cases
from ..derived.trust import SEPARATOR
from ..figures import RenderedFigure
from ..figures.grid import Cell, Grid
from ..figures.run_table import RunTable


def side_by_side(cards: Sequence[RunTable]) -> RenderedFigure | None:
    """A line for each headline case and variant, and a column for each GPU."""
    cases = dict.fromkeys(case for gpu in cards for case in headline_cases(gpu.view, gpu.rows))
    if len(cards) < 2 or not cases:
        return None
    columns = []
    for gpu in cards:
        shown = gpu.rows[gpu.rows["case"].isin(cases) & (gpu.rows["role"] != "experiment")]
        columns.append({(row["case"], row["variant"]): row for row in shown.to_dict("records")})
    ran = {key for column in columns for key, row in column.items() if row["status"] != "skipped"}
    variants = dict.fromkeys(variant for column in columns for _, variant in column)
    body = [
        [
            Cell(formatting.setting("case", case, cards[0].view.outline.parameters), "label"),
            Cell(variant, "label"),
            *(_cell(column.get((case, variant))) for column in columns),
        ]
        for case in cases
        for variant in variants
        if (case, variant) in ran
    ]
    names = [
        f"{gpu.view.run.machine.name}, {gpu.view.origin} "
        f"({unit_of('rate', gpu.rows['unit'].dropna().unique())})"
        for gpu in cards
    ]
    return RenderedFigure(
        title="Throughput on each GPU",
        caption="A CPU baseline ran on that GPU's host.",
        notes=[_source(gpu) for gpu in cards],
        grid=Grid([[Cell("case", "label"), Cell("variant", "label"), *map(Cell, names)]], body),
    )


def _source(gpu: RunTable) -> str:
    stale = ", stale" if gpu.rows["stale"].any() else ""
    return f"{gpu.view.run.machine.name}: {gpu.view.label}{stale}"


def _cell(row: dict[Any, Any] | None) -> Cell:
    if row is None:
        return Cell("–", "absent")
    if pd.isna(row["rate"]):
        return Cell("–" if row["status"] == "ok" else row["status"], "absent", hint=row["reason"])
    return Cell(
        formatting.number(row["rate"]),
        value=row["rate"],
        interval=(row["rate_low"], row["rate_high"]) if pd.notna(row["rate_low"]) else None,
        flags=tuple(filter(None, row["flags"].split(SEPARATOR))),
    )
