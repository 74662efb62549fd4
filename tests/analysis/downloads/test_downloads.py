import csv
import io
import re

import pytest
from reader import FORMULA, HOSTILE, MARKUP, SCRIPT

from kernel_ladder.analysis.downloads import FORMATS, latex, markdown
from kernel_ladder.analysis.figures import RenderedFigure
from kernel_ladder.analysis.figures.grid import Cell, Grid, mark

FLAG = mark("did not converge")

GRID = Grid(
    [
        [Cell("", "label"), Cell("Rate (GB/s)", span=2)],
        [Cell("size", "label"), Cell("00_a"), Cell("01_b")],
    ],
    [
        [
            Cell("4 KiB", "label"),
            Cell("1,234", value=1234.4, interval=(1230, 1240), flags=("did not converge",)),
            Cell("skipped", "absent", hint="too slow"),
        ],
        [
            Cell("4 KiB", "label repeated"),
            Cell("no measurable change", "verdict", value=1.01, interval=(0.9, 1.1)),
            Cell("-2,000.5"),
        ],
    ],
)


def written(suffix, grid=GRID, words="Card"):
    return FORMATS[suffix](grid, RenderedFigure(words, words, [words]))


def read_csv(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def test_csv_has_bare_numbers_with_intervals_and_notes_apart():
    a, b = "Rate (GB/s), 00_a", "Rate (GB/s), 01_b"
    assert read_csv(written("csv")) == [
        ["size", a, f"{a}, low", f"{a}, high", f"{a}, note", b, f"{b}, note", "source"],
        ["4096", "1234.4", "1230", "1240", "did not converge", "", "skipped; too slow", "Card"],
        ["4096", "1.01", "0.9", "1.1", "no measurable change", "-2000.5", "", "Card"],
    ]


def test_csv_takes_apart_an_interval_that_is_written_out():
    grid = Grid.plain(["case", "Rate"], [["a", "1,522 GB/s (1,518 to 1,525)"]])
    assert read_csv(written("csv", grid))[1][:5] == ["a", "1522", "1518", "1525", "GB/s"]


@pytest.mark.parametrize("text", [FORMULA, "+A1", "-2+3", "@SUM(1)", " =1", "\t=1", "\r=1"])
def test_csv_holds_no_formula(text):
    lines = read_csv(written("csv", Grid.plain([text, "b"], [[text, text]]), text))
    assert lines == [[f"'{text}", "b", "source"], [f"'{text}"] * 3]


def test_markdown_keeps_the_interval_the_flags_and_the_source():
    assert written("md").split("\n\n")[2:] == [
        "Rate (GB/s)",
        f"| size | 00_a | 01_b |\n| :-- | --: | --: |\n| 4 KiB | 1,234 ±0.5% ({FLAG}) | skipped |\n"
        "| 4 KiB | no measurable change | -2,000.5 |",
        f"± is the 95% interval · ({FLAG}) did not converge · Card\n",
    ]


def test_latex_is_a_booktabs_tabular():
    lines = [line for line in written("tex").splitlines() if not line.startswith("%")]
    assert lines[:9] == [
        r"\begin{tabular}{lrr}",
        r"\toprule",
        r" & \multicolumn{2}{c}{Rate (GB/s)} \\",
        r"\cmidrule(lr){2-3}",
        r"size & 00\_a & 01\_b \\",
        r"\midrule",
        r"4 KiB & 1,234\,{\scriptsize \ensuremath{\pm}0.5\%}"
        rf"\textsuperscript{{{FLAG}}} & skipped \\",
        r" & no measurable change & -2,000.5 \\",
        r"\bottomrule",
    ]


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        (SCRIPT, "&lt;script&gt;window.ran=1&lt;/script&gt;"),
        (MARKUP, r"50% &amp; \_x\_"),
        ("a|b\n![c](http://d)", r"a\|b !\[c\](http\://d)"),
        ("1. *a* `b`", r"1\. \*a\* \`b\`"),
    ],
)
def test_markup_stays_text_in_markdown(text, escaped):
    assert markdown.paragraph(text) == escaped


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        (MARKUP, r"50\% \& \_x\_"),
        ("\\input{a}", r"\ensuremath{\backslash}input\ensuremath{\{}a\ensuremath{\}}"),
        ("[1]*^^5c", r"{[}1]{*}\^{}\^{}5c"),
        ("2× 3–4 µs --x", r"2\ensuremath{\times} 3{--}4 \ensuremath{\mu}s -{}-x"),
        ("Marçao λ 中\x1b", r"Mar\c{c}ao \ensuremath{\lambda} {[}U+4E2D]{[}U+001B]"),
    ],
)
def test_markup_stays_text_in_latex(text, escaped):
    assert latex.escape(text) == escaped


@pytest.mark.parametrize("text", [*HOSTILE, "two\n\nlines"])
def test_hostile_words_add_no_line_or_column_anywhere(text):
    def shape(suffix, words, separator):
        lines = written(suffix, Grid.plain(["a", "b"], [[words, words]]), words).splitlines()
        return [len(re.findall(rf"(?<!\\)[{separator}]", line)) for line in lines]

    assert shape("md", text, "|<") == shape("md", "plain", "|<")
    assert shape("tex", text, "&%$_#") == shape("tex", "plain", "&%$_#")
