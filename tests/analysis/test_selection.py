from synthetic import result, view

from kernel_ladder.analysis.figures.selection import select
from kernel_ladder.analysis.outline import Figure
from kernel_ladder.analysis.table import tidy

VIEW = view(
    [result("00_a", 1, 8), result("00_a", 2, 16), result("01_b", 1, 2), result("01_b", 2, 6)]
)


def selected(**settings):
    return select(Figure(y=["median_ms"], **settings), VIEW, tidy(VIEW))


def test_relative_to_a_parameter_stays_within_each_variant():
    assert selected(relative_to={"size": [1]}).rows["median_ms"].tolist() == [1, 2, 1, 3]


def test_relative_to_a_variant_stays_within_each_case():
    rows = selected(relative_to={"variant": ["00_a"]}, filter={"variant": ["01_b"]}).rows
    assert rows["median_ms"].tolist() == [2 / 8, 6 / 16]


def test_there_is_no_figure_without_its_base_or_its_rows():
    assert selected(relative_to={"size": [3]}) is None
    assert selected(filter={"size": [3]}) is None


def test_a_mark_never_stands_for_two_rows():
    assert selected(kind="bars").panels == ["size"]
    assert selected(kind="table").x == ["variant", "size"]
