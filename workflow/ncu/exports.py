"""Reads any text that Nsight Compute wrote: CSV, console text, or both in one log."""

from .capture import Capture
from .console import console_records
from .csv import captures_of
from .csv.forms import records_of
from .csv.tables import refuse, tables_in, text_lines


def read_export(content: bytes, decimal: str | None = None) -> list[Capture]:
    """`decimal` is `point` or `comma`, and counts only if the file's numbers do not tell."""
    lines = text_lines(content)
    tables = tables_in(lines)
    records = [record for table in tables for record in records_of(table)]
    records += [record for record in console_records(lines) if record.readings]
    if not tables and not records:
        refuse(lines)
    return captures_of(records, decimal)
