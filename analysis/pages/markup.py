"""The filters with which templates turn text into HTML, and HTML into a table of contents."""

import re
from dataclasses import dataclass

from markupsafe import Markup, escape

_HEADING = re.compile(
    r'<h(2) id="([^"]*)"[^>]*>(.*?)</h2>|<h(3) id="([^"]*)" data-contents[^>]*>(.*?)</h3>'
)
_INTERVAL = re.compile(r"\((?:95% interval )?[\d.,]+×? to [\d.,]+[^()<>]*\)")


@dataclass(frozen=True)
class Heading:
    level: int
    anchor: Markup
    text: str


def headings(content: str) -> list[Heading]:
    """Every h2 that has an id, and every h3 that asks for it with data-contents."""
    found = (each[:3] if each[0] else each[3:] for each in _HEADING.findall(content))
    return [Heading(int(n), Markup(anchor), Markup(text).striptags()) for n, anchor, text in found]


def quiet_intervals(sentence: str) -> Markup:
    """In small type, so that the sentence can be read past them."""
    return Markup(_INTERVAL.sub(r'<span class="interval">\g<0></span>', str(escape(sentence))))
