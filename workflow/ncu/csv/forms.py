"""The three shapes of ncu's CSV tables, each read by column name into a record for each launch."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ....analysis.model.run import RuleResult
from ...system.errors import UserError
from .tables import EXPORT_AGAIN, KERNEL_COLUMNS, Row, Table, damaged, plain

_FACTS = (*KERNEL_COLUMNS, "cc", "device name", "time", "kernel time", "block size", "grid size")
# The GUI's headings, as in `Duration [us]`. A total in parentheses may follow.
_WITH_UNIT = re.compile(r"(.*?)\s*\[([^]]*)\](?:\s*\(.*\))?", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Reading:
    line: int
    name: str
    unit: str
    value: str
    section: str = ""
    item: str = ""  # the chart or table within the section
    may_be_cut: bool = False


@dataclass(frozen=True)
class Record:
    """One launch as written."""

    facts: dict[str, str] = field(default_factory=dict)
    readings: list[Reading] = field(default_factory=list)
    rules: list[RuleResult] = field(default_factory=list)

    def add(self, reading: Reading) -> None:
        if (name := plain(reading.name)) in _FACTS:
            self.facts[name] = reading.value
        else:
            self.readings.append(reading)


def records_of(table: Table) -> list[Record]:
    if table.is_transposed:
        return _a_column_a_launch(table)
    columns: dict[str, int] = {}
    for index, name in enumerate(table.header.cells):
        columns.setdefault(plain(name), index)
    if columns.keys() & {"metric name", "metric value", "section name"}:
        return _a_row_a_metric(table, columns)
    return _a_row_a_launch(table, columns)


def _a_row_a_metric(table: Table, columns: dict[str, int]) -> list[Record]:
    """The details page. A rule's advice has a row too."""
    for needed in ("Metric Name", "Metric Unit", "Metric Value"):
        if plain(needed) not in columns:
            raise UserError(f'line {table.header.line}: no column is "{needed}". {EXPORT_AGAIN}')
    name, unit, value = (columns[f"metric {each}"] for each in ("name", "unit", "value"))
    records: dict[tuple[str, str], Record] = {}
    for row in _launch_rows(table, columns, max(name, unit, value) + 1):
        key = row[columns.get("process id")], row[columns["id"]]
        if key not in records:
            records[key] = Record({fact: row[columns.get(fact)] for fact in _FACTS})
        rule, advice = row[columns.get("rule name")], row[columns.get("rule description")]
        # An unquoted `21,058,944` spills into the rule's columns.
        if rule and row[name]:
            raise damaged(row.line)
        if rule and advice:
            speedup = percentage(row[columns.get("estimated speedup")])
            records[key].rules.append(RuleResult(rule, rule, advice, speedup))
        elif rule and row.ends_file:
            raise damaged(row.line)
        elif row[name]:
            place = row[columns.get("section name")], row[columns.get("body item label")]
            records[key].readings.append(
                Reading(row.line, row[name], row[unit], row[value], *place, row.may_be_cut(value))
            )
    return list(records.values())


def percentage(text: str) -> float | None:
    """It never reaches a thousand, so any mark in it is the decimal one."""
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None


def _a_row_a_launch(table: Table, columns: dict[str, int]) -> list[Record]:
    """The raw page, with its units in a row of their own, and the GUI's summary."""
    headings = [_split_unit(cell) for cell in table.header.cells]
    while not headings[-1][0]:
        headings.pop()
    if table.rows and not table.rows[0][columns["id"]]:
        units, table = table.rows[0], Table(table.header, table.rows[1:])
        headings = [(name, unit or units[i]) for i, (name, unit) in enumerate(headings)]
    elif table.rows and "kernel name" in columns and not any(unit for _, unit in headings):
        raise UserError(f"line {table.rows[0].line}: the row of units is missing. {EXPORT_AGAIN}")
    records = []
    for row in _launch_rows(table, columns, len(headings)):
        records.append(Record())
        for i, (name, unit) in enumerate(headings):
            records[-1].add(Reading(row.line, name, unit, row[i], may_be_cut=row.may_be_cut(i)))
    return records


def _a_column_a_launch(table: Table) -> list[Record]:
    """The GUI's raw page."""
    names, *launches = [index for index, cell in enumerate(table.header.cells) if cell]
    # The program's own output can have a line such as `id,7`.
    if not any(plain(row[names]) in KERNEL_COLUMNS for row in table.rows):
        return []
    records = [Record() for _ in launches]
    for row in table.rows:
        is_short = len(row.cells) <= launches[-1]
        if is_short and len(row.cells) == 1 and not row.ends_file and "__" not in row[0]:
            continue
        if is_short or any(row.cells[launches[-1] + 1 :]):
            raise damaged(row.line)
        name, unit = _split_unit(row[names])
        for record, i in zip(records, launches, strict=True):
            record.add(Reading(row.line, name, unit, row[i], may_be_cut=row.may_be_cut(i)))
    return records


def _split_unit(heading: str) -> tuple[str, str]:
    match = _WITH_UNIT.fullmatch(heading)
    return (match[1], match[2]) if match else (heading, "")


def _launch_rows(table: Table, columns: dict[str, int], width: int) -> Iterator[Row]:
    """Without the messages and small tables that ncu and the program print among them."""
    kernel = next(columns[name] for name in KERNEL_COLUMNS if name in columns)
    processes: set[str] = set()
    for row in table.rows:
        process = row[columns.get("process id")]
        is_numbered = bool(re.fullmatch(r"\d[\d.,'\s]*", row[columns["id"]]))
        if any(row.cells[len(table.header.cells) :]) and (is_numbered or process in processes):
            raise damaged(row.line)
        is_whole = len(row.cells) >= width
        is_cut = is_numbered and (row.ends_file or not processes or process in processes)
        if is_whole and is_numbered:
            processes.add(process)
            yield row
        elif is_cut or (is_whole and row[kernel] and process in processes):
            raise damaged(row.line)
