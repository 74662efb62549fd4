from dataclasses import replace

from synthetic import view

from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.analysis.figures import draw
from kernel_ladder.analysis.model.page_spec import Figure, PublishedTable


def published_cells(**settings):
    shown = view()
    table = PublishedTable("Old Card", rows=[{"variant": "01_b", "rate": 1243.599}], **settings)
    shown.outline = replace(shown.outline, published={"paper.table": table})
    grid = draw(Figure(published=["paper.table"]), shown, tidy(shown)).grid
    return [(line[-1].text, line[-1].hint) for line in grid.body]


def test_a_published_value_stands_as_printed_beside_its_own_row():
    assert published_cells() == [("–", ""), ("1243.599", "")]


def test_a_value_in_another_unit_is_converted_and_keeps_its_original():
    cells = published_cells(printed_in="MiB/s", scale=2**20 / 1e9)
    assert cells == [("–", ""), ("1.30", "printed as 1243.599 MiB/s")]
