"""Finds ncu's tables in a file, among whatever else ncu and the profiled program printed."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NoReturn

from ...system.decoding import decoded
from ...system.errors import UserError

EXPORT_AGAIN = "Export it again with `ncu --import REPORT --csv --page raw`."
KERNEL_COLUMNS = ("demangled name", "kernel name", "function name", "mangled name")

_DELIMITERS = ",;\t|"
_MAY_BE_HEADER = re.compile(r"\bID\b", re.IGNORECASE)
_LONGEST_CELL = 2**30  # a value for each instruction of a kernel


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    ends_file: bool = False  # with no line break after it
    ends_quoted: bool = False

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def may_be_cut(self, column: int) -> bool:
        return self.ends_file and not self.ends_quoted and column == len(self.cells) - 1


@dataclass(frozen=True)
class Table:
    header: Row
    rows: list[Row] = field(default_factory=list)

    @property
    def is_transposed(self) -> bool:
        """As the GUI writes it: a row for each metric, under a row of the launches' IDs."""
        first, *rest = [cell for cell in self.header.cells if cell] or [""]
        return plain(first) == "id" and bool(rest) and all(cell.isdecimal() for cell in rest)


def plain(name: str) -> str:
    """A column's name, free of case and spacing."""
    return " ".join(name.lower().split())


def damaged(line: int) -> UserError:
    return UserError(f"line {line} is cut short or damaged. {EXPORT_AGAIN}")


def text_lines(content: bytes) -> list[str]:
    """The lines of a file in which ncu reported no error."""
    lines = re.sub(r"\r+\n|\r", "\n", decoded(content).replace("\ufeff", "")).split("\n")
    for number, line in enumerate(lines, 1):
        if "==ERROR==" in line:
            raise UserError(
                f"line {number}: ncu reported an error, so no figure in this file can be trusted: "
                f"{line[line.index('==ERROR==') :][:300]} Mend that, and profile again."
            )
    return lines


def find_tables(content: bytes) -> list[Table]:
    lines = text_lines(content)
    return tables_in(lines) or refuse(lines)


def tables_in(lines: list[str]) -> list[Table]:
    """More than one where several calls of ncu wrote to the same file."""
    csv.field_size_limit(_LONGEST_CELL)
    if not (header := _first_header(lines)):
        return []
    start, delimiter = header
    tables: list[Table] = []
    for row in _rows(lines, start, delimiter):
        if _is_header(row):
            tables.append(Table(row))
        elif any(row.cells):
            tables[-1].rows.append(row)
    return tables


def _is_header(row: Row) -> bool:
    if not any(cell.lower() == "id" for cell in row.cells):
        return False
    return Table(row).is_transposed or any(plain(cell) in KERNEL_COLUMNS for cell in row.cells)


def _first_header(lines: list[str]) -> tuple[int, str] | None:
    for index, line in enumerate(lines):
        for delimiter in _DELIMITERS if _MAY_BE_HEADER.search(line) else "":
            row, _ = _row_at(lines, index, delimiter)
            if row and _is_header(row):
                return index, delimiter
    return None


def _rows(lines: list[str], index: int, delimiter: str) -> Iterator[Row]:
    while index < len(lines):
        row, after = _row_at(lines, index, delimiter)
        if row:
            yield row
        # A stray quote in the program's output is no damage to the table.
        elif re.match(r'"?\d+"?[,;\t|]|"\d*$|""', lines[index]) or index == len(lines) - 1:
            raise damaged(index + 1)
        index = after


def _row_at(lines: list[str], index: int, delimiter: str) -> tuple[Row | None, int]:
    """The row that starts on this line, unless its quotes do not pair, and the next line."""
    rest = (lines[each].rstrip(" ") + "\n" for each in range(index, len(lines)))
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = [cell.strip() for cell in next(reader)]
    except csv.Error:
        return None, index + 1
    after = index + reader.line_num
    return Row(index + 1, cells, after == len(lines), lines[after - 1].endswith('"')), after


def refuse(lines: list[str]) -> NoReturn:
    """Say what a file without a launch is."""
    text = "\n".join(lines)
    if not text.strip("\ufeff \t\r\n"):
        cause = "the file is empty."
    elif "No kernels were profiled" in text:
        raise no_launch()
    elif "\0" in text:
        cause = "this is a binary file, but no .ncu-rep. Unpack an archive; save a workbook as CSV."
    elif re.search(r"Invocations(.*Minimum| \d)", text):
        cause = "this is a summary over launches (--print-summary), which names no launch."
    elif re.search(r'^"?(Address|#|Line No)"?[, ]+"?Source', text, re.MULTILINE):
        cause = "this is ncu's source page, which has no figures for a whole launch."
    else:
        cause = (
            'no line is a header with the columns "ID" and "Kernel Name" or "Function Name", and '
            "there is no table of metrics as ncu prints it on the console."
        )
    raise UserError(f"{cause} {EXPORT_AGAIN}")


def no_launch() -> UserError:
    return UserError(
        "the file holds no kernel launch. Check that the program launches one, and that ncu's "
        "filters (--kernel-name, --launch-skip) let it through; then profile again."
    )
