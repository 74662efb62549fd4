"""Reads the CSV files that Nsight Compute exports, with Python alone."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from ....analysis.model.run import Launch
from ...system.errors import UserError
from ..capture import ATTRIBUTE, SM_COUNT, Capture, Device, is_counter
from .forms import Record, records_of
from .names import metric_named
from .numbers import decimal_mark, parse
from .tables import EXPORT_AGAIN, KERNEL_COLUMNS, find_tables, no_launch
from .values import Metrics, values_of

_OPCODES = "sass__inst_executed_per_opcode"


def read_csv(content: bytes, decimal: str | None = None) -> list[Capture]:
    """`decimal` is `point` or `comma`, and counts only if the file's numbers do not tell."""
    records = [record for table in find_tables(content) for record in records_of(table)]
    return captures_of(records, decimal)


def captures_of(records: list[Record], decimal: str | None) -> list[Capture]:
    """The launches of one file, with today's metric names and in base units."""
    if not records:
        raise no_launch()
    metrics = [_metrics(record) for record in records]
    if not any(metrics):
        raise UserError(f"the file holds no metric that is known here. {EXPORT_AGAIN}")
    readings = (
        reading
        for record, own in zip(records, metrics, strict=True)
        # Each row of the details page is a metric, known or not. A wide table has other columns.
        for reading in [*(each for _, each in own), *(r for r in record.readings if r.section)]
    )
    mark = decimal_mark(readings, decimal)
    return [_capture(record, own, mark) for record, own in zip(records, metrics, strict=True)]


def _metrics(record: Record) -> Metrics:
    return [
        (metric, each)
        for each in record.readings
        if (metric := metric_named(each.name, each.unit, each.section, each.item))
        and (is_counter(metric) or metric.startswith(ATTRIBUTE))
    ]


def _capture(record: Record, metrics: Metrics, mark: str) -> Capture:
    values, missing = values_of(metrics, mark)
    facts, texts = record.facts, {metric: reading.value for metric, reading in metrics}
    for shape in ("block", "grid"):
        if sides := re.fullmatch(r"\(?\s*(\d+), +(\d+), +(\d+)\)?", facts.get(f"{shape} size", "")):
            values.setdefault(f"launch__{shape}_size", math.prod(map(int, sides.groups())))
    if count := values.get(f"{ATTRIBUTE}multiprocessor_count"):
        values.setdefault(SM_COUNT, count)  # which ncu 2023 lacks
    name = next((facts[column] for column in KERNEL_COLUMNS if facts.get(column)), "")
    launch = Launch(
        symbol=facts.get("mangled name") or name,
        name=name,
        counters={metric: values[metric] for metric in sorted(values) if is_counter(metric)},
        opcodes=_opcodes(texts.get(_OPCODES, ""), mark),
        rules=record.rules,
        lines=[],
    )
    gpu = facts.get("device name") or texts.get(f"{ATTRIBUTE}display_name", "")
    device = Device.from_attributes(gpu, values)
    # A spreadsheet saves 9.0 as 9.
    if capability := re.fullmatch(r"(\d+)(?:[.,](\d)0*)?", facts.get("cc", "")):
        device = replace(device, arch=f"sm_{capability[1]}{capability[2] or 0}")
    return Capture(launch, device, _date(facts), missing)


def _opcodes(text: str, mark: str) -> dict[str, int]:
    """As `--print-metric-instances details` lists them."""
    pairs = re.findall(r"([A-Z][A-Z0-9_]*): ([^;)]+)", text)
    return {opcode: int(count) for opcode, each in pairs if (count := parse(each, mark))}


def _date(facts: dict[str, str]) -> str:
    written = facts.get("kernel time") or facts.get("time", "")
    with suppress(ValueError):
        return datetime.strptime(written, "%Y-%b-%d %H:%M:%S").date().isoformat()
    return ""
