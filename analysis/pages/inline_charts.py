"""A chart's panels as parts of the page, where they reflow, link and take the page's colours."""

import html
import re
from dataclasses import dataclass

from markupsafe import Markup

from ..figures.colours import FAINT, INK, RULE
from ..figures.style import MARKERS, LegendEntry, Picture
from .links import Links

# Text in an SVG has its brackets escaped, so these find only matplotlib's own tags.
_PANEL = re.compile(r'^  <g id="panel-\d+">.*?^  </g>', re.MULTILINE | re.DOTALL)
_CLIPS = re.compile(r"^ <defs>\n  <clipPath.*?</defs>", re.MULTILINE | re.DOTALL)
_TAG = re.compile(r"<[^>]*>\s*(?=<)|<[^>]*>")
_TEXT = re.compile(r"<text [^>]*>([^<]*)</text>")
_REFERENCE = re.compile(r' id="|url\(#|href="#')
_FONT = re.compile(r"font-family: [^;\"]*;? ?")

_SCHEME = {INK: "var(--ink)", FAINT: "var(--faint)", RULE: "var(--rule)"}
_GLYPHS = dict(zip(MARKERS + "|", "●■◆▲▼✚◀▶✖★┃", strict=True))
_STROKES = {"-": "solid", "--": "dashed", ":": "dotted", "-.": "double"}


@dataclass(frozen=True)
class Key:
    """An entry of the legend."""

    label: str
    colour: str  # for CSS
    glyph: str
    stroke: str  # a border's style, "area", or "none"


@dataclass(frozen=True)
class InlineChart:
    panels: list[tuple[str, Markup]]  # each a viewBox and its content
    legend: list[Key]


def inline_chart(picture: Picture, prefix: str, links: Links | None) -> InlineChart:
    """`prefix` keeps its ids apart from those of the page's other charts."""

    def tag(match: re.Match[str]) -> str:
        text = match[0].rstrip()
        if text.startswith("<g id="):
            return "<g>"
        for colour, variable in _SCHEME.items():
            text = text.replace(colour, variable)
        return _FONT.sub("", _REFERENCE.sub(rf"\g<0>{prefix}", text))

    def link(match: re.Match[str]) -> str:
        variant = links and links.variant_titled(html.unescape(match[1]))
        href = links.href(variant) if links and variant else ""
        return f'<a href="{href}">{match[0]}</a>' if href else match[0]

    parts = _PANEL.findall(picture)
    parts[0] += "".join(_CLIPS.findall(picture))
    panels = [
        (" ".join(f"{each:g}" for each in box), Markup(_TEXT.sub(link, _TAG.sub(tag, part))))
        for box, part in zip(picture.cells, parts, strict=True)
    ]
    return InlineChart(panels, [_key(entry) for entry in picture.legend])


def _key(entry: LegendEntry) -> Key:
    stroke = _STROKES.get(entry.line, "none") if entry.line else "area"
    colour = _SCHEME.get(entry.colour, entry.colour)
    return Key(entry.label, colour, _GLYPHS.get(entry.marker, ""), stroke)
