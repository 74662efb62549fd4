"""One study on several cards: rates next to each other, and no ratio between them."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from ..derived import formatting
from ..derived.columns import unit_of
from ..derived.table import headline_cases
from ..derived.trust import SEPARATOR
from ..figures import Drawn
from ..figures.grid import Cell, Grid
from ..figures.run_table import Source


def side_by_side(cards: Sequence[Source]) -> Drawn | None:
    """A line for each headline case and variant, and a column for each card."""
    cases = dict.fromkeys(case for card in cards for case in headline_cases(card.view, card.rows))
    if len(cards) < 2 or not cases:
        return None
    columns = []
    for card in cards:
        shown = card.rows[card.rows["case"].isin(cases) & (card.rows["role"] != "experiment")]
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
        f"{card.view.run.machine.name}, {card.view.origin} "
        f"({unit_of('rate', card.rows['unit'].dropna().unique())})"
        for card in cards
    ]
    return Drawn(
        title="Throughput on each card",
        caption="A CPU baseline ran on that card's host.",
        notes=[f"{card.view.run.machine.name}: {card.view.label}" for card in cards],
        grid=Grid([[Cell("case", "label"), Cell("variant", "label"), *map(Cell, names)]], body),
    )


def _cell(row: dict[Any, Any] | None) -> Cell:
    if row is None:
        return Cell("–", "absent")
    if pd.isna(row["rate"]):
        return Cell("–" if row["status"] == "ok" else row["status"], "absent", hint=row["reason"])
    return Cell(
        formatting.number(row["rate"]),
        value=row["rate"],
        interval=(row["rate_low"], row["rate_high"]) if pd.notna(row["rate_low"]) else None,
        flags=(*filter(None, row["flags"].split(SEPARATOR)), *["stale"] * bool(row["stale"])),
    )
