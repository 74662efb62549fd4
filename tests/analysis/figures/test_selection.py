from dataclasses import replace

import pandas as pd
import pytest
from synthetic import measured, processes, result, view

from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.analysis.figures import draw
from kernel_ladder.analysis.figures.selection import select
from kernel_ladder.analysis.model.page_spec import Figure

VIEW = view(
    [result("00_a", 1, 8), result("00_a", 2, 16), result("01_b", 1, 2), result("01_b", 2, 6)]
)


def selected(**settings):
    return select(Figure(y=["median_ms"], **settings), VIEW, tidy(VIEW))


def times(**settings):
    selection = selected(**settings)
    return [selection.read(row, "median_ms").value for row in selection.rows]


def column(results, **settings):
    shown = view(results)
    return [line[-1] for line in draw(Figure(**settings), shown, tidy(shown)).grid.body]


def test_relative_to_a_parameter_stays_within_each_variant():
    assert times(relative_to={"size": [1]}) == [1, 2, 1, 3]


def test_relative_to_a_variant_stays_within_each_case():
    assert times(relative_to={"variant": ["00_a"]}, filter={"variant": ["01_b"]}) == [2 / 8, 6 / 16]


def test_there_is_no_figure_without_its_base_or_its_rows():
    assert selected(relative_to={"size": [3]}) is None
    assert selected(filter={"size": [3]}) is None


def test_a_mark_never_stands_for_two_rows():
    assert selected(kind="bars").panels == ["size"]
    assert selected(kind="table").x == ["variant", "size"]


@pytest.mark.parametrize("y", ["median_ms", "rate", "gbit_rate", "cycles_per_byte"])
def test_what_derives_from_a_time_carries_its_interval(y):
    (cell,) = column([measured("00_a", 10**6, 4, spread=0.01)], y=[y])
    assert cell.interval[0] < cell.value < cell.interval[1]
    assert cell.margin == "±2.6%"  # Student's 4.3 standard errors of 1% over √3, rounded up


def test_a_speed_up_is_a_number_only_outside_the_noise():
    results = [measured("00_a", 8, 4), measured("01_b", 8, 2), measured("02_c", 8, 1.999)]
    cells = column([*results, result("03_d", 8, 1)], y=["speedup"])
    assert [cell.text for cell in cells] == ["–", "2", "no measurable change", "spread unknown"]
    assert [cell.margin for cell in cells] == ["", "±0.5%", "", ""]


def test_a_ratio_claims_no_more_than_a_speed_up_would():
    results = [measured("00_a", 8, 4), measured("01_b", 8, 2), measured("02_c", 8, 3.999)]
    cells = column([*results, result("03_d", 8, 1)], relative_to={"variant": ["00_a"]})
    assert [cell.text for cell in cells] == ["1", "2", "no measurable change", "spread unknown"]
    assert cells[1].interval == pytest.approx(column(results, y=["speedup"])[1].interval)


def test_a_ratio_carries_the_flags_of_both_its_rows():
    early = measured("00_a", 8, 4, timings=processes(4, spread=0.02))
    late = measured("cpu_x", 8, 2, timings=processes(2, at="2020-01-01T09:00:00"))
    cell = column([early, late], relative_to={"variant": ["00_a"]})[1]
    assert cell.flags == ("measured hours apart", "did not converge")


def test_a_ratio_between_two_studies_has_an_interval_too():
    ours, theirs = view([measured("00_a", 8, 2)]), view([measured("00_z", 8, 4)], study="other")
    figure = Figure(filter={"study": ["made_up", "other"]}, relative_to={"variant": ["00_z"]})
    cell = draw(figure, ours, pd.concat([tidy(ours), tidy(theirs)])).grid.body[0][-1]
    assert cell.interval[0] < cell.value == 2 < cell.interval[1] < 2.03


def test_an_experiment_is_shown_only_if_the_figure_asks_for_it():
    shown = view([measured("00_a", 8, 4), measured("what_if", 8, 2)])
    shown.run.variants[1] = replace(shown.run.variants[1], role="experiment")

    def variants(**settings):
        return [row["variant"] for row in select(Figure(**settings), shown, tidy(shown)).rows]

    assert variants(filter={"headline": [True]}) == ["00_a"]
    assert variants(filter={"variant": ["00_a", "what_if"]}) == ["00_a", "what_if"]
    assert variants(filter={"role": ["experiment"]}) == ["what_if"]


def test_series_ascend_whichever_the_sweep_ran_first():
    shown = view([result("00_a", size, 1) for size in (20, 8, 12)])
    grid = draw(Figure(series=["size"]), shown, tidy(shown)).grid
    assert [cell.text for cell in grid.header[-1][1:]] == ["8 B", "12 B", "20 B"]
