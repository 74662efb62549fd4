"""Labels: the words that a page shows for a study's variants, parameters and cases."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ..derived import formatting
from ..derived.columns import describe
from ..derived.displayed_run import DisplayedRun
from ..model.case import parse_case
from ..model.page_spec import LABEL_FIELD, PageSpec
from ..model.run import Variant

_NUMBERED = re.compile(r"(\d+)_(.*)")
_LONGEST_TITLE = 34  # letters; a longer one is a sentence, and the file's name is shorter
_NAME_COLUMNS = ("variant", "stem", "parent")
_HEADINGS = {"variant": "Variant", "stem": "Variant", "case": "Case", "parent": "Parent"}
_HEADINGS |= {"limited_by": "Limit set by", "status": "Result"}


class Labels:
    """Without a declaration, a label comes from the opening comment or the identifier."""

    def __init__(
        self, page: PageSpec, variants: Sequence[Variant], cases: Iterable[str] = ()
    ) -> None:
        self._cases = cases
        self._page, self._spec = page, page.labels
        self._builds = {name for each in variants for name in each.build}
        titles = {each.stem: self._title(each) for each in variants}
        uses = Counter(" ".join(parts) for parts in titles.values())
        # Two variants must never read the same.
        self._titles = {
            stem: parts if uses[" ".join(parts)] == 1 else ("", stem)
            for stem, parts in titles.items()
        }

    def _title(self, variant: Variant) -> tuple[str, str]:
        declared = self._spec.variants.get(variant.stem)
        if not declared and (variant.title == variant.stem or not variant.source):
            return "", variant.stem
        numbered = _NUMBERED.fullmatch(variant.stem)
        number, rest = numbered.groups() if numbered else ("", variant.stem)
        lead = variant.title.partition(": ")[0].removesuffix(".").replace("`", "")
        if not 0 < len(lead) <= _LONGEST_TITLE:
            lead = capitalised(re.sub(r"^cpu ", "CPU ", rest.replace("_", " ")))
        return number, declared or lead

    def number_and_title(self, name: str) -> tuple[str, str]:
        """As ("04", "Block copy"). Only a step has a number."""
        stem, *settings = name.split("@")
        if stem not in self._titles:
            return "", name
        number, title = self._titles[stem]
        if not settings:
            return number, title
        return number, f"{title} ({self.case(' '.join(settings), in_full=False)})"

    def variant(self, name: str) -> str:
        return " ".join(filter(None, self.number_and_title(name)))

    def paragraphs(self, variant: Variant) -> list[str]:
        """Its opening comment, less what its label has said. A build has none of its own."""
        if variant.name != variant.stem:
            return []
        title, label = variant.title.removesuffix("."), self.number_and_title(variant.name)[1]
        rest = "" if title in (label, variant.stem) else title.removeprefix(f"{label}: ")
        first, *others = variant.description.split("\n\n")
        opening = " ".join(filter(None, [rest and f"{capitalised(rest)}.", first]))
        return [each for each in [opening, *others] if each]

    def heading(self, column: str) -> str:
        """For an axis, or a column of a table."""
        if column in self._page.parameters or column in self._builds:
            return capitalised(self.parameter(column))
        return _HEADINGS.get(column) or capitalised(describe(column).label)

    def value(self, column: str, value: Any) -> str:
        """Where a heading names the column already."""
        if column in _NAME_COLUMNS and isinstance(value, str):
            return self.variant(value)
        if column == "case":
            return capitalised(self.case(value))
        text = formatting.setting(column, value, self._page.parameters)
        return text if column in self._spec.phrases else self._choice(column, value) or text

    def settings(self, pairs: Iterable[tuple[str, Any]]) -> str:
        """Some columns' values. If they fill the label of a case, that stands for them."""
        values = dict(pairs)
        fields = LABEL_FIELD.findall(self._spec.case)
        if not fields or not values.keys() >= set(fields):
            return self._listed(values)
        label = LABEL_FIELD.sub(
            lambda field: self._field(field[1], values[field[1]]), self._spec.case
        )
        rest = {
            name: value
            for name, value in values.items()
            if name not in fields and _key(value) != self._page.defaults.get(name)
        }
        return ", ".join(filter(None, [label, self._listed(rest)]))

    def case(self, case: str, in_full: bool = True) -> str:
        given = parse_case(case)
        values = {name: given[name] for name in self._page.parameters if name in given} | given
        return self.settings(values.items()) if in_full else self._listed(values)

    def reworded(self, text: str) -> str:
        """A case in words, from the identifiers that a download has. Other text stays."""
        return self._cases_by_text.get(text, text)

    @cached_property
    def _cases_by_text(self) -> dict[str, str]:
        kinds = self._page.parameters
        return {
            formatting.setting("case", case, kinds): self.case(case) for case in set(self._cases)
        }

    def _listed(self, values: dict[str, Any]) -> str:
        return ", ".join(self._phrase(name, value) for name, value in values.items())

    def _field(self, column: str, value: Any) -> str:
        """The label of a case says itself what a bare number is."""
        is_worded = column in self._spec.phrases
        return self._phrase(column, value) if is_worded else self.value(column, value)

    def _phrase(self, column: str, value: Any) -> str:
        """Stands by itself, so a bare number keeps its parameter's name."""
        if choice := self._choice(column, value):
            return choice
        text = self.value(column, value)
        if phrase := self._spec.phrases.get(column):
            return phrase.replace("{}", text)
        is_number = text.replace(",", "").replace(".", "").isdigit()
        name = self.parameter(column)
        return f"{name}{' = ' if len(name) < 3 else ' '}{text}" if is_number else text

    def _choice(self, column: str, value: Any) -> str:
        return self._spec.choices.get(column, {}).get(_key(value), "")

    def parameter(self, name: str) -> str:
        return self._spec.parameters.get(name) or name.replace("_", " ")


def labels_of(view: DisplayedRun) -> Labels:
    return Labels(view.outline, view.run.variants, (each.case for each in view.run.results))


def capitalised(text: str) -> str:
    """Leaves alone what is a symbol or a name, such as `n` and cuBLAS."""
    word = re.split(r"[ ,-]", text)[0]
    return (
        text[0].upper() + text[1:]
        if (len(word) > 1 or text.startswith("a ")) and word.isalpha() and word.islower()
        else text
    )


def _key(value: Any) -> str:
    """A column with gaps holds its whole numbers as floats."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
