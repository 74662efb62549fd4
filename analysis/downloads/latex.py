"""LaTeX that needs only booktabs. It is plain ASCII, so any engine and font encoding takes it."""

import re
import textwrap
import unicodedata
from functools import cache

from ..figures import RenderedFigure
from ..figures.grid import MARGIN_NOTE, Cell, Grid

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


def table(grid: Grid, about: RenderedFigure) -> str:
    """A bare tabular: the float and its caption are the paper's. Comments say what it shows."""
    comments = [about.title, about.caption, *about.notes, "Needs the package booktabs."]
    lines = [f"% {escape(comment)}" for comment in comments if comment]
    columns = "".join("l" if left else "r" for left in grid.left_aligned)
    lines += [rf"\begin{{tabular}}{{{columns}}}", r"\toprule"]
    for line in grid.header:
        lines.append(_line(line, is_header=True))
        if line is not grid.header[-1]:
            lines.append(_rules_under(line))
    lines += [r"\midrule", *map(_line, grid.body), r"\bottomrule"]
    notes = [escape(MARGIN_NOTE)] * grid.has_margins
    notes += [rf"\textsuperscript{{{mark}}}{escape(flag)}" for mark, flag in grid.footnotes]
    lines += [rf"\multicolumn{{{len(columns)}}}{{l}}{{\footnotesize {note}}} \\" for note in notes]
    return "\n".join([*filter(None, lines), r"\end{tabular}"]) + "\n"


def _line(cells: list[Cell], is_header: bool = False) -> str:
    return " & ".join(_cell(cell, is_header) for cell in cells) + r" \\"


def _cell(cell: Cell, is_header: bool) -> str:
    text = "" if "repeated" in cell.kind.split() else escape(cell.text)
    if is_header:
        text = _broken(cell)
    if cell.margin:
        text += rf"\,{{\scriptsize {escape(cell.margin)}}}"
    if cell.flags:
        text += rf"\textsuperscript{{{cell.marks}}}"
    if cell.span > 1:
        return rf"\multicolumn{{{cell.span}}}{{c}}{{{text}}}"
    # After a rule, a bracket would start its trimming.
    return f"{{}}{text}" if text.startswith("(") else text


def _broken(cell: Cell) -> str:
    """A long heading takes several lines, so that its column is no wider than its numbers need."""
    lines = textwrap.wrap(
        cell.text, 4 + 10 * cell.span, break_long_words=False, break_on_hyphens=False
    )
    if len(lines) < 2:
        return escape(cell.text)
    stack = r"\\".join(map(escape, lines))
    side = "c" if cell.span > 1 else "l" if cell.is_label else "r"
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{stack}\end{{tabular}}"


def _rules_under(cells: list[Cell]) -> str:
    rules, first = [], 1
    for cell in cells:
        if cell.text:
            rules.append(rf"\cmidrule(lr){{{first}-{first + cell.span - 1}}}")
        first += cell.span
    return " ".join(rules)
