"""A small two-column document that includes exported tables: a start for a paper, and a proof."""

import re
import textwrap
from dataclasses import dataclass

from .latex_text import escape

_PLAIN_NAME = re.compile(r"[\w.+-]+", re.ASCII)
_MOST_LETTERS = 200  # of a caption or a note


@dataclass(frozen=True)
class Table:
    files: list[str]  # of its parts
    title: str
    notes: list[str]


@dataclass(frozen=True)
class Section:
    title: str
    text_file: str
    tables: list[Table]


def document(sections: list[Section]) -> str:
    lines = [
        "% Compile it in this folder: pdflatex document.tex",
        r"\documentclass[twocolumn]{article}",
        r"\usepackage{booktabs}",
        "% Without this, TeX stretches a narrow column's lines or lets them stick out.",
        r"\raggedright",
        r"\begin{document}",
    ]
    for section in sections:
        lines += ["", rf"\section*{{{escape(section.title)}}}"]
        if section.text_file:
            lines.append(_input(section.text_file))
        lines += [line for table in section.tables for line in _floats(table)]
        lines.append(r"\clearpage")  # keeps each section's tables with it
    return "\n".join([*lines, r"\end{document}", ""])


def _floats(table: Table) -> list[str]:
    title = _shortened(table.title)
    lines = []
    for file in table.files:
        caption = title if file == table.files[0] else f"{title}, continued"
        lines += [
            r"\begin{table}[!htp]",
            rf"\caption{{{escape(caption)}}}",
            r"\centering\footnotesize",
            _input(file),
        ]
        if file == table.files[-1] and table.notes:
            notes = ". ".join(map(_shortened, table.notes))
            lines.append(rf"\par\smallskip\raggedright\scriptsize {escape(notes)}")
        lines.append(r"\end{table}")
    return lines


def _shortened(text: str) -> str:
    return textwrap.shorten(text, _MOST_LETTERS, placeholder="…")


def _input(file: str) -> str:
    """TeX would read markup in a file's name as markup."""
    if _PLAIN_NAME.fullmatch(file):
        return rf"\input{{{file}}}"
    return f"Rename {escape(file)} to include it."
