"""The terms that a page explains in place."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import yaml

from ..derived.trust import MEANINGS
from ..model.run import UnreadableRun

_FILE = "glossary.yaml"


@dataclass(frozen=True)
class Term:
    spellings: list[str]
    meaning: str
    # An everyday word, such as the stall reason "wait", is a term only where it stands as a label.
    only_as_label: bool = False


class Glossary:
    """The flags, and every glossary.yaml among the templates. The user's terms come first."""

    def __init__(self, template_folders: list[Path]) -> None:
        self._paths = [folder / _FILE for folder in template_folders if (folder / _FILE).is_file()]

    @cached_property
    def terms(self) -> list[Term]:
        found = [term for path in self._paths for term in _read(path)]
        found += [Term([flag], text.replace("`", "")) for flag, text in MEANINGS.items()]
        first = {term.spellings[0].lower(): term for term in reversed(found)}
        return [first[name] for name in sorted(first)]

    def used_in(self, page: str) -> list[Term]:
        text = re.sub(r"<(pre|style|svg)\b.*?</\1>|<[^>]*>", "\n", page, flags=re.DOTALL).lower()
        text = "\n".join(set(text.split("\n")))
        return [term for term in self.terms if any(_occurs(each, text) for each in term.spellings)]


def _occurs(spelling: str, text: str) -> bool:
    word = spelling.lower()
    return word in text and bool(re.search(rf"(?<![\w-]){re.escape(word)}s?(?![\w-])", text))


def _read(path: Path) -> list[Term]:
    try:
        sections = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}
        return [
            Term(
                [each.strip() for each in names.split("|") if each.strip()] or [names],
                meaning.strip(),
                {"terms": False, "labels": True}[section],
            )
            for section, entries in sections.items()
            for names, meaning in entries.items()
        ]
    except (yaml.YAMLError, AttributeError, KeyError):
        raise UnreadableRun(
            f"reports/templates/{_FILE}: this is no glossary. Under `terms:` or `labels:`, write "
            "each entry as `term | other spelling: its meaning`."
        ) from None
