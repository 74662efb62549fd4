"""Links to a study's variants, under their titles, from tables and from sentences."""

import re
from functools import cached_property
from urllib.parse import quote

from markupsafe import Markup, escape

from ..figures.colours import GREYS, variant_colours
from ..figures.grid import Cell
from ..figures.labels import capitalised, labels_of
from ..figures.run_table import RunTable
from ..summaries.standings import resource_of

# An ordinary word, such as "copy", may be a variant's name and still mean something else.
_ORDINARY = re.compile(r"[a-z]+|.{0,3}")


class Links:
    def __init__(self, source: RunTable, here: str = "") -> None:
        """`here` is the page that the links stand on."""
        self.labels = labels_of(source.view)
        self._page, self._here = source.page, here
        variants = source.view.run.variants
        self._names = {each.name: each for each in variants}
        self._colours = variant_colours((each.name, each.role) for each in variants)
        self._links: dict[str, Markup] = {}

    def label(self, variant: str) -> str:
        return self.labels.variant(variant)

    def colour(self, variant: str) -> str:
        return self._colours.get(variant.partition("@")[0], GREYS[0])

    def href(self, variant: str) -> str:
        """A build leads to its file's step. Empty if the variant is on no page."""
        stem = variant.partition("@")[0]
        if not self._page or stem not in self._names:
            return ""
        page = "" if self._page == self._here else quote(self._page)
        return f"{page}#variant-{quote(stem, safe='')}"

    def link(self, variant: str, text: str = "") -> Markup:
        if not text and variant in self._links:
            return self._links[variant]
        words, href = text or self.label(variant), self.href(variant)
        link = Markup('<a href="{}">{}</a>').format(href, words) if href else escape(words)
        if not text:
            self._links[variant] = link
        return link

    def variant_titled(self, label: str) -> str | None:
        return self._by_label.get(label)

    def linked(self, text: str, own: str = "") -> Markup:
        """With a link wherever it names a variant other than `own`: by file, title or number."""
        parts, done = [], 0
        for match in self._mention.finditer(text):
            name, words = self._mentions[match[0]]
            link = escape(words or self.label(name)) if name == own else self.link(name, words)
            parts += [escape(text[done : match.start()]), link]
            done = match.end()
        return Markup().join([*parts, escape(text[done:])])

    def cell(self, cell: Cell, is_heading: bool = False) -> Markup:
        if cell.text in self._names and (is_heading or cell.is_label or cell.value is None):
            return self.link(cell.text, cell.words)
        if cell.kind == "ceiling":
            return escape(resource_of(cell.text))
        if variant := self.variant_titled(cell.words):
            return self.link(variant)
        text = cell.words or self.labels.reworded(cell.text)
        if is_heading and not cell.words:
            text = capitalised(text)
        return self.linked(text) if cell.value is None else escape(text)

    @cached_property
    def _by_label(self) -> dict[str, str]:
        return {self.label(name): name for name in self._names}

    @cached_property
    def _mentions(self) -> dict[str, tuple[str, str]]:
        """Each with its variant, and the link's words unless they are its title."""
        every = self._by_label | {name: name for name in self._names}
        found = {text: (name, "") for text, name in every.items() if not _ORDINARY.fullmatch(text)}
        for name, variant in self._names.items():
            number = self.labels.number_and_title(name)[0]
            if number and name == variant.stem:
                found |= {text: (name, text) for text in (f"step {number}", f"Step {number}")}
        return found

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        texts = sorted(self._mentions, key=lambda text: (-len(text), text))
        either = "|".join(map(re.escape, texts)) or "(?!)"
        return re.compile(rf"(?<![\w/@=-])(?:{either})(?![\w/@=-]|\.\w)")
