"""How wide a chart's text is, from the font's own advances. Asking a renderer takes far longer."""

from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import LoadFlags

FONT = "DejaVu Sans"  # comes with matplotlib, and is wider than the fonts that browsers put for it
LINE_EMS = 1.25


@cache
def _ems(character: str) -> float:
    font = font_manager.get_font(font_manager.findfont(FONT))
    if not (index := font.get_char_index(ord(character))):
        return 1.15  # the box that stands for a missing letter
    font.set_size(100, 72)
    return font.load_glyph(index, LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


def width(text: str, size: float) -> float:
    """Of its longest line, in points."""
    return size * max(sum(map(_ems, line)) for line in text.split("\n"))


def height(text: str, size: float) -> float:
    return size * LINE_EMS * (text.count("\n") + 1) if text else 0


def wrapped(text: str, room: float, size: float, most_lines: int = 99) -> str:
    """In lines of at most `room` points. Names differ at their ends, so what is cut is between."""
    lines = [line for paragraph in text.split("\n") for line in _lines(paragraph, room, size)]
    if len(lines) <= most_lines:
        return "\n".join(lines)
    rest = " ".join(lines[most_lines - 1 :])
    half = min(len(rest) // 2, int(room / size * 2))
    while half > 1 and width(f"{rest[:half]}…{rest[-half:]}", size) > room:
        half -= 1
    return "\n".join([*lines[: most_lines - 1], f"{rest[:half]}…{rest[-half:]}"])


def _lines(paragraph: str, room: float, size: float) -> list[str]:
    lines, start, space, used = [], 0, -1, 0.0
    for index, character in enumerate(paragraph):
        if character == " ":
            space = index
        used += size * _ems(character)
        if used > room and index > start:
            end = space if space > start else index
            lines.append(paragraph[start:end])
            start = end + (end == space)
            used = width(paragraph[start : index + 1], size)
    return [*lines, paragraph[start:]] if start < len(paragraph) or not lines else lines
