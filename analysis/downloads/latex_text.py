"""Text in LaTeX: escaped to plain ASCII, measured, and broken into lines."""

import re
import unicodedata
from functools import cache, lru_cache

_MATH = {
    **{"×": r"\times", "±": r"\pm", "µ": r"\mu", "·": r"\cdot", "°": r"^\circ", "²": "^2"},
    **{"³": "^3", "≤": r"\le", "≥": r"\ge", "≈": r"\approx", "≠": r"\ne", "÷": r"\div"},
    **{"→": r"\rightarrow", "←": r"\leftarrow", "†": r"\dagger", "∞": r"\infty", "√": r"\surd"},
    **{"\N{MINUS SIGN}": "-", "<": "<", ">": ">", "|": "|", "~": r"\sim", "\\": r"\backslash"},
    **{"{": r"\{", "}": r"\}"},
}
_TEXT = {
    **{each: "\\" + each for each in "&%#_"},
    # \$ would come from a font that some installations have only as bitmaps.
    **{"$": r"{\char36}", "^": r"\^{}", '"': "''", "`": r"\`{}", "–": "{--}", "—": "{---}"},
    # After a line's \\, these two would be its arguments.
    **{"[": "{[}", "*": "{*}"},
    **{"…": r"\dots{}", "\N{NO-BREAK SPACE}": "~", "“": "``", "”": "''"},
    **{"\N{LEFT SINGLE QUOTATION MARK}": "{`}", "\N{RIGHT SINGLE QUOTATION MARK}": "'"},
    **{"ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "æ": r"\ae{}", "ł": r"\l{}", "Ł": r"\L{}"},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_GREEK = re.compile(
    "GREEK (SMALL LETTER (?!OMICRON|FINAL)|"
    "CAPITAL LETTER (?=GAMMA|DELTA|THETA|LAMDA|XI|PI|SIGMA|PHI|PSI|OMEGA))([A-Z]+)"
)

# Computer Modern is wider than the fonts of the usual paper styles, so what fits in it fits there.
# Its widths in eighteenths of an em, rounded up. An underscore is widest in the T1 encoding.
_WIDTHS = {
    character: width
    for width, characters in {
        5: "il.,:;!'[]·",
        6: "fj| -\t\r\n\N{NO-BREAK SPACE}",
        7.1: "Irst()",
        8: "cez",
        9: 'ag0123456789/*$?"^`–“”',
        9.5: "Jkoqvxy{}\\",
        10: "bdhnpuS",
        13: "BCEFLPTZw",
        15: "ADGHKNOQRUVXYm%#&@+=<>~_±×µ",
        18.5: "MW",
    }.items()
    for character in characters
}
_WIDEST = 24  # an ellipsis
_KERNING = 1.02
# By type size. The smaller cuts are wider for their size.
_EM_POINTS = {10: 10, 8: 8.5, 7: 8}
_BREAK_AFTER = re.compile(r".*[_/,:-]")


@lru_cache(maxsize=1 << 16)
def escape(text: str) -> str:
    """A character that LaTeX's own fonts lack is given by its code point."""
    words = unicodedata.normalize("NFC", re.sub(r"[ \t\r\n]+", " ", text))
    words = re.sub(r'(?<![^\s(])"', "“", words)
    # Two hyphens would become a dash.
    return "{}".join("".join(map(_character, part)) for part in re.split("(?<=-)(?=-)", words))


@cache
def _character(character: str) -> str:
    if character in _MATH:
        return rf"\ensuremath{{{_MATH[character]}}}"
    if character in _TEXT:
        return _TEXT[character]
    if character.isascii() and character.isprintable():
        return character
    if greek := _GREEK.fullmatch(unicodedata.name(character, "")):
        name = greek[2].lower().replace("lamda", "lambda")
        return rf"\ensuremath{{\{name.capitalize() if character.isupper() else name}}}"
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"\{_ACCENTS[marks[0]]}{{{letter}}}"
    return f"{{[}}U+{ord(character):04X}]"


@lru_cache(maxsize=1 << 16)
def width(text: str, size: int) -> float:
    """In points, and no less than TeX sets it at that type size."""
    return sum(map(_width_of, text)) * _KERNING * _EM_POINTS[size] / 18


@cache
def _width_of(character: str) -> float:
    if character in _WIDTHS:
        return _WIDTHS[character]
    if _character(character).startswith("{[}U+"):
        return sum(map(_width_of, f"[U+{ord(character):04X}]"))
    return _WIDEST


def wrapped(text: str, points: float, size: int) -> list[str]:
    """Lines of at most that width. A word is broken only if it alone is too wide."""
    points += 1e-6  # a column is often exactly as wide as its text
    if width(text, size) <= points:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and width(longer := f"{lines[-1]} {word}", size) <= points:
            lines[-1] = longer
        else:
            lines += _pieces(word, points, size)
    return lines or [""]


def _pieces(word: str, points: float, size: int) -> list[str]:
    pieces = [""]
    for character in word:
        if pieces[-1] and width(pieces[-1] + character, size) > points:
            joint = _BREAK_AFTER.match(pieces[-1])
            cut = joint.end() if joint and joint.end() > 2 else len(pieces[-1])
            pieces[-1:] = [pieces[-1][:cut], pieces[-1][cut:]]
        pieces[-1] += character
    return pieces
