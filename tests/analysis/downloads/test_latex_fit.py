"""Tables of any shape fit a two-column page, by TeX's own measure, and lose nothing."""

import random
import re
import string

import pytest
from pdflatex import needs_pdflatex, sizes
from reader import HOSTILE

from kernel_ladder.analysis.downloads import latex, latex_text
from kernel_ladder.analysis.figures import RenderedFigure
from kernel_ladder.analysis.figures.grid import Cell, Grid

ABOUT = RenderedFigure("A table", "", ["A GPU"])
WORDS = [
    *HOSTILE,
    "W" * 90,
    "what_if_no_shared_memory",
    "a few plain words",
    "(a)",
    "中文",
    "λ…",
    "",
]


def random_grid(seed):
    """Each value is a number of its own, from 100000 on."""
    chance = random.Random(seed)
    keys, spans = chance.choice([1, 2, 3, 9]), chance.choices([1, 2, 3, 14], k=chance.randint(1, 4))
    rows, values = chance.choice([0, 3, 20, 60]), iter(range(100_000, 10**6))

    def words(most):
        return " ".join(chance.choices(WORDS, k=chance.choice([1, 1, 1, most])))

    def value():
        number = next(values)
        interval = chance.choice([None, (number * 0.99, number * 1.02), (number / 2, number * 2)])
        flags = chance.choice([(), (), ("did not converge", "throttled")])
        return Cell(str(number), value=number, interval=interval, flags=flags)

    top = [Cell("", "label", keys), *(Cell(words(3), span=span) for span in spans), Cell("")]
    names = [Cell(words(2), "label") for _ in range(keys)]
    names += [*(Cell(words(2)) for _ in range(sum(spans))), Cell("Note", "label")]
    body = [
        [
            *(
                Cell(WORDS[row // 4 ** (keys - 1 - key) % len(WORDS)], "label")
                for key in range(keys)
            ),
            *(value() for _ in range(sum(spans))),
            Cell(words(80 if row == 1 else 3), "label"),
        ]
        for row in range(rows)
    ]
    return Grid([top, names], body)


@needs_pdflatex
@pytest.mark.slow
@pytest.mark.parametrize("in_one_column", [False, True])
def test_every_part_fits_and_every_value_is_in_one(tmp_path, in_one_column):
    parts = []
    for seed in range(16):
        grid = random_grid(seed)
        parts += (own := latex.parts(grid, ABOUT, in_one_column))
        printed = re.findall(r"(?<![\d+])\d{6}(?!\d)", "".join(own))
        assert sorted(printed) == [c.text for line in grid.body for c in line if c.value], seed
    for part, (width, height) in zip(parts, sizes(tmp_path, parts), strict=True):
        assert "Fits one column" in part or not in_one_column
        assert width <= (latex.COLUMN_WIDTH if "Fits one column" in part else latex.PAGE_WIDTH), (
            part
        )
        assert height <= latex.PAGE_HEIGHT, part


@needs_pdflatex
@pytest.mark.slow
def test_no_character_is_wider_in_tex_than_we_reckon(tmp_path):
    characters = [*string.ascii_letters, *string.digits, *string.punctuation, *"±×µ–—…→≈°çßλΩ中“"]
    commands = {10: "", 8: r"\footnotesize ", 7: r"\scriptsize "}
    texts = [(character * 10, size) for character in characters for size in commands]
    found = sizes(tmp_path, [commands[size] + latex.escape(text) for text, size in texts])
    assert [e for e, (w, _) in zip(texts, found, strict=True) if w > latex_text.width(*e)] == []


def long_grid():
    lines = [[f"case {row // 10}", f"step {row % 10}", *["123,456,789"] * 12] for row in range(100)]
    return Grid.plain(["case", "step", *(f"c{n}" for n in range(12))], lines, labels=(0, 1))


def test_each_part_repeats_the_headings_and_names_its_rows_and_itself():
    parts = latex.parts(long_grid(), ABOUT)
    for number, part in enumerate(parts, 1):
        assert f"Part {number} of {len(parts)}" in part
        assert re.search(
            r"\\toprule\nstep & c\d+ .*\n\\midrule\n.*itshape case \d.*\nstep \d &", part
        )


def test_numbered_rows_stand_alone_in_every_block():
    source = latex.numbered(long_grid(), ABOUT)
    rows = re.findall(r"^case (\d) & step (\d) & .* % line (\d+) of block (\d)$", source, re.M)
    assert [(int(case + step) + 1, block) for case, step, _, block in rows] == [
        (line, block) for block in "12" for line in range(1, 101)
    ]
    assert all(int(case + step) + 1 == int(line) for case, step, line, _ in rows)
