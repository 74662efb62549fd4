"""Console text: what ncu prints without --csv, in its old and new layouts, as people paste it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ...analysis.model.run import RuleResult
from .capture import DEBUG_BUILD, DEBUG_WARNING
from .csv.forms import Reading, Record, percentage
from .csv.tables import damaged, plain

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_RULER = re.compile(r"-{5,}(?:\s+-{5,})+")
_HEADINGS = "metric name metric unit metric value"
_CONTEXT = re.compile(r",\s+Context \d+(?:,\s+Stream \d+)?(?:,\s+Device \d+,\s+CC (\d+[.,]\d+))?")
# After a kernel's name comes the date in old versions, and the launch's shape in new ones.
_DATE = re.compile(r", (\d{4}-\w{3}-\d\d \d\d:\d\d:\d\d)$")
_SHAPE = re.compile(r" (\(\d+, \d+, \d+\))x(\(\d+, \d+, \d+\))$")
_ADVICE = re.compile(r"(?:OPT|INF|WRN|OK|ERR)\s+(.*)")
_SPEEDUP = re.compile(r"(?:Est\.|Estimated) (?:Local )?Speedup: (\S+)%\s*")
_UNNAMED = "unnamed kernel"


def console_records(lines: list[str]) -> list[Record]:
    """A record for each launch. Whatever the shell and the program print is passed over."""
    plain_lines = [_COLOUR.sub("", line).replace("\xa0", " ").rstrip() for line in lines]
    reader = _Reader(_without_margin(plain_lines))
    reader.read()
    return reader.records


def _without_margin(lines: list[str]) -> list[str]:
    """Without what stands before every line: a comment mark, a quote mark or a CI log's time."""
    for line in lines:
        margin, dashes, rest = line.partition("-----")
        if len(rest.split()) == 3 and _RULER.fullmatch(dashes + rest):
            return [each[len(margin.rstrip()) :] for each in lines]
    return lines


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self.records: list[Record] = []
        self._lines, self._next = lines, 0
        self._is_double_spaced = not any(map(all, pairwise(lines)))
        self._section, self._item, self._is_debug = "", "", False

    def read(self) -> None:
        previous = ""  # the kind of the last line that was not blank
        while self._next < len(self._lines):
            line = self._lines[self._next]
            self._next += 1
            if line:
                previous = self._read(line, previous)

    def _read(self, line: str, previous: str) -> str:
        text = line.strip()
        if DEBUG_WARNING in text:
            self._is_debug = True
        elif context := _CONTEXT.search(text):
            self._start_launch(text[: context.start()], context[1] or "")
            return "title"
        elif title := re.fullmatch(r"Section:\s+(\S.*)", text):
            self._section, self._item = title[1], ""
            return "title"
        elif text.startswith("Table Name :"):
            self._item = text.partition(":")[2].strip()
        elif plain(text) == _HEADINGS:
            return "headings"
        elif _RULER.fullmatch(text):
            # Old versions have no headings. Other tables, such as a rule's details, have their own.
            opens = previous == "headings" or (previous == "title" and not self._headings_follow())
            if opens and len(text.split()) == 3:
                self._read_table(line)
            return "ruler"
        elif (advice := _ADVICE.fullmatch(text)) and previous and self._section:
            self._read_advice(advice[1])
            return "advice"
        return ""

    def _start_launch(self, name: str, capability: str) -> None:
        facts = {"cc": capability}
        if date := _DATE.search(name):
            name, facts["kernel time"] = name[: date.start()], date[1]
        if shape := _SHAPE.search(name):
            name, facts["grid size"], facts["block size"] = name[: shape.start()], *shape.groups()
        rules = [DEBUG_BUILD] if self._is_debug else []
        self.records.append(Record(facts | {"kernel name": name}, rules=rules))
        self._section, self._item, self._is_debug = "", "", False

    def _record(self) -> Record:
        """A paste may start below the kernel's name."""
        if not self.records:
            self.records.append(Record({"kernel name": _UNNAMED}))
        return self.records[-1]

    def _headings_follow(self) -> bool:
        following = (line for line in self._lines[self._next : self._next + 2] if line)
        return plain(next(following, "")).startswith("metric name")

    def _paragraph(self) -> Iterator[str]:
        """The lines up to the next ruler, section, launch or blank."""
        while self._next < len(self._lines):
            line = self._lines[self._next]
            text = line.strip()
            if text.startswith(("-----", "Section: ", "==PROF==")) or _CONTEXT.search(text):
                return
            if not text and not (self._is_double_spaced and self._lines[self._next - 1]):
                return
            self._next += 1
            if text:
                yield line

    def _read_table(self, ruler: str) -> None:
        columns = [dashes.span() for dashes in re.finditer("-+", ruler)]
        readings: list[Reading] = []
        for line in self._paragraph():
            if self._next == len(self._lines) and len(line) != len(ruler):
                raise damaged(self._next)
            name, unit, value = _in_columns(line, columns) or _in_words(line)
            # A name or a value that is wider than its column goes on in the next line.
            name_width = columns[0][1] - columns[0][0]
            if readings and not unit and not name:
                readings[-1] = replace(readings[-1], value=f"{readings[-1].value} {value}")
            elif readings and not unit and not value and _was_cut(readings[-1].name, name_width):
                readings[-1] = replace(readings[-1], name=readings[-1].name + name)
            else:
                readings.append(Reading(self._next, name, unit, value, self._section, self._item))
        self._record().readings.extend(readings)

    def _read_advice(self, first: str) -> None:
        message = " ".join(" ".join([first, *self._paragraph()]).split())
        estimate = _SPEEDUP.match(message)
        speedup = percentage(estimate[1]) if estimate else None
        message = message[estimate.end() if estimate else 0 :]
        self._record().rules.append(RuleResult(self._section, self._section, message, speedup))


def _was_cut(name: str, width: int) -> bool:
    return bool(name) and len(name) % width == 0


def _in_columns(line: str, columns: list[tuple[int, int]]) -> tuple[str, str, str] | None:
    """The three cells, unless the row does not keep to its ruler."""
    (start, name_end), (_, unit_end), (_, end) = columns
    name, unit, value = line[:name_end], line[name_end:unit_end], line[unit_end:]
    # Units and values are aligned to the right.
    is_aligned = len(line) == end or (len(line) == unit_end and not unit.endswith(" "))
    is_apart = not (line[:start] + unit[:1] + value[:1]).strip() and len(unit.split()) < 2
    if not (is_aligned and is_apart and "\t" not in line):
        return None
    return name.strip(), unit.strip(), value.strip()


def _in_words(line: str) -> tuple[str, str, str]:
    """The three cells of a row whose spacing was lost."""
    *words, value = re.split(r"[ \t]+", line.replace("(!) ", "").strip())
    if not words:
        return value, "", ""
    # Labels are in title case and units are not, but for SM and those with a prefix.
    is_unit = re.fullmatch(r"[%a-z]\S*|[KMGTP](?:byte|hz|cycle|inst)\S*", words[-1])
    if len(words) > 1 and (is_unit or words[-2:] == ["SMs", "SM"]):
        return " ".join(words[:-1]), words[-1], value
    return " ".join(words), "", value
