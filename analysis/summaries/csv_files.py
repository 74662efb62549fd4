"""The CSV files of a report."""

from typing import Any

import numpy as np
import pandas as pd

from ..derived.displayed_run import DisplayedRun
from ..downloads.spreadsheet import safe_text
from .run_tables import ceilings


def summary_csv(tables: list[pd.DataFrame]) -> str:
    return _csv(
        pd.concat(
            [table.drop(columns="timeline", errors="ignore").astype(object) for table in tables],
            ignore_index=True,
        )
    )


def ceilings_csv(views: list[DisplayedRun]) -> str:
    rows = [
        (view.run.machine.name, view.run.study, view.origin, *ceiling)
        for view in views
        for ceiling in ceilings(view.run)
    ]
    return _csv(
        pd.DataFrame(rows, columns=["machine", "study", "origin", "ceiling", "rate", "unit"])
    )


def _csv(table: pd.DataFrame) -> str:
    return table.astype(object).map(_cell).to_csv(index=False, lineterminator="\n")


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str):
        return safe_text(value)
    return str(int(value)) if value == int(value) else f"{value:.6g}"
